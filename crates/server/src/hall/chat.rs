//! Chat, and who is online.

use std::sync::Arc;

use tickdelve_ui::{Audience, Presence, Said, Venue};
use unicode_width::UnicodeWidthChar;

use super::allowance::Deed;
use super::visitor::Tiding;
use super::{AccountId, Doing, Guest, Hall};

impl Hall {
    pub(super) fn say(&mut self, account: AccountId, to: Audience, text: &str) {
        let Some(guest) = self.guests.get(&account) else { return };
        let (from, text) = (guest.name.clone(), plain(text));
        let mut hearers: Vec<_> = match to {
            Audience::All => self.guests.keys().copied().collect(),
            Audience::Party => self.realm.party(account),
        };
        if text.is_empty() {
            self.notify(account, "There is nothing in that to say.");
        } else if to == Audience::Party && hearers.len() < 2 {
            self.notify(account, "Nobody of your party is in the world.");
        } else if !self.allowances.spend(Deed::Talk(account), self.now) {
            self.notify(account, "That was not sent: you are talking too fast.");
        } else if to == Audience::All && !self.allowances.spend(Deed::Broadcast, self.now) {
            self.notify(account, "That was not sent: too many are talking at once.");
        } else {
            hearers
                .retain(|hearer| self.guests.get(hearer).is_some_and(|own| !own.has_muted(&from)));
            let said = Tiding::Said(Arc::new(Said::Chat { from, to, text }));
            hearers.into_iter().for_each(|hearer| self.tell(hearer, said.clone()));
        }
    }

    pub(super) fn notify(&mut self, account: AccountId, text: &str) {
        self.tell(account, Tiding::Said(Arc::new(Said::Notice(text.to_owned()))));
    }

    /// Tells everyone who is online, if that has changed.
    pub(super) fn call_the_roll(&mut self) {
        let mut company: Vec<_> =
            self.guests.iter().map(|(&account, guest)| self.presence(account, guest)).collect();
        company.sort_by_cached_key(|other| (!other.watchable, other.name.to_lowercase()));
        if *self.company != *company {
            self.company = company.into();
            self.for_each_guest(|hall, account| {
                hall.tell(account, Tiding::Company(hall.company.clone()));
            });
        }
    }

    fn presence(&self, account: AccountId, guest: &Guest) -> Presence {
        let doing = match guest.doing {
            Doing::Lobby => "in the lobby".to_owned(),
            Doing::Playing => {
                self.realm.view(account).map(super::storage::summary).unwrap_or_default()
            }
            Doing::InBooth(owner) if owner == account => match self.venue_of(account) {
                Some(Venue::Daily) => "in the daily dungeon".to_owned(),
                _ => "on a private run".to_owned(),
            },
            Doing::Watching(other) | Doing::InBooth(other) => {
                format!("watching {}", self.guests.get(&other).map_or("a game", |own| &own.name))
            }
        };
        Presence { name: guest.name.clone(), doing, watchable: self.is_watchable(account) }
    }

    /// Where an account is playing now.
    pub(super) fn venue_of(&self, account: AccountId) -> Option<Venue> {
        match self.guests.get(&account)?.doing {
            Doing::Playing => Some(Venue::Shared),
            Doing::InBooth(owner) if owner == account => Some(self.booths.get(&owner)?.venue),
            _ => None,
        }
    }

    /// The daily dungeon never is, since it would show the watcher what is to come.
    pub(super) fn is_watchable(&self, account: AccountId) -> bool {
        self.guests.get(&account).is_some_and(|guest| guest.allows_watching)
            && self.venue_of(account).is_some_and(|venue| venue != Venue::Daily)
    }
}

/// Leaves out whatever takes no room on a screen: control codes, and marks that turn or pile up text.
fn plain(text: &str) -> String {
    let shows =
        |letter: &char| !letter.is_control() && letter.width().is_some_and(|cells| cells > 0);
    let spaced = text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    spaced.filter(shows).take(Said::LONGEST).collect::<String>().trim().to_owned()
}
