//! Walks toward the nearest cell that has not been seen, or the nearest item worth picking up.

use tickdelve_worldgen::{BitGrid, Pos};

use super::fight::LONGEST_APPROACH;
use super::{ANY_LENGTH, Activity};
use crate::action::{Act, Intent, Pick};
use crate::{Refusal, Risk, View};

impl View<'_> {
    /// With `force` and a foe on the hunt, this is a single step.
    pub(crate) fn start_exploring(self, force: bool) -> Result<Intent, Refusal> {
        self.on_safe_ground()?;
        if !force {
            return match self.threat() {
                Some(foe) if foe.is_hunting() => Err(Refusal::FoeInView(foe.name())),
                Some(foe) => Err(Refusal::Confirm(Risk::UnawareFoe(foe.name()))),
                None => self.explore(&[], self.memory().lead),
            };
        }
        let step = self.explore(&[], None);
        // Choosing to leave a foe be is worth noting even where nothing is left to explore.
        let unaware = self.foes().any(|foe| !foe.is_hunting() && !foe.is_shunned());
        let intent = match step {
            Err(Refusal::Explored) if unaware => Act::Halt(Some(crate::Stop::Explored)).once(),
            step => step?,
        };
        Ok(Intent {
            shuns: true,
            then: intent
                .then
                .filter(|_| self.pursuer().is_none())
                .map(|_| Activity::Explore { route: Vec::new() }),
            ..intent
        })
    }

    pub(super) fn keep_exploring(self, route: &[Pos]) -> Result<Intent, Refusal> {
        match self.threat() {
            Some(foe) => Err(Refusal::FoeInView(foe.name())),
            None => self.explore(route, self.memory().lead),
        }
    }

    fn explore(self, kept: &[Pos], lead: Option<Pos>) -> Result<Intent, Refusal> {
        if self.wants_pile(self.pos()) {
            return Ok(Act::PickUp(Pick::Wanted).and_then(Activity::Explore { route: Vec::new() }));
        }
        let still_a_goal =
            |&goal: &Pos| !self.seen().has(goal) || self.wants_pile(goal) || lead == Some(goal);
        let route = if kept.first().is_some_and(still_a_goal) && self.can_follow(kept) {
            kept.to_vec()
        } else {
            let out_of_view = lead
                .filter(|&lead| self.creature_at(lead).is_none() && lead.distance(self.pos()) > 1);
            let trail = out_of_view
                .and_then(|lead| self.route(&BitGrid::from_iter([lead]), LONGEST_APPROACH))
                .filter(|trail| trail.iter().all(|&pos| self.hazards_of_step(pos).is_empty()));
            trail.or_else(|| self.route(&self.unexplored(), ANY_LENGTH)).ok_or(Refusal::Explored)?
        };
        self.follow(route, |route| Activity::Explore { route })
    }

    fn unexplored(self) -> BitGrid {
        let mut goals = &self.map().bounds() - self.seen();
        for pos in self
            .piles()
            .filter(|&pos| self.wants_pile(pos) && self.foes().all(|foe| foe.pos() != pos))
        {
            let guarded = self.memory().shunned.values().any(|foe| foe.distance(pos) <= 1);
            goals.set(
                pos,
                !guarded
                    && self.terrain_at(pos).is_some_and(|terrain| self.rules[terrain].walkable()),
            );
        }
        goals
    }
}
