//! How a chart should be worded and printed.

use chart::{ChartLook, DPIS, Theme, WIDTHS_MM};
use engine::input::{Item, Parsed, Settings, Value, words};
use serde::{Deserialize, Serialize};

words! {
    /// The kinds of file that a chart is written as.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    Format, "format" { Svg = "svg", Png = "png", Pdf = "pdf" }
}

/// Whatever is `None` is left as it was.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Style {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub note: Option<String>,
    /// Of the axis across the page, and of the one up it.
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    /// Words, and what to put for them.
    pub words: Vec<(String, String)>,
    /// In millimetres.
    pub width: Option<f64>,
    pub dpi: Option<u32>,
    pub theme: Option<Theme>,
    pub formats: Option<Vec<Format>>,
}

impl Style {
    /// Whether a chart is to be written in this format. With none named, all are.
    pub fn wants(&self, format: Format) -> bool {
        self.formats.as_ref().is_none_or(|own| own.contains(&format))
    }

    /// With the usual size and theme where it gives none.
    pub fn look(&self) -> ChartLook {
        let usual = ChartLook::default();
        ChartLook {
            width_mm: self.width.unwrap_or(usual.width_mm),
            dpi: self.dpi.unwrap_or(usual.dpi),
            theme: self.theme.unwrap_or(usual.theme),
            words: self.words.clone(),
        }
    }

    /// The keys that can hold for many charts, and those for one.
    pub const SHARED: [&str; 5] = ["width", "dpi", "theme", "formats", "words"];
    pub const OWN: [&str; 5] = ["title", "subtitle", "note", "x_label", "y_label"];

    /// A `[look]` table.
    pub fn of_look(table: &Item) -> Parsed<Self> {
        table.allow(&Self::SHARED)?;
        Self::take(&mut Settings::of_table(table)?)
    }

    /// Takes its keys out of `fields`.
    pub fn take(fields: &mut Settings) -> Parsed<Self> {
        if let Some(words) = fields.item("words")? {
            return Err(words.expected("a table").help("write words = { \"Red\" = \"Company\" }"));
        }
        let words = fields.take_under("words");
        let words = words.iter().map(|(from, to)| Ok((from.to_owned(), to.plain()?.text()?)));
        let width = |item: &Item| {
            let number = Value::Text(item.to_string().trim_end_matches("mm").into());
            item.with(number).number("`width`, in millimetres,", WIDTHS_MM)
        };
        let theme = |item: &Item| if item.is("color") { Ok(Theme::Colour) } else { item.word() };
        let formats = |item: &Item| match item.list() {
            [] => Err(item.expected("some of svg, png and pdf")),
            some => some.iter().map(Item::word).collect(),
        };
        let style = Self {
            title: fields.text("title")?,
            subtitle: fields.text("subtitle")?,
            note: fields.text("note")?,
            x_label: fields.text("x_label")?,
            y_label: fields.text("y_label")?,
            words: words.collect::<Parsed<_>>()?,
            width: fields.item("width")?.map(width).transpose()?,
            dpi: fields.item("dpi")?.map(|item| item.whole("`dpi`", DPIS)).transpose()?,
            theme: fields.item("theme")?.map(theme).transpose()?,
            formats: fields.item("formats")?.map(formats).transpose()?,
        };
        Self::SHARED.iter().chain(&Self::OWN).for_each(|key| drop(fields.remove(key)));
        Ok(style)
    }

    /// This, with its gaps filled from `under`.
    pub fn over(&self, under: &Self) -> Self {
        let (own, under) = (self.clone(), under.clone());
        let is_new = |(from, _): &(String, String)| self.words.iter().all(|own| own.0 != *from);
        Self {
            title: own.title.or(under.title),
            subtitle: own.subtitle.or(under.subtitle),
            note: own.note.or(under.note),
            x_label: own.x_label.or(under.x_label),
            y_label: own.y_label.or(under.y_label),
            words: own.words.into_iter().chain(under.words.into_iter().filter(is_new)).collect(),
            width: own.width.or(under.width),
            dpi: own.dpi.or(under.dpi),
            theme: own.theme.or(under.theme),
            formats: own.formats.or(under.formats),
        }
    }
}
