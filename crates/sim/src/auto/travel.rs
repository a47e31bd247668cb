//! Walks to a cell, to a staircase, or from staircase to staircase to another floor.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tickdelve_rules::Depth;
use tickdelve_worldgen::{BitGrid, Pos, Way};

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
    Floor(Depth),
}

impl View<'_> {
    /// With a foe on the hunt in view, this is a single step.
    pub(crate) fn travel(self, goal: Goal, kept: &[Pos]) -> Result<Intent, Refusal> {
        let (goals, lost) = match goal {
            Goal::Cell(pos) if pos == self.pos() => return Err(Refusal::AlreadyThere),
            Goal::Cell(pos) => {
                let known = self.walkable().has(pos) && self.foes().all(|foe| foe.pos() != pos);
                (known.then_some(pos).into_iter().collect(), Refusal::NoRoute)
            }
            _ => {
                let up = self.leads_up(goal)?;
                let stairs = self.stairs().iter().filter(|stair| (stair.way == Way::Up) == up);
                if let Some(&stair) = stairs.clone().find(|stair| stair.pos == self.pos()) {
                    let act = self.take_stair(stair)?;
                    return Ok(if matches!(goal, Goal::Floor(_)) {
                        act.and_then(Activity::Travel { goal, route: Vec::new() })
                    } else {
                        act.once()
                    });
                }
                (
                    stairs.map(|stair| stair.pos).collect::<BitGrid>(),
                    if up { Refusal::NoWayUp } else { Refusal::NoWayDown },
                )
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

    fn leads_up(self, goal: Goal) -> Result<bool, Refusal> {
        let Goal::Floor(depth) = goal else { return Ok(matches!(goal, Goal::Up)) };
        match depth.cmp(&self.depth()) {
            Ordering::Equal => Err(Refusal::AlreadyThere),
            _ if self.visited().all(|visited| visited != depth) => Err(Refusal::NoSuchFloor),
            order => Ok(order == Ordering::Less),
        }
    }
}
