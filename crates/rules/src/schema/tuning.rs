//! The numbers that belong to no one entry.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Affix, Background, BalanceTargets, Branch, ItemKind, Species};
use crate::{Curve, Depth, Formula, Grants, Id, Prop};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tuning {
    pub start: Start,
    pub time: Time,
    pub character: Character,
    pub monster: Monster,
    pub combat: Combat,
    pub items: Items,
    pub magic: Magic,
    pub religion: Religion,
    pub blueprints: Blueprints,
    pub shared: Shared,
    pub score: Score,
    pub targets: BalanceTargets,
    #[serde(default)]
    pub search: Search,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Search {
    /// Groups of words, such as two spellings, of which each finds whatever the others do.
    pub synonyms: Vec<Vec<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Start {
    pub branch: Id<Branch>,
    /// The safe place that lies one stair above it.
    pub town: Option<Id<Branch>>,
    /// The character that commands default to.
    pub species: Id<Species>,
    pub background: Id<Background>,
    /// The character that the menu offers to someone new.
    pub first_species: Id<Species>,
    pub first_background: Id<Background>,
}

/// Durations are in aut.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Time {
    pub step: u8,
    pub wait: u8,
    /// Quaffing, reading, evoking, eating and using an ability.
    #[serde(rename = "use")]
    pub usage: u8,
    /// Picking up, dropping, and working a door.
    pub handle: u8,
    pub stairs: u8,
    pub most_blows: u8,
    /// The most energy that a character can hold or owe, and that effects can give or take in a row.
    pub most_energy: u8,
    /// From a speed bonus to the multiplier that divides durations, in hundredths.
    pub speed: Curve,
    /// From depth to the frames in one turn of the frame clock.
    pub frames_per_turn: Curve,
}

impl Time {
    pub fn multiplier(&self, speed: i32) -> u32 {
        let multiplier = if speed < 0 { 1000 / (10 - speed) } else { self.speed.at(speed) };
        multiplier.max(1) as u32
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Character {
    pub max_level: u8,
    pub max_skill: u8,
    /// What every character has.
    pub props: Grants,
    /// The experience that leads from `level` to the next.
    pub experience: Formula,
    /// The skill points earned on the way from `level` to the next.
    pub skill_points: Formula,
    /// The points that raise a skill to `level`, at an aptitude of 0.
    pub skill_cost: Formula,
    /// Hundredths of a point of health regained in a turn.
    pub regen: Formula,
    /// What can be carried at no cost to speed; `power` is Strength.
    pub carry: Formula,
    /// Each this much more weight takes one point of speed.
    pub weight_per_speed: std::num::NonZeroU16,
    /// The power of wands and other devices, before the property of that name.
    pub device_power: Formula,
    /// How something that is no weapon is swung.
    pub improvised: Id<ItemKind>,
    /// The properties that melded gear does not lend.
    pub never_melded: Vec<Prop>,
    /// The abilities that every character has. The first three have keys of their own.
    pub moves: Vec<Id<super::Ability>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Monster {
    /// What every monster has.
    pub props: Grants,
    pub experience: Formula,
    /// Hundredths of a point of health regained in a turn.
    pub regen: Formula,
    /// Turns for which it follows a trail that has gone out of sight.
    pub memory: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Combat {
    /// From a level of resistance to the share of damage taken, in percent.
    pub resistance: Curve,
    /// Extra damage for each level of weapon skill, in percent.
    pub skill_percent: u8,
    /// Extra damage for each point of a weapon's stat above 10, in percent.
    pub stat_percent: u8,
    /// Accuracy lost by shooting at an adjacent target, in percent.
    pub point_blank: u8,
    pub melee_noise: u8,
    pub missile_noise: u8,
    /// How much further than a monster a character hears.
    pub hearing: u8,
    /// The points of the property `stab` at which a stab always deals its most.
    pub sure_stab: std::num::NonZeroU8,
    /// The chance, in percent, that an action spent in a cloud or a terrain that deals `damage` of a
    /// harm that spoils items destroys one.
    pub spoil_chance: Formula,
    /// The `power` of traps, and of the clouds that terrain gives off.
    pub terrain_power: Formula,
    /// A monster that owes this much energy, or more, is open.
    pub open_debt: std::num::NonZeroU8,
    /// The extra damage of a blow or a shot at an open monster, in percent.
    pub open_percent: u8,
    /// The energy that a monster owes after its blow is parried.
    pub parry_debt: u8,
    /// The share of its maximum health that a monster must lose to stop winding up, in percent.
    pub interrupt_percent: u8,
}

/// Chances are in percent.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Items {
    /// The material, make and quality of an unremarkable item.
    pub plain: Vec<Id<Affix>>,
    /// The affix that scrolls add to, and its highest value.
    pub enchantment: Id<Affix>,
    pub most_enchantment: u8,
    /// The chance that each of material, make and quality is not the plain one.
    pub craft_chance: Formula,
    pub magic_chance: Formula,
    /// The chance that an item with magic has a curse, whose drawback buys it more of the rest.
    pub curse_chance: Formula,
    /// The power that an item's magic may add up to.
    pub budget: Formula,
    /// The most magical affixes that the budget is spent on.
    pub most_affixes: u8,
    /// The chance that a pick comes from the item's theme, once it has what that needs.
    pub theme_pull: u8,
    /// The most that acid can take from one item.
    pub most_corrosion: u8,
    /// What begins at this depth or deeper never comes early, as a prize or through a theme.
    pub late_from: Depth,
}

impl Items {
    /// The depth from which to draw an item for a floor at `here`, that is to be `deeper` than usual.
    pub fn loot_depth(&self, here: Depth, deeper: i32) -> Depth {
        let deepest =
            if here < self.late_from { self.late_from - Depth(1) } else { Depth::DEEPEST };
        Depth(i32::from(here.0).saturating_add(deeper).min(deepest.0.into()).max(1) as u8)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Score {
    pub per_depth: u32,
    pub per_level: u32,
    pub win: u32,
    /// A win also earns this, divided by the actions it took.
    pub haste: u64,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Magic {
    /// Properties that prevent casting, and those that prevent memorising.
    pub blocked_by: Vec<Prop>,
    pub study_blocked_by: Vec<Prop>,
    /// From a spell's level to the ability that it calls for, in levels of its schools.
    pub difficulty: Curve,
    /// From ability beyond that to the chance of failure, in percent.
    pub failure: Curve,
    /// From a spell's level to the most power that it can have.
    pub most_power: Curve,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Religion {
    pub most_piety: u8,
    /// What a new worshipper has.
    pub first_piety: u8,
    /// The piety at which each rank begins.
    pub ranks: Vec<u8>,
    /// The power of a god's abilities, before its `power-from`. In this, `power` is piety.
    pub power: Formula,
    /// Properties that prevent prayer and a god's abilities.
    pub blocked_by: Vec<Prop>,
    /// Whom every god refuses.
    pub refuses: Vec<super::GodRefusal>,
    /// Each god has one altar within these depths of the first branch.
    pub altars: (Depth, Depth),
}

impl Religion {
    pub fn rank(&self, piety: u8) -> u8 {
        self.ranks.iter().filter(|&&from| piety >= from).count() as u8
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Blueprints {
    /// How many a game holds.
    pub count: Formula,
    /// If given, none lies about: each comes by itself, at this level, to those who could apply it.
    pub dawns_at: Option<Formula>,
    /// How often a game that holds one is given its materials too, in percent.
    pub planted: u8,
    /// How often a blueprint is for sale in the town, instead of lying on a floor, in percent.
    pub for_sale: u8,
    /// How often one of those lies beside a guard, in percent.
    pub guarded: u8,
    /// The first of a game, and all its materials, lie no deeper than this.
    pub first_by: Depth,
}

/// The rules of a world that runs in real time. Durations are in frames.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Shared {
    /// The longest that a step takes with no foe about, and how many times as fast rest then heals.
    pub calm_step: u8,
    pub calm_rest: u8,
    /// For how long someone who has just arrived, and does nothing, goes unnoticed.
    pub grace: u16,
    /// For how long after any command but an attack the auto-retaliator holds back.
    pub hold_back: u16,
    /// A slowed clock runs one frame in this many.
    pub slowing: std::num::NonZeroU8,
    /// For how long one player can keep it slowed, and how many frames earn one of those back.
    pub slow_budget: u16,
    pub slow_refill: std::num::NonZeroU8,
    /// For how long the fallen can be raised.
    pub fallen: u16,
    /// The share of their health that the raiser gives up, and what befalls the raised.
    pub raise_percent: u8,
    pub raised: Vec<super::Effect>,
    pub largest_party: u8,
    /// For how long an empty floor is kept.
    pub vacancy: u32,
}
