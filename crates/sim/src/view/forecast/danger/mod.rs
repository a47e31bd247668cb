//! The danger forecast: an upper bound on the damage that one action lays the player open to.
//!
//! Foes help each other, by weakening the player, strengthening their friends or moving people
//! about. So a first estimate finds what could happen, and a second assumes that it all has.

pub(crate) mod effects;
pub(crate) mod ground;
pub(crate) mod self_harm;

use tickdelve_rules::effect::{Impact, MonsterChange, Movement, Nesting};
use tickdelve_rules::schema::{
    Ability, Aim, Effect, Harm, Meter, Status, Terrain, Tone, TriggerEvent, Usage,
};
use tickdelve_rules::{Aut, Id, IdMap, Prop, Props, Rules, ValueRange, Vars, prop};

use crate::state::action::Action;
use crate::state::actor::{ActiveStatus, Actor, DamageSource};
use crate::systems::combat::odds::StrikeOdds;
use crate::systems::time::energy::{MonsterAction, cost_range};
use crate::view::forecast::planned_action::{PlannedAction, actions};

/// The most armour that one step of wear is reckoned to take.
const STEP_OF_WEAR: i32 = 2;

/// How often allies are reckoned to strike one foe during one action.
const ALLIED_BLOWS: i32 = 3;

/// What makes a monster's round hurt more.
const OFFENCE: [Prop; 6] =
    [prop::BLOWS, prop::DAMAGE, prop::MELEE_PERCENT, prop::CRITICAL, prop::REACH, prop::FLANKER];

pub(crate) struct Danger {
    pub(crate) by_foe: Vec<i32>,
    pub(crate) total: i32,
    /// Someone may be moved, or made to act out of character.
    pub(crate) is_disrupted: bool,
    /// The action itself may slow the foes that it touches.
    pub(crate) slows: bool,

    /// The player may be parted from a foe before it has answered.
    pub(crate) may_be_parted: bool,

    /// A foe may summon another that answers at once, or effects branch too widely to follow.
    pub(crate) is_unbounded: bool,
}

/// What could come about, besides damage.
#[derive(Default)]
struct SideEffects {
    doses: IdMap<Status, i32>,
    boosts: Vec<Id<Status>>,
    /// How often gear could be harmed.
    wear: i32,
    /// The most that the player could be healed, and whether any harm grows with health.
    healing: i32,
    reads_health: bool,
    displacement: bool,
    /// How often the player could be shoved, and the kinds of harm that could touch the ground.
    shoves: i32,
    harms: Vec<Id<Harm>>,
    /// How far the player could shove a foe.
    repulsion: i32,
    /// What the ground underfoot could be turned into.
    grounds: Vec<Id<Terrain>>,
    /// How far each of the player's meters could move.
    meter_shifts: IdMap<Meter, ValueRange>,
    slows: bool,
    is_disrupted: bool,
    is_unbounded: bool,
}

struct DamageEstimate<'a> {
    planned: PlannedAction<'a>,
    defender: Props,
    /// The player may be dragged next to any foe.
    displaced: bool,
    /// How much further off a foe may be shoved before it answers.
    repulsion: i32,
    /// Others may rouse or hurt any foe.
    has_allies: bool,
    /// The most health that the player could have when a foe acts.
    health: i32,
    found: SideEffects,
    nesting: Nesting,
}

impl Danger {
    pub(crate) fn assess(planned: PlannedAction<'_>, foes: &[&Actor]) -> Self {
        let rules = planned.view.rules;
        let defender = planned.view.props().clone();
        let mut estimate = DamageEstimate {
            planned,
            defender,
            displaced: false,
            repulsion: 0,
            has_allies: planned.brings_ally()
                || planned.view.creatures().any(|other| !other.is_foe()),
            health: planned.view.hp(),
            found: SideEffects::default(),
            nesting: Nesting::default(),
        };
        let mut by_foe: Vec<i32> = foes.iter().map(|foe| estimate.threat(foe)).collect();
        let mut backfire = estimate.indirect_damage(foes);

        let first = &estimate.found;
        let in_other_tiers = estimate.in_other_tiers();
        if first.displacement
            || !in_other_tiers.is_empty()
            || first.repulsion > 0 && foes.iter().copied().any(is_changed_by_a_shove)
            || first.wear > 0
            || first.healing > 0 && first.reads_health
            || !first.doses.is_empty()
            || !first.boosts.is_empty()
        {
            let first = std::mem::take(&mut estimate.found);
            (estimate.displaced, estimate.repulsion) = (first.displacement, first.repulsion);
            estimate.health = estimate.health.saturating_add(first.healing);
            estimate.defender.add(prop::AC, -first.wear * STEP_OF_WEAR);
            for changed in &in_other_tiers {
                estimate.weaken_to(changed);
            }
            for (id, &doses) in first.doses.iter() {
                let vars = Vars {
                    level: planned.view.level().into(),
                    power: doses.min(rules[id].stacks.into()),
                    ..Vars::default()
                };
                if reshapes(rules, id) {
                    estimate.reshape(id);
                    continue;
                }
                for (prop, amount) in rules[id].props.iter() {
                    estimate.defender.add(prop, amount.value(&vars).min(0));
                }
            }
            for (worst, foe) in by_foe.iter_mut().zip(foes) {
                let mut boosted = (*foe).clone();
                let fresh = first.boosts.iter().filter(|&&id| foe.status(id).is_none());
                let vars = Vars { level: foe.level(rules), power: 1, ..Vars::default() };
                for (prop, amount) in fresh
                    .flat_map(|&id| rules[id].props.iter())
                    .filter(|grant| OFFENCE.contains(&grant.0))
                {
                    boosted.suppose(prop, amount.value(&vars).max(0));
                }
                *worst = estimate.threat(&boosted);
            }
            backfire = estimate.indirect_damage(foes);
        }
        let uses = matches!(
            planned.action,
            Action::Use { .. } | Action::Ability { .. } | Action::Cast { .. }
        );
        let (is_disrupted, slows) = (
            uses || estimate.found.is_disrupted || estimate.found.displacement,
            uses || estimate.found.slows,
        );
        let others = backfire.saturating_add(estimate.over_time());
        Self {
            total: by_foe.iter().fold(others, |sum, &worst| sum.saturating_add(worst)),
            by_foe,
            is_disrupted,
            slows,
            is_unbounded: estimate.found.is_unbounded || estimate.nesting.was_chain_cut(),
            may_be_parted: estimate.found.displacement,
        }
    }

    /// Widens it to hold for another way that the same action could go.
    pub(crate) fn cover(&mut self, other: Self) {
        for (worst, other) in self.by_foe.iter_mut().zip(other.by_foe) {
            *worst = other.max(*worst);
        }
        self.total = self.total.max(other.total);
        self.is_disrupted |= other.is_disrupted;
        self.slows |= other.slows;
        self.may_be_parted |= other.may_be_parted;
        self.is_unbounded |= other.is_unbounded;
    }
}

impl DamageEstimate<'_> {
    /// All that does not come from a foe's own hand, and does not wait for the turn to end.
    fn indirect_damage(&mut self, foes: &[&Actor]) -> i32 {
        self.found.displacement |= self.has_allies && self.could_ally_move_a_foe();
        [
            self.own_trigger_damage(foes),
            self.own_action_damage(),
            self.underfoot(foes),
            self.confused_ally_damage(),
        ]
        .into_iter()
        .fold(0, i32::saturating_add)
    }

    /// An ally that trades places with a foe, or drags it along, may leave it next to the player.
    fn could_ally_move_a_foe(&self) -> bool {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let moves = |impact: Impact<'_>| {
            matches!(impact, Impact::Movement(Movement::Swap | Movement::Pull | Movement::Blink))
        };
        let allies = view.creatures().filter(|other| !other.is_foe());
        allies.filter_map(|ally| ally.kind()).any(|kind| {
            let mut attacks = rules[kind].attacks.iter().flat_map(|attack| &attack.effects);
            let mut abilities = rules[kind].abilities.iter().map(|&id| &rules[id].usage);
            attacks.any(|effect| effect.has_impact(moves))
                || abilities.any(|usage| !usage.aim.is_friendly() && usage.has_impact(moves))
        })
    }

    /// What confused allies could do by stumbling into the player.
    fn confused_ally_damage(&mut self) -> i32 {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let allies = view.creatures().filter(|other| !other.is_foe()).map(|other| other.actor);
        let each = allies.filter(|ally| ally.has(prop::CONFUSED)).filter_map(|ally| {
            let costs = &rules[ally.monster()?.kind].costs;
            let approach = (self.distance(ally) - 1) * self.planned.step_cost(ally, costs).low;
            let energy = self.planned.energy(ally).high - approach;
            let rounds = actions(energy, cost_range(costs, MonsterAction::Attack).low);
            let vars = self.vars(ally.level(rules), ally.level(rules));
            Some(self.round(ally, &vars, rounds).saturating_mul(rounds))
        });
        each.fold(0, i32::saturating_add)
    }

    fn vars(&self, level: i32, power: i32) -> Vars {
        let view = self.planned.view;
        Vars {
            level,
            power,
            depth: view.depth().0.into(),
            damage: 0,
            hp: self.health.min(view.max_hp()),
            max_hp: view.max_hp(),
            lead: 0,
        }
    }

    /// Takes from the defender all that a change of body could: its gear, and the form that it had.
    fn reshape(&mut self, id: Id<Status>) {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let mut changed = view.me.clone();
        let mut edit = changed.edit(rules);
        edit.statuses().retain(|active| !rules[id].replaces(rules, &rules[active.id]));
        edit.statuses().push(ActiveStatus {
            id,
            left: Aut::ZERO,
            power: 1,
            source: DamageSource::Player,
        });
        drop(edit);
        self.weaken_to(&changed);
    }

    /// The player as they would be in each other tier that their meters could move to.
    fn in_other_tiers(&self) -> Vec<Actor> {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let mut bodies = Vec::new();
        for (id, points, _) in view.meters() {
            let Some(shift) = self.found.meter_shifts.get(id) else { continue };
            let tier_of = |points| rules[id].tier_index(points, view.level());
            for moved in [shift.low, shift.high].map(|by| points.saturating_add(by).max(0)) {
                if tier_of(moved) != tier_of(points) {
                    let mut body = view.me.clone();
                    body.edit(rules).set_meter(id, moved);
                    bodies.push(body);
                }
            }
        }
        bodies
    }

    /// Takes from the defender whatever the player would lose by becoming `changed`.
    fn weaken_to(&mut self, changed: &Actor) {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        for prop in rules.properties.ids() {
            let change = changed.apparent_props().get(prop) - view.props().get(prop);
            self.defender.add(prop, change.min(0));
        }
    }

    fn distance(&self, foe: &Actor) -> i32 {
        if self.displaced {
            1
        } else {
            (foe.pos.distance(self.planned.at) - self.planned.stray).max(1)
        }
    }

    /// The most steps that a foe could take.
    fn steps(&self, foe: &Actor) -> i32 {
        let costs = foe
            .monster()
            .filter(|_| !foe.has(prop::ROOTED))
            .map(|monster| &self.planned.view.rules[monster.kind].costs);
        costs.map_or(0, |costs| {
            actions(self.planned.energy(foe).high, self.planned.step_cost(foe, costs).low)
        })
    }

    /// A foe as it would be outside the auras that it stands in, unless the player's own are sure to hold it.
    fn out_of_auras(&self, foe: &Actor) -> Option<Actor> {
        if foe.auras.is_empty() {
            return None;
        }
        let (rules, me) = (self.planned.view.rules, self.planned.view.me);
        let walked =
            foe.pos.distance(self.planned.at) + self.planned.stray + (self.steps(foe) - 1).max(0);
        let furthest = walked.saturating_add(self.repulsion);
        let steady = !self.displaced
            && !matches!(
                self.planned.action,
                Action::Use { .. } | Action::Ability { .. } | Action::Cast { .. }
            );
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

    fn threat(&mut self, foe: &Actor) -> i32 {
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
        let touched = self.planned.touches(foe);
        let blows = if touched { me.strike(rules, 0).map_or(1, |strike| strike.count) } else { 0 };
        let has_allies = self.has_allies;
        let hurt = touched
            || me.has_trigger(TriggerEvent::Dodge)
            || me.has_trigger(TriggerEvent::Struck)
            || me.has_trigger(TriggerEvent::Turn)
            || !foe.statuses.is_empty()
            || self.planned.view.floor.clouds.contains_key(&foe.pos)
            || has_allies
            || self.is_in_crossfire(foe);
        let mut triggers = Vec::new();
        foe.each_trigger(rules, |active_trigger| triggers.push(active_trigger.trigger));
        for trigger in triggers {
            let summons = |effect: &Effect| {
                effect.has_impact(|impact| matches!(impact, Impact::Summon { .. }))
            };
            self.found.is_unbounded |= touched
                && matches!(
                    trigger.on,
                    TriggerEvent::Hurt | TriggerEvent::Struck | TriggerEvent::Death
                )
                && trigger.effects.iter().any(summons);
            match trigger.on {
                TriggerEvent::Struck | TriggerEvent::Dodge
                    if matches!(self.planned.action, Action::Melee(_)) =>
                {
                    reactions = reactions.saturating_add(
                        self.on_player(&trigger.effects, &vars, blows).saturating_mul(blows),
                    );
                }
                TriggerEvent::Struck if has_allies => {
                    reactions = reactions.saturating_add(
                        self.on_itself(foe, &trigger.effects, &vars).saturating_mul(ALLIED_BLOWS),
                    );
                }
                TriggerEvent::Struck
                | TriggerEvent::Dodge
                | TriggerEvent::Hit
                | TriggerEvent::Kill => {}
                TriggerEvent::Hurt | TriggerEvent::Death if !hurt => {}
                _ => {
                    reactions =
                        reactions.saturating_add(self.on_itself(foe, &trigger.effects, &vars));
                    let effects = trigger.effects.iter().filter(|_| touched);
                    for impact in effects.flat_map(Effect::impacts) {
                        if let Impact::Monster(MonsterChange::Splits) = impact {
                            copies += blows;
                        } else if let Impact::Monster(MonsterChange::Becomes(kind)) = impact {
                            let mut other = foe.clone();
                            let mut edit = other.edit(rules);
                            edit.monster().kind = kind;
                            edit.statuses().clear();
                            drop(edit);
                            worst = worst.max(self.actions_of(&other, &vars));
                        }
                    }
                }
            }
        }
        worst.saturating_mul(copies).saturating_add(reactions)
    }

    /// Whether what another foe aims at the player could hit this one.
    fn is_in_crossfire(&self, foe: &Actor) -> bool {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let others = view.foes().filter(|other| other.id() != foe.id);
        let mut abilities =
            others.filter_map(|other| other.kind()).flat_map(|id| &rules[id].abilities);
        abilities.any(|&id| !rules[id].usage.aim.is_friendly())
    }

    /// Whether the action could rouse a foe that it does not touch, through a trigger of the player's.
    fn could_rouse_others(&self) -> bool {
        let (view, me) = (self.planned.view, self.planned.view.me);
        (me.has_trigger(TriggerEvent::Kill) || me.has_trigger(TriggerEvent::Favour))
            && view.foes().any(|foe| self.planned.touches(foe.actor))
    }

    /// The most that a foe can deal with the actions that it gets.
    fn actions_of(&mut self, foe: &Actor, vars: &Vars) -> i32 {
        let (planned, rules) = (self.planned, self.planned.view.rules);
        let Some(monster) = foe.monster() else { return 0 };
        let kind = &rules[monster.kind];
        let cost = |action: MonsterAction| cost_range(&kind.costs, action).low;
        let mut energy = planned.energy(foe).high;
        if actions(energy, 1) == 0
            || foe.has(prop::HELPLESS) && !planned.touches(foe) && !self.has_allies
        {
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
            loosed = if caught { worst } else { 0 };
            energy -= cost(MonsterAction::Ability);
        } else if !planned.is_alert(foe) && !self.has_allies && !self.could_rouse_others() {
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
            kind.abilities.iter().map(|&id| &rules[id]).filter(|ability| could_use(foe, ability))
        {
            let mut uses = actions(within(reach_of(&ability.usage)), cost(MonsterAction::Ability));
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

    /// The most that one round of melee deals. What else it does is noted for all of `rounds`.
    fn round(&mut self, foe: &Actor, vars: &Vars, rounds: i32) -> i32 {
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
            let damage =
                StrikeOdds::new(rules, &strike.scaled(100 + flanking), &self.defender).damage.high;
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
}

/// Whether it is a form or a change of body, which can take away more than its own numbers say.
fn reshapes(rules: &Rules, id: Id<Status>) -> bool {
    let status = &rules[id];
    status.replaces(rules, status)
        || status.lasting && status.props.iter().any(|(prop, _)| rules[prop].flag)
}

/// It may leave an aura, or release what it has wound up from somewhere else.
fn is_changed_by_a_shove(foe: &Actor) -> bool {
    !foe.auras.is_empty() || foe.monster().is_some_and(|monster| monster.windup.is_some())
}

/// One that winds up cannot land before the player has acted again. Cooldowns cannot be seen.
fn could_use(foe: &Actor, ability: &Ability) -> bool {
    ability.windup.is_none() && !foe.props().has_any(&ability.blocked_by)
}

/// From how far it can touch the player, or help against the player.
fn reach_of(usage: &Usage) -> i32 {
    match usage.aim {
        Aim::Around => usage.radius.into(),
        aim if aim.is_friendly() => i32::from(u8::MAX),
        _ => i32::from(usage.range) + i32::from(usage.radius),
    }
}
