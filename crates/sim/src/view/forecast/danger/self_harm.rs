//! The part of the danger that comes from the player's own items, gear, statuses and footing.

use tickdelve_rules::schema::{Effect, Status, TriggerEvent};
use tickdelve_rules::{Aut, Id, Vars, prop};

use crate::state::action::Action;
use crate::state::actor::Actor;
use crate::systems::combat::odds::most_share_of;
use crate::systems::combat::strikes::stab_percent;
use crate::view::creature::Creature;
use crate::view::forecast::danger::DamageEstimate;
use crate::view::forecast::danger::effects::Direction;

/// How often one foe is reckoned to hurt the player during one action.
const WOUNDS: i32 = 4;

impl DamageEstimate<'_> {
    /// What the player's own known triggers could do to the player, and to the order of the fight.
    pub(crate) fn own_trigger_damage(&mut self, foes: &[&Actor]) -> i32 {
        let (planned, view, rules) = (self.planned, self.planned.view, self.planned.view.rules);
        let strike = match *planned.action {
            Action::Melee(_) => view.me.strike(rules, 0),
            Action::Shoot { thrown, .. } => view.missile_strike(thrown),
            _ => view.me.strike(rules, 0).filter(|_| self.rounds > 0),
        };
        let rounds = self.rounds
            + i32::from(matches!(planned.action, Action::Melee(_) | Action::Shoot { .. }));
        let touched = Vec::from_iter(foes.iter().filter(|foe| self.touches(foe)));
        let touched = touched.into_iter();
        let strikes_air = matches!(planned.action, Action::Melee(_))
            && view.creatures().next().is_none()
            && view.unseen_attacker().is_none();
        let hits = strike.filter(|_| !strikes_air).map_or(0, |strike| {
            rounds.saturating_mul(strike.count)
                * if strike.cleave > 0 { touched.clone().count() as i32 } else { 1 }
        });
        let hardest = |foe: &&Actor| {
            Some(
                2 * strike?
                    .with_best_bonus(rules, view.props(), foe.props())
                    .0
                    .scaled(100 + stab_percent(view.me))
                    .damage,
            )
        };
        let heaviest = self.weight.unwrap_or(100).max(100)
            * (100 + i32::from(rules.tuning.combat.open_percent))
            / 100;
        let damage = most_share_of(touched.filter_map(hardest).max().unwrap_or(0), heaviest);
        let may_have = |edge| view.props().has(edge) || view.me.has_unknown_affixes();
        let brands = rules.banes_and_brands().iter().filter(|&&edge| hits > 0 && may_have(edge));
        self.found.harms.extend(brands.filter_map(|&edge| rules[edge].brand));

        let mut sources =
            Vec::from_iter(strike.map(|strike| (TriggerEvent::Hit, strike.effects, strike.power)));
        let mut worst = if hits > 0 && strike.is_some_and(|strike| !strike.is_missile) {
            self.later_strike_damage(rounds, damage)
        } else {
            0
        };
        view.me.each_trigger(rules, |active_trigger| {
            sources.extend(active_trigger.secret.is_none().then_some((
                active_trigger.trigger.on,
                &active_trigger.trigger.effects[..],
                active_trigger.power,
            )))
        });
        let steps = i32::from(matches!(planned.action, Action::Step(_)));
        for (event, effects, power) in sources {
            let damage = match (event, planned.action) {
                (TriggerEvent::Wait | TriggerEvent::Act, _) => {
                    planned.duration.range().high.max(Aut::TURN.0 as i32)
                }
                (TriggerEvent::Cast, &Action::Cast { id, .. }) => rules[id].level.into(),
                (TriggerEvent::Attack, _) => self.weight.unwrap_or(100),
                (TriggerEvent::Hurt | TriggerEvent::Struck, _) => self.incoming,
                _ => damage,
            };
            let vars = Vars { damage, ..self.vars(view.level().into(), power) };
            let vars = if event == TriggerEvent::Kill { a_level_higher(vars) } else { vars };
            let (times, on_foe) = match event {
                TriggerEvent::Hit => (hits, true),
                TriggerEvent::Stab => (hits, false),
                TriggerEvent::Struck
                | TriggerEvent::Dodge
                | TriggerEvent::Block
                | TriggerEvent::Attacked => (WOUNDS * foes.len() as i32, true),
                TriggerEvent::Attack => (rounds, true),
                TriggerEvent::Parry | TriggerEvent::Interrupt => {
                    (view.foes().filter_map(Creature::windup_left).count() as i32, true)
                }
                TriggerEvent::Pass | TriggerEvent::Approach => {
                    (steps * foes.iter().filter(|foe| self.distance(foe) == 1).count() as i32, true)
                }
                TriggerEvent::Move => (steps, false),
                TriggerEvent::Wait => (
                    matches!(planned.action, Action::Wait | Action::WaitFor(_) | Action::Rest)
                        .into(),
                    false,
                ),
                TriggerEvent::Cast => (matches!(planned.action, Action::Cast { .. }).into(), false),
                TriggerEvent::Act => (1, false),
                TriggerEvent::BeforeHurt => {
                    worst = worst.saturating_add(
                        self.answer_to_damage(effects, power, self.incoming, foes).0,
                    );
                    continue;
                }
                TriggerEvent::Hurt => (WOUNDS * foes.len() as i32, false),
                TriggerEvent::Kill | TriggerEvent::Favour | TriggerEvent::Level => {
                    (foes.len() as i32, false)
                }
                TriggerEvent::Tier if planned.tier_changes > 0 => (planned.tier_changes, false),
                TriggerEvent::Death
                | TriggerEvent::Arrive
                | TriggerEvent::Turn
                | TriggerEvent::Alert
                | TriggerEvent::Tier => continue,
            };
            if times > 0 {
                let each = if on_foe {
                    let early = !matches!(
                        event,
                        TriggerEvent::Struck
                            | TriggerEvent::Dodge
                            | TriggerEvent::Block
                            | TriggerEvent::Attacked
                            | TriggerEvent::Parry
                    );
                    self.most_damage(
                        Direction::AtFoe { target: None, early },
                        effects,
                        &vars,
                        times,
                    )
                } else {
                    self.on_self(effects, &vars, times)
                };
                // The prediction has counted this, with the player as they are in each tier.
                if event != TriggerEvent::Tier {
                    worst = worst.saturating_add(each.saturating_mul(times));
                }
            }
        }
        worst.saturating_add(self.meter_drain_damage())
    }

    /// What a second weapon and extra attacks could do to the player, in this many rounds.
    fn later_strike_damage(&mut self, rounds: i32, damage: i32) -> i32 {
        let (me, rules) = (self.planned.view.me, self.planned.view.rules);
        let last = me
            .strike(rules, 0)
            .filter(|_| me.has(prop::DUAL_WIELD))
            .and_then(|first| me.strike(rules, first.count as usize - 1));
        let mut sources = Vec::from_iter(last.map(|strike| (strike.effects, strike.power, 1)));
        let extra_strikes = me.most_extra_strikes(rules);
        if extra_strikes > 0 {
            self.found.harms.extend(me.extra_attack_brands(rules));
            let strikes = me.extra_attacks(rules).into_iter();
            sources
                .extend(strikes.map(|(_, strike)| (strike.effects, strike.power, extra_strikes)));
            for affix in me.extra_attack_affixes(rules) {
                let on_hit = rules[affix.id]
                    .triggers
                    .iter()
                    .filter(|trigger| trigger.on == TriggerEvent::Hit);
                sources.extend(on_hit.map(|trigger| (&trigger.effects[..], affix.value.into(), 1)));
            }
        }
        sources.into_iter().fold(0, |worst: i32, (effects, power, strikes)| {
            let vars = Vars { damage, ..self.vars(me.level(rules), power) };
            let (direction, times) =
                (Direction::AtFoe { target: None, early: true }, rounds.saturating_mul(strikes));
            worst.saturating_add(
                self.most_damage(direction, effects, &vars, times).saturating_mul(times),
            )
        })
    }

    /// What a `before-hurt` trigger could deal in all, and what it could add to the damage that sets it off.
    /// The bound holds for amounts that are a constant plus a share of that damage.
    fn answer_to_damage(
        &mut self,
        effects: &[Effect],
        power: i32,
        damage: i32,
        foes: &[&Actor],
    ) -> (i32, i32) {
        let vars = self.vars(self.planned.view.level().into(), power);
        let wounds = (WOUNDS * foes.len() as i32 + self.turns()).min(damage);
        let mut sum = (0i32, 0i32);
        for (damage, times) in [(damage, 1), (1, wounds - 1)]
            .into_iter()
            .filter(|&(damage, times)| damage > 0 && times > 0)
        {
            let dealt = self.on_self(effects, &Vars { damage, ..vars }, times);
            let added = std::mem::take(&mut self.found.added_damage);
            sum = (
                sum.0.saturating_add(dealt.saturating_mul(times)),
                sum.1.saturating_add(added.saturating_mul(times)),
            );
        }
        sum
    }

    /// What the player's `before-hurt` triggers could add to this much damage.
    pub(crate) fn added_damage(&mut self, damage: i32, foes: &[&Actor]) -> i32 {
        let (view, mut due) = (self.planned.view, Vec::new());
        if view.me.has_trigger(TriggerEvent::BeforeHurt) {
            view.me.each_trigger(view.rules, |active_trigger| {
                if active_trigger.trigger.on == TriggerEvent::BeforeHurt
                    && active_trigger.secret.is_none()
                {
                    due.push(active_trigger);
                }
            });
        }
        due.into_iter().fold(0, |added: i32, active_trigger| {
            added.saturating_add(
                self.answer_to_damage(
                    &active_trigger.trigger.effects,
                    active_trigger.power,
                    damage.saturating_add(added),
                    foes,
                )
                .1,
            )
        })
    }

    /// What is set off if time drains a meter into a lower tier during the action.
    fn meter_drain_damage(&mut self) -> i32 {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let (aut, mut worst) = (self.planned.duration.range().high.unsigned_abs(), 0i32);
        for (id, points, _) in view.meters() {
            let tier = rules[id].tier_index(points, view.level());
            let is_answered = view.me.has_trigger(TriggerEvent::Tier)
                || tier > 0 && !rules[id].tiers[tier - 1].triggers.is_empty();
            if !is_answered || view.time_left_in_tier(id).is_none_or(|left| left.0 > aut) {
                continue;
            }
            let mut drained = view.me.clone();
            drained.edit(rules).drop_a_tier(id);
            let mut due = Vec::new();
            drained.each_trigger(rules, |active_trigger| {
                if active_trigger.trigger.on == TriggerEvent::Tier
                    && active_trigger.secret.is_none()
                {
                    due.push(active_trigger);
                }
            });
            let defender = std::mem::replace(&mut self.defender, drained.apparent_props().clone());
            for active_trigger in due {
                let vars = self.vars(view.level().into(), active_trigger.power);
                worst =
                    worst.saturating_add(self.on_self(&active_trigger.trigger.effects, &vars, 1));
            }
            self.defender = defender;
        }
        worst
    }

    /// What a known item, an ability or a spell does to its own user.
    pub(crate) fn own_action_damage(&mut self) -> i32 {
        let view = self.planned.view;
        let (usage, power, target) = match *self.planned.action {
            Action::Use { letter, target, .. } => {
                match view.held(letter).and_then(|held| Some((held.item.usage()?, held.item))) {
                    Some((usage, item)) => (usage, view.power_of(&item), target),
                    None => return 0,
                }
            }
            Action::Ability { id, target, .. } => {
                (&view.rules[id].usage, view.ability_power(id), target)
            }
            Action::Cast { id, target } => {
                (&view.rules[id].usage, view.casting_stats(id).power, target)
            }
            _ => return 0,
        };
        let area = view.trace_usage(usage, target).area;
        let caught = usage.aim.includes_user() || area.contains(&view.pos());
        let vars = self.vars(view.level().into(), power);
        let own = if caught {
            self.on_self(&usage.effects, &vars, 1)
        } else {
            self.on_target(target, &usage.effects, &vars)
        };
        let is_spell =
            matches!(self.planned.action, Action::Cast { .. }) && !usage.aim.is_friendly();
        let mirrors = view.foes().filter(|foe| {
            is_spell
                && foe.actor.has(prop::REFLECT)
                && (area.is_empty() || area.contains(&foe.pos()))
        });
        let own = mirrors
            .fold(own, |sum, _| sum.saturating_add(self.on_player(&usage.effects, &vars, 1)));
        match *self.planned.action {
            Action::Cast { id, .. } => own
                .max(self.own_miscast(
                    &view.rules[id].schools,
                    &Vars { power: view.casting_stats(id).severity, ..vars },
                ))
                .saturating_add(view.spell_costs(id).health),
            Action::Ability { id, .. } => own.saturating_add(view.ability_costs(id).health),
            _ => own,
        }
    }

    /// Poison, hunger, lava and the like, for each turn that may end during the action.
    pub(crate) fn over_time(&mut self) -> i32 {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let level = i32::from(view.level());
        let radius = self.most_displacement();
        // Clouds come first, since a status that one gives can bite in the same turn.
        let (at, reach) = (self.planned.at, radius + self.planned.stray);
        let cloud_cells =
            at.within(reach + i32::from(!view.floor.clouds.is_empty())).filter_map(|pos| {
                view.harmful_cloud_cell(pos).filter(|cloud_cell| {
                    pos.distance(at) <= reach || rules[cloud_cell.id].spreads > 0
                })
            });
        let fumes = cloud_cells
            .map(|cloud_cell| {
                self.on_player(
                    &rules[cloud_cell.id].effects,
                    &self.vars(cloud_cell.power.into(), cloud_cell.power.into()),
                    self.turns(),
                )
            })
            .max();
        let mut doses = std::mem::take(&mut self.found.doses);
        let gained = Vec::from_iter(doses.iter().map(|(id, _)| id));
        for status in view.me.statuses.iter() {
            *doses.entry(status.id) += i32::from(status.power);
        }
        for &id in view.auras().iter() {
            *doses.entry(id) = 1;
        }
        let aut = Aut(self.planned.duration.range().high.unsigned_abs());
        let runs_out = |id: Id<Status>| {
            view.me.status(id).is_some_and(|active| !rules[id].lasting && active.left <= aut)
        };
        let (brief, mut on_expiry) = (std::mem::take(&mut self.found.brief), 0i32);
        for (id, &power) in doses.iter().filter(|&(id, _)| runs_out(id) || brief.contains(&id)) {
            let vars = self.vars(level, power.min(rules[id].stacks.into()));
            on_expiry = on_expiry.saturating_add(self.on_self(&rules[id].then, &vars, 1));
        }
        // A status that comes during the action is there by its end.
        for (id, &power) in doses.iter().filter(|(id, _)| gained.contains(id)) {
            let vars = Vars {
                damage: aut.0 as i32,
                ..self.vars(level, power.min(rules[id].stacks.into()))
            };
            for trigger in
                rules[id].triggers.iter().filter(|trigger| trigger.on == TriggerEvent::Act)
            {
                on_expiry = on_expiry.saturating_add(self.on_self(&trigger.effects, &vars, 1));
            }
        }
        let mut triggers = Vec::new();
        for (id, &power) in doses.iter() {
            triggers.extend(
                rules[id]
                    .triggers
                    .iter()
                    .map(|trigger| (trigger, power.min(rules[id].stacks.into()))),
            );
        }
        view.me.each_trigger(rules, |active_trigger| {
            if !active_trigger.of_status && active_trigger.secret.is_none() {
                triggers.push((active_trigger.trigger, active_trigger.power));
            }
        });
        let haunts = self.on_player(&view.floor.zone(rules).haunts, &self.terrain_vars(), 0);
        let each_turn =
            triggers.into_iter().filter(|(trigger, _)| trigger.on == TriggerEvent::Turn);
        let suffered = each_turn.fold(haunts, |sum: i32, (trigger, power)| {
            sum.saturating_add(self.on_self(&trigger.effects, &self.vars(level, power), 0))
        });

        let mut terrains: Vec<_> =
            self.planned.at.within(radius).filter_map(|pos| view.terrain_at(pos)).collect();
        terrains.retain(|&id| rules[id].endangers(view.props()));
        terrains.dedup();
        let peril = terrains
            .into_iter()
            .map(|id| self.on_player(&rules[id].peril, &self.vars(level, level), 0))
            .max()
            .unwrap_or(0);
        suffered
            .saturating_add(peril)
            .saturating_add(fumes.unwrap_or(0).max(self.reaction_cloud_damage()))
            .saturating_mul(self.turns())
            .saturating_add(on_expiry)
    }
}

/// A kill can bring a level, and the health that goes with it, before its triggers go off.
fn a_level_higher(vars: Vars) -> Vars {
    let growth = vars.max_hp / vars.level.max(1);
    Vars { level: vars.level + 1, hp: vars.hp + growth, max_hp: vars.max_hp + growth, ..vars }
}
