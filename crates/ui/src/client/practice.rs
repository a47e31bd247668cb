//! Trying the fight that ended a game again. It is played out here, and the host knows nothing of it.

use tickdelve_sim::{Command, PracticeFight, View};

use crate::client::Client;
use crate::dialog::page::GamePage;
use crate::host::{Request, Subject};
use crate::play::Play;
use crate::settings::action::Action;
use crate::text::Ink;

/// A walk or a rest stops after this many actions, since the host cannot draw in between.
pub(super) const MOST_ACTIONS: usize = 150;

pub(super) struct Practice {
    fight: PracticeFight,
    /// The screens of the game that is over.
    real: Box<Play>,
}

impl Client {
    /// Runs `work` on the practice fight, or the attempt, if there is one, and else on the host's own subject.
    pub(super) fn with_shown_subject<T>(
        &mut self,
        subject: Subject<'_>,
        work: impl FnOnce(&mut Self, Subject<'_>) -> T,
    ) -> T {
        if let Some(attempt) = self.attempt.take() {
            let result = work(self, Subject::Game(attempt.view()));
            self.attempt = Some(attempt);
            return result;
        }
        let practice = self.practice.take();
        let practice_view = match (subject, &practice) {
            (Subject::Game(over), Some(practice)) => practice.fight.view(over),
            _ => None,
        };
        let result = work(self, practice_view.map_or(subject, Subject::Game));
        self.practice = practice;
        result
    }

    pub(super) fn begin_practice(&mut self, over: View<'_>) {
        let real = self.practice.as_ref().map_or(&self.play, |practice| &practice.real);
        self.tries += 1;
        let Some(fight) =
            real.review.fight.as_ref().and_then(|fight| fight.attempt(over, self.tries))
        else {
            return;
        };
        let play = Box::new(std::mem::take(&mut self.play));
        let real = self.practice.take().map_or(play, |practice| practice.real);
        self.practice = Some(Practice { fight, real });
        self.dialogs.clear();
        self.games_shown += 1;
        let key = self.settings.keys.name(Action::Save);
        self.play.log.remark(
            &format!("Practice: the fight as it began. Nothing here is scored, and {key} stops."),
            Ink::Accent,
        );
    }

    /// Returns what is for the host after all.
    pub(super) fn practise(&mut self, over: View<'_>, request: Request) -> Option<Request> {
        let Some(practice) = &mut self.practice else { return Some(request) };
        let mut command = match request {
            Request::Command(command) => command,
            Request::Menu | Request::Quit => {
                self.play = *self.practice.take()?.real;
                self.games_shown += 1;
                self.show_only(GamePage::End.into());
                return None;
            }
            other => return Some(other),
        };
        for step in 1..=MOST_ACTIONS {
            let Ok(()) = practice.fight.act(over, &command) else { break };
            let view = practice.fight.view(over)?;
            self.play.observe(view, &self.settings);
            if !view.is_busy() {
                break;
            }
            command = if step + 1 < MOST_ACTIONS { Command::Continue } else { Command::Stop };
        }
        let result = practice.fight.result()?;
        self.show_only(GamePage::PracticeResult(result).into());
        None
    }
}
