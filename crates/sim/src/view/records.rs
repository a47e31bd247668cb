//! What one player's finished games add up to.

use std::collections::BTreeMap;

use serde::Serialize;
use tickdelve_rules::schema::Achievement;
use tickdelve_rules::{Id, Rules};

use super::score::{Score, ScoreOutcome};
use crate::systems::character::achievements::GameSummary;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u32,
    pub wins: u32,
}

/// Only ranked games count, and sprints only toward `sprints` and `achievements`. Each key is an id.
#[derive(Debug, Default, Serialize)]
pub struct Records<'a> {
    #[serde(flatten)]
    pub all: Tally,
    pub species: BTreeMap<&'a str, Tally>,
    pub backgrounds: BTreeMap<&'a str, Tally>,
    pub gods: BTreeMap<&'a str, Tally>,
    pub sprints: BTreeMap<&'a str, Tally>,
    /// Wins in a row.
    pub streak: u32,
    pub longest_streak: u32,
    pub best: Option<&'a Score>,
    pub fewest_actions: Option<&'a Score>,
    pub least_aut: Option<&'a Score>,
    /// With when the game that first earned each began.
    pub achievements: BTreeMap<&'a str, &'a str>,
}

impl<'a> Records<'a> {
    /// `scores` come the oldest first.
    pub fn new(rules: &'a Rules, scores: impl IntoIterator<Item = &'a Score>) -> Self {
        let mut records = Self::default();
        for score in scores.into_iter().filter(|score| !score.unranked) {
            for id in score.earned(rules) {
                records.achievements.entry(rules.key(id)).or_insert(&score.started);
            }
            match &score.scenario {
                Some(sprint) => records.sprints.entry(sprint).or_default().add(score),
                None => records.add(score),
            }
        }
        records
    }

    fn add(&mut self, score: &'a Score) {
        self.all.add(score);
        self.species.entry(&score.species).or_default().add(score);
        self.backgrounds.entry(&score.background).or_default().add(score);
        if let Some(god) = &score.god {
            self.gods.entry(god).or_default().add(score);
        }
        let won = score.outcome == ScoreOutcome::Won;
        self.streak = if won { self.streak + 1 } else { 0 };
        self.longest_streak = self.longest_streak.max(self.streak);
        if self.best.is_none_or(|best| score.points > best.points) {
            self.best = Some(score);
        }
        if won && self.fewest_actions.is_none_or(|best| score.actions < best.actions) {
            self.fewest_actions = Some(score);
        }
        if won && self.least_aut.is_none_or(|best| score.aut < best.aut) {
            self.least_aut = Some(score);
        }
    }

    /// The tables of wins, each with its heading and with names in place of ids.
    pub fn tables(&self, rules: &'a Rules) -> [(&'static str, Vec<(&'a str, Tally)>); 4] {
        let named = |table: &BTreeMap<&'a str, Tally>,
                     name: &dyn Fn(&str) -> Option<&'a String>| {
            table.iter().map(|(&id, &tally)| (name(id).map_or(id, String::as_str), tally)).collect()
        };
        [
            (
                "Species",
                named(&self.species, &|id| Some(&rules[rules.species.find(id).ok()?].name)),
            ),
            (
                "Backgrounds",
                named(&self.backgrounds, &|id| Some(&rules[rules.backgrounds.find(id).ok()?].name)),
            ),
            ("Gods", named(&self.gods, &|id| Some(&rules[rules.gods.find(id).ok()?].name))),
            (
                "Sprints",
                named(&self.sprints, &|id| Some(&rules[rules.scenarios.find(id).ok()?].name)),
            ),
        ]
    }
}

impl Tally {
    fn add(&mut self, score: &Score) {
        self.games += 1;
        self.wins += u32::from(score.outcome == ScoreOutcome::Won);
    }
}

impl Score {
    /// Those that were noted in play, and those that the score itself shows, so that a game counts toward any that are newer than it.
    pub fn earned(&self, rules: &Rules) -> Vec<Id<Achievement>> {
        let challenges =
            Vec::from_iter(self.challenges.iter().filter_map(|id| rules.find(id).ok()));
        let Ok(scenario) = self.scenario.as_deref().map(|id| rules.find(id)).transpose() else {
            return Vec::new();
        };
        let summary = GameSummary {
            won: self.outcome == ScoreOutcome::Won,
            depth: self.depth,
            species: rules.find(&self.species).ok(),
            background: rules.find(&self.background).ok(),
            god: self.god.as_deref().and_then(|id| rules.find(id).ok()),
            scenario,
            challenges: &challenges,
            level: self.level,
            actions: self.actions,
            aut: self.aut,
            kills: self.kills,
        };
        let is_earned = |&id: &Id<Achievement>| {
            self.achievements.iter().any(|noted| noted == rules.key(id))
                || !rules[id].needs_the_game() && summary.fits(&rules[id])
        };
        rules.achievements.ids().filter(|_| !self.unranked).filter(is_earned).collect()
    }

    pub fn achievement_names(&self, rules: &Rules) -> Vec<String> {
        self.earned(rules).into_iter().map(|id| rules[id].name.clone()).collect()
    }
}
