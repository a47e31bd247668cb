//! Rules that a player may add to a game, for a higher score.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ItemClass, ItemKind, Status};
use crate::Id;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Challenge {
    pub name: String,
    pub description: String,
    /// What it adds to the score, in percent.
    pub bonus: u16,
    /// A lasting status that the player starts with.
    pub status: Option<Id<Status>>,
    /// The same, for each monster that a floor starts with.
    pub foe_status: Option<Id<Status>>,
    /// Items that the dungeon never holds.
    #[serde(default)]
    pub without: Vec<Id<ItemKind>>,
    #[serde(default)]
    pub without_classes: Vec<Id<ItemClass>>,
    /// The game is lost after this many aut.
    pub limit: Option<u32>,
}
