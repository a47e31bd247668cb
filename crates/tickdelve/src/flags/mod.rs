//! Flags that several commands share.

mod character;
mod global;
mod seed;

pub(crate) use character::{CharacterFlags, OriginFlags};
pub(crate) use global::GlobalFlags;
pub(crate) use seed::{parse_seed, random_seed};
