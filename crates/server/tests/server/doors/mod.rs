//! The doors by themselves, with each test standing in for the hall.

mod accounts;
mod database;
mod porch;
mod settings;
mod sockets;
mod ssh;
mod trust;
