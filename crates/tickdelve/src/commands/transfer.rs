//! `export` and `import`: the unfinished game, to and from a file that a server takes and gives.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tickdelve_store::{LocalGame, ReplacedGame, SaveSummary};

use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    /// The save
    file: PathBuf,
}

pub(crate) fn export(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let replaced = LocalGame::export(&global.data_dir()?, global.rules()?, &flags.file)?;
    tell("Exported. This game is no longer ranked, here or anywhere.", replaced.as_ref(), global)
}

pub(crate) fn import(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let game = LocalGame::import(&global.data_dir()?, global.rules()?, &flags.file)?;
    tell("Imported, as an unranked game. Run tickdelve to continue it.", game.replaced(), global)
}

fn tell(words: &str, replaced: Option<&ReplacedGame>, global: &GlobalFlags) -> Result<()> {
    if let Some(ReplacedGame { summary, file }) = replaced {
        let SaveSummary { character, level, depth, .. } = summary;
        output::note(format_args!(
            "The game that this replaced ({character}, level {level}, depth {depth}) is kept.\n\
             To go back to it, import {}",
            file.display()
        ));
    }
    if global.json { output::json(&json!({ "unranked": true })) } else { output::print(words) }
}
