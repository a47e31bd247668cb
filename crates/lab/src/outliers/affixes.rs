//! What each affix does for a fighter, against its power rating.

use rayon::prelude::*;
use tickdelve_rules::schema::Affix;
use tickdelve_rules::{ContentKind, Depth, Id, Vars};
use tickdelve_sim::Build;
use tickdelve_worldgen::{Item, ItemAffix};

use super::duels::{fighter_for, found_at};
use super::{Measured, Outlier};
use crate::Lab;

const FOES: usize = 8;
const TRIALS: u64 = 40;
/// No affix should divide the cost of a fight by more than this.
const MOST_GAIN: f64 = 3.5;
/// One that is rated below the first number should not divide it by more than the second.
const MODEST: (i32, f64) = (30, 1.7);
/// One that is not rated as a drawback should not leave less than this.
const LEAST_GAIN: f64 = 0.7;

pub(super) fn measure(lab: &Lab, found: &mut Vec<Outlier>) -> Vec<Measured> {
    let ids = Vec::from_iter(lab.rules.affixes.ids());
    let gains: Vec<_> = ids
        .into_par_iter()
        .filter(|_| !lab.is_stopped())
        .filter_map(|id| Some((lab.rules.key(id), gain(lab, id)?)))
        .collect();
    Vec::from_iter(gains.into_iter().map(|(key, (depth, rating, gain))| {
let why = if gain > MOST_GAIN { Some(format!("At depth {depth}, fights cost {gain:.1} times as much health without it.")) }
else if rating < MODEST.0 && gain > MODEST.1 { Some(format!("It is rated only {rating}, but at depth {depth} fights cost {gain:.1} times as much health without it.")) }
else { (rating >= 0 && gain < LEAST_GAIN).then(|| format!("It is rated {rating}, but at depth {depth} fights cost {:.1} times as much health with it.", 1.0 / gain)) };
let is_odd = why.is_some();
found.extend(why.map(|why| Outlier { kind: Affix::KIND, id: key.to_owned(), why }));
Measured { id: key.to_owned(), across: rating.into(), ratio: gain, is_odd }
}))
}

/// Its usual depth, its rating there, and how many times as much fights cost without it.
fn gain(lab: &Lab, id: Id<Affix>) -> Option<(Depth, i32, f64)> {
    let rules = &*lab.rules;
    let (tag, occurrence) = rules[id]
        .on
        .iter()
        .filter(|(_, occurrence)| occurrence.weight > 0)
        .max_by_key(|(_, occurrence)| occurrence.weight)?;
    let depth =
        occurrence.peak.unwrap_or(Depth(occurrence.depths.0.0.midpoint(occurrence.depths.1.0)));
    let affix = ItemAffix::new(
        id,
        occurrence
            .value
            .value(&Vars { depth: depth.0.into(), ..Vars::default() })
            .clamp(-10_000, 10_000) as i16,
    );
    let bases =
        rules.items.iter().filter(|(_, kind)| kind.tags.contains(&tag) && kind.slot.is_some());
    // The commonest base, and a melee weapon sooner than a launcher, which does badly at arm's length.
    let (base, _) = bases.max_by_key(|(_, kind)| {
        (
            kind.weapon.as_ref().is_none_or(|weapon| weapon.range == 0),
            kind.found.map_or(0, |found| found.weight),
        )
    })?;
    let (plain, mut marked) = (Item::plain(rules, base, 1), Item::plain(rules, base, 1));
    marked.attach(rules, affix);
    let foes = found_at(rules, depth);
    let foes = foes.iter().step_by(foes.len().div_ceil(FOES).max(1));
    let build = |item: &Item| Build { gear: vec![item.clone()], ..fighter_for(rules, depth) };
    let (without, with) = (build(&plain), build(&marked));
    // Each foe counts alike, and a small cost is added so that a fight that costs nothing divides nothing.
    let ratio = |&foe| {
        Some(
            (lab.cost_to_kill(&without, foe, TRIALS)? + 0.01)
                / (lab.cost_to_kill(&with, foe, TRIALS)? + 0.01),
        )
    };
    let logs = foes
        .map(|foe| ratio(foe).map(f64::ln))
        .collect::<Option<Vec<f64>>>()
        .filter(|logs| !logs.is_empty())?;
    Some((depth, affix.power(rules, base), (logs.iter().sum::<f64>() / logs.len() as f64).exp()))
}
