//! The pack format, the base content and the arithmetic under them.

mod base;
mod blame;
mod collisions;
mod describe;
mod edited_files;
mod formulas;
mod gear;
mod json_schema;
mod limits;
mod manual;
mod mistakes;
mod overlay;
mod random;
mod scenarios;
mod sharing;
mod sprites;
mod time;

use std::fs;

use tempfile::TempDir;
use tickdelve_rules::{Diagnostic, LoadResult, Pack, Rules, Severity, load};

/// The base under one pack for each of `texts`.
#[track_caller]
fn rules_with(texts: &[&str]) -> Rules {
    let packs: Vec<Pack> = texts.iter().map(|text| Pack::from_text("pack.toml", text)).collect();
    load(&packs).into_result().unwrap_or_else(|errors| panic!("{errors}"))
}

/// The errors in a pack of one file. There are rules exactly when there are none.
#[track_caller]
fn errors_in(text: &str) -> Vec<Diagnostic> {
    let LoadResult { rules, mut diagnostics, .. } = load(&[Pack::from_text("pack.toml", text)]);
    diagnostics.retain(|found| found.severity == Severity::Error);
    assert_eq!(rules.is_some(), diagnostics.is_empty(), "{text}");
    diagnostics
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn load_folder(folder: &TempDir) -> Result<Rules, String> {
    load(&[Pack::open(folder.path())]).into_result()
}

#[track_caller]
fn assert_says(errors: &[Diagnostic], words: &str) {
    let said: Vec<&str> = errors.iter().map(|error| &*error.message).collect();
    assert!(said.iter().any(|message| message.contains(words)), "no {words:?} in {said:?}");
}
