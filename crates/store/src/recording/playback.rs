//! Reads a recording, and shows any moment of it.

use std::path::Path;

use tickdelve_rules::grammar::printable;
use tickdelve_sim::{Scene, Tile};
use tickdelve_worldgen::Seed;

use super::{Edition, FORMAT, Frame, Header, LARGEST_FILE, Log, Reel};
use crate::{FileError, StoreError, disk, format};

/// Of all the reels together, after decompression.
const LARGEST_UNPACKED: usize = 512 << 20;
const MOST_FRAMES_IN_A_REEL: usize = 2000;

/// It stays compressed in memory, but for the reel that is being watched.
pub struct Recording {
    pub(super) header: Header,
    /// The first that it was played under and, if that ever changed, the second.
    pub(super) editions: Vec<Edition>,
    file: Vec<u8>,
    shelf: Vec<Shelved>,
    scenes: usize,
    loaded: Option<(usize, Reel)>,
}

struct Shelved {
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
        let (mut shelf, mut editions, mut scenes, mut unpacked) = (Vec::new(), Vec::new(), 0, 0);
        while !rest.is_empty() {
            shelf.push(Shelved { offset: file.len() - rest.len(), first_scene: scenes });
            let block = format::take_block(&mut rest)?;
            unpacked += block.len();
            if unpacked > LARGEST_UNPACKED {
                return Err(FileError::TooLarge(LARGEST_UNPACKED));
            }
            let reel: Reel = format::from_cbor(&block)?;
            if !(1..=MOST_FRAMES_IN_A_REEL).contains(&reel.frames.len()) {
                return Err(FileError::damaged("a reel has no frames, or too many"));
            }
            scenes += reel.frames.len();
            if editions.len() < 2 && !editions.contains(&reel.edition) {
                editions.push(reel.edition);
            }
        }
        if scenes == 0 {
            return Err(FileError::damaged("it is cut short"));
        }
        Ok(Self { header, editions, file, shelf, scenes, loaded: None })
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
    pub fn scene(&mut self, index: usize) -> Scene {
        let number = self.shelf.partition_point(|reel| reel.first_scene <= index) - 1;
        let reel = match self.loaded.take() {
            Some((loaded, reel)) if loaded == number => reel,
            _ => self.unpack(&self.shelf[number]),
        };
        let shown = (index - self.shelf[number].first_scene).min(reel.frames.len() - 1);
        let scene = reel.scene(shown);
        self.loaded = Some((number, reel));
        scene
    }

    pub(super) fn reels(&self) -> impl Iterator<Item = Reel> {
        self.shelf.iter().map(|shelved| self.unpack(shelved))
    }

    fn unpack(&self, shelved: &Shelved) -> Reel {
        format::take_block(&mut &self.file[shelved.offset..])
            .and_then(|block| format::from_cbor(&block))
            .expect("every reel was read when the recording was opened")
    }
}

impl Reel {
    fn scene(&self, shown: usize) -> Scene {
        let last = &self.frames[shown];
        let mut scene = Scene {
            pos: last.pos,
            depth: last.depth,
            level: last.level,
            hp: last.hp,
            max_hp: last.max_hp,
            actions: last.actions,
            aut: last.aut,
            conditions: last.conditions.iter().map(|name| printable(name)).collect(),
            ..Scene::default()
        };
        let mut log = Log::default();
        log.add(&self.earlier_messages);
        for frame in &self.frames[..=shown] {
            log.add(&frame.messages);
            self.paint(frame, &mut scene);
        }
        Scene { messages: log.0.into(), ..scene }
    }

    fn paint(&self, frame: &Frame, scene: &mut Scene) {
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
