//! Where the result of an experiment that can be sharded goes: a database, a report, the screen.

use std::path::{PathBuf, absolute};

use anyhow::{Context, Result, ensure};
use clap::Args;
use tickdelve_lab::Verdicts;
use tickdelve_lab::compare::Comparison;
use tickdelve_lab::database::{Database, Results};
use tickdelve_lab::sides::Question;
use tickdelve_lab::stats::Judgement;
use tickdelve_lab::sweep::Sweep;
use tickdelve_rules::Rules;

use super::page::Page;
use super::{all_of, report};
use crate::flags::GlobalFlags;
use crate::output;

const OTHER_RULES: &str =
    "the parts were made under other rules; use the version and the --pack flags that made them";

#[derive(Args)]
pub(super) struct Destination {
    /// Write the result to this SQLite file
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    #[command(flatten)]
    pub(super) page: Page,
}

impl Destination {
    pub(super) fn keeps_anything(&self) -> bool {
        self.db.is_some() || self.page.path.is_some()
    }

    /// Finds out before a long run that its result could not be kept.
    pub(super) fn check(&self) -> Result<()> {
        if let Some((db, report)) = self.db.as_ref().zip(self.page.path.as_ref()) {
            ensure!(absolute(db)? != absolute(report)?, "--db and --report name the same file");
        }
        self.db.as_deref().map(Database::check_destination).transpose()?;
        self.page.check()
    }

    /// Prints first, so that a file that cannot be written does not take the result with it.
    pub(super) fn deliver(
        &self,
        database: &Database,
        rules: &Rules,
        global: &GlobalFlags,
    ) -> Result<()> {
        let same_rules = database.was_made_under(rules);
        ensure!(same_rules || self.page.path.is_none(), "cannot write a report: {OTHER_RULES}");
        if !same_rules {
            output::note(format_args!("The targets are not judged: {OTHER_RULES}."));
        }
        let is_judged = same_rules && (!global.json || self.page.path.is_some());
        let print_verdicts = |verdicts: Option<&Verdicts>| match verdicts {
            Some(verdicts) if !global.json => output::print(format_args!("\n{verdicts}")),
            _ => Ok(()),
        };
        let store = || self.db.as_deref().map_or(Ok(()), |path| Ok(database.write(path)?));
        match &database.results {
            Results::Runs(runs) => {
                let objection = runs.usage.objection();
                let verdicts = database
                    .bot()
                    .filter(|_| is_judged && objection.is_none())
                    .and_then(|bot| runs.judge(rules, bot));
                let page = || Ok(tickdelve_lab::report::runs(database, runs, verdicts.as_ref()));
                let printed = report(runs, global).and_then(|()| match objection {
                    Some(objection) if !global.json => output::print(format_args!("\n{objection}")),
                    _ => print_verdicts(verdicts.as_ref()),
                });
                all_of([printed, store(), self.page.write(page)])
            }
            Results::Sides(results) => match results.question {
                Question::Sweep { aim } => {
                    let sweep = Sweep::new(results, aim);
                    all_of([
                        report(&sweep, global),
                        store(),
                        self.page.write(|| Ok(tickdelve_lab::report::sweep(database, &sweep))),
                    ])
                }
                Question::Compare { .. } => {
                    let comparison =
                        Comparison::new(rules, results).context("a comparison needs two sides")?;
                    all_of([
                        report(&comparison, global),
                        store(),
                        self.page
                            .write(|| Ok(tickdelve_lab::report::comparison(database, &comparison))),
                    ])
                }
            },
            Results::Stats(sums) => {
                let printed = report(&sums.totals(), global);
                if !is_judged {
                    return all_of([printed, store()]);
                }
                let judgement = Judgement::new(rules, sums);
                let page = || Ok(tickdelve_lab::report::stats(rules, database, sums, &judgement));
                let printed = printed.and_then(|()| print_verdicts(Some(&judgement.verdicts)));
                all_of([printed, store(), self.page.write(page)])
            }
        }
    }
}
