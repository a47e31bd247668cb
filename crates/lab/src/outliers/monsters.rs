//! Each monster's threat, against that of the others at its depth.

use rayon::prelude::*;
use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{ContentKind, Depth};

use super::duels::{fighter_for, found_at};
use super::{Measured, Outlier};
use crate::Lab;

const TRIALS: u64 = 60;
/// The most times the usual threat that a monster may be, and that a unique may be.
const MOST_THREAT: (f64, f64) = (12.0, 60.0);
/// The least, for one that does nothing but attack.
const LEAST_THREAT: f64 = 0.02;

pub(super) fn measure(lab: &Lab, found: &mut Vec<Outlier>) -> Vec<Measured> {
    let rules = &*lab.rules;
    let floors = &rules[rules.tuning.start.branch].depths;
    let home = |kind: &MonsterKind| {
        let found = kind.found.filter(|found| found.weight > 0)?;
        let usual = found.peak.unwrap_or(Depth(found.depths.0.0.midpoint(found.depths.1.0)));
        floors
            .iter()
            .copied()
            .filter(|depth| (found.depths.0..=found.depths.1).contains(depth))
            .min_by_key(|depth| depth.0.abs_diff(usual.0))
            .or(Some(usual))
    };
    let mut homes =
        Vec::from_iter(rules.monsters.iter().filter_map(|(id, kind)| Some((home(kind)?, id))));
    homes.sort_unstable();
    let at_depth = |natives: &[(Depth, _)]| {
        let (depth, build) = (natives[0].0, fighter_for(rules, natives[0].0));
        let mut usual = Vec::from_iter(
            found_at(rules, depth)
                .into_iter()
                .filter_map(|id| lab.cost_to_kill(&build, id, TRIALS / 3)),
        );
        usual.sort_by(f64::total_cmp);
        let usual = usual.get(usual.len() / 2).copied().filter(|&usual| usual > 0.0);
        Vec::from_iter(natives.iter().filter_map(|&(_, id)| {
            Some((id, depth, lab.cost_to_kill(&build, id, TRIALS)? / usual?))
        }))
    };
    let threats: Vec<_> = homes
        .par_chunk_by(|a, b| a.0 == b.0)
        .filter(|_| !lab.is_stopped())
        .flat_map_iter(at_depth)
        .collect();
    Vec::from_iter(threats.into_iter().map(|(id, depth, ratio)| {
let (kind, key) = (&rules[id], rules.key(id));
let only_attacks = kind.abilities.is_empty() && kind.triggers.is_empty() && kind.band.is_empty() && kind.attacks.iter().all(|attack| attack.effects.is_empty());
let why = if ratio > if kind.unique { MOST_THREAT.1 } else { MOST_THREAT.0 } {
Some(format!("Killing it costs {ratio:.0} times as much health as killing the usual monster at depth {depth}."))
} else { (ratio < LEAST_THREAT && only_attacks).then(|| format!("It is harmless at depth {depth}: killing it costs {:.1}% of the usual health.", 100.0 * ratio)) };
let is_odd = why.is_some();
found.extend(why.map(|why| Outlier { kind: MonsterKind::KIND, id: key.to_owned(), why }));
Measured { id: key.to_owned(), across: depth.0.into(), ratio, is_odd }
}))
}
