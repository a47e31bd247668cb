//! Parties, which form by the consent of both sides, and may span floors.

use crate::state::event::{Event, StopReason};
use crate::state::player_name::PlayerName;
use crate::world::{PlayerId, World};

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
    pub(crate) fn invite_or_join(&mut self, player: PlayerId, with: Option<PlayerName>) {
        let Some(own) = self.view(player).name() else { return };
        let Some(name) = with else { return self.leave_party(player, own) };
        let named = |&other: &PlayerId| {
            other != player
                && self.view(other).name() == Some(name)
                && self.view(other).outcome().is_none()
        };
        let excuse = |text: String| Event::Stopped { why: StopReason::Because(text) };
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
                let (mut ctx, index) = self.context_of(member);
                ctx.character_mut(index).party = Some(party);
                ctx.character_mut(index)
                    .invitations
                    .retain(|&inviter| inviter != name && inviter != own);
                ctx.settle();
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

    fn leave_party(&mut self, player: PlayerId, name: PlayerName) {
        if !self.view(player).is_in_a_party() {
            return;
        }
        for member in self.party(player) {
            self.tell(member, Event::Parted { name });
        }
        let (mut ctx, index) = self.context_of(player);
        ctx.character_mut(index).party = None;
        ctx.settle();
    }

    pub(crate) fn tell(&mut self, player: PlayerId, event: Event) {
        let (mut ctx, index) = self.context_of(player);
        ctx.tell(index, event);
    }
}
