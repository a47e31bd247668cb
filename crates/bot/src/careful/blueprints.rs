//! Gathering the materials of blueprints, and applying them.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Blueprint, Terrain};
use tickdelve_sim::{Command, KnownItem, View};
use tickdelve_worldgen::Place;

use crate::allowed;
use crate::delving::step_toward;
use crate::purpose::Purpose;

/// A blueprint's triggers and abilities are hard to rate, so it is made unless the rest comes to less than this.
const BEARABLE_DRAWBACK: i32 = 200;

/// Those that the character could apply, and would not be much the worse for.
fn wanted(view: View<'_>) -> impl Iterator<Item = Id<Blueprint>> {
    view.blueprints().into_iter().filter(move |&id| {
        let blueprint = &view.rules()[id];
        view.props().has(blueprint.needs)
            && Purpose::on_self(view, &blueprint.effects, view.level().into()).gains
                > -BEARABLE_DRAWBACK
    })
}

/// The letters of what has to stay in the pack for them.
pub(super) fn reserved(view: View<'_>) -> Vec<char> {
    let plans = view
        .inventory()
        .filter(|held| held.item.entry().is_some_and(|kind| kind.blueprint.is_some()));
    let materials = wanted(view).flat_map(|id| view.progress(id).letters);
    plans.map(|held| held.letter).chain(materials).collect()
}

/// Whether it is a material that is still lacking.
pub(super) fn lacks(view: View<'_>, item: &KnownItem<'_>) -> bool {
    let Some((kind, entry)) = item.kind.zip(item.entry()) else { return false };
    wanted(view).any(|id| {
        let mut materials = view.rules()[id].materials.iter().zip(view.progress(id).have);
        materials.any(|(material, have)| {
            have < material.count
                && material.accepts_kind(kind, entry)
                && view.is_material(item, id)
        })
    })
}

/// Applies one that has all its materials, or takes a step toward the place that it needs.
pub(super) fn build(view: View<'_>) -> Option<Command> {
    wanted(view).find_map(|id| {
        let (rules, blueprint) = (view.rules(), &view.rules()[id]);
        let have = view.progress(id).have;
        let stocked = view.gold() >= blueprint.gold.into()
            && blueprint.materials.iter().zip(have).all(|(material, have)| have >= material.count);
        let cells = |among: &[Id<Terrain>]| view.map().cells_where(|id| among.contains(&id));
        let to_the_site = || {
            let mut sites = if blueprint.within.is_empty() {
                view.walkable()
            } else {
                cells(&blueprint.within)
            };
            if !blueprint.beside.is_empty() {
                sites &= &cells(&blueprint.beside).grown();
            }
            step_toward(view, &sites, 200)
        };
        let apply = Command::Apply { blueprint: rules.key(id).to_owned(), force: true };
        // It wades in only from the bank, where it will be made at once.
        let wade_in = || {
            let water = cells(&blueprint.within);
            match view
                .pos()
                .neighbours()
                .find(|&pos| water.has(pos) && view.creature_at(pos).is_none())
            {
                Some(pos) => allowed(view, Command::step(view.pos().direction_to(pos)?).forced())
                    .filter(|_| view.hp() * 10 > view.max_hp() * 8),
                None => step_toward(view, &(&water.grown() & &view.walkable()), 200),
            }
        };
        if stocked { allowed(view, apply).or_else(to_the_site).or_else(wade_in) } else { None }
    })
}

/// Applies one that is ready here, even in harm's way.
pub(crate) fn apply_here(view: View<'_>) -> Option<Command> {
    wanted(view).find_map(|id| {
        allowed(view, Command::Apply { blueprint: view.rules().key(id).to_owned(), force: true })
    })
}

pub(super) fn gold_needed(view: View<'_>) -> u32 {
    wanted(view)
        .map(|id| u32::from(view.rules()[id].gold))
        .filter(|&gold| gold <= 3 * view.gold())
        .sum()
}

/// The floors that hold materials that it still lacks.
pub(crate) fn floors_with_materials(view: View<'_>) -> Vec<Place> {
    let lacking = wanted(view).flat_map(|id| {
        view.rules()[id]
            .materials
            .iter()
            .zip(view.progress(id).have)
            .filter(|(material, have)| *have < material.count)
    });
    lacking.flat_map(|(material, _)| view.whereabouts(material)).map(|found| found.place).collect()
}
