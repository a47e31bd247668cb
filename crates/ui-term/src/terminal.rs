//! One player's client, as it is shown in a terminal.

use std::ops::{Deref, DerefMut};

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tickdelve_ui::screen::{MapWindow, Screen};
use tickdelve_ui::{Client, Input, Request, Settings, Subject};
use tickdelve_worldgen::Pos;

use crate::dialog::{Placement, StyledDialog};
use crate::game::GameLayout;
use crate::input::TerminalInput;
use crate::map::Camera;
use crate::paint::{Canvas, Capabilities, reduce};
use crate::speech::Reader;
use crate::{game, overlay, title};

/// Of lines that nobody takes, the oldest are dropped beyond this many.
const MOST_UNSPOKEN: usize = 256;

/// It adds drawing and clicks to a [`Client`], whose other methods it passes on.
pub struct Terminal {
    client: Client,
    detected: Capabilities,
    camera: Camera,
    /// `None` unless the last screen that was drawn showed a game.
    game: Option<GameLayout>,
    /// Those of the open dialogs that have been drawn, the topmost last.
    dialogs: Vec<Placement>,
    shows_dialog: bool,
    reader: Reader,
    unspoken: Vec<String>,
}

impl Deref for Terminal {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Terminal {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

impl Terminal {
    pub fn new(settings: Settings, detected: Capabilities) -> Self {
        Self::with_client(Client::new(settings, detected.plain), detected)
    }

    pub fn served(settings: Settings, detected: Capabilities, allows_watching: bool) -> Self {
        Self::with_client(Client::served(settings, detected.plain, allows_watching), detected)
    }

    fn with_client(client: Client, detected: Capabilities) -> Self {
        let (camera, game, dialogs, shows_dialog, reader, unspoken) = Default::default();
        Self { client, detected, camera, game, dialogs, shows_dialog, reader, unspoken }
    }

    pub fn handle(&mut self, subject: Subject<'_>, input: TerminalInput) -> Option<Request> {
        let input = match input {
            TerminalInput::Key(key) => Input::Key(key),
            TerminalInput::Click(at) => self.click(at)?,
            TerminalInput::RightClick(at) => {
                self.pointed_at(at).map_or(Input::Dismiss, Input::Inspect)
            }
            TerminalInput::Wheel(rows) => Input::Scroll(rows),
            TerminalInput::Paste(text) => Input::Paste(text),
            TerminalInput::Late => Input::Late,
            TerminalInput::Resize => return None,
        };
        self.client.handle(subject, input)
    }

    fn click(&self, at: Position) -> Option<Input> {
        let dialog = self.dialogs.last().filter(|_| self.shows_dialog);
        // A click that was meant for one screen must not land on another.
        if dialog.map_or(0, |dialog| dialog.id) != self.client.dialog_id() {
            return None;
        }
        if let Some(dialog) = dialog {
            return dialog.click(at);
        }
        let button = self.game.as_ref()?.yes_button;
        Some(match (button, self.listed_at(at), self.camera.cell_at(at)) {
            (Some((area, key)), ..) if area.contains(at) => Input::Button(key),
            (_, Some(pos), _) => Input::Creature(pos),
            (_, _, Some(pos)) => Input::Cell(pos),
            _ => Input::Dismiss,
        })
    }

    fn listed_at(&self, at: Position) -> Option<Pos> {
        let mut creatures = self.game.as_ref()?.creatures.iter();
        creatures.find(|(row, _)| row.contains(at)).map(|&(_, pos)| pos)
    }

    fn pointed_at(&self, at: Position) -> Option<Pos> {
        self.game.as_ref()?;
        self.listed_at(at).or_else(|| self.camera.cell_at(at))
    }

    pub fn draw(&mut self, subject: Subject<'_>, buffer: &mut Buffer) {
        let shown = self.detected.with_choices(self.client.settings());
        let mut canvas = Canvas::blank(buffer);
        self.game = None;
        let screen = self.client.screen(subject, |screen| {
            let Some(map) = &screen.map else { return MapWindow::default() };
            let layout = self.game.insert(game::draw_around_map(screen, &mut canvas));
            self.camera.aim(layout.map, map)
        });
        let room = if let (Some(map), Some(layout)) = (&screen.map, &self.game) {
            self.camera.draw(map, shown.unicode, &mut canvas);
            layout.map
        } else {
            let room = if screen.is_online {
                overlay::draw_lobby_chat(&screen, &mut canvas)
            } else {
                canvas.area()
            };
            title::draw(&mut canvas, room, shown.unicode, screen.shows_title)
        };
        if let Some(name) = &screen.watching {
            overlay::draw_watching(name, &mut canvas, room);
        }
        let dialog = screen.dialog.as_ref().filter(|dialog| !dialog.waits_for_animation);
        self.shows_dialog = dialog.is_some();
        match dialog {
            Some(dialog) => {
                self.dialogs.retain(|placement| placement.id <= dialog.id);
                let drawn = self.dialogs.pop_if(|placement| placement.id == dialog.id);
                let mut placement = drawn.unwrap_or_else(|| Placement::new(dialog.id));
                let layout = StyledDialog::new(dialog, shown.unicode).draw(
                    &mut placement,
                    &mut canvas,
                    room,
                );
                self.client.set_dialog_layout(layout);
                self.dialogs.push(placement);
            }
            None => self.dialogs.clear(),
        }
        overlay::draw_foot(&screen, &mut canvas);
        reduce(buffer, shown, self.client.settings().is_colour_blind());
        self.read_out(&screen);
    }

    fn read_out(&mut self, screen: &Screen) {
        self.unspoken.extend(self.reader.read(screen, self.client.is_spoken()));
        self.unspoken.drain(..self.unspoken.len().saturating_sub(MOST_UNSPOKEN));
    }

    /// The lines for a screen reader that the screens drawn so far have brought.
    pub fn take_drawn_speech(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unspoken)
    }

    /// The same, up to this moment, for a terminal that draws nothing.
    pub fn take_speech(&mut self, subject: Subject<'_>) -> Vec<String> {
        let screen = self.client.screen(subject, |_| MapWindow::default());
        self.read_out(&screen);
        self.take_drawn_speech()
    }
}
