//! Autofight: one attack on the handiest foe, or one step toward it.

use tickdelve_worldgen::{BitGrid, Pos};

use crate::action::Act;
use crate::space::path;
use crate::{Creature, Refusal, Risk, View};

/// A foe that takes more steps than this to get at is as good as out of reach.
pub(super) const LONGEST_APPROACH: usize = 24;

impl<'a> View<'a> {
    pub(crate) fn autofight(self, force: bool) -> Result<Act, Refusal> {
        let act = self.on_safe_ground().and_then(|()| self.engage())?;
        let worst = if force { 0 } else { self.forecast_act(&act).worst };
        if worst >= self.hp() {
            return Err(Refusal::Confirm(Risk::Fatal { worst, hp: self.hp() }));
        }
        Ok(act)
    }

    fn engage(self) -> Result<Act, Refusal> {
        let urgency =
            |foe: &Creature<'_>| (foe.is_shunned(), !foe.is_hunting(), foe.distance(), foe.hp());
        let all_shunned = self.foes().all(|foe| foe.is_shunned());
        let hittable =
            self.foes().filter(|&foe| (all_shunned || !foe.is_shunned()) && self.can_attack(foe));
        if let Some(target) =
            hittable.min_by_key(urgency).map(Creature::pos).or(self.unseen_attacker())
        {
            return self.attack(target);
        }
        let mut foes: Vec<Creature<'_>> = self.foes().collect();
        foes.sort_by_key(urgency);
        let nearest = *foes.first().ok_or(Refusal::NoFoe)?;
        let step = foes.into_iter().find_map(|foe| self.step_toward(foe));
        self.bump(step.ok_or_else(|| Refusal::FoeOutOfReach(nearest.name()))?, false)
    }

    /// Whether the wielded weapon can be used on it from here.
    pub fn can_attack(self, foe: Creature<'_>) -> bool {
        match self.missile_strike(None) {
            Some(strike) => self.has_shot(foe.pos(), strike.range),
            None => self.can_reach(foe.pos()),
        }
    }

    /// A foe can be in sight across cells that are not, so those are given the benefit of the doubt.
    fn step_toward(self, foe: Creature<'_>) -> Option<Pos> {
        let mut open = &self.map().bounds() - &self.map().cells_where(|_| true);
        open |= &self.walkable();
        let goal = BitGrid::from_iter([foe.pos()]);
        let step = |open: &BitGrid| path::route(open, self.pos(), &goal, LONGEST_APPROACH)?.pop();
        let direct = step(&open)?;
        if self.fumes().next().is_none() {
            return Some(direct);
        }
        step(&(&open - &self.fumes().collect::<BitGrid>())).or(Some(direct))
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
        foes.into_iter().find(|&foe| self.can_attack(foe) || self.step_toward(foe).is_some())
    }
}
