//! Which part of the map a page needs. This is the only step of sending a screen that has to wait
//! for the game, so the rest can be done on another thread.

use tickdelve_ui::screen::{Cue, Map, MapWindow, Screen};
use tickdelve_worldgen::Pos;

/// In real time, cells are compared only this far from the player, which is a little beyond sight.
const NEARBY: i32 = 9;
/// The encoder can start afresh only from a whole map, so it gets one at least this often.
const MOST_PARTIAL_UPDATES: u32 = 1000;

/// A screen on its way to a page's [`crate::Encoder`].
pub struct Update {
    pub screen: Screen,
    /// How many of the page's inputs it reflects.
    pub answered: u32,
    /// The page knows nothing yet.
    pub(crate) is_first: bool,
}

/// Makes the updates of one page. A new one makes the page start afresh.
#[derive(Default)]
pub struct Updater {
    has_begun: bool,
    /// The last map, and where the player was on it.
    last: Option<(MapIdentity, Pos)>,
    partial_updates: u32,
}

/// A map's visit, its width and its height.
pub(crate) type MapIdentity = (u64, u8, u8);

impl Updater {
    /// The cells that may have changed. It is for the closure that `Client::screen` takes.
    pub fn window(&mut self, screen: &Screen) -> MapWindow {
        let Some(map) = &screen.map else { return MapWindow::default() };
        let last = self.last.replace((identity(map), map.player));
        let is_partial = map.step_ms.is_some()
            && last.is_some_and(|(last, player)| {
                last == identity(map) && player.distance(map.player) <= 1
            })
            && self.partial_updates < MOST_PARTIAL_UPDATES
            && !screen.cues.iter().any(|cue| matches!(cue, Cue::Mapped));
        if !is_partial {
            self.partial_updates = 0;
            return whole(map);
        }
        self.partial_updates += 1;
        let side = 2 * NEARBY as u16 + 1;
        MapWindow { top_left: map.player.offset(-NEARBY, -NEARBY), width: side, height: side }
    }

    pub fn update(&mut self, screen: Screen, answered: u32) -> Update {
        Update { screen, answered, is_first: !std::mem::replace(&mut self.has_begun, true) }
    }
}

pub(crate) fn identity(map: &Map) -> MapIdentity {
    (map.visit, map.width, map.height)
}

pub(crate) fn whole(map: &Map) -> MapWindow {
    MapWindow { top_left: Pos::new(0, 0), width: map.width.into(), height: map.height.into() }
}
