//! A round of blows, and what decides each strike.

use tickdelve_rules::prop;
use tickdelve_rules::schema::Occasion;
use tickdelve_worldgen::Pos;

use super::Strike;
use super::odds::{absorb, block_chance};
use crate::actor::Actor;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Awareness, Event};

/// The extra damage of a blow on a sleeper.
pub(crate) fn stab_percent(attacker: &Actor) -> i32 {
    50 + 20 * attacker.get(prop::STAB).max(0)
}

impl Stage<'_> {
    /// Blows that the target does not live to take go to another enemy alongside.
    pub(crate) fn melee(&mut self, index: usize, at: Pos) {
        let Some(mut target) = self.floor.actor_at(at).filter(|&target| target != index) else {
            return self.tell(index, Event::Whiffed);
        };
        let slept = self.floor.actors[target].awareness() == Awareness::Asleep;
        let count = self.floor.actors[index].strike(self.rules, 0).map_or(0, |strike| strike.count);
        for number in 0..count as usize {
            let attacker = &self.floor.actors[index];
            let Some(strike) = attacker.strike(self.rules, number).filter(|_| attacker.present)
            else {
                break;
            };
            let victim = &self.floor.actors[target];
            if !victim.present || victim.pos.distance(attacker.pos) > strike.range {
                let Some(next) = self.foes_beside(index).next() else { break };
                target = next;
            }
            self.land(index, target, strike.scaled(100 + self.flanking(index, target)));
            if strike.cleave > 0 {
                let others: Vec<usize> =
                    self.foes_beside(index).filter(|&other| other != target).collect();
                others
                    .into_iter()
                    .for_each(|other| self.land(index, other, strike.scaled(strike.cleave)));
            }
        }
        if !slept || self.floor.actors[target].present {
            self.noise(at, self.rules.tuning.combat.melee_noise);
        }
    }

    fn foes_beside(&self, index: usize) -> impl Iterator<Item = usize> {
        let actor = &self.floor.actors[index];
        let beside = actor.pos.neighbours().filter_map(|pos| self.floor.actor_at(pos));
        beside.filter(|&other| {
            self.floor.actors[other].side != actor.side
                && actor.perceives(&self.floor.actors[other])
        })
    }

    fn flanking(&self, index: usize, target: usize) -> i32 {
        let bonus = self.floor.actors[index].get(prop::FLANKER);
        if bonus > 0 && self.foes_beside(target).any(|other| other != index) { bonus } else { 0 }
    }

    /// The extra damage of a stab, in percent, and whether it cannot miss.
    fn stab(&self, index: usize, target: usize, strike: &Strike<'_>) -> (i32, bool) {
        let (attacker, victim) = (&self.floor.actors[index], &self.floor.actors[target]);
        let bonus = stab_percent(attacker);
        match victim.awareness() {
            _ if attacker.character().is_none() || strike.is_missile => (0, false),
            _ if victim.has(prop::HELPLESS) => (bonus, true),
            Awareness::Asleep => (bonus, true),
            Awareness::Wandering | Awareness::Searching => (bonus / 2, false),
            Awareness::Hunting | Awareness::Lurking => (0, false),
        }
    }

    /// `Some` if the attack is stopped, holding whether a block did it.
    pub(crate) fn defend(&mut self, target: usize, chance: i32) -> Option<bool> {
        if !self.floor.rng.percent(chance) {
            return Some(false);
        }
        self.floor.rng.percent(block_chance(self.floor.actors[target].props())).then_some(true)
    }

    pub(super) fn land(&mut self, index: usize, target: usize, strike: Strike<'_>) {
        let (attacker, victim) = (&self.floor.actors[index], &self.floor.actors[target]);
        if !attacker.present || !victim.present {
            return;
        }
        let close = !strike.is_missile && attacker.pos.distance(victim.pos) == 1;
        let chance = strike.chance_against(victim.props());
        let (strike, edge) = if attacker.derived.has_edge {
            strike.honed(self.rules, attacker.props(), victim.props())
        } else {
            (strike, None)
        };
        let (stab, sure) = self.stab(index, target, &strike);
        let cause = Cause { power: strike.power, ..self.cause(index) };
        if let Some(blocked) = if sure { None } else { self.defend(target, chance) } {
            self.show_pair(index, target, |who, whom| Event::Missed { who, whom, blocked });
            self.provoke(target, &cause);
            if close && !blocked {
                self.trigger(target, Occasion::Dodge, index, 0, None);
            }
            return;
        }

        let (strike, floor) = (strike.scaled(100 + stab), &mut *self.floor);
        let critical = floor.rng.percent(strike.critical);
        let roll = floor.rng.range(strike.least(), strike.damage) << u8::from(critical);
        let damage =
            absorb(self.rules, strike.harm, floor.actors[target].props(), roll, &mut floor.rng);
        let (with, stab) = (strike.with, stab > 0);
        self.show_pair(index, target, |who, whom| Event::Hit {
            who,
            whom,
            with,
            damage,
            critical,
            stab,
        });
        self.matters(index, edge.as_slice());
        self.resists(target, strike.harm);
        self.wound(
            target,
            damage,
            strike.harm.or(edge.and_then(|edge| self.rules[edge].brand)),
            &cause,
        );
        self.apply(strike.effects, &Cause { damage, ..cause }, target);
        self.trigger(index, Occasion::Hit, target, damage, strike.harm);
        if close {
            self.trigger(target, Occasion::Struck, index, damage, strike.harm);
        }
    }
}
