//! The local terminal, as a host for the screens.

mod capabilities;
mod console;
mod keyboard;
mod play;
mod replay;
mod requests;
mod sandbox;
mod settings_file;
mod signals;

pub(crate) use play::play;
pub(crate) use replay::replay;
pub(crate) use sandbox::sandbox;
pub(crate) use signals::watch_for_ending;
