//! One player's screens: the menu or the game, under any dialogs that are open.

mod paste;
mod practice;
mod served;
mod speech;

use std::time::Duration;

use ratatui::buffer::Buffer;
use tickdelve_sim::{Command, Event, Message, View};

use crate::dialog::{Choice, Dialog, Focus, Recital, YES};
use crate::notice::Notice;
use crate::online::Online;
use crate::online::topics::OnlineTopic;
use crate::paint::{Canvas, cut_bottom, ink, reduce};
use crate::play::Play;
use crate::settings::Preference;
use crate::topics::{Context, GameTopic, MenuTopic, Topic};
use crate::{
    Call, Capabilities, Ending, Input, Key, Lobby, NewGame, Request, Settings, Subject, title,
};

pub struct Client {
    settings: Settings,
    detected: Capabilities,
    /// The topmost last.
    dialogs: Vec<(Topic, Focus)>,
    menu: Focus,
    play: Play,
    online: Option<Online>,
    practice: Option<practice::Practice>,
    /// The key to practise has been pressed, and how often it has been in all.
    wants_practice: bool,
    tries: u64,
    recital: Recital,
    /// It is shown until the next input, and read out once.
    notice: Option<Notice>,
    is_notice_spoken: bool,
}

impl Client {
    pub fn new(settings: Settings, detected: Capabilities) -> Self {
        Self {
            settings,
            detected,
            dialogs: Vec::new(),
            menu: Focus::default(),
            play: Play::default(),
            online: None,
            practice: None,
            wants_practice: false,
            tries: 0,
            recital: Recital::default(),
            notice: None,
            is_notice_spoken: false,
        }
    }

    /// The player changes these as they go. It is for the host to keep them.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For when a game has been started, or loaded with the messages that it had `earlier`.
    pub fn enter(&mut self, view: View<'_>, earlier: &[Message]) {
        self.leave();
        self.play.greet(view, earlier);
        if self.shown().plain {
            self.play.log.aside(&self.plain_greeting(), ink::TIME);
        }
        self.observe(view);
    }

    /// For after each command that has been carried out.
    pub fn observe(&mut self, view: View<'_>) {
        if self.practice.is_some() {
            return;
        }
        self.play.observe(view, &self.settings);
        if self.detected.plain {
            self.play.flashes.skip();
        }
        if self.is_watching() {
            return;
        }
        self.play.give_hint(view, &mut self.settings);
        if self.play.has_entered_shop(view) {
            self.push(GameTopic::Shop.into());
        }
        if let Some(topic) = self.play.ask_for_item(view) {
            self.push(topic.into());
        }
        for event in view.events() {
            if let Event::Studied { blueprint } = *event {
                self.push(GameTopic::Blueprint(blueprint).into());
            }
        }
    }

    /// Shows the end screen.
    pub fn conclude(&mut self, ending: Option<Ending>) {
        self.play.ending = ending;
        self.dialogs = vec![(GameTopic::End.into(), Focus::default())];
    }

    /// Tells of something that the host could not do.
    pub fn report(&mut self, trouble: String) {
        self.push(Topic::Trouble(trouble));
    }

    pub fn offer_backup(&mut self, trouble: String) {
        self.push(MenuTopic::Backup(trouble).into());
    }

    /// The request to start this game, unless the player first has to agree to lose another.
    pub fn propose(&mut self, lobby: &Lobby, game: NewGame) -> Option<Request> {
        if lobby.unfinished.is_none() {
            return Some(Request::Start(game));
        }
        self.push(MenuTopic::Overwrite(game).into());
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
        match input {
            Input::Resize => return None,
            Input::Key(Key::Ctrl('c')) => return Some(Request::Quit),
            Input::Paste(text) => {
                self.notice =
                    self.on_stage(subject, |client, subject| client.paste(subject, &text)).err();
                self.is_notice_spoken = false;
                return None;
            }
            Input::Late => {
                (self.notice, self.is_notice_spoken) = (Some(Notice::LateInput), false);
                return None;
            }
            _ => self.play.flashes.skip(),
        }
        self.notice = None;
        let request = self.on_stage(subject, |client, subject| {
            let request = client.respond(subject, input);
            if let (Some(Request::Command(command)), Subject::Game(view)) = (&request, subject) {
                client.play.review.foresee(view, command);
            }
            request
        });
        let Subject::Game(view) = subject else { return request };
        if std::mem::take(&mut self.wants_practice) {
            self.begin_practice(view);
        }
        self.practise(view, request?)
    }

    fn shown(&self) -> Capabilities {
        self.settings.capabilities(self.detected)
    }

    fn respond(&mut self, subject: Subject<'_>, input: Input) -> Option<Request> {
        if let (Some(&(Topic::Rebind(action), _)), &Input::Key(key)) = (self.dialogs.last(), &input)
            && !key.is_reserved()
        {
            self.settings.keys.add(action, key);
            return self.follow(subject, Choice::Back);
        }
        if self.is_composing() {
            return self.compose(input);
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
            (_, Some(dialog)) if is_held_yes && dialog.is_question() => None,
            (_, Some(dialog)) => self.top_focus().handle(&dialog, input),
            (Subject::Game(view), None) => self.play.handle(view, &self.settings, input),
            (Subject::Menu(..) | Subject::Lobby(..), None) => None,
        };
        self.follow(subject, choice?)
    }

    pub fn draw(&mut self, subject: Subject<'_>, buffer: &mut Buffer) {
        self.on_stage(subject, |client, subject| client.paint(subject, buffer));
    }

    fn paint(&mut self, subject: Subject<'_>, buffer: &mut Buffer) {
        let shown = self.shown();
        let mut canvas = Canvas::blank(buffer);
        let room = match subject {
            Subject::Menu(..) | Subject::Lobby(..) => {
                let room = self
                    .online
                    .as_ref()
                    .map_or(canvas.area(), |online| online.draw_chat(&mut canvas));
                title::draw(&mut canvas, room, shown.unicode, self.dialogs.is_empty())
            }
            Subject::Game(view) => {
                self.play.draw(view, &self.settings.keys, shown.unicode, &mut canvas)
            }
        };
        self.draw_watched(&mut canvas, room);
        let is_live = matches!(subject, Subject::Game(view) if view.is_shared());
        let waits_for_animation = !is_live && self.next_tick().is_some();
        if let Some(dialog) = self.top_dialog(subject).filter(|_| !waits_for_animation) {
            dialog.draw(self.top_focus(), &mut canvas, room);
        }
        self.draw_composer(&mut canvas);
        if let Some(notice) = self.notice {
            let mut area = canvas.area();
            cut_bottom(&mut area, self.is_composing().into());
            notice.draw(&mut canvas, area);
        }
        reduce(buffer, shown, self.settings.is_colour_blind());
    }

    fn follow(&mut self, subject: Subject<'_>, choice: Choice) -> Option<Request> {
        let next = match (self.localise(subject, choice)?, subject) {
            (
                Choice::Ask(
                    request @ Request::Online(
                        Call::AllowWatching(_)
                        | Call::Mute(..)
                        | Call::Scores(_)
                        | Call::Morgue(_)
                        | Call::Replay(_),
                    ),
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
            (Choice::Swap(topic), _) => {
                self.dialogs.last_mut()?.0 = topic;
                None
            }
            (Choice::Open(topic), _) => {
                match self.build(&topic, subject, "").excuse() {
                    Some(excuse) => self.play.log.remark(excuse, ink::TEXT),
                    None => self.push(topic),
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

    fn push(&mut self, topic: Topic) {
        self.dialogs.push((topic, Focus::default()));
    }

    fn top_dialog(&mut self, subject: Subject<'_>) -> Option<Dialog> {
        let mut dialog = match (self.dialogs.last(), subject) {
            (Some((topic, focus)), _) => self.build(topic, subject, &focus.typed),
            (None, Subject::Menu(..)) => self.build(&MenuTopic::Main.into(), subject, ""),
            (None, Subject::Lobby(..)) => self.build(&OnlineTopic::Lobby.into(), subject, ""),
            (None, Subject::Game(_)) => return None,
        };
        dialog.keep_rows_in_place(self.top_focus());
        Some(dialog)
    }

    fn top_focus(&mut self) -> &mut Focus {
        self.dialogs.last_mut().map_or(&mut self.menu, |dialog| &mut dialog.1)
    }

    fn build(&self, topic: &Topic, subject: Subject<'_>, typed: &str) -> Dialog {
        let (settings, play, online) = (&self.settings, &self.play, self.online.as_ref());
        topic.dialog(subject, Context { settings, play, online, typed, shown: self.shown() })
    }
}
