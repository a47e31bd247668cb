//! Whole floors, one at each depth, and a count of all that they hold.

use std::ops::RangeInclusive;
use std::path::Path;

use tickdelve_rules::{Depth, Pack, Rules, load};
use tickdelve_worldgen::{DungeonPlan, GeneratedFloor, Item, Place, generate};

use super::{Tally, items_of};
use crate::items::is_weapon_or_armour;
use crate::stats::table::Table;

/// Floors of one game.
pub(crate) struct Sweep {
    pub(crate) seed: u64,
    pub(crate) depths: Vec<u8>,
}

pub(crate) struct FloorCounter {
    /// The game's rules, except that the first branch has a floor at every depth from `top`.
    rules: Rules,
    top: u8,
}

impl FloorCounter {
    pub(crate) fn new(rules: &Rules, depths: &RangeInclusive<u8>) -> Result<Self, String> {
        let id = rules.tuning.start.branch;
        let (branch, last) = (&rules[id], Depth(*depths.end()));
        let has_finale = branch.depths.last() == Some(&last);
        // A spare floor at each end gives those that are counted their stairs both ways.
        let top = *depths.start() - u8::from(*depths.start() > 1);
        let bottom = if has_finale { last } else { (last + Depth(1)).min(Depth::DEEPEST) };
        let floors = Vec::from_iter(top..=bottom.0);
        let mut overlay = format!("[branch.{}]\ndepths = {floors:?}\n", rules.key(id));
        if branch.finale.is_some() && !has_finale {
            overlay += "unset = [\"finale\"]";
        }
        let packs = rules.packs().iter().map(|folder| Pack::open(Path::new(folder)));
        let packs: Vec<Pack> = packs.chain([Pack::from_text("sweep", &overlay)]).collect();
        Ok(Self { rules: load(&packs).into_result()?, top })
    }

    /// Makes each sweep's floor at each of its depths, and returns how many there were. They are made
    /// depth by depth, since the tables of one depth then stay in the processor's cache.
    pub(crate) fn sweep(
        &self,
        sweeps: &[Sweep],
        is_stopped: impl Fn() -> bool,
        tally: &mut Tally,
    ) -> u64 {
        let rules = &self.rules;
        let plans =
            Vec::from_iter(sweeps.iter().map(|sweep| DungeonPlan::new(rules, sweep.seed.into())));
        let mut floors = Vec::from_iter(
            sweeps
                .iter()
                .zip(&plans)
                .flat_map(|(sweep, plan)| sweep.depths.iter().map(move |&depth| (depth, plan))),
        );
        floors.sort_by_key(|&(depth, _)| depth);
        let mut count = 0;
        for (depth, plan) in floors.into_iter().take_while(|_| !is_stopped()) {
            let place = Place { level: depth - self.top, ..Place::start(rules) };
            count_floor(rules, &generate(rules, plan, place, 0), Depth(depth), tally);
            count += 1;
        }
        count
    }
}

fn count_floor(rules: &Rules, floor: &GeneratedFloor, depth: Depth, tally: &mut Tally) {
    tally.add(Table::Floors, depth, [1, u64::from(floor.map.width) * u64::from(floor.map.height)]);
    for monster in &floor.monsters {
        tally.add_content(Table::Monsters, depth, monster.kind, [1, monster.asleep.into()]);
    }
    let (mut items, mut coins) = (0, 0);
    for (item, carried) in items_of(floor) {
        items += 1;
        tally.add_content(Table::Items, depth, item.kind, [1, carried.into()]);
        let kind = &rules[item.kind];
        if kind.slot.is_some() {
            count_gear(rules, item, depth, tally);
        } else if rules[kind.class].money {
            coins += u64::from(item.count);
        } else if kind.usage.is_some() || kind.weapon.is_some() {
            let counts = [item.count.into(), item.charges.into()];
            tally.add_content(Table::Consumables, depth, item.kind, counts);
        }
        if let Some(artifact) = item.artifact {
            tally.add_content(Table::Artifacts, depth, artifact, [1, 0]);
        }
    }
    tally.add(Table::Gold, depth, [coins, coins * coins]);
    tally.add_number(Table::MonsterCounts, depth, floor.monsters.len() as i32, [1, 0]);
    tally.add_number(Table::ItemCounts, depth, items, [1, 0]);
}

fn count_gear(rules: &Rules, item: &Item, depth: Depth, tally: &mut Tally) {
    let ordinary = item.artifact.is_none();
    for affix in &item.affixes {
        tally.add_content(Table::Affixes, depth, affix.id, [ordinary.into(), (!ordinary).into()]);
    }
    if let Some(theme) = item.theme {
        tally.add_content(Table::Themes, depth, theme, [1, 0]);
    }
    if ordinary && is_weapon_or_armour(&rules[item.kind]) {
        let affixes = item.notable_affixes(rules).count() as i32;
        tally.add_number(Table::GearAffixes, depth, affixes, [1, item.is_magical(rules).into()]);
        tally.add_number(Table::GearPower, depth, item.power(rules), [1, 0]);
    }
}
