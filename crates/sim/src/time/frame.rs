//! The frame clock: floors run by themselves, and an action keeps its player busy for a while.

use tickdelve_rules::{Aut, Frames};
use tickdelve_worldgen::Place;

use super::Rounding;
use crate::action::{Act, Intent};
use crate::auto::Activity;
use crate::stage::Stage;
use crate::{Command, PlayerId, Refusal, World};

/// How many commands that take no time can wait for one frame.
const MOST_ASIDES: usize = 8;

impl World {
    /// Sets what a player does when next free, in place of anything else that was waiting.
    /// A command that takes no time goes ahead in the next frame, and replaces nothing.
    pub fn submit(&mut self, player: PlayerId, command: Command) {
        let (mut stage, index) = self.stage_of(player);
        let pace = &mut stage.character_mut(index).pace;
        if command == Command::Stop {
            pace.queued = None;
        }
        if !command.is_free() {
            pace.queued = Some(command);
        } else if pace.asides.len() < MOST_ASIDES {
            pace.asides.push(command);
        }
    }

    /// Runs one frame. Until the next, each view holds the events of this one.
    pub fn tick(&mut self) -> Vec<(PlayerId, Refusal)> {
        self.begin_frame().into_iter().flat_map(|place| self.tick_floor(place)).collect()
    }

    /// Returns the floors that are to be run. Empty ones are not among them.
    pub fn begin_frame(&mut self) -> Vec<Place> {
        let mut places = Vec::new();
        for player in self.players() {
            let (mut stage, index) = self.stage_of(player);
            let place = stage.floor.place;
            let character = stage.character_mut(index);
            character.events.clear();
            places.extend(character.outcome.is_none().then_some(place));
        }
        places.sort_unstable();
        places.dedup();
        self.count_frame(&places);
        places
    }

    pub fn tick_floor(&mut self, place: Place) -> Vec<(PlayerId, Refusal)> {
        let players = self.playing_on(place);
        if players.is_empty() {
            return Vec::new();
        }
        let mut stage = self.stage(place);
        if stage.floor.shared {
            stage.charge_for_slowing();
        }
        let running = self.is_running(place);
        let mut refusals = Vec::new();
        for &player in &players {
            self.tick_player(player, running, &mut refusals);
        }
        // The last to leave a place of exile takes the floor along.
        if running && self.has_floor(place) {
            self.stage(place).run_one_frame();
        }
        players.into_iter().for_each(|player| self.carry_passenger(player));
        refusals
    }

    /// Whether time passes on a floor in this frame. On a slowed one it mostly does not.
    pub fn is_running(&self, place: Place) -> bool {
        !self.floor(place).slowed
            || self.frame().is_multiple_of(self.rules().tuning.shared.slowing.get().into())
    }

    fn tick_player(
        &mut self,
        player: PlayerId,
        running: bool,
        refusals: &mut Vec<(PlayerId, Refusal)>,
    ) {
        let frame = self.frame();
        let (mut stage, index) = self.stage_of(player);
        let pace = &mut stage.character_mut(index).pace;
        if std::mem::replace(&mut pace.last_frame, frame) == frame {
            return;
        }
        for timer in [&mut pace.busy, &mut pace.holding_back, &mut pace.grace] {
            *timer -= Frames(running.into());
        }
        let (asides, is_free) = (std::mem::take(&mut pace.asides), pace.busy == Frames(0));
        let typed = pace.queued.take_if(|_| is_free);
        pace.came_from.take_if(|_| is_free);
        stage.linger(index, running);
        // A command was meant for the cell where the player saw themselves.
        if typed.is_none() {
            stage.undo_displacement(index);
        }
        for command in asides {
            match self.view(player).intend(&command) {
                Ok(intent) => drop(self.perform(player, intent)),
                Err(refusal) => refusals.push((player, refusal)),
            }
        }
        match typed.as_ref().map(|command| self.view(player).intend(command)) {
            Some(Ok(intent)) if self.view(player).gives_way(&intent) => {
                let (mut stage, index) = self.stage_of(player);
                stage.character_mut(index).pace.queued = typed;
                return;
            }
            Some(Ok(intent)) => return self.begin(player, intent),
            Some(Err(refusal)) => refusals.push((player, refusal)),
            None => {}
        }
        if is_free {
            self.act_unasked(player);
        }
    }

    /// Goes on with a round or an activity, or else strikes back.
    fn act_unasked(&mut self, player: PlayerId) {
        let view = self.view(player);
        if !view.me.present {
            return;
        }
        let in_round = view.character.pace.round.is_some();
        if let Some(Ok(intent)) =
            (!in_round && view.is_busy()).then(|| view.intend(&Command::Continue))
        {
            if !view.gives_way(&intent) {
                self.begin(player, intent);
            }
            return;
        }
        let target = if in_round { None } else { view.to_retaliate_on() };
        let (mut stage, index) = self.stage_of(player);
        match target {
            Some(target) => stage.begin_round(index, target),
            None if in_round => stage.go_on_with_round(index),
            None => return,
        }
        stage.settle();
    }

    fn begin(&mut self, player: PlayerId, intent: Intent) {
        let view = self.view(player);
        let (tuning, attacks) =
            (&view.rules.tuning.shared, matches!(intent.act, Act::Melee(_) | Act::Shoot { .. }));
        let (calm_step, hold_back) =
            (Frames(tuning.calm_step.into()), Frames(tuning.hold_back.into()));
        let came_from = matches!(intent.act, Act::Step(_)).then(|| view.pos());
        let is_calm_step = came_from.is_some() && view.is_shared() && view.is_calm();
        let idles = matches!(intent.act, Act::Wait | Act::Halt(_));
        let (mut stage, index) = self.stage_of(player);
        let frames_per_turn = stage.floor.frames_per_turn;
        let pace = &mut stage.character_mut(index).pace;
        (pace.round, pace.grace, pace.sparring, pace.holding_back) =
            (None, Frames(0), attacks, Frames(0));
        if let Act::Shoot { thrown: None, target } = intent.act {
            stage.begin_round(index, target);
            return stage.settle();
        }
        let Some(duration) = self.perform(player, intent) else { return };
        let (mut stage, index) = self.stage_of(player);
        let pace = &mut stage.character_mut(index).pace;
        pace.occupy(duration, 1, frames_per_turn);
        pace.came_from = came_from;
        if is_calm_step {
            pace.busy = pace.busy.min(calm_step);
        }
        if !attacks && !idles {
            pace.holding_back = pace.busy + hold_back;
        }
        if pace.is_in_grace() {
            pace.busy = pace.busy.min(calm_step);
        }
    }
}

impl Stage<'_> {
    fn run_one_frame(mut self) {
        let tenths = self.floor.frame_carry + Aut::TURN.0;
        self.floor.frame_carry = tenths % self.floor.frames_per_turn;
        let aut = Aut(tenths / self.floor.frames_per_turn);
        if aut > Aut::ZERO {
            self.advance(aut, Rounding::Exact);
            if self.floor.shared {
                self.deepen_rest(aut);
            }
        } else if !self.floor.cache.needs_sweep {
            return;
        }
        self.settle_down();
        if self.floor.shared {
            self.weigh_dangers();
        }
    }

    /// Gives those who rest in peace the further time that makes it quick.
    fn deepen_rest(&mut self, aut: Aut) {
        let more = Aut(aut.0 * u32::from(self.rules.tuning.shared.calm_rest.saturating_sub(1)));
        for seat in 0..self.floor.cache.players.len() {
            let index = self.floor.cache.players[seat];
            let view = self.view(index);
            if view.me.present
                && matches!(view.character.activity, Some(Activity::Rest { .. }))
                && view.is_calm()
            {
                self.character_mut(index).tally.aut += u64::from(more.0);
                self.age(index, more);
            }
        }
    }
}
