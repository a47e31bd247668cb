//! The finished games of a data folder, which go by their place among its scores.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tickdelve_store::{DataDir, Recording};
use tickdelve_ui::{ArchiveRequest, PastGame};

use super::FrontEnd;

pub(super) fn show(
    dir: &DataDir,
    front_end: &mut impl FrontEnd,
    request: ArchiveRequest,
) -> Result<()> {
    let scores = dir.scores()?;
    let name_of = |id: i64| {
        let name = &scores.all().get(id as usize).context("that game is no longer there")?.game;
        ensure!(
            Path::new(name).file_name() == Some(name.as_ref()),
            "its score names no file of this folder"
        );
        Ok(name)
    };
    match request {
        ArchiveRequest::Records => front_end.show_records(
            scores
                .all()
                .iter()
                .cloned()
                .zip(0..)
                .map(|(score, id)| PastGame { id, score })
                .collect(),
            false,
        ),
        ArchiveRequest::Morgue(id) => front_end.show_morgue(dir.read_morgue(name_of(id)?)?),
        ArchiveRequest::Replay(id) => {
            front_end.replay(Recording::open(&dir.recording_of(name_of(id)?))?)
        }
    }
    Ok(())
}
