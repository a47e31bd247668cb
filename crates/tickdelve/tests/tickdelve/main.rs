//! Tests of the real binary.

mod agent;
mod contract;
mod lab;
mod replay;
mod sandbox;
