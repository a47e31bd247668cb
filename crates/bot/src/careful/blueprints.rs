//! Gathering the materials of blueprints, and applying them.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Blueprint, Terrain};
use tickdelve_sim::{Command, KnownItem, View};

use crate::allowed;
use crate::delving::step_toward;
use crate::purpose::Purpose;

/// Those that the character could apply, and would be the better for.
fn wanted(view: View<'_>) -> impl Iterator<Item = Id<Blueprint>> {
    view.blueprints().into_iter().filter(move |&id| {
        let blueprint = &view.rules()[id];
        view.props().has(blueprint.needs)
            && Purpose::on_self(view, &blueprint.effects, view.level().into()).gains > 0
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
        if stocked { allowed(view, apply).or_else(to_the_site) } else { None }
    })
}
