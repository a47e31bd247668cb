//! Logging in, taking over, going back to the lobby, and leaving.

use tickdelve_ui::Venue;

use super::visitor::{Tiding, Visitor};
use super::{AccountId, Doing, Guest, Hall};
use crate::link::{Account, Kind, LinkId, Message};

/// The rest wait for the next frame.
const MOST_MESSAGES_IN_A_FRAME: usize = 4096;
const CANNOT_READ: &str = "The server cannot read your games just now. Please try again later.";

impl Hall {
    pub(super) fn read_inbox(&mut self) {
        for _ in 0..MOST_MESSAGES_IN_A_FRAME {
            let Ok(message) = self.inbox.try_recv() else { return };
            match message {
                Message::Connected { link, account, kind } => self.welcome(link, account, kind),
                Message::Input(link, input) => self.pass_on(link, Tiding::Input(input)),
                Message::Resized(link, size) => self.pass_on(link, Tiding::Resized(size)),
                Message::Line(link, line) => self.pass_on(link, Tiding::Line(line)),
                Message::Gone(link) => {
                    if let Some(&account) = self.links.get(&link) {
                        self.dismiss(account, "");
                    }
                }
                Message::DescribeSave { account, reply } => self.describe_run(account.id, reply),
                Message::ExportSave { account, reply } => self.export(account.id, reply),
                Message::ImportSave { account, save, reply } => {
                    self.import(account.id, save, reply)
                }
            }
        }
    }

    fn pass_on(&mut self, link: LinkId, tiding: Tiding) {
        if let Some(&account) = self.links.get(&link) {
            self.tell(account, tiding);
        }
    }

    fn welcome(&mut self, link: LinkId, Account { id, name }: Account, kind: Kind) {
        let mut was_in = self.venue_of(id);
        self.dismiss(id, "You have logged in somewhere else.");
        if let Kind::Screen { is_reconnecting: true, .. } = kind {
            was_in = self.absences.venue_to_resume(id, self.now);
        }
        let guest = Guest {
            name,
            link,
            visitor: Some(Visitor::new(id, link, kind)),
            doing: Doing::Lobby,
            waiting: true,
            lodgings: Default::default(),
            allows_watching: false,
            muted: Default::default(),
            share: Default::default(),
            unloadable: Default::default(),
            took_over: was_in,
        };
        self.links.insert(link, id);
        self.guests.insert(id, guest);
        self.load_profile(id);
    }

    /// Not until every earlier link of the account has handed over its settings.
    fn load_profile(&mut self, id: AccountId) {
        if self.handing_over.values().any(|&account| account == id) {
            return;
        }
        self.try_look_up(
            id,
            move |shelf| Ok((shelf.profile(id)?, shelf.muted(id)?)),
            move |hall, profile| {
                // Going on with the default settings would write over the real ones.
                let Ok((profile, muted)) = profile else { return hall.dismiss(id, CANNOT_READ) };
                let Some(guest) = hall.guests.get_mut(&id) else { return };
                let was_in = guest.took_over.take();
                guest.allows_watching = profile.allows_watching;
                if let Some(visitor) = &mut guest.visitor {
                    visitor.adopt(&profile);
                    if let Some(log) = hall.absences.take_chat_log(id) {
                        visitor.restore_chat_log(log);
                    }
                }
                hall.apply_mutes(id, muted.into());
                hall.tell(id, Tiding::Company(hall.company.clone()));
                match hall.realm.view(id).map(|_| Venue::Shared).or(was_in) {
                    Some(venue) => hall.enter(id, venue, None),
                    None => hall.send_to_lobby(id, None),
                }
            },
        );
    }

    /// Closes the account's link. Any character of its in the shared world stays for a while.
    pub(super) fn dismiss(&mut self, account: AccountId, reason: &str) {
        let venue = self.venue_of(account);
        let Some(guest) = self.guests.remove(&account) else { return };
        self.absences.begin(account, venue.or(guest.took_over), self.now);
        self.links.remove(&guest.link);
        self.realm.let_go(account);
        match (guest.visitor, guest.doing) {
            (Some(visitor), _) => self.close_visitor(visitor, reason),
            (None, Doing::InBooth(owner)) => {
                self.handing_over.insert(guest.link, account);
                self.booths
                    .get(&owner)
                    .into_iter()
                    .for_each(|booth| booth.dismiss(guest.link, reason));
            }
            (None, _) => {}
        }
    }

    fn close_visitor(&mut self, mut visitor: Visitor, reason: &str) {
        self.absences.keep_logs(&mut visitor);
        visitor.close(reason, &self.keeper);
    }

    pub(super) fn send_to_lobby(&mut self, account: AccountId, trouble: Option<String>) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        guest.doing = Doing::Lobby;
        guest.visitor.iter_mut().for_each(Visitor::leave);
        self.realm.let_go(account);
        trouble.into_iter().for_each(|trouble| self.report(account, trouble));
        self.refresh_lobby(account);
    }

    /// For a change that the guest did not make in the lobby.
    pub(super) fn refresh_idle_lobby(&mut self, account: AccountId) {
        if self
            .guests
            .get(&account)
            .is_some_and(|guest| guest.doing == Doing::Lobby && !guest.waiting)
        {
            self.refresh_lobby(account);
        }
    }

    fn refresh_lobby(&mut self, account: AccountId) {
        let query = move |shelf: &mut super::Shelf| {
            Ok((shelf.lodgings(account)?, shelf.take_news(account)?))
        };
        self.try_look_up(account, query, move |hall, answer| {
            // A lobby that knew nothing would say that there are no games.
            let Ok((lodgings, news)) = answer else { return hall.dismiss(account, CANNOT_READ) };
            let Some(guest) = hall.guests.get_mut(&account) else { return };
            guest.lodgings = lodgings;
            guest.visitor.iter_mut().for_each(Visitor::touch);
            news.into_iter().for_each(|news| hall.notify(account, &news));
        });
    }

    /// From a booth.
    pub(super) fn take_back(&mut self, visitor: Visitor) {
        let account = visitor.account;
        match self.guest_on(visitor.link) {
            Some(guest) => {
                guest.visitor = Some(visitor);
                self.tell(account, Tiding::Company(self.company.clone()));
                self.send_to_lobby(account, None);
            }
            None => {
                let was_awaited = self.handing_over.remove(&visitor.link).is_some();
                let reason = "You have logged in somewhere else, or the server is shutting down.";
                self.close_visitor(visitor, reason);
                if was_awaited {
                    self.load_profile(account);
                }
            }
        }
    }
}
