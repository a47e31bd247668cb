//! Invitations to a party, and turning them away.

use std::collections::BTreeMap;

use super::Name;
use crate::{Event, PlayerId, World};

/// Older invitations lapse.
const MOST_INVITATIONS: usize = 8;

/// Whose invitations each player, by number, does not get. It is never stored.
#[derive(Clone, Default)]
pub(crate) struct Unwelcome {
    muted: BTreeMap<u32, Vec<Name>>,
}

impl Unwelcome {
    fn has_muted(&self, player: PlayerId, name: Name) -> bool {
        self.muted.get(&player.number()).is_some_and(|names| names.contains(&name))
    }

    pub(crate) fn forget_lapsed(&mut self, is_in_world: impl Fn(u32) -> bool) {
        self.muted.retain(|&number, _| is_in_world(number));
    }
}

impl World {
    /// Sets whose invitations a player never sees, for as long as the character is in the world.
    pub fn set_muted(&mut self, player: PlayerId, names: Vec<Name>) {
        let (mut stage, index) = self.stage_of(player);
        stage.character_mut(index).invitations.retain(|inviter| !names.contains(inviter));
        self.unwelcome.muted.insert(player.number(), names);
    }

    pub(super) fn invite(&mut self, guest: PlayerId, by: Name) {
        if self.unwelcome.has_muted(guest, by) {
            return;
        }
        let (mut stage, index) = self.stage_of(guest);
        let character = stage.character_mut(index);
        if !character.invitations.contains(&by) {
            character
                .invitations
                .drain(..character.invitations.len().saturating_sub(MOST_INVITATIONS - 1));
            character.invitations.push(by);
            character.events.push(Event::Invited { by });
        }
    }
}
