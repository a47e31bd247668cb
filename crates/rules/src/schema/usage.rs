//! The ways in which effects are delivered: by use, by ability and by trigger.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Effect, Harm, ItemClass, hundred};
use crate::effect::{EffectShape, Impact};
use crate::{Colour, Formula, Id, Prop};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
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
    /// The user, and every friend in sight.
    Party,
    /// One enemy in sight, picked at random.
    AnyFoe,
    /// Whoever a blow or a shot of the user's own weapon would reach.
    Weapon,
}

impl Aim {
    pub fn needs_target(self) -> bool {
        matches!(self, Self::Bolt | Self::Beam | Self::Smite | Self::Weapon)
    }

    /// It reaches only the user's own side.
    pub fn is_friendly(self) -> bool {
        matches!(self, Self::User | Self::Friends | Self::Party)
    }

    /// It lands on the user, whoever else it reaches.
    pub fn includes_user(self) -> bool {
        matches!(self, Self::User | Self::Party)
    }
}

/// Effects, and how they reach their targets.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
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
    /// How long it takes a character, where that is not the usual time.
    pub aut: Option<u8>,
    /// In place of `aut`: how long it takes, in percent of a round with the wielded weapon.
    pub swing_percent: Option<u16>,
    /// For a character it lands at the end of its time, after the foes have answered.
    #[serde(default)]
    pub delayed: bool,
    /// When the lab's bots should use it, if they cannot tell from its effects.
    pub hint: Option<BotHint>,
    pub effects: Vec<Effect>,
}

pub(crate) fn sight() -> u8 {
    8
}

impl Usage {
    /// Whether any effect that is written in it passes `test`.
    pub fn contains(&self, test: impl Fn(EffectShape<'_>) -> bool) -> bool {
        self.effects.iter().any(|effect| effect.contains(&test))
    }

    /// Whether any effect that is written in it has an impact that passes `test`.
    pub fn has_impact(&self, test: impl Fn(Impact<'_>) -> bool) -> bool {
        self.effects.iter().any(|effect| effect.has_impact(&test))
    }

    /// Whether its user has to choose an item for it to work on.
    pub fn works_on_item(&self) -> bool {
        self.has_impact(|impact| matches!(impact, Impact::ChosenItem(_)))
    }
}

/// Something a monster or a character can do without an item.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Ability {
    pub name: String,
    /// What the user does, as it follows "you": `spit venom`.
    pub verb: String,
    /// If given, a monster first does this for a while, and then strikes where it aimed.
    pub windup: Option<String>,
    /// How long that takes a monster of ordinary speed.
    #[serde(default = "one_turn")]
    #[schemars(!default)]
    pub windup_aut: u8,
    /// Only being silenced or made helpless ends its wind-up early.
    #[serde(default)]
    pub unstoppable: bool,
    /// Whether a guard parries it. Without this, it does for a blow at one cell within reach.
    pub parryable: Option<bool>,
    /// Further energy that a monster loses by using it, which may leave it open.
    #[serde(default)]
    pub recovery: u8,
    /// Turns before it can be used again.
    #[serde(default)]
    pub cooldown: Formula,
    /// How often a monster that could use it to some purpose does, in percent.
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub chance: u8,
    /// A monster uses it only at this distance from its enemy, or further.
    #[serde(default)]
    pub min_range: u8,
    /// A monster uses it only at or below this share of its health, in percent.
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub below_health: u8,
    /// Properties that prevent it.
    #[serde(default)]
    pub blocked_by: Vec<Prop>,
    /// What it costs a character.
    #[serde(default)]
    pub cost: AbilityCost,
    /// Using it is using an item of this class, to a god and to a meter.
    pub counts_as: Option<Id<ItemClass>>,
    #[serde(rename = "use")]
    pub usage: Usage,
}

fn one_turn() -> u8 {
    10
}

impl Ability {
    pub fn is_parryable(&self) -> bool {
        let Usage { aim, range, radius, .. } = self.usage;
        self.windup.is_some()
            && self
                .parryable
                .unwrap_or(radius == 0 && (aim == Aim::Weapon || aim == Aim::Smite && range == 1))
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AbilityCost {
    pub mana: Formula,
    /// In percent of maximum health. It is never paid with the last point.
    pub health: Formula,
    pub piety: Formula,
    pub gold: Formula,
    /// Taken from each meter that is `exerted`.
    pub effort: Formula,
    /// Unlike effort, all of this must be there to be paid.
    pub meter: Option<MeterCost>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MeterCost {
    pub id: Id<super::Meter>,
    pub amount: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TriggerEvent {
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
    /// One of the owner's meters comes into another tier.
    Tier,
    /// The owner pleases their god.
    Favour,
    /// The owner is about to lose health. The effect `prevent` changes how much.
    BeforeHurt,
    /// The owner takes a step.
    Move,
    /// A step leaves the owner beside a foe that was beside it before. That foe gets the effects.
    Pass,
    /// A step brings the owner beside a foe, who gets the effects.
    Approach,
    Wait,
    /// The owner casts a spell, and it works.
    Cast,
    /// The owner gains a level.
    Level,
    /// The owner comes to a floor for the first time.
    Arrive,
    /// The time of any action of the owner's has passed.
    Act,
    /// The owner has made a round of blows or shots, hit or miss. Its target gets the effects.
    Attack,
    /// The owner has been the target of such a round. The attacker gets the effects.
    Attacked,
    /// The owner blocks a blow from an adjacent attacker, who gets the effects.
    Block,
    /// The owner parries an announced blow. The attacker gets the effects.
    Parry,
    /// The owner interrupts a wind-up. Whoever was winding up gets the effects.
    Interrupt,
    /// The owner stabs a foe that is asleep, unaware or helpless. Effects go to the owner.
    Stab,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Trigger {
    pub on: TriggerEvent,
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub chance: u8,
    /// It answers only if this comes to more than 0.
    pub when: Option<Formula>,
    /// What the owner does, as it follows "you": `gore`.
    pub verb: Option<String>,
    /// What it does, in place of the words derived from the rest.
    pub text: Option<String>,
    /// It does not answer damage of these kinds.
    #[serde(default)]
    pub except: Vec<Id<Harm>>,
    /// If given, it answers only damage of these kinds.
    #[serde(default)]
    pub only: Vec<Id<Harm>>,
    /// The other party, such as the one slain, has one of `has` and none of `lacks`.
    #[serde(default)]
    pub has: Vec<Prop>,
    #[serde(default)]
    pub lacks: Vec<Prop>,
    pub effects: Vec<Effect>,
}

/// A situation in which a bot uses something without weighing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BotHint {
    /// Now and then, with no foe in view.
    Calm,
    /// Now and then, with a foe on the hunt nearby.
    Fight,
    /// In a fight, below half health.
    Danger,
}

impl TriggerEvent {
    /// Whether the effects go to the other creature, and not to the trigger's owner.
    pub fn reaches_another(self) -> bool {
        matches!(
            self,
            Self::Hit
                | Self::Struck
                | Self::Dodge
                | Self::Attack
                | Self::Attacked
                | Self::Block
                | Self::Parry
                | Self::Interrupt
                | Self::Pass
                | Self::Approach
        )
    }
}
