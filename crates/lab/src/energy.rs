//! If I do this, how often does that monster act?

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tickdelve_rules::schema::{MonsterKind, Terrain};
use tickdelve_rules::{Aut, Energy, Id, prop};
use tickdelve_sim::{Arena, Awareness, Build, BuildError, Side, TraceEntry};
use tickdelve_worldgen::Pos;

use crate::{Lab, Share};

/// As long a run-up as a floor has room for.
const RUNWAY: usize = 120;

/// What the monster is put in a position to do. Its abilities are kept out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonsterActivity {
    Attack,
    Move,
    Swim,
}

pub struct Parameters {
    pub monster: Id<MonsterKind>,
    /// The length of the player's action.
    pub aut: Aut,
    pub start: Energy,
    pub doing: MonsterActivity,
    pub trials: u64,
}

/// How often each number came up.
#[derive(Debug, Default, Serialize)]
pub struct Energies {
    pub gained: BTreeMap<i32, u64>,
    pub actions: BTreeMap<i32, u64>,
    /// Over every action that the monster took.
    pub costs: BTreeMap<i32, u64>,
}

impl Lab {
    pub fn energy(&self, parameters: &Parameters) -> Result<Energies, BuildError> {
        let mut arena =
            Arena::new(self.rules.clone(), self.seed.clone(), &self.corridor(parameters));
        let player = arena.add_player(&Build::standard(&self.rules), Pos::new(1, 1))?;
        let target = arena.actor_of(player);
        arena.grant(player, prop::MAX_HP, 20_000);
        arena.set_hp(target, i32::MAX);
        let start = Pos::new(
            if parameters.doing == MonsterActivity::Attack { 2 } else { RUNWAY as i32 },
            1,
        );
        let monster =
            arena.add_monster(parameters.monster, start, Side::Dungeon, Awareness::Hunting);
        arena.disable_abilities(monster);
        arena.set_energy(monster, parameters.start);
        arena.trace();

        let trial = |total: &mut Energies, number: u64| {
            let mut arena = arena.clone();
            arena.reseed(self.trial_seed(number));
            arena.pass(parameters.aut);
            let mut actions = 0;
            for entry in arena.trace() {
                match entry {
                    TraceEntry::Gained { who, energy } if who == monster => {
                        *total.gained.entry(energy.0).or_default() += 1
                    }
                    TraceEntry::Acted { who, cost } if who == monster => {
                        *total.costs.entry(cost.0).or_default() += 1;
                        actions += 1;
                    }
                    _ => {}
                }
            }
            *total.actions.entry(actions).or_default() += 1;
        };
        Ok(self.sum(parameters.trials, trial, Energies::merged))
    }

    /// The player stands at its left end, and the monster at its right.
    fn corridor(&self, parameters: &Parameters) -> String {
        let rules = &*self.rules;
        let (props, habitat) =
            (rules.monster_props(parameters.monster), &rules[parameters.monster].habitat);
        let suits = |&(id, terrain): &(_, &Terrain)| match parameters.doing {
            MonsterActivity::Swim => terrain.water && !terrain.endangers(props),
            _ => habitat.first() == Some(&id),
        };
        let ground = rules.terrains.iter().find(suits).map_or('m', |(_, terrain)| terrain.ascii);
        let length = if parameters.doing == MonsterActivity::Attack { 2 } else { RUNWAY };
        format!(
            "{wall}\n#@{}#\n{wall}",
            ground.to_string().repeat(length - 1),
            wall = "#".repeat(length + 2)
        )
    }
}

impl Energies {
    fn merged(mut self, other: Self) -> Self {
        for (ours, theirs) in [
            (&mut self.gained, other.gained),
            (&mut self.actions, other.actions),
            (&mut self.costs, other.costs),
        ] {
            for (value, count) in theirs {
                *ours.entry(value).or_default() += count;
            }
        }
        self
    }
}

impl fmt::Display for Energies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = [
            ("Energy gained", &self.gained),
            ("Actions taken", &self.actions),
            ("Cost of an action", &self.costs),
        ];
        for (number, (heading, counts)) in
            tables.into_iter().enumerate().filter(|(_, table)| !table.1.is_empty())
        {
            let of: u64 = counts.values().sum();
            let mean =
                counts.iter().map(|(&value, &count)| f64::from(value) * count as f64).sum::<f64>()
                    / of as f64;
            write!(f, "{}{heading}: {mean:.2} on average", if number == 0 { "" } else { "\n\n" })?;
            counts.iter().try_for_each(|(value, &count)| {
                write!(f, "\n{value:>6}  {}", Share { count, of })
            })?;
        }
        Ok(())
    }
}
