//! Keeps a player's knowledge up with what is in view.

use tickdelve_rules::{Depth, prop};
use tickdelve_worldgen::StairKind;

use crate::space::Sight;
use crate::stage::Stage;
use crate::view::KnownItem;
use crate::{ActorId, Awareness, Event};

/// A staircase that goes down further than this is announced with the depth that it leads to.
const USUAL_DROP: Depth = Depth(4);

impl Stage<'_> {
    /// After a player has moved, or terrain has changed.
    pub(crate) fn update_sight(&mut self, index: usize) {
        let floor = &mut *self.floor;
        let pos = floor.actors[index].pos;
        let Some(character) = floor.actors[index].character_mut() else { return };
        let sight = Sight::new(pos, &floor.cache.opaque, &floor.cache.solid);
        let memory = &mut character.knowledge.here;
        for (y, cells) in sight.rows() {
            let Some(known) = memory.known.row_mut(y) else { continue };
            character.tally.cells_seen += (cells & !*known).count_ones();
            *known |= cells;
            memory.map.copy_row(&floor.map, y, cells);
        }
        character.knowledge.sight = sight;
    }

    /// Everyone knows their way about the town.
    pub(crate) fn show_town(&mut self, index: usize) {
        let floor = &mut *self.floor;
        let Some(character) = floor.actors[index].character_mut() else { return };
        let memory = &mut character.knowledge.here;
        (memory.map, memory.known, memory.landmarks) =
            (floor.map.clone(), floor.map.bounds(), floor.landmarks.clone());
    }

    /// Works out a loaded player's sight again, without adding to what they know.
    pub(crate) fn restore_sight(&mut self, index: usize) {
        let floor = &mut *self.floor;
        let pos = floor.actors[index].pos;
        if let Some(character) = floor.actors[index].character_mut() {
            character.knowledge.sight = Sight::new(pos, &floor.cache.opaque, &floor.cache.solid);
        }
    }

    /// Notes the creatures, items and stairs in view, and tells of those that are new.
    pub(crate) fn observe(&mut self, index: usize) {
        self.observe_creatures(index);
        self.observe_things(index);
    }

    /// Makes a creature known to those who see it, before they are told what it does.
    /// One that is `announced` is told of as a new sight.
    pub(crate) fn introduce(&mut self, index: usize, announced: bool) {
        let id = self.floor.actors[index].id;
        for seat in 0..self.floor.cache.players.len() {
            let player = self.floor.cache.players[seat];
            if self.sees(player, index) && self.character_mut(player).knowledge.here.met.insert(id)
            {
                if announced {
                    self.tell(player, Event::Sighted { who: self.who(player, index) });
                }
                self.interrupt(player);
            }
        }
    }

    fn observe_creatures(&mut self, index: usize) {
        let mut in_view: Vec<ActorId> =
            std::mem::take(&mut self.character_mut(index).knowledge.in_view);
        in_view.clear();
        for other in 0..self.floor.actors.len() {
            if other == index || !self.floor.actors[other].present || !self.sees(index, other) {
                continue;
            }
            let actor = &self.floor.actors[other];
            let (id, pos, hunting) = (actor.id, actor.pos, actor.awareness() == Awareness::Hunting);
            in_view.push(id);
            if actor.side == self.floor.actors[index].side || actor.has(prop::DUMMY) {
                continue;
            }
            if actor.has(prop::INVISIBLE) {
                self.matters(index, &[prop::SEE_INVISIBLE]);
            }
            let who = self.who(index, other);
            let memory = &mut self.character_mut(index).knowledge.here;
            match memory.shunned.get_mut(&id) {
                Some(last_seen) if !hunting => *last_seen = pos,
                _ => {
                    memory.shunned.remove(&id);
                    memory.lead = Some(pos);
                }
            }
            if memory.met.insert(id) {
                self.tell(index, Event::Sighted { who });
                self.interrupt(index);
            }
        }
        let knowledge = &mut self.character_mut(index).knowledge;
        let (sight, memory) = (&knowledge.sight, &mut knowledge.here);
        memory.shunned.retain(|id, pos| in_view.contains(id) || !sight.has(*pos));
        memory.lead.take_if(|lead| {
            sight.has(*lead) && (in_view.is_empty() || lead.distance(sight.origin()) <= 1)
        });
        knowledge.in_view = in_view;
    }

    fn observe_things(&mut self, index: usize) {
        let floor = &mut *self.floor;
        let here = floor.actors[index].pos;
        let Some(character) = floor.actors[index].character_mut() else { return };
        let mut remarkable = false;
        let rows = here.offset(-8, -8)..=here.offset(8, 8);
        for (&pos, pile) in floor.piles.range(rows) {
            let knowledge = &character.knowledge;
            if !knowledge.sight.has(pos) || knowledge.here.piles.get(&pos) == Some(pile) {
                continue;
            }
            let before = knowledge.here.piles.get(&pos).map_or(0, Vec::len);
            for item in pile.iter().skip(before).filter(|_| pos != here) {
                let class = &self.rules[self.rules[item.kind].class];
                let known = KnownItem::new(self.rules, self.plan, knowledge, item);
                let notable = !class.auto_pickup && !class.money
                    || item.artifact.is_some()
                    || self.rules[item.kind].blueprint.is_some();
                if notable && !knowledge.ignores(&known) {
                    character.events.push(Event::Found { item: known.name() });
                    remarkable = true;
                }
            }
            character.knowledge.here.piles.insert(pos, pile.clone());
        }
        let (sight, memory) = (&character.knowledge.sight, &mut character.knowledge.here);
        memory.piles.retain(|pos, _| !sight.has(*pos) || floor.piles.contains_key(pos));
        if let Some(prize) = floor.place.prize(self.rules) {
            // It is sensed wherever its guardian fell.
            for (&pos, pile) in floor.piles.iter().filter(|own| !sight.has(*own.0)) {
                let prizes = Vec::from_iter(pile.iter().filter(|item| item.kind == prize).cloned());
                if let Some(terrain) = floor.map.at(pos).filter(|_| !prizes.is_empty()) {
                    memory.map.set(pos, terrain);
                    let known = memory.piles.entry(pos).or_default();
                    if known.iter().all(|item| item.kind != prize) {
                        known.extend(prizes);
                    }
                }
            }
        }
        memory.discards.retain(|pos| memory.piles.contains_key(pos));

        let place = floor.place;
        let leads_to = |pos| {
            let stair = floor.stairs.iter().find(|stair| stair.pos == pos)?;
            let depth = stair.depth_below(self.rules, place)?;
            let is_usual =
                stair.way == StairKind::Down && depth - place.depth(self.rules) <= USUAL_DROP;
            if is_usual { None } else { Some(depth) }
        };
        for stair in &floor.stairs {
            if memory.known.has(stair.pos) && !memory.stairs.contains(stair) {
                memory.stairs.push(*stair);
                if let Some(terrain) = floor
                    .map
                    .at(stair.pos)
                    .filter(|_| stair.pos != here && sight.has(stair.pos) && stair.branch.is_none())
                {
                    character
                        .events
                        .push(Event::Landmark { terrain, leads_to: leads_to(stair.pos) });
                }
            }
        }
        for &pos in floor.landmarks.iter().filter(|&&pos| sight.has(pos)) {
            if !memory.landmarks.contains(&pos) {
                memory.landmarks.push(pos);
                character.events.extend(
                    floor
                        .map
                        .at(pos)
                        .map(|terrain| Event::Landmark { terrain, leads_to: leads_to(pos) }),
                );
                remarkable = true;
            }
        }
        if let Some(stall) = floor.stalls.iter().find(|stall| stall.pos == here) {
            memory.stalls.retain(|known| known.pos != here);
            memory.stalls.push(stall.clone());
        }
        character.activity.take_if(|activity| remarkable && activity.stops_for_finds());
    }
}
