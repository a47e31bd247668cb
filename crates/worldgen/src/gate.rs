//! Where each side branch leaves the first.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Branch, ItemRequirement};
use tickdelve_rules::{Id, Rng, Rules};

use crate::planting::floors_within;
use crate::{Place, Seed};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BranchEntrance {
    pub branch: Id<Branch>,
    /// The floor that holds its entrance.
    pub place: Place,
    /// Picks one of the entrance's tolls.
    luck: u8,
}

impl BranchEntrance {
    pub fn toll<'r>(&self, rules: &'r Rules) -> Option<&'r ItemRequirement> {
        let tolls = &rules[self.branch].entrance.as_ref()?.tolls;
        tolls.get(usize::from(self.luck).checked_rem(tolls.len())?)
    }
}

pub(crate) fn deal(rules: &Rules, seed: &Seed) -> Vec<BranchEntrance> {
    let gate = |branch: Id<Branch>| {
        let entrance = rules[branch].entrance.as_ref()?;
        let mut rng = Rng::stream(seed.number(), format!("gate/{}", rules.key(branch)));
        let place = *rng.pick(&floors_within(rules, entrance.depths))?;
        let luck = rng.below(256) as u8;
        rng.percent(entrance.chance.into()).then_some(BranchEntrance { branch, place, luck })
    };
    rules.branches.ids().filter_map(gate).collect()
}
