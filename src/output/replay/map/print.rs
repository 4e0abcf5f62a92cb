//! One turn's map as a figure for print, with its title, key and notes.

use chart::{self, Anchor, ChartLook, DrawError, Svg, TextBlock, TextStyle, TypesetSvg, hex};
use engine::input::{Error, Fault};
use studies::experiment::Format;

use super::labels::{self, KeyEntry};
use super::view::MapView;
use super::{terrain, troops};
use crate::output::replay::trial::Replay;

const TITLE: TextStyle = TextStyle { size: 21.0, bold: true, colour: hex(0x1a1a1a) };
const SUBTITLE: TextStyle = TextStyle { size: 15.0, bold: false, colour: hex(0x555555) };
const NOTE: TextStyle = TextStyle { size: 10.0, bold: false, colour: hex(0x666666) };
const MARGIN: f64 = 8.0;
/// The length of one of the SVG's units, at which the smallest type is 6.5 points. A wider map has
/// more room for names, and no larger type.
const MM_A_UNIT: f64 = 0.255;
/// A column of the key takes at most about this. Longer names are wrapped.
const WIDEST_COLUMN: f64 = 250.0;
/// A map narrower than this has a smaller title.
const FULL_WIDTH: f64 = 700.0;

/// One turn's map, ready to be written in any format.
pub(crate) struct PrintedMap<'a> {
    svg: String,
    look: &'a ChartLook,
}

impl Replay {
    /// The table after `turn`, if this is a battle that had such a turn.
    pub fn map(&self, turn: usize) -> Option<PrintedMap<'_>> {
        let (scenery, turns) = (self.log.scenery.as_ref()?, &self.log.turns);
        let snapshot = &turns.get(turn)?.snapshot;
        let before = turn.checked_sub(1).map(|before| &turns[before].snapshot);
        let (width_mm, shown) = (self.look.width_mm, &turns[turn.saturating_sub(1)..=turn]);
        let width = (width_mm / MM_A_UNIT).round();
        let view = MapView::around(scenery, [shown, turns], width as f32, &self.look);
        let when = match turn {
            0 => "At the start".into(),
            _ if turn + 1 == turns.len() => self.verdict(),
            _ => format!("After turn {turn}"),
        };
        let mut svg = Svg::default();
        svg.add(r##"<rect width="100%" height="100%" fill="#fff"/>"##);
        let heading =
            |style: TextStyle| style.sized(style.size * (width / FULL_WIDTH).clamp(0.75, 1.0));
        let y = paragraph(&mut svg, &view, &self.title, heading(TITLE), MARGIN);
        let top = (paragraph(&mut svg, &view, &when, heading(SUBTITLE), y) + MARGIN).round();

        // An inner SVG clips the terrain that runs off the map.
        svg.add(format_args!(r#"<svg y="{top}" width="{width}" height="{}">"#, view.height));
        let scale_bar = terrain::draw(&mut svg, &view);
        troops::draw(&mut svg, &view, snapshot, before);
        let key = labels::draw(&mut svg, &view, scale_bar, snapshot, before);
        svg.add("</svg>");

        let y = write_key(&mut svg, &key, content(&view), top + f64::from(view.height) + MARGIN);
        let notes = format!("{} {}", troops::symbols(self.log.counts), self.notes.join(" "));
        let height = (paragraph(&mut svg, &view, &notes, NOTE, y) + MARGIN).ceil();
        let size = format!(r#"width="{width_mm}mm" height="{:.3}mm""#, width_mm * height / width);
        Some(PrintedMap { svg: svg.finish((width, height), &self.title, &size), look: &self.look })
    }
}

impl PrintedMap<'_> {
    pub fn bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        let typeset = || TypesetSvg::new(&self.svg);
        match format {
            Format::Svg => Ok(self.svg.clone().into_bytes()),
            Format::Png => typeset().and_then(|map| map.png(self.look)).map_err(failed),
            Format::Pdf => typeset().and_then(|map| map.pdf()).map_err(failed),
        }
    }

    /// Names any letters that its PNG and PDF would show as boxes.
    pub fn warning(&self) -> Option<Fault> {
        chart::missing_letters(&self.svg).map(Fault::new)
    }
}

/// The width between the margins.
fn content(view: &MapView) -> f64 {
    f64::from(view.width) - 2.0 * MARGIN
}

fn failed(cause: DrawError) -> Error {
    Error::failure("draw the map", cause)
}

/// Writes from margin to margin, and returns where the text ends.
fn paragraph(svg: &mut Svg, view: &MapView, text: &str, style: TextStyle, top: f64) -> f64 {
    let block = TextBlock::wrap(&view.wording.say(text), style, content(view), usize::MAX);
    write_block(svg, &block, MARGIN, top)
}

fn write_block(svg: &mut Svg, block: &TextBlock, left: f64, mut top: f64) -> f64 {
    for line in &block.lines {
        svg.text(line, block.style, (left, top + block.style.baseline()), Anchor::Start);
        top += block.style.line_height();
    }
    top
}

/// Writes the key in columns that read downwards, and returns where the notes may begin.
fn write_key(svg: &mut Svg, key: &[KeyEntry], content: f64, top: f64) -> f64 {
    if key.is_empty() {
        return top;
    }
    let tag = |entry: &KeyEntry| {
        TextBlock::line(&entry.tag, TextStyle { bold: true, colour: entry.colour, ..NOTE })
    };
    let indent = key.iter().map(|entry| tag(entry).width()).fold(0.0, f64::max);
    let indent = if indent > 0.0 { indent + MARGIN / 2.0 } else { 0.0 };
    let name = |entry: &KeyEntry| {
        let room = content / (content / WIDEST_COLUMN).ceil() - indent - 2.0 * MARGIN;
        TextBlock::wrap(&entry.name, NOTE.coloured(entry.colour), room, usize::MAX)
    };
    let lines: Vec<_> = key.iter().map(|entry| (tag(entry), name(entry))).collect();
    let widest = lines.iter().map(|(_, name)| name.width()).fold(0.0, f64::max);
    let columns = (content / (indent + widest + MARGIN)).floor().max(1.0);
    let mut bottom = top;
    for (column, lines) in lines.chunks(lines.len().div_ceil(columns as usize)).enumerate() {
        let (left, mut y) = (MARGIN + column as f64 * content / columns, top);
        for (tag, name) in lines {
            y = write_block(svg, tag, left, y).max(write_block(svg, name, left + indent, y));
        }
        bottom = bottom.max(y);
    }
    bottom + MARGIN
}
