//! Takes each guest's inputs, and grants what they ask for.

use std::time::Instant;

use tickdelve_sim::Traveller;
use tickdelve_ui::{Call, Lodgings, NewGame, Request, Subject, Venue};

use super::allowance::Deed;
use super::booth::{Booth, Opening};
use super::storage::{Stored, Write};
use super::visitor::Visitor;
use super::{AccountId, Doing, Hall, Realm, SECOND};

/// More than anyone types, so that only a paste has to wait.
const MOST_INPUTS_IN_A_FRAME: usize = 8;

impl Doing {
    /// `None` in a booth, and while it would show an end that a crash could still undo.
    pub(super) fn subject<'a>(
        self,
        account: AccountId,
        lodgings: &'a Lodgings,
        realm: &'a Realm,
    ) -> Option<Subject<'a>> {
        match self {
            Self::Lobby => Some(Subject::Lobby(realm.rules(), lodgings)),
            Self::Playing => realm.view_to_show(account).map(Subject::Game),
            Self::Watching(other) => realm.view_to_show(other).map(Subject::Game),
            Self::InBooth(_) => None,
        }
    }
}

impl Hall {
    pub(super) fn take_inputs(&mut self, account: AccountId) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        let Some(visitor) = &mut guest.visitor else { return };
        if (self.now + account as u64).is_multiple_of(SECOND) {
            visitor.keep_settings(&self.keeper);
        }
        if guest.waiting || !visitor.has_input() || guest.share.is_spent(self.now) {
            return;
        }
        let subject = guest.doing.subject(account, &guest.lodgings, &self.realm);
        let start = Instant::now();
        let request = (0..MOST_INPUTS_IN_A_FRAME).find_map(|_| match subject {
            Some(subject) => visitor.take_input(subject),
            None => visitor.take_input_without_view(),
        });
        visitor.keep_settings(&self.keeper);
        guest.share.charge(start.elapsed(), self.now);
        match request {
            Some(Request::Command(command)) if guest.doing == Doing::Playing => {
                self.realm.submit(account, command);
            }
            Some(Request::Menu) => self.send_to_lobby(account, None),
            Some(Request::Quit) => self.dismiss(account, "Goodbye."),
            Some(Request::Online(call)) => self.grant(account, call),
            _ => {}
        }
    }

    pub(super) fn grant(&mut self, account: AccountId, call: Call) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        match call {
            Call::Say(to, text) => self.say(account, to, &text),
            Call::Mute(name, on) => self.mute(account, name, on),
            Call::AllowWatching(allowed) => {
                guest.allows_watching = allowed;
                self.keeper.write(Write::AllowWatching(account, allowed));
                self.booths
                    .get(&account)
                    .filter(|_| !allowed)
                    .into_iter()
                    .for_each(Booth::end_watching);
            }
            _ if guest.doing != Doing::Lobby => {}
            Call::Enter(_, Some(_)) if !self.allowances.spend(Deed::Start(account), self.now) => {
                self.report(
                    account,
                    "you are starting games too fast; wait a few seconds".to_owned(),
                );
            }
            Call::Enter(venue, game) => self.enter(account, venue, game),
            Call::SetAside(venue) => self.set_aside(account, venue),
            Call::Watch(name) => self.watch(account, &name),
            Call::Scores(board) => {
                self.look_up(
                    account,
                    move |shelf| shelf.scores(board, account),
                    move |hall, entrants| {
                        hall.visitor(account)
                            .into_iter()
                            .for_each(|visitor| visitor.show_scores(board, &entrants));
                    },
                );
            }
            Call::Replay(_) if !self.allowances.spend(Deed::Start(account), self.now) => {
                self.report(
                    account,
                    "you are opening games too fast; wait a few seconds".to_owned(),
                );
            }
            Call::Replay(id) => {
                self.look_up(
                    account,
                    move |shelf| shelf.recording(id, account),
                    move |hall, recording| {
                        if let Some(visitor) = hall.visitor(account) {
                            visitor.replay(recording);
                        }
                    },
                );
            }

            Call::Morgue(id) => {
                self.look_up(
                    account,
                    move |shelf| shelf.morgue(id, account),
                    move |hall, text| {
                        hall.visitor(account)
                            .into_iter()
                            .for_each(|visitor| visitor.show_morgue(&text));
                    },
                );
            }
        }
    }

    pub(super) fn enter(&mut self, account: AccountId, venue: Venue, game: Option<NewGame>) {
        let earlier_log = self.absences.take_game_log(account, venue);
        if let Some(visitor) = self.visitor(account) {
            visitor.set_earlier_log(if game.is_none() { earlier_log } else { None });
        }
        if venue != Venue::Shared {
            self.open_booth(account, Opening { venue, game });
        } else if self.realm.view(account).is_some() {
            self.take_control(account);
        } else {
            self.try_look_up(
                account,
                move |shelf| shelf.traveller(account),
                move |hall, stored| hall.admit(account, stored, game),
            );
        }
    }

    fn admit(
        &mut self,
        account: AccountId,
        stored: anyhow::Result<Option<Stored<Traveller>>>,
        game: Option<NewGame>,
    ) {
        let Some(guest) = self.guests.get(&account) else { return };
        let admitted = match (stored, game) {
            (Err(error), _) => Err(error),
            (Ok(Some(stored)), _) => self.realm.readmit(account, stored),
            (Ok(None), Some(NewGame { mut build, .. })) => {
                let place = self.probe.birth(&guest.name, &mut build);
                self.realm.enter(account, &guest.name, &build, place)
            }
            (Ok(None), None) => Err(anyhow::anyhow!("you have no character in the shared world")),
        };
        match admitted {
            Ok(()) => self.take_control(account),
            Err(error) => {
                self.send_to_lobby(account, None);
                self.report_game_failure(account, Venue::Shared, &error);
            }
        }
    }

    fn take_control(&mut self, account: AccountId) {
        self.realm.attend(account);
        if let (Some(guest), Some(view)) = (self.guests.get_mut(&account), self.realm.view(account))
        {
            guest.doing = Doing::Playing;
            guest.visitor.iter_mut().for_each(|visitor| visitor.enter(view));
            self.realm.set_muted(account, &guest.muted);
        }
    }

    fn open_booth(&mut self, account: AccountId, opening: Opening) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        if self.transfers.contains(&account) {
            return self.report(account, "your save is being moved; try again".to_owned());
        }
        if let Some(closing) = self.booths.get_mut(&account) {
            guest.waiting = true;
            closing.next = Some((guest.link, opening));
            return;
        }
        match Booth::open(account, opening, &self.rules, &self.keeper, &self.errands) {
            Ok(booth) => {
                guest.doing = Doing::InBooth(account);
                guest.visitor.take().into_iter().for_each(|visitor| booth.seat(visitor, None));
                let is_daily = booth.venue == Venue::Daily;
                self.booths.insert(account, booth);
                if is_daily {
                    self.warn_if_daily_is_late(account);
                }
            }
            Err(error) => self.report(account, format!("the server is too busy: {error}")),
        }
    }

    /// Its run is saved, and its visitors are back.
    pub(super) fn booth_closed(&mut self, account: AccountId) {
        let next = self.booths.remove(&account).and_then(|booth| booth.next);
        if let Some((link, opening)) = next
            && let Some(guest) = self.guest_on(link)
        {
            guest.waiting = false;
            self.open_booth(account, opening);
        }
    }

    fn watch(&mut self, account: AccountId, name: &str) {
        let named = self.guests.iter().find(|other| other.1.name == name).map(|other| *other.0);
        let Some(watcher) = self.guests.get(&account) else { return };
        let is_open = |other: &AccountId| {
            self.is_watchable(*other) && !self.guests[other].has_muted(&watcher.name)
        };
        let Some(other) = named.filter(is_open) else {
            return self.report(account, format!("{name} has no game on show"));
        };
        if !self.allowances.spend(Deed::Watch(account), self.now) {
            let trouble = "you are opening games too fast; wait a few seconds";
            return self.report(account, trouble.to_owned());
        }
        let is_shared = self.venue_of(other) == Some(Venue::Shared);
        let Some(guest) = self.guests.get_mut(&account) else { return };
        let notice = format!("{} is watching.", guest.name);
        if let Some(view) = self.realm.view(other).filter(|_| is_shared) {
            guest.doing = Doing::Watching(other);
            guest.visitor.iter_mut().for_each(|visitor| visitor.watch(view, name));
        } else if let Some(booth) = self.booths.get(&other) {
            guest.doing = Doing::InBooth(other);
            guest
                .visitor
                .take()
                .into_iter()
                .for_each(|visitor| booth.seat(visitor, Some(name.to_owned())));
        }
        self.notify(other, &notice);
    }

    /// Shows a guest what this frame brought.
    pub(super) fn observe(&mut self, account: AccountId) {
        let Some(guest) = self.guests.get(&account) else { return };
        let shown = match guest.doing {
            // The views still hold the events of the last frame that ran.
            Doing::Playing | Doing::Watching(_) if self.pause.is_some() => return,
            Doing::Playing => {
                self.realm.probe(account, &guest.name, &mut *self.probe);
                account
            }
            Doing::Watching(other) if self.is_watchable(other) => other,
            Doing::Watching(_) => {
                self.send_to_lobby(account, None);
                return self.notify(account, super::booth::OFF_SHOW);
            }
            Doing::Lobby => return self.visitor(account).into_iter().for_each(Visitor::run_replay),
            Doing::InBooth(_) => return,
        };
        let visitor = self.guests.get_mut(&account).and_then(|guest| guest.visitor.as_mut());
        if let (Some(visitor), Some(view)) = (visitor, self.realm.view(shown)) {
            visitor.animate();
            visitor.observe(view);
            self.realm.ending(account).into_iter().for_each(|points| visitor.conclude(points));
        }
    }

    /// The death or the victory of this account's character has reached the disk.
    pub(super) fn filed(&mut self, account: AccountId) {
        self.realm.filed(account);
        self.refresh_idle_lobby(account);
    }
}
