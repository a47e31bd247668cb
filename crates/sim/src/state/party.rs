//! Who is in a party with whom, and whom that protects.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Species;
use tickdelve_rules::{Frames, Id};
use tickdelve_worldgen::Pos;

use crate::state::actor::{Actor, DamageSource, Side};
use crate::state::floor::Floor;
use crate::state::player_name::PlayerName;

/// Another member of the player's party, on the same floor.
#[derive(Clone, Copy, Debug)]
pub struct PartyMember {
    pub name: PlayerName,
    pub species: Id<Species>,
    pub pos: Pos,
    pub hp: i32,
    pub max_hp: i32,
    /// For one who has fallen: for how much longer they can be raised.
    pub fallen: Option<Frames>,
}

impl Actor {
    /// The number of the character that it is or, for an ally, that it fights for.
    pub(crate) fn owning_player(&self) -> Option<u32> {
        self.character().map(|character| character.number).or_else(|| self.monster()?.claim)
    }
}

impl Floor {
    /// The others of a player's party who are on this floor.
    pub(crate) fn party_members(
        &self,
        player: &Actor,
    ) -> impl Iterator<Item = PartyMember> + use<'_> {
        let (id, party) = (player.id, player.character().and_then(|character| character.party));
        let actors = if party.is_some() { &self.actors[..] } else { &[] };
        let others = actors.iter().filter(move |actor| actor.id != id);
        others.filter_map(move |actor| PartyMember::of(actor, party))
    }

    /// Whether two characters, by number, are one or are in one party on this floor.
    pub(crate) fn are_in_same_party(&self, first: Option<u32>, second: Option<u32>) -> bool {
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
    pub(crate) fn forbids_harm(&self, user: &Actor, other: &Actor) -> bool {
        self.shared
            && user.side == Side::Players
            && other.side == user.side
            && other.owning_player() != user.owning_player()
    }
}

impl PartyMember {
    pub(crate) fn of(actor: &Actor, party: Option<u32>) -> Option<Self> {
        let character = actor.character().filter(|character| {
            party.is_some() && character.party == party && character.outcome.is_none()
        })?;
        Some(Self {
            name: character.name?,
            species: character.species,
            pos: actor.pos,
            hp: actor.hp,
            max_hp: actor.max_hp(),
            fallen: character.fallen.map(|fallen| fallen.left),
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Fallen {
    pub(crate) left: Frames,
    pub(crate) by: DamageSource,
    /// It has come back after a restart, and its party may still be on the way.
    #[serde(skip)]
    pub(crate) awaits_party: bool,
}
