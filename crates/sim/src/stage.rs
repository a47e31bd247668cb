//! One floor in play, with the rules at hand. The game's subjects add their methods to it.

use tickdelve_rules::effect::Nesting;
use tickdelve_rules::{Depth, Rules};
use tickdelve_worldgen::{DungeonPlan, Pos};

use crate::actor::Monster;
use crate::character::Character;
use crate::floor::Floor;
use crate::{Event, Feat, Outcome, View, Who};

/// Actors are named by their index, which holds for as long as the stage is in use.
pub(crate) struct Stage<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) plan: &'a DungeonPlan,
    pub(crate) floor: &'a mut Floor,
    pub(crate) nesting: Nesting,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(rules: &'a Rules, plan: &'a DungeonPlan, floor: &'a mut Floor) -> Self {
        Self { rules, plan, floor, nesting: Nesting::default() }
    }

    pub(crate) fn depth(&self) -> Depth {
        self.floor.place.depth(self.rules)
    }

    pub(crate) fn view(&self, index: usize) -> View<'_> {
        View::new(self.rules, self.plan, self.floor, index)
    }

    #[inline]
    pub(crate) fn character(&self, index: usize) -> &Character {
        self.floor.actors[index].character().expect("this actor is a player")
    }

    #[inline]
    pub(crate) fn character_mut(&mut self, index: usize) -> &mut Character {
        self.floor.actors[index].character_mut().expect("this actor is a player")
    }

    #[inline]
    pub(crate) fn monster(&self, index: usize) -> &Monster {
        self.floor.actors[index].monster().expect("this actor is a monster")
    }

    #[inline]
    pub(crate) fn monster_mut(&mut self, index: usize) -> &mut Monster {
        self.floor.actors[index].monster_mut().expect("this actor is a monster")
    }

    pub(crate) fn refresh(&mut self, index: usize) {
        self.floor.actors[index].refresh(self.rules);
    }

    #[inline]
    pub(crate) fn sees(&self, player: usize, other: usize) -> bool {
        let other = &self.floor.actors[other];
        self.character(player).knowledge.sight.has(other.pos)
            && self.floor.actors[player].perceives(other)
    }

    pub(crate) fn who(&self, player: usize, other: usize) -> Who {
        let actor = &self.floor.actors[other];
        match actor.monster() {
            _ if player == other => Who::You,
            _ if !self.sees(player, other) => Who::Unseen,
            Some(monster) => Who::Monster { id: actor.id, kind: monster.kind, side: actor.side },
            None => Who::Player { name: actor.character().and_then(|character| character.name) },
        }
    }

    /// Gives an event to one actor, if it is a player whose game goes on.
    pub(crate) fn tell(&mut self, index: usize, event: Event) {
        if let Some(character) = self.floor.actors[index].character_mut()
            && character.outcome.is_none()
        {
            character.events.push(event);
        }
    }

    /// Gives an event to every player who sees its subject.
    pub(crate) fn show(&mut self, subject: usize, event: impl Fn(Who) -> Event) {
        self.show_pair(subject, subject, |who, _| event(who));
    }

    /// Gives an event to every player who sees either of the two.
    pub(crate) fn show_pair(
        &mut self,
        first: usize,
        second: usize,
        event: impl Fn(Who, Who) -> Event,
    ) {
        for seat in 0..self.floor.cache.players.len() {
            let player = self.floor.cache.players[seat];
            match (self.who(player, first), self.who(player, second)) {
                (Who::Unseen, Who::Unseen) => {}
                (first, second) => self.tell(player, event(first, second)),
            }
        }
    }

    /// Gives each player who sees some of `cells` an event about those.
    pub(crate) fn show_cells(&mut self, cells: &[Pos], event: impl Fn(Vec<Pos>) -> Event) {
        for seat in 0..self.floor.cache.players.len() {
            let player = self.floor.cache.players[seat];
            let sight = &self.character(player).knowledge.sight;
            let seen: Vec<Pos> = cells.iter().copied().filter(|&pos| sight.has(pos)).collect();
            if let Some(event) = (!seen.is_empty()).then(|| event(seen))
                && !self.character(player).events.iter().any(|told| event.repeats(told))
            {
                self.tell(player, event);
            }
        }
    }

    /// Stops whatever a player was in the middle of.
    pub(crate) fn interrupt(&mut self, index: usize) {
        let Some(character) = self.floor.actors[index].character_mut() else { return };
        if let Some(stop) =
            character.activity.take().and_then(|activity| activity.when_interrupted())
        {
            character.events.push(Event::Stopped { why: stop });
        }
    }

    /// Takes an actor out of play. A player stays on the floor, to be looked at.
    pub(crate) fn withdraw(&mut self, index: usize) {
        let actor = &mut self.floor.actors[index];
        if std::mem::take(&mut actor.present) {
            self.floor.cache.occupied.set(actor.pos, false);
        }
        self.floor.cache.needs_sweep = true;
    }

    pub(crate) fn end_game(&mut self, index: usize, outcome: Outcome) {
        // The last screen shows what is there, but the end is the last thing that is told.
        let told = self.character(index).events.len();
        self.observe(index);
        let depth = self.depth();
        let character = self.character_mut(index);
        character.events.truncate(told);
        (character.outcome, character.activity, character.fallen) = (Some(outcome), None, None);
        character.note(depth, Feat::Ended(outcome));
        character.events.push(Event::Ended { outcome });
        self.withdraw(index);
    }

    /// Ends a stretch of play: after this, indexes are no longer good.
    pub(crate) fn settle(mut self) {
        self.settle_down();
    }

    /// As [`Self::settle`], for a caller who holds no index.
    pub(crate) fn settle_down(&mut self) {
        if self.floor.cache.needs_sweep {
            self.floor.sweep();
        }
        self.spread_auras();
        for seat in 0..self.floor.cache.players.len() {
            self.observe(self.floor.cache.players[seat]);
        }
    }
}
