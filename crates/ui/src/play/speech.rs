//! The main screen for one who hears it: only what has changed, in the order that it matters.

use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::{ActorId, View};
use tickdelve_worldgen::Pos;

use super::{Play, Question, Survey, strip, survey};

/// What was last said of each thing.
#[derive(Default)]
pub(crate) struct Told {
    foes: Vec<(ActorId, Pos)>,
    hp: i32,
    actions: u64,
    prompt: String,
}

impl Play {
    pub(crate) fn recite(&mut self, view: View<'_>) -> Vec<String> {
        let (mut lines, told) = (Vec::new(), &mut self.told);
        if view.is_busy() || view.outcome().is_some() {
            return lines;
        }
        let foes: Vec<_> =
            view.foes().filter(|foe| !foe.is_shunned()).map(|foe| (foe.id(), foe.pos())).collect();
        let has_acted = std::mem::replace(&mut told.actions, view.tally().actions) != told.actions;
        if foes != told.foes && !foes.is_empty() {
            lines.push(Survey::Foes.report(view));
        } else if let Some(warning) = survey::warning(view).filter(|_| has_acted) {
            lines.push(capitalised(&warning) + ".");
        }
        let is_fighting = view.foes().any(|foe| foe.is_hunting());
        if view.hp() < told.hp || is_fighting && has_acted {
            let outlook = strip::likely_actions(view).into_iter().next().filter(|_| is_fighting);
            let outlook =
                outlook.map(|outlook| format!(" {}.", capitalised(&outlook.line().to_string())));
            lines.push(format!(
                "{}.{}",
                capitalised(&survey::vitals(view)),
                outlook.unwrap_or_default()
            ));
        }
        let question = self.question.as_ref().map(Question::recital);
        let prompt =
            question.or_else(|| Some(self.cursor.as_ref()?.recital(view))).unwrap_or_default();
        lines.extend((prompt != told.prompt && !prompt.is_empty()).then(|| prompt.clone()));
        (told.foes, told.hp, told.prompt) = (foes, view.hp(), prompt);
        lines
    }
}
