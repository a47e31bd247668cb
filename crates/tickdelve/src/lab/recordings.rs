//! The `--record` and `--watch` flags.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tickdelve_lab::Lab;
use tickdelve_lab::runs::{Clock, Parameters, Runs};
use tickdelve_store::Recording;

use super::at_least_one;
use crate::flags::GlobalFlags;
use crate::terminal;

#[derive(clap::Args)]
pub(super) struct Recordings {
    /// Write a recording of each game into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Play only game N, and show how it ended
    #[arg(long, value_name = "N", value_parser = at_least_one(), conflicts_with_all = ["record", "db", "report", "shard"])]
    pub(super) watch: Option<u64>,
}

impl Recordings {
    /// Makes the folder, if one was asked for, and has the games recorded in `subfolder` of it.
    pub(super) fn prepare(
        &self,
        parameters: &mut Parameters,
        subfolder: impl AsRef<Path>,
    ) -> Result<()> {
        let Some(folder) = self.record.as_ref().map(|folder| folder.join(subfolder)) else {
            return Ok(());
        };
        ensure!(parameters.clock == Clock::Turn, "a game on the frame clock cannot be recorded");
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        parameters.record = Some(folder);
        Ok(())
    }
}

/// Says how many games could not be recorded, if any.
pub(super) fn failures<'a>(sides: impl IntoIterator<Item = &'a Runs>) -> Result<()> {
    let mut unrecorded = sides
        .into_iter()
        .flat_map(|runs| &runs.results)
        .filter_map(|run| run.recording_error.as_ref());
    unrecorded.next().map_or(Ok(()), |why| {
        Err(anyhow!("{} of the games could not be recorded: {why}", 1 + unrecorded.count()))
    })
}

/// Plays one game, counted from 1, and opens its recording shortly before the end.
pub(super) fn watch(
    lab: &Lab,
    mut parameters: Parameters,
    number: u64,
    global: &GlobalFlags,
) -> Result<()> {
    const SCENES_SHOWN: usize = 30;
    ensure!(!global.json, "--watch shows a game in the terminal, and has no JSON");
    let folder = tempfile::tempdir().context("cannot make a folder for the recording")?;
    Recordings { record: Some(folder.path().to_owned()), watch: None }
        .prepare(&mut parameters, "")?;
    if let Some(why) = lab.run(&parameters, number - 1)?.and_then(|run| run.recording_error) {
        return Err(anyhow!(why));
    }
    let recording = Recording::open(&folder.path().join(format!("{number}.recording")))?;
    let start = recording.scene_count().saturating_sub(SCENES_SHOWN);
    terminal::replay(&global.data_dir()?, recording, start)
}
