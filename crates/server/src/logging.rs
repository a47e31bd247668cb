//! Logs, as lines on standard error.

use tracing::Level;
use tracing_subscriber::fmt;

use crate::settings::LogFormat;

/// Only the first call in a process counts.
pub fn start_logging(format: LogFormat) {
    let logger = fmt().with_writer(std::io::stderr).with_max_level(Level::INFO);
    // Reporting a closed standard error on standard error would panic.
    let logger = logger.with_target(false).log_internal_errors(false);
    let _ = match format {
        LogFormat::Text => logger.try_init(),
        LogFormat::Json => logger.json().flatten_event(true).try_init(),
    };
}
