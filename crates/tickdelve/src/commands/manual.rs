//! `manual`: a page for `man` on each command.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    /// Where to write them, such as ~/.local/share/man/man1
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn run(
    Flags { folder }: &Flags,
    global: &GlobalFlags,
    cli: clap::Command,
) -> Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(cli, folder))
        .with_context(|| format!("cannot write manual pages in {}", folder.display()))?;
    if global.json {
        return output::json(&json!({ "folder": folder.to_string_lossy() }));
    }
    output::print(format_args!("The manual pages are in {}.", folder.display()))
}
