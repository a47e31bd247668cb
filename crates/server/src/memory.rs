//! How the server asks the system for memory.

/// Linux merges partly used pages into huge ones as time passes, which makes a server with many
/// small games grow by a third.
pub(crate) fn avoid_huge_pages() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}
