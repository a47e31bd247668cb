//! What the player's next action would cost, and who gets to act during it.

use serde::Serialize;
use tickdelve_sim::MomentKind;
use tickdelve_worldgen::Pos;

use crate::key::Key;
use crate::text::{Ink, Text, joined};

/// What the player's likely next actions cost, and who gets to act during each.
#[derive(Debug, Default, Serialize)]
pub struct Timeline {
    /// In words, for screen readers and small screens.
    pub actions: Vec<ActionForecast>,
    /// The same as a picture, while a foe is on the hunt.
    pub chart: Option<Chart>,
}

/// The forecast of one action, or of several that come to the same.
#[derive(Debug, Serialize)]
pub struct ActionForecast {
    /// `swing 1.4`.
    pub cost: Text,
    /// `adder twice, cyclops probably once`.
    pub responses: Text,
    /// The responses in a few words, for where there is no room for them all.
    pub summary: Text,
    /// `worst 12`.
    pub risk: Text,
    pub worst: i32,
}

impl ActionForecast {
    /// All of it as one sentence.
    pub fn line(&self) -> Text {
        joined(
            [joined([self.cost.clone(), self.responses.clone()], ": "), self.risk.clone()],
            " · ",
        )
    }
}

/// One action as a bar, over a row for each foe. Times are in aut from now.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chart {
    /// How much time it shows.
    pub span: u32,
    /// `swing 1.4`.
    pub action: Text,
    /// The most that the action can take.
    pub length: u32,
    /// It takes effect at its end, and not at once.
    pub is_delayed: bool,
    pub risk: Text,
    /// The most pressing first.
    pub rows: Vec<ChartRow>,
    /// The actions that can be previewed.
    pub choices: Vec<ActionChoice>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChartRow {
    pub pos: Pos,
    pub glyph: char,
    pub ink: Ink,
    pub name: String,
    /// When it acts, and how.
    pub moments: Vec<(u32, MomentKind)>,
    /// When it is winding up, and when it is open. The second time of each is not included.
    pub windup: Option<(u32, u32)>,
    pub open: Option<(u32, u32)>,
    /// `smash in 1.2`, or how often it acts.
    pub note: Text,
    /// How many actions it is sure to get during the previewed one, and how many it might.
    pub actions: (i32, i32),
    /// `bite ≤ 17`. Only a graphical front end gets this.
    pub attack: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ActionChoice {
    pub key: Option<Key>,
    pub verb: String,
    pub duration: String,
    /// How safe it is.
    pub ink: Ink,
    pub is_previewed: bool,
    /// The id of the command that gives it.
    pub action: Option<&'static str>,
    pub worst: i32,
}
