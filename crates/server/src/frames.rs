//! The rate of frames, and keeping other threads out of their way.

/// Frames in a second.
pub const SECOND: u64 = 60;

/// Lowers this thread's priority, where the system keeps one for each. A frame cannot wait.
pub(crate) fn give_way_to_frames() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 10);
}
