//! The danger forecast: an upper bound on the damage that one action lays the player open to.
//!
//! Foes help each other, by weakening the player, strengthening their friends or moving people
//! about. So a first estimate finds what could happen, and a second assumes that it all has.

pub(crate) mod effects;
pub(crate) mod foes;
pub(crate) mod ground;
pub(crate) mod self_harm;

use tickdelve_rules::effect::{Impact, Movement, Nesting};
use tickdelve_rules::schema::{Aim, Harm, Meter, Status, Terrain, TriggerEvent, Usage};
use tickdelve_rules::{Aut, Id, IdMap, Prop, Props, Rules, ValueRange, Vars, prop};

use crate::state::action::Action;
use crate::state::actor::{ActiveStatus, Actor, DamageSource};
use crate::systems::time::energy::{MonsterAction, cost_range};
use crate::view::forecast::planned_action::{PlannedAction, actions};

/// The most armour that one step of wear is reckoned to take.
const STEP_OF_WEAR: i32 = 2;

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

    /// A foe may lose energy, or be made to wind up.
    pub(crate) delays: bool,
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
    /// The player's statuses that could be taken away, and new ones that could run out at once.
    lost: Vec<Id<Status>>,
    brief: Vec<Id<Status>>,
    /// How many rounds the player could make through effects, and the hardest of the action's own.
    rounds: i32,
    weight: Option<i32>,
    /// The most that one `before-hurt` trigger could add to some damage.
    added_damage: i32,
    delays: bool,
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
    /// How many rounds the player may make through effects.
    rounds: i32,
    /// How hard the action's own attack is, if it makes one.
    weight: Option<i32>,
    /// The most damage from foes, which `before-hurt` triggers are set against.
    incoming: i32,
    /// The rounds that the foe in hand makes through effects: how hard each is, and how often it comes.
    foe_attacks: Vec<(i32, i32)>,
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
            rounds: 0,
            weight: matches!(planned.action, Action::Melee(_) | Action::Shoot { .. })
                .then_some(100),
            incoming: 0,
            foe_attacks: Vec::new(),
            found: SideEffects::default(),
            nesting: Nesting::default(),
        };
        for active in planned.view.me.statuses.iter() {
            if rules[active.id].ends_on.iter().any(|&event| event != TriggerEvent::Act) {
                estimate.lose(active);
            }
        }
        let mut by_foe: Vec<i32> = foes.iter().map(|foe| estimate.threat(foe)).collect();
        let mut backfire = estimate.indirect_damage(foes, &by_foe);

        let first = &estimate.found;
        let in_other_tiers = estimate.in_other_tiers();
        if first.displacement
            || !in_other_tiers.is_empty()
            || first.repulsion > 0 && foes.iter().copied().any(is_changed_by_a_shove)
            || first.wear > 0
            || first.rounds > 0
            || !first.lost.is_empty()
            || first.healing > 0 && first.reads_health
            || !first.doses.is_empty()
            || !first.boosts.is_empty()
        {
            let first = std::mem::take(&mut estimate.found);
            (estimate.displaced, estimate.repulsion) = (first.displacement, first.repulsion);
            (estimate.rounds, estimate.weight) = (first.rounds, estimate.weight.max(first.weight));
            for active in
                planned.view.me.statuses.iter().filter(|active| first.lost.contains(&active.id))
            {
                estimate.lose(active);
            }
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
            backfire = estimate.indirect_damage(foes, &by_foe);
        }
        // An attack that comes through an effect, as on a step, may slow a foe that the action is not aimed at.
        let delays = estimate.found.delays || estimate.found.slows && estimate.found.rounds > 0;
        let uses = planned.is_special();
        let (is_disrupted, slows) = (
            uses || estimate.found.is_disrupted || estimate.found.displacement,
            uses || estimate.found.slows,
        );
        let others = backfire.saturating_add(estimate.over_time());
        let total = by_foe.iter().fold(others, |sum, &worst| sum.saturating_add(worst));
        Self {
            total: total.saturating_add(estimate.added_damage(total, foes)),
            delays,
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
        self.delays |= other.delays;
        self.may_be_parted |= other.may_be_parted;
        self.is_unbounded |= other.is_unbounded;
    }
}

impl DamageEstimate<'_> {
    /// All that does not come from a foe's own hand, and does not wait for the turn to end.
    fn indirect_damage(&mut self, foes: &[&Actor], by_foe: &[i32]) -> i32 {
        self.incoming = by_foe.iter().copied().fold(0, i32::saturating_add);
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

    /// An ally that moves a foe in any way may leave it next to the player.
    fn could_ally_move_a_foe(&self) -> bool {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let moves = |impact: Impact<'_>| {
            matches!(
                impact,
                Impact::Movement(
                    Movement::Swap
                        | Movement::Pull
                        | Movement::Blink
                        | Movement::Push(_)
                        | Movement::Teleport
                )
            )
        };
        let allies = view.creatures().filter(|other| !other.is_foe());
        allies.filter_map(|ally| ally.actor.monster()).any(|ally| {
            let kind = &rules[ally.kind];
            let mut attacks = kind.attacks.iter().flat_map(|attack| &attack.effects);
            let learned = ally
                .companion
                .iter()
                .flat_map(|companion| &companion.1.abilities)
                .filter_map(|ability| ability.usage(rules));
            let mut abilities = kind.abilities.iter().map(|&id| &rules[id].usage).chain(learned);
            attacks.any(|effect| effect.has_impact(moves))
                || abilities.any(|usage| !usage.aim.is_friendly() && usage.has_impact(moves))
        })
    }

    /// What confused allies could do by stumbling into the player.
    fn confused_ally_damage(&mut self) -> i32 {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let allies = view.creatures().filter(|other| !other.is_foe()).map(|other| other.actor);
        // What could confuse the player could confuse those beside them.
        let may_be_confused =
            self.found.doses.iter().any(|(id, _)| rules[id].props.get(prop::CONFUSED).is_some());
        let each =
            allies.filter(|ally| may_be_confused || ally.has(prop::CONFUSED)).filter_map(|ally| {
                let costs = &rules[ally.monster()?.kind].costs;
                let approach = (self.distance(ally) - 1) * self.planned.step_cost(ally, costs).low;
                let energy = self.planned.energy(ally).high - approach;
                let rounds = actions(energy, cost_range(costs, MonsterAction::Attack).low);
                let vars = self.vars(ally.level(rules), ally.level(rules));
                Some(self.round(ally, &vars, rounds).saturating_mul(rounds))
            });
        each.fold(0, i32::saturating_add)
    }

    pub(super) fn vars(&self, level: i32, power: i32) -> Vars {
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
        let mut changed = view.me.copy_of_body();
        let mut edit = changed.edit(rules);
        edit.statuses().retain(|active| !rules[id].replaces(rules, &rules[active.id]));
        edit.statuses().push(ActiveStatus::new(id, Aut::ZERO, 1, DamageSource::Player));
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
                    let mut body = view.me.copy_of_body();
                    body.edit(rules).set_meter(id, moved);
                    bodies.push(body);
                }
            }
        }
        bodies
    }

    /// Takes from the defender what a status gives, since that may end before the foes have answered.
    fn lose(&mut self, active: &ActiveStatus) {
        let vars = self.vars(self.planned.view.level().into(), active.power.into());
        for (prop, amount) in self.planned.view.rules[active.id].props.iter() {
            if !self.planned.view.rules[prop].flag || prop == prop::PARRY {
                self.defender.add(prop, -amount.value(&vars).max(0));
            }
        }
    }

    /// Takes from the defender whatever the player would lose by becoming `changed`.
    fn weaken_to(&mut self, changed: &Actor) {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        for prop in rules.properties.ids() {
            let change = changed.apparent_props().get(prop) - view.props().get(prop);
            self.defender.add(prop, change.min(0));
        }
    }

    pub(super) fn distance(&self, foe: &Actor) -> i32 {
        if self.displaced {
            1
        } else {
            (foe.pos.distance(self.planned.at) - self.planned.stray).max(1)
        }
    }

    /// The most steps that a foe could take.
    pub(super) fn steps(&self, foe: &Actor) -> i32 {
        let costs = foe
            .monster()
            .filter(|_| !foe.has(prop::ROOTED))
            .map(|monster| &self.planned.view.rules[monster.kind].costs);
        costs.map_or(0, |costs| {
            actions(self.planned.energy(foe).high, self.planned.step_cost(foe, costs).low)
        })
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

/// From how far it can touch the player, or help against the player.
fn reach_of(usage: &Usage) -> i32 {
    match usage.aim {
        Aim::Around => usage.radius.into(),
        aim if aim.is_friendly() => i32::from(u8::MAX),
        _ => i32::from(usage.range) + i32::from(usage.radius),
    }
}
