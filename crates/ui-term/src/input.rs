//! What a terminal reports. A click means something only beside the screen that was last drawn.

use ratatui::layout::Position;
use tickdelve_ui::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalInput {
    Key(Key),
    Click(Position),
    RightClick(Position),
    /// Rows to scroll by. A negative number is up.
    Wheel(i8),
    /// Calls only for drawing again, into a buffer of the new size.
    Resize,
    Paste(String),
    /// Stands for inputs that a server has dropped because the network held them up.
    Late,
}
