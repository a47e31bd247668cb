//! The map, and what happens on it.

use serde::Serialize;
use tickdelve_rules::Colour;
use tickdelve_rules::schema::SoundEvent;
use tickdelve_worldgen::Pos;

use crate::picture::Picture;
use crate::screen::MapCells;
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
    /// Those of the part that the front end asked for.
    #[serde(skip)]
    pub cells: MapCells,
    /// Later marks go over earlier ones.
    pub marks: Vec<(Pos, Mark)>,
    /// The rest is only for a graphical front end.
    pub zone: Option<String>,
    pub figures: Vec<Figure>,
    /// In real time, how many milliseconds the player's step takes.
    pub step_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
