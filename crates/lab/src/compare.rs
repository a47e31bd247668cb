//! What did this pack change? The same seeds with and without it, paired.

use std::fmt;

use distrs::StudentsT;
use serde::Serialize;

use crate::runs::{Question, Run, RunError, Runs};
use crate::{Lab, joined};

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
pub struct Comparison {
    pub games: u64,
    pub measures: Vec<Measure>,
    #[serde(skip)]
    pub base: Runs,
    #[serde(skip)]
    pub changed: Runs,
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

impl Lab {
    /// This lab has the changed rules. The two questions differ only in the rules that their starts refer to.
    pub fn compare(
        &self,
        question: &Question,
        base: &Self,
        base_question: &Question,
    ) -> Result<Comparison, RunError> {
        let trial = |pairs: &mut Vec<Result<_, RunError>>, number: u64| {
            let pair = || Ok(base.run(base_question, number)?.zip(self.run(question, number)?));
            pairs.extend(pair().transpose());
        };
        let pairs = self.sum(question.games, trial, joined);
        let (base, changed): (Vec<Run>, Vec<Run>) = pairs.into_iter().collect::<Result<_, _>>()?;
        let measures = GAUGES.iter().map(|gauge| Measure::new(gauge, &base, &changed)).collect();
        Ok(Comparison {
            games: base.len() as u64,
            measures,
            base: Runs::new(base),
            changed: Runs::new(changed),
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
        let (low, high) = (difference - spread, difference + spread);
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

impl Comparison {
    pub(crate) fn conclusion(&self) -> String {
        let found = self.measures.iter().filter(|measure| measure.significant);
        let found =
            Vec::from_iter(found.map(|measure| format!("{} {}", measure.name, measure.verdict())));
        if found.is_empty() {
            return "No difference is beyond noise. Four times the games would halve the intervals.".into();
        }
        format!("Beyond noise: {}.", found.join(", "))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{:<42}{:>9}{:>9}  difference",
            format!("{} pairs of games", self.games),
            "base",
            "changed"
        )?;
        for measure in &self.measures {
            let Measure { meaning, base, changed, .. } = measure;
            writeln!(f, "{meaning:<42}{base:>9.1}{changed:>9.1}  {}", measure.difference())?;
        }
        write!(f, "\n{}", self.conclusion())
    }
}
