//! What a player writes down: notes, and inscriptions on items.

use serde::{Deserialize, Serialize};
use tickdelve_worldgen::{Place, Pos};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    pub place: Place,
    /// For one that is on the map.
    pub pos: Option<Pos>,
    /// The player's count of actions when it was written.
    pub actions: u64,
}

impl Note {
    /// In characters. An inscription has the same limit.
    pub const LONGEST: usize = 60;
    pub const MOST: usize = 200;
}
