//! Drawing. Screens use true colour and Unicode, which are then reduced to what a client shows.

mod canvas;
pub(crate) mod palette;
mod reduce;
pub(crate) mod text;

pub(crate) use canvas::{Canvas, cut_bottom, cut_right, cut_top};
pub(crate) use reduce::reduce;
pub use reduce::{Capabilities, Colours, SIXTEEN};
