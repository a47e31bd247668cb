//! What a player knows of their scenario, their challenges and their notes.

use tickdelve_rules::schema::{Challenge, Deed, Scenario, ScenarioStep, Spell};
use tickdelve_rules::{Id, Props};

use super::View;
use crate::state::actor::strike::Strike;
use crate::state::character::notes::Note;
use crate::systems::character_view::CharacterView;
use crate::systems::combat::odds::StrikeOdds;
use crate::systems::combat::strikes::steady_odds;
use crate::systems::magic::casting::CastingStats;

impl<'a> View<'a> {
    pub fn scenario(self) -> Option<Id<Scenario>> {
        self.plan.options.scenario
    }

    pub fn challenges(self) -> &'a [Id<Challenge>] {
        &self.plan.options.challenges
    }

    /// Without it, every attack hits and every roll gives the middle of its range.
    pub fn has_luck(self) -> bool {
        !self.floor.rng.is_steady()
    }

    /// Without luck, a spell fails always or never.
    pub fn casting_stats(self, id: Id<Spell>) -> CastingStats {
        let stats = CharacterView::casting_stats(*self, id);
        match self.has_luck() {
            true => stats,
            false if self.floor.rng.clone().percent(stats.failure) => {
                CastingStats { failure: 100, ..stats }
            }
            false => CastingStats { failure: 0, severity: 0, ..stats },
        }
    }

    pub fn is_on_last_floor_of_scenario(self) -> bool {
        self.plan
            .scenario_at(self.rules, self.place)
            .is_some_and(|(scenario, number)| number + 1 == scenario.floors.len())
    }

    pub fn deeds(self, deed: Deed) -> u32 {
        self.character.count_of(deed)
    }

    /// The one after the last that is done, so that a player who skips a step is not left behind.
    pub fn scenario_step(self) -> Option<&'a ScenarioStep> {
        let steps = &self.rules[self.scenario()?].steps;
        let is_done = |step: &ScenarioStep| {
            !step.until.is_empty()
                && step.until.iter().all(|(&deed, &least)| self.deeds(deed) >= least)
        };
        steps.get(steps.iter().rposition(is_done).map_or(0, |done| done + 1))
    }

    /// Until the nearest limit of a challenge.
    pub fn aut_left(self) -> Option<u64> {
        let limit = self.challenges().iter().filter_map(|&id| self.rules[id].limit).min()?;
        Some(u64::from(limit).saturating_sub(self.totals().aut))
    }

    pub fn notes(self) -> &'a [Note] {
        &self.character.notes
    }

    pub fn note_at(self, pos: tickdelve_worldgen::Pos) -> Option<&'a str> {
        self.notes()
            .iter()
            .find(|note| note.place == self.place && note.pos == Some(pos))
            .map(|note| note.text.as_str())
    }

    pub(super) fn odds(self, strike: &Strike<'_>, defender: &Props) -> StrikeOdds {
        if self.has_luck() {
            StrikeOdds::new(self.rules, strike, defender)
        } else {
            steady_odds(self.rules, strike, defender)
        }
    }
}
