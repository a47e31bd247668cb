//! The cloud on one cell.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Cloud;
use tickdelve_rules::{Aut, Id, Rules};
use tickdelve_worldgen::Pos;

use crate::state::actor::{Actor, DamageSource, Side};
use crate::state::floor::Floor;

/// The cloud on one cell.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CloudCell {
    pub(crate) id: Id<Cloud>,
    pub(crate) left: Aut,
    pub(crate) power: u8,
    pub(crate) source: DamageSource,
    pub(crate) spares: Option<Side>,
    /// In a shared world, the number of the only character that it can harm.
    pub(crate) maker: Option<u32>,
}

impl CloudCell {
    fn works_on(&self, rules: &Rules, actor: &Actor) -> bool {
        let cloud = &rules[self.id];
        let anothers = self.maker.is_some()
            && actor.side == Side::Players
            && actor.owning_player() != self.maker;
        !anothers
            && !cloud.effects.is_empty()
            && self.spares != Some(actor.side)
            && !actor.props().has_any(&cloud.harmless_to)
    }
}

impl Floor {
    /// The cloud on a cell, if it would do something to `actor`.
    #[inline]
    pub(crate) fn harmful_cloud_at(
        &self,
        rules: &Rules,
        pos: Pos,
        actor: &Actor,
    ) -> Option<&CloudCell> {
        self.clouds.get(&pos).filter(|cloud_cell| cloud_cell.works_on(rules, actor))
    }
}
