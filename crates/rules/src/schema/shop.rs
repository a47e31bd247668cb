//! Shops.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ItemClass, ItemKind, Terrain};
use crate::{Formula, Id, IdMap};

/// It sells what it starts with, and buys nothing.
#[derive(Debug, Deserialize, JsonSchema)]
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
    pub classes: Vec<Id<ItemClass>>,
    #[serde(default)]
    pub count: Formula,
    #[serde(default = "Formula::one")]
    pub depth: Formula,
}
