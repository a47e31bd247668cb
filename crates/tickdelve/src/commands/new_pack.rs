//! `new-pack`: a folder from which to start changing the game.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

use crate::flags::GlobalFlags;
use crate::output;

const SCHEMA: &str = "pack.schema.json";
const CONTENT: &str = "pack.toml";

#[derive(Args)]
pub(crate) struct Flags {
    /// A folder that is empty, or does not exist yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn run(Flags { folder }: &Flags, global: &GlobalFlags) -> Result<()> {
    let (name, schema) = (folder.display(), global.rules()?.json_schema());
    let cannot = || format!("cannot make a pack in {name}");
    fs::create_dir_all(folder).with_context(cannot)?;
    ensure!(
        fs::read_dir(folder).with_context(cannot)?.next().is_none(),
        "{}: it is not empty",
        cannot()
    );
    fs::write(folder.join(SCHEMA), format!("{schema:#}\n")).with_context(cannot)?;
    fs::write(folder.join(CONTENT), tickdelve_content::STARTER).with_context(cannot)?;
    if global.json {
        return output::json(&json!({ "files": [CONTENT, SCHEMA] }));
    }
    output::print(format_args!(
        "Edit {}, and then:\n  tickdelve check --pack {name}\n  tickdelve --pack {name}\n  \
         tickdelve lab compare --pack {name} --report report.html",
        folder.join(CONTENT).display()
    ))
}
