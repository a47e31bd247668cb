//! Carries out an agent's requests, and makes the reply to each.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use tickdelve_sim::{Command, PlayerId, Refusal, View, World};
use tickdelve_store::{Recorder, write_save};

use super::request::Request;
use super::{events, forecast, view};

/// A pack can leave a character helpless for good. The reply comes all the same, with `busy` set.
const MOST_ACTIONS_IN_A_REPLY: usize = 20_000;
/// An error may quote the line that caused it.
const LONGEST_ERROR: usize = 1000;

pub(super) struct Session {
    world: World,
    player: PlayerId,
    recorder: Option<Recorder>,
}

#[derive(Serialize)]
pub(super) struct Reply {
    view: Value,
    events: Vec<Value>,
    actions: u64,
    aut: u64,
    hash: String,
    over: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    forecast: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// The same command with `force` would go ahead.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    confirm: bool,
}

impl Session {
    pub(super) fn new(world: World, player: PlayerId, recorder: Option<Recorder>) -> Self {
        Self { world, player, recorder }
    }

    pub(super) fn greeting(&self) -> Reply {
        self.reply(events::json(self.view()).collect())
    }

    pub(super) fn answer(&mut self, request: Result<Request>) -> Reply {
        request.and_then(|request| self.grant(request)).unwrap_or_else(|error| Reply {
            error: Some(error.to_string().chars().take(LONGEST_ERROR).collect()),
            confirm: matches!(error.downcast_ref(), Some(Refusal::Confirm(_))),
            ..self.reply(Vec::new())
        })
    }

    pub(super) fn write_recording(&mut self, path: &Path) -> Result<()> {
        Ok(self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.write(&self.world, path))?)
    }

    fn view(&self) -> View<'_> {
        self.world.view(self.player)
    }

    fn grant(&mut self, request: Request) -> Result<Reply> {
        Ok(match request {
            Request::Act(command) => {
                let events = self.run_to_a_stop(&command)?;
                self.reply(events)
            }
            Request::Forecast(command) => {
                let forecast = Some(forecast::json(self.view(), &command)?);
                Reply { forecast, ..self.reply(Vec::new()) }
            }
            Request::Save(path) => {
                write_save(&path, &self.world, self.player)?;
                self.reply(Vec::new())
            }
        })
    }

    fn run_to_a_stop(&mut self, command: &Command) -> Result<Vec<Value>, Refusal> {
        let mut events = Vec::new();
        self.act(command, &mut events)?;
        for _ in 1..MOST_ACTIONS_IN_A_REPLY {
            if !self.view().is_busy() || self.act(&Command::Continue, &mut events).is_err() {
                break;
            }
        }
        Ok(events)
    }

    fn act(&mut self, command: &Command, events: &mut Vec<Value>) -> Result<(), Refusal> {
        self.world.act(self.player, command)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&self.world, command);
        }
        events.extend(events::json(self.view()));
        Ok(())
    }

    fn reply(&self, events: Vec<Value>) -> Reply {
        let view = self.view();
        Reply {
            view: view::json(view),
            events,
            actions: view.tally().actions,
            aut: view.tally().aut,
            hash: format!("{:016x}", self.world.hash()),
            over: view.outcome().is_some(),
            forecast: None,
            error: None,
            confirm: false,
        }
    }
}
