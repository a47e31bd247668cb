//! Carries out an agent's requests, and makes the reply to each.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;
use tickdelve_agent::{Reply, Request, events, forecast};
use tickdelve_sim::{Command, PlayerId, Refusal, View, World};
use tickdelve_store::{Recorder, write_save};

/// A pack can leave a character helpless for good. The reply comes all the same, with `busy` set.
const MOST_ACTIONS_IN_A_REPLY: usize = 20_000;

pub(super) struct Session {
    world: World,
    player: PlayerId,
    recorder: Option<Recorder>,
}

impl Session {
    pub(super) fn new(world: World, player: PlayerId, recorder: Option<Recorder>) -> Self {
        Self { world, player, recorder }
    }

    pub(super) fn greeting(&self) -> Reply {
        self.reply(events(self.view()).collect())
    }

    pub(super) fn answer(&mut self, request: Result<Request>) -> Reply {
        request.and_then(|request| self.grant(request)).unwrap_or_else(|error| {
            let mut reply = self.reply(Vec::new());
            reply.request_error = Some(error.into());
            reply
        })
    }

    pub(super) fn write_recording(&mut self, path: &Path) -> Result<()> {
        Ok(self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.write(&self.world, path))?)
    }

    pub(super) fn is_over(&self) -> bool {
        self.view().outcome().is_some()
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
                let forecast = forecast(self.view(), &command)?;
                let mut reply = self.reply(Vec::new());
                reply.forecast = Some(forecast);
                reply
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

    fn act(&mut self, command: &Command, seen: &mut Vec<Value>) -> Result<(), Refusal> {
        self.world.act(self.player, command)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&self.world, command);
        }
        seen.extend(events(self.view()));
        Ok(())
    }

    fn reply(&self, events: Vec<Value>) -> Reply {
        let mut reply = Reply::new(self.view(), events);
        reply.hash = Some(format!("{:016x}", self.world.hash()));
        reply
    }
}
