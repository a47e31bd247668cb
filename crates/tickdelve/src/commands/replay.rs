//! `replay`: watches a recording, or runs its commands again to verify it.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;
use tickdelve_sim::ScoreOutcome;
use tickdelve_store::{Recording, Verification};

use crate::flags::GlobalFlags;
use crate::{output, terminal};

#[derive(Args)]
pub(crate) struct Flags {
    /// A recording, such as one from the data folder's `recordings`
    file: PathBuf,
    /// Run its commands again and compare the hashes, instead of showing it
    #[arg(long)]
    verify: bool,
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let recording = Recording::open(&flags.file)?;
    if flags.verify || global.json {
        return verify(&recording, global);
    }
    if let Err(why) = recording.matching_rules(global.rules()?) {
        output::note(format_args!("warning: {}", cannot_be_verified(&why)));
    }
    terminal::replay(&global.data_dir()?, recording, 0)
}

fn verify(recording: &Recording, global: &GlobalFlags) -> Result<()> {
    let (verdict, reason) = match recording.verify(global.rules()?) {
        Verification::Verified { actions, hash, outcome } => {
            let (hash, fate) = (format!("{hash:016x}"), outcome.map(ScoreOutcome::from));
            if global.json {
                return output::json(&json!({
                    "verdict": "verified", "actions": actions, "hash": hash, "outcome": fate,
                }));
            }
            let end = match fate {
                Some(ScoreOutcome::Won) => "won",
                Some(ScoreOutcome::Died) => "died",
                Some(ScoreOutcome::Abandoned) => "gave up",
                None => "still playing",
            };
            let (character, seed) = (recording.character(), recording.seed());
            return output::print(format_args!(
                "Verified: {character}, seed {seed}, {end} at action {actions} (hash {hash})."
            ));
        }
        Verification::Unverifiable(why) => ("unverifiable", cannot_be_verified(&why)),
        Verification::Diverged { scene, cause } => {
            ("diverged", format!("this recording does not verify: by command {scene}, {cause}"))
        }
    };
    if global.json {
        output::json(&json!({ "verdict": verdict, "reason": reason }))?;
    }
    bail!(reason)
}

fn cannot_be_verified(why: &str) -> String {
    format!("this recording plays, but cannot be verified: it {why}")
}
