//! One player's screens: the menu or the game, under any dialogs that are open.

mod attempt;
mod online;
mod paste;
mod practice;
mod sandbox;
mod screen;

use std::time::Duration;

use tickdelve_sim::{Command, Event, Message, View};

use crate::dialog::page::{ArchivePage, GamePage, MenuPage, OnlinePage, Page};
use crate::dialog::{Choice, Dialog, DialogState, YES};
use crate::host::server::ServerRequest;
use crate::host::{Ending, MenuState, NewGame, PastGame, Request, Subject};
use crate::input::Input;
use crate::key::Key;
use crate::notice::Notice;
use crate::online::Online;
use crate::pages::Context;
use crate::play::Play;
use crate::settings::action::{Action, SpokenReport};
use crate::settings::{Preference, Settings};
use crate::text::{Ink, Medium};

pub struct Client {
    settings: Settings,
    /// The front end has only lines of text, whatever the settings say.
    is_plain: bool,
    /// The front end draws pictures, and animates them itself.
    is_graphical: bool,
    is_sandbox: bool,
    /// The topmost last.
    dialogs: Vec<(Page, DialogState)>,
    menu: DialogState,
    play: Play,
    online: Option<Online>,
    practice: Option<practice::Practice>,
    attempt: Option<attempt::Attempt>,
    wanted_attempt: Option<tickdelve_rules::Id<tickdelve_rules::schema::Scenario>>,
    /// The key to practise has been pressed, and how often it has been in all.
    wants_practice: bool,
    tries: u64,
    /// How many dialogs have been opened, and how many games have been shown.
    dialogs_opened: u64,
    games_shown: u64,
    /// It is shown until the next input, and read out once.
    notice: Option<Notice>,
    is_notice_spoken: bool,
}

impl Client {
    pub fn new(settings: Settings, is_plain: bool) -> Self {
        Self {
            settings,
            is_plain,
            is_graphical: false,
            is_sandbox: false,
            dialogs: Vec::new(),
            menu: DialogState::default(),
            play: Play::default(),
            online: None,
            practice: None,
            attempt: None,
            wanted_attempt: None,
            wants_practice: false,
            tries: 0,
            dialogs_opened: 0,
            games_shown: 0,
            notice: None,
            is_notice_spoken: false,
        }
    }

    pub fn with_graphics(self) -> Self {
        Self { is_graphical: true, ..self }
    }

    /// The player changes these as they go. It is for the host to keep them.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For when a game has been started, or loaded with the messages that it had `earlier`.
    pub fn enter(&mut self, view: View<'_>, earlier: &[Message]) {
        self.leave();
        self.play.greet(view, earlier);
        if self.is_spoken() {
            self.play.log.aside(&self.plain_greeting(), Ink::Time);
        }
        self.observe(view);
    }

    /// For after each command that has been carried out.
    pub fn observe(&mut self, view: View<'_>) {
        if self.practice.is_some() {
            return;
        }
        self.follow_events(view);
        if !self.is_watching() {
            let medium = self.medium();
            self.play.give_hint(view, &mut self.settings, medium);
        }
    }

    fn follow_events(&mut self, view: View<'_>) {
        self.play.observe(view, &self.settings);
        if self.is_plain || self.is_graphical {
            self.play.flashes.skip();
        }
        if self.is_watching() {
            return;
        }
        if self.play.has_entered_shop(view) {
            self.push(GamePage::Shop.into());
        }
        if let Some(page) = self.play.ask_for_item(view) {
            self.push(page.into());
        }
        for event in view.events() {
            if let Event::Studied { blueprint } = *event {
                self.push(GamePage::Blueprint(blueprint).into());
            }
        }
    }

    /// Shows the end screen.
    pub fn show_ending(&mut self, ending: Option<Ending>) {
        self.play.ending = ending;
        self.show_only(GamePage::End.into());
    }

    /// Tells of something that the host could not do.
    pub fn report(&mut self, error: String) {
        self.push(Page::Error(error));
    }

    /// `games` come the oldest first. On a server, `is_public` says whether they are on its web pages.
    pub fn show_records(&mut self, games: Vec<PastGame>, is_public: bool) {
        if let Some(online) = &mut self.online {
            online.is_public = is_public;
        }
        self.show_only(Page::Archive(ArchivePage::Records, games.into()));
    }

    pub fn show_morgue(&mut self, text: String) {
        self.push(Page::Morgue(text));
    }

    pub fn offer_backup(&mut self, error: String) {
        self.push(MenuPage::Backup(error).into());
    }

    /// The request to start this game, unless the player first has to agree to lose another.
    pub fn propose(&mut self, lobby: &MenuState, game: NewGame) -> Option<Request> {
        if (if game.is_sprint() { &lobby.unfinished_sprint } else { &lobby.unfinished }).is_none() {
            return Some(Request::Start(game));
        }
        self.push(MenuPage::Overwrite(game).into());
        None
    }

    /// While an animation plays: how long until [`Self::tick`] is due.
    pub fn next_tick(&self) -> Option<Duration> {
        self.play.flashes.next_tick()
    }

    pub fn tick(&mut self) {
        self.play.flashes.tick();
    }

    pub fn handle(&mut self, subject: Subject<'_>, input: Input) -> Option<Request> {
        self.play.forget_guidance();
        match input {
            Input::Key(Key::Ctrl('c')) => return Some(Request::Quit),
            Input::Paste(text) => {
                self.notice = self
                    .with_shown_subject(subject, |client, subject| client.paste(subject, &text))
                    .err();
                self.is_notice_spoken = false;
                return None;
            }
            Input::Point(target) => {
                self.play.point_at(target);
                return None;
            }
            Input::Late => {
                (self.notice, self.is_notice_spoken) = (Some(Notice::LateInput), false);
                return None;
            }
            _ => self.play.flashes.skip(),
        }
        self.notice = None;
        let request = self.with_shown_subject(subject, |client, subject| {
            let request = client.respond(subject, input);
            if let (Some(Request::Command(command)), Subject::Game(view)) = (&request, subject) {
                client.play.review.record_forecast(view, command);
            }
            request
        });
        let (Subject::Menu(rules, _) | Subject::Lobby(rules, _)) = subject else {
            return self.pass_on(subject, request);
        };
        if let Some(id) = self.wanted_attempt.take() {
            self.begin_attempt(rules, id);
        }
        self.play_attempt(request?)
    }

    /// To the practice fight, if there is one, or else to the host.
    fn pass_on(&mut self, subject: Subject<'_>, request: Option<Request>) -> Option<Request> {
        let Subject::Game(view) = subject else { return request };
        if std::mem::take(&mut self.wants_practice) {
            self.begin_practice(view);
        }
        self.practise(view, request?)
    }

    pub fn is_spoken(&self) -> bool {
        self.is_plain || self.settings.asks_for_speech() && !self.is_graphical
    }

    fn medium(&self) -> Medium {
        if self.is_spoken() {
            Medium::Speech
        } else if self.is_graphical {
            Medium::Browser
        } else {
            Medium::Terminal
        }
    }

    /// The keys that stand in for the map.
    fn plain_greeting(&self) -> String {
        let key = |kind| self.settings.keys.name(Action::SpokenReport(kind));
        format!(
            "{} lists foes, {} items and {} exits, and {} says how you stand. {} lists all keys.",
            key(SpokenReport::Foes),
            key(SpokenReport::Items),
            key(SpokenReport::Exits),
            key(SpokenReport::State),
            self.settings.keys.name(Action::Help)
        )
    }

    fn respond(&mut self, subject: Subject<'_>, input: Input) -> Option<Request> {
        if let (Some(&(Page::Rebind(action), _)), &Input::Key(key)) = (self.dialogs.last(), &input)
            && !key.is_reserved()
        {
            self.settings.keys.add(action, key);
            return self.follow(subject, Choice::Back);
        }
        if let (Input::Action(action @ Action::Talk(_)), true) = (&input, self.online.is_some()) {
            return self.follow(subject, Choice::Do(*action));
        }
        if self.is_typing_chat() {
            return self.type_chat(input);
        }
        let is_held_yes = input == Input::Key(YES) && self.play.last_key == Some(YES);
        self.play.note_input(&input);
        let choice = match (subject, self.top_dialog(subject)) {
            (Subject::Game(_), None) if self.is_watching() => self.spectate(input),
            // In real time there is none to spare for stopping first, so a key does what it says.
            (Subject::Game(view), _)
                if view.is_busy() && !view.is_shared() && !self.is_watching() =>
            {
                return Some(Request::Command(Command::Stop));
            }
            (Subject::Game(_), None)
                if self.is_sandbox && input == Input::Key(sandbox::SANDBOX_KEY) =>
            {
                Some(Choice::Open(GamePage::Sandbox.into()))
            }
            (_, Some(dialog)) if is_held_yes && dialog.is_question() => None,
            (_, Some(dialog)) => self.top_state().handle(&dialog, input),
            (Subject::Game(view), None) => self.play.handle(view, &self.settings, input),
            (Subject::Menu(..) | Subject::Lobby(..), None) => None,
        };
        self.follow(subject, choice?)
    }

    fn follow(&mut self, subject: Subject<'_>, choice: Choice) -> Option<Request> {
        let next = match (self.handle_online_choice(subject, choice)?, subject) {
            (
                Choice::Ask(
                    request @ (Request::Archive(_)
                    | Request::Online(
                        ServerRequest::AllowWatching(_)
                        | ServerRequest::Mute(..)
                        | ServerRequest::Scores(_)
                        | ServerRequest::Publish(_),
                    )),
                ),
                _,
            ) => return Some(request),
            (Choice::Ask(request), _) => {
                self.dialogs.clear();
                return Some(request);
            }
            (Choice::Back, _) => {
                self.dialogs.pop();
                None
            }
            (Choice::Stay, _) => None,
            (Choice::Swap(page), _) => {
                self.dialogs.last_mut()?.0 = page;
                None
            }
            (Choice::Open(page), _) => {
                match self.build(&page, subject, "").empty_message() {
                    Some(empty_message) => self.play.log.remark(empty_message, Ink::Plain),
                    None => self.push(page),
                }
                None
            }
            (Choice::Cycle(preference), _) => {
                self.settings.cycle(preference);
                if preference == Preference::Hints {
                    self.settings.seen_hints.clear();
                }
                None
            }
            (Choice::RestoreKeys(action), _) => {
                self.settings.keys.restore(action);
                None
            }
            (Choice::Attempt(id), _) => {
                self.wanted_attempt = Some(id);
                None
            }
            (Choice::Practise, _) => {
                self.wants_practice = !self.is_watching();
                None
            }
            (Choice::Bind(number, name), _) => {
                self.settings.hotkeys.bind(number, name);
                Some(Choice::Back)
            }
            (Choice::Propose(game), Subject::Menu(_, lobby)) => return self.propose(lobby, game),
            (Choice::Adjust(command), Subject::Game(view)) => match view.check(&command) {
                Ok(()) => return Some(Request::Command(command)),
                Err(_) => Some(Choice::Send(command)),
            },
            (Choice::Answer(command), _) => {
                self.dialogs.pop();
                Some(Choice::Adjust(command))
            }
            (choice, Subject::Game(view)) => {
                self.dialogs.clear();
                self.play.follow(view, choice)
            }
            (_, Subject::Menu(..) | Subject::Lobby(..)) => None,
        };
        self.follow(subject, next?)
    }

    fn push(&mut self, page: Page) {
        self.dialogs_opened += 1;
        self.dialogs.push((page, DialogState::new(self.dialogs_opened)));
    }

    fn show_only(&mut self, page: Page) {
        self.dialogs.clear();
        self.push(page);
    }

    fn top_dialog(&mut self, subject: Subject<'_>) -> Option<Dialog> {
        let mut dialog = match (self.dialogs.last(), subject) {
            (Some((page, state)), _) => self.build(page, subject, &state.typed),
            (None, Subject::Menu(..)) => self.build(&MenuPage::Main.into(), subject, ""),
            (None, Subject::Lobby(..)) => self.build(&OnlinePage::Lobby.into(), subject, ""),
            (None, Subject::Game(_)) => return None,
        };
        dialog.keep_rows_in_place(self.top_state());
        Some(dialog)
    }

    fn top_state(&mut self) -> &mut DialogState {
        self.dialogs.last_mut().map_or(&mut self.menu, |dialog| &mut dialog.1)
    }

    fn build(&self, page: &Page, subject: Subject<'_>, typed: &str) -> Dialog {
        let (settings, play, online) = (&self.settings, &self.play, self.online.as_ref());
        page.dialog(
            subject,
            Context {
                settings,
                play,
                online,
                typed,
                is_spoken: self.is_spoken(),
                is_graphical: self.is_graphical,
            },
        )
    }
}
