//! What a player does, by its meaning. A front end turns clicks and touches into these.

use serde::Deserialize;
use tickdelve_worldgen::Pos;

use crate::key::Key;
use crate::settings::action::Action;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A typed key. What it means depends on the screen and on the player's settings.
    Key(Key),
    /// One of the game's commands, whatever key it has.
    Action(Action),
    /// The entry of the open dialog with this number, counted from 0.
    Choose(usize),
    /// Moves the selection to that entry, without choosing it.
    Select(usize),
    /// The whole text of the open field.
    SetField(String),
    /// What the pointer rests on. It is previewed, and nothing happens.
    Point(Option<Target>),
    /// A touch on a cell. The first only previews an action that lets a foe strike.
    Tap(Pos),
    /// The slot of the quick bar with this name.
    Quick(String),
    /// The button that is shown with this key.
    Button(Key),
    /// A cell of the map: go there, attack it or aim at it.
    Cell(Pos),
    /// The creature on this cell, chosen from the list of those in view.
    Creature(Pos),
    /// A request to describe what is on a cell.
    Inspect(Pos),
    /// Closes the open dialog, question or line of chat.
    Dismiss,
    /// Rows to scroll by. A negative number is up.
    Scroll(i8),
    /// Moves a replay to `part` of `whole` of the way through.
    Seek { part: usize, whole: usize },
    /// Text for a field. It is never taken as keys.
    Paste(String),
    /// Stands for inputs that a server has dropped because the network held them up.
    Late,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Cell(Pos),
    /// One of the timeline's choices, counted from 0.
    Choice(usize),
    /// A slot of the quick bar, by its name.
    Quick(String),
}
