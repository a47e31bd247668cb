//! The vocabulary of effects, which potions, wands, abilities, triggers and terrain all speak.

mod creature;
mod delivery;
mod gear;
mod item;
mod status;

use tickdelve_rules::schema::{Effect, Harm, Occasion};
use tickdelve_rules::{Id, Vars};

use crate::actor::Hook;
use crate::stage::Stage;
use crate::{Event, Source};
pub(crate) use item::can_work_on;
pub(crate) use status::contest_chance;

/// Content can make effects set each other off without end. These cut such a chain short.
const DEEPEST_NESTING: u8 = 6;
const LONGEST_CHAIN: u16 = 200;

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
        self.chain = if self.nesting == 0 { 0 } else { self.chain.saturating_add(1) };
        if self.nesting < DEEPEST_NESTING && self.chain < LONGEST_CHAIN {
            self.nesting += 1;
            work(self);
            self.nesting -= 1;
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

    #[inline]
    pub(crate) fn trigger(
        &mut self,
        owner: usize,
        occasion: Occasion,
        target: usize,
        damage: i32,
        harm: Option<Id<Harm>>,
    ) {
        if self.floor.actors[owner].answers(occasion) {
            self.set_off(owner, occasion, target, damage, harm);
        }
    }

    fn set_off(
        &mut self,
        owner: usize,
        occasion: Occasion,
        target: usize,
        damage: i32,
        harm: Option<Id<Harm>>,
    ) {
        let mut due = Vec::new();
        self.floor.actors[owner].each_trigger(self.rules, |hook| {
            if hook.trigger.on == occasion
                && harm.is_none_or(|harm| !hook.trigger.except.contains(&harm))
            {
                due.push(hook);
            }
        });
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

    fn apply_one(&mut self, effect: &Effect, cause: &Cause, target: usize) {
        let actor = &self.floor.actors[target];
        if !actor.present && !matches!(effect, Effect::OnUser(_) | Effect::If { .. }) {
            return;
        }
        let (pos, depth) = (actor.pos, self.depth().0.into());
        let Cause { level, power, damage, .. } = *cause;
        let vars = Vars { level, power, depth, damage, hp: actor.hp, max_hp: actor.max_hp() };
        let user = cause.user.filter(|&user| self.floor.actors[user].present);
        let other = user.filter(|&user| user != target);
        let rng = &mut self.floor.rng;
        match effect {
            Effect::Damage { amount, harm } => {
                let amount = amount.roll(&vars, rng);
                self.harm(target, amount, *harm, cause);
            }
            Effect::Heal(amount) => {
                let amount = amount.roll(&vars, rng);
                self.heal(target, amount, cause.announced);
            }
            Effect::Status { id, turns, power, contested } => {
                let (turns, power) = (turns.roll(&vars, rng), power.roll(&vars, rng));
                if !contested || !self.throws_off(target, *id, cause) {
                    self.inflict(target, *id, turns, power, cause);
                }
            }
            Effect::Cure(cured) => self.end_statuses(target, |id, _| cured.contains(&id)),
            Effect::Meter { id, amount } => {
                let amount = amount.roll(&vars, rng);
                self.shift_meter(target, *id, amount);
            }
            Effect::Gain(grants) => grants.iter().for_each(|(prop, amount)| {
                let amount = amount.roll(&vars, &mut self.floor.rng);
                self.gain(target, prop, amount);
            }),
            Effect::Teleport => self.teleport(target),
            Effect::Blink => self.blink(target),
            Effect::Push(steps) => {
                other.into_iter().for_each(|user| self.push(user, target, (*steps).into()))
            }
            Effect::Pull => other.into_iter().for_each(|user| self.pull(user, target)),
            Effect::Leap => other.into_iter().for_each(|user| self.leap(user, pos)),
            Effect::Swap => other.into_iter().for_each(|user| self.exchange(user, target)),
            Effect::Summon { monster, count, turns } => {
                let (count, turns) = (count.roll(&vars, rng), turns.roll(&vars, rng));
                self.summon(user.unwrap_or(target), pos, *monster, count, turns);
            }
            Effect::Split => self.split(target),
            Effect::Become(kind) => self.transform(target, *kind),
            Effect::Perish => self.perish(target),
            Effect::Steal => other.into_iter().for_each(|user| self.steal(user, target)),
            Effect::Noise(loudness) => self.noise(pos, *loudness),
            Effect::MapFloor => self.map_floor(target),
            Effect::Reshape { from, to } => self.reshape(pos, from, *to),
            Effect::Wear(wear) => self.wear_gear(target, *wear),
            Effect::Uncurse => self.uncurse(target),
            Effect::DetectMagic => self.detect_magic(target),
            Effect::Draw(abilities) => {
                let (Some(&ability), drawer) = (rng.pick(abilities), user.unwrap_or(target)) else {
                    return;
                };
                self.show(drawer, |who| Event::Ability { who, ability });
                self.deliver(&self.rules[ability].usage, cause, drawer, pos);
            }
            Effect::Identify
            | Effect::Enchant { .. }
            | Effect::Recharge
            | Effect::Restore
            | Effect::Rekindle(_) => self.work_on_item(target, effect, &vars, cause.on),
            Effect::Use(ability) => {
                let usage = &self.rules[*ability].usage;
                self.deliver(usage, cause, user.unwrap_or(target), pos);
            }
            Effect::OnUser(effects) => {
                user.into_iter().for_each(|user| {
                    effects.iter().for_each(|effect| self.apply_one(effect, cause, user))
                });
            }
            Effect::If { chance, has, lacks, then } => {
                let props = self.floor.actors[target].props();
                let fits = (has.is_empty() || props.has_any(has)) && !props.has_any(lacks);
                self.matters(target, lacks);
                if fits && self.floor.rng.percent((*chance).into()) {
                    then.iter().for_each(|effect| self.apply_one(effect, cause, target));
                }
            }
        }
    }
}
