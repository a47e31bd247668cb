//! Shooting and throwing.

use tickdelve_worldgen::Pos;

use super::Strike;
use crate::space::Shot;
use crate::stage::Stage;
use crate::{Event, Manner};

impl Stage<'_> {
    pub(crate) fn shoot(&mut self, index: usize, target: Pos) {
        let Some(strike) = self.floor.actors[index].strike(self.rules, 0) else { return };
        for _ in 0..strike.count {
            self.loose(index, target, strike);
            if !self.floor.cache.occupied.has(target) || !self.floor.actors[index].present {
                break;
            }
        }
        self.floor
            .actor_at(target)
            .into_iter()
            .for_each(|victim| self.count_round(index, victim, strike.count));
    }

    pub(crate) fn throw(&mut self, index: usize, letter: char, target: Pos) {
        let Some(item) = self.character_mut(index).pack.take(letter, 1) else { return };
        let strike = self.floor.actors[index].throw(self.rules, &item);
        self.refresh(index);
        let end = strike.map_or(target, |strike| self.loose(index, target, strike));
        let breaks = self.rules[item.kind].weapon.as_ref().map_or(0, |weapon| weapon.breaks);
        if !self.floor.rng.percent(breaks.into()) {
            self.let_fall(index, end, item);
        }
    }

    /// Returns where the missile comes down.
    pub(crate) fn loose(&mut self, index: usize, target: Pos, strike: Strike<'_>) -> Pos {
        let from = self.floor.actors[index].pos;
        let path = Shot::missile(from, target, strike.range).path(&*self.floor);
        let end = path.last().copied().unwrap_or(from);
        if let Manner::Weapon(kind) = strike.with {
            let colour =
                self.rules[kind].colour.unwrap_or(self.rules[self.rules[kind].class].colour);
            self.show_cells(&path, |cells| Event::Flash { cells, colour, burst: false });
        }
        if let Some(victim) = self.floor.actor_at(end).filter(|&victim| victim != index) {
            self.land(index, victim, strike.at_distance(self.rules, from.distance(end)));
        }
        let silent = matches!(strike.with, Manner::Weapon(kind) if self.rules[kind].weapon.as_ref().is_some_and(|weapon| weapon.silent));
        if !silent {
            self.noise(end, self.rules.tuning.combat.missile_noise);
        }
        end
    }
}
