//! A laid-out figure. Plotters must know a canvas's height before it draws, and ours depends on
//! the content, so marks are gathered here first.

use plotters::style::RGBColor;

use super::Look;
use super::font::Style;
use super::page::Page;
use super::text::Block;
use super::theme::{self, DASH, SEAM};
use super::warnings::Losses;
use super::window::{Rect, Window};
use super::wording::Wording;

pub(super) type Xy = (f64, f64);

pub(super) enum Shape {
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

impl Shape {
    pub fn opacity(&self) -> f64 {
        match self {
            Self::Band(_) => theme::BAND_OPACITY,
            Self::Disc { opacity, .. } => *opacity,
            _ => 1.0,
        }
    }
}

pub(super) struct Mark {
    pub shape: Shape,
    pub colour: RGBColor,
    /// Whose coordinates the shape is in, if not the page's.
    pub window: Option<Window>,
}

/// One line of text.
#[derive(Debug)]
pub(super) struct Label {
    pub text: String,
    pub style: Style,
    pub rect: Rect,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, reading upwards, and ending at the top.
    Upright,
}

/// Marks are painted in order, and labels over them.
pub(super) struct Sheet {
    pub page: Page,
    pub height: f64,
    /// For the file's own description of itself.
    pub title: String,
    pub marks: Vec<Mark>,
    pub labels: Vec<Label>,
    pub wording: Wording,
    /// Sentences that the plot adds to the footnote.
    pub remarks: Vec<String>,
    pub losses: Losses,
}

impl Sheet {
    pub fn new(look: &Look) -> Self {
        Self {
            page: Page::new(look),
            height: 0.0,
            title: String::new(),
            marks: Vec::new(),
            labels: Vec::new(),
            wording: Wording::new(&look.words),
            remarks: Vec::new(),
            losses: Losses::default(),
        }
    }

    pub fn size_mm(&self) -> (f64, f64) {
        (self.page.width * self.page.unit, self.height * self.page.unit)
    }

    /// Our own words, as the author would have them. A chart's words have been through this already.
    pub fn say(&self, words: &str) -> String {
        self.wording.say(words)
    }

    pub fn remark(&mut self, sentence: &str) {
        self.remarks.push(self.say(sentence));
    }

    /// Adds a shape in data coordinates.
    pub fn plot(&mut self, window: Window, shape: Shape, colour: RGBColor) {
        self.marks.push(Mark { shape, colour, window: Some(window) });
    }

    /// Adds a shape in the page's coordinates.
    pub fn add(&mut self, shape: Shape, colour: RGBColor) {
        self.marks.push(Mark { shape, colour, window: None });
    }

    pub fn rule(&mut self, from: Xy, to: Xy, width: f64, colour: RGBColor) {
        self.add(Shape::Line(vec![from, to], width), colour);
    }

    /// A level, broken hairline, which passes behind any words already written.
    pub fn dashes(&mut self, left: f64, right: f64, y: f64, colour: RGBColor) {
        for dash in 0..((right - left) / (2.0 * DASH)).round() as u32 {
            let x = left + f64::from(dash) * 2.0 * DASH;
            let stroke = Rect { left: x, top: y, width: DASH, height: theme::HAIRLINE };
            if !self.labels.iter().any(|label| label.rect.overlaps(stroke)) {
                self.rule((x, y), (x + DASH / 2.0, y), theme::HAIRLINE, colour);
            }
        }
    }

    pub fn fill(&mut self, rect: Rect, colour: RGBColor) {
        self.add(Shape::Box((rect.left, rect.top), (rect.right(), rect.bottom())), colour);
    }

    /// Lays a patch of paper for words, so that no gridline strikes them through.
    pub fn patch(&mut self, rect: Rect) {
        self.fill(rect.widened(SEAM), theme::PAPER);
    }

    /// Writes a block downwards from `top`, and returns where it ends.
    pub fn write(&mut self, block: &Block, x: f64, top: f64, align: Align) -> f64 {
        let style = block.style;
        let mut bottom = top;
        self.losses.shortened.extend(block.shortened.clone());
        for (index, text) in block.lines.iter().enumerate() {
            let text = self.wording.punctuate(text);
            let (width, height) = (style.width(&text), style.line_height());
            let offset = index as f64 * height;
            let level = |left| Rect { left, top: top + offset, width, height };
            let rect = match align {
                Align::Left => level(x),
                Align::Centre => level(x - width / 2.0),
                Align::Right => level(x - width),
                Align::Upright => {
                    let left = x - block.height() / 2.0 + offset;
                    Rect { left, top, width: height, height: width }
                }
            };
            bottom = bottom.max(rect.bottom());
            self.labels.push(Label { text, style, rect, align });
        }
        bottom
    }

    /// Writes a block unless it would touch words already written, and says whether it did.
    pub fn write_if_clear(&mut self, block: &Block, x: f64, top: f64, align: Align) -> bool {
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
    pub fn write_within(&mut self, block: &Block, x: f64, top: f64, bounds: Rect) -> f64 {
        let half = block.width() / 2.0;
        self.write(block, x.max(bounds.left + half).min(bounds.right() - half), top, Align::Centre)
    }

    /// Writes a block with its middle at the height `y`.
    pub fn write_at(&mut self, block: &Block, x: f64, y: f64, align: Align) {
        self.write(block, x, y - block.height() / 2.0, align);
    }
}
