//! Noticing enemies, and waking.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Aut, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::stage::Stage;
use crate::{Awareness, Event, SIGHT_RADIUS, Side};

/// A hunter makes out an invisible enemy this close to it.
const GROPING_RANGE: i32 = 2;

/// The chance, in percent, that one action of a monster that has not yet noticed someone does.
pub(crate) fn notice_chance(perception: i32, stealth: i32, distance: i32, awake: bool) -> i32 {
    let perception = perception.max(1);
    let close_by = 1000 * perception / (perception + 3 * stealth.max(0));
    (close_by * (12 - distance).max(1) * if awake { 3 } else { 1 } / 110).clamp(1, 100)
}

impl Stage<'_> {
    #[inline]
    pub(super) fn nearest_foe(&self, index: usize) -> Option<usize> {
        let (floor, actor) = (&*self.floor, &self.floor.actors[index]);
        let sensed = |other: usize| {
            let foe = &floor.actors[other];
            let distance = foe.pos.distance(actor.pos);
            if distance > SIGHT_RADIUS || !foe.present || foe.is_left_be() || foe.side == actor.side
            {
                return None;
            }
            let gropes = distance <= GROPING_RANGE
                && actor.awareness() == Awareness::Hunting
                && foe.awareness() != Awareness::Lurking;
            let clear = foe.character().map_or_else(
                || floor.has_sight(actor.pos, foe.pos),
                |player| player.knowledge.sight.has(actor.pos),
            );
            (clear && (gropes || actor.perceives(foe))).then_some((distance, other))
        };
        let nearest = match actor.side {
            Side::Dungeon => floor
                .cache
                .players
                .iter()
                .chain(&floor.cache.allies)
                .copied()
                .filter_map(sensed)
                .min(),
            Side::Players => (0..floor.actors.len()).filter_map(sensed).min(),
        };
        nearest.map(|(_, foe)| foe)
    }

    pub(super) fn notices(&mut self, index: usize, foe: usize) -> bool {
        let (actor, foe) = (&self.floor.actors[index], &self.floor.actors[foe]);
        let distance = actor.pos.distance(foe.pos);
        match actor.awareness() {
            Awareness::Lurking => distance <= actor.get(prop::AMBUSHER),
            awareness => {
                let awake = awareness != Awareness::Asleep;
                self.floor.rng.percent(notice_chance(
                    actor.get(prop::PERCEPTION),
                    foe.get(prop::STEALTH),
                    distance,
                    awake,
                ))
            }
        }
    }

    /// Sets a monster on a trail. One that only now begins to hunt raises the alarm.
    pub(crate) fn rouse(&mut self, index: usize, awareness: Awareness, trail: Pos) {
        let actor = &self.floor.actors[index];
        let (pos, shout, level) =
            (actor.pos, actor.get(prop::SHOUT).clamp(0, 40) as u8, actor.level(self.rules));
        let (helpless, shout) =
            (actor.has(prop::HELPLESS), if actor.has(prop::SILENT) { 0 } else { shout });
        let turns = self
            .rules
            .tuning
            .monster
            .memory
            .roll(&Vars { level, ..Vars::default() }, &mut self.floor.rng);
        let monster = self.monster_mut(index);
        (monster.trail, monster.patience) = (trail, Aut::turns(turns));
        let before = std::mem::replace(&mut monster.awareness, awareness);
        if awareness != Awareness::Hunting || before == Awareness::Hunting || helpless {
            return;
        }
        self.introduce(index, before != Awareness::Lurking);
        self.show(index, |who| Event::Noticed {
            who,
            shouts: shout > 0,
            ambush: before == Awareness::Lurking,
        });
        if shout > 0 {
            self.noise(pos, shout);
        }
        self.trigger(index, TriggerEvent::Alert, index, 0, None);
    }
}
