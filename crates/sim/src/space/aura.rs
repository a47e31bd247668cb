//! Auras: areas that move with a creature, and lay a status on those within.

use tickdelve_rules::schema::{Aura, AuraTargets, Status};
use tickdelve_rules::{Id, Rules, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::Event;
use crate::actor::Actor;
use crate::floor::Floor;
use crate::stage::Stage;

impl Actor {
    /// Each aura that it has, with its radius.
    pub(crate) fn emitted<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = (&'r Aura, i32)> {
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
pub(crate) fn hushes(rules: &Rules, aura: &Aura) -> bool {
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
                .emitted(rules)
                .filter(move |(_, radius)| owner.pos.distance(pos) <= *radius)
                .map(move |(aura, _)| (owner, aura))
        })
    }

    pub(crate) fn count_emitters(&mut self) {
        self.cache.emitters.clear();
        self.cache
            .emitters
            .extend((0..self.actors.len()).filter(|&index| self.actors[index].derived.emits));
    }
}

impl Stage<'_> {
    /// Brings everyone up to date with the auras that they stand in.
    #[inline]
    pub(crate) fn spread_auras(&mut self) {
        if self.floor.actors.iter().any(|actor| actor.derived.emits || !actor.auras.is_empty()) {
            self.floor.count_emitters();
            (0..self.floor.actors.len()).for_each(|index| self.feel_auras(index));
        }
    }

    #[inline]
    pub(crate) fn carry_auras(&mut self, mover: usize) {
        if self.floor.actors[mover].derived.emits {
            self.spread_auras();
        } else if !self.floor.cache.emitters.is_empty() {
            self.feel_auras(mover);
        }
    }

    fn feel_auras(&mut self, index: usize) {
        let (rules, actor) = (self.rules, &self.floor.actors[index]);
        let over = self.floor.auras_over(rules, actor.pos).filter(|(owner, aura)| {
            let spared = self.floor.shields(owner, actor)
                && (self.floor.safe || !self.floor.are_comrades(owner.patron(), actor.patron()));
            !spared && actor.is_subject_to(rules, aura, owner)
        });
        let mut felt: Vec<Id<Status>> = over.map(|(_, aura)| aura.status).collect();
        felt.sort_by_key(|&id| rules.key(id));
        felt.dedup();
        if felt == actor.auras || !actor.present {
            return;
        }
        let before = std::mem::replace(&mut self.floor.actors[index].auras, felt.clone());
        self.refresh(index);
        let who = crate::Who::You;
        felt.iter()
            .filter(|id| !before.contains(id))
            .for_each(|&status| self.tell(index, Event::Status { who, status }));
        before
            .iter()
            .filter(|id| !felt.contains(id))
            .for_each(|&status| self.tell(index, Event::StatusEnded { who, status }));
    }
}
