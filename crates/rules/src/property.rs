//! Properties: numbers and flags that any source can grant, and that add up.

use std::ops::Index;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::schema::{Aura, Harm, Slot};
use crate::{Formula, Id, IdMap, Rules, Vars};

/// The engine gives meaning to those in [`prop`]. Packs declare more, which other content tests.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Property {
    pub name: String,
    /// What its owner is or does, as it follows "you": `are undead`, `do not drink`.
    pub phrase: Option<String>,
    #[serde(default)]
    pub description: String,
    /// Present or absent, with no amount worth showing.
    #[serde(default)]
    pub flag: bool,
    /// Shown after the amount, as in `%`.
    #[serde(default)]
    pub unit: String,
    /// Its amounts are tenths of `unit`.
    #[serde(default)]
    pub tenths: bool,
    /// An amount this low or lower is shown as "none", not as a number.
    pub none_at: Option<i32>,
    /// What one point is worth to its owner. Negative for a drawback.
    #[serde(default)]
    pub worth: i16,
    /// What it is worth on gear in these slots, in percent of `worth`.
    #[serde(default)]
    pub worth_in: IdMap<Slot, u16>,
    /// Gear does not show that it grants this until it first matters.
    #[serde(default)]
    pub subtle: bool,
    /// Each point adds a percent to blows and shots against whatever has this other property.
    pub bane: Option<Prop>,
    /// Each point adds a percent to blows and shots, less the target's resistance to this harm.
    pub brand: Option<Id<Harm>>,
    /// Granted to whoever has it above 0. `power` is its amount, times that of `per` if given.
    #[serde(default)]
    pub implies: Grants,
    pub per: Option<Prop>,
    pub aura: Option<Aura>,
    /// Monsters with this other property take its owner's side on sight.
    pub befriends: Option<Prop>,
}

impl Property {
    /// What its owner is or does, as it follows "you".
    pub fn phrase(&self) -> String {
        self.phrase.clone().unwrap_or_else(|| format!("have the trait \"{}\"", self.name))
    }

    pub fn is_none(&self, amount: i32) -> bool {
        self.none_at.is_some_and(|least| amount <= least)
    }

    /// An amount with its unit: `3`, `-10%`, `0.2 turns`.
    pub fn quantity(&self, amount: i32) -> String {
        if self.is_none(amount) {
            "none".to_owned()
        } else if self.tenths {
            let sign = if amount < 0 { "-" } else { "" };
            format!("{sign}{}.{}{}", amount.abs() / 10, amount.abs() % 10, self.unit)
        } else {
            format!("{amount}{}", self.unit)
        }
    }
}

pub type Prop = Id<Property>;

/// The properties that one source grants.
pub type Grants = IdMap<Property, Formula>;

macro_rules! built_in {
    ($($name:ident)*) => {
        /// The properties that the engine acts on. `content/base/core/properties.toml` explains each.
        pub mod prop {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Order { $($name),* }

            $(pub const $name: super::Prop = super::Id::new(Order::$name as u16);)*
        }

        /// The ids of the built-in properties, which come first in their table.
        pub(crate) fn built_in_keys() -> impl Iterator<Item = String> {
            [$(stringify!($name)),*].into_iter().map(|name| name.to_lowercase().replace('_', "-"))
        }
    };
}

built_in! {
    STR INT DEX MAX_HP HP_PERCENT MAX_MP REGEN MANA_REGEN
    SPELLCRAFT SPELL_POWER SPELL_SUCCESS SPELL_LEVELS
    AC EV BLOCK WILL ENCUMBRANCE ARMOUR_TRAINING DODGE_TRAINING SHIELD_TRAINING
    ACCURACY DAMAGE MELEE_PERCENT CRITICAL REACH STAB UNARMED_DAMAGE DEVICE_POWER
    SPEED STEP_DELAY BLOWS SHOTS DUAL_WIELD CARRY
    STEALTH STEALTH_TRAINING PERCEPTION SHOUT INVISIBLE SEE_INVISIBLE
    HELPLESS CONFUSED ROOTED AFRAID NO_TELEPORT IMMOVABLE OPENS_DOORS
    ERRATIC COWARDLY KEEPS_DISTANCE AMBUSHER FLANKER SLEEPLESS
    MP_PERCENT MISCAST_WARD REFLECT SKILL_BONUS ATTACK_TIME SILENT VIGILANCE SENSE
    UNBOUND BOUND_GEAR SEALED_PACK MELD_SLOTS DUMMY ATTACK_DELAY TRAPCRAFT GUARD PARRY
    SIGHT SKILL_SHARING HEALTH_CASTING CAST_TIME
}

/// The sum of every property of one creature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Props(Box<[i16]>);

impl Props {
    pub fn new(rules: &Rules) -> Self {
        Self::with_count(rules.properties.count())
    }

    pub(crate) fn with_count(count: usize) -> Self {
        Self(vec![0; count].into())
    }

    #[inline]
    pub fn get(&self, prop: Prop) -> i32 {
        i32::from(self[prop])
    }

    #[inline]
    pub fn has(&self, prop: Prop) -> bool {
        self[prop] > 0
    }

    pub fn has_any(&self, props: &[Prop]) -> bool {
        props.iter().any(|&prop| self.has(prop))
    }

    /// It has one of `has`, if any is given, and none of `lacks`.
    pub fn satisfies(&self, has: &[Prop], lacks: &[Prop]) -> bool {
        (has.is_empty() || self.has_any(has)) && !self.has_any(lacks)
    }

    /// Adds what its properties imply. What is implied implies nothing further.
    pub fn add_implied(&mut self, rules: &Rules, level: i32) {
        let held = rules.implying().iter().filter(|&&prop| self.has(prop));
        let amount = |prop: Prop| self.get(prop) * rules[prop].per.map_or(1, |per| self.get(per));
        for (prop, power) in held.map(|&prop| (prop, amount(prop))).collect::<Vec<_>>() {
            self.grant(&rules[prop].implies, &Vars { level, power, ..Vars::default() });
        }
    }

    pub fn set(&mut self, prop: Prop, value: i32) {
        self.0[prop.index()] = value.clamp(i32::from(i16::MIN), i32::from(i16::MAX)) as i16;
    }

    pub fn add(&mut self, prop: Prop, amount: i32) {
        self.set(prop, self.get(prop).saturating_add(amount));
    }

    /// It leaves out amounts that read a creature, which the simulation adds by itself.
    pub fn grant(&mut self, grants: &Grants, vars: &Vars) {
        for (prop, amount) in grants.iter().filter(|(_, amount)| !amount.reads_creature()) {
            self.add(prop, amount.value(vars));
        }
    }

    /// Every property that is not zero.
    pub fn iter(&self) -> impl Iterator<Item = (Prop, i32)> {
        (0..)
            .map(Id::new)
            .zip(self.0.iter().map(|&value| i32::from(value)))
            .filter(|pair| pair.1 != 0)
    }
}

impl Index<Prop> for Props {
    type Output = i16;

    #[inline]
    fn index(&self, prop: Prop) -> &i16 {
        &self.0[prop.index()]
    }
}
