//! One floor in play, with the rules at hand. Every system works through it.

use tickdelve_rules::effect::Nesting;
use tickdelve_rules::{Depth, Rules};
use tickdelve_worldgen::{DungeonPlan, Item, Pos};

use crate::state::actor::edit::ActorEdit;
use crate::state::actor::monster::Monster;
use crate::state::character::Character;
use crate::state::character::history::{MilestoneKind, Outcome};
use crate::state::event::{Event, PerceivedActor};
use crate::state::floor::{ActorIndex, Floor};
use crate::state::known_item::KnownItem;
use crate::systems::character::achievements;
use crate::systems::character_view::CharacterView;
use crate::systems::effects::Cause;
use crate::systems::items::egos;
use crate::systems::terrain::auras;
use crate::systems::{perception, upkeep};

impl FloorContext<'_> {
    pub(crate) fn name_for(&self, player: ActorIndex, item: &Item) -> String {
        KnownItem::new(self.rules, self.plan, &self.character(player).knowledge, item).name()
    }

    pub(crate) fn cause(&self, user: ActorIndex) -> Cause {
        let actor = &self.floor.actors[user];
        Cause { user: Some(user), ..Cause::impersonal(actor.source(), actor.level(self.rules)) }
    }
}

/// Actors are named by their index, which holds for as long as the context is in use.
pub(crate) struct FloorContext<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) plan: &'a DungeonPlan,
    pub(crate) floor: &'a mut Floor,
    pub(crate) nesting: Nesting,
    /// Whose `before-hurt` triggers are being run, and the damage that they can change.
    pub(crate) preventing: Option<ActorIndex>,
    pub(crate) pending_damage: i32,
    /// An attack that a trigger made is under way, so no trigger may make another.
    pub(crate) is_in_reaction: bool,
}

impl<'a> FloorContext<'a> {
    pub(crate) fn new(rules: &'a Rules, plan: &'a DungeonPlan, floor: &'a mut Floor) -> Self {
        Self {
            rules,
            plan,
            floor,
            nesting: Nesting::default(),
            preventing: None,
            pending_damage: 0,
            is_in_reaction: false,
        }
    }

    pub(crate) fn depth(&self) -> Depth {
        self.floor.place.depth(self.rules)
    }

    #[inline]
    pub(crate) fn character_view(&self, index: ActorIndex) -> CharacterView<'_> {
        let (me, character) = (&self.floor.actors[index], self.character(index));
        CharacterView { rules: self.rules, plan: self.plan, place: self.floor.place, me, character }
    }

    #[inline]
    pub(crate) fn character(&self, index: ActorIndex) -> &Character {
        self.floor.actors[index].character().expect("this actor is a player")
    }

    #[inline]
    pub(crate) fn character_mut(&mut self, index: ActorIndex) -> &mut Character {
        self.floor.actors[index].character_mut().expect("this actor is a player")
    }

    #[inline]
    pub(crate) fn monster(&self, index: ActorIndex) -> &Monster {
        self.floor.actors[index].monster().expect("this actor is a monster")
    }

    #[inline]
    pub(crate) fn monster_mut(&mut self, index: ActorIndex) -> &mut Monster {
        self.floor.actors[index].monster_mut().expect("this actor is a monster")
    }

    #[inline]
    pub(crate) fn edit(&mut self, index: ActorIndex) -> ActorEdit<'_> {
        self.floor.actors[index].edit(self.rules)
    }

    #[inline]
    pub(crate) fn sees(&self, player: ActorIndex, other: ActorIndex) -> bool {
        let other = &self.floor.actors[other];
        self.character(player).knowledge.sight.has(other.pos)
            && self.floor.actors[player].perceives(other)
    }

    /// Whether a foe was in a player's view when the floor last settled, and is still there.
    pub(crate) fn sees_a_foe(&self, player: ActorIndex) -> bool {
        let side = self.floor.actors[player].side;
        let in_view = self.character(player).knowledge.in_view.iter();
        in_view
            .filter_map(|&id| self.floor.index_of(id))
            .any(|other| self.floor.actors[other].present && self.floor.actors[other].side != side)
    }

    pub(crate) fn who(&self, player: ActorIndex, other: ActorIndex) -> PerceivedActor {
        let actor = &self.floor.actors[other];
        match actor.monster() {
            _ if player == other => PerceivedActor::You,
            _ if !self.sees(player, other) => PerceivedActor::Unseen,
            Some(monster) => {
                PerceivedActor::Monster { id: actor.id, kind: monster.kind, side: actor.side }
            }
            None => PerceivedActor::Player {
                name: actor.character().and_then(|character| character.name),
            },
        }
    }

    /// Gives an event to one actor, if it is a player whose game goes on.
    pub(crate) fn tell(&mut self, index: ActorIndex, event: Event) {
        if let Some(character) = self.floor.actors[index].character_mut()
            && character.outcome.is_none()
        {
            character.count_event(self.rules, &event);
            character.events.push(event);
        }
    }

    /// Gives an event to every player who sees its subject.
    pub(crate) fn show(&mut self, subject: ActorIndex, event: impl Fn(PerceivedActor) -> Event) {
        self.show_pair(subject, subject, |who, _| event(who));
    }

    /// Gives an event to every player who sees either of the two.
    pub(crate) fn show_pair(
        &mut self,
        first: ActorIndex,
        second: ActorIndex,
        event: impl Fn(PerceivedActor, PerceivedActor) -> Event,
    ) {
        for slot in 0..self.floor.cache.players.len() {
            let player = self.floor.cache.players[slot];
            match (self.who(player, first), self.who(player, second)) {
                (PerceivedActor::Unseen, PerceivedActor::Unseen) => {}
                (first, second) => self.tell(player, event(first, second)),
            }
        }
    }

    /// Tells every player who sees an actor that it has just stepped here.
    #[inline]
    pub(crate) fn show_step(&mut self, mover: ActorIndex, from: Pos) {
        let to = self.floor.actors[mover].pos;
        for slot in 0..self.floor.cache.players.len() {
            let player = self.floor.cache.players[slot];
            let who = self.who(player, mover);
            if who != PerceivedActor::Unseen {
                let from = if self.character(player).knowledge.sight.has(from) {
                    Some(from)
                } else {
                    None
                };
                self.tell(player, Event::Stepped { who, from, to });
            }
        }
    }

    /// Gives each player who sees some of `cells` an event about those.
    pub(crate) fn show_cells(&mut self, cells: &[Pos], event: impl Fn(Vec<Pos>) -> Event) {
        for slot in 0..self.floor.cache.players.len() {
            let player = self.floor.cache.players[slot];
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
    pub(crate) fn interrupt(&mut self, index: ActorIndex) {
        let Some(character) = self.floor.actors[index].character_mut() else { return };
        if let Some(stop) =
            character.activity.take().and_then(|activity| activity.when_interrupted())
        {
            character.events.push(Event::Stopped { why: stop });
        }
    }

    /// Takes an actor out of play. A player stays on the floor, to be looked at.
    pub(crate) fn withdraw(&mut self, index: ActorIndex) {
        let actor = &mut self.floor.actors[index];
        if std::mem::take(&mut actor.present) {
            self.floor.cache.occupied.set(actor.pos, false);
        }
        self.floor.cache.needs_sweep = true;
    }

    pub(crate) fn end_game(&mut self, index: ActorIndex, outcome: Outcome) {
        // The last screen shows what is there, but the end is the last thing that is told.
        let told = self.character(index).events.len();
        perception::observe(self, index);
        let depth = self.depth();
        let character = self.character_mut(index);
        character.events.truncate(told);
        (character.outcome, character.activity, character.fallen) = (Some(outcome), None, None);
        character.note(depth, MilestoneKind::Ended(outcome));
        character.events.push(Event::Ended { outcome });
        achievements::award(self, index);
        self.withdraw(index);
    }

    /// Ends a stretch of play: removes the dead, and brings auras and what each player knows up to
    /// date. Every [`ActorIndex`] is invalid afterwards.
    pub(crate) fn settle(&mut self) {
        if self.floor.cache.needs_sweep {
            self.floor.remove_absent_actors();
        }
        auras::update_auras(self);
        upkeep::update_actors(self);
        for slot in 0..self.floor.cache.players.len() {
            let player = self.floor.cache.players[slot];
            perception::observe(self, player);

            if self.floor.actors[player].derived.has_ego && self.floor.actors[player].present {
                egos::act(self, player);
            }
        }
    }
}
