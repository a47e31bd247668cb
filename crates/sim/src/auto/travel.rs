//! Walks to a cell, to a staircase, or from staircase to staircase to another floor.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tickdelve_rules::Id;
use tickdelve_rules::schema::Branch;
use tickdelve_worldgen::{BitGrid, Place, Pos, Stair, StairKind};

use super::{ANY_LENGTH, Activity};
use crate::action::Intent;
use crate::space::path;
use crate::{Refusal, View};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    Cell(Pos),
    Down,
    Up,
    /// And a cell there.
    Floor(Place, Option<Pos>),
}

impl View<'_> {
    /// With a foe on the hunt in view, this is a single step.
    pub(crate) fn travel(self, goal: Goal, kept: &[Pos]) -> Result<Intent, Refusal> {
        let (goals, lost) = match goal {
            Goal::Floor(place, to) if place == self.place() => {
                return self.travel(Goal::Cell(to.ok_or(Refusal::AlreadyThere)?), kept);
            }
            Goal::Cell(pos) if pos == self.pos() => return Err(Refusal::AlreadyThere),
            Goal::Cell(pos) => {
                let known = self.walkable().has(pos) && self.foes().all(|foe| foe.pos() != pos);
                (known.then_some(pos).into_iter().collect(), Refusal::NoRoute)
            }
            _ => {
                let (ways, side, lost) = self.heading(goal);
                let fits = |stair: &&Stair| {
                    ways.contains(&stair.way) && side.is_none_or(|side| stair.branch == Some(side))
                };
                let stairs = self.stairs().iter().filter(fits);
                stairs.clone().try_for_each(|&stair| self.is_open(stair))?;
                if let Some(&stair) = stairs.clone().find(|stair| stair.pos == self.pos()) {
                    let act = self.take_stair(stair)?;
                    return Ok(if matches!(goal, Goal::Floor(..)) {
                        act.and_then(Activity::Travel { goal, route: Vec::new() })
                    } else {
                        act.once()
                    });
                }
                (stairs.map(|stair| stair.pos).collect::<BitGrid>(), lost)
            }
        };
        let route = if self.can_follow(kept) && goals.has(kept[0]) {
            kept.to_vec()
        } else {
            // Where a foe bars the only way, the way is through it.
            let through = || path::route(&self.walkable(), self.pos(), &goals, ANY_LENGTH);
            self.route(&goals, ANY_LENGTH).or_else(through).ok_or(lost)?
        };
        if let Some(foe) = self.foes().find(|foe| route.last() == Some(&foe.pos())) {
            return Err(Refusal::InTheWay(foe.name()));
        }
        let intent = self.follow(route, |route| Activity::Travel { goal, route })?;
        Ok(Intent { then: intent.then.filter(|_| self.pursuer().is_none()), ..intent })
    }

    /// The ways that lead toward a goal, the side branch that they must enter, and what to say if none is known.
    fn heading(self, goal: Goal) -> (&'static [StairKind], Option<Id<Branch>>, Refusal) {
        let (rules, here) = (self.rules, self.place());
        let up = (&[StairKind::Up, StairKind::Back][..], None, Refusal::NoWayUp);
        let down = |ways: &'static [StairKind]| (ways, None, Refusal::NoWayDown);
        let is_side = |place: Place| rules[place.branch].entrance.is_some();
        match goal {
            Goal::Floor(to, _)
                if to.branch != here.branch && (is_side(here) || self.is_exiled()) =>
            {
                up
            }
            Goal::Floor(to, _) => {
                let gate =
                    self.plan.branch_entrance(to.branch).filter(|_| to.branch != here.branch);
                let rank = |place: Place| (!place.is_town(rules), place.level);
                match rank(gate.map_or(to, |gate| gate.place)).cmp(&rank(here)) {
                    Ordering::Less => up,
                    Ordering::Equal => (&[StairKind::Side], Some(to.branch), Refusal::NoRoute),
                    Ordering::Greater => down(&[StairKind::Down]),
                }
            }
            Goal::Up | Goal::Cell(_) => up,
            Goal::Down if here.below(rules).is_some() => down(&[StairKind::Down]),
            Goal::Down if is_side(here) && rules[here.branch].exit.is_none() => {
                (&[], None, Refusal::Bottom)
            }
            Goal::Down => down(&[StairKind::Out, StairKind::Back, StairKind::Side]),
        }
    }
}
