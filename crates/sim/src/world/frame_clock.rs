//! The frame clock: floors run by themselves, and an action keeps its player busy for a while.

use tickdelve_worldgen::Place;

use crate::state::command::Command;
use crate::state::refusal::Refusal;
use crate::systems::context::FloorContext;
use crate::world::floor_step::{self, FloorMessages, FloorStep, PartyRequest};
use crate::world::{PlayerId, World};

/// How many commands that take no time can wait for one frame.
const MOST_FREE_COMMANDS: usize = 8;

impl World {
    /// Sets what a player does when next free, in place of anything else that was waiting.
    /// A command that takes no time goes ahead in the next frame, and replaces nothing.
    pub fn submit(&mut self, player: PlayerId, command: Command) {
        let (mut ctx, index) = self.context_of(player);
        let frame_state = &mut ctx.character_mut(index).frame_state;
        if command == Command::Stop {
            frame_state.queued = None;
        }
        if !command.is_free() {
            frame_state.queued = Some(command);
        } else if frame_state.free_commands.len() < MOST_FREE_COMMANDS {
            frame_state.free_commands.push(command);
        }
    }

    /// Runs one frame. Until the next, each view holds the events of this one.
    pub fn tick(&mut self) -> Vec<(PlayerId, Refusal)> {
        let places = self.begin_frame();
        let mut messages: Vec<_> =
            self.floor_steps(&places).into_iter().map(FloorStep::run).collect();
        for messages in &mut messages {
            self.complete_departures(messages);
        }
        messages.into_iter().flat_map(|messages| self.deliver(messages)).collect()
    }

    /// Returns the floors that are to be run. Empty ones are not among them.
    pub fn begin_frame(&mut self) -> Vec<Place> {
        let mut places = Vec::new();
        for (&place, floor) in &mut self.state.floors {
            let mut is_live = false;
            for character in floor.actors.iter_mut().filter_map(|actor| actor.character_mut()) {
                character.events.clear();
                is_live |= character.outcome.is_none();
            }
            places.extend(is_live.then_some(place));
        }
        self.count_frame(&places);
        places
    }

    /// The work of this frame on each of these floors. The steps share nothing, so they can run on
    /// different threads. What they return must then all be given to [`Self::complete_departures`],
    /// and after that to [`Self::deliver`].
    pub fn floor_steps(&mut self, places: &[Place]) -> Vec<FloorStep<'_>> {
        let (rules, plan, frame) = (&*self.rules, &self.state.plan, self.frame());
        let floors = self.state.floors.iter_mut().filter(|(place, _)| places.contains(place));
        floors
            .map(|(_, floor)| FloorStep::new(FloorContext::new(rules, plan, floor), frame))
            .collect()
    }

    /// Puts those who left a floor on their next. Until then they are nowhere, and cannot be looked up.
    pub fn complete_departures(&mut self, messages: &mut FloorMessages) {
        for departure in messages.departures.drain(..) {
            self.complete_departure(departure);
        }
    }

    /// Does what a floor could not do by itself. Returns the commands that were refused there.
    pub fn deliver(&mut self, mut messages: FloorMessages) -> Vec<(PlayerId, Refusal)> {
        self.complete_departures(&mut messages);
        for request in messages.party_requests {
            match request {
                PartyRequest::InviteOrJoin(player, name) => self.invite_or_join(player, name),
                PartyRequest::Decline(player, inviter) => self.decline(player, inviter),
            }
        }
        messages.refusals
    }

    /// Whether time passes on a floor in this frame. On a slowed one it mostly does not.
    pub fn is_running(&self, place: Place) -> bool {
        floor_step::is_running(&self.rules, self.floor(place), self.frame())
    }
}
