//! What a pack may say. `docs/modding.md` is the manual for these types.

mod achievement;
mod affix;
mod blueprint;
mod challenge;
mod character;
mod condition;
mod dungeon;
mod effect;
mod ego;
mod god;
mod item;
mod meter;
mod monster;
mod scenario;
mod shop;
mod sound;
mod spell;
mod sprite;
mod talent;
mod targets;
mod terrain;
mod tuning;
mod usage;
mod vault;

pub use achievement::{Achievement, Deed};
pub use affix::{
    Affix, AffixGroup, AffixOccurrence, AffixRole, AffixTheme, AffixTitle, Artifact, GearDamage,
    NameSide, Tag, ThemeExtra,
};
pub use blueprint::{Blueprint, ItemRequirement};
pub use challenge::Challenge;
pub use character::{Aptitude, Background, KitItem, Skill, Species, StartingBundle, StatGrowth};
pub use condition::{Aura, AuraTargets, Cloud, ExtraAttack, Harm, Status, Tone};
pub use dungeon::{
    Branch, BranchFinale, Cache, DepthReward, DepthSeal, Entrance, Layout, LayoutShape, Shafts,
    TerrainPool, Zone,
};
pub use effect::{Conditional, Gift, NamedEffect};
pub use ego::{Ego, Opinion};
pub use god::{Boon, Conduct, ConductKind, God, GodRefusal};
pub use item::{Armour, ItemClass, ItemKind, Recharge, Slot, UseVerb, Weapon};
pub use meter::{Absorption, AbsorptionYield, ChargeSiphon, Meter, MeterTier};
pub use monster::{ActionCosts, Attack, BandMember, MonsterKind};
pub use scenario::{
    Goal, Measure, MonsterState, Need, Scenario, ScenarioMark, ScenarioMode, ScenarioStep,
};
pub use shop::Shop;
pub use sound::{Sound, SoundEvent, Wave};
pub use spell::Spell;
pub use sprite::{Pixels, Sprite, ZonePart};
pub use talent::Talent;
pub use targets::{AffixCount, BalanceTargets, StartMeasure, StartTarget};
pub use terrain::{StepTrigger, Terrain, TerrainReaction};
pub use tuning::Tuning;
pub(crate) use usage::sight;
pub use usage::{Ability, AbilityCost, Aim, BotHint, MeterCost, Trigger, TriggerEvent, Usage};
pub use vault::{LegendEntry, Vault};

pub use crate::effect::Effect;

pub(crate) fn hundred<T: From<u8>>() -> T {
    T::from(100)
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}
