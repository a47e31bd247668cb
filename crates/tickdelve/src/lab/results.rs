//! Where the result of an experiment that can be sharded goes: a database, a report, the screen.

use std::io::Write;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::Args;
use tickdelve_lab::database::{Database, Results, is_database};
use tickdelve_lab::report::page;
use tickdelve_lab::stats::Judgement;
use tickdelve_rules::Rules;

use super::report;
use crate::flags::GlobalFlags;
use crate::output;

const OTHER_RULES: &str = "the parts were made under other rules; give the same --pack flags";

#[derive(Args)]
pub(super) struct Destination {
    /// Write the result to this SQLite file
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Write one HTML page with the targets, charts and outliers
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

impl Destination {
    pub(super) fn without_report(db: Option<PathBuf>) -> Self {
        Self { db, report: None }
    }

    pub(super) fn keeps_anything(&self) -> bool {
        self.db.is_some() || self.report.is_some()
    }

    /// Finds out before a long run that its result could not be kept.
    pub(super) fn check(&self) -> Result<()> {
        if let Some((db, report)) = self.db.as_ref().zip(self.report.as_ref()) {
            ensure!(absolute(db)? != absolute(report)?, "--db and --report name the same file");
        }
        self.db.as_deref().map(Database::check_destination).transpose()?;
        self.report.as_deref().map(begin_report).transpose()?;
        Ok(())
    }

    pub(super) fn deliver(
        &self,
        database: &Database,
        rules: &Rules,
        global: &GlobalFlags,
    ) -> Result<()> {
        let same_rules = database.was_made_under(rules);
        if self.report.is_some() {
            ensure!(matches!(database.results, Results::Stats(_)), "only `lab stats` has a report");
            ensure!(same_rules, "cannot write a report: {OTHER_RULES}");
        }
        self.db.as_deref().map(|path| database.write(path)).transpose()?;
        let sums = match &database.results {
            Results::Runs(runs) => return report(runs, global),
            Results::Stats(sums) => sums,
        };
        if !same_rules {
            output::note(format_args!("The targets are not judged: {OTHER_RULES}."));
        }
        if !same_rules || global.json && self.report.is_none() {
            return report(&sums.totals(), global);
        }
        let judgement = Judgement::new(rules, sums);
        if let Some(path) = &self.report {
            let mut file = begin_report(path)?;
            (file.write_all(page(rules, database, sums, &judgement).as_bytes()))
                .and_then(|()| file.commit())
                .with_context(|| cannot_write(path))?;
        }
        report(&sums.totals(), global)?;
        if global.json { Ok(()) } else { output::print(format_args!("\n{judgement}")) }
    }
}

fn begin_report(path: &Path) -> Result<AtomicWriteFile> {
    ensure!(path.is_file() || !path.exists(), "{}: it is not an ordinary file", cannot_write(path));
    ensure!(!is_database(path), "{}: it is a database of the lab", cannot_write(path));
    AtomicWriteFile::open(path).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}
