//! `check`: every mistake in the content, and what the packs add and change.

use anyhow::Result;
use serde_json::{Value, json};
use tickdelve_rules::grammar::counted;
use tickdelve_rules::{Diagnostic, LoadResult, Severity};

use crate::flags::GlobalFlags;
use crate::output::{self, Explained};

pub(crate) fn run(global: &GlobalFlags) -> Result<()> {
    let LoadResult { diagnostics, added, changed, .. } = global.load();
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.iter().partition(|found| found.severity == Severity::Error);
    let printed = if global.json {
        output::json(
            &json!({ "errors": to_json(&errors), "warnings": to_json(&warnings), "added": added, "changed": changed }),
        )
    } else {
        for found in diagnostics.iter() {
            output::note(format_args!("{}\n", found.rendered));
        }
        let mut summary = String::new();
        for (heading, entries) in [("Adds", &added), ("Changes", &changed)] {
            if errors.is_empty() && !entries.is_empty() {
                summary += &format!("{heading}:\n  {}\n", entries.join("\n  "));
            }
        }
        let errors = counted(errors.len() as i64, "error");
        output::print(format_args!(
            "{summary}{errors}, {}",
            counted(warnings.len() as i64, "warning")
        ))
    };
    if errors.is_empty() { printed } else { Err(Explained.into()) }
}

fn to_json(diagnostics: &[&Diagnostic]) -> Value {
    let entry = |found: &&Diagnostic| json!({ "file": found.file, "line": found.line, "message": found.message });
    diagnostics.iter().map(entry).collect()
}
