//! Lines of sight, the paths of shots, and shortest routes.

pub(crate) mod path;
pub(crate) mod shot;
pub(crate) mod sight;
