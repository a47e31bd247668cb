//! `export` and `import`: the unfinished game, to and from a file that a server takes and gives.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tickdelve_store::Game;

use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    /// The save
    file: PathBuf,
}

pub(crate) fn export(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    Game::export(&global.data_dir()?, global.rules()?, &flags.file)?;
    tell("Exported. This game is no longer ranked, here or anywhere.", global)
}

pub(crate) fn import(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    Game::import(&global.data_dir()?, global.rules()?, &flags.file)?;
    tell("Imported, as an unranked game. Run tickdelve to continue it.", global)
}

fn tell(words: &str, global: &GlobalFlags) -> Result<()> {
    if global.json { output::json(&json!({ "unranked": true })) } else { output::print(words) }
}
