//! The `--report` flag, and the file that it names.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::Args;
use tickdelve_lab::database::{Provenance, is_database};
use tickdelve_rules::{Rules, SETTING};

#[derive(Args)]
pub(super) struct Page {
    /// Write the result as one HTML page, with charts
    #[arg(long = "report", id = "report", value_name = "FILE")]
    pub(super) path: Option<PathBuf>,
}

impl Page {
    /// Finds out before a long run that its page could not be kept.
    pub(super) fn check(&self) -> Result<()> {
        self.path.as_deref().map(begin).transpose().map(drop)
    }

    /// `page` is called only if one was asked for.
    pub(super) fn write(&self, page: impl FnOnce() -> Result<String>) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let (page, mut file) = (page()?, begin(path)?);
        file.write_all(page.as_bytes())
            .and_then(|()| file.commit())
            .with_context(|| cannot_write(path))
    }
}

/// The command that is running, less the flags that say only where its result goes, and its packs.
pub(super) fn provenance(rules: &Rules) -> Provenance {
    let mut arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["tickdelve".to_owned()];
    while let Some(word) = arguments.next() {
        if ["--db", "--report", "--record", "--shard", "--threads"]
            .contains(&word.split('=').next().unwrap_or_default())
        {
            if !word.contains('=') {
                arguments.next();
            }
        } else if word != "--json" {
            let is_plain =
                word.chars().all(|sign| sign.is_alphanumeric() || "-_=.,/:+".contains(sign))
                    && !word.is_empty();
            words.push(if is_plain {
                word
            } else {
                shlex::try_quote(&word).unwrap_or_default().into_owned()
            });
        }
    }
    let packs = rules.packs().iter().zip(rules.manifests()).map(|(origin, manifest)| {
        match (&manifest.name, origin.starts_with(SETTING)) {
            (Some(_), _) => manifest.to_string(),
            (None, true) => origin.clone(),
            (None, false) => format!(
                "{} {manifest}",
                Path::new(origin).file_name().unwrap_or_default().display()
            )
            .trim()
            .to_owned(),
        }
    });
    Provenance { command: words.join(" "), packs: Vec::from_iter(packs).join(", ") }
}

fn begin(path: &Path) -> Result<AtomicWriteFile> {
    ensure!(path.is_file() || !path.exists(), "{}: it is not an ordinary file", cannot_write(path));
    ensure!(!is_database(path), "{}: it is a database of the lab", cannot_write(path));
    AtomicWriteFile::open(path).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}
