//! The content packs that ship inside the binary.
//!
//! Internal to Tickdelve: this interface may change in any release.

/// A folder of TOML files, embedded at build time.
pub struct Pack {
    pub name: &'static str,
    /// Each file's path inside the folder, and its text.
    pub files: &'static [(&'static str, &'static str)],
}

include!(concat!(env!("OUT_DIR"), "/packs.rs"));

/// The file with which `new-pack` begins a pack.
pub const STARTER: &str = include_str!("../starter.toml");
