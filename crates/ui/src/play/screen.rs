//! Puts the main screen together.

use tickdelve_rules::Rules;
use tickdelve_sim::{Command, View};

use crate::play::guidance::Guidance;
use crate::play::question::Question;
use crate::play::{Play, hud};
use crate::screen::Screen;
use crate::settings::Settings;

impl Play {
    /// `selected` is the command of an open dialog's selected entry, if that is to be previewed.
    pub(crate) fn screen(
        &mut self,
        rules: &Rules,
        view: View<'_>,
        settings: &Settings,
        is_graphical: bool,
        selected: Option<Command>,
    ) -> Screen {
        let Guidance { timeline, at_risk, suggestions, quick_bar } =
            self.guidance(view, settings, is_graphical, selected);
        let prompt = match &self.cursor {
            Some(cursor) => Some(cursor.prompt(view)),
            None => self.question.as_ref().map(Question::prompt),
        };
        Screen {
            map: Some(self.map(view)),
            hud: Some(hud::hud(rules, view, at_risk)),
            timeline,
            log: self.log.latest(),
            cues: std::mem::take(&mut self.cues),
            suggestions,
            quick_bar,
            prompt,
            ..Screen::default()
        }
    }
}
