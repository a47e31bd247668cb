//! A round of blows, and what decides each strike.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Props, Vars, prop};
use tickdelve_worldgen::Pos;

use super::Strike;
use super::odds::{absorb, block_chance};
use crate::actor::{Actor, Hook};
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
            if !self.blow(index, &mut target, number) {
                break;
            }
        }
        self.finish_round(index, target, count);
        if !slept || self.floor.actors[target].present {
            self.noise(at, self.rules.tuning.combat.melee_noise);
        }
    }

    /// One blow of a round, at `target` or at whoever takes its place. False if there is nobody to strike.
    #[inline]
    pub(crate) fn blow(&mut self, index: usize, target: &mut usize, number: usize) -> bool {
        let attacker = &self.floor.actors[index];
        let Some(strike) = attacker.strike(self.rules, number).filter(|_| attacker.present) else {
            return false;
        };
        let victim = &self.floor.actors[*target];
        if !victim.present || victim.pos.distance(attacker.pos) > strike.range {
            let Some(next) = self.foes_beside(index).next() else { return false };
            *target = next;
        }
        self.land(index, *target, strike.scaled(100 + self.flanking(index, *target)));
        if strike.cleave > 0 {
            let others: Vec<usize> =
                self.foes_beside(index).filter(|other| other != target).collect();
            others
                .into_iter()
                .for_each(|other| self.land(index, other, strike.scaled(strike.cleave)));
        }
        true
    }

    /// What follows the last of a round's `blows`.
    #[inline]
    pub(crate) fn finish_round(&mut self, index: usize, target: usize, blows: i32) {
        if !self.floor.actors[index].statuses.is_empty() {
            self.follow_up(index, target);
        }
        self.count_round(index, target, blows);
    }

    /// The extra attacks that follow a round.
    fn follow_up(&mut self, index: usize, target: usize) {
        for (extra, strike) in self.floor.actors[index].extra_attacks(self.rules) {
            let character = self.character(index);
            let mut affixes = extra
                .affixes_from
                .and_then(|id| character.built.get(id))
                .cloned()
                .unwrap_or_default();
            let vars = Vars { level: character.level.into(), ..Vars::default() };
            self.floor.rng.shuffle(&mut affixes);
            for number in 0..extra
                .strikes
                .roll(&vars, &mut self.floor.rng)
                .clamp(0, self.rules.tuning.time.most_blows.into())
            {
                let beside = |&other: &usize| {
                    self.floor.actors[other].present
                        && self.floor.actors[other].pos.distance(self.floor.actors[index].pos) == 1
                };
                let Some(victim) =
                    Some(target).filter(beside).or_else(|| self.foes_beside(index).next())
                else {
                    return;
                };
                self.land(
                    index,
                    victim,
                    Strike { apart: Some(affixes.get(number as usize).copied()), ..strike },
                );
            }
        }
    }

    pub(crate) fn foes_beside(&self, index: usize) -> impl Iterator<Item = usize> {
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
            _ if attacker.character().is_none() || strike.is_missile || victim.has(prop::DUMMY) => {
                (0, false)
            }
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
        if !attacker.present || !victim.present || self.floor.shields(attacker, victim) {
            return;
        }
        let close = !strike.is_missile && attacker.pos.distance(victim.pos) == 1;
        let chance = strike.chance_against(victim.props());
        let (strike, edge) = if let Some(own) = strike.apart {
            let mut edges = Props::new(self.rules);
            own.iter().for_each(|own| {
                own.grants(self.rules).for_each(|grants| edges.grant(grants, &own.vars()))
            });
            strike.honed(self.rules, &edges, victim.props())
        } else if attacker.derived.has_edge {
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
                self.trigger(target, TriggerEvent::Dodge, index, 0, None);
            }
            return;
        }

        let (strike, floor) = (strike.scaled(100 + stab), &mut *self.floor);
        let critical = floor.rng.percent(strike.critical);
        let roll = floor.rng.range(strike.least(), strike.damage) << u8::from(critical);
        let damage =
            absorb(self.rules, strike.harm, floor.actors[target].props(), roll, &mut floor.rng);
        let (with, stab, brand) =
            (strike.with, stab > 0, edge.and_then(|edge| self.rules[edge].brand));
        self.show_pair(index, target, |who, whom| Event::Hit {
            who,
            whom,
            with,
            damage,
            critical,
            stab,
            brand,
        });
        self.matters(index, edge.as_slice());
        self.resists(target, strike.harm);
        self.wound(target, damage, strike.harm.or(brand), &cause);
        self.apply(strike.effects, &Cause { damage, ..cause }, target);
        match strike.apart {
            None => self.trigger(index, TriggerEvent::Hit, target, damage, strike.harm),
            Some(own) => {
                let on_hit = own.iter().flat_map(|own| {
                    self.rules[own.id]
                        .triggers
                        .iter()
                        .filter(|trigger| trigger.on == TriggerEvent::Hit)
                        .map(|trigger| (trigger, own.value.into()))
                });
                let due = on_hit
                    .map(|(trigger, power)| Hook {
                        trigger,
                        power,
                        source: None,
                        secret: None,
                        of_status: false,
                    })
                    .collect();
                self.fire_hooks(index, due, target, damage);
            }
        }
        if close {
            self.trigger(target, TriggerEvent::Struck, index, damage, strike.harm);
        }
    }
}
