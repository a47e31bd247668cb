//! Auras: areas that move with a creature, and give a status to those inside.

use tickdelve_rules::schema::{Aura, AuraTargets};
use tickdelve_rules::{Rules, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::Actor;
use crate::state::floor::Floor;

impl Actor {
    /// Each aura that it has, with its radius.
    pub(crate) fn active_auras<'r>(
        &self,
        rules: &'r Rules,
    ) -> impl Iterator<Item = (&'r Aura, i32)> {
        let own = rules.auras().iter().filter(|&&radius| self.derived.emits && self.has(radius));
        own.filter_map(|&radius| Some((rules[radius].aura.as_ref()?, self.get(radius))))
    }

    /// Whether this aura of `owner` is one that it would feel.
    pub(crate) fn is_subject_to(&self, rules: &Rules, aura: &Aura, owner: &Self) -> bool {
        let meant = match aura.affects {
            AuraTargets::Everyone => true,
            AuraTargets::Foes => self.side != owner.side,
            AuraTargets::Friends => self.side == owner.side,
        };
        meant && !self.props().has_any(&rules[aura.status].blocked_by)
    }
}

/// Whether nothing makes a noise within it.
pub(crate) fn is_silence(rules: &Rules, aura: &Aura) -> bool {
    rules[aura.status]
        .props
        .get(prop::SILENT)
        .is_some_and(|amount| amount.value(&Vars { power: 1, ..Vars::default() }) > 0)
}

impl Floor {
    /// Each aura that covers a cell, with its owner.
    pub(crate) fn auras_over<'r>(
        &self,
        rules: &'r Rules,
        pos: Pos,
    ) -> impl Iterator<Item = (&Actor, &'r Aura)> {
        let owners = self
            .cache
            .emitters
            .iter()
            .map(|&index| &self.actors[index])
            .filter(|owner| owner.present);
        owners.flat_map(move |owner| {
            owner
                .active_auras(rules)
                .filter(move |(_, radius)| owner.pos.distance(pos) <= *radius)
                .map(move |(aura, _)| (owner, aura))
        })
    }

    pub(crate) fn count_emitters(&mut self) {
        let indexes = self.actor_indexes();
        self.cache.emitters.clear();
        self.cache.emitters.extend(indexes.filter(|&index| self.actors[index].derived.emits));
    }
}
