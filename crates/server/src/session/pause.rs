//! Why play is paused, in words for the player.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    CannotSave,
    /// Only the shared world goes through this.
    Resuming,
}

impl Pause {
    /// It fits on one row of 80 columns.
    pub(crate) fn notice(pause: Option<Self>) -> &'static str {
        match pause {
            Some(Self::CannotSave) => {
                "The server cannot save just now, so play is paused. Your game is kept."
            }
            Some(Self::Resuming) => "The server can save again. Play goes on in 3 seconds.",
            None => "The server can save again, and play goes on.",
        }
    }
}
