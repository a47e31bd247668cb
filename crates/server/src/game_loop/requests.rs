//! Takes each session's inputs, and grants what they ask for.

use std::time::Instant;

use tickdelve_sim::StoredCharacter;
use tickdelve_ui::{
    GameKind, Leaderboard, LobbyState, NewGame, Request, ScoreEntry, ServerRequest, Subject,
};

use super::rate_limits::LimitedAction;
use super::{Activity, GameLoop, Repository, Session};
use crate::db::repository::{Stored, Write};
use crate::frames::SECOND;
use crate::link::AccountId;
use crate::shared_world::SharedWorld;
use crate::solo::{RunRequest, SoloEvent, SoloRun};

pub(super) const OFF_SHOW: &str = "That game is no longer on show.";
/// More than anyone types, so that only a paste has to wait.
const MOST_INPUTS_IN_A_FRAME: usize = 8;
const INPUTS_IN_A_BATCH: usize = 3;

impl Activity {
    /// `None` in a solo run, and while it would show an end that a crash could still undo.
    pub(super) fn subject<'a>(
        self,
        account: AccountId,
        lobby_state: &'a LobbyState,
        shared_world: &'a SharedWorld,
    ) -> Option<Subject<'a>> {
        match self {
            Self::Lobby => Some(Subject::Lobby(shared_world.rules(), lobby_state)),
            Self::Playing => shared_world.view_to_show(account).map(Subject::Game),
            Self::Watching(other) => shared_world.view_to_show(other).map(Subject::Game),
            Self::InSoloRun(_) => None,
        }
    }
}

impl GameLoop {
    pub(super) fn take_inputs(&mut self) {
        let (now, pause, db_worker) = (self.now, self.pause, self.db_worker.clone());
        let has_input = |account, session: &mut Session| {
            session.show_pause(pause);
            let Some(client) = &mut session.client else { return false };
            if (now + account as u64).is_multiple_of(SECOND) {
                client.store_settings(&db_worker);
            }
            !session.waiting && client.has_input() && !session.draw_budget.is_spent(now)
        };
        let requests =
            self.in_parallel(INPUTS_IN_A_BATCH, has_input, |account, session, shared_world| {
                let (client, start) = (session.client.as_mut()?, Instant::now());
                let subject = session.activity.subject(account, &session.lobby_state, shared_world);
                let request = (0..MOST_INPUTS_IN_A_FRAME).find_map(|_| match subject {
                    Some(subject) => client.take_input(subject),
                    None => client.take_input_without_view(),
                });
                client.store_settings(&db_worker);
                session.draw_budget.charge(start.elapsed(), now);
                request
            });
        for (account, request) in requests {
            self.for_session(account, |game_loop| game_loop.carry_out(account, request));
        }
    }

    fn carry_out(&mut self, account: AccountId, request: Request) {
        let Some(session) = self.sessions.get(&account) else { return };
        match request {
            Request::Command(command) if session.activity == Activity::Playing => {
                self.shared_world.submit(account, command)
            }
            Request::Menu => self.send_to_lobby(account, None),
            Request::Quit => self.disconnect(account, "Goodbye."),
            Request::Online(server_request) => self.grant(account, server_request),
            Request::Archive(request) if session.activity == Activity::Lobby => {
                self.open_archive(account, request)
            }
            _ => {}
        }
    }

    pub(super) fn grant(&mut self, account: AccountId, server_request: ServerRequest) {
        let Some(session) = self.sessions.get_mut(&account) else { return };
        match server_request {
            ServerRequest::Say(to, text) => self.say(account, to, &text),
            ServerRequest::Mute(name, on) => self.mute(account, name, on),
            ServerRequest::AllowWatching(allowed) => {
                session.allows_watching = allowed;
                self.db_worker.write(Write::AllowWatching(account, allowed));
                if let Some(solo_run) = self.solo_runs.get(&account).filter(|_| !allowed) {
                    solo_run.end_watching();
                }
            }
            _ if session.activity != Activity::Lobby => {}
            ServerRequest::Enter(_, Some(_))
                if !self.rate_limits.spend(LimitedAction::Start(account), self.now) =>
            {
                self.report(
                    account,
                    "you are starting games too fast; wait a few seconds".to_owned(),
                );
            }
            ServerRequest::Enter(game_kind, game) => self.enter(account, game_kind, game),
            ServerRequest::SetAside(game_kind) => self.set_aside(account, game_kind),
            ServerRequest::Watch(name) => self.watch(account, &name),
            ServerRequest::Scores(board) => {
                self.look_up(
                    account,
                    move |repository| first_scores(repository, board, account),
                    move |game_loop, (board, entries)| {
                        if let Some(client) = game_loop.client(account) {
                            client.show_scores(board, &entries);
                        }
                    },
                );
            }
            ServerRequest::Publish(is_public) => self.show_records(account, Some(is_public)),
        }
    }

    pub(super) fn enter(&mut self, account: AccountId, game_kind: GameKind, game: Option<NewGame>) {
        let earlier_log = self.absences.take_game_log(account, game_kind);
        if let Some(client) = self.client(account) {
            client.set_earlier_log(if game.is_none() { earlier_log } else { None });
        }
        if game_kind != GameKind::Shared {
            self.open_solo_run(account, RunRequest { game_kind, game });
        } else if self.shared_world.view(account).is_some() {
            self.take_control(account);
        } else {
            self.try_look_up(
                account,
                move |repository| repository.stored_character(account),
                move |game_loop, stored| game_loop.admit(account, stored, game),
            );
        }
    }

    fn admit(
        &mut self,
        account: AccountId,
        stored: anyhow::Result<Option<Stored<StoredCharacter>>>,
        game: Option<NewGame>,
    ) {
        let Some(session) = self.sessions.get(&account) else { return };
        let admitted = match (stored, game) {
            (Err(error), _) => Err(error),
            (Ok(Some(stored)), _) => self.shared_world.readmit(account, stored),
            (Ok(None), Some(NewGame { mut build, .. })) => {
                let place = self.probe.new_character(&session.name, &mut build);
                self.shared_world.enter(account, &session.name, &build, place)
            }
            (Ok(None), None) => Err(anyhow::anyhow!("you have no character in the shared world")),
        };
        match admitted {
            Ok(()) => self.take_control(account),
            Err(error) => {
                self.send_to_lobby(account, None);
                self.report_game_failure(account, GameKind::Shared, &error);
            }
        }
    }

    fn take_control(&mut self, account: AccountId) {
        self.shared_world.reclaim(account);
        if let (Some(session), Some(view)) =
            (self.sessions.get_mut(&account), self.shared_world.view(account))
        {
            session.activity = Activity::Playing;
            if let Some(client) = &mut session.client {
                client.enter(view);
            }
            self.shared_world.set_muted(account, &session.muted);
        }
    }

    fn open_solo_run(&mut self, account: AccountId, run_request: RunRequest) {
        let Some(session) = self.sessions.get_mut(&account) else { return };
        if self.transfers.contains(&account) {
            return self.report(account, "your save is being moved; try again".to_owned());
        }
        if let Some(closing) = self.solo_runs.get_mut(&account) {
            session.waiting = true;
            closing.next = Some((session.link, run_request));
            return;
        }
        let tasks = self.tasks.clone();
        let notify = move |event| tasks.send(|game_loop| game_loop.on_solo_event(event));
        let solo_run = SoloRun::open(
            &self.run_pool,
            account,
            run_request,
            &self.rules,
            &self.db_worker,
            notify,
        );
        session.activity = Activity::InSoloRun(account);
        if let Some(client) = session.client.take() {
            solo_run.add(client, None);
        }
        let is_daily = solo_run.game_kind == GameKind::Daily;
        self.solo_runs.insert(account, solo_run);
        if is_daily {
            self.warn_if_daily_is_late(account);
        }
    }

    fn on_solo_event(&mut self, event: SoloEvent) {
        match event {
            SoloEvent::Request(account, server_request) => self.grant(account, server_request),
            SoloEvent::Left(client) => self.take_back(client),
            SoloEvent::Undelivered(link, message) => self.pass_on(link, message),
            SoloEvent::WatchingEnded(watcher) => {
                let account = watcher.account;
                self.take_back(watcher);
                self.notify(account, OFF_SHOW);
            }
            SoloEvent::Closed { player, game_kind, error } => {
                let (account, is_present) =
                    (player.account, self.session_on(player.link).is_some());
                self.take_back(player);
                if is_present && let Some(error) = error {
                    self.report_game_failure(account, game_kind, &error);
                }
                self.solo_run_closed(account);
            }
        }
    }

    /// Its run is saved, and its clients are back.
    fn solo_run_closed(&mut self, account: AccountId) {
        let next = self.solo_runs.remove(&account).and_then(|solo_run| solo_run.next);
        if let Some((link, run_request)) = next
            && let Some(session) = self.session_on(link)
        {
            session.waiting = false;
            self.open_solo_run(account, run_request);
        }
    }

    fn watch(&mut self, account: AccountId, name: &str) {
        let named = self.sessions.iter().find(|other| other.1.name == name).map(|other| *other.0);
        let Some(watcher) = self.sessions.get(&account) else { return };
        let is_open = |other: &AccountId| {
            self.is_watchable(*other) && !self.sessions[other].has_muted(&watcher.name)
        };
        let Some(other) = named.filter(is_open) else {
            return self.report(account, format!("{name} has no game on show"));
        };
        if !self.rate_limits.spend(LimitedAction::Watch(account), self.now) {
            let error = "you are opening games too fast; wait a few seconds";
            return self.report(account, error.to_owned());
        }
        let is_shared = self.game_kind_of(other) == Some(GameKind::Shared);
        let Some(session) = self.sessions.get_mut(&account) else { return };
        let notice = format!("{} is watching.", session.name);
        if let Some(view) = self.shared_world.view(other).filter(|_| is_shared) {
            session.activity = Activity::Watching(other);
            if let Some(client) = &mut session.client {
                client.watch(view, name);
            }
        } else if let Some(solo_run) = self.solo_runs.get(&other) {
            session.activity = Activity::InSoloRun(other);
            if let Some(client) = session.client.take() {
                solo_run.add(client, Some(name.to_owned()));
            }
        }
        self.notify(other, &notice);
    }
}

/// Without a `board`, the first that is not empty.
fn first_scores(
    repository: &mut Repository,
    board: Option<Leaderboard>,
    account: AccountId,
) -> anyhow::Result<(Leaderboard, Vec<ScoreEntry>)> {
    let all = [
        Leaderboard::Shared,
        Leaderboard::Private,
        Leaderboard::Today,
        Leaderboard::Yesterday,
        Leaderboard::Own,
    ];
    for other in all.into_iter().filter(|&other| board.is_none_or(|board| board == other)) {
        let entries = repository.scores(other, account)?;
        if !entries.is_empty() {
            return Ok((other, entries));
        }
    }
    Ok((board.unwrap_or(Leaderboard::Shared), Vec::new()))
}
