//! Tests of the server, on loopback.

mod game_loop;
mod net;
