//! Rounds that the frame clock strikes a frame at a time: every round of shots, and the auto-retaliator's.

use std::fmt;

use serde::{Deserialize, Serialize};
use tickdelve_rules::grammar::counted;
use tickdelve_rules::{Depth, Frames, prop};
use tickdelve_worldgen::Pos;

use super::Duration;
use crate::action::Act;
use crate::stage::Stage;
use crate::{ActorId, View};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Round {
    /// Where it is aimed, and whom it follows if they move.
    at: Pos,
    target: Option<ActorId>,
    struck: u8,
    strikes: u8,
    duration: Duration,
}

/// Strikes of a round for which there are not frames enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct LostBlows {
    pub count: i32,
    /// None would be lost from this depth down, or at this speed or less.
    pub depth: Option<Depth>,
    pub speed: Option<i32>,
}

impl fmt::Display for LostBlows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Each round here loses {} for want of frames.", counted(self.count, "strike"))?;
        let cures = [
            self.depth.map(|depth| format!("from depth {depth}")),
            self.speed.map(|speed| format!("at speed {speed:+} or less")),
        ];
        let cures: Vec<String> = cures.into_iter().flatten().collect();
        if cures.is_empty() {
            Ok(())
        } else {
            write!(f, " None would be lost {}.", cures.join(", or "))
        }
    }
}

impl Duration {
    /// How many strikes a round of this length has a frame for.
    fn room(self, frames_per_turn: u32) -> i32 {
        (self.hundredths_of_frames(frames_per_turn) / 100).clamp(1, u8::MAX.into()) as i32
    }
}

impl View<'_> {
    /// What the auto-retaliator, or a round of shots, loses here on the frame clock.
    pub fn lost_blows(self) -> Option<LostBlows> {
        let (time, strike) = (
            &self.rules.tuning.time,
            self.me.strike(self.rules, 0).filter(|_| !self.plan.options.unlimited_blows)?,
        );
        let (duration, here) = (self.me.duration(strike.delay), self.frames_per_turn());
        let count = Some(strike.count - duration.room(here)).filter(|&count| count > 0)?;
        let depth = (0..=Depth::DEEPEST.0).find(|&depth| {
            duration.room(time.frames_per_turn.at(depth.into()) as u32) >= strike.count
        });
        let speed = (-20..self.me.get(prop::SPEED).min(200)).rfind(|&speed| {
            Duration { multiplier: time.multiplier(speed), ..duration }.room(here) >= strike.count
        });
        Some(LostBlows { count, depth: depth.map(Depth), speed })
    }

    /// Whom the auto-retaliator would strike now.
    pub(super) fn to_retaliate_on(self) -> Option<Pos> {
        let pace = &self.character.pace;
        // While the clock is slowed to let the player escape, that time is theirs.
        let escaping = pace.slowing.in_danger && pace.slowing.is_on();
        if pace.holding_back > Frames(0) || pace.is_in_grace() || escaping {
            return None;
        }
        let beside = self.foes().filter(|foe| {
            foe.distance() == 1
                && (foe.is_hunting() || pace.sparring && foe.props().has(prop::DUMMY))
                && self.attack(foe.pos()).is_ok_and(|act| self.risks_of_act(&act).is_empty())
        });
        let target =
            beside.min_by_key(|foe| foe.hp()).map(|foe| foe.pos()).or(self.unseen_attacker())?;
        let unable = self.me.props().has_any(&[prop::HELPLESS, prop::AFRAID, prop::CONFUSED])
            || self.me.is_harmless_unarmed(self.rules);
        (!unable).then_some(target)
    }
}

impl Stage<'_> {
    pub(super) fn begin_round(&mut self, index: usize, at: Pos) {
        let actor = &self.floor.actors[index];
        let Some(strike) = actor.strike(self.rules, 0) else { return };
        let duration = actor.duration(strike.delay);
        let room = if self.plan.options.unlimited_blows {
            strike.count
        } else {
            duration.room(self.floor.frames_per_turn)
        };
        let target = self.floor.actor_at(at).map(|target| self.floor.actors[target].id);
        let character = self.character_mut(index);
        character.pace.round =
            Some(Round { at, target, struck: 0, strikes: strike.count.min(room) as u8, duration });
        (character.activity, character.knowledge.unseen_attacker) = (None, None);
        character.tally.actions += 1;
        self.go_on_with_round(index);
    }

    /// The next strike, and any more that fall in this frame.
    pub(super) fn go_on_with_round(&mut self, index: usize) {
        let frames_per_turn = self.floor.frames_per_turn;
        while let Some(mut round) = self.character_mut(index).pace.round.take() {
            if !self.strike_once(index, &mut round) {
                return;
            }
            round.struck = round.struck.saturating_add(1);
            let pace = &mut self.character_mut(index).pace;
            pace.occupy(round.duration, round.strikes.into(), frames_per_turn);
            pace.round = Some(round).filter(|round| round.struck < round.strikes);
            if pace.busy > Frames(0) {
                return;
            }
        }
    }

    /// False if there is nothing left to strike.
    fn strike_once(&mut self, index: usize, round: &mut Round) -> bool {
        let actor = &self.floor.actors[index];
        let Some(strike) =
            actor.strike(self.rules, 0).filter(|_| actor.present && !actor.has(prop::HELPLESS))
        else {
            return false;
        };
        let target = round
            .target
            .and_then(|id| self.floor.index_of(id))
            .filter(|&target| self.floor.actors[target].present);
        let is_last = round.struck.saturating_add(1) >= round.strikes;
        if strike.is_missile {
            match target.filter(|&target| self.sees(index, target)) {
                Some(target) => round.at = self.floor.actors[target].pos,
                None if round.struck > 0 => return false,
                None => {}
            }
            // Someone may have come between since the round was aimed.
            let shot = Act::Shoot { thrown: None, target: round.at };
            if round.struck > 0 && self.view(index).would_harm_an_ally(&shot) {
                return false;
            }
            self.loose(index, round.at, strike);
            target
                .filter(|_| is_last)
                .into_iter()
                .for_each(|target| self.count_round(index, target, round.strikes.into()));
            return true;
        }
        let Some(mut target) = target.or_else(|| self.foes_beside(index).next()) else {
            return false;
        };
        if !self.blow(index, &mut target, round.struck.into()) {
            return false;
        }
        (round.target, round.at) =
            (Some(self.floor.actors[target].id), self.floor.actors[target].pos);
        if round.struck == 0 {
            self.noise(round.at, self.rules.tuning.combat.melee_noise);
        }
        if is_last {
            self.finish_round(index, target, round.strikes.into());
        }
        true
    }
}
