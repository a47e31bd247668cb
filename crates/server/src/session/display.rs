//! A person's terminal or browser: what its inputs mean, and what is sent to it.

use std::ops::{ControlFlow, Deref, DerefMut};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use tickdelve_store::Recording;
use tickdelve_ui::screen::Screen;
use tickdelve_ui::{Client, Input, Request, Settings, Subject};
use tickdelve_ui_term::{Capabilities, ReplayViewer, Terminal, TerminalInput};
use tickdelve_ui_web::{PageInput, Update, Updater};

use super::replay::ReplaySession;
use crate::link::{Frame, Outbox, Updates};

#[derive(Clone)]
pub(crate) enum ScreenInput {
    Terminal(TerminalInput),
    Page(PageInput),
}

impl ScreenInput {
    /// `None` for a click in a terminal, whose meaning only its [`Terminal`] knows.
    pub(super) fn into_page_input(self) -> Option<PageInput> {
        match self {
            Self::Page(input) => Some(input),
            Self::Terminal(TerminalInput::Key(key)) => Some(Input::Key(key).into()),
            Self::Terminal(TerminalInput::Paste(text)) => Some(Input::Paste(text).into()),
            Self::Terminal(TerminalInput::Late) => Some(Input::Late.into()),
            Self::Terminal(_) => None,
        }
    }
}

/// It passes on the methods of its [`Client`].
pub(super) enum Display {
    Terminal(Box<TerminalDisplay>),
    Page(Box<PageDisplay>),
}

pub(super) struct TerminalDisplay {
    terminal: Terminal,
    outbox: Outbox<Frame>,
    size: Size,
    capabilities: Capabilities,
    /// Drawn, with its speech, and not yet handed to the transport.
    picture: Option<(Buffer, Vec<String>)>,
    replay: Option<ReplaySession<ReplayViewer>>,
}

pub(super) struct PageDisplay {
    client: Client,
    outbox: Outbox<Updates>,
    updater: Updater,
    /// Not yet handed to the transport.
    update: Option<Update>,
    replay: Option<ReplaySession<Box<tickdelve_ui::Replay>>>,
}

impl Deref for Display {
    type Target = Client;

    fn deref(&self) -> &Client {
        match self {
            Self::Terminal(shown) => &shown.terminal,
            Self::Page(page) => &page.client,
        }
    }
}

impl DerefMut for Display {
    fn deref_mut(&mut self) -> &mut Client {
        match self {
            Self::Terminal(shown) => &mut shown.terminal,
            Self::Page(page) => &mut page.client,
        }
    }
}

impl Display {
    pub(super) fn terminal(size: Size, capabilities: Capabilities, outbox: Outbox<Frame>) -> Self {
        let terminal = Terminal::served(Settings::default(), capabilities, false);
        Self::Terminal(Box::new(TerminalDisplay {
            terminal,
            outbox,
            size,
            capabilities,
            picture: None,
            replay: None,
        }))
    }

    pub(super) fn page(outbox: Outbox<Updates>) -> Self {
        let client = Client::served(Settings::default(), false, false).with_graphics();
        Self::Page(Box::new(PageDisplay {
            client,
            outbox,
            updater: Updater::default(),
            update: None,
            replay: None,
        }))
    }

    pub(super) fn adopt(&mut self, settings: Settings, allows_watching: bool) {
        match self {
            Self::Terminal(shown) => {
                shown.terminal = Terminal::served(settings, shown.capabilities, allows_watching)
            }
            Self::Page(page) => {
                page.client = Client::served(settings, false, allows_watching).with_graphics()
            }
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        match self {
            Self::Terminal(shown) => shown.outbox.is_ready(),
            Self::Page(page) => page.outbox.is_ready(),
        }
    }

    pub(super) fn close(&self, reason: &str) {
        match self {
            Self::Terminal(shown) => shown.outbox.close(reason),
            Self::Page(page) => page.outbox.close(reason),
        }
    }

    pub(super) fn resize(&mut self, size: Size) {
        if let Self::Terminal(shown) = self {
            shown.size = size;
        }
    }

    /// The next screen is sent whole.
    pub(super) fn forget(&mut self) {
        if let Self::Page(page) = self {
            (page.updater, page.update) = Default::default();
        }
    }

    pub(super) fn start_replay(&mut self, recording: Recording) {
        let (title, scenes) = (recording.character().to_owned(), recording.scene_count());
        match self {
            Self::Terminal(shown) => {
                shown.replay = Some(ReplaySession::new(
                    ReplayViewer::new(title, scenes, shown.terminal.settings(), shown.capabilities),
                    recording,
                ))
            }
            Self::Page(page) => {
                page.replay = Some(ReplaySession::new(
                    Box::new(tickdelve_ui::Replay::new(title, scenes)),
                    recording,
                ))
            }
        }
    }

    /// For each frame. True if a replay has moved on.
    pub(super) fn run_replay(&mut self) -> bool {
        match self {
            Self::Terminal(shown) => shown.replay.as_mut().is_some_and(ReplaySession::run),
            Self::Page(page) => page.replay.as_mut().is_some_and(ReplaySession::run),
        }
    }

    pub(super) fn handle(&mut self, subject: Subject<'_>, input: ScreenInput) -> Option<Request> {
        match (self, input) {
            (Self::Terminal(shown), ScreenInput::Terminal(input)) => shown.handle(subject, input),
            (Self::Terminal(_), ScreenInput::Page(_)) => None,
            (Self::Page(page), input) => page.handle(subject, input.into_page_input()?),
        }
    }

    /// `banner` stays over the top of the screen. Without a `subject` there is only that.
    pub(super) fn draw(
        &mut self,
        subject: Option<Subject<'_>>,
        banner: Option<&str>,
        answered: u32,
    ) {
        match self {
            Self::Terminal(shown) => shown.draw(subject, banner),
            Self::Page(page) => page.draw(subject, banner, answered),
        }
    }

    /// For a screen reader, beside what has just been drawn.
    pub(super) fn say(&mut self, text: String) {
        if let Self::Terminal(shown) = self
            && let Some((_, speech)) = &mut shown.picture
        {
            speech.push(text);
        }
    }

    pub(super) fn hand_over(&mut self, answered: u32) {
        match self {
            Self::Terminal(shown) => {
                if let Some((buffer, speech)) = shown.picture.take() {
                    shown.outbox.show(buffer, speech, answered);
                }
            }
            Self::Page(page) => {
                if page.update.take().is_some_and(|update| !page.outbox.send(update)) {
                    page.updater = Updater::default();
                }
            }
        }
    }
}

impl TerminalDisplay {
    fn handle(&mut self, subject: Subject<'_>, input: TerminalInput) -> Option<Request> {
        if !matches!(input, TerminalInput::Key(_) | TerminalInput::Paste(_) | TerminalInput::Late)
            && !self.terminal.settings().uses_mouse()
        {
            return None;
        }
        let Some(replay) = &mut self.replay else { return self.terminal.handle(subject, input) };
        if replay.viewer.handle(input).is_break() {
            self.replay = None;
        }
        None
    }

    fn draw(&mut self, subject: Option<Subject<'_>>, banner: Option<&str>) {
        let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        match (subject, &mut self.replay) {
            (None, _) => {}
            (_, Some(replay)) => {
                let scene = replay.scene();
                replay.viewer.draw(&scene, &mut buffer);
            }
            (Some(subject), None) => self.terminal.draw(subject, &mut buffer),
        }
        if let Some(banner) = banner {
            draw_banner(banner, &mut buffer);
        }
        self.picture = Some((buffer, self.terminal.take_drawn_speech()));
    }
}

impl PageDisplay {
    fn handle(&mut self, subject: Subject<'_>, input: PageInput) -> Option<Request> {
        let Some(replay) = &mut self.replay else {
            return self.client.handle(subject, input.if_still_meant(&self.client)?);
        };
        if let ControlFlow::Break(()) = replay.viewer.handle(input.input) {
            self.replay = None;
        }
        None
    }

    fn draw(&mut self, subject: Option<Subject<'_>>, banner: Option<&str>, answered: u32) {
        let mut screen = match (subject, &mut self.replay) {
            (None, _) => Screen::default(),
            (_, Some(replay)) => {
                let scene = replay.scene();
                replay.viewer.screen(&scene, |screen| self.updater.window(screen))
            }
            (Some(subject), None) => {
                self.client.screen(subject, |screen| self.updater.window(screen))
            }
        };
        screen.notice = banner.map(str::to_owned).or(screen.notice);
        self.update = Some(self.updater.update(screen, answered));
    }
}

fn draw_banner(text: &str, buffer: &mut Buffer) {
    let rows = (text.len() as u16).div_ceil(buffer.area.width.saturating_sub(8).max(1));
    let area = Rect { height: rows.min(buffer.area.height), ..buffer.area };
    Clear.render(area, buffer);
    let style = Style::new().fg(Color::Black).bg(Color::Yellow);
    Paragraph::new(text).style(style).centered().wrap(Wrap { trim: true }).render(area, buffer);
}
