//! Gods: joining and leaving them, and the deeds that change piety.

pub(crate) mod conduct;
pub(crate) mod worship;
