//! Hands each effect to the subject that carries it out.

use tickdelve_rules::effect::{Impact, NewCloud};
use tickdelve_rules::schema::{Conditional, Effect};
use tickdelve_rules::{Vars, prop};

use super::creature::Call;
use super::{Cause, contest_chance};
use crate::Event;
use crate::character::Passage;
use crate::stage::Stage;

impl Stage<'_> {
    pub(super) fn apply_one(&mut self, effect: &Effect, cause: &Cause, target: usize) {
        let actor = &self.floor.actors[target];
        if !actor.present && !matches!(effect, Effect::OnUser(_) | Effect::If(_)) {
            return;
        }
        let (pos, depth) = (actor.pos, self.depth().0.into());
        let Cause { level, power, damage, .. } = *cause;
        let user = cause.user.filter(|&user| self.floor.actors[user].present);
        let other = user.filter(|&user| user != target);
        let lead = other.map_or(0, |user| actor.lead_over(self.rules, &self.floor.actors[user]));
        let vars = Vars { level, power, depth, damage, hp: actor.hp, max_hp: actor.max_hp(), lead };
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
            Effect::Mana(amount) => {
                let amount = amount.roll(&vars, rng);
                self.shift_mana(target, amount);
            }
            Effect::AnyStatus { tag, turns } => {
                let turns = turns.roll(&vars, rng);
                self.inflict_any(target, *tag, turns, cause);
            }
            Effect::Ease { tag, doses } => {
                let doses = doses.roll(&vars, rng);
                self.ease(target, *tag, doses);
            }
            Effect::Tiers { id, by } => self.shift_tiers(target, *id, *by),
            Effect::Piety(amount) => {
                let amount = amount.roll(&vars, rng);
                self.shift_piety(target, amount);
            }
            Effect::Aptitudes(changes) => {
                changes.iter().for_each(|(skill, &by)| self.shift_aptitude(target, skill, by))
            }
            Effect::DrainSkill => self.drain_skill(target),
            Effect::Miscast { schools, severity } => {
                let severity = severity.roll(&vars, rng);
                self.miscast(
                    target,
                    schools,
                    &Cause { power: severity, potency: severity, ..*cause },
                );
            }
            &Effect::Cloud { id, ref turns, chance, friendly } => {
                self.billow(NewCloud { id, turns, chance, friendly }, cause, &[pos]);
            }
            Effect::Banish(branch) => self.banish(target, *branch),
            Effect::Return => self.send(target, Passage::Return),
            Effect::Fall => self.plunge(target),
            Effect::Recall => self.send(target, Passage::Recall),
            Effect::Companion(kind) => self.call_companion(target, *kind),
            Effect::TurnCoat => self.turn_coat(target),
            Effect::Polymorph => self.polymorph(target),
            Effect::Gift(gift) => {
                let deeper = gift.deeper.roll(&vars, rng);
                self.give(target, gift, deeper);
            }
            Effect::Reveal(schools) => self.reveal_spell(target, schools),
            Effect::OneOf(lists) => {
                let effects = rng.pick(lists);
                effects
                    .into_iter()
                    .flatten()
                    .for_each(|effect| self.apply_one(effect, cause, target));
            }
            Effect::Named(id) => {
                self.apply(self.floor.actors[target].resolve(self.rules, *id), cause, target)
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
            Effect::Summon { monster, count, turns, level, hostile } => {
                let (count, turns) = (count.roll(&vars, rng), turns.roll(&vars, rng));
                let level = level.as_ref().map(|level| level.roll(&vars, rng).clamp(1, 99) as u8);
                self.summon(
                    user.unwrap_or(target),
                    pos,
                    &Call { kind: *monster, count, turns, level, hostile: *hostile },
                );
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
            | Effect::Rekindle(_)
            | Effect::Feed
            | Effect::Imbue(_)
            | Effect::Deal(_) => {
                for impact in effect.impacts() {
                    if let Impact::ChosenItem(change) = impact {
                        self.work_on_item(target, change, &vars, cause.on);
                    }
                }
            }
            Effect::Use(ability) => {
                let usage = &self.rules[*ability].usage;
                self.deliver(usage, cause, user.unwrap_or(target), pos);
            }
            Effect::OnUser(effects) => {
                user.into_iter().for_each(|user| {
                    effects.iter().for_each(|effect| self.apply_one(effect, cause, user))
                });
            }
            Effect::If(choice) => {
                let effects = if self.holds(choice, &vars, cause, target) {
                    &choice.then
                } else {
                    &choice.otherwise
                };
                effects.iter().for_each(|effect| self.apply_one(effect, cause, target));
            }
        }
    }

    fn holds(&mut self, choice: &Conditional, vars: &Vars, cause: &Cause, target: usize) -> bool {
        let actor = &self.floor.actors[target];
        let (fits, will) = (choice.fits(actor.props()), actor.get(prop::WILL));
        let placed = choice.terrain.is_empty()
            || self
                .floor
                .map
                .at(actor.pos)
                .is_some_and(|terrain| choice.terrain.contains(&terrain));
        self.matters(target, &choice.lacks);
        let rng = &mut self.floor.rng;
        let met = fits
            && placed
            && choice.when.as_ref().is_none_or(|test| test.roll(vars, rng) > 0)
            && rng.percent(choice.chance.into());
        let resisted = met && choice.contested && !rng.percent(contest_chance(cause.potency, will));
        if resisted && cause.announced {
            self.show(target, |who| Event::Resisted { who });
        }
        met && !resisted
    }
}
