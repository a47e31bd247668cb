//! Moving creatures and items about a floor, and changing its terrain.

use tickdelve_rules::schema::Terrain;
use tickdelve_rules::{Id, prop};
use tickdelve_worldgen::{Item, Pos};

use super::{BareTerrain, Shot};
use crate::Event;
use crate::stage::Stage;

/// How much further than it was shoved a creature can go, on slick ground.
pub(crate) const LONGEST_SLIDE: i32 = 3;

impl Stage<'_> {
    /// Every change of position goes through here, to keep the caches true.
    pub(crate) fn place(&mut self, index: usize, to: Pos) {
        let from = std::mem::replace(&mut self.floor.actors[index].pos, to);
        self.floor.cache.occupied.set(from, false);
        self.floor.cache.occupied.set(to, true);
        self.update_sight(index);
        self.carry_auras(index);
    }

    pub(crate) fn swap(&mut self, first: usize, second: usize) {
        let (here, there) = (self.floor.actors[first].pos, self.floor.actors[second].pos);
        self.place(first, there);
        self.floor.actors[second].pos = here;
        self.place(second, here);
    }

    pub(crate) fn set_terrain(&mut self, pos: Pos, terrain: Id<Terrain>) {
        self.floor.map.set(pos, terrain);
        self.resurvey();
    }

    /// After a change to what blocks the way or the view.
    pub(crate) fn resurvey(&mut self) {
        self.floor.survey(self.rules);
        for seat in 0..self.floor.cache.players.len() {
            self.update_sight(self.floor.cache.players[seat]);
        }
    }

    pub(crate) fn teleport(&mut self, index: usize) {
        let actor = &self.floor.actors[index];
        let rules = self.rules;
        let dry = !actor.is_bound_to_habitat(rules);
        let mut sites =
            self.floor.map.cells_where(|id| actor.can_enter(id) && (rules[id].walkable() || !dry));
        if dry {
            // Ice can make ground that nothing leads to.
            sites &=
                &self.floor.map.cells_where(|id| rules[id].walkable()).region(self.floor.entry);
        }
        sites &= &self.floor.cache.open;
        sites -= &self.floor.cache.occupied;
        let from = actor.pos;
        let to = (0..3)
            .filter_map(|_| sites.pick(&mut self.floor.rng))
            .max_by_key(|pos| pos.distance(from).min(20));
        self.jump(index, to);
    }

    pub(crate) fn blink(&mut self, index: usize) {
        let actor = &self.floor.actors[index];
        let (from, side) = (actor.pos, actor.side);
        let is_safe = |pos: Pos| actor.character().is_none() || self.is_safe_landing(index, pos);
        let fits = |&pos: &Pos| {
            self.floor.is_free_for(actor, pos) && self.floor.has_shot(from, pos) && is_safe(pos)
        };
        let sites: Vec<Pos> =
            from.within(7).filter(|pos| pos.distance(from) > 1).filter(fits).collect();
        let tries: Vec<Pos> = (0..6).filter_map(|_| self.floor.rng.pick(&sites).copied()).collect();
        let foes = self.floor.actors.iter().filter(|other| other.present && other.side != side);
        let to = tries
            .into_iter()
            .max_by_key(|pos| foes.clone().map(|foe| foe.pos.distance(*pos)).min());
        self.jump(index, to);
    }

    /// A player cannot choose where a blink ends, so it avoids every cell that could harm them.
    fn is_safe_landing(&self, index: usize, pos: Pos) -> bool {
        let (rules, floor, actor) = (self.rules, &*self.floor, &self.floor.actors[index]);
        let Some(terrain) = floor.map.at(pos) else { return false };
        let is_aimed_at = |foe: &crate::actor::Actor| {
            let Some((ability, target)) = foe.monster().and_then(|monster| monster.windup) else {
                return false;
            };
            let shot = Shot::of(&rules[ability].usage, foe.pos, target);
            let path = shot.path(&BareTerrain(floor));
            path.contains(&pos) || shot.area(&path, &BareTerrain(floor)).contains(&pos)
        };
        let mut foes =
            floor.actors.iter().filter(|other| other.present && other.side != actor.side);
        !rules[terrain].endangers(actor.nature())
            && rules[terrain].step_trigger_for(actor.props()).is_none()
            && !self.view(index).chafes(terrain)
            && floor.fumes(rules, pos, actor).is_none()
            && !foes.any(is_aimed_at)
    }

    fn jump(&mut self, index: usize, to: Option<Pos>) {
        self.matters(index, &[prop::NO_TELEPORT]);
        match to.filter(|_| !self.floor.actors[index].has(prop::NO_TELEPORT)) {
            Some(to) => {
                self.show(index, |who| Event::Teleported { who });
                self.place(index, to);
                self.interrupt(index);
            }
            None => self.show(index, |who| Event::Unaffected { who }),
        }
    }

    /// Slides a creature, which may end up in terrain that it would never have entered.
    pub(crate) fn shove(&mut self, index: usize, steps: i32, next: impl Fn(Pos) -> Option<Pos>) {
        let start = self.floor.actors[index].pos;
        let bound = self.floor.actors[index].is_bound_to_habitat(self.rules);
        if self.floor.actors[index].has(prop::IMMOVABLE) || bound {
            return self.matters(index, &[prop::IMMOVABLE]);
        }
        for step in 0..steps + LONGEST_SLIDE {
            let from = self.floor.actors[index].pos;
            let is_sliding =
                || step > 0 && self.floor.map.at(from).is_some_and(|id| self.rules[id].slick);
            let Some(to) =
                next(from).filter(|&to| self.floor.is_free(to) && (step < steps || is_sliding()))
            else {
                break;
            };
            self.place(index, to);
        }
        if self.floor.actors[index].pos != start {
            self.show(index, |who| Event::Shoved { who });
            self.interrupt(index);
            self.tread(index);
        }
    }

    /// Lets go of a player's item above a cell, whose terrain may swallow it.
    pub(crate) fn let_fall(&mut self, index: usize, pos: Pos, item: Item) {
        let swallowed = self.floor.map.at(pos).is_some_and(|terrain| self.rules[terrain].swallows);
        if swallowed && !self.rules.is_prize(item.kind) {
            self.tell(index, Event::Sank { item: self.name_for(index, &item) });
        } else {
            self.lay(pos, item);
        }
    }

    /// Lays an item down, on the nearest ground that will hold it.
    pub(crate) fn lay(&mut self, near: Pos, mut item: Item) {
        // A floe or an islet may be out of reach, and no game can do without a prize.
        let mainland = self.rules.is_prize(item.kind).then(|| {
            self.floor.map.cells_where(|id| self.rules[id].walkable()).region(self.floor.entry)
        });
        let holds = |pos: &Pos| {
            let terrain = self.floor.map.at(*pos).map(|id| &self.rules[id]);
            terrain.is_some_and(|terrain| !terrain.solid && !terrain.swallows && terrain.walkable())
                && mainland.as_ref().is_none_or(|land| land.has(*pos))
        };
        let pos =
            (0..16).find_map(|radius| near.within(radius).find(holds)).unwrap_or(self.floor.entry);
        let pile = self.floor.piles.entry(pos).or_default();
        // On the ground a kit is kept apart, so that others can take the rest.
        let kit = item.split_off(item.kit_count());
        for part in [kit, item].into_iter().filter(|part| part.count > 0) {
            let is_alike = |other: &&mut Item| {
                other.stacks_with(&part, self.rules) && other.kit_owner() == part.kit_owner()
            };
            match pile.iter_mut().find(is_alike) {
                Some(other) => {
                    other.merge(&part);
                    other.is_litter = false;
                }
                None => pile.push(Item { is_litter: false, ..part }),
            }
        }
    }
}
