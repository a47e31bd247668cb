//! Falling, for one whose party is near enough to raise them, and being raised.

use serde::{Deserialize, Serialize};
use tickdelve_rules::Frames;

use super::Name;
use crate::action::Act;
use crate::effects::Cause;
use crate::stage::Stage;
use crate::{Event, Outcome, Refusal, Source, View};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fallen {
    pub(crate) left: Frames,
    pub(crate) by: Source,
    /// It has come back after a restart, and its party may still be on the way.
    #[serde(skip)]
    awaits_party: bool,
}

impl View<'_> {
    /// For how much longer the player, who has fallen, can be raised.
    pub fn fallen_for(self) -> Option<Frames> {
        self.character.fallen.map(|fallen| fallen.left)
    }

    pub fn is_fallen(self) -> bool {
        self.character.fallen.is_some()
    }

    /// The fallen members of the party for whom the player is the last one standing on this floor.
    pub(crate) fn depending_on_player(self) -> impl Iterator<Item = Name> {
        let is_last = self.comrades().all(|comrade| comrade.fallen.is_some());
        self.comrades().filter(move |_| is_last).map(|comrade| comrade.name)
    }

    pub(crate) fn raise(self) -> Result<Act, Refusal> {
        let fallen = self
            .comrades()
            .find(|comrade| comrade.fallen.is_some() && comrade.pos.distance(self.pos()) <= 1);
        Ok(Act::Raise(fallen.ok_or(Refusal::NobodyFallen)?.name))
    }
}

impl Stage<'_> {
    /// A character's death, which is final unless a comrade still stands on this floor.
    pub(crate) fn fall(&mut self, index: usize, by: Source) {
        let (Some(name), true) = (self.character(index).name, self.could_be_raised(index)) else {
            return self.end_game(index, Outcome::Died(by));
        };
        self.tell_party(index, |told| Event::Fell { name, you: told == Some(name) });
        let left = Frames(self.rules.tuning.shared.fallen.into());
        let character = self.character_mut(index);
        (character.fallen, character.activity, character.pace) =
            (Some(Fallen { left, by, awaits_party: false }), None, Default::default());
        self.withdraw(index);
    }

    /// Whether dying now would leave a character to be raised.
    pub(crate) fn would_only_fall(&self, index: usize) -> bool {
        self.character(index).name.is_some() && self.could_be_raised(index)
    }

    fn could_be_raised(&self, index: usize) -> bool {
        self.view(index).comrades().any(|comrade| comrade.hp > 0)
    }

    /// For a character that has come back to the world. If it had fallen, it keeps the time it had.
    pub(crate) fn resume_lying(&mut self, index: usize) {
        if let Some(fallen) = &mut self.character_mut(index).fallen {
            fallen.awaits_party = true;
            self.withdraw(index);
        }
    }

    /// One frame of lying there.
    pub(crate) fn linger(&mut self, index: usize, running: bool) {
        let hope = self.could_be_raised(index);
        let Some(fallen) = &mut self.character_mut(index).fallen else { return };
        fallen.left -= Frames(running.into());
        if !hope && !fallen.awaits_party || fallen.left == Frames(0) {
            let by = fallen.by;
            self.end_game(index, Outcome::Died(by));
        }
    }

    pub(crate) fn raise(&mut self, index: usize, name: Name) {
        let is_fallen = |actor: &crate::actor::Actor| {
            actor
                .character()
                .is_some_and(|character| character.name == Some(name) && character.fallen.is_some())
        };
        let Some(raised) = self.floor.actors.iter().position(is_fallen) else { return };
        let Some(room) =
            self.floor.room_for(&self.floor.actors[raised], self.floor.actors[raised].pos, 20)
        else {
            return;
        };
        let tuning = &self.rules.tuning.shared;
        let raiser = &mut self.floor.actors[index];
        let given = raiser.hp * i32::from(tuning.raise_percent.min(99)) / 100;
        raiser.hp -= given;
        self.character_mut(raised).fallen = None;
        let actor = &mut self.floor.actors[raised];
        (actor.present, actor.pos, actor.hp) = (true, room, given.clamp(1, actor.max_hp()));
        self.floor.cache.needs_sweep = true;
        self.place(raised, room);
        self.end_statuses(raised, |_, status| !status.lasting);
        self.tell_party(raised, |_| Event::Raised { name });
        self.apply(&tuning.raised, &Cause { user: None, ..self.cause(raised) }, raised);
    }

    fn tell_party(&mut self, index: usize, event: impl Fn(Option<Name>) -> Event) {
        let party = self.character(index).party;
        let members = self
            .floor
            .actors
            .iter_mut()
            .filter_map(|actor| actor.character_mut())
            .filter(|other| other.party == party);
        members.for_each(|member| member.events.push(event(member.name)));
    }
}
