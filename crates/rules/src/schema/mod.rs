//! What a pack may say. `docs/modding.md` is the manual for these types.

mod affix;
mod blueprint;
mod character;
mod condition;
mod dungeon;
mod effect;
mod god;
mod item;
mod meter;
mod monster;
mod shop;
mod spell;
mod targets;
mod terrain;
mod tuning;
mod usage;
mod vault;

pub use affix::{
    Affix, Artifact, Extra, Group, NameSide, Occurrence, Role, Tag, Theme, Title, Wear,
};
pub use blueprint::{Blueprint, Material};
pub use character::{Aptitude, Background, Bundle, Growth, KitItem, Skill, Species};
pub use condition::{Affects, Aura, Cloud, ExtraAttack, Harm, Status, Tone};
pub use dungeon::{Branch, Entrance, Finale, Layout, Pool, Seal, Shafts, Shape, Zone};
pub use effect::{Conditional, Effect, Gift, NamedEffect};
pub use god::{Boon, Conduct, Deed, God, Objection};
pub use item::{Armour, Class, ItemKind, Recharge, Slot, Verb, Weapon};
pub use meter::{Absorption, Draught, Meter, Siphon, Tier};
pub use monster::{Attack, BandMember, Costs, MonsterKind};
pub use shop::Shop;
pub use spell::Spell;
pub use targets::{AffixCount, Targets};
pub use terrain::{Reaction, Terrain, Tread};
pub use tuning::Tuning;
pub(crate) use usage::sight;
pub use usage::{Ability, Aim, Cost, Occasion, Trigger, Usage};
pub use vault::{Mark, Vault};

fn hundred<T: From<u8>>() -> T {
    T::from(100)
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}
