//! The network by itself, with each test standing in for the game loop.

mod accounts;
mod database;
mod harness;
mod settings;
mod sockets;
mod ssh;
mod trust;
