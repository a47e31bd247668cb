//! The facts about the character, and the creatures in view, that are always on show.

use serde::Serialize;
use tickdelve_worldgen::Pos;

use crate::text::{Bar, Ink, Text};

#[derive(Debug, Serialize)]
pub struct Hud {
    /// `Minotaur fighter`.
    pub character: String,
    pub level: u8,
    /// Toward the next level, in percent.
    pub level_progress: u32,
    pub zone: Text,
    pub depth: u8,
    /// Counted from 1 within its branch. `None` in a branch of one floor.
    pub floor: Option<u8>,
    pub health: Bar,
    pub mana: Bar,
    pub meters: Vec<MeterRow>,
    pub faith: Option<FaithRow>,
    pub armour: i32,
    pub evasion: i32,
    pub block: i32,
    pub strength: i32,
    pub intelligence: i32,
    pub dexterity: i32,
    pub gold: u32,
    pub weapon: String,
    pub blows: i32,
    pub actions: u64,
    pub aut: u64,
    /// In the shared world, what is left of the budget for slowing the clock, in percent.
    pub slowing: Option<u32>,
    /// Statuses, and other things that the player should keep in mind.
    pub conditions: Vec<Text>,
    pub party: Vec<PartyRow>,
    /// Foes first, and the nearest first.
    pub creatures: Vec<CreatureRow>,
}

#[derive(Debug, Serialize)]
pub struct MeterRow {
    pub name: String,
    pub bar: Bar,
    /// If not, the end of the bar is only where the highest tier is well under way.
    pub has_maximum: bool,
    pub tier: Text,
}

#[derive(Debug, Serialize)]
pub struct FaithRow {
    /// With a star for each rank.
    pub god: Text,
    pub piety: u8,
}

#[derive(Debug, Serialize)]
pub struct PartyRow {
    pub name: String,
    pub health: Bar,
    /// For one who has fallen, the seconds in which they can still be raised.
    pub fallen_for: Option<u32>,
    /// For one who is on another floor. Only a graphical front end gets these.
    pub depth: Option<u8>,
}

#[derive(Debug, Serialize)]
pub struct CreatureRow {
    pub pos: Pos,

    pub glyph: char,
    pub ink: Ink,
    pub name: Text,
    pub health: Bar,
    pub behaviour: Text,
    pub statuses: Vec<Text>,
    /// The one of those that matters most, for where there is room for no more.
    pub brief: Text,
    /// What matters most about fighting it. Only a graphical front end gets this.
    pub advice: Text,
}
