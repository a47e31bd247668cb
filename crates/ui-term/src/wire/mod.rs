//! The bytes that a terminal sends and is sent, be it at hand or across a network.

mod decode;
mod detect;
mod encode;

pub use decode::Decoder;
pub use encode::Encoder;
