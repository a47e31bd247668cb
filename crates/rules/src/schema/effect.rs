//! Effects: what spells, potions, wands, abilities, gods and monsters do.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Ability, Affix, Branch, Cloud, GearDamage, Harm, ItemClass, ItemKind, Meter, MonsterKind,
    Skill, Status, Tag, Terrain, hundred,
};
use crate::{Formula, Grants, Id, IdMap, Prop, Props};

/// One thing that happens to a creature, a cell or an item.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Effect {
    /// Without a `harm` it is physical, and armour applies.
    Damage {
        amount: Formula,
        harm: Option<Id<Harm>>,
    },
    Heal(Formula),
    Mana(Formula),
    Status {
        id: Id<Status>,
        #[serde(default = "Formula::one")]
        turns: Formula,
        #[serde(default = "Formula::one")]
        power: Formula,
        /// The target's will may throw it off.
        #[serde(default)]
        contested: bool,
    },
    /// One of the statuses with this tag that could take hold, picked at random.
    AnyStatus {
        tag: Id<Tag>,
        #[serde(default = "Formula::one")]
        turns: Formula,
    },
    Cure(Vec<Id<Status>>),
    /// Takes doses off statuses with this tag, one at a time and at random.
    Ease {
        tag: Id<Tag>,
        #[serde(default = "Formula::one")]
        doses: Formula,
    },
    Meter {
        id: Id<Meter>,
        amount: Formula,
    },
    /// Moves a meter by whole tiers.
    Tiers {
        id: Id<Meter>,
        by: i8,
    },
    Piety(Formula),
    /// Changes a character's aptitudes for good.
    Aptitudes(IdMap<Skill, i8>),
    /// One trained skill loses a level.
    DrainSkill,
    /// What a miscast of one of these schools would do.
    Miscast {
        schools: Vec<Id<Skill>>,
        severity: Formula,
    },
    /// Fills each cell that is reached, or `chance` percent of them.
    Cloud {
        id: Id<Cloud>,
        turns: Formula,
        #[serde(default = "hundred")]
        #[schemars(!default)]
        chance: u8,
        /// It spares the side of whoever made it.
        #[serde(default)]
        friendly: bool,
    },
    /// Sends a character to a branch of exile. A monster is gone for good.
    Banish(Id<Branch>),
    /// Brings a character back from exile.
    Return,
    /// Takes a character to the town or, from there, back to where they last left for it.
    Recall,
    /// A character drops to the floor below, and a monster is gone. One that cannot climbs back out.
    Fall,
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
        /// In place of its own.
        level: Option<Formula>,
        /// It comes as an enemy of the user.
        #[serde(default)]
        hostile: bool,
    },
    /// Calls a character's one companion to their side, making it anew if need be.
    Companion(Id<MonsterKind>),
    /// The companion eats a chosen item, and gains from it.
    Feed,
    /// A monster changes sides.
    TurnCoat,
    /// A monster turns into any other of about its level.
    Polymorph,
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
        classes: Vec<Id<ItemClass>>,
        amount: Formula,
        up_to: Option<u8>,
    },
    /// Adds an affix to a chosen piece of gear that is in use.
    Imbue(Id<Affix>),
    /// Spends a card of a chosen deck to turn up this many, of which the user may later play one.
    Deal(u8),
    Gift(Gift),
    /// Lets a character memorise a harmful spell of these schools without a book: each time, one of a higher level.
    Reveal(Vec<Id<Skill>>),
    /// Adds charges to a chosen item.
    Recharge,
    /// Harms one piece of the target's gear.
    Wear(GearDamage),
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
    /// One of these lists, picked at random.
    OneOf(Vec<Vec<Effect>>),
    /// A named effect, or what the target's species has in its place.
    #[serde(rename = "effect")]
    Named(Id<NamedEffect>),
    If(Box<Conditional>),
}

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

    /// Each list of effects that could come of it for this target.
    pub fn outcomes(&self, target: &Props) -> impl Iterator<Item = &[Effect]> {
        let fits = self.fits(target);
        [(fits, &self.then[..]), (!fits || !self.is_certain(), &self.otherwise[..])]
            .into_iter()
            .filter_map(|(possible, effects)| possible.then_some(effects))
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

impl Effect {
    /// Whether this or any effect written inside it passes `test`.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().flatten().any(|effect| effect.contains(test))
    }

    /// The lists of effects that are written inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Vec<Self>> {
        let (lists, last) = match self {
            Self::OnUser(inner) => (std::slice::from_ref(inner), None),
            Self::OneOf(lists) => (&lists[..], None),
            Self::If(choice) => (std::slice::from_ref(&choice.then), Some(&choice.otherwise)),
            _ => (&[][..], None),
        };
        lists.iter().chain(last)
    }

    /// The kind of damage that it deals, if it is plain damage.
    pub fn harm(&self) -> Option<Id<Harm>> {
        if let Self::Damage { harm, .. } = self { *harm } else { None }
    }

    pub fn works_on_item(&self) -> bool {
        matches!(
            self,
            Self::Identify
                | Self::Enchant { .. }
                | Self::Recharge
                | Self::Restore
                | Self::Rekindle(_)
                | Self::Feed
                | Self::Imbue(_)
                | Self::Deal(_)
        )
    }
}
