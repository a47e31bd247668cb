//! The flags that choose a scenario and challenges.

use anyhow::{Result, ensure};
use tickdelve_rules::Rules;
use tickdelve_sim::Build;

#[derive(clap::Args, Default)]
pub(crate) struct ModeFlags {
    /// Play this lesson, puzzle or sprint (see `list lessons`, `list puzzles` and `list sprints`)
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// Add a challenge (see `list challenges`; repeatable)
    #[arg(long = "challenge", value_name = "ID")]
    challenges: Vec<String>,
}

impl ModeFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.scenario.is_some() || !self.challenges.is_empty()
    }

    /// `is_chosen` says that other flags have described the character.
    pub(crate) fn apply(&self, rules: &Rules, mut build: Build, is_chosen: bool) -> Result<Build> {
        build.options.challenges =
            self.challenges.iter().map(|id| rules.find(id)).collect::<Result<_, _>>()?;
        build.options.challenges.sort();
        build.options.challenges.dedup();
        let Some(key) = &self.scenario else { return Ok(build) };
        let id = rules.scenarios.find(key)?;
        ensure!(
            !is_chosen || rules[id].species.is_none(),
            "`{key}` has a character of its own, so it takes no flags for one"
        );
        ensure!(
            self.challenges.is_empty() || rules[id].has_luck(),
            "a lesson or a puzzle takes no challenge"
        );
        Ok(build.in_scenario(rules, id))
    }
}
