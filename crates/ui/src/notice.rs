//! What a player is told when an input of theirs is ignored.

use std::fmt;

/// Why an input was ignored.
#[derive(Clone, Copy)]
pub(crate) enum Notice {
    PasteWithoutField,
    /// With the most characters that the field holds.
    PasteTooLong(usize),
    LateInput,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PasteWithoutField => {
                f.write_str("The paste was ignored, because no text field is open.")
            }
            Self::PasteTooLong(limit) => {
                write!(f, "The paste was ignored, because this field holds {limit} characters.")
            }
            Self::LateInput => {
                f.write_str("The connection stalled. Keys pressed meanwhile were ignored.")
            }
        }
    }
}
