//! The slowing of a floor's clock for a player in mortal danger, or who asks, out of a budget that refills.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Tuning;

use crate::action::Act;
use crate::stage::Stage;
use crate::{Event, FRAMES_PER_SECOND, Name, View};

/// A budget that has run out is of no use until one part in this many is back.
const RESERVE: u32 = 4;
/// One player's slowing is announced again only after a break of this many frames.
const ANNOUNCE_AFTER: u32 = 5 * FRAMES_PER_SECOND;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Slowing {
    asked: bool,
    pub(super) in_danger: bool,
    /// In frames of refilling.
    spent: u32,
    exhausted: bool,
    /// For how many more frames a new slowing would go unannounced.
    #[serde(skip)]
    announced_for: u32,
}

impl Slowing {
    pub(crate) fn toggle(&mut self) {
        self.asked = !self.asked;
    }

    /// With the same budget, and no call on it.
    pub(super) fn at_rest(self) -> Self {
        Self { asked: false, in_danger: false, ..self }
    }

    pub(crate) fn is_on(self) -> bool {
        (self.asked || self.in_danger) && !self.exhausted
    }

    fn whole(tuning: &Tuning) -> u32 {
        u32::from(tuning.shared.slow_budget) * u32::from(tuning.shared.slow_refill.get())
    }

    /// One frame. True if it is slowed for this player.
    fn tick(&mut self, tuning: &Tuning) -> bool {
        let (on, whole) = (self.is_on(), Self::whole(tuning));
        self.spent = if on {
            self.spent.saturating_add(tuning.shared.slow_refill.get().into()).min(whole)
        } else {
            self.spent.saturating_sub(1)
        };
        self.exhausted =
            self.spent >= whole || self.exhausted && self.spent > whole - whole / RESERVE;
        self.asked &= !self.exhausted;
        on
    }
}

impl View<'_> {
    /// What is left of the player's budget for slowing the clock, in percent.
    pub fn slow_budget(self) -> u32 {
        let whole = u64::from(Slowing::whole(&self.rules.tuning));
        (whole.saturating_sub(self.character.pace.slowing.spent.into()) * 100)
            .checked_div(whole)
            .unwrap_or(0) as u32
    }

    /// Whether the foes in view could kill the player within a turn.
    fn is_in_mortal_danger(self) -> bool {
        self.foes().any(|foe| foe.is_hunting()) && self.forecast_act(&Act::Wait).worst >= self.hp()
    }
}

impl Stage<'_> {
    /// Nobody can slow the town.
    pub(super) fn charge_for_slowing(&mut self) {
        let (tuning, mut slowed) = (&self.rules.tuning, false);
        for seat in 0..self.floor.cache.players.len() {
            let safe = self.floor.safe;
            let character = self.character_mut(self.floor.cache.players[seat]);
            let slowing = &mut character.pace.slowing;
            slowing.asked &= !safe;
            if !slowing.tick(tuning) {
                slowing.announced_for = slowing.announced_for.saturating_sub(1);
                continue;
            }
            slowed = true;
            let is_new = std::mem::replace(&mut slowing.announced_for, ANNOUNCE_AFTER) == 0;
            let in_danger = slowing.in_danger;
            if is_new && let Some(by) = character.name {
                self.announce_slowing(by, in_danger);
            }
        }
        self.floor.slowed = slowed;
    }

    fn announce_slowing(&mut self, by: Name, in_danger: bool) {
        for other in self.floor.actors.iter_mut().filter_map(|actor| actor.character_mut()) {
            if other.name != Some(by) {
                other.events.push(Event::Slowed { by, in_danger });
            }
        }
    }

    pub(super) fn weigh_dangers(&mut self) {
        for seat in 0..self.floor.cache.players.len() {
            let index = self.floor.cache.players[seat];
            self.character_mut(index).pace.slowing.in_danger =
                self.view(index).is_in_mortal_danger();
        }
    }
}
