//! One file for each command: its flags, and what it does.

pub(crate) mod admin;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod describe;
pub(crate) mod list;
pub(crate) mod manual;
pub(crate) mod new_pack;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod sandbox;
pub(crate) mod scores;
pub(crate) mod serve;
pub(crate) mod sprites;
pub(crate) mod transfer;

pub(crate) mod records;
