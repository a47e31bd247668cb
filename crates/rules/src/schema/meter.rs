//! Meters, and the ways in which items can be turned into their points.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ability, Effect, ItemClass, ItemKind, Tone, Trigger, hundred, one};
use crate::{Formula, Grants, Id, IdMap, Prop, Vars};

/// A quantity whose named tiers grant properties.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Meter {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// What its points are called, where that is not its name: `nourishment`.
    pub unit: Option<String>,
    /// As it follows "killed by", where that is not its name: `starvation`.
    pub killer: Option<String>,
    /// Without this it has no ceiling.
    pub max: Option<u16>,
    pub start: u16,
    /// What `max`, `start` and each tier's `from` come to at a `level`, in percent.
    pub scale: Option<Formula>,
    /// It is always shown, with its points.
    #[serde(default)]
    pub gauge: bool,
    /// Points lost each turn.
    #[serde(default)]
    pub drain: Formula,
    /// Points lost to a spell: `level` is the spell's, and `power` the caster's spellcraft.
    #[serde(default)]
    pub spell_cost: Formula,
    /// Points lost for each point of health or mana that comes back by itself.
    #[serde(default)]
    pub recovery_cost: Formula,
    /// It pays the `effort` of abilities.
    #[serde(default)]
    pub exerted: bool,
    /// When it is low and no foe is in view, the character eats plain food for it unasked.
    #[serde(default)]
    pub auto_eat: bool,
    /// A property that adds to the drain, in percent.
    pub drain_percent: Option<Prop>,
    pub absorbs: Option<Absorption>,
    /// From the lowest to the highest.
    pub tiers: Vec<MeterTier>,
}

impl Meter {
    /// Even a meter with no ceiling stops here, so that no sum overflows.
    pub(crate) const MOST_POINTS: i32 = 10_000_000;

    pub fn unit(&self) -> &str {
        self.unit.as_deref().unwrap_or(&self.name)
    }

    /// What a number of points in its entry comes to at `level`.
    #[inline]
    pub fn scaled(&self, points: u16, level: u8) -> i32 {
        i32::from(points) * self.scale_percent(level) / 100
    }

    #[inline]
    fn scale_percent(&self, level: u8) -> i32 {
        let vars = Vars { level: level.into(), ..Vars::default() };
        self.scale.as_ref().map_or(100, |scale| scale.value(&vars).clamp(1, 10_000))
    }

    pub fn capacity(&self, level: u8) -> i32 {
        self.max.map_or(Self::MOST_POINTS, |max| self.scaled(max, level))
    }

    /// The fewest and the most points of a tier. Without a ceiling, the last is as wide as all the others.
    pub fn bounds(&self, tier: usize, level: u8) -> (i32, i32) {
        let from = self.scaled(self.tiers[tier].from, level);
        let top = self.max.map_or(2 * from, |max| self.scaled(max, level));
        (
            from,
            self.tiers
                .get(tier + 1)
                .map_or(top, |next| self.scaled(next.from, level) - 1)
                .max(from),
        )
    }

    #[inline]
    pub fn tier_index(&self, points: i32, level: u8) -> usize {
        let percent = self.scale_percent(level);
        self.tiers
            .iter()
            .rposition(|tier| points >= i32::from(tier.from) * percent / 100)
            .unwrap_or(0)
    }

    pub fn tier(&self, points: i32, level: u8) -> &MeterTier {
        &self.tiers[self.tier_index(points, level)]
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MeterTier {
    pub id: String,
    /// As it follows "you are": `hungry`.
    pub name: String,
    /// What follows "you are" instead, for a name that only labels a gauge: `low on Charge`.
    pub state: Option<String>,
    pub from: u16,
    #[serde(default)]
    pub tone: Tone,
    /// It shows no status light.
    #[serde(default)]
    pub quiet: bool,
    #[serde(default)]
    pub props: Grants,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub abilities: Vec<Id<Ability>>,
    #[serde(default)]
    pub siphons: Vec<ChargeSiphon>,
}

impl MeterTier {
    /// As it follows "you are".
    pub fn state(&self) -> &str {
        self.state.as_deref().unwrap_or(&self.name)
    }
}

/// A meter's taking charges from an item as it is used, which then has no effect.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ChargeSiphon {
    pub classes: Vec<Id<ItemClass>>,
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub chance: u8,
    #[serde(default = "Formula::one")]
    pub charges: Formula,
    /// The points that each charge gives.
    pub worth: u16,
}

/// The points that can be drawn out of items.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Absorption {
    /// For each magical plus on gear.
    pub plus: u16,
    /// Once for gear with any magic but enchantment and curses, and for each such affix of an artifact.
    pub magic: u16,
    /// How many actions an item takes, and how many an artifact does.
    #[serde(default = "one")]
    #[schemars(!default)]
    pub actions: u8,
    #[serde(default = "one")]
    #[schemars(!default)]
    pub artifact_actions: u8,
    /// What items other than gear give.
    #[serde(default)]
    pub classes: IdMap<ItemClass, AbsorptionYield>,
    /// What befalls one who absorbs a cursed item.
    #[serde(default)]
    pub curse: Vec<Effect>,
    #[serde(default)]
    pub blocked_by: Vec<Prop>,
    /// What is of no other use is absorbed by walking over it.
    #[serde(default)]
    pub underfoot: bool,
    /// What has been absorbed counts toward the materials of blueprints.
    #[serde(default)]
    pub ledger: bool,
}

/// What one item of a class gives.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct AbsorptionYield {
    #[serde(default)]
    pub each: u16,
    #[serde(default)]
    pub per_charge: u16,
    /// For each charge that it can hold.
    #[serde(default)]
    pub per_capacity: u16,
    pub leaves: Option<Id<ItemKind>>,
    pub actions: Option<u8>,
}
