//! An attempt at a lesson or a puzzle. It is played out here, so it disturbs no game of the host's.

use std::collections::VecDeque;
use std::sync::Arc;

use tickdelve_rules::schema::Scenario;
use tickdelve_rules::{Id, Rules};
use tickdelve_sim::{Build, Command, Outcome, PlayerId, View, World};

use super::Client;
use super::practice::MOST_ACTIONS;
use crate::describe::scenario::guide;
use crate::dialog::page::{GamePage, Page};
use crate::host::Request;
use crate::text::Ink;

const MOST_UNDOS: usize = 64;

pub(super) struct Attempt {
    id: Id<Scenario>,
    world: World,
    player: PlayerId,
    /// The latest last.
    earlier: VecDeque<World>,
    /// The guide as it was last read out.
    spoken: String,
}

impl Attempt {
    pub(super) fn view(&self) -> View<'_> {
        self.world.view(self.player)
    }

    pub(super) fn rules(&self) -> &Arc<Rules> {
        self.world.rules()
    }
}

impl Client {
    pub fn begin_attempt(&mut self, rules: &Arc<Rules>, id: Id<Scenario>) {
        let (world, player) = match World::solo(
            rules.clone(),
            0.into(),
            &Build::standard(rules).in_scenario(rules, id),
        ) {
            Ok(started) => started,
            Err(error) => return self.report(error.to_string()),
        };
        self.leave();
        let mut attempt =
            Attempt { id, world, player, earlier: VecDeque::new(), spoken: String::new() };
        self.play.log.remark(&rules[id].description, Ink::Accent);
        if self.is_spoken() {
            self.play.log.aside(&self.plain_greeting(), Ink::Time);
        }
        self.read_out_guide(&mut attempt);
        self.attempt = Some(attempt);
    }

    /// Returns what is for the host after all.
    pub(super) fn play_attempt(&mut self, request: Request) -> Option<Request> {
        let Some(mut attempt) = self.attempt.take() else { return Some(request) };
        let mut for_host = None;
        match request {
            Request::Command(command) => self.act_in_attempt(&mut attempt, command),
            Request::Undo => {
                let is_undone =
                    attempt.earlier.pop_back().map(|world| attempt.world = world).is_some();
                self.restart_screens();
                self.play.log.mark_as_old();
                self.play.log.remark(
                    if is_undone { "Undone." } else { "There is nothing more to undo." },
                    Ink::Plain,
                );
            }
            Request::Menu | Request::Quit => {
                self.leave();
                self.push(Page::Scenarios(attempt.rules()[attempt.id].mode));
                return None;
            }
            other => for_host = Some(other),
        }
        self.read_out_guide(&mut attempt);
        self.attempt = Some(attempt);
        for_host
    }

    fn act_in_attempt(&mut self, attempt: &mut Attempt, mut command: Command) {
        let mut before = (!command.is_free()).then(|| attempt.world.clone());
        for step in 1..=MOST_ACTIONS {
            let Ok(()) = attempt.world.act(attempt.player, &command) else { break };
            attempt.earlier.extend(before.take());
            attempt.earlier.drain(..attempt.earlier.len().saturating_sub(MOST_UNDOS));
            self.follow_events(attempt.view());
            if !attempt.view().is_busy() {
                break;
            }
            command = if step + 1 < MOST_ACTIONS { Command::Continue } else { Command::Stop };
        }
        // A server's lobby has no clock to animate by.
        if self.online.is_some() {
            self.play.flashes.skip();
        }
        let (view, rules) = (attempt.view(), attempt.rules());
        if view.outcome() == Some(Outcome::Won) {
            let taken = view.totals().in_measure(rules[attempt.id].counts);
            let best =
                self.settings.solved.entry(rules.key(attempt.id).to_owned()).or_insert(taken);
            *best = taken.min(*best);
        }
        if view.outcome().is_some() {
            self.show_only(GamePage::End.into());
        }
    }

    fn read_out_guide(&mut self, attempt: &mut Attempt) {
        let text = guide(attempt.view(), &self.settings.keys, self.medium()).to_string();
        let is_news = attempt.view().scenario_step().is_some() || attempt.spoken.is_empty();
        if self.is_spoken() && is_news && text != attempt.spoken {
            self.play.log.aside(&text, Ink::Time);
            attempt.spoken = text;
        }
    }
}
