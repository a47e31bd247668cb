//! The map, and what happens on it.

use std::sync::Arc;

use compact_str::CompactString;
use serde::Serialize;
use tickdelve_rules::Colour;
use tickdelve_rules::schema::SoundEvent;
use tickdelve_sim::Tile;
use tickdelve_worldgen::Pos;

use crate::picture::Picture;
use crate::text::{Bar, Ink};

#[derive(Debug, Serialize)]
pub struct Map {
    pub width: u8,
    pub height: u8,
    /// It changes whenever the map is of another floor or another game.
    pub visit: u64,
    pub player: Pos,
    /// The cell to keep on the screen.
    pub focus: Pos,
    pub cursor: Option<Pos>,
    /// The part that the front end asked for, and the known cells inside it.
    #[serde(skip)]
    pub window: MapWindow,
    #[serde(skip)]
    pub cells: Vec<MapCell>,
    /// Later marks go over earlier ones.
    pub marks: Vec<(Pos, Mark)>,
    /// The rest is only for a graphical front end.
    pub zone: Option<String>,
    pub figures: Vec<Figure>,
    /// In real time, how many milliseconds the player's step takes.
    pub step_ms: Option<u32>,
}

/// The part of the map that a front end has room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapWindow {
    pub top_left: Pos,
    pub width: u16,
    pub height: u16,
}

impl MapWindow {
    /// Its cells that lie on a map of this size, row by row.
    pub fn cells(self, width: u8, height: u8) -> impl Iterator<Item = Pos> {
        let span = |start: i16, length: u16, limit: u8| {
            i32::from(start).max(0)..(i32::from(start) + i32::from(length)).min(limit.into())
        };
        let columns = span(self.top_left.x, self.width, width);
        span(self.top_left.y, self.height, height)
            .flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// A foe is about to strike it.
    Threatened,
    UnseenAttacker,
    /// A missile or a blast is passing over it.
    Flash(Colour),
    /// The aimed shot would cross it.
    Aimed,
    /// The player would walk over it, to the cell that they point at.
    Route,
    /// Routes keep out of it.
    Excluded,
    /// The player has put a note on it.
    Note,
}

/// One cell. A terminal and a recording have only its `tile`.
#[derive(Clone, Debug, Serialize)]
pub struct MapCell {
    #[serde(skip)]
    pub pos: Pos,
    /// The topmost thing, as a glyph.
    pub tile: Tile,
    /// Cells that hold only the same terrain share these.
    pub layers: Option<Arc<CellLayers>>,
}

/// What a cell holds besides any creature, from the bottom up.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct CellLayers {
    pub terrain: CompactString,
    pub aura: Option<Colour>,
    pub item: Option<Picture>,
    pub cloud: Option<CompactString>,
}

/// A creature on the map.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    /// It stays the same for as long as the creature is on this floor.
    pub key: String,
    pub pos: Pos,
    pub picture: Picture,
    /// What a character wears, wields and has built, in the order of drawing.
    pub gear: Vec<Picture>,
    /// Another player's.
    pub name: Option<String>,
    pub health: Bar,
    pub is_foe: bool,
    pub state: Option<FigureState>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FigureState {
    Asleep,
    Unaware,
    Searching,
    WindingUp,
    Open,
    Fleeing,
    Fallen,
}

/// Something that happened in sight. A position that the player did not see is `None`, and `who`
/// is the key of a [`Figure`].
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Cue {
    Step {
        who: String,
        from: Option<Pos>,
        to: Pos,
    },
    Hit {
        from: Option<Pos>,
        to: Option<Pos>,
        damage: i32,
    },
    Miss {
        from: Option<Pos>,
        to: Option<Pos>,
    },
    /// Its path, from where it was first seen to where it ended.
    Bolt {
        cells: Vec<Pos>,
        colour: Colour,
    },
    Burst {
        cells: Vec<Pos>,
        colour: Colour,
    },
    /// A number or a word that rises from a creature.
    Label {
        who: String,
        text: String,
        ink: Ink,
    },
    Death {
        who: String,
    },
    /// Cells far out of sight have become known.
    Mapped,
    Sound {
        on: SoundEvent,
    },
}
