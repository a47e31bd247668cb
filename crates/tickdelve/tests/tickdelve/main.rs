//! Tests of the real binary.

mod agent;
mod bot;
mod contract;
#[cfg(unix)]
mod designer_sandbox;
mod engine;
mod golden;
mod lab;
mod lab_answers;
mod lab_compare;
mod lab_faults;
mod lab_items;
mod lab_merge;
mod lab_samples;
mod lab_sides;
mod lab_stats;
mod lab_targets;
mod modes;
mod outside_text;
mod released_saves;
mod replay;
mod sandbox;
mod serve;
mod serve_crashes;
#[cfg(unix)]
mod terminal;
mod terminal_harness;
#[cfg(unix)]
mod terminal_input;
