//! Effects, and the ways they are delivered: by use, by ability and by trigger.

use serde::Deserialize;

use super::{Class, Harm, Meter, MonsterKind, Status, Terrain, Wear, hundred};
use crate::{Colour, Formula, Grants, Id, Prop};

/// One thing that happens to a creature, a cell or an item.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Effect {
    /// Without a `harm` it is physical, and armour applies.
    Damage {
        amount: Formula,
        harm: Option<Id<Harm>>,
    },
    Heal(Formula),
    Status {
        id: Id<Status>,
        turns: Formula,
        #[serde(default = "Formula::one")]
        power: Formula,
        /// The target's will may throw it off.
        #[serde(default)]
        contested: bool,
    },
    Cure(Vec<Id<Status>>),
    Meter {
        id: Id<Meter>,
        amount: Formula,
    },
    /// Grants a character properties for good.
    Gain(Grants),
    /// To anywhere on the floor.
    Teleport,
    /// To a cell in sight, away from enemies if it can.
    Blink,
    Push(u8),
    /// Drags the target next to the user.
    Pull,
    /// Carries the user next to the target.
    Leap,
    Swap,
    Summon {
        monster: Id<MonsterKind>,
        #[serde(default = "Formula::one")]
        count: Formula,
        turns: Formula,
    },
    /// A monster shares its health with a copy of itself.
    Split,
    /// A monster turns into another, at full health. On death, it lives on as that one.
    Become(Id<MonsterKind>),
    /// A monster dies, to nobody's credit.
    Perish,
    /// The user takes gold, or failing that a small item, and drops it when slain.
    Steal,
    Noise(u8),
    MapFloor,
    Reshape {
        from: Vec<Id<Terrain>>,
        to: Id<Terrain>,
    },
    /// Reveals a chosen item.
    Identify,
    /// Enchants a chosen item of one of these classes, to `up_to` at most.
    Enchant {
        classes: Vec<Id<Class>>,
        amount: Formula,
        up_to: Option<u8>,
    },
    /// Adds charges to a chosen item.
    Recharge,
    /// Harms one piece of the target's gear.
    Wear(Wear),
    /// Undoes all that acid has done to a chosen item.
    Restore,
    /// Gives a chosen item back this many steps of the magic that it has lost.
    Rekindle(Formula),
    /// Breaks the curses on all that the target carries.
    Uncurse,
    /// Shows where the magical gear on the floor lies.
    DetectMagic,
    /// Uses one of these abilities, picked at random.
    Draw(Vec<Id<Ability>>),
    /// Uses an ability at once, for free.
    Use(Id<Ability>),
    /// Turns these effects on the user instead of the target.
    #[serde(rename = "self")]
    OnUser(Vec<Effect>),
    If {
        #[serde(default = "hundred")]
        chance: u8,
        /// The target has one of these.
        #[serde(default)]
        has: Vec<Prop>,
        /// The target has none of these.
        #[serde(default)]
        lacks: Vec<Prop>,
        then: Vec<Effect>,
    },
}

impl Effect {
    /// Whether this or any effect written inside it passes `test`.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || matches!(self, Self::OnUser(inner) | Self::If { then: inner, .. }
                if inner.iter().any(|effect| effect.contains(test)))
    }

    pub fn works_on_item(&self) -> bool {
        matches!(
            self,
            Self::Identify
                | Self::Enchant { .. }
                | Self::Recharge
                | Self::Restore
                | Self::Rekindle(_)
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    #[default]
    #[serde(rename = "self")]
    User,
    /// Stops at the first creature in its path.
    Bolt,
    /// Passes through every creature in its path.
    Beam,
    /// Lands on any cell in sight, whatever stands between.
    Smite,
    /// Every cell within `radius` of the user.
    Around,
    /// Every enemy in sight.
    Foes,
    /// Every other friend in sight.
    Friends,
}

impl Aim {
    pub fn needs_target(self) -> bool {
        matches!(self, Self::Bolt | Self::Beam | Self::Smite)
    }
}

/// Effects, and how they reach their targets.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Usage {
    #[serde(default)]
    pub aim: Aim,
    #[serde(default = "sight")]
    pub range: u8,
    /// How far it bursts from where it lands.
    #[serde(default)]
    pub radius: u8,
    /// Evasion and shields can stop it.
    #[serde(default)]
    pub dodgeable: bool,
    #[serde(default)]
    pub colour: Colour,
    pub effects: Vec<Effect>,
}

fn sight() -> u8 {
    8
}

impl Usage {
    pub fn contains(&self, test: impl Fn(&Effect) -> bool) -> bool {
        self.effects.iter().any(|effect| effect.contains(&test))
    }
}

/// Something a monster or a character can do without an item.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Ability {
    pub name: String,
    /// What the user does, as it follows "you": `spit venom`.
    pub verb: String,
    /// If given, a monster first spends an action on this, and then strikes where it aimed.
    pub windup: Option<String>,
    /// Turns before it can be used again.
    #[serde(default)]
    pub cooldown: Formula,
    /// How often a monster that could use it to some purpose does, in percent.
    #[serde(default = "hundred")]
    pub chance: u8,
    /// A monster uses it only at this distance from its enemy, or further.
    #[serde(default)]
    pub min_range: u8,
    /// A monster uses it only at or below this share of its health, in percent.
    #[serde(default = "hundred")]
    pub below_health: u8,
    /// Properties that prevent it.
    #[serde(default)]
    pub blocked_by: Vec<Prop>,
    #[serde(rename = "use")]
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    /// The owner lands a blow. Effects go to the victim.
    Hit,
    /// The owner takes a blow from an adjacent attacker, who gets the effects.
    Struck,
    /// The owner evades a blow from an adjacent attacker, who gets the effects.
    Dodge,
    /// The owner kills. Here and below, effects go to the owner.
    Kill,
    Hurt,
    Death,
    Turn,
    /// A monster notices an enemy.
    Alert,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Trigger {
    pub on: Occasion,
    #[serde(default = "hundred")]
    pub chance: u8,
    /// What the owner does, as it follows "you": `gore`.
    pub verb: Option<String>,
    /// It does not answer damage of these kinds.
    #[serde(default)]
    pub except: Vec<Id<Harm>>,
    pub effects: Vec<Effect>,
}
