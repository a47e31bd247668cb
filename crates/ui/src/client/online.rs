//! The part of a client that only a server uses.

use std::sync::Arc;

use tickdelve_sim::{Refusal, View};

use crate::client::Client;
use crate::dialog::Choice;
use crate::dialog::page::{OnlinePage, Page};
use crate::host::server::{
    ChatMessage, DistantMember, GameKind, Leaderboard, OnlinePlayer, ScoreEntry, ServerRequest,
};
use crate::host::{NewGame, Request, Subject};
use crate::input::Input;
use crate::key::Key;
use crate::online::{ChatLine, Online, SavedLog, Typed};
use crate::settings::Settings;
use crate::settings::action::Action;
use crate::text::Ink;

impl Client {
    pub fn served(settings: Settings, is_plain: bool, allows_watching: bool) -> Self {
        let online = Some(Online { allows_watching, ..Online::default() });
        Self { online, ..Self::new(settings, is_plain) }
    }

    /// Shows the game of someone else, in which no command can be given.
    pub fn watch(&mut self, view: View<'_>, name: &str) {
        self.leave();
        if let Some(online) = &mut self.online {
            online.watched = Some(name.to_owned());
        }
        self.observe(view);
    }

    /// Back to the lobby.
    pub fn leave(&mut self) {
        (self.dialogs, self.menu, self.play, self.practice) = Default::default();
        self.attempt = None;
        self.games_shown += 1;
        if let Some(online) = &mut self.online {
            online.watched = None;
            online.distant_party.clear();
        }
    }

    pub fn take_game_log(&mut self) -> SavedLog {
        SavedLog(std::mem::take(&mut self.play.log))
    }

    pub fn take_chat_log(&mut self) -> Option<SavedLog> {
        Some(SavedLog(std::mem::take(&mut self.online.as_mut()?.chat)))
    }

    /// For after [`Self::enter`].
    pub fn restore_game_log(&mut self, SavedLog(earlier): SavedLog) {
        self.play.log.prepend(earlier);
    }

    pub fn restore_chat_log(&mut self, SavedLog(earlier): SavedLog) {
        if let Some(online) = &mut self.online {
            online.chat.prepend(earlier);
        }
    }

    /// For a command that had to wait its turn, and was then refused.
    pub fn refused(&mut self, refusal: &Refusal) {
        self.play.log.remark(&refusal.to_string(), Ink::Plain);
    }

    pub fn hear(&mut self, chat_message: &ChatMessage) {
        if let Some(online) = &mut self.online {
            chat_message.write_to(&mut online.chat);
        }
        chat_message.write_to(&mut self.play.log);
    }

    /// Says whether that changes the screen.
    pub fn set_online_players(
        &mut self,
        online_players: Arc<[OnlinePlayer]>,
        in_lobby: bool,
    ) -> bool {
        if let Some(online) = &mut self.online {
            online.online_players = online_players.clone();
        }
        match self.dialogs.last() {
            Some((page, _)) => matches!(page, Page::Online(OnlinePage::OnlinePlayers)),
            None => in_lobby,
        }
    }

    pub fn set_muted(&mut self, muted: Arc<[String]>) {
        if let Some(online) = &mut self.online {
            online.muted = muted;
        }
    }

    /// Says whether that is a change.
    pub fn set_distant_party(&mut self, members: Vec<DistantMember>) -> bool {
        let Some(online) = &mut self.online else { return false };
        let is_change = online.distant_party != members;
        online.distant_party = members;
        is_change
    }

    pub fn show_scores(&mut self, board: Leaderboard, entries: Vec<ScoreEntry>) {
        self.dialogs.clear();
        self.push(OnlinePage::Scores(board, entries).into());
    }

    /// Says why a game cannot be loaded, and offers a way to start another.
    pub fn offer_set_aside(&mut self, game_kind: GameKind, reason: String) {
        self.push(OnlinePage::Unloadable(game_kind, reason).into());
    }

    pub(super) fn is_watching(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.watched.is_some())
    }

    pub(super) fn is_typing_chat(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.chat_line.is_some())
    }

    pub(super) fn type_chat(&mut self, input: Input) -> Option<Request> {
        let chat_line = &mut self.online.as_mut()?.chat_line;
        let line = match chat_line.as_mut()?.handle(input) {
            Typed::More => return None,
            Typed::Dropped => None,
            Typed::Line(to, text) => Some(Request::Online(ServerRequest::Say(to, text))),
        };
        *chat_line = None;
        line
    }

    /// One who watches can talk, read what needs no command, and leave.
    pub(super) fn spectate(&mut self, input: Input) -> Option<Choice> {
        let action = match input {
            Input::Key(Key::Esc) | Input::Button(Key::Esc) => {
                return Some(Choice::Ask(Request::Menu));
            }
            Input::Key(key) => self.settings.keys.action(key),
            Input::Action(action) => Some(action),
            _ => None,
        };
        use Action::{Help, Inventory, Log, OnlinePlayers, Save, Sheet, Skills, Talk, Traits};
        let is_open = |action: &Action| {
            matches!(
                action,
                Talk(_) | OnlinePlayers | Inventory | Sheet | Skills | Traits | Log | Help | Save
            )
        };
        action.filter(is_open).map(Choice::Do)
    }

    /// What a choice comes to on a server, or for want of one. `None` if that is all there is to it.
    pub(super) fn handle_online_choice(
        &mut self,
        subject: Subject<'_>,
        choice: Choice,
    ) -> Option<Choice> {
        let Some(online) = &mut self.online else { return Some(choice) };
        Some(match choice {
            Choice::Do(Action::Talk(to)) => {
                online.chat_line = Some(ChatLine::new(to));
                return None;
            }
            Choice::Do(Action::OnlinePlayers) => Choice::Open(OnlinePage::OnlinePlayers.into()),
            Choice::Do(Action::Save) => Choice::Ask(Request::Menu),
            Choice::Propose(game) if matches!(subject, Subject::Lobby(..)) => self.start(game)?,
            Choice::Ask(Request::Online(ServerRequest::AllowWatching(allowed))) => {
                online.allows_watching = allowed;
                choice
            }
            Choice::Ask(Request::Online(ServerRequest::Mute(..))) => {
                self.dialogs.pop_if(|top| matches!(top.0, Page::Online(OnlinePage::Mute)));
                choice
            }
            Choice::Send(_) | Choice::Adjust(_) | Choice::Answer(_) | Choice::Aim(_)
                if online.watched.is_some() =>
            {
                return None;
            }
            other => other,
        })
    }

    fn start(&self, game: NewGame) -> Option<Choice> {
        let sprint = game.is_sprint().then_some(GameKind::Sprint);
        let game_kind = sprint.or_else(|| {
            self.dialogs.iter().find_map(|dialog| match dialog.0 {
                Page::Online(OnlinePage::Start(game_kind)) => Some(game_kind),
                _ => None,
            })
        })?;
        Some(Choice::Ask(Request::Online(ServerRequest::Enter(game_kind, Some(game)))))
    }
}
