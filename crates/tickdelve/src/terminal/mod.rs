//! The local terminal, as a host for the screens.

mod capabilities;
mod console;
mod keyboard;
mod play;
mod replay;
mod settings_file;

pub(crate) use console::ENDING_SIGNALS;
pub(crate) use play::play;
pub(crate) use replay::replay;
