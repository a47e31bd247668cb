//! Maps drawn by hand: whole floors, and pieces that are set into floors.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ItemClass, ItemKind, MonsterKind, Shop, Terrain, Zone};
use crate::{Formula, Frequency, Id, Rules};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Vault {
    pub name: String,
    /// Without this it appears only through a branch.
    pub found: Option<Frequency>,
    /// If given, it is found only in these.
    #[serde(default)]
    pub zones: Vec<Id<Zone>>,
    /// It is a designed fight, and counts toward a zone's `encounters` and not its `vaults`.
    #[serde(default)]
    pub encounter: bool,
    /// Each character is in the `legend`, or is the `ascii` of a terrain. `@` is ground on which
    /// newcomers arrive, in a drawing of a whole floor.
    pub rows: Vec<String>,
    #[serde(default)]
    pub legend: Vec<LegendEntry>,
}

impl Vault {
    pub const ENTRY: char = '@';

    pub fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(0, |row| row.chars().count()), self.rows.len())
    }

    /// Each character, with its column and its row.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32, char)> + Clone {
        let rows = self.rows.iter().zip(0..);
        rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| (x, y, symbol)))
    }

    /// Of two for one character the later counts, so that a vault can change what it inherits.
    pub fn mark(&self, symbol: char) -> Option<&LegendEntry> {
        self.legend.iter().rfind(|mark| mark.mark == symbol)
    }

    /// `None` for the ground of whichever zone it lies in.
    pub fn terrain(&self, rules: &Rules, symbol: char) -> Option<Id<Terrain>> {
        match self.mark(symbol) {
            Some(mark) => mark.terrain,
            None => rules.terrains.ids().find(|&id| rules[id].ascii == symbol),
        }
    }
}

/// What one character of a drawing stands for. Without a terrain, a shop or an altar it is ground.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct LegendEntry {
    pub mark: char,
    pub terrain: Option<Id<Terrain>>,
    pub shop: Option<Id<Shop>>,
    /// That of a god whom the seed picks.
    #[serde(default)]
    pub altar: bool,
    pub monster: Option<Id<MonsterKind>>,
    /// Any monster from this much further down.
    pub foe: Option<Formula>,
    /// Each such foe of one vault is of the same kind.
    #[serde(default)]
    pub kin: bool,
    #[serde(default)]
    pub awake: bool,
    /// The guardian of the branch.
    #[serde(default)]
    pub guardian: bool,
    pub item: Option<Id<ItemKind>>,
    /// Any item from this much further down, of one of `classes` if they are given.
    pub loot: Option<Formula>,
    #[serde(default)]
    pub classes: Vec<Id<ItemClass>>,
    /// How often its monster and its item are there, in percent. `level` counts floors from 1.
    #[serde(default = "always")]
    pub chance: Formula,
}

fn always() -> Formula {
    Formula::number(100)
}
