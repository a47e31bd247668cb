//! Logging in, taking over, going back to the lobby, and leaving.

use tickdelve_ui::GameKind;

use super::{Activity, GameLoop, Session};
use crate::link::{Account, AccountId, Kind, LinkId, Message};
use crate::session::{Client, ClientMessage, ScreenInput};

/// The rest wait for the next frame.
const MOST_MESSAGES_IN_A_FRAME: usize = 4096;
const CANNOT_READ: &str = "The server cannot read your games just now. Please try again later.";

impl GameLoop {
    pub(super) fn read_inbox(&mut self) {
        for _ in 0..MOST_MESSAGES_IN_A_FRAME {
            let Ok(message) = self.inbox.try_recv() else { return };
            match message {
                Message::Connected { link, account, kind } => self.connect(link, account, kind),
                Message::Input(link, input) => {
                    self.pass_on(link, ClientMessage::Input(ScreenInput::Terminal(input)))
                }
                Message::PageInput(link, input) => {
                    self.pass_on(link, ClientMessage::Input(ScreenInput::Page(input)))
                }
                Message::Reloaded(link) => self.pass_on(link, ClientMessage::Reloaded),
                Message::Resized(link, size) => self.pass_on(link, ClientMessage::Resized(size)),
                Message::Line(link, line) => self.pass_on(link, ClientMessage::Line(line)),
                Message::Gone(link) => {
                    if let Some(&account) = self.links.get(&link) {
                        self.disconnect(account, "");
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

    pub(super) fn pass_on(&mut self, link: LinkId, message: ClientMessage) {
        if let Some(&account) = self.links.get(&link) {
            self.tell(account, message);
        }
    }

    fn connect(&mut self, link: LinkId, Account { id, name }: Account, kind: Kind) {
        let mut was_in = self.game_kind_of(id);
        self.disconnect(id, "You have logged in somewhere else.");
        if let Kind::Screen { is_reconnecting: true, .. }
        | Kind::Page { is_reconnecting: true, .. } = kind
        {
            was_in = self.absences.game_kind_to_resume(id, self.now);
        }
        let session = Session {
            name,
            link,
            client: Some(Client::new(id, link, kind)),
            activity: Activity::Lobby,
            waiting: true,
            lobby_state: Default::default(),
            allows_watching: false,
            muted: Default::default(),
            draw_budget: Default::default(),
            unloadable: Default::default(),
            took_over: was_in,
        };
        self.links.insert(link, id);
        self.sessions.insert(id, session);
        self.load_profile(id);
    }

    /// Not until every earlier link of the account has handed over its settings.
    fn load_profile(&mut self, id: AccountId) {
        if self.handing_over.values().any(|&account| account == id) {
            return;
        }
        self.try_look_up(
            id,
            move |repository| Ok((repository.profile(id)?, repository.muted(id)?)),
            move |game_loop, profile| {
                // Going on with the default settings would write over the real ones.
                let Ok((profile, muted)) = profile else {
                    return game_loop.disconnect(id, CANNOT_READ);
                };
                let Some(session) = game_loop.sessions.get_mut(&id) else { return };
                let was_in = session.took_over.take();
                session.allows_watching = profile.allows_watching;
                if let Some(client) = &mut session.client {
                    client.adopt(&profile);
                    if let Some(log) = game_loop.absences.take_chat_log(id) {
                        client.restore_chat_log(log);
                    }
                }
                game_loop.apply_mutes(id, muted.into());
                game_loop.tell(id, ClientMessage::OnlinePlayers(game_loop.online_players.clone()));
                match game_loop.shared_world.view(id).map(|_| GameKind::Shared).or(was_in) {
                    Some(game_kind) => game_loop.enter(id, game_kind, None),
                    None => game_loop.send_to_lobby(id, None),
                }
            },
        );
    }

    /// Closes the account's link. Any character of its in the shared world stays for a while.
    pub(super) fn disconnect(&mut self, account: AccountId, reason: &str) {
        let game_kind = self.game_kind_of(account);
        let Some(session) = self.sessions.remove(&account) else { return };
        self.absences.begin(account, game_kind.or(session.took_over), self.now);
        self.links.remove(&session.link);
        self.shared_world.release(account);
        match (session.client, session.activity) {
            (Some(client), _) => self.close_client(client, reason),
            (None, Activity::InSoloRun(owner)) => {
                self.handing_over.insert(session.link, account);
                if let Some(solo_run) = self.solo_runs.get(&owner) {
                    solo_run.disconnect(session.link, reason);
                }
            }
            (None, _) => {}
        }
    }

    fn close_client(&mut self, mut client: Client, reason: &str) {
        self.absences.keep_logs(&mut client);
        client.close(reason, &self.db_worker);
    }

    pub(super) fn send_to_lobby(&mut self, account: AccountId, error: Option<String>) {
        let Some(session) = self.sessions.get_mut(&account) else { return };
        session.activity = Activity::Lobby;
        if let Some(client) = &mut session.client {
            client.leave();
        }
        self.shared_world.release(account);
        if let Some(error) = error {
            self.report(account, error);
        }
        self.refresh_lobby(account);
    }

    /// For a change that the session did not make in the lobby.
    pub(super) fn refresh_idle_lobby(&mut self, account: AccountId) {
        if self
            .sessions
            .get(&account)
            .is_some_and(|session| session.activity == Activity::Lobby && !session.waiting)
        {
            self.refresh_lobby(account);
        }
    }

    fn refresh_lobby(&mut self, account: AccountId) {
        let query = move |repository: &mut super::Repository| {
            Ok((repository.lobby_state(account)?, repository.take_news(account)?))
        };
        self.try_look_up(account, query, move |game_loop, answer| {
            // A lobby that knew nothing would say that there are no games.
            let Ok((lobby_state, news)) = answer else {
                return game_loop.disconnect(account, CANNOT_READ);
            };
            let Some(session) = game_loop.sessions.get_mut(&account) else { return };
            session.lobby_state = lobby_state;
            if let Some(client) = &mut session.client {
                client.touch();
            }
            if let Some(news) = news {
                game_loop.notify(account, &news);
            }
        });
    }

    /// From a solo run.
    pub(super) fn take_back(&mut self, client: Client) {
        let account = client.account;
        match self.session_on(client.link) {
            Some(session) => {
                session.client = Some(client);
                self.tell(account, ClientMessage::OnlinePlayers(self.online_players.clone()));
                self.send_to_lobby(account, None);
            }
            None => {
                let was_awaited = self.handing_over.remove(&client.link).is_some();
                let reason = "You have logged in somewhere else, or the server is shutting down.";
                self.close_client(client, reason);
                if was_awaited {
                    self.load_profile(account);
                }
            }
        }
    }
}
