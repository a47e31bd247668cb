//! The most that a list of effects could do to the player.

use tickdelve_rules::schema::{Effect, Skill, Status, Tone, Usage};
use tickdelve_rules::{Id, Vars, prop};

use super::{OFFENCE, Reckoning, reach_of};
use crate::actor::Actor;
use crate::combat::least_absorbed;
use crate::view::forecast::actions;

/// How far effects that use abilities are followed.
const DEEPEST_NESTING: u8 = 4;

impl Reckoning<'_> {
    pub(super) fn usage(&mut self, user: &Actor, usage: &Usage, vars: &Vars, times: i32) -> i32 {
        if usage.aim.is_friendly() {
            self.on_itself(user, &usage.effects, vars)
        } else {
            self.on_player(&usage.effects, vars, times)
        }
    }

    /// Effects that a foe turns on itself or its friends, of which only a burst harms the player.
    pub(super) fn on_itself(&mut self, foe: &Actor, effects: &[Effect], vars: &Vars) -> i32 {
        let rules = self.opening.view.rules;
        let worst = effects.iter().map(|effect| match effect {
            Effect::Use(ability) if self.nesting < DEEPEST_NESTING => {
                let usage = &rules[*ability].usage;
                // One that falls short of the player can still light the ground, or addle a foe.
                self.found.harms.extend(usage.effects.iter().filter_map(Effect::harm));
                self.found.unsettled |= usage.contains(|own| matches!(own, Effect::Status { .. }));
                let approach = if foe.has(prop::ROOTED) {
                    0
                } else {
                    actions(self.opening.energy(foe).high, 9)
                };
                self.nesting += 1;
                let worst = if self.distance(foe) - approach <= reach_of(usage) {
                    self.usage(foe, usage, vars, 1)
                } else {
                    0
                };
                self.nesting -= 1;
                worst
            }
            Effect::If(_) | Effect::OnUser(_) | Effect::OneOf(_) => {
                effect.parts().map(|inner| self.on_itself(foe, inner, vars)).max().unwrap_or(0)
            }
            Effect::Cloud { .. } => self.on_player(std::slice::from_ref(effect), vars, 1),
            Effect::Status { id, .. } if rules[*id].tone == Tone::Good => {
                let sharpens = OFFENCE.iter().any(|&prop| rules[*id].props.get(prop).is_some());
                if sharpens && !self.found.boosts.contains(id) {
                    self.found.boosts.push(*id);
                }
                0
            }
            Effect::Heal(_) | Effect::Noise(_) | Effect::Summon { .. } => 0,

            Effect::Blink | Effect::Teleport => {
                self.found.displacement = true;
                0
            }
            _ => {
                self.found.unsettled = true;
                0
            }
        });
        worst.fold(0, i32::saturating_add)
    }

    /// The most that effects deal each time they land on the player, which may be `times` times.
    pub(super) fn on_player(&mut self, effects: &[Effect], vars: &Vars, times: i32) -> i32 {
        effects
            .iter()
            .fold(0, |worst: i32, effect| worst.saturating_add(self.lands(effect, vars, times)))
    }

    fn lands(&mut self, effect: &Effect, vars: &Vars, times: i32) -> i32 {
        let (view, rules) = (self.opening.view, self.opening.view.rules);
        match effect {
            Effect::Damage { amount, harm } => {
                self.found.harms.extend(*harm);
                self.found.reads_health |= amount.reads_health();
                return least_absorbed(rules, *harm, &self.defender, amount.range(vars).high);
            }
            Effect::Heal(amount) => {
                let most = amount.range(vars).high.max(0).saturating_mul(times);
                self.found.healing = self.found.healing.saturating_add(most);
            }
            Effect::If(choice) => {
                let outcomes: Vec<&[Effect]> = choice.outcomes(&self.defender).collect();
                return outcomes
                    .into_iter()
                    .map(|effects| self.on_player(effects, vars, times))
                    .max()
                    .unwrap_or(0);
            }
            Effect::OneOf(lists) => {
                return lists
                    .iter()
                    .map(|effects| self.on_player(effects, vars, times))
                    .max()
                    .unwrap_or(0);
            }
            Effect::Use(ability) => {
                return self.follow(&rules[*ability].usage.effects, vars, times);
            }
            Effect::Named(id) => return self.follow(view.resolve(*id), vars, times),
            Effect::Miscast { schools, severity } => {
                return self.miscast(
                    schools,
                    &Vars { power: severity.range(vars).high, ..*vars },
                    times,
                );
            }
            Effect::Cloud { id, .. } if !self.defender.has_any(&rules[*id].harmless_to) => {
                return self
                    .follow(&rules[*id].effects, &Vars { level: vars.power, ..*vars }, times)
                    .saturating_mul(self.turns());
            }
            Effect::Status { id, power, .. } => {
                self.dose(*id, power.range(vars).high.saturating_mul(times))
            }
            Effect::AnyStatus { tag, .. } => rules
                .statuses
                .iter()
                .filter(|(_, status)| status.tags.contains(tag))
                .for_each(|(id, _)| self.dose(id, times)),
            Effect::Push(_) | Effect::Pull => {
                self.found.displacement = true;
                self.found.shoves = self.found.shoves.saturating_add(times);
            }
            Effect::Leap | Effect::Swap | Effect::Blink | Effect::Teleport | Effect::Fall => {
                self.found.displacement = true
            }
            Effect::Reshape { to, .. } => self.found.grounds.push(*to),
            Effect::Wear(_) | Effect::DrainSkill => self.found.wear += times,
            Effect::OnUser(_) => self.found.unsettled = true,
            _ => {}
        }
        0
    }

    fn dose(&mut self, id: Id<Status>, more: i32) {
        if !self.defender.has_any(&self.opening.view.rules[id].blocked_by) {
            let doses = self.found.doses.entry(id);
            *doses = doses.saturating_add(more);
        }
    }

    /// Effects that are written elsewhere, and so may lead back to themselves.
    fn follow(&mut self, effects: &[Effect], vars: &Vars, times: i32) -> i32 {
        if self.nesting >= DEEPEST_NESTING {
            return 0;
        }
        self.nesting += 1;
        let worst = self.on_player(effects, vars, times);
        self.nesting -= 1;
        worst
    }

    /// `power` is the severity.
    pub(super) fn miscast(&mut self, schools: &[Id<Skill>], vars: &Vars, times: i32) -> i32 {
        let (rules, schools) = (self.opening.view.rules, schools.iter().filter(|_| vars.power > 0));
        schools.map(|&school| self.follow(&rules[school].miscast, vars, times)).max().unwrap_or(0)
    }

    /// The most turns that can end during the action.
    pub(super) fn turns(&self) -> i32 {
        (self.opening.duration.span().high + 9) / 10
    }
}
