//! Flags that several commands share.

mod character;
mod global;
mod seed;

pub(crate) use character::{CHARACTER_FLAGS, CharacterFlags, OriginFlags};
pub(crate) use global::{GlobalFlags, origin_of_setting, rules_under};
pub(crate) use seed::{parse_seed, random_seed};

mod front_end;
pub(crate) use front_end::FrontEndFlags;

mod mode;
pub(crate) use mode::ModeFlags;
