//! What the lab holds the dungeon's loot, and the bots' games, to. Nothing in play reads these.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Depth;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct BalanceTargets {
    /// At least `percent` of the gear has at most so many affixes.
    pub simple: AffixCount,
    /// At least `percent` of the gear has at least so many.
    pub rich: AffixCount,
    pub growth: PowerGrowth,
    pub duels: Duels,
    pub rivals: Rivals,
    pub late: LateMagic,
    /// Under `percent` of descents find no better weapon by `depth`.
    pub first_weapon: Milestone,
    pub magical: MagicalShare,
    /// At least `percent` of descents find an upgrade deeper than `depth`.
    pub last_upgrade: Milestone,
    /// The most weapons and armour that a floor holds, on average.
    pub gear: GearCount,
    /// At each of these depths, at least `percent` of the best tenth of each base has no magic.
    pub masterworks: Masterworks,
    /// At least `percent` of the bases, of the affixes and of the themes are found only deeper than `depth`.
    pub late_finds: Milestone,
    pub games: GameTargets,
}

/// Each is the least and the most that a figure may be. Shares are in percent.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct GameTargets {
    pub careful_wins: (u32, u32),
    /// Of each species, which must also win at least once.
    pub species_wins: (u32, u32),
    pub reckless_wins: (u32, u32),
    pub expert_wins: (u32, u32),
    /// The expert's actions in dangerous fights that are neither a plain attack nor a step, and each move among those.
    pub special_actions: (u32, u32),
    pub each_move: (u32, u32),
    /// Those of the reckless bot, on one floor.
    pub fight_commands: (u32, u32),
    /// Floors with a fight that costs the careful bot a quarter of its health.
    pub dangerous_floors: (u32, u32),
    /// The awake foes that it meets which have a rhythm.
    pub rhythms: (u32, u32),
    pub first_floor_deaths: (u32, u32),
    /// Reckless games that fall below half health on their first two floors.
    pub early_scares: (u32, u32),
    /// These three are shares of the careful bot's deaths.
    pub deaths_in_each_third: (u32, u32),
    pub deadliest: (u32, u32),
    pub sudden_deaths: (u32, u32),
    /// Seeds with an altar, an artifact or a blueprint on their first three floors.
    pub early_finds: (u32, u32),
    pub feared_floors: (u32, u32),
    pub prize_floors: (u32, u32),
    /// These three are of the median winner.
    pub speed: (u32, u32),
    pub blows: (u32, u32),
    pub actions: (u32, u32),
    /// Those of the speedrun bot's median win.
    pub speedrun_actions: (u32, u32),
    /// The expert's winners who would lose blows at the town's dummy.
    pub lost_blows: (u32, u32),
    /// What the careful bot is to do with particular starts.
    pub starts: Vec<StartTarget>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AffixCount {
    pub depths: (Depth, Depth),
    pub affixes: u8,
    pub percent: u8,
}

/// Power rises with each band of depths.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct PowerGrowth {
    /// Each band that lies deeper than this stays under `under_percent` of the one before.
    pub steady_below: Depth,
    pub under_percent: u16,
}

/// The fights that show whether a weapon of higher power wins more.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Duels {
    /// Where the weapons come from.
    pub depths: Vec<Depth>,
    /// The character's level, and its level in every skill.
    pub level: u8,
    pub skill: u8,
    pub foe_levels: (u8, u8),
}

/// A lesser affix that gives way to a great theme. Its ids are text, so that a pack may lack them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rivals {
    pub affix: String,
    pub theme: String,
    /// Where the affix leads, and where the theme does.
    pub depths: (Depth, Depth),
    /// The bounds on how common the leader is, in percent of the other.
    pub percent: (u16, u16),
}

/// At least `percent` of the magical affixes and themes have most of their finds deep down.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct LateMagic {
    pub deeper_than: Depth,
    pub finds_percent: u8,
    pub percent: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    pub depth: Depth,
    pub percent: u8,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MagicalShare {
    pub depths: (Depth, Depth),
    pub percent: (u8, u8),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct GearCount {
    pub depths: (Depth, Depth),
    /// In tenths of an item.
    pub most_tenths: u16,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Masterworks {
    pub depths: Vec<Depth>,
    pub percent: u8,
}

/// It is judged wherever such games were played. Its ids are text, so that a pack may lack them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct StartTarget {
    pub species: String,
    pub background: Option<String>,
    pub measure: StartMeasure,
    pub percent: (u32, u32),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub enum StartMeasure {
    /// Its share of wins, against that of another species.
    WinsAgainst(String),
    /// The time that it spends in these tiers of a meter.
    Tiers(Vec<String>),
    /// Of its games that go deeper than this, those in which it applies a blueprint.
    BlueprintsBy(Depth),
    /// Its stabs, against its kills.
    Stabs,
}
