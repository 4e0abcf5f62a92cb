//! The words on a map, and the key to whatever has no room for its name.

use chart::{Anchor, Rgb, Svg, TextBlock, TextStyle, hex};
use engine::input::Word;
use glam::{Vec2, vec2};
use wargame::field::{Feature, Piece, Rect};
use wargame::mechanics::Snapshot;

use super::colours::SideColours;
use super::occupancy::Occupancy;
use super::placement::{LabelRequest, MapSpace, Placement, leader};
use super::troops::{self, MARK_REACH};
use super::view::{MapView, bounds, level};
use crate::output::replay::text::absence;

const TEXT: TextStyle = TextStyle { size: 10.0, bold: false, colour: hex(0) };
const TAG: TextStyle = TextStyle { size: 9.0, bold: true, ..TEXT };

/// One line of the key under a map.
pub(in crate::output::replay) struct KeyEntry {
    /// What stands for it on the map. Empty for a unit that is not on the table.
    pub tag: String,
    pub name: String,
    pub colour: Rgb,
}

/// A unit or an objective that must be named.
struct MapItem {
    entry: KeyEntry,
    style: TextStyle,
    /// Where it is on the map, if it is.
    outline: Option<Rect>,
    /// The colours of its counter, if it has one.
    counter: Option<SideColours>,
}

/// Names all that there is room to name, and returns the key to the rest.
pub(super) fn draw(
    svg: &mut Svg,
    view: &MapView,
    scale_bar: Rect,
    snapshot: &Snapshot,
    before: Option<&Snapshot>,
) -> Vec<KeyEntry> {
    let items = objectives(view, snapshot).chain(units(view, snapshot, before));
    let (shown, absent): (Vec<_>, Vec<_>) = items.partition(|item| item.outline.is_some());
    let requests: Vec<_> = shown.iter().filter_map(MapItem::request).collect();
    let [marks, words, leaders]: [Occupancy; 3] = Default::default();
    let mut space = MapSpace { view, marks, words, leaders };
    space.words.take(scale_bar);
    let officers = snapshot.officers.iter().map(|officer| mark_at(view, officer.at));
    for outline in requests.iter().map(|request| request.outline).chain(officers) {
        space.marks.take(outline);
    }
    let placements = space.place_all(&requests);
    let mut key = Vec::new();
    for ((item, request), placement) in shown.into_iter().zip(&requests).zip(placements) {
        item.draw(svg, request, placement);
        key.extend((!matches!(placement, Placement::Name(_))).then_some(item.entry));
    }
    name_terrain(svg, &mut space);
    key.extend(absent.into_iter().map(|item| KeyEntry { tag: String::new(), ..item.entry }));
    key
}

fn objectives(view: &MapView, snapshot: &Snapshot) -> impl Iterator<Item = MapItem> {
    (1..).zip(&snapshot.objectives).map(|(number, objective)| {
        let colour = view.palette.objective(objective.side).edge;
        MapItem {
            entry: KeyEntry {
                tag: format!("#{number}"),
                name: one_line(view, &objective.name),
                colour,
            },
            style: TextStyle { bold: true, colour, ..TEXT },
            outline: Some(mark_at(view, objective.at)),
            counter: None,
        }
    })
}

/// A unit keeps its tag all through the battle: its side's initial, and its place in the list.
fn units(view: &MapView, snapshot: &Snapshot, before: Option<&Snapshot>) -> Vec<MapItem> {
    let mut counts = [0; 2];
    let items = troops::moves(snapshot, before).map(|(figure, earlier)| {
        counts[figure.side] += 1;
        let tag = format!("{}{}", ["R", "B"][figure.side], counts[figure.side]);
        let state = absence(figure).map_or_else(|| figure.stands.to_string(), String::from);
        let (name, colours) =
            (format!("{} ({state})", figure.label), view.palette.side(figure.side));
        let cross = earlier.and(figure.lost_at).map(|at| mark_at(view, at));
        MapItem {
            entry: KeyEntry { tag, name: one_line(view, &name), colour: colours.edge },
            style: TEXT.coloured(colours.edge),
            outline: figure.rect.map(|rect| view.rect(&rect)).or(cross),
            counter: figure.rect.map(|_| colours),
        }
    });
    items.collect()
}

impl MapItem {
    fn request(&self) -> Option<LabelRequest> {
        Some(LabelRequest {
            outline: self.outline?,
            name: half_size(&self.entry.name, self.style),
            tag: half_size(&self.entry.tag, TAG),
            is_solid: self.counter.is_some(),
        })
    }

    fn draw(&self, svg: &mut Svg, request: &LabelRequest, placement: Placement) {
        let (KeyEntry { tag, name, colour }, outline) = (&self.entry, &request.outline);
        let (text, style, spot) = match placement {
            Placement::Name(spot) => (name, self.style, spot),
            Placement::Tag(spot) => (tag, TAG.coloured(*colour), spot),
            Placement::TagOnTop(share) => {
                // A patch hides the counter's own sign, which would strike the tag through.
                let (fill, ink) =
                    self.counter.map_or((hex(0xffffff), *colour), |own| (own.fill, own.mark));
                let bounds = bounds(outline.centre, request.tag * share * 0.9);
                svg.add(format_args!(r#"<rect {bounds} fill="{fill}" pointer-events="none"/>"#));
                let style = TAG.coloured(ink).sized(TAG.size * f64::from(share));
                return write(svg, tag, style, outline.centre);
            }
        };
        write(svg, text, style, spot.centre);
        if let Some((from, to)) = leader(outline, &spot) {
            let path = format!("M{:.1} {:.1}L{:.1} {:.1}", from.x, from.y, to.x, to.y);
            svg.add(format_args!(r#"<path d="{path}" stroke="{colour}" stroke-width="0.7"/>"#));
        }
    }
}

/// Each piece of terrain that has room left for its name.
fn name_terrain(svg: &mut Svg, space: &mut MapSpace) {
    let view = space.view;
    for (Piece { feature, rect, .. }, name) in &view.scenery.pieces {
        let is_plain = matches!(feature, Feature::Stream | Feature::River | Feature::Road);
        let rect = view.rect(rect);
        let (centre, reach) = (rect.centre, rect.half);
        if name.is_none() && (is_plain || reach.min_element() <= 9.0 || reach.max_element() <= 18.0)
        {
            continue;
        }
        let text = one_line(view, name.as_deref().unwrap_or(feature.word()));
        let half = half_size(&text, TEXT);
        let within = [0.0, -0.6, 0.6].map(|down| Vec2::Y * down * reach.min_element());
        // A name of the user's own is worth a place beside its piece.
        let beside = [Vec2::NEG_Y, Vec2::Y, Vec2::X, Vec2::NEG_X].map(|way| {
            way * (rect.extent().min(Vec2::splat(2.0 * reach.min_element())) + half + 2.0)
        });
        let shifts = within.into_iter().chain(beside.into_iter().filter(|_| name.is_some()));
        let mut spots = shifts.map(|shift| level(centre + shift, half));
        if let Some(spot) = spots.find(|own| space.is_free(own)) {
            write(svg, &text, TEXT.coloured(view.palette.ink()), spot.centre);
            space.words.take(spot);
        }
    }
}

/// The room that a small mark takes, at this place on the table.
fn mark_at(view: &MapView, point: Vec2) -> Rect {
    level(view.point(point), Vec2::splat(MARK_REACH + 0.5))
}

fn one_line(view: &MapView, text: &str) -> String {
    TextBlock::line(&view.wording.say(text), TEXT).lines.concat()
}

fn half_size(text: &str, style: TextStyle) -> Vec2 {
    vec2(style.width(text) as f32 / 2.0 + 1.5, style.size as f32 * 0.55)
}

fn write(svg: &mut Svg, text: &str, style: TextStyle, centre: Vec2) {
    let baseline = f64::from(centre.y) + style.baseline() - style.line_height() / 2.0;
    svg.text(text, style, (centre.x.into(), baseline), Anchor::Middle);
}
