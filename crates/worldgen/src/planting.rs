//! A game's blueprints, and the materials that its plan lays out for them.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Blueprint, ItemRequirement, MonsterKind};
use tickdelve_rules::{Depth, Id, Rng, Rules, Vars};

use crate::{DungeonPlan, Item, ItemAffix, Place};

const MOST_BLUEPRINTS: i32 = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Planting {
    pub place: Place,
    pub item: Item,
    pub(crate) guarded: bool,
    /// It does not lie about, but has to be taken from this monster.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carrier: Option<Id<MonsterKind>>,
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
        for number in 0..tuning.count.roll(&Vars::default(), rng).min(MOST_BLUEPRINTS) {
            let fresh = rules
                .blueprints
                .iter()
                .filter(|(id, _)| self.blueprints.iter().all(|held| held.0 != *id));
            let is_early =
                |blueprint: &Blueprint| number == 0 && blueprint.found.depths.0 < tuning.first_by;
            let has_early = fresh.clone().any(|(_, blueprint)| is_early(blueprint));
            let fitting = fresh.filter(|(_, blueprint)| is_early(blueprint) == has_early);
            let Some(id) =
                rng.weighted(fitting.map(|(id, blueprint)| (id, blueprint.found.weight.into())))
            else {
                break;
            };
            let (top, bottom) = rules[id].found.depths;
            let floors = floors_within(
                rules,
                (top, if has_early { bottom.min(tuning.first_by) } else { bottom }),
            );
            if floors.is_empty() {
                continue;
            }
            // The blueprint comes before its materials, so that they are known for what they are.
            let floors = &floors[rng.index(floors.len().div_ceil(3))..];
            let level = tuning.dawns_at.as_ref().map(|level| {
                level.roll(&Vars::default(), rng).clamp(1, rules.tuning.character.max_level.into())
                    as u8
            });
            self.blueprints.push((id, level));
            let place = Place::town(rules)
                .filter(|_| !has_early && rng.percent(tuning.for_sale.into()))
                .unwrap_or(floors[0]);
            let written =
                rules.items.iter().find(|(_, kind)| level.is_none() && kind.blueprint == Some(id));
            self.plantings.extend(written.map(|(kind, _)| Planting {
                place,
                item: Item::plain(rules, kind, 1),
                guarded: false,
                carrier: None,
            }));
            if rng.percent(tuning.planted.into()) {
                self.plant_materials(rules, &rules[id], floors, rng);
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
        for material in blueprint
            .materials
            .iter()
            .flat_map(|material| std::iter::repeat_n(material, material.count.into()))
        {
            let place = floors[rng.index(floors.len())];
            let item = if material.artifact {
                self.spare_artifact(rules, material, place, rng)
            } else {
                made_to_order(rules, material, place.depth(rules), rng)
            };
            let guarded = rng.percent(rules.tuning.blueprints.guarded.into());
            let carrier =
                material.item.filter(|&kind| rules[kind].found.is_none()).and_then(|kind| {
                    rules.monsters.ids().find(|&id| rules[id].drops.get(kind).is_some())
                });
            self.plantings.extend(item.map(|item| Planting { place, item, guarded, carrier }));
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
            material.accepts_kind(*id, kind)
                && (material.item.is_some()
                    || kind.found.is_some_and(|found| {
                        found.depths.0 <= rules.tuning.items.loot_depth(depth, 100)
                    }))
        })
        .collect();
    let kind = rng.pick(&kinds)?.0;
    let mut item = if rules[kind].slot.is_some() {
        Item::plain(rules, kind, 1)
    } else {
        Item { count: 1, ..Item::roll(rules, kind, depth, rng) }
    };
    if material.group.is_some_and(|group| !item.add_affix_of(rules, group, depth, rng)) {
        return None;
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
