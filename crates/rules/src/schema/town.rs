//! Maps drawn by hand, and the shops that may stand on them.

use serde::Deserialize;

use super::{Class, ItemKind, MonsterKind, Terrain};
use crate::{Formula, Id, IdMap};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Vault {
    pub name: String,
    /// Each character is in the `legend`, or is the `ascii` of a terrain. `@` is ground on which newcomers arrive.
    pub rows: Vec<String>,
    #[serde(default)]
    pub legend: Vec<Mark>,
}

impl Vault {
    pub const ENTRY: char = '@';
}

/// What one character of a drawing stands for. Without a terrain, a shop or an altar it is ground.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Mark {
    pub mark: char,
    pub terrain: Option<Id<Terrain>>,
    pub shop: Option<Id<Shop>>,
    pub monster: Option<Id<MonsterKind>>,
    /// That of a god whom the seed picks.
    #[serde(default)]
    pub altar: bool,
}

/// It sells what it starts with, and buys nothing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Shop {
    pub name: String,
    /// What the keeper says.
    pub description: String,
    pub door: Id<Terrain>,
    /// What it always has, and how many.
    #[serde(default)]
    pub staples: IdMap<ItemKind, u8>,
    /// The rest of its stock is `count` items of these classes, each as found at `depth`.
    #[serde(default)]
    pub classes: Vec<Id<Class>>,
    #[serde(default)]
    pub count: Formula,
    #[serde(default = "Formula::one")]
    pub depth: Formula,
}
