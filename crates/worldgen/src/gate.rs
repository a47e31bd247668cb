//! Where each side branch leaves the first.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Branch, Material};
use tickdelve_rules::{Id, Rng, Rules};

use crate::planting::floors_within;
use crate::{Place, Seed};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gate {
    pub branch: Id<Branch>,
    /// The floor that holds its entrance.
    pub place: Place,
    /// Picks one of the entrance's tolls.
    luck: u8,
}

impl Gate {
    pub fn toll<'r>(&self, rules: &'r Rules) -> Option<&'r Material> {
        let tolls = &rules[self.branch].entrance.as_ref()?.tolls;
        tolls.get(usize::from(self.luck).checked_rem(tolls.len())?)
    }
}

pub(crate) fn deal(rules: &Rules, seed: &Seed) -> Vec<Gate> {
    let gate = |branch: Id<Branch>| {
        let entrance = rules[branch].entrance.as_ref()?;
        let mut rng = Rng::stream(seed.number(), format!("gate/{}", rules.key(branch)));
        let place = *rng.pick(&floors_within(rules, entrance.depths))?;
        let luck = rng.below(256) as u8;
        rng.percent(entrance.chance.into()).then_some(Gate { branch, place, luck })
    };
    rules.branches.ids().filter_map(gate).collect()
}
