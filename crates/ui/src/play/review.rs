//! The last actions of a game, each with the forecast that was on show, kept in case it ends in death.

use std::collections::VecDeque;

use tickdelve_sim::{Command, Event, Message, Rehearsal, SIGHT_RADIUS, Tile, View};

use super::strip::Outlook;
use crate::paint::text::Text;

const MOST_MOMENTS: usize = 20;
const MOST_MESSAGES: usize = 24;
/// A foe that is seen after this many actions without one begins a new fight.
const PEACE: u64 = 10;
/// How far a moment's picture reaches above and below the player.
pub(crate) const HALF_HEIGHT: i32 = 5;

#[derive(Default)]
pub(crate) struct Review {
    pub(crate) moments: VecDeque<Moment>,
    /// The floor as it was when the latest fight began.
    pub(crate) fight: Option<Rehearsal>,
    foe_seen_at: u64,
}

/// Things as they stood just before an action, and what came of it.
pub(crate) struct Moment {
    actions: u64,
    /// Row by row.
    pub(crate) tiles: Vec<Option<Tile>>,
    pub(crate) hp: i32,
    pub(crate) max_hp: i32,
    pub(crate) outlook: Text,
    pub(crate) worst: i32,
    pub(crate) messages: Vec<Message>,
}

impl Review {
    /// For just before a command is carried out.
    pub(crate) fn foresee(&mut self, view: View<'_>, command: &Command) {
        // A server has many players to serve, and a stroll teaches nothing.
        if view.is_shared() && view.is_calm() && view.hp() == view.max_hp() {
            return;
        }
        let Some(outlook) = Outlook::of(view, verb(view, command), command) else { return };
        let cells = (-HALF_HEIGHT..=HALF_HEIGHT)
            .flat_map(|dy| (-SIGHT_RADIUS..=SIGHT_RADIUS).map(move |dx| (dx, dy)));
        let tiles = cells.map(|(dx, dy)| view.tile(view.pos().offset(dx, dy))).collect();
        let (actions, hp, max_hp) = (view.tally().actions, view.hp(), view.max_hp());
        self.moments.pop_back_if(|last| last.actions == actions && last.messages.is_empty());
        if self.moments.len() == MOST_MOMENTS {
            self.moments.pop_front();
        }
        let (worst, outlook) = (outlook.worst, outlook.line());
        self.moments.push_back(Moment {
            actions,
            tiles,
            hp,
            max_hp,
            outlook,
            worst,
            messages: Vec::new(),
        });
    }

    pub(super) fn hear(&mut self, message: Message) {
        if let Some(last) =
            self.moments.back_mut().filter(|last| last.messages.len() < MOST_MESSAGES)
        {
            last.messages.push(message);
        }
    }

    /// For after each action, once its messages have been heard.
    pub(super) fn observe(&mut self, view: View<'_>) {
        if view.outcome().is_some() || view.is_fallen() || view.is_safe() {
            return;
        }
        let (actions, sees_foe) = (view.tally().actions, view.foes().any(|foe| !foe.is_shunned()));
        let has_arrived = view.events().iter().any(|event| matches!(event, Event::Arrived { .. }));
        if self.fight.is_none() || has_arrived || sees_foe && actions > self.foe_seen_at + PEACE {
            self.fight = Some(view.rehearsal());
        }
        if sees_foe {
            self.foe_seen_at = actions;
        }
        // What follows unasked: the next step of a walk or, in real time, the auto-retaliator's round.
        if self.moments.back().is_none_or(|last| last.actions != actions) {
            let is_waiting = view.is_shared() && !view.is_busy();
            self.foresee(view, if is_waiting { &Command::Wait } else { &Command::Continue });
        }
    }
}

/// What the time strip calls a command.
pub(super) fn verb(view: View<'_>, command: &Command) -> &'static str {
    let attack = if view.missile_strike(None).is_some() { "shoot" } else { "swing" };
    match *command {
        Command::Move { dir, .. } if view.foes().any(|foe| foe.pos() == view.pos() + dir) => attack,
        Command::Fight { .. } if view.foes().any(|foe| view.can_attack(foe)) => attack,
        Command::Attack { .. } => attack,
        Command::Move { .. }
        | Command::Run { .. }
        | Command::Fight { .. }
        | Command::Travel { .. } => "step",
        Command::Fire { item: None, .. } if attack == "shoot" => attack,
        Command::Fire { .. } => "throw",
        Command::Cast { .. } => "cast",
        Command::Use { .. } | Command::Ability { .. } => "use",
        Command::Wait | Command::Rest => "wait",
        Command::Explore { .. } => "explore",
        Command::Continue => "go on",
        _ => "act",
    }
}
