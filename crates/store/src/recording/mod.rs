//! Recordings: what a player did, which the same rules can verify, and what they saw, which plays
//! without rules. A file is a [`Header`] block and then [`Segment`] blocks, so it only ever grows.

mod frame_encoder;
mod playback;
mod recorder;
mod verify;

use std::collections::VecDeque;

pub use playback::Recording;
pub use recorder::Recorder;
pub(crate) use recorder::RecordingPosition;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tickdelve_rules::grammar::printable;
use tickdelve_rules::{Depth, Manifest, Rules};
use tickdelve_sim::{Message, Tile};
use tickdelve_worldgen::{Pos, Seed};
pub use verify::Verification;

use crate::format::Format;

const FORMAT: Format = Format { name: "recording", version: 1 };
const LARGEST_FILE: usize = 128 << 20;
const MESSAGES_KEPT: usize = 40;

#[derive(Serialize, Deserialize)]
struct Header {
    character: String,
    seed: Seed,
    packs: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    manifests: Vec<Manifest>,
    /// Packed apart, so that playing never depends on it. `None` if the game's start was lost.
    build: Option<ByteBuf>,
}

/// What settles how commands play out.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct RulesVersion {
    version: String,
    fingerprint: u64,
}

impl RulesVersion {
    fn of(rules: &Rules) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").to_owned(), fingerprint: rules.fingerprint() }
    }
}

/// A stretch of the game that plays without those before it, which is what makes seeking quick.
#[derive(Serialize, Deserialize)]
struct Segment {
    edition: RulesVersion,
    /// JSON lines. They are text so that playing never depends on them.
    commands: String,
    /// Of the world after the last command.
    hash: Option<u64>,
    earlier_messages: Vec<Message>,
    palette: Vec<Tile>,
    frames: Vec<Frame>,
}

/// What one command changed on the screen.
#[derive(Serialize, Deserialize)]
struct Frame {
    /// The map's width and height, where it starts afresh from blank.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    blank: Option<(u8, u8)>,
    /// Pairs: how many cells on from the last change, and the tile's place in the palette counted
    /// from 1, or 0 for none.
    changes: Vec<u32>,
    pos: Pos,
    depth: Depth,
    level: u8,
    hp: i32,
    max_hp: i32,
    actions: u64,
    aut: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    messages: Vec<Message>,
}

/// The latest messages, safe to print.
#[derive(Default)]
struct Log(VecDeque<Message>);

impl Log {
    fn add(&mut self, messages: &[Message]) {
        for message in messages {
            if self.0.len() == MESSAGES_KEPT {
                self.0.pop_front();
            }
            self.0.push_back(Message { text: printable(&message.text), tone: message.tone });
        }
    }

    fn to_vec(&self) -> Vec<Message> {
        self.0.iter().cloned().collect()
    }
}
