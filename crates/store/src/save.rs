//! A save: a short header, then a snapshot of the world that names content by id.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickdelve_rules::grammar::printable;
use tickdelve_rules::{Depth, Manifest, Rules};
use tickdelve_sim::{PlayerId, View, World};
use tickdelve_worldgen::Seed;

use crate::format::{self, Format, LARGEST_BLOCK};
use crate::packs::Needed;
use crate::recording::RecordingPosition;
use crate::{FileError, StoreError, disk, packs};

const FORMAT: Format = Format { name: "save", version: 1 };

/// What a menu says of a saved game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveSummary {
    /// `Human fighter`.
    pub character: String,
    pub level: u8,
    pub depth: Depth,
    pub actions: u64,
    pub seed: Seed,
    /// It has ended, and waits only for [`crate::Game::finish`].
    pub over: bool,
}

impl SaveSummary {
    /// Whether this looks like the same game as `earlier`, and no less far on.
    pub(crate) fn follows(&self, earlier: &Self) -> bool {
        (&self.character, &self.seed) == (&earlier.character, &earlier.seed)
            && self.actions >= earlier.actions
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) summary: SaveSummary,
    packs: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    manifests: Vec<Manifest>,
    pub(crate) recording: Option<RecordingPosition>,
    /// When the game began, in seconds since 1970.
    pub(crate) started: u64,
    /// It has been copied to or from a server, or its seed was chosen on one.
    #[serde(default)]
    pub(crate) unranked: bool,
}

pub(crate) struct Save {
    pub(crate) header: Header,
    pub(crate) world: World,
    pub(crate) player: PlayerId,
    pub(crate) bytes: Vec<u8>,
}

impl Header {
    pub(crate) fn new(view: View<'_>) -> Self {
        let summary = SaveSummary {
            character: view.title(),
            level: view.level(),
            depth: view.depth(),
            actions: view.totals().actions,
            seed: view.seed(),
            over: view.outcome().is_some(),
        };
        let packs = view.rules().packs().to_vec();
        Self {
            summary,
            packs,
            manifests: packs::manifests_to_store(view.rules()),
            recording: None,
            started: 0,
            unranked: false,
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, StoreError> {
        let bytes = disk::read(path, LARGEST_BLOCK)?;
        let header = FORMAT.body(&bytes).and_then(|mut rest| Self::take(&mut rest));
        header.map_err(|flaw| flaw.at(path))
    }

    fn take(rest: &mut &[u8]) -> Result<Self, FileError> {
        let mut header: Self = format::from_cbor(&format::take_block(rest)?)?;
        header.summary.character = printable(&header.summary.character);
        Ok(header)
    }

    /// The whole file.
    pub(crate) fn encode_with(&self, world: &World) -> Result<Vec<u8>, FileError> {
        let snapshot = format::to_named(world.rules(), world.state())?;
        if snapshot.len() > LARGEST_BLOCK {
            return Err(FileError::TooLarge(LARGEST_BLOCK));
        }
        let mut file = FORMAT.first_line().into_bytes();
        format::push_block(&mut file, &format::to_cbor(self));
        format::push_block(&mut file, &snapshot);
        Ok(file)
    }
}

impl Save {
    pub(crate) fn read(path: &Path, rules: Arc<Rules>) -> Result<Self, StoreError> {
        let bytes = disk::read(path, LARGEST_BLOCK)?;
        Self::decode(bytes, |needed| packs::rules_with(needed, rules)).map_err(|flaw| flaw.at(path))
    }

    pub(crate) fn decode(
        bytes: Vec<u8>,
        rules_with: impl FnOnce(Needed<'_>) -> Result<Arc<Rules>, FileError>,
    ) -> Result<Self, FileError> {
        let mut rest = FORMAT.body(&bytes)?;
        let header = Header::take(&mut rest)?;
        let snapshot = format::take_block(&mut rest)?;
        let rules = rules_with(Needed { origins: &header.packs, manifests: &header.manifests })?;
        let state = format::world_from_named(&rules, &snapshot)?;
        let world = World::restore(rules, state).map_err(FileError::damaged)?;
        let player =
            world.players().next().ok_or_else(|| FileError::damaged("it has no player"))?;
        Ok(Self { header, world, player, bytes })
    }
}

/// Loads a save under `rules`, with any packs that it was played with added to them.
pub fn read_save(path: &Path, rules: Arc<Rules>) -> Result<(World, PlayerId), StoreError> {
    Save::read(path, rules).map(|save| (save.world, save.player))
}

/// Writes a save that stands alone. It replaces no file but an empty one or another save.
pub fn write_save(path: &Path, world: &World, player: PlayerId) -> Result<(), StoreError> {
    write_apart(path, &Header::new(world.view(player)), world)
}

pub(crate) fn write_apart(path: &Path, header: &Header, world: &World) -> Result<(), StoreError> {
    FORMAT.may_replace(path)?;
    let bytes = header.encode_with(world).map_err(|flaw| flaw.at(path))?;
    disk::write(path, &bytes)
}
