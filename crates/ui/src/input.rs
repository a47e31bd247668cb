//! What a player does, by its meaning. A front end turns clicks and touches into these.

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
