//! A game's blueprints, and the materials that its plan lays out for them.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Affix, Blueprint, ItemRequirement};
use tickdelve_rules::{Depth, Id, Rng, Rules, Vars};

use crate::{DungeonPlan, Item, ItemAffix, Place};

const MOST_BLUEPRINTS: i32 = 20;
/// A blueprint's gold is split into this many hoards.
const HOARDS: u16 = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Planting {
    pub(crate) place: Place,
    pub(crate) item: Item,
    pub(crate) guarded: bool,
}

/// The floors of the first branch that lie within these depths.
pub(crate) fn floors_within(rules: &Rules, (first, last): (Depth, Depth)) -> Vec<Place> {
    Place::all(rules, rules.tuning.start.branch)
        .filter(|place| (first..=last).contains(&place.depth(rules)))
        .collect()
}

impl DungeonPlan {
    pub(crate) fn place_blueprints(&mut self, rules: &Rules) {
        let (tuning, rng) =
            (&rules.tuning.blueprints, &mut Rng::stream(self.seed.number(), "blueprints"));
        for _ in 0..tuning.count.roll(&Vars::default(), rng).min(MOST_BLUEPRINTS) {
            let fresh = rules
                .blueprints
                .iter()
                .filter(|(id, _)| self.blueprints.iter().all(|held| held.0 != *id));
            let Some(id) =
                rng.weighted(fresh.map(|(id, blueprint)| (id, blueprint.found.weight.into())))
            else {
                break;
            };
            let floors = floors_within(rules, rules[id].found.depths);
            // The blueprint comes early, so that its materials are known for what they are.
            let Some(&place) = rng.pick(&floors[..floors.len().div_ceil(3)]) else { continue };
            let level = tuning.dawns_at.as_ref().map(|level| {
                level.roll(&Vars::default(), rng).clamp(1, rules.tuning.character.max_level.into())
                    as u8
            });
            self.blueprints.push((id, level));
            let place =
                Place::town(rules).filter(|_| rng.percent(tuning.for_sale.into())).unwrap_or(place);
            let written =
                rules.items.iter().find(|(_, kind)| level.is_none() && kind.blueprint == Some(id));
            self.plantings.extend(written.map(|(kind, _)| Planting {
                place,
                item: Item::plain(rules, kind, 1),
                guarded: false,
            }));
            if rng.percent(tuning.planted.into()) {
                self.plant_materials(rules, &rules[id], &floors, rng);
            }
        }
    }

    fn plant_materials(
        &mut self,
        rules: &Rules,
        blueprint: &Blueprint,
        floors: &[Place],
        rng: &mut Rng,
    ) {
        let materials = blueprint
            .materials
            .iter()
            .flat_map(|material| std::iter::repeat_n(Some(material), material.count.into()));
        let hoards = std::iter::repeat_n(None, if blueprint.gold > 0 { HOARDS.into() } else { 0 });
        for material in materials.chain(hoards) {
            let place = floors[rng.index(floors.len())];
            let item = match material {
                Some(material) if material.artifact => {
                    self.spare_artifact(rules, material, place, rng)
                }
                Some(material) => made_to_order(rules, material, place.depth(rules), rng),
                None => rules
                    .items
                    .iter()
                    .find(|(_, kind)| rules[kind.class].money)
                    .map(|(coin, _)| Item::plain(rules, coin, blueprint.gold.div_ceil(HOARDS))),
            };
            let guarded = rng.percent(rules.tuning.blueprints.guarded.into());
            self.plantings.extend(item.map(|item| Planting { place, item, guarded }));
        }
    }

    /// A fitting artifact of about this depth that the game does not hold yet.
    fn spare_artifact(
        &mut self,
        rules: &Rules,
        material: &ItemRequirement,
        place: Place,
        rng: &mut Rng,
    ) -> Option<Item> {
        let fitting = rules.artifacts.iter().filter(|(id, artifact)| {
            material.accepts_kind(artifact.base, &rules[artifact.base])
                && self.artifacts.get(*id).is_none()
        });
        let (id, _) = fitting.min_by_key(|(_, artifact)| {
            artifact.found.depths.0.0.abs_diff(place.depth(rules).0) / 10 + rng.index(3) as u8
        })?;
        *self.artifacts.entry(id) = Some(place);
        let item = self.artifact_at(rules, id, place);
        // It lies there as a planting, and so must not come up in that floor's loot as well.
        *self.artifacts.entry(id) = None;
        item
    }
}

fn made_to_order(
    rules: &Rules,
    material: &ItemRequirement,
    depth: Depth,
    rng: &mut Rng,
) -> Option<Item> {
    let kinds: Vec<_> = rules
        .items
        .iter()
        .filter(|(id, kind)| {
            material.accepts_kind(*id, kind) && (material.item.is_some() || kind.found.is_some())
        })
        .collect();
    let kind = rng.pick(&kinds)?.0;
    let mut item = if rules[kind].slot.is_some() {
        Item::plain(rules, kind, 1)
    } else {
        Item { count: 1, ..Item::roll(rules, kind, depth, rng) }
    };
    if let Some(group) = material.group {
        let occurring = |id: Id<Affix>| {
            Some((
                id,
                rules
                    .affix_table(kind)
                    .occurrence(rules, id)
                    .filter(|_| rules[id].group == group)?,
            ))
        };
        let options: Vec<_> = rules.affixes.ids().filter_map(occurring).collect();
        let (affix, occurrence) = rng
            .weighted(options.iter().map(|option| (option, option.1.frequency().at(depth) + 1)))?;
        let value = occurrence.value.roll(&Vars { depth: depth.0.into(), ..Vars::default() }, rng);
        item.attach(rules, ItemAffix::new(*affix, value.clamp(1, 1000) as i16));
    }
    if material.plus > 0 {
        item.attach(rules, ItemAffix::new(rules.tuning.items.enchantment, material.plus.into()));
    }
    // Nobody would know to keep it otherwise.
    item.reveal();
    Some(item)
}

impl Item {
    /// Whether what is known of it makes it one of these materials.
    pub fn meets_requirement(&self, rules: &Rules, material: &ItemRequirement) -> bool {
        material.accepts_kind(self.kind, &rules[self.kind])
            && material.artifact == self.artifact.is_some()
            && (material.group.is_none() || self.kept_affix(rules, material).is_some())
            && self.enchantment(rules).filter(|affix| affix.known).map_or(0, |affix| affix.value)
                >= material.plus.into()
    }

    /// What the finished work keeps of it.
    pub fn kept_affix(&self, rules: &Rules, material: &ItemRequirement) -> Option<ItemAffix> {
        self.affixes
            .iter()
            .find(|affix| affix.known && Some(rules[affix.id].group) == material.group)
            .copied()
    }
}
