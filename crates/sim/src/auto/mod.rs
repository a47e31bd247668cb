//! Exploring, travelling, resting and autofight. Each reads only what the player knows, and either
//! makes progress or says why not.

mod explore;
mod fight;
mod rest;
mod run;
mod travel;

use serde::{Deserialize, Serialize};
use tickdelve_rules::{grammar, prop};
use tickdelve_worldgen::{Dir, Pos};

use crate::action::{Act, Change, Intent};
use crate::body::Absorbing;
use crate::{Refusal, Stop, View};
pub(crate) use travel::Goal;

/// Longer than any way across a floor.
const ANY_LENGTH: usize = 8000;

/// What a player is in the middle of. A route is kept last step first.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Activity {
    Explore { route: Vec<Pos> },
    Travel { goal: Goal, route: Vec<Pos> },
    Run { dir: Dir, steps: u8 },
    Rest { waits: u16 },
    Change(Change),
    Absorb(Absorbing),
}

impl Activity {
    pub(crate) fn stops_for_finds(&self) -> bool {
        matches!(self, Self::Explore { .. } | Self::Run { .. })
    }

    /// What needs saying when it is cut short, beyond the event that did so.
    pub(crate) fn when_interrupted(&self) -> Option<Stop> {
        match self {
            Self::Change(_) => Some(Stop::ChangeInterrupted),
            Self::Absorb(_) => Some(Stop::Because("You stop absorbing.".to_owned())),
            _ => None,
        }
    }
}

impl View<'_> {
    /// The next action of the activity, or a free halt that says why there is none.
    pub(crate) fn go_on(self) -> Result<Intent, Refusal> {
        let next = match self.character.activity.as_ref().ok_or(Refusal::NotBusy)? {
            Activity::Change(change) => self.change(*change),
            Activity::Absorb(work) => self.absorb(work),
            Activity::Rest { waits } => self.rest(*waits),
            Activity::Explore { route } => self.keep_exploring(route),
            _ if let Some(foe) = self.pursuer() => Err(Refusal::FoeInView(foe.name())),
            Activity::Travel { goal, route } => self.travel(*goal, route),
            Activity::Run { dir, steps } => self.keep_running(*dir, *steps),
        };
        Ok(next.unwrap_or_else(|refusal| Act::Halt(stop_for(refusal)).once()))
    }

    /// The first step of a route, with the rest left to `activity`.
    fn follow(
        self,
        mut route: Vec<Pos>,
        activity: impl FnOnce(Vec<Pos>) -> Activity,
    ) -> Result<Intent, Refusal> {
        self.unless(&[prop::CONFUSED]).and(self.on_safe_ground())?;
        let act = self.bump(*route.last().ok_or(Refusal::AlreadyThere)?)?;
        if matches!(act, Act::Step(_)) {
            route.pop();
        }
        Ok(act.and_then(activity(route)))
    }

    /// Whether the next step of a kept route is still one to take.
    fn can_follow(self, route: &[Pos]) -> bool {
        route.last().is_some_and(|&next| {
            let walkable =
                self.terrain_at(next).is_some_and(|terrain| self.rules[terrain].walkable());
            walkable
                && next.distance(self.pos()) == 1
                && self.foes().all(|foe| foe.pos() != next)
                && self.hazards_of_step(next).is_empty()
        })
    }
}

fn stop_for(refusal: Refusal) -> Option<Stop> {
    match refusal {
        Refusal::AlreadyThere => None,
        Refusal::Explored => Some(Stop::Explored),
        Refusal::Rested => Some(Stop::Rested),
        Refusal::FoeInView(name) => {
            Some(Stop::Because(format!("{} is in view.", grammar::capitalised(&name))))
        }
        other => Some(Stop::Because(other.to_string())),
    }
}
