//! The server. Its *doors* let players in by browser, SSH or bot, and its *hall* runs their games.
//! The two meet only in [`link`].
//!
//! Internal to Tickdelve: this interface may change in any release.

mod accounts;
mod database;
mod doors;
pub mod hall;
pub mod link;
pub mod load;
mod logging;
mod server;
mod settings;

pub use accounts::{AccountRow, Accounts, Denial, Login};
pub use database::{Database, Restored, SetAsideGame};
pub use doors::{Doors, FromScreen, Ports};
pub use logging::start_logging;
pub use server::Server;
pub use settings::{Limits, LogFormat, Settings, SignUp};

/// Lowers this thread's priority, where the system keeps one for each. A frame cannot wait.
fn give_way_to_frames() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 10);
}
