//! Reads a recording, and shows any moment of it.

use std::path::Path;

use tickdelve_rules::grammar::printable;
use tickdelve_sim::{RecordedFrame, Tile};
use tickdelve_worldgen::Seed;

use super::{FORMAT, Frame, Header, LARGEST_FILE, Log, RulesVersion, Segment};
use crate::{FileError, StoreError, disk, format};

/// Of all the segments together, after decompression.
const LARGEST_UNPACKED: usize = 512 << 20;
const MOST_FRAMES_IN_A_SEGMENT: usize = 2000;

/// It stays compressed in memory, but for the segment that is being watched.
pub struct Recording {
    pub(super) header: Header,
    /// The first that it was played under and, if that ever changed, the second.
    pub(super) editions: Vec<RulesVersion>,
    file: Vec<u8>,
    compressed: Vec<CompressedSegment>,
    scenes: usize,
    loaded: Option<(usize, Segment)>,
}

struct CompressedSegment {
    offset: usize,
    first_scene: usize,
}

impl Recording {
    /// Checks the whole file, so that playing it cannot fail later.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::decode(disk::read(path, LARGEST_FILE)?).map_err(|flaw| flaw.at(path))
    }

    pub fn decode(file: Vec<u8>) -> Result<Self, FileError> {
        let mut rest = FORMAT.body(&file)?;
        let mut header: Header = format::from_cbor(&format::take_block(&mut rest)?)?;
        header.character = printable(&header.character);
        let (mut compressed, mut editions, mut scenes, mut unpacked) =
            (Vec::new(), Vec::new(), 0, 0);
        while !rest.is_empty() {
            compressed
                .push(CompressedSegment { offset: file.len() - rest.len(), first_scene: scenes });
            let block = format::take_block(&mut rest)?;
            unpacked += block.len();
            if unpacked > LARGEST_UNPACKED {
                return Err(FileError::TooLarge(LARGEST_UNPACKED));
            }
            let segment: Segment = format::from_cbor(&block)?;
            if !(1..=MOST_FRAMES_IN_A_SEGMENT).contains(&segment.frames.len()) {
                return Err(FileError::damaged("a segment has no frames, or too many"));
            }
            scenes += segment.frames.len();
            if editions.len() < 2 && !editions.contains(&segment.edition) {
                editions.push(segment.edition);
            }
        }
        if scenes == 0 {
            return Err(FileError::damaged("it is cut short"));
        }
        Ok(Self { header, editions, file, compressed, scenes, loaded: None })
    }

    /// `Human fighter`.
    pub fn character(&self) -> &str {
        &self.header.character
    }

    pub fn seed(&self) -> &Seed {
        &self.header.seed
    }

    /// One for the start, and one for each command. Never 0.
    pub fn scene_count(&self) -> usize {
        self.scenes
    }

    /// The scene at `index`, or the last one if that is beyond the end. Any order is quick.
    pub fn scene(&mut self, index: usize) -> RecordedFrame {
        let number = self.compressed.partition_point(|segment| segment.first_scene <= index) - 1;
        let segment = match self.loaded.take() {
            Some((loaded, segment)) if loaded == number => segment,
            _ => self.unpack(&self.compressed[number]),
        };
        let shown = (index - self.compressed[number].first_scene).min(segment.frames.len() - 1);
        let scene = segment.scene(shown);
        self.loaded = Some((number, segment));
        scene
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = Segment> {
        self.compressed.iter().map(|stored| self.unpack(stored))
    }

    fn unpack(&self, stored: &CompressedSegment) -> Segment {
        format::take_block(&mut &self.file[stored.offset..])
            .and_then(|block| format::from_cbor(&block))
            .expect("every segment was read when the recording was opened")
    }
}

impl Segment {
    fn scene(&self, shown: usize) -> RecordedFrame {
        let last = &self.frames[shown];
        let mut scene = RecordedFrame {
            pos: last.pos,
            depth: last.depth,
            level: last.level,
            hp: last.hp,
            max_hp: last.max_hp,
            actions: last.actions,
            aut: last.aut,
            conditions: last.conditions.iter().map(|name| printable(name)).collect(),
            ..RecordedFrame::default()
        };
        let mut log = Log::default();
        log.add(&self.earlier_messages);
        for frame in &self.frames[..=shown] {
            log.add(&frame.messages);
            self.paint(frame, &mut scene);
        }
        RecordedFrame { messages: log.0.into(), ..scene }
    }

    fn paint(&self, frame: &Frame, scene: &mut RecordedFrame) {
        if let Some((width, height)) = frame.blank {
            (scene.width, scene.height) = (width, height);
            scene.tiles = vec![None; usize::from(width) * usize::from(height)];
        }
        let mut cell = 0usize;
        for &[onward, number] in frame.changes.as_chunks().0 {
            cell = cell.saturating_add(onward as usize);
            let tile = number.checked_sub(1).and_then(|place| self.palette.get(place as usize));
            if let Some(shown) = scene.tiles.get_mut(cell) {
                *shown = tile.copied().filter(is_printable);
            }
        }
    }
}

fn is_printable(tile: &Tile) -> bool {
    !tile.glyph.is_control() && !tile.ascii.is_control()
}
