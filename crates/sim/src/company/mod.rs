//! Players among other players: names, parties, gifts, raising the fallen, and who is spared what.

mod displacement;
mod giving;
mod invitations;
mod name;
mod party;
mod raising;

pub(crate) use displacement::Displacement;
pub(crate) use invitations::Unwelcome;
pub use name::Name;
pub use party::Comrade;
pub(crate) use raising::Fallen;
