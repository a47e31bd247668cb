//! Terrain that answers: traps and other ground that is trodden on, and what the elements do to it.

use tickdelve_rules::schema::{Harm, Terrain, TerrainReaction};
use tickdelve_rules::{Aut, Id, Rules, Vars, prop};
use tickdelve_worldgen::{BitGrid, Pos, TerrainMap};

use super::Puff;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Event, Side, Source};

/// How often, in a turn, a cloud's harm changes a cell that it touches, in percent.
const CATCHING: i32 = 55;

/// The cells that react when harm touches `cells`, with those to which it is conducted.
pub(crate) fn reacting_cells(
    rules: &Rules,
    map: &TerrainMap,
    cells: impl Iterator<Item = Pos>,
    harm: Id<Harm>,
) -> BitGrid {
    let mut touched = BitGrid::EMPTY;
    for pos in cells {
        let Some(reaction) = map.at(pos).and_then(|id| rules[id].reaction_to(harm)) else {
            continue;
        };
        touched.set(pos, true);
        if reaction.conducts > 0 {
            let conducts =
                |id: Id<Terrain>| rules[id].reaction_to(harm).is_some_and(|own| own.conducts > 0);
            let (medium, mut reach) = (map.cells_where(conducts), BitGrid::from_iter([pos]));
            (0..reaction.conducts).for_each(|_| reach = &reach.grown() & &medium);
            touched |= &reach;
        }
    }
    touched
}

impl Stage<'_> {
    pub(crate) fn terrain_power(&self) -> i32 {
        let vars = Vars { depth: self.depth().0.into(), ..Vars::default() };
        self.rules.tuning.combat.terrain_power.value(&vars).clamp(1, 255)
    }

    /// For after a creature has come to a cell along the ground.
    #[inline]
    pub(crate) fn tread(&mut self, index: usize) {
        if self.floor.cache.treads.has(self.floor.actors[index].pos) {
            self.set_off_ground(index);
        }
    }

    fn set_off_ground(&mut self, index: usize) {
        let (rules, actor) = (self.rules, &self.floor.actors[index]);
        let (pos, is_player, craft) =
            (actor.pos, actor.character().is_some(), actor.get(prop::TRAPCRAFT));
        let Some(terrain) = self.floor.map.at(pos).filter(|_| actor.present) else { return };
        let Some(tread) = rules[terrain].step_trigger_for(actor.props()) else { return };
        let is_strolling = || is_player && self.view(index).foes().next().is_none();
        if tread.in_haste && is_strolling()
            || !self.floor.rng.percent(tread.chance.into())
            || tread.trap && self.floor.rng.percent(craft)
        {
            return;
        }
        if let Some(verb) = &tread.verb {
            self.show(index, |who| Event::Does { who, verb: verb.clone() });
            self.interrupt(index);
        }
        tread.leaves.into_iter().for_each(|left| self.set_terrain(pos, left));
        // A player is its user so that, in a shared world, it spares the others.
        let user = (is_player && self.floor.shared).then_some(index);
        let cause =
            Cause { user, ..Cause::impersonal(Source::Terrain(terrain), self.terrain_power()) };
        self.deliver(&tread.usage, &cause, index, pos);
    }

    /// The only character whom clouds that come of this may harm, in a shared world.
    pub(crate) fn culprit(&self, cause: &Cause) -> Option<u32> {
        let user = &self.floor.actors[cause.user.filter(|_| self.floor.shared)?];
        if user.side == Side::Players { user.patron() } else { None }
    }

    /// Lets harm touch the terrain of some cells.
    pub(crate) fn touch_terrain(
        &mut self,
        cells: impl IntoIterator<Item = Pos>,
        harm: Id<Harm>,
        culprit: Option<u32>,
    ) {
        let rules = self.rules;
        let reaction_at = |stage: &Self, pos| {
            let terrain = stage.floor.map.at(pos)?;
            Some((terrain, rules[terrain].reaction_to(harm)?))
        };
        let reactive = cells.into_iter().filter(|&pos| self.floor.cache.reactive.has(pos));
        let touched = reacting_cells(rules, &self.floor.map, reactive, harm);
        let mut has_changed = false;
        for pos in touched.iter().filter(|_| !self.floor.safe).collect::<Vec<_>>() {
            if let Some((terrain, reaction)) = reaction_at(self, pos) {
                has_changed |= self.react(pos, terrain, reaction, culprit);
            }
        }
        if has_changed {
            self.resurvey();
        }
    }

    /// Whether those on foot would be parted from each other if this cell could not be crossed.
    pub(crate) fn is_the_only_way(&self, pos: Pos) -> bool {
        let mut ground = self.floor.map.cells_where(|id| self.rules[id].walkable());
        let is_ground = ground.has(pos);
        ground.set(pos, false);
        let mut around = pos.neighbours().filter(|&near| ground.has(near));
        let Some(first) = around.next().filter(|_| is_ground) else { return false };
        let reached = ground.region(first);
        around.any(|near| !reached.has(near))
    }

    /// True if anything came of it.
    fn react(
        &mut self,
        pos: Pos,
        terrain: Id<Terrain>,
        reaction: &TerrainReaction,
        maker: Option<u32>,
    ) -> bool {
        let (rules, floor) = (self.rules, &*self.floor);
        let becomes = reaction.becomes.filter(|&next| {
            let strands = floor
                .actor_at(pos)
                .is_some_and(|index| floor.actors[index].is_bound_to_habitat(rules));
            let is_needed =
                || floor.shared || floor.piles.contains_key(&pos) || self.is_the_only_way(pos);
            let endangers = !rules[next].walkable() && is_needed();
            floor.map.is_inner(pos) && !strands && !endangers
        });
        // A cloud that hurts whoever is in it must not keep itself alive through them.
        let is_fresh =
            becomes.is_some() || floor.clouds.get(&pos).map(|puff| puff.id) != reaction.cloud;
        let cloud =
            reaction.cloud.filter(|_| is_fresh && (becomes.is_some() || !rules[terrain].solid));
        if let Some(next) = becomes {
            self.floor.map.set(pos, next);
            self.floor.cache.open.set(pos, true);
            self.show_cells(&[pos], |_| Event::Reacted { terrain, harm: reaction.to });
        }
        let Some(id) = cloud else { return becomes.is_some() };
        let (power, source) = (self.terrain_power() as u8, Source::Cloud(id));
        for near in pos.within(reaction.burst.into()) {
            if self.floor.cache.open.has(near) && self.floor.has_shot(pos, near) {
                let left = Aut::turns(
                    reaction.turns.roll(&Vars::default(), &mut self.floor.rng).clamp(1, 100),
                );
                self.floor
                    .clouds
                    .insert(near, Puff { id, left, power, source, spares: None, maker });
            }
        }
        true
    }

    /// Fire spreads this way, and so does frost.
    pub(super) fn let_clouds_catch(&mut self) {
        let (rules, floor, mut caught) = (self.rules, &mut *self.floor, Vec::new());
        for (&pos, puff) in &floor.clouds {
            let Some(harm) = rules[puff.id].effects.iter().find_map(|effect| effect.harm()) else {
                continue;
            };
            for near in pos.within(1).filter(|&near| floor.cache.reactive.has(near)) {
                let reaction = floor.map.at(near).and_then(|id| rules[id].reaction_to(harm));
                if reaction.is_some_and(|own| own.becomes.is_some()) && floor.rng.percent(CATCHING)
                {
                    caught.push((harm, puff.maker, near));
                }
            }
        }
        caught.sort_unstable();
        for alike in caught.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            self.touch_terrain(alike.iter().map(|own| own.2), alike[0].0, alike[0].1);
        }
    }
}
