//! The vocabulary of effects, which potions, wands, abilities, triggers and terrain all speak.

mod companion;
mod creature;
mod delivery;
mod dispatch;
mod gear;
mod gift;
mod item;
mod status;

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Effect, Harm, TriggerEvent};

use crate::actor::Hook;
use crate::stage::Stage;
use crate::{Event, Source};
pub(crate) use item::can_work_on;
pub(crate) use status::contest_chance;

/// Who or what is behind some effects, and with what strength.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    pub(crate) user: Option<usize>,
    pub(crate) source: Source,
    pub(crate) level: i32,
    /// The `power` of formulas.
    pub(crate) power: i32,
    /// What a target's will is set against.
    pub(crate) potency: i32,
    pub(crate) damage: i32,
    /// The item chosen for it to work on.
    pub(crate) on: Option<char>,
    /// It was done on purpose, so that its having no effect is news.
    pub(crate) announced: bool,
    /// It can be reflected.
    pub(crate) is_spell: bool,
}

impl Cause {
    pub(crate) fn impersonal(source: Source, level: i32) -> Self {
        Self {
            user: None,
            source,
            level,
            power: level,
            potency: level,
            damage: 0,
            on: None,
            announced: false,
            is_spell: false,
        }
    }
}

impl Stage<'_> {
    pub(crate) fn cause(&self, user: usize) -> Cause {
        let actor = &self.floor.actors[user];
        Cause { user: Some(user), ..Cause::impersonal(actor.source(), actor.level(self.rules)) }
    }

    /// Runs `work` unless the chain that it belongs to has gone on too long.
    fn nested(&mut self, work: impl FnOnce(&mut Self)) {
        if self.nesting.enter() {
            work(self);
            self.nesting.leave();
        }
    }

    #[inline]
    pub(crate) fn apply(&mut self, effects: &[Effect], cause: &Cause, target: usize) {
        if !effects.is_empty() {
            self.nested(|stage| {
                effects.iter().for_each(|effect| stage.apply_one(effect, cause, target))
            });
        }
    }

    /// `other` is the other party, or the owner where there is none.
    #[inline]
    pub(crate) fn trigger(
        &mut self,
        owner: usize,
        occasion: TriggerEvent,
        other: usize,
        damage: i32,
        harm: Option<Id<Harm>>,
    ) {
        if self.floor.actors[owner].answers(occasion) {
            self.set_off(owner, occasion, other, damage, harm);
        }
    }

    fn set_off(
        &mut self,
        owner: usize,
        occasion: TriggerEvent,
        other: usize,
        damage: i32,
        harm: Option<Id<Harm>>,
    ) {
        let mut due = Vec::new();
        self.floor.actors[owner].each_trigger(self.rules, |hook| {
            let trigger = hook.trigger;
            let answers = harm.map_or(trigger.only.is_empty(), |harm| {
                !trigger.except.contains(&harm)
                    && (trigger.only.is_empty() || trigger.only.contains(&harm))
            });
            if trigger.on == occasion
                && answers
                && self.floor.actors[other].props().satisfies(&trigger.has, &trigger.lacks)
            {
                due.push(hook);
            }
        });
        let target = if occasion == TriggerEvent::Kill { owner } else { other };
        self.fire_hooks(owner, due, target, damage);
    }

    pub(crate) fn fire_hooks(
        &mut self,
        owner: usize,
        due: Vec<Hook<'_>>,
        target: usize,
        damage: i32,
    ) {
        for Hook { trigger, power, source, secret, .. } in due {
            let both_here = self.floor.actors[owner].present && self.floor.actors[target].present;
            if !both_here || !self.floor.rng.percent(trigger.chance.into()) {
                continue;
            }
            if let Some((letter, affix)) = secret {
                self.learn(owner, letter, |own| own.id == affix);
            }
            let own = self.cause(owner);
            let cause = Cause { power, damage, source: source.unwrap_or(own.source), ..own };
            self.nested(|stage| {
                if let Some(verb) = &trigger.verb {
                    stage.show(owner, |who| Event::Does { who, verb: verb.clone() });
                }
                trigger.effects.iter().for_each(|effect| stage.apply_one(effect, &cause, target));
            });
        }
    }
}
