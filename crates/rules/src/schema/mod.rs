//! What a pack may say. `docs/modding.md` is the manual for these types.

mod affix;
mod character;
mod condition;
mod dungeon;
mod effect;
mod item;
mod monster;
mod spell;
mod targets;
mod tuning;

pub use affix::{
    Affix, Artifact, Extra, Group, NameSide, Occurrence, Role, Tag, Theme, Title, Wear,
};
pub use character::{Aptitude, Background, Growth, KitItem, Skill, Species};
pub use condition::{Harm, Meter, Status, Tier, Tone};
pub use dungeon::{Branch, Finale, Layout, Pool, Shape, Terrain, Zone};
pub use effect::{Ability, Aim, Effect, Occasion, Trigger, Usage};
pub use item::{Armour, Class, ItemKind, Recharge, Slot, Verb, Weapon};
pub use monster::{Attack, BandMember, Costs, MonsterKind};
pub use spell::Spell;
pub use targets::{AffixCount, Targets};
pub use tuning::Tuning;

fn hundred<T: From<u8>>() -> T {
    T::from(100)
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}
