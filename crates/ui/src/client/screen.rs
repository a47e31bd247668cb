//! Puts together all that a client shows.

use tickdelve_rules::Rules;

use crate::client::Client;
use crate::host::Subject;
use crate::online::ChatLine;
use crate::play::map;
use crate::screen::{DialogLayout, MapWindow, PartyRow, Screen};
use crate::settings::Preference;
use crate::text::Bar;

impl Client {
    /// `window` is given the screen without the cells of its map, and says which of those are wanted.
    /// New messages and cues appear in one screen only.
    pub fn screen(
        &mut self,
        subject: Subject<'_>,
        window: impl FnOnce(&Screen) -> MapWindow,
    ) -> Screen {
        let rules = subject.rules();
        self.with_shown_subject(subject, |client, subject| {
            let mut screen = client.screen_without_cells(rules, subject);
            let window = window(&screen);
            if let (Some(map), Subject::Game(view)) = (&mut screen.map, subject) {
                map::add_cells(map, view, window, client.is_graphical);
            }
            screen
        })
    }

    fn screen_without_cells(&mut self, rules: &Rules, subject: Subject<'_>) -> Screen {
        let dialog = self.top_dialog(subject);
        let selected = dialog
            .as_ref()
            .filter(|_| self.is_graphical)
            .and_then(|dialog| dialog.selected_command(self.top_state()));
        let mut screen = match subject {
            Subject::Game(view) => {
                self.play.screen(rules, view, &self.settings, self.is_graphical, selected)
            }
            Subject::Menu(..) | Subject::Lobby(..) => Screen {
                log: self.online.as_mut().map(|online| online.chat.latest()).unwrap_or_default(),
                shows_title: self.dialogs.is_empty(),
                ..Screen::default()
            },
        };
        if let Some(map) = &mut screen.map {
            map.visit += self.games_shown << 32;
        }
        if let Subject::Game(view) = subject {
            screen.guide =
                crate::describe::scenario::guide(view, &self.settings.keys, self.medium());
        }
        let is_live = matches!(subject, Subject::Game(view) if view.is_shared());
        let waits_for_animation = !is_live && self.next_tick().is_some();
        screen.dialog =
            dialog.map(|dialog| dialog.into_view(self.top_state(), waits_for_animation));
        if let Some(online) = &self.online {
            screen.is_online = true;
            screen.chat_input = online.chat_line.as_ref().map(ChatLine::view);
            screen.watching = online.watched.clone();
        }
        if self.is_graphical {
            self.add_graphics(rules, subject, &mut screen);
        }
        screen.notice = self.notice.map(|notice| notice.to_string());
        screen.speech.new_messages = self.play.log.take_unread().into();
        if !std::mem::replace(&mut self.is_notice_spoken, true) {
            screen.speech.new_notice = screen.notice.clone();
        }
        if let (Subject::Game(view), None, true) = (subject, &screen.dialog, self.is_spoken()) {
            screen.speech.situation = self.play.situation(view);
        }
        screen
    }

    fn add_graphics(&self, rules: &Rules, subject: Subject<'_>, screen: &mut Screen) {
        screen.is_still = !self.settings.is_on(Preference::Animations);
        screen.is_colour_blind = self.settings.is_colour_blind();
        if let Subject::Game(view) = subject {
            self.play.add_graphics(rules, view, screen);
        }
        if let (Some(hud), Some(online)) = (&mut screen.hud, &self.online) {
            hud.party.extend(online.distant_party.iter().map(|member| PartyRow {
                name: member.name.clone(),
                health: Bar::health(member.hp, member.max_hp),
                fallen_for: None,
                depth: Some(member.depth),
            }));
        }
    }

    /// The `id` that the open dialog has in a screen. The menu's is 0, as is that of no dialog.
    pub fn dialog_id(&self) -> u64 {
        self.dialogs.last().map_or(0, |(_, state)| state.id())
    }

    /// For after the open dialog has been drawn.
    pub fn set_dialog_layout(&mut self, layout: DialogLayout) {
        self.top_state().set_layout(layout);
    }
}
