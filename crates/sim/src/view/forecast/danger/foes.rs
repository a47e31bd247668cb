//! The part of the danger that comes from the foes' own actions and triggers.

use std::cell::RefCell;

use tickdelve_rules::effect::{Impact, MonsterChange};
use tickdelve_rules::schema::{
    Ability, Aim, Effect, MonsterKind, Status, Tone, Trigger, TriggerEvent,
};
use tickdelve_rules::{Id, Rules, Vars, prop};

use crate::state::action::Action;
use crate::state::actor::Actor;
use crate::state::actor::strike::{Strike, Weight};
use crate::state::actor::triggers::ActiveTrigger;
use crate::systems::combat::odds::StrikeOdds;
use crate::systems::time::energy::{MonsterAction, cost_range};
use crate::view::forecast::danger::{DamageEstimate, reach_of};
use crate::view::forecast::planned_action::actions;

/// How often allies are reckoned to strike one foe during one action.
const ALLIED_BLOWS: i32 = 3;

impl DamageEstimate<'_> {
    /// A foe as it would be outside the auras that it stands in, unless the player's own are sure to hold it.
    fn out_of_auras(&self, foe: &Actor) -> Option<Actor> {
        if foe.auras.is_empty() {
            return None;
        }
        let (rules, me) = (self.planned.view.rules, self.planned.view.me);
        let walked =
            foe.pos.distance(self.planned.at) + self.planned.stray + (self.steps(foe) - 1).max(0);
        let furthest = walked.saturating_add(self.repulsion);
        let steady = !self.displaced && !self.planned.is_special();
        let helps = |&id: &Id<Status>| rules[id].tone == Tone::Good;
        let holds = |id: &Id<Status>| {
            helps(id)
                || steady
                    && me
                        .active_auras(rules)
                        .any(|(aura, radius)| aura.status == *id && furthest <= radius)
        };
        (!foe.auras.iter().all(holds)).then(|| {
            let mut free = foe.clone();
            free.edit(rules).auras().retain(holds);
            free
        })
    }

    /// Whether the action, or an attack that the player makes through an effect, could touch a foe.
    pub(super) fn touches(&self, foe: &Actor) -> bool {
        let view = self.planned.view;
        let is_in_reach = || {
            view.me
                .strike(view.rules, 0)
                .is_some_and(|strike| self.distance(foe) - self.steps(foe) <= strike.range)
        };
        self.planned.touches(foe) || self.rounds > 0 && is_in_reach()
    }

    /// The most damage that one foe could deal, by its actions and by its triggers.
    pub(super) fn threat(&mut self, foe: &Actor) -> i32 {
        let (rules, me) = (self.planned.view.rules, self.planned.view.me);
        let unbound = self.out_of_auras(foe);
        let foe = unbound.as_ref().unwrap_or(foe);
        let level = foe.level(rules);
        let vars = Vars { lead: me.speed_lead_over(rules, foe), ..self.vars(level, level) };
        for (aura, radius) in
            foe.active_auras(rules).filter(|(aura, _)| me.is_subject_to(rules, aura, foe))
        {
            if self.distance(foe) - self.steps(foe) <= radius {
                *self.found.doses.entry(aura.status) = 1;
            }
        }
        let (mut worst, mut reactions, mut copies) = (self.actions_of(foe, &vars), 0i32, 1);
        let touched = self.touches(foe);
        let rounds = self.rounds
            + i32::from(
                self.rounds == 0
                    || matches!(self.planned.action, Action::Melee(_) | Action::Shoot { .. }),
            );
        let blows = if touched {
            let blows = me.strike(rules, 0).map_or(1, |strike| strike.count);
            (blows + me.most_extra_strikes(rules)).saturating_mul(rounds)
        } else {
            0
        };
        let mut triggers = Vec::new();
        foe.each_trigger(rules, |active_trigger| triggers.push(active_trigger));
        if touched && self.rounds > 0 && worst > 0 {
            triggers.extend(triggers_of_new_stances(rules, foe, &triggers));
        }
        for ActiveTrigger { trigger, power, .. } in triggers {
            let Some(damage) = self.reaction(foe, trigger, &Vars { power, ..vars }, blows) else {
                continue;
            };
            reactions = reactions.saturating_add(damage);
            let is_provoked = matches!(
                trigger.on,
                TriggerEvent::Hurt
                    | TriggerEvent::Struck
                    | TriggerEvent::Death
                    | TriggerEvent::BeforeHurt
                    | TriggerEvent::Attacked
            );
            let summons = |effect: &Effect| {
                effect.has_impact(|impact| matches!(impact, Impact::Summon { .. }))
            };
            self.found.is_unbounded |=
                touched && is_provoked && trigger.effects.iter().any(summons);
            let may_be_struck = touched || self.has_allies;
            for impact in trigger.effects.iter().filter(|_| may_be_struck).flat_map(Effect::impacts)
            {
                if let Impact::Monster(MonsterChange::Splits) = impact {
                    copies += blows;
                } else if let Impact::Monster(MonsterChange::Becomes(kind)) = impact {
                    worst = worst.max(self.actions_as(kind, foe, &vars));
                }
            }
        }
        let windup = foe.monster().and_then(|monster| monster.windup);
        for impact in
            windup.iter().flat_map(|&(id, _)| &rules[id].usage.effects).flat_map(Effect::impacts)
        {
            if let Impact::Monster(MonsterChange::Becomes(kind)) = impact {
                worst = worst.saturating_add(self.actions_as(kind, foe, &vars));
            }
        }
        worst.saturating_mul(copies).saturating_add(reactions)
    }

    /// What a foe could deal after turning into another kind.
    fn actions_as(&mut self, kind: Id<MonsterKind>, foe: &Actor, vars: &Vars) -> i32 {
        let mut other = foe.clone();
        let mut edit = other.edit(self.planned.view.rules);
        (edit.monster().kind, edit.monster().windup) = (kind, None);
        edit.statuses().clear();
        drop(edit);
        self.actions_of(&other, vars)
    }

    /// The most that one of a foe's triggers could deal. `None` if nothing could set it off.
    fn reaction(&mut self, foe: &Actor, trigger: &Trigger, vars: &Vars, blows: i32) -> Option<i32> {
        let strikes_it =
            blows > 0 && (self.rounds > 0 || matches!(self.planned.action, Action::Melee(_)));
        let actions = || {
            let costs = &self.planned.view.rules[foe.monster()?.kind].costs;
            let cheapest = [MonsterAction::Attack, MonsterAction::Ability, MonsterAction::Wait]
                .map(|action| cost_range(costs, action).low);
            Some(
                actions(self.planned.energy(foe).high, cheapest.into_iter().min()?)
                    .max(self.steps(foe)),
            )
        };
        let (times, is_at_player) = match trigger.on {
            TriggerEvent::Struck | TriggerEvent::Dodge | TriggerEvent::Block if strikes_it => {
                (blows, true)
            }
            TriggerEvent::Attacked
                if self.planned.touches(foe)
                    && let Some(weight) = self.weight =>
            {
                let vars = Vars { damage: weight, ..*vars };
                let may_hold = trigger.when.as_ref().is_none_or(|test| test.range(&vars).high > 0);
                return may_hold.then(|| {
                    self.with_attacks(foe, &vars, |this| this.on_player(&trigger.effects, &vars, 1))
                });
            }
            TriggerEvent::Struck | TriggerEvent::Attacked if self.has_allies => {
                (ALLIED_BLOWS, false)
            }
            TriggerEvent::Attack | TriggerEvent::Pass | TriggerEvent::Approach => {
                (actions()?, true)
            }
            TriggerEvent::Move => (self.steps(foe), false),
            TriggerEvent::Act => (actions()?, false),
            TriggerEvent::Hurt | TriggerEvent::BeforeHurt | TriggerEvent::Death => {
                (self.could_be_hurt(foe).into(), false)
            }
            TriggerEvent::Turn | TriggerEvent::Alert => (1, false),
            // A hit counts with its round. The others cannot happen, or not to the player.
            TriggerEvent::Struck
            | TriggerEvent::Stab
            | TriggerEvent::Dodge
            | TriggerEvent::Block
            | TriggerEvent::Attacked
            | TriggerEvent::Hit
            | TriggerEvent::Kill
            | TriggerEvent::Tier
            | TriggerEvent::Favour
            | TriggerEvent::Wait
            | TriggerEvent::Cast
            | TriggerEvent::Level
            | TriggerEvent::Arrive
            | TriggerEvent::Parry
            | TriggerEvent::Interrupt => (0, false),
        };
        let walk = |this: &mut Self| {
            if is_at_player {
                this.on_player(&trigger.effects, vars, times)
            } else {
                this.on_itself(foe, &trigger.effects, vars)
            }
        };
        (times > 0).then(|| self.with_attacks(foe, vars, walk).saturating_mul(times))
    }

    fn could_be_hurt(&self, foe: &Actor) -> bool {
        let view = self.planned.view;
        let answers = [
            TriggerEvent::Dodge,
            TriggerEvent::Struck,
            TriggerEvent::Turn,
            TriggerEvent::Move,
            TriggerEvent::Pass,
            TriggerEvent::Approach,
            TriggerEvent::Block,
            TriggerEvent::Parry,
            TriggerEvent::Attacked,
            TriggerEvent::Wait,
        ];
        self.touches(foe)
            || answers.into_iter().any(|event| view.me.has_trigger(event))
            || !foe.statuses.is_empty()
            || !view.floor.clouds.is_empty()
                && foe
                    .pos
                    .within(self.steps(foe) + 1)
                    .any(|pos| view.in_sight(pos) && view.floor.clouds.contains_key(&pos))
            || self.has_allies
            || self.others(foe).any(|other| self.could_hit(other, foe))
    }

    /// What a walk of a foe's effects returns, and the rounds that it would make through them.
    pub(super) fn with_attacks(
        &mut self,
        foe: &Actor,
        vars: &Vars,
        walk: impl FnOnce(&mut Self) -> i32,
    ) -> i32 {
        self.foe_attacks.clear();
        let mut worst = walk(self);
        // The blows of such a round can set off one more round, and those of that one none.
        for _ in 0..2 {
            for (percent, times) in std::mem::take(&mut self.foe_attacks) {
                worst = worst.saturating_add(self.weighted_round(foe, vars, times, percent));
            }
        }
        self.foe_attacks.clear();
        worst
    }

    pub(super) fn round(&mut self, foe: &Actor, vars: &Vars, rounds: i32) -> i32 {
        self.with_attacks(foe, vars, |this| this.weighted_round(foe, vars, rounds, 100))
    }

    /// The most that one round of melee deals. What else it does is noted for all of `rounds`.
    fn weighted_round(&mut self, foe: &Actor, vars: &Vars, rounds: i32, percent: i32) -> i32 {
        let rules = self.planned.view.rules;
        let Some(first) = foe.strike(rules, 0).filter(|_| rounds > 0) else { return 0 };
        // Its partner may be a foe that the player cannot see.
        let flanking = foe.get(prop::FLANKER).max(0);
        let mut on_hit = Vec::new();
        foe.each_trigger(rules, |active_trigger| {
            on_hit.extend(
                (active_trigger.trigger.on == TriggerEvent::Hit)
                    .then_some(&active_trigger.trigger.effects[..]),
            )
        });
        let mut worst = 0i32;
        for strike in (0..first.count as usize).filter_map(|number| foe.strike(rules, number)) {
            let (strike, edge) = strike.with_best_bonus(rules, foe.props(), &self.defender);
            self.found.harms.extend(edge.and_then(|edge| rules[edge].brand));
            let damage = StrikeOdds::new(
                rules,
                &Strike { weight: Weight::new(percent, percent), ..strike.scaled(100 + flanking) },
                &self.defender,
            )
            .damage
            .high;
            worst = worst.saturating_add(damage);
            self.found.harms.extend(strike.harm);
            for effects in on_hit.iter().chain([&strike.effects]) {
                worst = worst.saturating_add(self.on_player(
                    effects,
                    &Vars { damage, ..*vars },
                    rounds,
                ));
            }
        }
        worst
    }

    fn others(&self, foe: &Actor) -> impl Iterator<Item = &Actor> {
        self.planned.view.foes().map(|other| other.actor).filter(|other| other.id != foe.id)
    }

    /// Whether one foe could hit another, in confusion or with what it aims at the player.
    fn could_hit(&self, attacker: &Actor, victim: &Actor) -> bool {
        let rules = self.planned.view.rules;
        let Some(monster) = attacker.monster() else { return false };
        let wound_up = monster.windup.iter().map(|(id, _)| id);
        let mut abilities = rules[monster.kind].abilities.iter().chain(wound_up);
        abilities.any(|&id| !rules[id].usage.aim.is_friendly())
            || attacker.has(prop::CONFUSED)
                && attacker.pos.distance(victim.pos)
                    <= self.steps(attacker) + self.steps(victim) + 1
    }

    /// Whether it cannot act, and nothing could change that before the action is over.
    fn stays_helpless(&self, foe: &Actor) -> bool {
        if !foe.has(prop::HELPLESS) || self.touches(foe) || self.has_allies {
            return false;
        }
        let rules = self.planned.view.rules;
        let could_wake_it = |other: &Actor| {
            self.planned.is_alert(other) && !other.has(prop::HELPLESS) && self.could_hit(other, foe)
        };
        let wakes_when_hurt = foe.statuses.iter().any(|active| rules[active.id].ends_when_hurt);
        !(wakes_when_hurt && (self.could_rouse_others() || self.others(foe).any(could_wake_it)))
    }

    /// Whether the action could rouse a foe that it does not touch, through a trigger of the player's.
    fn could_rouse_others(&self) -> bool {
        let (view, me) = (self.planned.view, self.planned.view.me);
        (me.has_trigger(TriggerEvent::Kill) || me.has_trigger(TriggerEvent::Favour))
            && view.foes().any(|foe| self.touches(foe.actor))
            || [TriggerEvent::Move, TriggerEvent::Wait, TriggerEvent::Cast]
                .into_iter()
                .any(|event| me.has_trigger(event))
    }

    /// The most that a foe can deal with the actions that it gets.
    fn actions_of(&mut self, foe: &Actor, vars: &Vars) -> i32 {
        let (planned, rules) = (self.planned, self.planned.view.rules);
        let Some(monster) = foe.monster() else { return 0 };
        let kind = &rules[monster.kind];
        let cost = |action: MonsterAction| cost_range(&kind.costs, action).low;
        let mut energy = planned.energy(foe).high;
        if actions(energy, 1) == 0 || self.stays_helpless(foe) {
            return 0;
        }

        let mut loosed = 0;
        if let Some((ability, _)) = monster.windup {
            let cells = planned
                .view
                .creature_at(foe.pos)
                .and_then(|creature| creature.windup())
                .map(|(_, cells)| cells);
            let caught = self.displaced
                || self.repulsion > 0
                || cells.is_none_or(|cells| {
                    cells.iter().any(|cell| cell.distance(planned.at) <= planned.stray)
                });
            let worst = self.usage(foe, &rules[ability].usage, vars, 1);
            let is_parried = rules[ability].is_parryable() && self.defender.has(prop::PARRY);
            loosed = if caught && !is_parried { worst } else { 0 };
            // If it is interrupted, its gain is rounded by chance again, and may be a point higher.
            energy -=
                cost(MonsterAction::Ability) - i32::from(self.touches(foe) || self.has_allies);
        } else if !planned.is_alert(foe)
            && !self.touches(foe)
            && !self.has_allies
            && !self.could_rouse_others()
        {
            energy -= cost(MonsterAction::Wait);
        }

        let step = planned.step_cost(foe, &kind.costs).low;
        let mobile = !foe.has(prop::ROOTED);
        // The energy left once it has come within `range`, if it can.
        let distance = self.distance(foe);
        let within = |range: i32| match (distance - range).max(0) {
            steps if steps > 0 && !mobile => 0,
            steps => energy - steps * step,
        };
        let rounds = if kind.attacks.is_empty() {
            0
        } else {
            actions(within(foe.reach()), cost(MonsterAction::Attack))
        };
        let round = self.round(foe, vars, rounds);
        let mut worst = round.saturating_mul(rounds);

        let mut specials: Vec<i32> = Vec::new();
        let mut slots = rounds;
        for ability in
            kind.abilities.iter().filter(|&&id| could_use(rules, foe, id)).map(|&id| &rules[id])
        {
            let reach = if ability.usage.aim == Aim::Weapon {
                foe.reach() + i32::from(ability.usage.radius)
            } else {
                reach_of(&ability.usage)
            };
            let mut uses = actions(within(reach), cost(MonsterAction::Ability));
            slots = slots.max(uses);
            if ability.cooldown.range(vars).low > 0 {
                uses = uses.min(1);
            }
            if uses > 0 {
                specials.extend(std::iter::repeat_n(
                    self.usage(foe, &ability.usage, vars, uses),
                    uses as usize,
                ));
            }
        }
        if !specials.is_empty() {
            specials.extend(std::iter::repeat_n(round, rounds as usize));
            specials.sort_unstable();
            worst = specials
                .iter()
                .rev()
                .take(slots as usize)
                .fold(0, |sum: i32, &damage| sum.saturating_add(damage));
        }
        worst.saturating_add(loosed)
    }
}

/// What would answer an attack, from the statuses that a foe could take before that lands.
fn triggers_of_new_stances<'r>(
    rules: &'r Rules,
    foe: &Actor,
    own: &[ActiveTrigger<'r>],
) -> Vec<ActiveTrigger<'r>> {
    let found = RefCell::new(Vec::new());
    let abilities = foe.monster().into_iter().flat_map(|monster| &rules[monster.kind].abilities);
    let of_abilities = abilities.flat_map(|&id| &rules[id].usage.effects);
    for effect in own.iter().flat_map(|active| &active.trigger.effects).chain(of_abilities) {
        effect.has_impact(|impact| {
            if let Impact::Status { id, .. } = impact
                && foe.status(id).is_none()
            {
                found.borrow_mut().extend(
                    rules[id]
                        .triggers
                        .iter()
                        .filter(|trigger| trigger.on == TriggerEvent::Attacked),
                );
            }
            false
        });
    }
    let as_active =
        |trigger| ActiveTrigger { trigger, power: 1, source: None, secret: None, of_status: true };
    found.into_inner().into_iter().map(as_active).collect()
}

/// One that winds up cannot land before the player has acted again.
fn could_use(rules: &Rules, foe: &Actor, id: Id<Ability>) -> bool {
    rules[id].windup.is_none()
        && foe.cooldowns.get(id).is_none()
        && !foe.props().has_any(&rules[id].blocked_by)
}
