//! Is every floor fit to play on, and what does one look like?

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tickdelve_rules::Rules;
use tickdelve_worldgen::{DungeonPlan, GeneratedFloor, Place, Pos, Seed, generate};

use crate::Lab;

const MOST_FLAWS_SHOWN: usize = 10;

#[derive(Debug, Default, Serialize)]
pub struct Floors {
    #[serde(flatten)]
    pub all: Count,
    pub layouts: BTreeMap<String, Count>,
    pub branches: BTreeMap<String, Count>,
    /// How many floors hold each.
    pub vaults: BTreeMap<String, u64>,
    /// The first few, each with its seed and its place.
    pub flaws: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Count {
    pub floors: u64,
    pub flawed: u64,
    pub with_loops: u64,
}

impl Count {
    fn add(&mut self, other: Self) {
        self.floors += other.floors;
        self.flawed += other.flawed;
        self.with_loops += other.with_loops;
    }
}

impl Lab {
    /// Each seed gives one floor of every place, in turn, until there are `count`.
    pub fn floors(&self, count: u64) -> Floors {
        let rules = &*self.rules;
        let places: Vec<Place> =
            rules.branches.ids().flat_map(|id| Place::all(rules, id)).collect();
        let each = places.len() as u64;
        let trial = |floors: &mut Floors, number: u64| {
            let plan = DungeonPlan::new(rules, self.trial_seed(number).into());
            for &place in places.iter().take((count - number * each) as usize) {
                if self.is_stopped() {
                    return;
                }
                floors.count(rules, &plan, &generate(rules, &plan, place, 0));
                self.count_finished(1);
            }
        };
        self.sum_long(count.div_ceil(each), trial, Floors::merged)
    }
}

impl Floors {
    fn count(&mut self, rules: &Rules, plan: &DungeonPlan, floor: &GeneratedFloor) {
        let (flaw, branch) = (floor.find_defect(rules), rules.key(floor.place.branch));
        let one = Count {
            floors: 1,
            flawed: flaw.is_some().into(),
            with_loops: floor.has_loop(rules).into(),
        };
        self.all.add(one);
        self.branches.entry(branch.to_owned()).or_default().add(one);
        if let Some(id) = floor.layout {
            self.layouts.entry(rules.key(id).to_owned()).or_default().add(one);
        }
        for &id in &floor.vaults {
            *self.vaults.entry(rules.key(id).to_owned()).or_default() += 1;
        }
        let depth = floor.place.depth(rules);
        self.flaws.extend(
            flaw.map(|flaw| {
                format!("--seed {} --branch {branch} --show {depth}: {flaw}", plan.seed)
            }),
        );
        self.flaws.truncate(MOST_FLAWS_SHOWN);
    }

    fn merged(mut self, later: Self) -> Self {
        self.all.add(later.all);
        for (id, count) in later.layouts {
            self.layouts.entry(id).or_default().add(count);
        }
        for (id, count) in later.branches {
            self.branches.entry(id).or_default().add(count);
        }
        for (id, count) in later.vaults {
            *self.vaults.entry(id).or_default() += count;
        }
        self.flaws.extend(later.flaws);
        self.flaws.truncate(MOST_FLAWS_SHOWN);
        self
    }
}

impl fmt::Display for Floors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |f: &mut fmt::Formatter<'_>, name: &str, count: &Count| {
            let loops = 100.0 * count.with_loops as f64 / count.floors.max(1) as f64;
            writeln!(f, "{name:<20} {:>9} {:>7} {loops:>9.1}%", count.floors, count.flawed)
        };
        for (heading, rows) in [("Layout", &self.layouts), ("Branch", &self.branches)] {
            writeln!(f, "{heading:<20} {:>9} {:>7} {:>10}", "floors", "flawed", "with loops")?;
            rows.iter().try_for_each(|(name, count)| row(f, name, count))?;
            writeln!(f)?;
        }
        let mut generated = Count::default();
        for &count in self.layouts.values() {
            generated.add(count);
        }
        row(f, "Generated", &generated)?;
        row(f, "All", &self.all)?;
        self.flaws.iter().try_for_each(|flaw| writeln!(f, "{flaw}"))?;
        write!(f, "They hold {} different vaults.", self.vaults.len())
    }
}

/// One floor as a seed has it, with all that lives and lies there.
#[derive(Debug, Serialize)]
pub struct Picture {
    pub layout: Option<String>,
    pub vaults: Vec<String>,
    pub rows: Vec<String>,
}

impl Picture {
    pub fn new(rules: &Rules, seed: Seed, place: Place) -> Self {
        let floor = generate(rules, &DungeonPlan::new(rules, seed), place, 0);
        let near_ground = floor.map.cells_where(|id| !rules[id].solid).grown();
        let glyph = |pos: Pos| {
            let monster = floor
                .monsters
                .iter()
                .find(|monster| monster.pos == pos)
                .map(|monster| rules[monster.kind].glyph);
            let item = || {
                floor
                    .items
                    .iter()
                    .find(|placed| placed.0 == pos)
                    .map(|placed| rules[rules[placed.1.kind].class].glyph)
            };
            let terrain =
                || floor.map.at(pos).filter(|_| near_ground.has(pos)).map(|id| rules[id].ascii);
            monster.or_else(item).or_else(terrain).unwrap_or(' ')
        };
        let row =
            |y: u8| (0..floor.map.width).map(|x| glyph(Pos::new(x.into(), y.into()))).collect();
        Self {
            layout: floor.layout.map(|id| rules.key(id).to_owned()),
            vaults: floor.vaults.iter().map(|&id| rules.key(id).to_owned()).collect(),
            rows: (0..floor.map.height).map(row).collect(),
        }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", row.trim_end()))?;
        write!(
            f,
            "{}",
            self.layout.iter().chain(&self.vaults).cloned().collect::<Vec<_>>().join(", ")
        )
    }
}
