//! The map, and what happens on it.

use serde::Serialize;
use tickdelve_rules::Colour;
use tickdelve_sim::{PerceivedActor, Tile};
use tickdelve_worldgen::Pos;

#[derive(Debug, Serialize)]
pub struct Map<'a> {
    pub width: u8,
    pub height: u8,
    /// It changes whenever the map is of another floor or another game.
    pub visit: u64,
    pub player: Pos,
    /// The cell to keep on the screen.
    pub focus: Pos,
    pub cursor: Option<Pos>,
    /// The known cells inside the window that the front end asked for.
    pub cells: Vec<MapCell<'a>>,
    /// Later marks go over earlier ones.
    pub marks: Vec<(Pos, Mark)>,
}

/// The part of the map that a front end has room for.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapWindow {
    pub top_left: Pos,
    pub width: u16,
    pub height: u16,
}

impl MapWindow {
    /// Its cells that lie on a map of this size, row by row.
    pub(crate) fn cells(self, width: u8, height: u8) -> impl Iterator<Item = Pos> {
        let span = |start: i16, length: u16, limit: u8| {
            i32::from(start).max(0)..(i32::from(start) + i32::from(length)).min(limit.into())
        };
        let columns = span(self.top_left.x, self.width, width);
        span(self.top_left.y, self.height, height)
            .flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }
}

/// The layers of one cell, from the bottom up, each by its id in the content.
#[derive(Debug, Serialize)]
pub struct MapCell<'a> {
    pub pos: Pos,
    pub terrain: Option<&'a str>,
    pub item: Option<ItemLayer<'a>>,
    pub cloud: Option<&'a str>,
    pub creature: Option<CreatureLayer<'a>>,
    /// The topmost layer as a glyph. A recording holds only this.
    pub tile: Tile,
}

#[derive(Debug, Serialize)]
pub struct ItemLayer<'a> {
    pub class: &'a str,
    /// `None` until it is identified.
    pub kind: Option<&'a str>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "is", content = "id", rename_all = "kebab-case")]
pub enum CreatureLayer<'a> {
    Monster(&'a str),
    /// By species.
    Player(&'a str),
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
}

/// Something that happened in sight. A position that the player did not see is `None`.
#[derive(Debug, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Cue {
    Step {
        who: PerceivedActor,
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
}
