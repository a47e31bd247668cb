//! Numbers that tell a real-time host whether a view has changed. They are never stored.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use tickdelve_rules::Aut;

use crate::view::View;
use crate::view::creature::Creature;

impl View<'_> {
    /// A number that changes when the main screen would, leaving aside the log and the count of turns.
    pub fn digest(self) -> u64 {
        self.digest_with(|_| true).finish()
    }

    /// A number that changes when what the player can do, or its forecast, would. Other players
    /// count only where they could be in the way of a step.
    pub fn digest_of_choices(self) -> u64 {
        let mut hash =
            self.digest_with(|other| other.player_name().is_none() || other.distance() <= 1);
        self.creatures().any(|other| !other.is_foe()).hash(&mut hash);
        // Foes gain energy in each aut. Without them, only counts of whole turns move by themselves.
        let step = if self.foes().next().is_some() { 1 } else { Aut::TURN.0 };
        (self.totals().aut / u64::from(step)).hash(&mut hash);
        hash.finish()
    }

    fn digest_with(self, counts: impl Fn(&Creature<'_>) -> bool) -> FxHasher {
        let mut hash = FxHasher::default();
        let totals = self.totals();
        (
            self.pos().x,
            self.pos().y,
            self.hp(),
            self.mana(),
            self.gold(),
            totals.actions,
            totals.cells_seen,
            totals.kills,
        )
            .hash(&mut hash);
        (
            self.is_slowed(),
            self.slow_budget() / 10,
            self.fallen_for().map(|left| left.0 / 60),
            self.outcome().is_some(),
            self.floor.cache.terrain_changes,
        )
            .hash(&mut hash);
        for name in self.slowed_by().iter() {
            name.as_str().hash(&mut hash);
        }
        self.invitations().len().hash(&mut hash);
        for status in self.statuses() {
            (status.id.index(), status.power, status.left.0 / 10).hash(&mut hash);
        }
        for (id, points, _) in self.meters() {
            (if self.rules[id].gauge { points / 50 } else { 0 }).hash(&mut hash);
        }
        for creature in self.creatures().filter(counts) {
            (
                creature.id().0,
                creature.pos().x,
                creature.pos().y,
                creature.hp(),
                creature.awareness() as u8,
                creature.statuses().len(),
            )
                .hash(&mut hash);
        }
        for member in self.party_members() {
            (member.hp, member.fallen.map(|left| left.0 / 60)).hash(&mut hash);
        }
        for pos in
            self.sensed().chain(self.floor.clouds.keys().copied().filter(|&pos| self.in_sight(pos)))
        {
            (pos.x, pos.y).hash(&mut hash);
        }
        self.memory().piles.values().map(Vec::len).sum::<usize>().hash(&mut hash);
        hash
    }
}
