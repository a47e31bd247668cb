//! Tests of the server, on loopback.

mod doors;
mod hall;
