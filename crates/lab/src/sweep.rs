//! How do wins change with one value, and which value gives the wins that are wanted?

use std::fmt;

use serde::Serialize;

use crate::interval::Estimate;
use crate::runs::EntryUse;
use crate::sides::SideResults;

#[derive(Debug, Serialize)]
pub struct Sweep {
    pub points: Vec<Point>,
    /// The value whose wins are nearest to the aim or, with no aim, the highest.
    pub best: Option<Value>,
    /// Where a straight line through the points meets the aim, if the values are numbers.
    pub estimate: Option<f64>,
    #[serde(flatten)]
    pub usage: EntryUse,
    #[serde(skip)]
    pub(crate) aim: Option<f64>,
    #[serde(skip)]
    pub(crate) games: u64,
}

#[derive(Debug, Serialize)]
pub struct Point {
    pub value: Value,
    /// In percent.
    pub wins: Estimate,
    /// The mean of the deepest depths.
    pub depth: Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Number(i32),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.pad(&number.to_string()),
            Self::Text(text) => f.pad(text),
        }
    }
}

impl Sweep {
    pub fn new(results: &SideResults, aim: Option<f64>) -> Self {
        let points = Vec::from_iter(results.sides.iter().filter_map(|(label, runs)| {
            let value = label.parse().map_or_else(|_| Value::Text(label.clone()), Value::Number);
            Some(Point {
                value,
                wins: runs.all().wins().estimate()?,
                depth: runs.all().mean(|run| run.depth.0.into())?.map(|depth| depth.min(100.0)),
            })
        }));
        let miss = |point: &Point| (point.wins.value - aim.unwrap_or(100.0)).abs();
        let best = points
            .iter()
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .map(|point| point.value.clone());
        let usage = EntryUse::of(results.sides.iter().flat_map(|side| &side.1.results));
        let mut sweep = Self { points, best, estimate: None, usage, aim, games: results.games() };
        sweep.estimate = aim.and_then(|aim| sweep.crossing(aim));
        sweep
    }

    /// Each point by its number, if all the values are numbers.
    pub(crate) fn numbered(&self) -> Option<Vec<(i32, &Point)>> {
        let mut points =
            self.points
                .iter()
                .map(|point| {
                    if let Value::Number(number) = point.value {
                        Some((number, point))
                    } else {
                        None
                    }
                })
                .collect::<Option<Vec<_>>>()?;
        points.sort_by_key(|point| point.0);
        Some(points)
    }

    /// By least squares. `None` if that lies outside the values that were tried.
    fn crossing(&self, aim: f64) -> Option<f64> {
        let points = Vec::from_iter(
            self.numbered()?.into_iter().map(|(value, point)| (f64::from(value), point.wins.value)),
        );
        let mean = |part: &dyn Fn(&(f64, f64)) -> f64| {
            points.iter().map(part).sum::<f64>() / points.len() as f64
        };
        let (value, wins) = (mean(&|point| point.0), mean(&|point| point.1));
        let slope = mean(&|point| (point.0 - value) * (point.1 - wins))
            / mean(&|point| (point.0 - value).powi(2));
        Some(value + (aim - wins) / slope).filter(|found| {
            points
                .first()
                .zip(points.last())
                .is_some_and(|(first, last)| (first.0..=last.0).contains(found))
        })
    }

    pub(crate) fn conclusion(&self) -> String {
        let Some(best) = &self.best else {
            return "No game was finished, so there is no verdict.".to_owned();
        };
        if let Some(objection) = self.usage.objection() {
            return objection;
        }
        let Some(aim) = self.aim else { return format!("The most wins came with {best}.") };
        let possible = Vec::from_iter(
            self.points
                .iter()
                .filter(|point| (point.wins.low..=point.wins.high).contains(&aim))
                .map(|point| point.value.to_string()),
        );
        let line = self
            .estimate
            .map(|value| format!(" A straight line through the points meets it at {value:.1}."));
        let doubt = match &possible[..] {
            [] => " No value tried has it within its interval.".to_owned(),
            [_] => String::new(),
            _ => format!(
                " It is within the intervals of {}, so more games would tell them apart.",
                tickdelve_rules::grammar::list(possible, "and")
            ),
        };
        format!("The nearest to {aim}% wins is {best}.{}{doubt}", line.unwrap_or_default())
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:<24}{:<26}deepest depth",
            format!("{} games of each", self.games),
            "wins, in percent"
        )?;
        for Point { value, wins, depth } in &self.points {
            write!(f, "\n{value:<24}{:<26}{depth}", wins.to_string())?;
        }
        write!(f, "{}\n\n{}", self.usage, self.conclusion())
    }
}
