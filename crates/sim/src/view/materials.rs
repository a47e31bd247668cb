//! Where the materials of a blueprint can be had. A blueprint tells which floors its materials lie on.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{ItemRequirement, MonsterKind};
use tickdelve_worldgen::{Place, Pos};

use super::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    pub place: Place,
    /// Where it was seen. Without this, it is still to be found.
    pub pos: Option<Pos>,
    /// The monster that it has to be taken from.
    pub carrier: Option<Id<MonsterKind>>,
}

impl View<'_> {
    /// One for each item that would serve, the shallowest first. `material` must be of a known blueprint.
    pub fn whereabouts(self, material: &ItemRequirement) -> Vec<Whereabouts> {
        let rules = self.rules;
        let here =
            self.piles().flat_map(|pos| self.pile(pos).map(move |item| (self.place(), pos, item)));
        let seen = here
            .chain(self.items_elsewhere())
            .filter(|(.., item)| {
                item.kind.is_some() && item.item.meets_requirement(rules, material)
            })
            .map(|(place, pos, _)| Whereabouts { place, pos: Some(pos), carrier: None });
        let unseen = self
            .plan
            .plantings()
            .iter()
            .enumerate()
            .filter(|(number, planting)| {
                !self.character.knowledge.seen_plantings.contains(number)
                    && planting.item.meets_requirement(rules, material)
            })
            .map(|(_, planting)| Whereabouts {
                place: planting.place,
                pos: None,
                carrier: planting.carrier,
            });
        let mut all = Vec::from_iter(seen.chain(unseen));
        all.sort_by_key(|whereabouts| whereabouts.place.depth(rules));
        all
    }
}
