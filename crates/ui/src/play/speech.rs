//! The main screen in words, for a screen reader.

use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::View;

use crate::describe::{forecast, surroundings};
use crate::play::Play;
use crate::play::question::Question;
use crate::screen::Situation;
use crate::settings::action::SpokenReport;

impl Play {
    /// `None` while there is nothing for the player to decide.
    pub(crate) fn situation(&self, view: View<'_>) -> Option<Situation> {
        if view.is_busy() || view.outcome().is_some() {
            return None;
        }
        let is_fighting = view.foes().any(|foe| foe.is_hunting());
        let mut state = capitalised(&surroundings::vitals(view)) + ".";
        if is_fighting
            && let Some(likeliest) = forecast::in_words(view, &forecast::previews(view)).first()
        {
            state += &format!(" {}.", capitalised(&likeliest.line().to_string()));
        }
        let foes = view.foes().filter(|foe| !foe.is_avoided());
        let question = self.question.as_ref().map(Question::spoken_text);
        Some(Situation {
            foes: foes.map(|foe| (foe.id(), foe.pos())).collect(),
            foes_in_words: surroundings::report(view, SpokenReport::Foes),
            warning: surroundings::warning(view).map(|warning| capitalised(&warning) + "."),
            hp: view.hp(),
            actions: view.totals().actions,
            is_fighting,
            state,
            prompt: question.or_else(|| Some(self.cursor.as_ref()?.spoken_text(view))),
        })
    }
}
