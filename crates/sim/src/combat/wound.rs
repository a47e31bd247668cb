//! Losing health, and dying.

use tickdelve_rules::schema::{Harm, TriggerEvent};
use tickdelve_rules::{Aut, Id, Vars, prop};

use super::odds::absorb;
use crate::effects::Cause;
use crate::religion::Doing;
use crate::stage::Stage;
use crate::{Awareness, Event, Feat, Side, Source, Who};

/// A kill is worth a line in the timeline when the monster is this many levels above its killer.
const NOTABLE_GAP: u8 = 5;

impl Stage<'_> {
    /// Damage from anything but a strike, before armour and resistance.
    pub(crate) fn harm(
        &mut self,
        target: usize,
        amount: i32,
        harm: Option<Id<Harm>>,
        cause: &Cause,
    ) {
        let floor = &mut *self.floor;
        let damage = absorb(self.rules, harm, floor.actors[target].props(), amount, &mut floor.rng);
        if damage > 0 || cause.announced {
            let by = match cause.source {
                Source::Terrain(_) | Source::Cloud(_) | Source::Meter(_) => Some(cause.source),
                _ => None,
            };
            self.show(target, |who| Event::Hurt { who, damage, harm, by });
        }
        self.resists(target, harm);
        self.wound(target, damage, harm, cause);
    }

    /// Being harmed shows any resistance to that harm, or any weakness.
    pub(super) fn resists(&mut self, target: usize, harm: Option<Id<Harm>>) {
        self.matters(target, harm.and_then(|harm| self.rules[harm].resistance).as_slice());
    }

    pub(super) fn wound(
        &mut self,
        target: usize,
        damage: i32,
        harm: Option<Id<Harm>>,
        cause: &Cause,
    ) {
        self.stake_claim(target, cause);
        let victim = &self.floor.actors[target];
        if let Some(harm) = harm.filter(|_| self.floor.cache.reactive.has(victim.pos)) {
            // Fire that a player set on a monster is still theirs, when it spreads from that.
            let claim =
                victim.monster().and_then(|monster| monster.claim).filter(|_| self.floor.shared);
            self.touch_terrain([victim.pos], harm, self.culprit(cause).or(claim));
            cause.user.into_iter().for_each(|user| self.trace_unleashing(user));
        }
        let actor = &mut self.floor.actors[target];
        // One whose own death is still playing out cannot die again.
        if actor.hp <= 0 || !actor.present {
            return;
        }
        if actor.has(prop::DUMMY) {
            let striker = cause.user.and_then(|user| self.floor.actors[user].character_mut());
            return striker.into_iter().for_each(|striker| {
                striker.drill.damage = striker.drill.damage.saturating_add(damage.unsigned_abs())
            });
        }
        // Nothing kills in the town.
        let spared = self.floor.safe && actor.character().is_some()
            || harm.is_some_and(|harm| self.rules[harm].never_fatal);
        actor.hp = (actor.hp - damage).max(i32::from(spared));
        if actor.hp == 0 {
            return self.die(target, harm, cause);
        }
        if damage > 0 {
            if actor.hp * 2 < actor.max_hp() {
                self.interrupt(target);
            }
            self.end_statuses(target, |_, status| status.ends_when_hurt);
            harm.into_iter().for_each(|harm| self.spoil(target, harm, damage));
        }
        self.provoke(target, cause);
        if damage > 0 {
            self.trigger(target, TriggerEvent::Hurt, target, damage, harm);
        }
    }

    fn stake_claim(&mut self, target: usize, cause: &Cause) {
        let claim = cause
            .user
            .map(|user| &self.floor.actors[user])
            .filter(|user| user.side == Side::Players)
            .and_then(|user| user.patron());
        let victim = &mut self.floor.actors[target];
        if let (Some(_), Side::Dungeon, Some(monster)) = (claim, victim.side, victim.monster_mut())
        {
            monster.claim = claim;
        }
    }

    /// Makes a creature aware that it is under attack.
    pub(crate) fn provoke(&mut self, target: usize, cause: &Cause) {
        self.stake_claim(target, cause);
        let actors = &self.floor.actors;
        let Some(user) = cause.user.filter(|&user| actors[user].side != actors[target].side) else {
            return;
        };
        let from = actors[user].pos;
        if !actors[target].present || actors[target].has(prop::DUMMY) {
            return;
        }
        if actors[target].monster().is_some() {
            return self.rouse(target, Awareness::Hunting, from);
        }
        self.interrupt(target);
        if !self.sees(target, user) && from.distance(self.floor.actors[target].pos) == 1 {
            self.character_mut(target).knowledge.unseen_attacker = Some(from);
        }
    }

    fn die(&mut self, index: usize, harm: Option<Id<Harm>>, cause: &Cause) {
        self.trigger(index, TriggerEvent::Death, index, 0, harm);
        let actor = &self.floor.actors[index];
        if actor.hp > 0 || !actor.present {
            return;
        }
        let fallen = actor.character().is_some() && self.would_only_fall(index);
        match cause.user.filter(|&user| user != index) {
            Some(killer) => {
                self.show_pair(index, killer, |who, by| Event::Died { who, by, fallen })
            }
            None => self.show(index, |who| Event::Died { who, by: Who::Unseen, fallen }),
        }
        if self.floor.actors[index].character().is_some() {
            return self.fall(index, cause.source);
        }
        if self.floor.shared {
            self.share_prize(index);
        }
        self.spill(index);
        self.withdraw(index);
        if self.floor.actors[index].side == Side::Dungeon {
            self.credit(index);
            if let Some(killer) = cause.user.filter(|_| !self.monster(index).conjured) {
                let level = self.floor.actors[index].level(self.rules);
                self.trigger(killer, TriggerEvent::Kill, index, level, None);

                self.learn_what_stirs(killer);
            }
        }
    }

    /// Who gains by a death: every player on the floor or, in a shared world, the party that last hurt it.
    fn victors(&self, slain: usize) -> Vec<usize> {
        let earned = |&player: &usize| {
            let actor = &self.floor.actors[player];
            actor.hp > 0
                && (!self.floor.shared
                    || self.floor.are_comrades(actor.patron(), self.monster(slain).claim))
        };
        self.floor.cache.players.iter().copied().filter(earned).collect()
    }

    /// Each of the victors gets a prize of their own, so that every character can win.
    fn share_prize(&mut self, slain: usize) {
        let Some(prize) =
            self.rules[self.floor.place.branch].finale.as_ref().map(|finale| finale.prize)
        else {
            return;
        };
        let Some(item) =
            self.monster_mut(slain).carried.extract_if(.., |item| item.kind == prize).next()
        else {
            return;
        };
        for victor in self.victors(slain) {
            if self.character(victor).pack.iter().all(|carried| carried.item.kind != prize)
                && let Err(item) = self.stow(victor, item.clone())
            {
                self.lay(self.floor.actors[victor].pos, item);
            }
        }
    }

    fn credit(&mut self, slain: usize) {
        let (id, conjured, depth) =
            (self.monster(slain).kind, self.monster(slain).conjured, self.depth());
        let kind = &self.rules[id];
        let worth = self
            .rules
            .tuning
            .monster
            .experience
            .value(&Vars { level: kind.level.into(), ..Vars::default() });
        let victors = if conjured { Vec::new() } else { self.victors(slain) };
        // Two get three quarters each, and no party gets under half.
        let count = victors.len().max(1) as u64;
        let experience = ((worth.max(0) as u64 * u64::from(kind.experience) / 100) * (count + 1))
            .div_ceil(2 * count)
            .min(u32::MAX.into()) as u32;
        for player in victors {
            let character = self.character_mut(player);
            // A shared world's floors are made anew, but each character slays a unique only once.
            if kind.unique
                && character.timeline.iter().any(|milestone| milestone.feat == Feat::Slew(id))
            {
                continue;
            }
            character.tally.kills += 1;
            if kind.unique || kind.level >= character.level.saturating_add(NOTABLE_GAP) {
                character.note(depth, Feat::Slew(id));
            }
            self.award(player, experience);
            self.recharge_devices(player, Aut::ZERO, 1);
            if self.character(player).faith.is_some() {
                let (victim, worshipper) = (&self.floor.actors[slain], &self.floor.actors[player]);
                let doing = Doing::Kill {
                    props: victim.props().clone(),
                    level: victim.level(self.rules),
                    lead: victim.lead_over(self.rules, worshipper),
                };
                self.judge(player, &doing);
            }
        }
    }

    /// Drops what a monster carries.
    pub(crate) fn spill(&mut self, index: usize) {
        let pos = self.floor.actors[index].pos;
        for item in std::mem::take(&mut self.monster_mut(index).carried) {
            self.lay(pos, item);
        }
    }
}
