//! Noise spreads round corners, is damped by doors, and draws whatever hears it.

use tickdelve_rules::prop;
use tickdelve_worldgen::{BitGrid, Pos};

use crate::actor::{Actor, Monster};
use crate::stage::Stage;
use crate::{Awareness, Event, SIGHT_RADIUS};

impl Stage<'_> {
    pub(crate) fn noise(&mut self, at: Pos, loudness: u8) {
        let loudness = i32::from(loudness.min(40));
        let could_hear = |actor: &Actor| {
            let heeds = actor.monster().map_or(loudness > SIGHT_RADIUS, Monster::heeds_noise);
            actor.pos.distance(at) <= loudness && actor.present && heeds && !actor.has(prop::SILENT)
        };
        let hushed =
            self.floor.auras_over(self.rules, at).any(|(_, aura)| super::hushes(self.rules, aura));
        if hushed || !self.floor.actors.iter().any(could_hear) {
            return;
        }
        let heard = self.spread(at, loudness);
        for index in 0..self.floor.actors.len() {
            let actor = &self.floor.actors[index];
            if !could_hear(actor) || !heard.has(actor.pos) {
                continue;
            }
            // A sleeper is surer to wake the louder the noise is where it lies.
            let wakes = 25 + 15 * (loudness - actor.pos.distance(at));
            let awareness = actor.monster().map(|monster| monster.awareness);
            match awareness {
                Some(Awareness::Asleep) if !self.floor.rng.percent(wakes) => {}
                Some(_) => self.rouse(index, Awareness::Searching, at),
                None if !self.character(index).knowledge.sight.has(at) => {
                    self.tell(
                        index,
                        Event::Heard { from: self.floor.actors[index].pos.direction_to(at) },
                    );
                }
                None => {}
            }
        }
    }

    fn spread(&self, from: Pos, loudness: i32) -> BitGrid {
        let mut heard = BitGrid::from_iter([from]);
        // What a muffling cell lets through sets out from it again some steps later.
        let mut delayed: Vec<(i32, BitGrid)> = Vec::new();
        let mufflers: Vec<_> = self
            .floor
            .map
            .layers()
            .filter_map(|(id, cells)| Some((self.rules[id].muffles?, cells)))
            .collect();
        let mut clear = self.floor.cache.open.clone();
        mufflers.iter().for_each(|(_, cells)| clear -= cells);
        for step in 1..=loudness {
            let around = heard.grown();
            for &(loss, cells) in
                mufflers.iter().filter(|muffler| step + i32::from(muffler.0) <= loudness)
            {
                delayed.push((step + i32::from(loss), &around & cells));
            }
            heard |= &(&around & &clear);
            delayed.iter().filter(|(due, _)| *due == step).for_each(|(_, cells)| heard |= cells);
        }
        heard
    }
}
