//! Makes a recording, in memory, as a game is played.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tickdelve_sim::{Build, Command, Message, PlayerId, World};

use super::frame_encoder::FrameEncoder;
use super::{FORMAT, Header, LARGEST_FILE, Log, RulesVersion, Segment};
use crate::{StoreError, disk, format};

const FRAMES_IN_A_SEGMENT: usize = 500;
/// Hashing the world costs as much as thousands of frames.
const REELS_BETWEEN_HASHES: u32 = 10;

pub struct Recorder {
    player: PlayerId,
    file: Vec<u8>,
    segment: Option<Segment>,
    /// Of as much of the file as has been marked.
    checksum: flate2::Crc,
    reels_since_hash: u32,
    frame_encoder: FrameEncoder,
    log: Log,
}

/// How far a recording had got when a save was made.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecordingPosition {
    length: usize,
    checksum: u32,
    messages: Vec<Message>,
}

impl Recorder {
    /// Starts on a world that [`World::solo`] has just made from `build`.
    pub fn new(world: &World, player: PlayerId, build: &Build) -> Self {
        Self::starting(world, player, format::to_named(world.rules(), build).ok())
    }

    /// Starts on a game under way. The recording will play, but cannot be verified.
    pub fn from_game_in_progress(world: &World, player: PlayerId) -> Self {
        Self::starting(world, player, None)
    }

    fn starting(world: &World, player: PlayerId, build: Option<Vec<u8>>) -> Self {
        let view = world.view(player);
        let header = Header {
            character: view.title(),
            seed: view.seed().clone(),
            packs: world.rules().packs().to_vec(),
            manifests: crate::packs::manifests_to_store(world.rules()),
            build: build.map(Into::into),
        };
        let mut file = FORMAT.first_line().into_bytes();
        format::push_block(&mut file, &format::to_cbor(&header));
        let mut recorder = Self::continuing(file, player);
        recorder.capture(world);
        recorder
    }

    /// Goes on from `mark`, dropping what a crash left after it. `None` if the file does not reach it.
    pub(crate) fn resume(path: &Path, mark: RecordingPosition, player: PlayerId) -> Option<Self> {
        let file = disk::read_start(path, mark.length.min(LARGEST_FILE)).ok()?;
        (file.len() == mark.length && checksum(&file) == mark.checksum).then(|| {
            let mut recorder = Self::continuing(file, player);
            recorder.log.add(&mark.messages);
            recorder
        })
    }

    /// For a host that stores a recording in parts. What this one makes follows the last of those.
    pub fn appending(player: PlayerId) -> Self {
        Self::continuing(Vec::new(), player)
    }

    /// For such a host, once it has stored the [`Self::bytes`].
    pub fn clear_bytes(&mut self) {
        self.file.clear();
        self.checksum.reset();
    }

    fn continuing(file: Vec<u8>, player: PlayerId) -> Self {
        let (frame_encoder, log, checksum) = Default::default();
        Self { player, file, checksum, segment: None, reels_since_hash: 0, frame_encoder, log }
    }

    /// Call this after each command that `world` did not refuse.
    pub fn record(&mut self, world: &World, command: &Command) {
        if self.segment.as_ref().is_some_and(|segment| segment.frames.len() >= FRAMES_IN_A_SEGMENT)
        {
            self.close_segment(None);
        }
        let commands = &mut self.capture(world).commands;
        *commands += &serde_json::to_string(command).expect("a command is plain data");
        commands.push('\n');
        if self.reels_since_hash >= REELS_BETWEEN_HASHES {
            self.bytes(world);
        }
    }

    /// Writes the recording so far, ending on the hash of `world`. Recording can go on afterwards.
    /// It replaces no file but an empty one or another recording.
    pub fn write(&mut self, world: &World, path: &Path) -> Result<(), StoreError> {
        FORMAT.may_replace(path)?;
        disk::write(path, self.bytes(world))
    }

    /// All that has not been forgotten, ending on the hash of `world`.
    pub fn bytes(&mut self, world: &World) -> &[u8] {
        if self.segment.is_some() {
            self.close_segment(Some(world.hash()));
        }
        &self.file
    }

    pub(crate) fn mark(&mut self, world: &World) -> RecordingPosition {
        let messages = self.log.to_vec();
        let length = self.bytes(world).len();
        self.checksum.update(&self.file[self.checksum.amount() as usize..]);
        RecordingPosition { length, checksum: self.checksum.sum(), messages }
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = &Message> {
        self.log.0.iter()
    }

    fn capture(&mut self, world: &World) -> &mut Segment {
        let segment = self.segment.get_or_insert_with(|| Segment {
            edition: RulesVersion::of(world.rules()),
            commands: String::new(),
            hash: None,
            earlier_messages: self.log.to_vec(),
            palette: Vec::new(),
            frames: Vec::new(),
        });
        let frame = self.frame_encoder.capture(world.view(self.player), &mut segment.palette);
        self.log.add(&frame.messages);
        segment.frames.push(frame);
        segment
    }

    fn close_segment(&mut self, hash: Option<u64>) {
        let Some(segment) = self.segment.take() else { return };
        format::push_block(&mut self.file, &format::to_cbor(&Segment { hash, ..segment }));
        self.reels_since_hash = if hash.is_some() { 0 } else { self.reels_since_hash + 1 };
        self.frame_encoder = FrameEncoder::default();
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
