//! The part of the danger that lies in the ground: what is trodden on, and what harm stirs up.

use std::cell::RefCell;

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Effect, Status, Terrain, TerrainReaction};
use tickdelve_rules::{Id, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::action::Action;
use crate::state::actor::Actor;
use crate::systems::terrain::movement::LONGEST_SLIDE;
use crate::view::forecast::danger::DamageEstimate;

/// The furthest that a shove is reckoned to carry the player, on firm ground.
const SHOVE: i32 = 4;

impl DamageEstimate<'_> {
    pub(crate) fn terrain_vars(&self) -> Vars {
        let rules = self.planned.view.rules;
        let power = rules.tuning.combat.terrain_power.value(&self.vars(0, 0)).clamp(1, 255);
        self.vars(power, power)
    }

    /// How far from where they mean to stand the player could be moved.
    pub(crate) fn most_displacement(&self) -> i32 {
        let is_slick = || self.nearby(SHOVE, |terrain| terrain.slick).next().is_some();
        if self.displaced { SHOVE + LONGEST_SLIDE * i32::from(is_slick()) } else { 0 }
    }

    /// Each known kind of terrain that passes `test`, with the distance to its nearest cell within `radius`.
    fn nearby<T: Fn(&Terrain) -> bool>(
        &self,
        radius: i32,
        test: T,
    ) -> impl Iterator<Item = (Id<Terrain>, i32)> {
        let (view, at) = (self.planned.view, self.planned.at);
        view.map().layers().filter(move |layer| test(&view.rules[layer.0])).filter_map(
            move |(id, cells)| {
                let distances = at
                    .within(radius)
                    .filter(|&pos| cells.has(pos))
                    .map(|pos: Pos| pos.distance(at));
                Some((id, distances.min()?))
            },
        )
    }

    /// What the player could set off, and what foes could set off close by.
    pub(crate) fn underfoot(&mut self, foes: &[&Actor]) -> i32 {
        let (rules, planned, vars) = (self.planned.view.rules, self.planned, self.terrain_vars());
        let (steps, shoves) =
            (i32::from(matches!(planned.action, Action::Step(_))), self.found.shoves);
        let reach =
            if shoves > 0 { self.most_displacement().max(SHOVE) } else { 0 } + planned.stray;
        let widest = if foes.is_empty() { 0 } else { i32::from(TerrainReaction::WIDEST_BURST) };
        let (mut trodden, mut nearby) = (0, 0i32);
        let step_triggers: Vec<_> =
            self.nearby(reach + widest, |terrain| terrain.tread.is_some()).collect();
        for (id, distance) in step_triggers {
            let Some(tread) = &rules[id].tread else { continue };
            let times = shoves + if distance <= planned.stray { steps } else { 0 };
            if times > 0
                && distance <= reach
                && rules[id].step_trigger_for(&self.defender).is_some()
            {
                let each = self.on_player(&tread.usage.effects, &vars, times);
                trodden = each
                    .saturating_mul(if tread.leaves.is_some() { 1 } else { times })
                    .max(trodden);
            } else if tread.usage.radius > 0 && distance <= reach + i32::from(tread.usage.radius) {
                let walks = |foe: &&Actor| self.steps(foe) > 0 && foe.pos.distance(planned.at) > 1;
                let moves =
                    self.found.is_disrupted || self.found.displacement || foes.iter().any(walks);
                nearby = nearby.saturating_add(if moves {
                    self.on_player(&tread.usage.effects, &vars, 1)
                } else {
                    0
                });
            }
        }
        nearby.saturating_add(trodden)
    }

    /// Notes each kind of harm in these effects, since any of them could touch the ground.
    pub(super) fn note_harms(&mut self, effects: &[Effect]) {
        let harms = RefCell::new(&mut self.found.harms);
        for effect in effects {
            effect.has_impact(|impact| {
                if let Impact::Damage { harm, .. } = impact {
                    harms.borrow_mut().extend(harm);
                }
                false
            });
        }
    }

    /// The harms that a status deals its holder, while it lasts and when it ends.
    pub(super) fn note_harms_of_status(&mut self, id: Id<Status>) {
        let status = &self.planned.view.rules[id];
        for trigger in &status.triggers {
            self.note_harms(&trigger.effects);
        }
        self.note_harms(&status.then);
    }

    /// What others aim at each other can reach the player through the ground.
    fn note_stray_harms(&mut self) {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let is_free_for_all =
            self.has_allies || view.foes().any(|foe| foe.actor.has(prop::CONFUSED));
        for active in view.creatures().flat_map(|other| other.actor.statuses.iter()) {
            self.note_harms_of_status(active.id);
        }
        for actor in view.creatures().map(|other| other.actor).filter(|_| is_free_for_all) {
            let Some(kind) = actor.monster().map(|monster| &rules[monster.kind]) else { continue };
            let kept = actor.monster().and_then(|monster| monster.companion.as_ref());
            let abilities = kept
                .iter()
                .flat_map(|kept| &kept.1.abilities)
                .filter_map(|ability| ability.usage(rules));
            let usages = kind.abilities.iter().map(|&id| &rules[id].usage).chain(abilities);
            for usage in usages {
                self.note_harms(&usage.effects);
            }
            for strike in (0..kind.attacks.len()).filter_map(|number| actor.strike(rules, number)) {
                self.found.harms.extend(strike.harm);
                self.note_harms(strike.effects);
            }
        }
    }

    /// The most that a cloud could do in a turn, of those that this action's harms could raise.
    pub(crate) fn reaction_cloud_damage(&mut self) -> i32 {
        let (view, rules) = (self.planned.view, self.planned.view.rules);
        let reach = self.most_displacement() + self.planned.stray;
        let widest = reach + i32::from(TerrainReaction::WIDEST_BURST);
        for (_, cell) in view.floor.clouds.iter().filter(|cloud| view.in_sight(*cloud.0)) {
            self.note_harms(&rules[cell.id].effects);
        }
        self.note_stray_harms();
        if self.found.harms.is_empty() {
            return 0;
        }
        let vars = self.terrain_vars();
        let made = self.found.grounds.iter().map(|&id| (id, 0));
        let terrains = self.nearby(widest, |terrain| !terrain.reacts.is_empty()).chain(made);
        let reactions = Vec::from_iter(terrains.flat_map(|(id, distance)| {
            rules[id].reacts.iter().map(move |reaction| (reaction, distance))
        }));
        // One reaction's cloud can set off another: a spark lights the oil, and that the powder.
        for (reaction, _) in &reactions {
            if let Some(id) = reaction.cloud.filter(|_| self.found.harms.contains(&reaction.to)) {
                self.note_harms(&rules[id].effects);
            }
        }
        let possible = reactions.into_iter().filter(|(reaction, distance)| {
            *distance <= reach + i32::from(reaction.burst)
                && self.found.harms.contains(&reaction.to)
        });
        let possible = Vec::from_iter(possible.map(|(reaction, _)| reaction));
        let worst = possible.into_iter().map(|reaction| {
            let cloud = reaction
                .cloud
                .map(|id| &rules[id])
                .filter(|cloud| !self.defender.has_any(&cloud.harmless_to));
            let ground =
                reaction.becomes.map(|id| &rules[id]).filter(|next| next.endangers(&self.defender));
            let fumes = cloud.map_or(0, |cloud| self.on_player(&cloud.effects, &vars, 1));
            fumes.saturating_add(ground.map_or(0, |ground| self.on_player(&ground.peril, &vars, 1)))
        });
        worst.max().unwrap_or(0)
    }
}
