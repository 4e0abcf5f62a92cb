//! A laid-out chart. Its height depends on its content, so marks are gathered here first.

use super::look::ChartLook;
use super::omissions::Omissions;
use super::page::Page;
use super::plot_area::{PageRect, PlotArea};
use super::rgb::Rgb;
use super::text_block::TextBlock;
use super::text_style::TextStyle;
use super::theme::{self, DASH, SEAM};
use super::wording::Wording;

/// A point, across and then down the page, or in data coordinates.
pub(super) type Xy = (f64, f64);

/// The geometry of a mark.
pub(super) enum MarkShape {
    /// A line through the points, and its width.
    Line(Vec<Xy>, f64),
    /// The same, with the lengths of its dashes and gaps.
    Dashed(Vec<Xy>, f64, &'static [f64]),
    /// A filled rectangle, by opposite corners.
    Box(Xy, Xy),
    /// A translucent polygon.
    Band(Vec<Xy>),
    /// An opaque polygon.
    Solid(Vec<Xy>),

    Disc {
        at: Xy,
        radius: f64,
        opacity: f64,
    },
}

impl MarkShape {
    pub fn opacity(&self) -> f64 {
        match self {
            Self::Band(_) => theme::BAND_OPACITY,
            Self::Disc { opacity, .. } => *opacity,
            _ => 1.0,
        }
    }
}

/// Anything that is drawn and is not text.
pub(super) struct Mark {
    pub shape: MarkShape,
    pub colour: Rgb,
    /// Whose coordinates the shape is in, if not the page's.
    pub area: Option<PlotArea>,
}

/// One line of text, in its place.
#[derive(Debug)]
pub(super) struct Label {
    pub text: String,
    pub style: TextStyle,
    pub rect: PageRect,
    pub align: Align,
}

/// How text stands to the place where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, reading upwards, and ending at the top.
    Upright,
}

/// All that a chart draws, each in its place. Marks are painted in order, and labels over them.
pub(super) struct Canvas {
    pub page: Page,
    pub height: f64,
    /// For the file's own description of itself.
    pub title: String,
    pub marks: Vec<Mark>,
    pub labels: Vec<Label>,
    pub wording: Wording,
    /// Sentences that the plot adds to the footnote.
    pub remarks: Vec<String>,
    pub omissions: Omissions,
}

impl Canvas {
    pub fn new(look: &ChartLook) -> Self {
        Self {
            page: Page::new(look),
            height: 0.0,
            title: String::new(),
            marks: Vec::new(),
            labels: Vec::new(),
            wording: Wording::new(&look.words),
            remarks: Vec::new(),
            omissions: Omissions::default(),
        }
    }

    pub fn size_mm(&self) -> (f64, f64) {
        (self.page.width * self.page.unit, self.height * self.page.unit)
    }

    /// Our own words, as the author would have them. A chart's words have been through this
    /// already.
    pub fn say(&self, words: &str) -> String {
        self.wording.say(words)
    }

    pub fn remark(&mut self, sentence: &str) {
        self.remarks.push(self.say(sentence));
    }

    /// Adds a shape in data coordinates.
    pub fn plot(&mut self, area: PlotArea, shape: MarkShape, colour: Rgb) {
        self.marks.push(Mark { shape, colour, area: Some(area) });
    }

    /// Adds a shape in the page's coordinates.
    pub fn add(&mut self, shape: MarkShape, colour: Rgb) {
        self.marks.push(Mark { shape, colour, area: None });
    }

    pub fn rule(&mut self, from: Xy, to: Xy, width: f64, colour: Rgb) {
        self.add(MarkShape::Line(vec![from, to], width), colour);
    }

    /// A level, broken hairline, which passes behind any words already written.
    pub fn dashes(&mut self, left: f64, right: f64, y: f64, colour: Rgb) {
        for dash in 0..((right - left) / (2.0 * DASH)).round() as u32 {
            let x = left + f64::from(dash) * 2.0 * DASH;
            let stroke = PageRect { left: x, top: y, width: DASH, height: theme::HAIRLINE };
            if !self.labels.iter().any(|label| label.rect.overlaps(stroke)) {
                self.rule((x, y), (x + DASH / 2.0, y), theme::HAIRLINE, colour);
            }
        }
    }

    pub fn fill(&mut self, rect: PageRect, colour: Rgb) {
        self.add(MarkShape::Box((rect.left, rect.top), (rect.right(), rect.bottom())), colour);
    }

    /// Lays a patch of paper for words, so that no gridline strikes them through.
    pub fn patch(&mut self, rect: PageRect) {
        self.fill(rect.widened(SEAM), theme::PAPER);
    }

    /// Writes a block downwards from `top`, and returns where it ends.
    pub fn write(&mut self, block: &TextBlock, x: f64, top: f64, align: Align) -> f64 {
        let style = block.style;
        let mut bottom = top;
        self.omissions.shortened.extend(block.shortened.clone());
        for (index, text) in block.lines.iter().enumerate() {
            let text = self.wording.punctuate(text);
            let (width, height) = (style.width(&text), style.line_height());
            let offset = index as f64 * height;
            let level = |left| PageRect { left, top: top + offset, width, height };
            let rect = match align {
                Align::Left => level(x),
                Align::Centre => level(x - width / 2.0),
                Align::Right => level(x - width),
                Align::Upright => {
                    let left = x - block.height() / 2.0 + offset;
                    PageRect { left, top, width: height, height: width }
                }
            };
            bottom = bottom.max(rect.bottom());
            self.labels.push(Label { text, style, rect, align });
        }
        bottom
    }

    /// Writes a block unless it would touch words already written, and says whether it did.
    pub fn write_if_clear(&mut self, block: &TextBlock, x: f64, top: f64, align: Align) -> bool {
        let written = self.labels.len();
        self.write(block, x, top, align);
        let (old, new) = self.labels.split_at(written);
        let clear = !new.iter().any(|a| old.iter().any(|b| a.rect.overlaps(b.rect)));
        if !clear {
            self.labels.truncate(written);
        }
        clear
    }

    /// Writes a block centred on `x`, or as near as keeps it within the sides of `bounds`.
    pub fn write_within(&mut self, block: &TextBlock, x: f64, top: f64, bounds: PageRect) -> f64 {
        let half = block.width() / 2.0;
        self.write(block, x.max(bounds.left + half).min(bounds.right() - half), top, Align::Centre)
    }

    /// Writes a block with its middle at the height `y`.
    pub fn write_at(&mut self, block: &TextBlock, x: f64, y: f64, align: Align) {
        self.write(block, x, y - block.height() / 2.0, align);
    }
}
