//! Tests of the real binary.

mod agent;
mod contract;
mod replay;
mod sandbox;
