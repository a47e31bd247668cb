//! The one way in which time passes on a floor.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Aut, prop};

use super::Rounding;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Awareness, Event, Source};

impl Stage<'_> {
    pub(crate) fn advance(&mut self, aut: Aut, rounding: Rounding) {
        for seat in 0..self.floor.cache.players.len() {
            self.character_mut(self.floor.cache.players[seat]).tally.aut += u64::from(aut.0);
        }
        self.spread_auras();
        // Monsters answer before anything wears off, so that the time strip holds.
        self.run_monsters(aut, rounding);
        let elapsed = self.floor.into_turn + aut.0;
        self.floor.into_turn = elapsed % Aut::TURN.0;
        for index in 0..self.floor.actors.len() {
            for _ in 0..elapsed / Aut::TURN.0 {
                self.each_turn(index);
            }
            if self.floor.actors[index].present {
                self.age(index, aut);
            }
        }
        if !self.floor.clouds.is_empty() {
            self.age_clouds(aut, elapsed / Aut::TURN.0);
        }
    }

    #[inline]
    fn each_turn(&mut self, index: usize) {
        let actor = &self.floor.actors[index];
        let is_leaving = || actor.character().is_some_and(|character| character.passage.is_some());
        if actor.present && self.floor.cache.hazards.has(actor.pos) && !is_leaving() {
            let peril = self.floor.map.at(actor.pos).filter(|&terrain| !actor.can_enter(terrain));
            if let Some(terrain) = peril {
                self.interrupt(index);
                let cause = Cause::impersonal(
                    Source::Terrain(terrain),
                    self.floor.actors[index].level(self.rules),
                );
                self.apply(&self.rules[terrain].peril, &cause, index);
            }
        }
        if !self.floor.clouds.is_empty() {
            self.breathe(index);
        }
        self.trigger(index, TriggerEvent::Turn, index, 0, None);
        let zone = self.floor.zone(self.rules);
        if !zone.haunts.is_empty() && self.floor.actors[index].character().is_some() {
            self.apply(
                &zone.haunts,
                &Cause::impersonal(Source::Terrain(zone.ground), self.terrain_power()),
                index,
            );
        }
    }

    /// Everything about one actor that advances by aut.
    #[inline]
    pub(crate) fn age(&mut self, index: usize, aut: Aut) {
        let actor = &mut self.floor.actors[index];
        let before = actor.hp;
        if actor.hp < actor.max_hp() {
            let healing = actor.healing.saturating_add(actor.derived.regen.saturating_mul(aut.0));
            actor.hp = (actor.hp + (healing / 1000) as i32).min(actor.max_hp());
            actor.healing = healing % 1000;
        }
        let healed = actor.hp - before;
        if !actor.cooldowns.is_empty() {
            actor.cooldowns.retain(|_, left| {
                *left -= aut;
                *left > Aut::ZERO
            });
        }
        if !actor.statuses.is_empty() {
            self.age_statuses(index, aut);
        }
        let Some(monster) = self.floor.actors[index].monster_mut() else {
            return self.age_character(index, aut, healed);
        };
        monster.patience -= aut;
        if let Some(left) = &mut monster.lifespan {
            *left -= aut;
            if *left == Aut::ZERO {
                self.dismiss(index);
            }
        }
    }

    fn age_character(&mut self, index: usize, aut: Aut, healed: i32) {
        self.recharge_devices(index, aut, 0);
        let actor = &self.floor.actors[index];
        let (max_mp, mana_percent) =
            (actor.get(prop::MAX_MP), 100 + actor.get(prop::MANA_REGEN).max(-100));
        let mana = &mut self.character_mut(index).mana;
        let thousandths = i64::from(mana.carry)
            + i64::from(aut.0) * i64::from(7 + max_mp / 2) * i64::from(mana_percent) / 100;
        let regained = (thousandths / 1000).min((max_mp - mana.points).into()) as i32;
        mana.points += regained;
        mana.carry = if mana.points < max_mp { (thousandths % 1000) as i32 } else { 0 };
        self.drain_meters(index, aut, healed + regained.max(0));
        self.age_faith(index, aut);
        self.tend_companion(index);
    }

    /// Lets the monsters of a floor that stood still recover for the time that it did.
    pub(crate) fn catch_up(&mut self, aut: Aut) {
        self.age_clouds(aut, 0);
        for index in 0..self.floor.actors.len() {
            let Some(monster) = self.floor.actors[index].monster_mut() else { continue };
            monster.windup = None;
            if monster.patience < aut
                && matches!(monster.awareness, Awareness::Hunting | Awareness::Searching)
            {
                monster.awareness = Awareness::Wandering;
            }
            self.age(index, aut);
        }
    }

    pub(crate) fn dismiss(&mut self, index: usize) {
        self.show(index, |who| Event::Vanished { who });
        self.spill(index);
        self.withdraw(index);
    }
}
