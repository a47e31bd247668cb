//! The part of a client that only a server uses.

use std::sync::Arc;

use ratatui::layout::Rect;
use tickdelve_sim::{Refusal, View};

use super::Client;
use crate::dialog::Choice;
use crate::online::topics::OnlineTopic;
use crate::online::{Composer, KeptLog, Online, Typed};
use crate::paint::text::{key_hint, strong};
use crate::paint::{Canvas, cut_bottom, ink};
use crate::settings::action::Action;
use crate::topics::Topic;
use crate::{
    Board, Call, Capabilities, Entrant, Input, Key, NewGame, Presence, Request, Said, Settings,
    Subject, Venue,
};

impl Client {
    pub fn served(settings: Settings, detected: Capabilities, allows_watching: bool) -> Self {
        let online = Some(Online { allows_watching, ..Online::default() });
        Self { online, ..Self::new(settings, detected) }
    }

    /// Shows the game of someone else, in which no command can be given.
    pub fn watch(&mut self, view: View<'_>, name: &str) {
        self.leave();
        self.online.iter_mut().for_each(|online| online.watched = Some(name.to_owned()));
        self.observe(view);
    }

    /// Back to the lobby.
    pub fn leave(&mut self) {
        (self.dialogs, self.menu, self.play, self.practice) = Default::default();
        self.online.iter_mut().for_each(|online| online.watched = None);
    }

    pub fn take_game_log(&mut self) -> KeptLog {
        KeptLog(std::mem::take(&mut self.play.log))
    }

    pub fn take_chat_log(&mut self) -> Option<KeptLog> {
        Some(KeptLog(std::mem::take(&mut self.online.as_mut()?.chat)))
    }

    /// For after [`Self::enter`].
    pub fn restore_game_log(&mut self, KeptLog(earlier): KeptLog) {
        self.play.log.prepend(earlier);
    }

    pub fn restore_chat_log(&mut self, KeptLog(earlier): KeptLog) {
        if let Some(online) = &mut self.online {
            online.chat.prepend(earlier);
        }
    }

    /// For a command that had to wait its turn, and was then refused.
    pub fn refused(&mut self, refusal: &Refusal) {
        self.play.log.remark(&refusal.to_string(), ink::TEXT);
    }

    pub fn hear(&mut self, said: &Said) {
        self.online.iter_mut().for_each(|online| said.write_to(&mut online.chat));
        said.write_to(&mut self.play.log);
    }

    /// Says whether that changes the screen.
    pub fn see_company(&mut self, company: Arc<[Presence]>, in_lobby: bool) -> bool {
        self.online.iter_mut().for_each(|online| online.company = company.clone());
        match self.dialogs.last() {
            Some((topic, _)) => matches!(topic, Topic::Online(OnlineTopic::Company)),
            None => in_lobby,
        }
    }

    pub fn see_muted(&mut self, muted: Arc<[String]>) {
        if let Some(online) = &mut self.online {
            online.muted = muted;
        }
    }

    pub fn show_scores(&mut self, board: Board, entrants: Vec<Entrant>) {
        self.dialogs.clear();
        self.push(OnlineTopic::Scores(board, entrants).into());
    }

    /// Says why a game cannot be loaded, and offers a way to start another.
    pub fn offer_set_aside(&mut self, venue: Venue, reason: String) {
        self.push(OnlineTopic::Unloadable(venue, reason).into());
    }

    pub fn show_morgue(&mut self, text: String) {
        self.push(OnlineTopic::Morgue(text).into());
    }

    pub(super) fn is_watching(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.watched.is_some())
    }

    pub(super) fn is_composing(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.composer.is_some())
    }

    pub(super) fn compose(&mut self, input: Input) -> Option<Request> {
        let composer = &mut self.online.as_mut()?.composer;
        let line = match composer.as_mut()?.handle(input) {
            Typed::More => return None,
            Typed::Dropped => None,
            Typed::Line(to, text) => Some(Request::Online(Call::Say(to, text))),
        };
        *composer = None;
        line
    }

    /// One who watches can talk, read what needs no command, and leave.
    pub(super) fn spectate(&mut self, input: Input) -> Option<Choice> {
        let Input::Key(key) = input else { return None };
        if key == Key::Esc {
            return Some(Choice::Ask(Request::Menu));
        }
        use Action::{Company, Help, Inventory, Log, Save, Sheet, Skills, Talk, Traits};
        let is_open = |action: &Action| {
            matches!(
                action,
                Talk(_) | Company | Inventory | Sheet | Skills | Traits | Log | Help | Save
            )
        };
        self.settings.keys.action(key).filter(is_open).map(Choice::Do)
    }

    /// What a choice comes to on a server, or for want of one. `None` if that is all there is to it.
    pub(super) fn localise(&mut self, subject: Subject<'_>, choice: Choice) -> Option<Choice> {
        let Some(online) = &mut self.online else { return Some(choice) };
        Some(match choice {
            Choice::Do(Action::Talk(to)) => {
                online.composer = Some(Composer::new(to));
                return None;
            }
            Choice::Do(Action::Company) => Choice::Open(OnlineTopic::Company.into()),
            Choice::Do(Action::Save) => Choice::Ask(Request::Menu),
            Choice::Propose(game) if matches!(subject, Subject::Lobby(..)) => self.start(game)?,
            Choice::Ask(Request::Online(Call::AllowWatching(allowed))) => {
                online.allows_watching = allowed;
                choice
            }
            Choice::Ask(Request::Online(Call::Mute(..))) => {
                self.dialogs.pop_if(|top| matches!(top.0, Topic::Online(OnlineTopic::Mute)));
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
        let venue = self.dialogs.iter().find_map(|dialog| match dialog.0 {
            Topic::Online(OnlineTopic::Start(venue)) => Some(venue),
            _ => None,
        })?;
        Some(Choice::Ask(Request::Online(Call::Enter(venue, Some(game)))))
    }

    /// Over the last row.
    pub(super) fn draw_composer(&self, canvas: &mut Canvas<'_>) {
        if let Some(composer) = self.online.as_ref().and_then(|online| online.composer.as_ref()) {
            composer.draw(canvas, cut_bottom(&mut canvas.area(), 1));
        }
    }

    /// Over the top of the `map`.
    pub(super) fn draw_watched(&self, canvas: &mut Canvas<'_>, map: Rect) {
        if let Some(name) = self.online.as_ref().and_then(|online| online.watched.as_ref()) {
            let row = Rect { height: map.height.min(1), ..map };
            canvas.fill(row, ink::SELECTED);
            let label = strong(format!(" Watching {name}")).into();
            canvas.spread(row, 0, &label, &key_hint(Key::Esc, "leave "));
        }
    }
}
