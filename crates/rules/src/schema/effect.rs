//! The parts of effects that have tables of their own. The effects are in [`crate::effect`].

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Effect, ItemClass, ItemKind, Terrain, hundred};
use crate::{Formula, Id, Prop, Props};

/// Effects under a name, for which a species can substitute others.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NamedEffect {
    /// As it follows "causes": `rot`.
    pub name: String,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Conditional {
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub chance: u8,
    /// The target has one of these.
    #[serde(default)]
    pub has: Vec<Prop>,
    /// The target has none of these.
    #[serde(default)]
    pub lacks: Vec<Prop>,
    /// This comes to more than 0.
    pub when: Option<Formula>,
    /// The target stands in one of these.
    #[serde(default, rename = "in")]
    pub terrain: Vec<Id<Terrain>>,
    /// The target's will fails against it.
    #[serde(default)]
    pub contested: bool,
    #[serde(default)]
    pub then: Vec<Effect>,
    #[serde(default, rename = "else")]
    pub otherwise: Vec<Effect>,
}

impl Conditional {
    pub fn fits(&self, target: &Props) -> bool {
        target.satisfies(&self.has, &self.lacks)
    }

    /// Whether the target's properties alone decide it.
    pub(crate) fn is_certain(&self) -> bool {
        self.chance >= 100 && self.when.is_none() && self.terrain.is_empty() && !self.contested
    }

    /// Whether its `then`, and whether its `else`, could happen to this target.
    pub fn possible(&self, target: &Props) -> [bool; 2] {
        let fits = self.fits(target);
        [fits, !fits || !self.is_certain()]
    }

    /// Each list of effects that could come of it for this target.
    pub fn outcomes(&self, target: &Props) -> impl Iterator<Item = &[Effect]> {
        let lists = [&self.then[..], &self.otherwise[..]].into_iter().zip(self.possible(target));
        lists.filter(|(_, is_possible)| *is_possible).map(|(effects, _)| effects)
    }
}

/// An item that the target could use, laid at its feet.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Gift {
    /// It is one of these, or of one of these classes.
    #[serde(default)]
    pub items: Vec<Id<ItemKind>>,
    #[serde(default)]
    pub classes: Vec<Id<ItemClass>>,
    /// It is as good as what is found this much deeper.
    #[serde(default)]
    pub deeper: Formula,
}
