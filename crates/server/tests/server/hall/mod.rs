//! Tests of the hall, through bare links and with its frames run by hand.

mod bench;
mod bots;
mod content_changes;
mod failing_storage;
mod fairness;
mod lobby;
mod reconnecting;
mod runs;
mod samples;
mod shared;
