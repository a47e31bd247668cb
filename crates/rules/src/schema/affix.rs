//! What gear is built from besides its base: affixes, and the themes, titles and artifacts over them.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Ego, ItemKind, Trigger, hundred, one};
use crate::{Colour, Depth, Formula, Frequency, Grants, Id, IdMap};

/// A sort of gear, by which affixes and themes say where they occur, or a sort of status.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tag {
    pub name: String,
    /// A status of this sort ends any other.
    #[serde(default)]
    pub exclusive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AffixRole {
    Material,
    Make,
    Quality,
    Magic,
    Curse,
}

impl AffixRole {
    /// A piece of gear has exactly one affix of each of these, in this order.
    pub const MUNDANE: [Self; 3] = [Self::Material, Self::Make, Self::Quality];

    pub fn is_magical(self) -> bool {
        matches!(self, Self::Magic | Self::Curse)
    }

    pub fn word(self) -> &'static str {
        ["material", "make", "quality", "magic", "curse"][self as usize]
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AffixGroup {
    pub name: String,
    pub role: AffixRole,
    /// The most affixes of this group that one item is generated with.
    pub most: Option<u8>,
    /// Its affixes are never drawn by chance. Only an offer, a cache or an artifact has them.
    #[serde(default)]
    pub reserved: bool,
}

/// The two ways in which gear comes to harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GearDamage {
    /// Takes from mundane bonuses only.
    Corrosion,
    /// Takes from magical bonuses only.
    Disenchantment,
}

/// In its formulas, `power` is the value that it was rolled with.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Affix {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    pub group: Id<AffixGroup>,
    /// What it puts in an item's name: a prefix if it is mundane, and else a suffix.
    /// A mundane one has its `name` for this by default.
    pub word: Option<String>,
    /// Where it occurs. Of an item's tags, the last that is listed here counts.
    #[serde(default)]
    pub on: IdMap<Tag, AffixOccurrence>,

    /// These three count on a weapon, for its own blows.
    #[serde(default)]
    pub accuracy: Formula,
    #[serde(default)]
    pub damage: Formula,
    #[serde(default)]
    pub critical: Formula,
    /// These two count on armour.
    #[serde(default)]
    pub armour: Formula,
    #[serde(default)]
    pub encumbrance: Formula,
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub weight_percent: u16,

    /// Granted while the item is equipped.
    #[serde(default)]
    pub props: Grants,
    /// One of these is picked at random, and granted too.
    #[serde(default)]
    pub one_of: Vec<Grants>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub abilities: Vec<Id<Ability>>,
    /// The item cannot be taken off.
    #[serde(default)]
    pub binds: bool,
    /// The generator gives no magic to an item with this craftsmanship.
    #[serde(default)]
    pub repels_magic: bool,
    /// It is offered only to a character for whom this comes to more than 0.
    #[serde(default = "Formula::one")]
    pub offered_when: Formula,
    #[serde(default)]
    pub proof: Vec<GearDamage>,
    /// Its power rating beyond that of its plusses and properties.
    #[serde(default)]
    pub worth: Formula,

    /// It is never on an item with any of these, whichever of the two says so.
    #[serde(default)]
    pub excludes: Vec<Id<Affix>>,
    /// If given, it is added only to an item that has one of these.
    #[serde(default)]
    pub requires: Vec<Id<Affix>>,
    /// Once an item has it, these are drawn at this share of their weight, in percent.
    #[serde(default)]
    pub favours: IdMap<Affix, u16>,
}

impl Affix {
    pub fn grants(&self, pick: u8) -> impl Iterator<Item = &Grants> {
        [&self.props].into_iter().chain(self.one_of.get(usize::from(pick)))
    }
}

/// How common an affix is on one sort of gear, and how strong.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct AffixOccurrence {
    #[serde(default = "crate::frequency::every_depth")]
    pub depths: (Depth, Depth),
    pub peak: Option<Depth>,
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub weight: u32,
    /// Divides the weight.
    #[serde(default = "once")]
    pub one_in: NonZeroU32,
    #[serde(default = "Formula::one")]
    pub value: Formula,
}

fn once() -> NonZeroU32 {
    NonZeroU32::MIN
}

impl AffixOccurrence {
    pub fn frequency(&self) -> Frequency {
        Frequency { depths: self.depths, peak: self.peak, weight: self.weight }
    }
}

/// A set of magical affixes that the generator steers toward, once an item holds part of it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct AffixTheme {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    /// The suffix of an item that has earned it.
    pub word: String,
    /// The weight is the chance, in percent, that an item which could begin it does.
    pub on: IdMap<Tag, Frequency>,
    /// An item needs all of these to earn it, and can begin it once it holds `begins` of them.
    pub core: Vec<Id<Affix>>,
    #[serde(default = "one")]
    #[schemars(!default)]
    pub begins: u8,
    /// What later picks are steered toward, by weight. An item needs `needs` of these too.
    #[serde(default)]
    pub affixes: IdMap<Affix, u16>,
    #[serde(default)]
    pub needs: u8,
    /// Added outside the budget, to an item that has earned it.
    #[serde(default)]
    pub extras: Vec<ThemeExtra>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ThemeExtra {
    #[serde(default = "once")]
    pub one_in: NonZeroU32,
    pub one_of: Vec<Id<Affix>>,
}

/// One word that stands in an item's name for several of its affixes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct AffixTitle {
    /// The word itself.
    pub name: String,
    pub side: NameSide,
    /// It takes this many of `of`.
    pub any: u8,
    pub of: Vec<Id<Affix>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NameSide {
    Prefix,
    Suffix,
}

/// An item of which each game has one at most.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Artifact {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    pub base: Id<ItemKind>,
    pub colour: Option<Colour>,
    /// Its place in the loot of its base's class.
    pub found: Frequency,
    /// Each affix and its value. These make it what it is, and are never rerolled.
    pub affixes: IdMap<Affix, i16>,
    /// With random artifacts on, some of these give way to others of like power, unless it is `famous`.
    #[serde(default)]
    pub lesser: IdMap<Affix, i16>,
    #[serde(default)]
    pub famous: bool,
    pub ego: Option<Ego>,
}
