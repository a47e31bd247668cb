//! Autofight: one attack on the handiest foe, or one step toward it.

use tickdelve_worldgen::{BitGrid, Pos};

use crate::action::Act;
use crate::space::path;
use crate::{Creature, Refusal, View};

/// A foe that takes more steps than this to get at is as good as out of reach.
pub(super) const LONGEST_APPROACH: usize = 24;

impl<'a> View<'a> {
    pub(crate) fn autofight(self) -> Result<Act, Refusal> {
        self.on_safe_ground()?;
        let urgency =
            |foe: &Creature<'_>| (foe.is_shunned(), !foe.is_hunting(), foe.distance(), foe.hp());
        let all_shunned = self.foes().all(|foe| foe.is_shunned());
        let hittable =
            self.foes().filter(|&foe| (all_shunned || !foe.is_shunned()) && self.can_attack(foe));
        let has_choice = hittable.clone().nth(1).is_some();
        let is_risky = |foe: &Creature<'_>| {
            has_choice
                && self.attack(foe.pos()).is_ok_and(|act| !self.risks_of_act(&act).is_empty())
        };
        let target = hittable.min_by_key(|foe| (is_risky(foe), urgency(foe)));
        if let Some(target) = target.map(Creature::pos).or(self.unseen_attacker()) {
            return self.attack(target);
        }
        let mut foes: Vec<Creature<'_>> = self.foes().collect();
        foes.sort_by_key(urgency);
        let nearest = *foes.first().ok_or(Refusal::NoFoe)?;
        let step = foes.into_iter().find_map(|foe| self.step_toward(foe));
        self.bump(step.ok_or_else(|| Refusal::FoeOutOfReach(nearest.name()))?)
    }

    /// Whether the wielded weapon can be used on it from here.
    pub fn can_attack(self, foe: Creature<'_>) -> bool {
        match self.missile_strike(None) {
            Some(strike) => self.has_shot(foe.pos(), strike.range),
            None => self.can_reach(foe.pos()),
        }
    }

    /// A foe can be in sight across cells that are not, so those are given the benefit of the doubt.
    fn open_cells(self) -> BitGrid {
        let mut open = &self.map().bounds() - &self.map().cells_where(|_| true);
        open |= &self.walkable();
        open
    }

    /// The first step of the shortest way to a foe that does no harm, or else of the shortest.
    fn step_toward(self, foe: Creature<'_>) -> Option<Pos> {
        let open = self.open_cells();
        let route = |open: &BitGrid| path::route_to(open, self.pos(), foe.pos(), LONGEST_APPROACH);
        let direct = route(&open)?;
        let mut harmful = self.harmful_ground().unwrap_or_default();
        self.passing_hazards().for_each(|pos| harmful.set(pos, true));
        if direct.iter().skip(1).all(|&pos| !harmful.has(pos)) {
            return direct.last().copied();
        }
        route(&(&open - &harmful)).unwrap_or(direct).pop()
    }

    /// The foe that keeps the player from exploring: one that autofight can do something about.
    pub fn threat(self) -> Option<Creature<'a>> {
        self.pursuer()
            .or_else(|| self.nearest_within_reach(|foe| !foe.is_hunting() && !foe.is_shunned()))
    }

    /// A threat that has noticed the player.
    pub(super) fn pursuer(self) -> Option<Creature<'a>> {
        self.nearest_within_reach(|foe| foe.is_hunting())
    }

    fn nearest_within_reach(self, counts: impl Fn(&Creature<'a>) -> bool) -> Option<Creature<'a>> {
        let mut foes: Vec<Creature<'a>> = self.foes().filter(counts).collect();
        foes.sort_by_key(|foe| foe.distance());
        let can_approach = |foe: Creature<'_>| {
            path::route_to(&self.open_cells(), self.pos(), foe.pos(), LONGEST_APPROACH).is_some()
        };
        foes.into_iter().find(|&foe| self.can_attack(foe) || can_approach(foe))
    }
}
