//! `completions`: the script that teaches a shell this command line.

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    shell: Shell,
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags, mut cli: clap::Command) -> Result<()> {
    // Generated into memory, because the generator panics if its writer fails.
    let mut script = Vec::new();
    let name = cli.get_name().to_owned();
    clap_complete::generate(flags.shell, &mut cli, name, &mut script);
    let script = String::from_utf8(script)?;
    if global.json { output::json(&script) } else { output::print(script.trim_end()) }
}
