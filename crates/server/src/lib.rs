//! The server. Its [`Network`] lets players in by browser, SSH or bot, and [`game_loop`] runs their
//! games. The two meet only in [`link`].
//!
//! Internal to Tickdelve: this interface may change in any release.

mod auth;
mod db;
mod fault;
mod frames;
pub mod game_loop;
pub mod link;
pub mod load;
mod logging;
mod memory;
mod net;
mod server;
mod session;
mod settings;
mod shared_world;
mod solo;

pub use auth::{AccountRow, Accounts, Denial, Login};
pub use db::{Database, Restored, SetAsideGame};
pub use frames::SECOND;
pub use logging::start_logging;
pub use net::{LocalEvent, LocalSite, Network, Ports};
pub use server::Server;
pub use settings::{Limits, LogFormat, Settings, SignUp};
pub use shared_world::{FrameReport, Probe};
