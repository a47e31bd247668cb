//! What did this pack change? The same seeds with and without it, paired.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use distrs::StudentsT;
use serde::Serialize;
use tickdelve_rules::Rules;
use tickdelve_rules::grammar::{counted, list};

use crate::runs::{EntryUse, Run, Runs};
use crate::sequential;
use crate::sequential::Answer;
use crate::sides::{Question, SideResults};

/// The chance that any of the measures is flagged when nothing has really changed.
const FALSE_ALARMS: f64 = 0.05;

/// A name, what it means, and its value in one game.
type Gauge = (&'static str, &'static str, fn(&Run) -> f64);

const GAUGES: [Gauge; 5] = [
    ("wins", "Games won, in percent", |run| 100.0 * f64::from(u8::from(run.won))),
    ("depth", "The deepest depth reached", |run| run.depth.0.into()),
    ("level", "The level reached", |run| run.level.into()),
    ("actions", "Actions in a game", |run| run.actions as f64),
    ("margin", "The lowest health on a floor, in percent", |run| {
        f64::from(run.notes.lowest_health) / f64::from(run.notes.floors.max(1))
    }),
];

#[derive(Debug, Serialize)]
pub struct Comparison<'a> {
    pub games: u64,
    pub measures: Vec<Measure>,
    /// Games were played, and no pair of them differed.
    pub identical: bool,
    /// The number of pairs of each species.
    pub played: BTreeMap<String, u64>,
    /// Of those, the pairs whose two games differed.
    pub differed: BTreeMap<String, u64>,
    /// The species under the packs that played no game.
    pub unplayed: Vec<String>,
    #[serde(flatten)]
    pub usage: EntryUse,
    /// The answer of the sequential test about the changed side, if it was asked for and reached.
    pub sure: Option<Answer>,
    #[serde(skip)]
    until_sure: bool,
    #[serde(skip)]
    pub labels: [&'a str; 2],
    #[serde(skip)]
    pub base: &'a Runs,
    #[serde(skip)]
    pub changed: &'a Runs,
}

/// Two means. `low` and `high` bound `changed - base`, and hold for all the measures at once.
#[derive(Debug, Serialize)]
pub struct Measure {
    pub name: &'static str,
    #[serde(skip)]
    pub(crate) meaning: &'static str,
    pub base: f64,
    pub changed: f64,
    pub low: f64,
    pub high: f64,
    pub significant: bool,
}

impl<'a> Comparison<'a> {
    /// `None` unless there are two sides. `rules` are those of the changed one.
    pub fn new(rules: &Rules, results: &'a SideResults) -> Option<Self> {
        let [(base_label, base), (changed_label, changed)] = &results.sides[..] else {
            return None;
        };
        let pairs = base.results.iter().zip(&changed.results);
        let mut differed = BTreeMap::new();
        for (_, run) in pairs.clone().filter(|(without, with)| !without.went_as(with)) {
            *differed.entry(run.species.clone()).or_default() += 1;
        }
        let species = rules.species.ids().map(|id| rules.key(id));
        let until_sure = results.question == Question::Compare { until_sure: true };
        Some(Self {
            games: base.games,
            measures: GAUGES
                .iter()
                .map(|gauge| Measure::new(gauge, &base.results, &changed.results))
                .collect(),
            identical: base.games > 0 && differed.is_empty(),
            played: changed.played.clone(),
            differed,
            unplayed: species
                .filter(|&key| !changed.played.contains_key(key))
                .map(str::to_owned)
                .collect(),
            usage: EntryUse::of(base.results.iter().chain(&changed.results)),
            sure: sequential::decide(pairs).filter(|_| until_sure).map(|found| found.1),
            until_sure,
            labels: [base_label, changed_label],
            base,
            changed,
        })
    }
}

impl Measure {
    /// A paired t interval, widened by Bonferroni's rule for the number of measures.
    fn new(&(name, meaning, value): &Gauge, base: &[Run], changed: &[Run]) -> Self {
        let count = base.len().max(1) as f64;
        let mean = |runs: &[Run]| runs.iter().map(value).sum::<f64>() / count;
        let difference = mean(changed) - mean(base);
        let deviations =
            base.iter().zip(changed).map(|(old, new)| value(new) - value(old) - difference);
        // One imagined game as far out as a win is from a loss, or a game from the mean, keeps a
        // few pairs that happen to agree from passing for certainty.
        let furthest = base.iter().chain(changed).map(|run| (value(run) - mean(base)).abs());
        let outlier = furthest.fold(if name == GAUGES[0].0 { 100.0 } else { 1.0 }, f64::max);
        let freedom = (count - 1.0).max(1.0);
        let variance =
            (deviations.map(|each| each * each).sum::<f64>() + outlier * outlier) / freedom;
        let tail = FALSE_ALARMS / 2.0 / GAUGES.len() as f64;
        let spread = StudentsT::ppf(1.0 - tail, freedom) * (variance / count).sqrt();
        // Two percentages cannot be further apart than this.
        let widest = if meaning.ends_with("in percent") { 100.0 } else { f64::INFINITY };
        let (low, high) = ((difference - spread).max(-widest), (difference + spread).min(widest));
        Self {
            name,
            meaning,
            base: mean(base),
            changed: mean(changed),
            low,
            high,
            significant: low > 0.0 || high < 0.0,
        }
    }

    pub(crate) fn difference(&self) -> String {
        format!("{:+.1} ({:+.1} to {:+.1})", self.changed - self.base, self.low, self.high)
    }

    pub(crate) fn verdict(&self) -> &'static str {
        match (self.significant, self.changed > self.base) {
            (false, _) => "within noise",
            (true, true) => "higher",
            (true, false) => "lower",
        }
    }
}

impl Comparison<'_> {
    /// Who played, and who did not.
    pub(crate) fn players(&self) -> String {
        let played = self.played.iter().map(|(species, games)| format!("{species} {games}"));
        let gods =
            BTreeSet::from_iter(self.changed.results.iter().filter_map(|run| run.god.as_ref()));
        let backgrounds =
            BTreeSet::from_iter(self.changed.results.iter().map(|run| &run.background));
        let mut text = format!(
            "Pairs played: {}, with {} and {}.",
            played.collect::<Vec<_>>().join(", "),
            counted(backgrounds.len() as i64, "background"),
            counted(gods.len() as i64, "god")
        );
        if !self.unplayed.is_empty() {
            text += &format!(" Not played: {}.", self.unplayed.join(", "));
        }
        text
    }

    pub(crate) fn conclusion(&self) -> String {
        if self.games == 0 {
            return "No pair of games was finished, so there is no verdict.".to_owned();
        }
        if self.identical {
            let advice = self.usage.objection().unwrap_or_else(|| {
                "Try a character that meets it, with --species, --background or --god.".to_owned()
            });
            return format!(
                "Every pair of games was identical: the pack was never met, or changed nothing where it was. {advice}"
            );
        }
        if let Some(objection) = self.usage.objection() {
            return objection;
        }
        if self.until_sure {
            let [base, changed] = self.labels;
            return match self.sure {
                Some(Answer::Stronger) => {
                    format!("Sure after {} pairs: {changed} is stronger than {base}.", self.games)
                }
                Some(Answer::Weaker) => {
                    format!("Sure after {} pairs: {changed} is weaker than {base}.", self.games)
                }
                Some(Answer::Same) => format!(
                    "Sure after {} pairs: any difference between {changed} and {base} is small.",
                    self.games
                ),
                None => "It is not sure yet. Give more --games.".to_owned(),
            };
        }
        let found = self.measures.iter().filter(|measure| measure.significant);
        let found =
            Vec::from_iter(found.map(|measure| format!("{} {}", measure.name, measure.verdict())));
        let is_diluted = self.differed.len() < self.played.len();
        let verdict = if !found.is_empty() {
            format!("Beyond noise: {}.", found.join(", "))
        } else if is_diluted {
            "There is no verdict yet.".to_owned()
        } else {
            "No difference is beyond noise. Four times the games would halve the intervals."
                .to_owned()
        };
        if !is_diluted {
            return verdict;
        }
        let met = self.differed.iter().map(|(species, pairs)| {
            format!("{species} ({pairs} of {} pairs)", self.played[species])
        });
        format!(
            "{verdict} The pack changed only the games of {}, and the others dilute its effect. \
             Measure it with --species.",
            list(met, "and")
        )
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games == 0 {
            return f.write_str(&self.conclusion());
        }
        let width = 2 + self.labels.map(str::len).into_iter().fold(7, usize::max);
        writeln!(
            f,
            "{:<42}{:>width$}{:>width$}  difference",
            format!("{} pairs of games", self.games),
            self.labels[0],
            self.labels[1]
        )?;
        for measure in &self.measures {
            let Measure { meaning, base, changed, .. } = measure;
            let difference = if self.identical { "none".to_owned() } else { measure.difference() };
            writeln!(f, "{meaning:<42}{base:>width$.1}{changed:>width$.1}  {difference}")?;
        }
        write!(f, "\n{}{}\n\n{}", self.players(), self.usage, self.conclusion())
    }
}
