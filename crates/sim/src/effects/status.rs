//! Statuses, healing and lasting gains.

use tickdelve_rules::schema::{Status, Tag, Tone};
use tickdelve_rules::{Aut, Id, Prop, Rules, prop};

use super::Cause;
use crate::actor::Actor;
use crate::stage::Stage;
use crate::{ActiveStatus, Event};

/// How long before it ends a player is told of a status that they may be relying on.
const NOTICE: Aut = Aut(60);

/// The chance that a contested status takes hold, in percent.
pub(crate) fn contest_chance(potency: i32, will: i32) -> i32 {
    (65 + 5 * (potency - will)).clamp(0, 95)
}

impl Actor {
    /// Takes time off its passing statuses, and leaves those that have run out in place.
    #[inline]
    pub(crate) fn age_statuses(&mut self, rules: &Rules, aut: Aut) {
        for active in self.statuses.iter_mut().filter(|active| !rules[active.id].lasting) {
            active.left -= aut;
        }
    }
}

impl Stage<'_> {
    pub(super) fn throws_off(&mut self, target: usize, status: Id<Status>, cause: &Cause) -> bool {
        let actor = &self.floor.actors[target];
        let immune = actor.props().has_any(&self.rules[status].blocked_by);
        let resisted = !immune
            && !self.floor.rng.percent(contest_chance(cause.potency, actor.get(prop::WILL)));
        if resisted && cause.announced {
            self.show(target, |who| Event::Resisted { who });
        }
        resisted
    }

    /// A further dose adds its power, and lasts as long as the longer of the two.
    pub(crate) fn inflict(
        &mut self,
        target: usize,
        id: Id<Status>,
        turns: i32,
        power: i32,
        cause: &Cause,
    ) {
        let status = &self.rules[id];
        if self.floor.actors[target].props().has_any(&status.blocked_by) {
            if cause.announced {
                self.show(target, |who| Event::Unaffected { who });
            }
            return self.matters(target, &status.blocked_by);
        }
        if turns <= 0 || power <= 0 {
            return;
        }
        let rules = self.rules;
        self.end_statuses(target, |other, entry| other != id && status.replaces(rules, entry));
        let (left, power) = (Aut::turns(turns), power.min(status.stacks.into()) as u16);
        match self.floor.actors[target].statuses.iter_mut().find(|active| active.id == id) {
            Some(active) => {
                active.left = active.left.max(left);
                let grows = status.lasting && active.power < status.stacks;
                active.power = active.power.saturating_add(power).min(status.stacks);
                if grows {
                    self.show(target, |who| Event::Deepened { who, status: id });
                }
            }
            None => {
                self.floor.actors[target].statuses.push(ActiveStatus {
                    id,
                    left,
                    power,
                    source: cause.source,
                });
                self.show(target, |who| Event::Status { who, status: id });
                if status.tone == Tone::Bad {
                    self.interrupt(target);
                }
            }
        }
        self.refresh(target);
        if status.lasting {
            self.shed_gear(target);
        }
    }

    /// Ends statuses early, without what would follow their running out.
    pub(crate) fn end_statuses(
        &mut self,
        index: usize,
        ends: impl Fn(Id<Status>, &Status) -> bool,
    ) {
        let rules = self.rules;
        self.remove_statuses(index, |active| ends(active.id, &rules[active.id]));
    }

    pub(crate) fn age_statuses(&mut self, index: usize, aut: Aut) {
        self.warn_of_expiry(index, aut);
        self.floor.actors[index].age_statuses(self.rules, aut);
        for ended in self.remove_statuses(index, |active| active.left == Aut::ZERO) {
            let cause =
                Cause { power: ended.power.into(), source: ended.source, ..self.cause(index) };
            self.apply(&self.rules[ended.id].then, &cause, index);
        }
    }

    /// Tells a player in good time that a status which lets them cross some terrain is ending.
    #[inline]
    fn warn_of_expiry(&mut self, index: usize, aut: Aut) {
        let (rules, actor) = (self.rules, &self.floor.actors[index]);
        let protects = |id: Id<Status>| {
            let mut needs = rules.terrains.iter().flat_map(|(_, terrain)| &terrain.needs);
            !rules[id].lasting && needs.any(|&need| rules[id].props.get(need).is_some())
        };
        let is_due = |left: Aut| left > NOTICE && left.0 <= NOTICE.0.saturating_add(aut.0);
        let mut statuses = actor.statuses.iter();
        let Some(ending) = statuses.find(|active| is_due(active.left) && protects(active.id))
        else {
            return;
        };
        let is_relied_on = self.floor.cache.hazards.has(actor.pos);
        self.tell(index, Event::Expiring { status: ending.id });
        if is_relied_on {
            self.interrupt(index);
        }
    }

    fn remove_statuses(
        &mut self,
        index: usize,
        ends: impl FnMut(&mut ActiveStatus) -> bool,
    ) -> Vec<ActiveStatus> {
        let ended: Vec<ActiveStatus> =
            self.floor.actors[index].statuses.extract_if(.., ends).collect();
        if !ended.is_empty() {
            self.refresh(index);
            ended.iter().for_each(|active| {
                self.show(index, |who| Event::StatusEnded { who, status: active.id })
            });
        }
        ended
    }

    pub(super) fn inflict_any(&mut self, target: usize, tag: Id<Tag>, turns: i32, cause: &Cause) {
        let actor = &self.floor.actors[target];
        let could_take = |&(id, status): &(Id<Status>, &Status)| {
            status.tags.contains(&tag)
                && !actor.props().has_any(&status.blocked_by)
                && actor.status(id).is_none_or(|active| active.power < status.stacks)
        };
        let open: Vec<Id<Status>> =
            self.rules.statuses.iter().filter(could_take).map(|(id, _)| id).collect();
        match self.floor.rng.pick(&open) {
            Some(&id) => self.inflict(target, id, turns, 1, cause),
            None if cause.announced => self.show(target, |who| Event::Unaffected { who }),
            None => {}
        }
    }

    pub(super) fn ease(&mut self, index: usize, tag: Id<Tag>, doses: i32) {
        let (rules, floor, mut eased) = (self.rules, &mut *self.floor, Vec::new());
        let statuses = &mut floor.actors[index].statuses;
        for _ in 0..doses.min(1000) {
            let open: Vec<usize> = (0..statuses.len())
                .filter(|&at| statuses[at].power > 0 && rules[statuses[at].id].tags.contains(&tag))
                .collect();
            let Some(&at) = floor.rng.pick(&open) else { break };
            statuses[at].power -= 1;
            eased.extend(Some(statuses[at].id).filter(|id| !eased.contains(id)));
        }
        self.remove_statuses(index, |active| active.power == 0);
        self.refresh(index);
        eased.retain(|&id| self.floor.actors[index].status(id).is_some());
        eased.into_iter().for_each(|status| self.tell(index, Event::Eased { status }));
    }

    pub(crate) fn shift_mana(&mut self, index: usize, amount: i32) {
        let most = self.floor.actors[index].get(prop::MAX_MP);
        if let Some(character) = self.floor.actors[index].character_mut() {
            character.mana.points = character.mana.points.saturating_add(amount).min(most).max(0);
        }
    }

    pub(super) fn heal(&mut self, index: usize, amount: i32, announced: bool) {
        let actor = &mut self.floor.actors[index];
        let amount = amount.min(actor.max_hp() - actor.hp).max(0);
        actor.hp += amount;
        if amount > 0 && announced {
            self.show(index, |who| Event::Healed { who, amount });
        }
    }

    pub(crate) fn gain(&mut self, index: usize, prop: Prop, amount: i32) {
        let Some(character) = self.floor.actors[index].character_mut() else { return };
        let gained = character.gained.entry(prop);
        *gained = (i32::from(*gained) + amount).clamp(-20_000, 20_000) as i16;
        character.events.push(Event::Gained { prop, amount });
        self.refresh(index);
    }
}
