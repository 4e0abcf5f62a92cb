//! The colours of a map, in each theme.

use chart::{Rgb, Theme, hex};
use wargame::army::Side;
use wargame::field::Feature;

/// The colours of one side's counters.
#[derive(Clone, Copy)]
pub(super) struct SideColours {
    pub fill: Rgb,
    /// For what is drawn on a counter.
    pub mark: Rgb,
    /// For its edge, its trail and its name.
    pub edge: Rgb,
}

/// A theme's colours for a map.
#[derive(Clone, Copy)]
pub(super) struct Palette(pub Theme);

impl Palette {
    fn pick(self, colour: u32, grey: u32) -> Rgb {
        hex(if self.0 == Theme::Print { grey * 0x01_0101 } else { colour })
    }

    /// Red is dark and Blue pale, so that they can be told apart in black and white.
    pub fn side(self, side: Side) -> SideColours {
        let [fill, mark, edge] = match side {
            Side::Red => [(0xc0392b, 0x30), (0xffffff, 0xff), (0x7b1d13, 0x00)],
            Side::Blue => [(0xbcd7f2, 0xff), (0x1b4f8a, 0x00), (0x1b4f8a, 0x40)],
        }
        .map(|(colour, grey)| self.pick(colour, grey));
        SideColours { fill, mark, edge }
    }

    /// An objective takes the colour of the side that holds it.
    pub fn objective(self, holder: Option<Side>) -> SideColours {
        let (edge, fill) = (hex(0x444444), self.pick(0xffd23f, 0xa0));
        holder.map_or(SideColours { fill, mark: edge, edge }, |side| self.side(side))
    }

    pub fn table(self) -> Rgb {
        self.pick(0xf4efe1, 0xf6)
    }

    /// For the names of terrain.
    pub fn ink(self) -> Rgb {
        self.pick(0x6b6350, 0x55)
    }

    /// Its fill, and its edge.
    pub fn terrain(self, feature: Feature) -> [Rgb; 2] {
        match feature {
            Feature::Wood => [(0xbcd3a5, 0xc8), (0x8fae76, 0x90)],
            Feature::Jungle => [(0x86ab78, 0xa8), (0x5f8a55, 0x70)],
            Feature::Village => [(0xd3c3b2, 0xd0), (0x8d7b68, 0x50)],
            Feature::Hill => [(0xe6d5ab, 0xe4), (0xc2a868, 0xa8)],
            Feature::Marsh => [(0xc9dfd6, 0xda), (0x93b8ab, 0xa8)],
            Feature::Stream => [(0xb5dbe6, 0xc0); 2],
            Feature::River => [(0x86c0d4, 0x98); 2],
            Feature::Ford => [(0xdcebe6, 0xe8), (0x86c0d4, 0x98)],
            Feature::Road => [(0xd9c9a3, 0xdc); 2],
            Feature::Works => [(0xb9a68a, 0xb0), (0x5e4d36, 0x30)],
        }
        .map(|(colour, grey)| self.pick(colour, grey))
    }
}
