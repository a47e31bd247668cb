//! The flags that every command takes.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use tickdelve_rules::{Diagnostic, LoadResult, Pack, Rules, SETTING, load, load_with_art};
use tickdelve_store::DataDir;

use crate::output::{self, Explained};

const DATA_DIR_VARIABLE: &str = "TICKDELVE_DATA_DIR";

#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub(crate) struct GlobalFlags {
    /// Lay a pack over the game: a folder, a .toml or .zip file, or a built-in variant (repeatable)
    #[arg(long = "pack", value_name = "PACK", global = true)]
    pub(crate) packs: Vec<PathBuf>,
    /// Change one value, as a pack of that one line would, after any other packs (repeatable)
    #[arg(long = "set", value_name = "KIND.ID.FIELD=VALUE", global = true)]
    pub(crate) settings: Vec<String>,
    /// Keep saves, scores and settings here [env: TICKDELVE_DATA_DIR]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
    /// Print one JSON value, and nothing else
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

impl GlobalFlags {
    /// Where each pack comes from, the settings last.
    pub(crate) fn origins(&self) -> Vec<PathBuf> {
        self.packs
            .iter()
            .cloned()
            .chain(self.settings.iter().map(|setting| origin_of_setting(setting)))
            .collect()
    }

    pub(crate) fn load(&self) -> LoadResult {
        load_with_art(&Pack::open_all(&self.origins()))
    }

    pub(crate) fn rules(&self) -> Result<Arc<Rules>> {
        rules_under(&self.origins())
    }

    pub(crate) fn rules_with_art(&self) -> Result<Arc<Rules>> {
        checked(self.load())
    }

    pub(crate) fn data_dir(&self) -> Result<DataDir> {
        // An empty variable counts as unset, which clap's own `env` would refuse.
        let from_environment = || std::env::var_os(DATA_DIR_VARIABLE).filter(|dir| !dir.is_empty());
        match self.data_dir.clone().or_else(|| from_environment().map(PathBuf::from)) {
            Some(root) => Ok(DataDir::at(&root)),
            None => Ok(DataDir::of_platform()?),
        }
    }
}

pub(crate) fn origin_of_setting(setting: &str) -> PathBuf {
    format!("{SETTING}{setting}").into()
}

/// The base game with the packs on top. Their errors are printed. Of their warnings, only those of
/// ids that collide are, since such a pack changes more than it says.
pub(crate) fn rules_under(packs: &[PathBuf]) -> Result<Arc<Rules>> {
    checked(if packs.is_empty() {
        tickdelve_rules::load_base()
    } else {
        load(&Pack::open_all(packs))
    })
}

fn checked(loaded: LoadResult) -> Result<Arc<Rules>> {
    let rules = loaded.into_result().map_err(|errors| {
        output::note(errors);
        Explained
    })?;
    for Diagnostic { file, line, message, .. } in rules.collisions() {
        output::note(format_args!("warning: {file}:{line}: {message}"));
    }
    Ok(Arc::new(rules))
}
