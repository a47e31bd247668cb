//! Tests of the game loop, through bare links and with its frames run by hand.

mod bots;
mod content_changes;
mod failing_storage;
mod fairness;
mod harness;
mod lobby;
mod reconnecting;
mod runs;
mod samples;
mod shared;
