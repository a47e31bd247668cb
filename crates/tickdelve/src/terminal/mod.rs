//! The local terminal, as a host for the screens.

mod capabilities;
mod console;
mod keyboard;
mod play;
mod replay;
mod requests;

pub(crate) use play::TerminalFrontEnd;
pub(crate) use replay::replay;
