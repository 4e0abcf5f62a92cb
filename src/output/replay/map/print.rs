//! One turn's map as a figure for print, with its title, key and notes.

use chart::{self, Anchor, ChartLook, DrawError, Svg, TextBlock, TextStyle, TypesetSvg, hex};
use engine::input::{Error, Fault};

use super::labels::{self, KeyEntry};
use super::view::{MapView, WIDTH};
use super::{terrain, troops};
use crate::output::replay::trial::Replay;

const TITLE: TextStyle = TextStyle { size: 22.0, bold: true, colour: hex(0x1a1a1a) };
const SUBTITLE: TextStyle = TextStyle { size: 15.0, bold: false, colour: hex(0x555555) };
const NOTE: TextStyle = TextStyle { size: 11.5, bold: false, colour: hex(0x666666) };
const MARGIN: f64 = 8.0;
/// The width between the margins.
const CONTENT: f64 = WIDTH as f64 - 2.0 * MARGIN;
/// The widest column of the key. Longer names are wrapped.
const WIDEST_COLUMN: f64 = CONTENT / 3.0;

impl Replay {
    /// The table after `turn` as SVG, if this is a battle that had such a turn.
    pub fn map(&self, turn: usize) -> Option<String> {
        let (scenery, turns) = (self.log.scenery.as_ref()?, &self.log.turns);
        let snapshot = &turns.get(turn)?.snapshot;
        let before = turn.checked_sub(1).map(|before| &turns[before].snapshot);
        let view = MapView::around(scenery, &turns[turn.saturating_sub(1)..=turn]);
        let when = match turn {
            0 => "At the start".into(),
            _ if turn + 1 == turns.len() => self.verdict(),
            _ => format!("After turn {turn}"),
        };
        let mut svg = Svg::default();
        svg.add(r##"<rect width="100%" height="100%" fill="#fff"/>"##);
        let y = paragraph(&mut svg, &self.title, TITLE, MARGIN);
        let top = (paragraph(&mut svg, &when, SUBTITLE, y) + MARGIN).round();

        // An inner SVG clips the terrain that runs off the map.
        svg.add(format_args!(r#"<svg y="{top}" width="{WIDTH}" height="{}">"#, view.height));
        let scale_bar = terrain::draw(&mut svg, &view);
        troops::draw(&mut svg, &view, snapshot, before);
        let key = labels::draw(&mut svg, &view, scale_bar, snapshot, before);
        svg.add("</svg>");

        let y = write_key(&mut svg, &key, top + f64::from(view.height) + MARGIN);
        let notes = format!("{} {}", troops::symbols(self.log.counts), self.notes.join(" "));
        let height = (paragraph(&mut svg, &notes, NOTE, y) + MARGIN).ceil();
        Some(svg.finish((WIDTH.into(), height), &self.title, ""))
    }

    /// The same map as a PNG.
    pub fn map_png(svg: &str) -> Result<Vec<u8>, Error> {
        TypesetSvg::new(svg).and_then(|map| map.png(&ChartLook::default())).map_err(failed)
    }

    /// The same map as a PDF.
    pub fn map_pdf(svg: &str) -> Result<Vec<u8>, Error> {
        TypesetSvg::new(svg).and_then(|map| map.pdf()).map_err(failed)
    }

    /// Names any letters that the map's PNG and PDF would show as boxes.
    pub fn map_warning(svg: &str) -> Option<Fault> {
        chart::missing_letters(svg).map(Fault::new)
    }
}

fn failed(cause: DrawError) -> Error {
    Error::failure("draw the map", cause)
}

/// Writes from margin to margin, and returns where the text ends.
fn paragraph(svg: &mut Svg, text: &str, style: TextStyle, top: f64) -> f64 {
    write_block(svg, &TextBlock::wrap(text, style, CONTENT, usize::MAX), MARGIN, top)
}

fn write_block(svg: &mut Svg, block: &TextBlock, left: f64, mut top: f64) -> f64 {
    for line in &block.lines {
        svg.text(line, block.style, (left, top + block.style.baseline()), Anchor::Start);
        top += block.style.line_height();
    }
    top
}

/// Writes the key in columns that read downwards, and returns where the notes may begin.
fn write_key(svg: &mut Svg, key: &[KeyEntry], top: f64) -> f64 {
    if key.is_empty() {
        return top;
    }
    let tag = |entry: &KeyEntry| {
        TextBlock::line(&entry.tag, TextStyle { bold: true, colour: entry.colour, ..NOTE })
    };
    let indent = key.iter().map(|entry| tag(entry).width()).fold(0.0, f64::max);
    let indent = if indent > 0.0 { indent + MARGIN / 2.0 } else { 0.0 };
    let name = |entry: &KeyEntry| {
        let room = WIDEST_COLUMN - indent - 2.0 * MARGIN;
        TextBlock::wrap(&entry.name, NOTE.coloured(entry.colour), room, usize::MAX)
    };
    let lines: Vec<_> = key.iter().map(|entry| (tag(entry), name(entry))).collect();
    let widest = lines.iter().map(|(_, name)| name.width()).fold(0.0, f64::max);
    let columns = (CONTENT / (indent + widest + MARGIN)).floor().max(1.0);
    let mut bottom = top;
    for (column, lines) in lines.chunks(lines.len().div_ceil(columns as usize)).enumerate() {
        let (left, mut y) = (MARGIN + column as f64 * CONTENT / columns, top);
        for (tag, name) in lines {
            y = write_block(svg, tag, left, y).max(write_block(svg, name, left + indent, y));
        }
        bottom = bottom.max(y);
    }
    bottom + MARGIN
}
