//! What is known to harm a creature for standing in a cell, or for stepping into it.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Cloud, Effect, Terrain, Tone};
use tickdelve_worldgen::{BitGrid, Pos};

use crate::state::actor::{Actor, ActorId};
use crate::view::View;
use crate::view::creature::Creature;
use crate::view::prediction::Prediction;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hazard {
    Terrain(Id<Terrain>),
    Cloud(Id<Cloud>),
    /// The blow that this foe has announced.
    WindUp(ActorId),
}

impl View<'_> {
    pub(crate) fn hazards_at(self, actor: &Actor, pos: Pos) -> Vec<Hazard> {
        let mut hazards = Vec::new();
        if let Some(id) = self.terrain_at(pos)
            && (self.rules[id].endangers(actor.apparent_props())
                || self.triggers_harm_in(actor, id))
        {
            hazards.push(Hazard::Terrain(id));
        }
        if let Some(cloud_cell) = self.floor.harmful_cloud_at(self.rules, pos, actor)
            && self.in_sight(pos)
            && self.is_harmful_cloud(actor, cloud_cell.id)
        {
            hazards.push(Hazard::Cloud(cloud_cell.id));
        }
        let attackers = self.foes().filter(|&foe| self.is_about_to_harm(foe, actor, pos));
        hazards.extend(attackers.map(|foe| Hazard::WindUp(foe.id())));
        hazards
    }

    /// What a step would bring on the player that they do not suffer already.
    pub(crate) fn hazards_of_step(self, to: Pos) -> Vec<Hazard> {
        let mut hazards = self.hazards_at(self.me, to);
        if let Some(id) = self.terrain_at(to)
            && !hazards.contains(&Hazard::Terrain(id))
            && self.hurts_to_tread(id)
        {
            hazards.insert(0, Hazard::Terrain(id));
        }
        if !hazards.is_empty() {
            let suffered = self.hazards_at(self.me, self.pos());
            hazards.retain(|hazard| !suffered.contains(hazard));
        }
        hazards
    }

    /// The foes whose announced blows would harm the player on a cell.
    pub fn windups_at(&self, pos: Pos) -> impl Iterator<Item = Creature<'_>> {
        self.foes().filter(move |&foe| self.is_about_to_harm(foe, self.me, pos))
    }

    fn is_harmful_cloud(self, actor: &Actor, id: Id<Cloud>) -> bool {
        !actor.apparent_props().has_any(&self.rules[id].harmless_to)
            && Prediction::could_harm(self, &self.rules[id].effects, actor)
    }

    #[inline]
    pub(crate) fn is_about_to_harm(self, foe: Creature<'_>, victim: &Actor, pos: Pos) -> bool {
        let Some((ability, cells)) = foe.windup() else { return false };
        let usage = &self.rules[ability].usage;
        !usage.aim.is_friendly()
            && cells.contains(&pos)
            && Prediction::could_harm(self, &usage.effects, victim)
    }

    /// A mere chance of a passing status, as on ice, is not worth a question at every step.
    #[inline]
    fn hurts_to_tread(self, id: Id<Terrain>) -> bool {
        let Some(tread) = self.rules[id].step_trigger_for(self.props()) else { return false };
        let is_serious = tread.chance >= 100
            || tread.usage.effects.iter().any(|effect| effect.status().is_none());
        tread.trap || is_serious && Prediction::could_harm(self, &tread.usage.effects, self.me)
    }

    /// Whether staying in a terrain sets off a harmful trigger of the player's own, or builds up a
    /// status that will do harm in time. Passing through may be safe, but resting there is not.
    pub fn harms_over_time(self, terrain: Id<Terrain>) -> bool {
        let builds_up = |effect: &Effect| {
            effect.status().map(|id| &self.rules[id]).is_some_and(|status| {
                status.tone != Tone::Good
                    && !status.triggers.is_empty()
                    && !self.props().has_any(&status.blocked_by)
            })
        };
        self.me.has_turn_trigger_in(self.rules, terrain, |effects| {
            effects.iter().any(builds_up) || Prediction::could_harm(self, effects, self.me)
        })
    }

    #[inline]
    fn triggers_harm_in(self, actor: &Actor, terrain: Id<Terrain>) -> bool {
        actor.has_turn_trigger_in(self.rules, terrain, |effects| {
            Prediction::could_harm(self, effects, actor)
        })
    }

    /// The known cells that can be crossed, but only at a price. `None` if there are none.
    pub(crate) fn harmful_ground(self) -> Option<BitGrid> {
        let is_harmful = |id: Id<Terrain>| {
            self.rules[id].walkable() && (self.hurts_to_tread(id) || self.harms_over_time(id))
        };
        let is_any = self.map().layers().any(|(id, _)| is_harmful(id));
        is_any.then(|| self.map().cells_where(is_harmful))
    }

    /// The cells in sight that hold a harmful cloud, or that a foe is about to strike.
    pub(crate) fn passing_hazards(self) -> impl Iterator<Item = Pos> {
        let struck = self.foes().filter_map(Creature::windup).flat_map(move |(ability, cells)| {
            let usage = &self.rules[ability].usage;
            let is_harmful =
                !usage.aim.is_friendly() && Prediction::could_harm(self, &usage.effects, self.me);
            if is_harmful { cells } else { Vec::new() }
        });
        self.harmful_clouds().chain(struck)
    }
}
