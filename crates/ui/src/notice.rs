//! A line over the foot of the screen that says why an input was dropped.

use std::fmt;

use ratatui::layout::Rect;

use crate::paint::text::{tint, wrapped};
use crate::paint::{Canvas, cut_bottom, ink};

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

impl Notice {
    /// Over the last rows of `area`.
    pub(crate) fn draw(self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let lines = wrapped(&tint(format!(" {self}"), ink::WARNING).into(), area.width);
        let rows = cut_bottom(&mut area, lines.len() as u16);
        canvas.fill(rows, ink::SELECTED);
        canvas.lines(rows, &lines);
    }
}
