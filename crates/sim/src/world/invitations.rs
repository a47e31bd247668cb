//! Invitations to a party, and turning them away.

use std::collections::BTreeMap;

use crate::state::duration::FRAMES_PER_SECOND;
use crate::state::event::Event;
use crate::state::player_name::PlayerName;
use crate::world::{PlayerId, World};

/// Older invitations lapse.
const MOST_INVITATIONS: usize = 8;

/// For how many frames someone who was turned down cannot invite the same player again.
const DECLINED_FOR: u64 = 60 * FRAMES_PER_SECOND as u64;

/// Whose invitations each player, by number, does not get. It is never stored.
#[derive(Clone, Default)]
pub(crate) struct BlockedInvitations {
    muted: BTreeMap<u32, Vec<PlayerName>>,
    /// Each with the frame in which it lapses.
    declined: Vec<(PlayerId, PlayerName, u64)>,
}

impl BlockedInvitations {
    fn turns_away(&self, player: PlayerId, name: PlayerName) -> bool {
        self.muted.get(&player.number()).is_some_and(|names| names.contains(&name))
            || self.declined.iter().any(|&(by, inviter, _)| (by, inviter) == (player, name))
    }

    pub(crate) fn forget_lapsed(&mut self, frame: u64, is_in_world: impl Fn(u32) -> bool) {
        self.muted.retain(|&number, _| is_in_world(number));
        self.declined.retain(|&(_, _, until)| frame < until);
    }
}

impl World {
    /// Sets whose invitations a player never sees, for as long as the character is in the world.
    pub fn set_muted(&mut self, player: PlayerId, names: Vec<PlayerName>) {
        let (mut ctx, index) = self.context_of(player);
        ctx.character_mut(index).invitations.retain(|inviter| !names.contains(inviter));
        self.blocked_invitations.muted.insert(player.number(), names);
    }

    pub(crate) fn decline(&mut self, player: PlayerId, inviter: PlayerName) {
        self.blocked_invitations.declined.push((player, inviter, self.frame() + DECLINED_FOR));
        let (mut ctx, index) = self.context_of(player);
        let character = ctx.character_mut(index);
        character.invitations.retain(|&name| name != inviter);
        let Some(by) = character.name else { return };
        if let Some(other) = self.players().find(|&other| self.view(other).name() == Some(inviter))
        {
            self.tell(other, Event::Declined { by });
        }
    }

    pub(crate) fn invite(&mut self, invited: PlayerId, by: PlayerName) {
        if self.blocked_invitations.turns_away(invited, by) {
            return;
        }
        let (mut ctx, index) = self.context_of(invited);
        let character = ctx.character_mut(index);
        if !character.invitations.contains(&by) {
            character
                .invitations
                .drain(..character.invitations.len().saturating_sub(MOST_INVITATIONS - 1));
            character.invitations.push(by);
            character.events.push(Event::Invited { by });
        }
    }
}
