//! Tests of the real binary.

mod agent;
mod contract;
mod lab;
mod lab_items;
mod replay;
mod sandbox;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminal_seat;
