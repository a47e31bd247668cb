//! Parties, which form by the consent of both sides, and may span floors.

use tickdelve_rules::Frames;
use tickdelve_worldgen::Pos;

use super::Name;
use crate::actor::Actor;
use crate::floor::Floor;
use crate::{Event, PlayerId, Stop, View, World};

/// Another member of the player's party, on the same floor.
#[derive(Clone, Copy, Debug)]
pub struct Comrade {
    pub name: Name,
    pub pos: Pos,
    pub hp: i32,
    pub max_hp: i32,
    /// For one who has fallen: for how much longer they can be raised.
    pub fallen: Option<Frames>,
}

impl Actor {
    /// The number of the character that it is or, for an ally, that it fights for.
    pub(crate) fn patron(&self) -> Option<u32> {
        self.character().map(|character| character.number).or_else(|| self.monster()?.claim)
    }
}

impl Floor {
    /// Whether two characters, by number, are one or are in one party on this floor.
    pub(crate) fn are_comrades(&self, first: Option<u32>, second: Option<u32>) -> bool {
        let party_of = |number| {
            self.actors
                .iter()
                .filter_map(Actor::character)
                .find(|character| Some(character.number) == number)?
                .party
        };
        first.is_some() && first == second
            || party_of(first).is_some_and(|party| party_of(second) == Some(party))
    }

    /// Whether a shared world keeps what `user` does from harming `other`.
    #[inline]
    pub(crate) fn shields(&self, user: &Actor, other: &Actor) -> bool {
        self.shared
            && user.side == crate::Side::Players
            && other.side == user.side
            && other.patron() != user.patron()
    }
}

impl<'a> View<'a> {
    pub fn name(self) -> Option<Name> {
        self.character.name
    }

    pub fn is_in_a_party(self) -> bool {
        self.character.party.is_some()
    }

    /// Whether [`crate::Command::Party`] with this name would take the player out of a party.
    pub fn leaves_party(self, with: Option<Name>) -> bool {
        self.is_in_a_party() && with.is_none_or(|name| self.invitations().contains(&name))
    }

    /// Those who have asked the player to join them, the latest last.
    pub fn invitations(self) -> &'a [Name] {
        &self.character.invitations
    }
}

impl Comrade {
    pub(crate) fn of(actor: &Actor, party: Option<u32>) -> Option<Self> {
        let character = actor.character().filter(|character| {
            party.is_some() && character.party == party && character.outcome.is_none()
        })?;
        Some(Self {
            name: character.name?,
            pos: actor.pos,
            hp: actor.hp,
            max_hp: actor.max_hp(),
            fallen: character.fallen.map(|fallen| fallen.left),
        })
    }
}

impl World {
    /// Those of a player's party who are in the world now, the player too.
    pub fn party(&self, player: PlayerId) -> Vec<PlayerId> {
        let party = self.view(player).character.party;
        let is_member = |&other: &PlayerId| {
            other == player
                || party.is_some()
                    && self.view(other).character.party == party
                    && self.view(other).outcome().is_none()
        };
        self.players().filter(is_member).collect()
    }

    /// Invites someone or, if they have invited the player, joins them. Without anyone, leaves.
    pub(crate) fn consort(&mut self, player: PlayerId, with: Option<Name>) {
        let Some(own) = self.view(player).name() else { return };
        let Some(name) = with else { return self.leave_party(player, own) };
        let named = |&other: &PlayerId| {
            other != player
                && self.view(other).name() == Some(name)
                && self.view(other).outcome().is_none()
        };
        let excuse = |text: String| Event::Stopped { why: Stop::Because(text) };
        let Some(other) = self.players().find(named) else {
            return self
                .tell(player, excuse(format!("Nobody else called {name} is in the world.")));
        };
        let members = self.party(other);
        if members.contains(&player) {
            self.tell(player, excuse(format!("You are already with {name}.")));
        } else if !self.view(player).invitations().contains(&name) {
            self.invite(other, own);
            self.tell(player, excuse(format!("You ask {name} to join you.")));
        } else if members.len() >= self.rules().tuning.shared.largest_party.into() {
            self.tell(player, excuse(format!("The party of {name} is full.")));
        } else {
            self.leave_party(player, own);
            let party = self.view(other).character.party.unwrap_or_else(|| self.fresh_number());
            for member in [other, player] {
                let (mut stage, index) = self.stage_of(member);
                stage.character_mut(index).party = Some(party);
                stage
                    .character_mut(index)
                    .invitations
                    .retain(|&inviter| inviter != name && inviter != own);
                stage.settle();
            }
            for member in members {
                self.announce(member, player);
                self.announce(player, member);
            }
        }
    }

    fn announce(&mut self, member: PlayerId, to: PlayerId) {
        let view = self.view(member);
        if let Some(name) = view.name() {
            self.tell(to, Event::Allied { name, silences: view.silence_radius() > 0 });
        }
    }

    fn leave_party(&mut self, player: PlayerId, name: Name) {
        if !self.view(player).is_in_a_party() {
            return;
        }
        self.party(player).into_iter().for_each(|member| self.tell(member, Event::Parted { name }));
        let (mut stage, index) = self.stage_of(player);
        stage.character_mut(index).party = None;
        stage.settle();
    }

    pub(super) fn tell(&mut self, player: PlayerId, event: Event) {
        let (mut stage, index) = self.stage_of(player);
        stage.tell(index, event);
    }
}
