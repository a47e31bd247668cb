//! The simple uses of the moves that every character has. They are told apart by what they do.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Ability, Aim, Usage};
use tickdelve_rules::{Aut, Id, ValueRange, prop};
use tickdelve_sim::{Command, Creature, View};
use tickdelve_worldgen::Pos;

#[derive(Clone, Copy)]
pub(crate) struct Moves {
    /// An attack that is quicker than a plain one.
    quick: Option<Id<Ability>>,
    /// An attack that lands at the end of its time.
    heavy: Option<Id<Ability>>,
    parry: Option<Id<Ability>>,
}

impl Moves {
    pub(crate) fn of(view: View<'_>) -> Self {
        let rules = view.rules();
        let find = |test: &dyn Fn(&Usage) -> bool| {
            view.moves().iter().copied().find(|&id| test(&rules[id].usage))
        };
        let parries = |impact: Impact<'_>| matches!(impact, Impact::Status { id, .. } if rules[id].props.get(prop::PARRY).is_some());
        Self {
            quick: find(&|usage| {
                usage.aim == Aim::Weapon && usage.swing_percent.is_some_and(|percent| percent < 100)
            }),
            heavy: find(&|usage| usage.aim == Aim::Weapon && usage.delayed),
            parry: find(&|usage| usage.aim == Aim::User && usage.has_impact(parries)),
        }
    }

    /// The move, if it can be made and its time passes `fits`.
    fn timed(
        view: View<'_>,
        id: Option<Id<Ability>>,
        target: Option<Pos>,
        fits: impl Fn(ValueRange) -> bool,
    ) -> Option<Command> {
        let command = Command::ability(view.rules(), id?, target);
        fits(view.time_of(&command).ok()??.range()).then_some(command)
    }

    /// A guard, if a blow that lands in `left` would land during it.
    pub(crate) fn guard(self, view: View<'_>, left: Aut) -> Option<Command> {
        Self::timed(view, self.parry, None, |time| time.low.unsigned_abs() >= left.0)
    }

    pub(crate) fn can_parry(self, view: View<'_>, foe: Creature<'_>) -> bool {
        self.parry.is_some()
            && !view.props().has(prop::CONFUSED)
            && foe.windup().is_some_and(|(id, _)| view.rules()[id].is_parryable())
    }

    /// A quick attack that is over before `deadline`.
    pub(crate) fn quick_before(
        self,
        view: View<'_>,
        foe: Creature<'_>,
        deadline: Aut,
    ) -> Option<Command> {
        Self::timed(view, self.quick, Some(foe.pos()), |time| time.high.unsigned_abs() < deadline.0)
    }

    /// A heavy attack that lands before `deadline`.
    pub(crate) fn heavy_before(
        self,
        view: View<'_>,
        foe: Creature<'_>,
        deadline: Aut,
    ) -> Option<Command> {
        Self::timed(view, self.heavy, Some(foe.pos()), |time| time.high.unsigned_abs() < deadline.0)
    }

    /// A quick attack at a foe that waits to answer one, or a heavy one at a foe that will still be open.
    pub(crate) fn in_place_of_swing(
        self,
        view: View<'_>,
        foe: Creature<'_>,
        deadline: Aut,
    ) -> Option<Command> {
        if foe.stance().is_some() {
            return self.quick_before(view, foe, deadline);
        }
        let survives_a_swing = || {
            foe.odds_against().damage.high * view.strike().map_or(1, |strike| strike.count)
                < foe.hp()
        };
        self.heavy_before(view, foe, foe.open_for().filter(|_| survives_a_swing())?.min(deadline))
    }
}

/// The first announced blow that will land on the player's cell, and the time until it does.
pub(crate) fn next_blow<'a>(view: &'a View<'_>) -> Option<(Creature<'a>, Aut)> {
    view.windups_at(view.pos())
        .filter_map(|foe| Some((foe, foe.windup_left()?)))
        .min_by_key(|blow| blow.1)
}

/// The free cells alongside on which no announced blow will land.
pub(crate) fn safe_steps(view: View<'_>) -> impl Iterator<Item = Pos> {
    let struck =
        Vec::from_iter(view.foes().filter_map(Creature::windup).flat_map(|(_, cells)| cells));
    let is_ground = move |pos| {
        view.terrain_at(pos)
            .is_some_and(|id| view.rules()[id].walkable() && !view.rules()[id].solid)
    };
    view.pos().neighbours().filter(move |&pos| {
        !struck.contains(&pos) && is_ground(pos) && view.creature_at(pos).is_none()
    })
}
