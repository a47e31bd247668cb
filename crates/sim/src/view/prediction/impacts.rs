//! What each impact of an effect could do, and to whom.

use tickdelve_rules::effect::{EffectWalker, Impact, MonsterChange, Movement, Nesting};
use tickdelve_rules::schema::{Cloud, Conditional, Effect, Harm, NamedEffect, Tone, Usage};
use tickdelve_rules::{Formula, Id, Rules};
use tickdelve_worldgen::{BitGrid, Pos};

use crate::state::geometry::shot::{Obstacles, Shot};
use crate::state::geometry::sight::{SIGHT_RADIUS, has_line};
use crate::systems::combat::odds::least_absorbed;
use crate::systems::terrain::ground::reacting_cells;
use crate::view::hazards::Hazard;
use crate::view::prediction::{Case, Prediction, Target};

impl<'a> Prediction<'a> {
    /// Returns whether it is harmful to the target. `None` if it does neither harm nor good.
    fn predict_movement(&mut self, movement: Movement, target: Target<'a>) -> Option<bool> {
        let (view, pos) = (self.view, self.pos_of(target));
        let is_player = matches!(target, Target::Player);
        Some(match movement {
            Movement::Leap | Movement::Swap if is_player => return None,
            Movement::Leap => {
                self.leap(pos);
                false
            }
            Movement::Swap => {
                if view.terrain_at(pos).is_some_and(|id| view.me.can_enter(id)) {
                    self.at = pos;
                }
                false
            }
            Movement::Teleport
            | Movement::Blink
            | Movement::ToMark
            | Movement::Recall
            | Movement::Return => {
                self.may_teleport |= is_player;
                !is_player && movement == Movement::Teleport
            }
            Movement::Push(_) | Movement::Pull => !is_player,
            Movement::Exile | Movement::Fall => true,
        })
    }

    pub(crate) fn note_harm(&mut self, target: Target<'a>, could_kill: bool) {
        self.met_harm = true;
        let Target::Other(other) = target else { return };
        if self.harmed.iter().all(|known| known.id() != other.id()) {
            self.harmed.push(other);
        }
        if could_kill && self.wounded.iter().all(|known| known.id() != other.id()) {
            self.wounded.push(other);
        }
    }

    pub(crate) fn leap(&mut self, toward: Pos) {
        let view = self.view;
        let is_free = |&pos: &Pos| {
            !view.is_occupied(pos)
                && view
                    .terrain_at(pos)
                    .is_some_and(|id| view.me.can_enter(id) && !view.rules[id].is_trap())
        };
        let path = Shot::missile(self.at, toward, SIGHT_RADIUS).path(&view);
        if let Some(landing) = path.into_iter().rev().find(is_free) {
            self.at = landing;
        }
    }

    fn raise_cloud(&mut self, id: Id<Cloud>, target: Target<'a>) {
        // A cloud's own effects may lay clouds.
        let is_harmful = self.nested(|prediction| {
            let cloud = &prediction.view.rules[id];
            let mut inner = Self {
                nesting: prediction.nesting,
                asks_only_for_harm: true,
                ..Self::new(prediction.view, false)
            };
            if !prediction.actor(target).apparent_props().has_any(&cloud.harmless_to) {
                inner.apply(&cloud.effects, prediction.view.level().into(), target);
            }
            inner.met_harm.into()
        });
        if is_harmful > 0 {
            self.expose(target, Hazard::Cloud(id));
        } else {
            self.met_other = true;
        }
    }

    fn expose(&mut self, target: Target<'a>, hazard: Hazard) {
        if let Target::Player = target {
            self.raised.push(hazard);
        }
        self.note_harm(target, true);
    }

    /// Harm touches the cells that it crosses, and whatever solid stands beside them.
    pub(crate) fn touch_crossed_terrain(&mut self, path: &[Pos], area: &[Pos], harm: Id<Harm>) {
        let crossed = path.iter().chain(area);
        let beside = crossed.clone().flat_map(|pos| pos.neighbours());
        let solid = beside.filter(|&pos| self.view.is_solid(pos));
        self.touch_terrain(&crossed.copied().chain(solid).collect::<Vec<_>>(), harm);
    }

    pub(crate) fn touch_terrain(&mut self, cells: &[Pos], harm: Id<Harm>) {
        let (view, rules) = (self.view, self.view.rules);
        let reaction_at = |pos: Pos| rules[view.terrain_at(pos)?].reaction_to(harm);
        let is_answered = self.asks_only_for_harm && self.met_harm;
        if is_answered || view.floor.safe || cells.iter().all(|&pos| reaction_at(pos).is_none()) {
            return;
        }
        let touched = reacting_cells(rules, view.map(), cells.iter().copied(), harm);
        // What reacts does not shield anyone from its own burst.
        let walls: BitGrid = &view.map().cells_where(|id| rules[id].solid) - &touched;
        let others =
            view.creatures().filter(|other| !view.floor.forbids_harm(view.me, other.actor));
        let mut reactions = Vec::new();
        for (id, cells) in view.map().layers() {
            if let Some(reaction) = rules[id].reaction_to(harm)
                && (reaction.cloud.is_some() || reaction.becomes.is_some())
            {
                reactions.extend((cells & &touched).iter().map(|pos| (pos, reaction)));
            }
        }
        for target in others.map(Target::Other).chain([Target::Player]) {
            let at = if let Target::Other(other) = target { other.pos() } else { self.at };
            let mut clouds = Vec::new();
            for &(pos, reaction) in &reactions {
                if let Some(id) = reaction.cloud
                    && !clouds.contains(&id)
                    && pos.distance(at) <= reaction.burst.into()
                    && has_line(&walls, pos, at)
                {
                    clouds.push(id);
                    self.raise_cloud(id, target);
                }
                if let Some(id) = reaction.becomes
                    && pos == at
                    && rules[id].endangers(self.actor(target).apparent_props())
                {
                    self.expose(target, Hazard::Terrain(id));
                }
            }
        }
    }
}

impl<'a> EffectWalker<'a> for Prediction<'a> {
    type Case = Case<'a>;
    /// The most damage to the player.
    type Total = i32;

    fn rules(&self) -> &'a Rules {
        self.view.rules
    }

    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn impact(&mut self, impact: Impact<'_>, case: Case<'a>) -> i32 {
        let (rules, target) = (self.view.rules, case.target);
        let is_player = matches!(target, Target::Player);
        let props = self.actor(target).apparent_props();
        let mut damage = 0;
        let is_harmful = match impact {
            Impact::Damage { amount, harm } => {
                let most = least_absorbed(rules, harm, props, self.range(amount, case).high);
                if most > 0 {
                    self.note_harm(target, true);
                }
                if let Some(harm) = harm {
                    self.touch_terrain(&[self.pos_of(target)], harm);
                }
                return if is_player { most } else { 0 };
            }
            Impact::Cloud(cloud) => {
                if cloud.friendly && self.actor(target).side == self.view.me.side {
                    self.met_other = true;
                } else {
                    self.raise_cloud(cloud.id, target);
                }
                return 0;
            }
            Impact::Status { power, .. } if self.range(power, case).high <= 0 => false,
            Impact::Status { id, turns, .. } => {
                if props.has_any(&rules[id].blocked_by) {
                    return 0;
                }
                if is_player {
                    self.take_status(id, self.range(turns, case).low);
                }
                if rules[id].tone == Tone::Bad && !rules[id].triggers.is_empty() {
                    self.note_harm(target, true);
                }
                rules[id].tone == Tone::Bad
            }
            Impact::AnyStatus { tag, .. } => {
                let all = || rules.statuses.iter().map(|(_, status)| status);
                let tagged = || all().filter(|status| status.tags.contains(&tag));
                if is_player {
                    self.end_statuses(|_, old| tagged().any(|new| new.replaces(rules, old)));
                }
                self.met_other |= tagged().any(|status| status.tone != Tone::Bad);
                tagged().any(|status| status.tone == Tone::Bad)
            }
            Impact::Cure(_) | Impact::Ease { .. } | Impact::Meter { .. } | Impact::Tiers { .. }
                if !is_player =>
            {
                false
            }
            Impact::Cure(cured) => {
                self.end_statuses(|id, _| cured.contains(&id));
                false
            }
            Impact::Ease { tag, .. } => {
                self.end_statuses(|_, status| status.tags.contains(&tag));
                false
            }
            Impact::Meter { id, amount } => {
                let amount = self.range(amount, case);
                damage =
                    self.shift_meter(id, if amount.low < 0 { amount.low } else { amount.high });
                false
            }
            Impact::Tiers { id, by } => {
                damage = self.shift_tiers(id, by);
                false
            }
            Impact::Properties(grants) => {
                grants.iter().any(|(_, amount)| self.range(amount, case).low < 0)
            }
            // It comes from elsewhere, so the weapon is not the player's.
            Impact::Attack { .. } if self.asks_only_for_harm => true,
            Impact::Attack { .. } => {
                if !is_player && !std::mem::replace(&mut self.is_attacking, true) {
                    let at = self.pos_of(target);
                    if self.view.missile_strike(None).is_some() {
                        self.shoot(None, at);
                    } else {
                        self.melee(at);
                    }
                    self.is_attacking = false;
                }
                return 0;
            }
            Impact::Interruption => !is_player,
            Impact::Piety(amount)
            | Impact::Mana(amount)
            | Impact::Gold(amount)
            | Impact::Energy(amount)
            | Impact::Prevention(amount) => self.range(amount, case).low < 0,
            Impact::Movement(movement) => match self.predict_movement(movement, target) {
                Some(is_harmful) => is_harmful,
                None => return 0,
            },
            Impact::Summon { hostile, .. } => hostile && is_player,
            Impact::Theft
            | Impact::Monster(
                MonsterChange::ChangesSides | MonsterChange::Dies | MonsterChange::BecomesAny,
            ) => !is_player,
            Impact::Weakening => true,
            Impact::Noise(_) => return 0,
            Impact::Healing(_)
            | Impact::Restoration
            | Impact::WindUp(_)
            | Impact::Companion
            | Impact::Monster(
                MonsterChange::LosesTrack | MonsterChange::Splits | MonsterChange::Becomes(_),
            )
            | Impact::Terrain { .. }
            | Impact::Benefit(_)
            | Impact::ChosenItem(_) => false,
        };
        if is_harmful {
            self.note_harm(target, false);
        } else {
            self.met_other = true;
        }
        damage
    }

    fn branches(&self, conditional: &Conditional, case: Case<'a>) -> [Option<Case<'a>>; 2] {
        let actor = self.actor(case.target);
        let is_placed = conditional.terrain.is_empty()
            || self.view.terrain_at(actor.pos).is_some_and(|id| conditional.terrain.contains(&id));
        let test = conditional.when.as_ref().map(|test| self.range(test, case));
        let could_hold = conditional.fits(actor.apparent_props())
            && is_placed
            && conditional.chance > 0
            && test.is_none_or(|test| test.high > 0);
        let could_fail = !could_hold
            || conditional.chance < 100
            || conditional.contested
            || test.is_some_and(|test| test.low <= 0);
        [could_hold, could_fail].map(|is_possible| if is_possible { Some(case) } else { None })
    }

    fn on_user(&mut self, case: Case<'a>) -> Case<'a> {
        Case { target: Target::Player, ..case }
    }

    fn named(&self, id: Id<NamedEffect>, case: Case<'a>) -> &'a [Effect] {
        self.actor(case.target).resolve(self.view.rules, id)
    }

    fn miscast(&self, severity: &Formula, case: Case<'a>) -> Option<Case<'a>> {
        let power = self.range(severity, case).high;
        if power > 0 { Some(Case { power, ..case }) } else { None }
    }

    fn use_ability(&mut self, usage: &Usage, case: Case<'a>) -> i32 {
        self.deliver(usage, case.power, self.pos_of(case.target))
    }
}
