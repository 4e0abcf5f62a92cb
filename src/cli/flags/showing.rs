//! The flags of the commands that show stored results.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use engine::input::{Fault, Item, Parsed, Setting, Settings, Value};

use crate::cli::arguments::typed;

/// The arguments of `chart`.
#[derive(Args)]
pub(crate) struct Chart {
    /// A folder that `run` wrote
    #[arg(value_name = "DIR", required_unless_present = "spec")]
    pub results: Option<PathBuf>,
    /// A file that describes many figures, from any runs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["results", "Plot", "Headings"])]
    pub spec: Option<PathBuf>,
    /// The folder for the files, or one .svg, .png or .pdf file [default: DIR/figures]
    #[arg(long, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// Draw nothing, but list each chart's name and wording
    #[arg(long)]
    pub list: bool,
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    headings: Headings,
    #[command(flatten)]
    look: Look,
}

/// The flags that choose a chart's axes.
#[derive(Args)]
#[command(next_help_heading = "What to draw")]
struct Plot {
    /// One of the run's own charts
    #[arg(long, value_name = "CHART")]
    from: Option<String>,
    /// line, bar, heatmap or outcomes
    #[arg(long)]
    kind: Option<String>,
    /// The swept path to run along
    #[arg(long, value_name = "PATH")]
    x: Option<String>,
    /// A heatmap's rows
    #[arg(long, value_name = "PATH")]
    y: Option<String>,
    /// A line or bar for each of its values
    #[arg(long, value_name = "PATH")]
    series: Option<String>,
    /// A panel for each of their values [default: all other axes]
    #[arg(long, value_name = "PATH", value_delimiter = ',')]
    panels: Vec<String>,
    /// The column to plot [default: red_score]
    #[arg(long, value_name = "COLUMN")]
    value: Option<String>,
    /// Keep one value of an axis, a range, or some, as a,b; may be repeated
    #[arg(long, value_name = "PATH=VALUE", visible_alias = "filter")]
    only: Vec<String>,
    /// Keep the first rows of a chart that has rows
    #[arg(long, value_name = "N")]
    top: Option<String>,
    /// Of the files
    #[arg(long)]
    name: Option<String>,
}

/// The flags that reword a chart.
#[derive(Args)]
#[command(next_help_heading = "Headings")]
struct Headings {
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The footnote
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// Of the axis across the page
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// Of the axis up the page
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
}

/// The flags for a chart's size, theme and formats.
#[derive(Args)]
#[command(next_help_heading = "Look")]
pub(crate) struct Look {
    /// colour, which is colour-blind-safe, or print, for black and white
    #[arg(long)]
    theme: Option<String>,
    /// In millimetres
    #[arg(long, value_name = "MM", allow_hyphen_values = true)]
    width: Option<String>,
    /// The resolution of a PNG
    #[arg(long, allow_hyphen_values = true)]
    dpi: Option<String>,
    /// Some of svg, png and pdf [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', visible_alias = "format")]
    formats: Vec<String>,
    /// Replace some wording wherever it occurs; may be repeated
    #[arg(long, value_name = "OLD=NEW")]
    word: Vec<String>,
}

/// The arguments of `report`.
#[derive(Args)]
pub(crate) struct Report {
    /// Folders that `run` wrote
    #[arg(value_name = "DIR", required = true)]
    pub results: Vec<PathBuf>,
    /// An .html file, an .md file, or a folder for both [default: report]
    #[arg(long, value_name = "PATH")]
    pub out: Option<PathBuf>,
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub look: Look,
}

/// The arguments of `table`.
#[derive(Args)]
pub(crate) struct Table {
    /// A folder that `run` wrote
    #[arg(value_name = "DIR")]
    pub results: PathBuf,
    /// markdown, csv, latex or bbcode
    #[arg(long, default_value = "markdown")]
    pub format: String,
    /// Only this one, counting from 1
    #[arg(long, value_name = "N")]
    pub number: Option<NonZeroUsize>,
    /// The table of assumed values in play
    #[arg(long)]
    pub assumed: bool,
}

/// Flags become the keys of a `[[chart]]` table, so that both are read and checked alike.
fn put(fields: &mut Settings, key: &str, item: Item) {
    fields.set(key, Setting { key_place: item.place.clone(), item: Some(item), offset: None });
}

fn put_each<const N: usize>(fields: &mut Settings, flags: [(&str, &Option<String>); N]) {
    for (key, word) in flags {
        word.iter().for_each(|word| put(fields, key, typed(word)));
    }
}

fn list<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Item {
    let whole = typed(&words.clone().collect::<Vec<_>>().join(","));
    whole.with(Value::List(words.map(|word| typed(word.trim())).collect()))
}

fn put_list(fields: &mut Settings, key: &str, words: &[String]) {
    if !words.is_empty() {
        put(fields, key, list(words.iter().map(String::as_str)));
    }
}

fn halves<'a>(pair: &'a str, example: &str) -> Parsed<(&'a str, &'a str)> {
    let fault: Fault = typed(pair).fault(format!("`{pair}` has no `=`"));
    pair.split_once('=').ok_or_else(|| fault.help(format!("write it like {example}")))
}

impl Look {
    pub fn fields(&self) -> Parsed<Settings> {
        let mut fields = Settings::default();
        put_each(&mut fields, [("theme", &self.theme), ("width", &self.width), ("dpi", &self.dpi)]);
        put_list(&mut fields, "formats", &self.formats);
        for pair in &self.word {
            let (old, new) = halves(pair, "--word 'Red=The Company'")?;
            put(&mut fields, &format!("words.{old}"), typed(new));
        }
        Ok(fields)
    }
}

impl Chart {
    pub fn fields(&self) -> Parsed<Settings> {
        let (Self { plot, headings, .. }, mut fields) = (self, self.look.fields()?);
        let flags = [
            ("from", &plot.from),
            ("kind", &plot.kind),
            ("x", &plot.x),
            ("y", &plot.y),
            ("series", &plot.series),
            ("value", &plot.value),
            ("top", &plot.top),
            ("name", &plot.name),
            ("title", &headings.title),
            ("subtitle", &headings.subtitle),
            ("note", &headings.note),
            ("x_label", &headings.x_label),
            ("y_label", &headings.y_label),
        ];
        put_each(&mut fields, flags);
        put_list(&mut fields, "panels", &plot.panels);
        for pair in &plot.only {
            let (path, values) = halves(pair, "--only range=18")?;
            let key = format!("only.{}", path.trim());
            let earlier = fields.item(&key)?;
            let earlier =
                earlier.map_or(Vec::new(), |own| own.list().iter().map(Item::to_string).collect());
            put(
                &mut fields,
                &key,
                list(earlier.iter().map(String::as_str).chain(values.split(','))),
            );
        }
        Ok(fields)
    }
}
