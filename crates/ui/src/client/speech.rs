//! What a client says, for a screen reader.

use tickdelve_rules::grammar::printable;

use super::Client;
use crate::Subject;
use crate::dialog::Recital;
use crate::play::Survey;
use crate::settings::action::Action;

impl Client {
    /// The messages that have not been taken before. In plain mode, also all else that has changed.
    pub fn take_speech(&mut self, subject: Subject<'_>) -> Vec<String> {
        self.on_stage(subject, |client, subject| {
            let mut lines = Vec::from(client.play.log.take_unread());
            if client.shown().plain {
                lines.extend(client.recite(subject));
            }
            if !std::mem::replace(&mut client.is_notice_spoken, true) {
                lines.extend(client.notice.map(|notice| notice.to_string()));
            }
            lines.iter().map(|line| spoken(line)).filter(|line| !line.is_empty()).collect()
        })
    }

    fn recite(&mut self, subject: Subject<'_>) -> Vec<String> {
        if let Some(dialog) = self.top_dialog(subject) {
            let focus = self.dialogs.last().map_or(&self.menu, |dialog| &dialog.1);
            return dialog.recite(focus, &mut self.recital);
        }
        self.recital = Recital::default();
        if let Subject::Game(view) = subject { self.play.recite(view) } else { Vec::new() }
    }

    /// The keys that stand in for the map.
    pub(super) fn plain_greeting(&self) -> String {
        let key = |survey| self.settings.keys.name(Action::Survey(survey));
        format!(
            "{} lists foes, {} items and {} exits, and {} says how you stand. {} lists all keys.",
            key(Survey::Foes),
            key(Survey::Items),
            key(Survey::Exits),
            key(Survey::State),
            self.settings.keys.name(Action::Help)
        )
    }
}

/// Without anything that is drawn: bars, rules, boxes, bullets, rows of stars and padding.
fn spoken(line: &str) -> String {
    let is_drawn = |mark: char| ('\u{2500}'..='\u{25ff}').contains(&mark) || mark == '•';
    let mut words: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        let (body, comma) = word.strip_suffix(',').map_or((word, ""), |body| (body, ","));
        let is_bar =
            body.len() > 1 && body.chars().all(|mark| is_drawn(mark) || "×*.".contains(mark));
        match words.last_mut() {
            Some(last) if is_bar || body.is_empty() => last.push_str(comma),
            None if is_bar => {}
            _ => words.push(word.replace(is_drawn, "")),
        }
    }
    printable(&words.join(" ").replace(" ·", ",").replace('×', "x").replace('→', "to"))
}
