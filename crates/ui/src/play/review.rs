//! The last actions of a game, each with the forecast that was on show, kept in case it ends in death.

use std::collections::VecDeque;

use tickdelve_sim::{Command, Event, Message, PracticeFight, SIGHT_RADIUS, Tile, View};

use crate::describe::forecast::verb;
use crate::screen::ActionForecast;
use crate::text::Text;

const MOST_REVIEWED_ACTIONS: usize = 20;
const MOST_MESSAGES: usize = 24;
/// A foe that is seen after this many actions without one begins a new fight.
const ACTIONS_BETWEEN_FIGHTS: u64 = 10;
/// How far a moment's picture reaches above and below the player.
const HALF_HEIGHT: i32 = 5;

#[derive(Default)]
pub(crate) struct Review {
    pub(crate) reviewed_actions: VecDeque<ReviewedAction>,
    /// The floor as it was when the latest fight began.
    pub(crate) fight: Option<PracticeFight>,
    foe_seen_at: u64,
}

/// Things as they stood just before an action, and what came of it.
pub(crate) struct ReviewedAction {
    actions: u64,
    pub(crate) tiles: PackedTiles,
    pub(crate) hp: i32,
    pub(crate) max_hp: i32,
    pub(crate) action_forecast: Text,
    pub(crate) worst: i32,
    pub(crate) messages: Vec<Message>,
}

/// A picture, row by row. A server keeps many, so each different tile is held only once.
#[derive(Default)]
pub(crate) struct PackedTiles {
    palette: Vec<Option<Tile>>,
    cells: Vec<u8>,
}

impl PackedTiles {
    pub(crate) fn rows(&self) -> Vec<Vec<Option<Tile>>> {
        let rows = self.cells.chunks(2 * SIGHT_RADIUS as usize + 1);
        rows.map(|row| row.iter().map(|&cell| self.palette[usize::from(cell)]).collect()).collect()
    }
}

/// A picture has fewer than 256 cells.
impl FromIterator<Option<Tile>> for PackedTiles {
    fn from_iter<I: IntoIterator<Item = Option<Tile>>>(tiles: I) -> Self {
        let mut packed = Self::default();
        for tile in tiles {
            let known = packed.palette.iter().position(|&known| known == tile);
            packed.cells.push(known.unwrap_or(packed.palette.len()) as u8);
            packed.palette.extend(known.is_none().then_some(tile));
        }
        packed
    }
}

impl Review {
    /// For just before a command is carried out.
    pub(crate) fn record_forecast(&mut self, view: View<'_>, command: &Command) {
        // A server has many players to serve, and a stroll teaches nothing.
        if view.is_shared() && view.is_calm() && view.hp() == view.max_hp() {
            return;
        }
        let Some(action_forecast) = ActionForecast::of(view, verb(view, command), command) else {
            return;
        };
        let cells = (-HALF_HEIGHT..=HALF_HEIGHT)
            .flat_map(|dy| (-SIGHT_RADIUS..=SIGHT_RADIUS).map(move |dx| (dx, dy)));
        let tiles = cells.map(|(dx, dy)| view.tile(view.pos().offset(dx, dy))).collect();
        let (actions, hp, max_hp) = (view.totals().actions, view.hp(), view.max_hp());
        self.reviewed_actions
            .pop_back_if(|last| last.actions == actions && last.messages.is_empty());
        if self.reviewed_actions.len() == MOST_REVIEWED_ACTIONS {
            self.reviewed_actions.pop_front();
        }
        let (worst, action_forecast) = (action_forecast.worst, action_forecast.line());
        self.reviewed_actions.push_back(ReviewedAction {
            actions,
            tiles,
            hp,
            max_hp,
            action_forecast,
            worst,
            messages: Vec::new(),
        });
    }

    pub(super) fn hear(&mut self, message: Message) {
        if let Some(last) =
            self.reviewed_actions.back_mut().filter(|last| last.messages.len() < MOST_MESSAGES)
        {
            last.messages.push(message);
        }
    }

    /// For after each action, once its messages have been heard.
    pub(super) fn observe(&mut self, view: View<'_>) {
        if view.outcome().is_some() || view.is_fallen() || view.is_safe() {
            return;
        }
        let (actions, sees_foe) = (view.totals().actions, view.foes().any(|foe| !foe.is_avoided()));
        let has_arrived = view.events().iter().any(|event| matches!(event, Event::Arrived { .. }));
        if self.fight.is_none()
            || has_arrived
            || sees_foe && actions > self.foe_seen_at + ACTIONS_BETWEEN_FIGHTS
        {
            self.fight = Some(PracticeFight::of(view));
        }
        if sees_foe {
            self.foe_seen_at = actions;
        }
        // What follows unasked: the next step of a walk or, in real time, the auto-retaliator's round.
        if self.reviewed_actions.back().is_none_or(|last| last.actions != actions) {
            let is_waiting = view.is_shared() && !view.is_busy();
            self.record_forecast(
                view,
                if is_waiting { &Command::Wait } else { &Command::Continue },
            );
        }
    }
}
