//! Stops a comparison once its answer is known, by a sequential probability ratio test.
//!
//! After each pair it weighs "no difference" against "a difference of [`LEAST_EFFECT`] standard
//! deviations", in each direction. Unlike an interval, it may be asked after every pair.

use serde::Serialize;

use crate::runs::Run;

/// The smallest difference that is to be found, in standard deviations of a pair's difference.
const LEAST_EFFECT: f64 = 0.3;
/// The chance of finding a difference where there is none, and of missing the smallest one.
const ERROR: f64 = 0.05;
/// With fewer pairs, their spread is too poorly known.
const FEWEST_PAIRS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    Stronger,
    Weaker,
    Same,
}

/// One number for how well a game went. Health tells of a difference sooner than wins alone do.
fn strength(run: &Run) -> f64 {
    let margin = f64::from(run.notes.lowest_health) / f64::from(run.notes.floors.max(1));
    f64::from(run.depth.0) + if run.won { 20.0 } else { 0.0 } + 2.0 * margin
}

/// The answer about the second of each pair, and how many pairs it took.
pub(crate) fn decide<'a>(
    pairs: impl Iterator<Item = (&'a Run, &'a Run)>,
) -> Option<(usize, Answer)> {
    decide_by_differences(pairs.map(|(base, changed)| strength(changed) - strength(base)))
}

pub fn decide_by_differences(differences: impl Iterator<Item = f64>) -> Option<(usize, Answer)> {
    let (found, ruled_out) =
        (((1.0 - ERROR) / (ERROR / 2.0)).ln(), (ERROR / (1.0 - ERROR / 2.0)).ln());
    let (mut sum, mut squares, mut is_possible) = (0.0, 0.0, [true; 2]);
    for (pairs, difference) in (1..).zip(differences) {
        (sum, squares) = (sum + difference, squares + difference * difference);
        if pairs < FEWEST_PAIRS {
            continue;
        }
        let count = pairs as f64;
        let spread = ((squares - sum * sum / count) / (count - 1.0)).max(1e-9).sqrt();
        for (is_possible, (sign, answer)) in
            is_possible.iter_mut().zip([(1.0, Answer::Stronger), (-1.0, Answer::Weaker)])
        {
            let evidence = LEAST_EFFECT * (sign * sum / spread - count * LEAST_EFFECT / 2.0);
            *is_possible &= evidence > ruled_out;
            if *is_possible && evidence >= found {
                return Some((pairs, answer));
            }
        }
        if is_possible == [false; 2] {
            return Some((pairs, Answer::Same));
        }
    }
    None
}
