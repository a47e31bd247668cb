//! The game on this computer, whichever front end shows it.

mod archive;
mod host;
mod sandbox;
pub(crate) mod settings_file;
mod signals;

pub(crate) use host::{Exit, FrontEnd, Host, Opening, Waited, goes_on};
pub(crate) use sandbox::sandbox;
pub(crate) use signals::watch_for_ending;
