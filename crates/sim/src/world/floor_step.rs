//! One frame of one floor. It touches nothing else, and returns messages for whatever the world must do.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Aut, Frames, Rules};
use tickdelve_worldgen::Place;

use crate::commands::perform::{self, Performed};
use crate::commands::{displacement, rounds, validate};
use crate::state::action::{Action, Intent};
use crate::state::activity::Activity;
use crate::state::actor::{Actor, ActorId};
use crate::state::command::Command;
use crate::state::floor::{ActorIndex, Floor};
use crate::state::player_name::PlayerName;
use crate::state::refusal::Refusal;
use crate::systems::context::FloorContext;
use crate::systems::raising;
use crate::systems::time::clock::{self, Rounding};
use crate::systems::time::windups;
use crate::view::View;
use crate::world::floor_change::{self, Departure};
use crate::world::{PlayerId, slow_motion};

/// The work of one frame on one floor.
pub struct FloorStep<'a> {
    ctx: FloorContext<'a>,
    frame: u64,
    messages: FloorMessages,
}

/// What happened on a floor that concerns the rest of the world.
#[derive(Default)]
#[must_use = "a player who left the floor is lost unless this is delivered"]
pub struct FloorMessages {
    pub(super) departures: Vec<Departure>,
    pub(super) party_requests: Vec<PartyRequest>,
    pub(super) refusals: Vec<(PlayerId, Refusal)>,
}

/// Parties can span floors, so only the world can change them.
pub(super) enum PartyRequest {
    /// Without a name, the player leaves their party.
    InviteOrJoin(PlayerId, Option<PlayerName>),
    Decline(PlayerId, PlayerName),
}

impl FloorMessages {
    pub(super) fn of(request: Option<PartyRequest>, departure: Option<Departure>) -> Self {
        let (departures, party_requests) = (Vec::from_iter(departure), Vec::from_iter(request));
        Self { departures, party_requests, refusals: Vec::new() }
    }
}

pub(super) fn is_running(rules: &Rules, floor: &Floor, frame: u64) -> bool {
    !floor.slowed || frame.is_multiple_of(rules.tuning.shared.slowing.get().into())
}

/// Carries out an action, or else returns it as a request to the world.
#[inline]
pub(super) fn perform(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    intent: Intent,
) -> (Performed, Option<PartyRequest>) {
    let player = PlayerId(ctx.character(index).number);
    let request = match intent.action {
        Action::Party(name) => PartyRequest::InviteOrJoin(player, name),
        Action::Decline(inviter) => PartyRequest::Decline(player, inviter),
        _ => return (perform::perform(ctx, index, intent), None),
    };
    (Performed { duration: None, stair: None }, Some(request))
}

impl<'a> FloorStep<'a> {
    pub(super) fn new(ctx: FloorContext<'a>, frame: u64) -> Self {
        Self { ctx, frame, messages: FloorMessages::default() }
    }

    pub fn place(&self) -> Place {
        self.ctx.floor.place
    }

    pub fn run(mut self) -> FloorMessages {
        let is_playing =
            |actor: &&Actor| actor.character().is_some_and(|character| character.outcome.is_none());
        let players: Vec<ActorId> =
            self.ctx.floor.actors.iter().filter(is_playing).map(|actor| actor.id).collect();
        if players.is_empty() {
            return self.messages;
        }
        if self.ctx.floor.shared {
            slow_motion::charge_for_slowing(&mut self.ctx);
        }
        let is_running = is_running(self.ctx.rules, self.ctx.floor, self.frame);
        for &player in &players {
            self.tick_player(player, is_running);
        }
        if is_running {
            run_one_frame(&mut self.ctx);
        }
        for player in players {
            if let Some(index) = self.ctx.floor.index_of(player) {
                crate::systems::modes::judge(&mut self.ctx, index);
                self.messages.departures.extend(floor_change::depart(&mut self.ctx, index, None));
            }
        }
        self.messages
    }

    /// A player goes by their id here, because each action ends by settling the floor.
    fn tick_player(&mut self, player: ActorId, is_running: bool) {
        let Some(index) = self.ctx.floor.index_of(player) else { return };
        let frame_state = &mut self.ctx.character_mut(index).frame_state;
        if std::mem::replace(&mut frame_state.last_frame, self.frame) == self.frame {
            return;
        }
        for timer in [&mut frame_state.busy, &mut frame_state.holding_back, &mut frame_state.grace]
        {
            *timer -= Frames(is_running.into());
        }
        let (free_commands, is_free) =
            (std::mem::take(&mut frame_state.free_commands), frame_state.busy == Frames(0));
        let typed = frame_state.queued.take_if(|_| is_free);
        if let Some(from) = frame_state.came_from.take_if(|_| is_free) {
            frame_state.last_step = Some((from, self.frame));
        }
        raising::tick_fallen(&mut self.ctx, index, is_running);
        if is_free {
            self.end_action(index, typed.is_some());
        }
        let Some(index) = self.ctx.floor.index_of(player) else { return };
        // A command was meant for the cell where the player saw themselves.
        if typed.is_none() {
            displacement::undo_displacement(&mut self.ctx, index);
        }
        for command in free_commands {
            let Some(index) = self.ctx.floor.index_of(player) else { return };
            if let Some(intent) = self.check(index, &command) {
                let (done, request) = perform(&mut self.ctx, index, intent);
                self.finish_action(index, &done, request);
            }
        }
        let Some(index) = self.ctx.floor.index_of(player) else { return };
        match typed.as_ref().and_then(|command| self.check(index, command)) {
            Some(intent) if View::of(&self.ctx, index).waits_for_other_player(&intent) => {
                self.ctx.character_mut(index).frame_state.queued = typed;
            }
            Some(intent) => self.begin_action(index, intent),
            None if is_free => self.act_unasked(index),
            None => {}
        }
    }

    /// For a player who is no longer busy. A round that is struck a frame at a time goes on unless a command breaks in.
    fn end_action(&mut self, index: ActorIndex, has_command: bool) {
        let frame_state = &mut self.ctx.character_mut(index).frame_state;
        let is_over = has_command || frame_state.round.is_none();
        let length = frame_state.action_length.take_if(|_| is_over);
        let actor = &self.ctx.floor.actors[index];
        let (id, has_effects) = (
            actor.id,
            actor.has_trigger(TriggerEvent::Act) || self.ctx.character(index).delayed.is_some(),
        );
        if let Some(length) = length {
            clock::end_action(&mut self.ctx, index, length);
        }
        if length.is_some() || !is_over {
            windups::stop_waiting_for(&mut self.ctx, id);
        }
        if length.is_some() && has_effects {
            self.ctx.settle();
        }
    }

    fn check(&mut self, index: ActorIndex, command: &Command) -> Option<Intent> {
        match validate::check_command(View::of(&self.ctx, index), command) {
            Ok(intent) => Some(intent),
            Err(refusal) => {
                self.messages.refusals.push((PlayerId(self.ctx.character(index).number), refusal));
                None
            }
        }
    }

    /// Goes on with a round or an activity, or else strikes back.
    fn act_unasked(&mut self, index: ActorIndex) {
        let view = View::of(&self.ctx, index);
        if !view.me.present {
            return;
        }
        if view.character.frame_state.round.is_some() {
            rounds::continue_round(&mut self.ctx, index);
            self.ctx.settle();
        } else if view.is_busy()
            && let Ok(intent) = validate::check_command(view, &Command::Continue)
        {
            if !view.waits_for_other_player(&intent) {
                self.begin_action(index, intent);
            }
        } else if let Some(target) = rounds::retaliation_target(view) {
            rounds::begin_round(&mut self.ctx, index, target);
            self.ctx.settle();
        }
    }

    fn begin_action(&mut self, index: ActorIndex, intent: Intent) {
        let (view, tuning) = (View::of(&self.ctx, index), &self.ctx.rules.tuning.shared);
        let (calm_step, hold_back) =
            (Frames(tuning.calm_step.into()), Frames(tuning.hold_back.into()));
        let attacks = matches!(intent.action, Action::Melee(_) | Action::Shoot { .. });
        let idles = matches!(intent.action, Action::Wait | Action::Rest | Action::Halt(_));
        let came_from = if let Action::Step(_) = intent.action { Some(view.pos()) } else { None };
        let is_calm_step = came_from.is_some() && view.is_shared() && view.is_calm();
        let frames_per_turn = view.frames_per_turn();
        let frame_state = &mut self.ctx.character_mut(index).frame_state;
        (
            frame_state.round,
            frame_state.grace,
            frame_state.attacked_last,
            frame_state.holding_back,
        ) = (None, Frames(0), attacks, Frames(0));
        if let Action::Shoot { thrown: None, target } = intent.action {
            rounds::begin_round(&mut self.ctx, index, target);
            return self.ctx.settle();
        }
        let (done, request) = perform(&mut self.ctx, index, intent);
        if let Some(duration) = done.duration {
            let frame_state = &mut self.ctx.character_mut(index).frame_state;
            frame_state.occupy(duration, 1, frames_per_turn);
            frame_state.action_length = Some(Aut(duration.mean().0 / 100));
            frame_state.came_from = came_from;
            if is_calm_step {
                frame_state.busy = frame_state.busy.min(calm_step);
            }
            if !attacks && !idles {
                frame_state.holding_back = frame_state.busy + hold_back;
            }
        }
        self.finish_action(index, &done, request);
    }

    fn finish_action(
        &mut self,
        index: ActorIndex,
        done: &Performed,
        request: Option<PartyRequest>,
    ) {
        self.messages.party_requests.extend(request);
        match floor_change::depart(&mut self.ctx, index, done.stair) {
            Some(departure) => self.messages.departures.push(departure),
            None => self.ctx.settle(),
        }
    }
}

fn run_one_frame(ctx: &mut FloorContext<'_>) {
    let tenths = ctx.floor.frame_carry + Aut::TURN.0;
    ctx.floor.frame_carry = tenths % ctx.floor.frames_per_turn;
    let aut = Aut(tenths / ctx.floor.frames_per_turn);
    if aut > Aut::ZERO {
        clock::advance(ctx, aut, Rounding::Exact);
        if ctx.floor.shared {
            speed_up_rest(ctx, aut);
        }
    } else if !ctx.floor.cache.needs_sweep {
        return;
    }
    ctx.settle();
    if ctx.floor.shared {
        slow_motion::update_danger_flags(ctx);
    }
}

/// Gives those who rest in peace the further time that makes it quick.
fn speed_up_rest(ctx: &mut FloorContext<'_>, aut: Aut) {
    let more = Aut(aut.0 * u32::from(ctx.rules.tuning.shared.calm_rest.saturating_sub(1)));
    for slot in 0..ctx.floor.cache.players.len() {
        let index = ctx.floor.cache.players[slot];
        let view = View::of(ctx, index);
        if view.me.present
            && matches!(view.character.activity, Some(Activity::Rest { .. }))
            && view.is_calm()
        {
            ctx.character_mut(index).totals.aut += u64::from(more.0);
            clock::age(ctx, index, more);
        }
    }
}
