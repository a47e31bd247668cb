//! Lessons, puzzles and sprints: drawn floors, a character and a goal.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Ability, Background, Deed, God, ItemKind, KitItem, Meter, MonsterKind, Skill, Species, Spell,
    Status, Terrain, one,
};
use crate::{Depth, Id, IdMap, Rules};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Scenario {
    pub name: String,
    pub description: String,
    pub mode: ScenarioMode,
    /// Its place in the list.
    #[serde(default)]
    pub order: u16,
    /// Shown only to a player who asks for it.
    #[serde(default)]
    pub hint: String,
    /// A sprint may leave these two to the player.
    pub species: Option<Id<Species>>,
    pub background: Option<Id<Background>>,
    #[serde(default = "one")]
    #[schemars(!default)]
    pub level: u8,
    /// Earned at the start, so that it trains skills as well as raising the level.
    #[serde(default)]
    pub experience: u32,
    pub god: Option<Id<God>>,
    pub piety: Option<u8>,
    #[serde(default)]
    pub skills: IdMap<Skill, u8>,
    /// These two take the place of the background's.
    pub kit: Option<Vec<KitItem>>,
    pub spells: Option<Vec<Id<Spell>>>,
    pub health: Option<u16>,
    pub mana: Option<u16>,
    #[serde(default)]
    pub meters: IdMap<Meter, i32>,
    /// Each status, and its turns.
    #[serde(default)]
    pub statuses: IdMap<Status, u16>,
    /// That of its first floor, which must be a depth of the first branch. The others follow it.
    #[serde(default = "first_depth")]
    #[schemars(!default)]
    pub depth: Depth,
    /// Each is a drawing, as the `rows` of a vault are.
    pub floors: Vec<Vec<String>>,
    #[serde(default)]
    pub legend: Vec<ScenarioMark>,
    pub goal: Goal,
    /// What `par` and `limit` count.
    #[serde(default)]
    pub counts: Measure,
    pub par: Option<u32>,
    /// Going beyond it loses.
    pub limit: Option<u32>,
    /// Without any one of these, a puzzle cannot be solved within its `limit` or else its `par`.
    #[serde(default)]
    pub needs: Vec<Need>,
    #[serde(default)]
    pub steps: Vec<ScenarioStep>,
}

fn first_depth() -> Depth {
    Depth(1)
}

impl Scenario {
    /// Where its first floor is in the first branch, counted from 0.
    pub fn first_level(&self, rules: &Rules) -> u8 {
        rules[rules.tuning.start.branch]
            .depths
            .iter()
            .position(|&depth| depth == self.depth)
            .unwrap_or(0) as u8
    }

    pub fn has_luck(&self) -> bool {
        self.mode == ScenarioMode::Sprint
    }

    /// Of two for one character the later counts, so that a scenario can change what it inherits.
    pub fn mark(&self, symbol: char) -> Option<&ScenarioMark> {
        self.legend.iter().rfind(|mark| mark.mark == symbol)
    }

    /// `None` for the ground of whichever zone it lies in.
    pub fn terrain(&self, rules: &Rules, symbol: char) -> Option<Id<Terrain>> {
        match self.mark(symbol) {
            Some(mark) => mark.terrain.or(mark.altar.map(|god| rules[god].altar)),
            None => {
                let stairs = rules[rules.tuning.start.branch].stairs_down;
                std::iter::once(stairs)
                    .chain(rules.terrains.ids())
                    .find(|&id| rules[id].ascii == symbol)
            }
        }
    }

    /// Each character of one floor, with its column and its row.
    pub fn cells(&self, floor: usize) -> impl Iterator<Item = (i32, i32, char)> + Clone {
        let rows = self.floors.get(floor).into_iter().flatten().zip(0..);
        rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| (x, y, symbol)))
    }

    /// The marks of all its floors, once for each cell.
    pub fn marks_drawn(&self) -> impl Iterator<Item = &ScenarioMark> {
        (0..self.floors.len())
            .flat_map(|floor| self.cells(floor))
            .filter_map(|cell| self.mark(cell.2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ScenarioMode {
    Lesson,
    Puzzle,
    Sprint,
}

impl Rules {
    /// False for a scenario of the base game that a pack has made unplayable.
    pub fn offers(&self, id: Id<Scenario>) -> bool {
        !self.unfit_scenarios.contains(&id)
    }

    /// In the order of the list.
    pub fn scenarios_of(&self, mode: ScenarioMode) -> Vec<Id<Scenario>> {
        let mut ids = Vec::from_iter(
            self.scenarios.ids().filter(|&id| self[id].mode == mode && self.offers(id)),
        );
        ids.sort_by_key(|&id| self[id].order);
        ids
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// No foe is left on the last floor, those that were summoned aside.
    KillAll,
    /// The player stands on the stairs down of the last floor.
    Exit,
    /// None of this kind is left on the last floor.
    Kill(Id<MonsterKind>),
    Take(Id<ItemKind>),
    /// For this many aut.
    Survive(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    #[default]
    Aut,
    Actions,
}

impl Measure {
    /// `2.5 turns`, or `3 actions`.
    pub fn amount(self, count: u64) -> String {
        match self {
            Self::Aut => format!("{}.{} turns", count / 10, count % 10),
            Self::Actions => crate::grammar::counted(count.min(u32::MAX.into()) as u32, "action"),
        }
    }
}

/// Something that the idea of a puzzle depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    Step,
    Wait,
    /// A plain round of melee.
    Attack,
    Fire,
    Close,
    /// Putting something on, or taking it off.
    Equip,
    Drop,
    PickUp,
    Ability(Id<Ability>),
    Spell(Id<Spell>),
    Item(Id<ItemKind>),
    /// It is tried with ground in its place.
    Terrain(Id<Terrain>),
    /// Stepping on a cell that is drawn with this character.
    Cell(char),
}

/// What one character of a scenario's drawing stands for. Without a terrain or an altar it is ground.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ScenarioMark {
    pub mark: char,
    pub terrain: Option<Id<Terrain>>,
    pub altar: Option<Id<God>>,
    pub item: Option<Id<ItemKind>>,
    #[serde(default = "one")]
    #[schemars(!default)]
    pub count: u16,
    /// Any item from this much further down, of one of `classes` if they are given.
    pub loot: Option<u8>,
    #[serde(default)]
    pub classes: Vec<Id<super::ItemClass>>,
    pub monster: Option<Id<MonsterKind>>,
    #[serde(default)]
    pub state: MonsterState,
    pub health: Option<u16>,
    /// It acts at 10. Below 0 it is in debt.
    #[serde(default)]
    pub energy: i8,
    /// Each status, and its turns.
    #[serde(default)]
    pub statuses: IdMap<Status, u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MonsterState {
    #[default]
    Asleep,
    Wandering,
    Hunting,
    Ally,
}

/// Text that is on show until the player has done something.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ScenarioStep {
    /// The id of a command in braces, such as `{explore}`, stands for its key.
    pub text: String,
    /// For a screen with buttons.
    pub pointer_text: Option<String>,
    /// For a screen reader.
    pub spoken_text: Option<String>,
    /// Each deed, and how often it must have been done since the start.
    #[serde(default)]
    pub until: BTreeMap<Deed, u32>,
}
