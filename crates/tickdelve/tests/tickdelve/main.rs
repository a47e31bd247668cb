//! Tests of the real binary.

mod contract;
mod sandbox;
