//! Games that cannot be loaded, and games that an operator puts back.

use std::fmt;

use anyhow::Error;
use tickdelve_store::FileError;
use tickdelve_ui::Venue;

use super::{AccountId, Hall};

/// Why a stored game cannot be loaded. The game is left as it is.
#[derive(Debug)]
pub(super) struct Unloadable(pub(super) FileError);

impl fmt::Display for Unloadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "your game cannot be loaded, because it {}. It is kept as it is", self.0)?;
        match self.0 {
            FileError::MissingIds(_) => {
                f.write_str(", and goes on when the host puts that content back.")
            }
            _ => f.write_str("."),
        }
    }
}

impl std::error::Error for Unloadable {}

impl Hall {
    /// Tells a guest in the lobby why they are not in their game.
    pub(super) fn report_game_failure(&mut self, account: AccountId, venue: Venue, error: &Error) {
        let Some(Unloadable(flaw)) = error.downcast_ref() else {
            return self.report(account, format!("{error:#}"));
        };
        tracing::warn!(account, game = venue.id(), "a game cannot be loaded: it {flaw}");
        let Some(guest) = self.guests.get_mut(&account) else { return };
        guest.unloadable[venue as usize] = Some(flaw.to_string());
        if let Some(visitor) = &mut guest.visitor {
            visitor.offer_set_aside(venue, error.to_string());
        }
    }

    /// Only for a game that has failed to load, or it would be a way out of one that is going badly.
    pub(super) fn set_aside(&mut self, account: AccountId, venue: Venue) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        let Some(reason) = guest.unloadable[venue as usize].take() else {
            let refusal = "only a game that has just failed to load can be set aside";
            return self.report(account, refusal.to_owned());
        };
        self.look_up(
            account,
            move |shelf| shelf.set_aside(account, venue, &reason),
            move |hall, ()| {
                hall.notify(account, "That game is set aside. The host can put it back.");
                hall.send_to_lobby(account, None);
            },
        );
    }

    /// Puts back a game that an operator has asked for, unless it would replace one that is open.
    pub(super) fn restore_if_free(&mut self, id: i64, account: AccountId, venue: Venue) {
        let is_open = match venue {
            Venue::Shared => self.realm.view(account).is_some(),
            _ => self.booths.get(&account).is_some_and(|booth| booth.venue == venue),
        };
        let is_loading = self.guests.get(&account).is_some_and(|guest| guest.waiting);
        if is_open || is_loading || self.transfers.contains(&account) {
            return;
        }
        let errands = self.errands.clone();
        self.keeper.run(
            move |shelf| shelf.restore(id, account, venue),
            move |restored| match restored {
                Ok(()) => errands.send(move |hall| hall.refresh_idle_lobby(account)),
                Err(error) => tracing::error!(id, "a game is not yet restored: {error:#}"),
            },
        );
    }
}
