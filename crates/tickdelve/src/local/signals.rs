//! The signals that ask the process to save and end.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::signal;
use signal_hook::flag;

/// The flag is set when the process is told to end.
pub(crate) fn watch_for_ending() -> io::Result<Arc<AtomicBool>> {
    let is_ending = Arc::default();
    let mut signals = vec![signal::SIGINT, signal::SIGTERM];
    #[cfg(unix)]
    {
        signals.push(signal::SIGQUIT);
        // A handler would undo what `nohup` has arranged.
        if !is_hang_up_ignored() {
            signals.push(signal::SIGHUP);
        }
    }
    for signal in signals {
        flag::register(signal, Arc::clone(&is_ending))?;
    }
    Ok(is_ending)
}

/// Only Linux tells safe code which signals are ignored. Elsewhere the sign of `nohup` is that it
/// takes the output away from the terminal.
#[cfg(unix)]
fn is_hang_up_ignored() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
        Some(mask) => u128::from_str_radix(mask.trim(), 16)
            .is_ok_and(|mask| mask & (1 << (signal::SIGHUP - 1)) != 0),
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}
