//! The JSON of the agent protocol, for `tickdelve agent` and for a server's bots alike.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod events;
mod forecast;
mod powers;
mod reply;
mod request;
mod view;

pub use events::json as events;
pub use forecast::json as forecast;
pub use reply::{Reply, RequestError};
pub use request::{Request, parse_line};
