//! What a player knows of the town, of their party, and of the pace of a world in real time.

use std::hash::{Hash, Hasher};

use tickdelve_rules::prop;
use tickdelve_worldgen::PlacedShop;
use xxhash_rust::xxh3::Xxh3Default;

use super::View;
use crate::action::{Act, Intent};
use crate::{Comrade, Name};

impl<'a> View<'a> {
    pub fn is_shared(self) -> bool {
        self.floor.shared
    }

    /// Whether this is the town.
    pub fn is_safe(self) -> bool {
        self.floor.safe
    }

    pub(crate) fn stall(self) -> Option<&'a PlacedShop> {
        self.floor.stalls.iter().find(|stall| stall.pos == self.chosen_pos())
    }

    /// The others of the player's party who are on this floor, in sight or not.
    pub fn comrades(self) -> impl Iterator<Item = Comrade> {
        let others = self
            .floor
            .actors
            .iter()
            .take_while(move |_| self.character.party.is_some())
            .filter(move |actor| actor.id != self.me.id);
        others.filter_map(move |actor| Comrade::of(actor, self.character.party))
    }

    /// The frames in one turn here.
    pub fn frames_per_turn(self) -> u32 {
        self.floor.frames_per_turn
    }

    /// Whether the floor's clock is slowed, for anyone's sake.
    pub fn is_slowed(self) -> bool {
        self.floor.slowed
    }

    /// The players for whose sake the floor's clock is slowed.
    pub fn slowed_by(self) -> Vec<Name> {
        let players = self.floor.cache.players.iter();
        players
            .filter_map(|&index| self.floor.actors[index].character())
            .filter(|character| self.floor.slowed && character.pace.slowing.is_on())
            .filter_map(|character| character.name)
            .collect()
    }

    /// Whether a step waits for the player in its way to finish one of theirs. Otherwise two who
    /// went the same way would change places for ever. A typed step waits only on their heels.
    pub(crate) fn gives_way(self, intent: &Intent) -> bool {
        let Act::Step(to) = intent.act else { return false };
        let other = self.floor.actor_at(to).and_then(|index| self.floor.actors[index].character());
        other
            .and_then(|other| other.pace.came_from)
            .is_some_and(|from| intent.then.is_some() || from == self.pos())
    }

    /// Whether no awake foe that can move is in view.
    pub fn is_calm(self) -> bool {
        self.unseen_attacker().is_none()
            && self.foes().all(|foe| {
                foe.awareness() == crate::Awareness::Asleep || foe.props().has(prop::ROOTED)
            })
    }

    /// A number that changes when the main screen would, leaving aside the log and the count of turns.
    pub fn digest(self) -> u64 {
        let mut hash = Xxh3Default::new();
        let tally = self.tally();
        (
            self.pos().x,
            self.pos().y,
            self.hp(),
            self.mana(),
            self.gold(),
            tally.actions,
            tally.cells_seen,
            tally.kills,
        )
            .hash(&mut hash);
        (
            self.is_slowed(),
            self.slow_budget() / 10,
            self.fallen_for().map(|left| left.0 / 60),
            self.outcome().is_some(),
            self.floor.cache.surveys,
        )
            .hash(&mut hash);
        self.slowed_by().iter().for_each(|name| name.as_str().hash(&mut hash));
        self.invitations().len().hash(&mut hash);
        self.statuses().for_each(|status| {
            (status.id.index(), status.power, status.left.0 / 10).hash(&mut hash)
        });
        self.meters().for_each(|(id, points, _)| {
            (if self.rules[id].gauge { points / 50 } else { 0 }).hash(&mut hash)
        });
        for creature in self.creatures() {
            (
                creature.id().0,
                creature.pos().x,
                creature.pos().y,
                creature.hp(),
                creature.awareness() as u8,
                creature.statuses().len(),
            )
                .hash(&mut hash);
        }
        self.comrades().for_each(|comrade| {
            (comrade.hp, comrade.fallen.map(|left| left.0 / 60)).hash(&mut hash)
        });
        self.sensed()
            .chain(self.floor.clouds.keys().copied().filter(|&pos| self.in_sight(pos)))
            .for_each(|pos| (pos.x, pos.y).hash(&mut hash));
        self.memory().piles.values().map(Vec::len).sum::<usize>().hash(&mut hash);
        hash.finish()
    }
}
