//! What a server keeps: runs that can move to and from a local game, and records of its world.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tickdelve_rules::Rules;
use tickdelve_sim::{PlayerId, View, World, WorldHeader};

use crate::FileError;
use crate::format::{self, Format, LARGEST_BLOCK};
use crate::save::{Header, Save};

const RECORD: Format = Format { name: "record", version: 1 };

/// A solo game, apart from any folder.
pub struct HostedRun {
    pub world: World,
    pub player: PlayerId,
    /// In seconds since 1970.
    pub started: u64,
    pub unranked: bool,
}

impl HostedRun {
    /// The save must be of the packs of `rules`. It may come from a stranger, so none is looked for.
    pub fn from_save(bytes: Vec<u8>, rules: Arc<Rules>) -> Result<Self, FileError> {
        Save::decode(bytes, |needed| crate::packs::exactly(needed, rules)).map(Self::of)
    }

    /// For a run that the server stored itself. It goes on under `rules`, whatever packs it had.
    pub fn resume(bytes: Vec<u8>, rules: Arc<Rules>) -> Result<Self, FileError> {
        Save::decode(bytes, |_| Ok(rules)).map(Self::of)
    }

    fn of(Save { header, world, player, .. }: Save) -> Self {
        Self { world, player, started: header.started, unranked: header.unranked }
    }

    pub fn to_save(&self) -> Result<Vec<u8>, FileError> {
        let mut header = Header::new(self.view());
        (header.started, header.unranked) = (self.started, self.unranked);
        header.encode_with(&self.world)
    }

    pub fn view(&self) -> View<'_> {
        self.world.view(self.player)
    }
}

/// Like a save, a record is versioned and checksummed, and names content by id.
pub fn to_record(rules: &Rules, value: &impl Serialize) -> Result<Vec<u8>, FileError> {
    let named = format::to_named(rules, value)?;
    if named.len() > LARGEST_BLOCK {
        return Err(FileError::TooLarge(LARGEST_BLOCK));
    }
    let mut record = RECORD.first_line().into_bytes();
    format::push_block(&mut record, &named);
    Ok(record)
}

pub fn from_record<T>(rules: &Rules, record: &[u8]) -> Result<T, FileError>
where
    T: Serialize + DeserializeOwned,
{
    format::from_named(rules, &format::take_block(&mut RECORD.body(record)?)?)
}

/// As [`from_record`], but missing content is left out of the plan, so no change of content stops it.
pub fn core_from_record(rules: &Rules, record: &[u8]) -> Result<WorldHeader, FileError> {
    format::world_from_named(rules, &format::take_block(&mut RECORD.body(record)?)?)
}
