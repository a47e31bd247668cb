//! What is broken or useless? Each entry is measured in play, and held against others like it.

mod affixes;
mod choices;
mod duels;
mod monsters;

use std::fmt;

use serde::Serialize;

use crate::Lab;
use crate::runs::{Parameters, RunError};

#[derive(Debug, Serialize)]
pub struct Outlier {
    pub kind: &'static str,
    pub id: String,
    pub why: String,
}

/// One entry's measure, whether or not it is odd.
pub(crate) struct Measured {
    pub(crate) id: String,
    pub(crate) across: f64,
    pub(crate) ratio: f64,
    pub(crate) is_odd: bool,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Outliers {
    pub found: Vec<Outlier>,
    /// Each monster's depth and threat, and each affix's rating and worth.
    #[serde(skip)]
    pub(crate) monsters: Vec<Measured>,
    #[serde(skip)]
    pub(crate) affixes: Vec<Measured>,
    #[serde(skip)]
    pub games: u64,
}

impl Lab {
    /// The games of `parameters` show what is never chosen, and what always is.
    pub fn outliers(&self, parameters: Parameters) -> Result<Outliers, RunError> {
        let mut found = Vec::new();
        let (monsters, affixes) =
            (monsters::measure(self, &mut found), affixes::measure(self, &mut found));
        let runs =
            self.runs(&Parameters { watched: choices::watched(&self.rules), ..parameters })?;
        found.extend(choices::find(&self.rules, &runs));
        Ok(Outliers { found, monsters, affixes, games: runs.games })
    }
}

impl fmt::Display for Outliers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Outlier { kind, id, why } in &self.found {
            writeln!(f, "{kind}.{id}: {why}")?;
        }
        let count = if self.found.is_empty() {
            "Nothing stands".to_owned()
        } else if self.found.len() == 1 {
            "1 entry stands".to_owned()
        } else {
            format!("{} entries stand", self.found.len())
        };
        write!(
            f,
            "{count} out among {} monsters, {} affixes and the choices of {} games.",
            self.monsters.len(),
            self.affixes.len(),
            self.games
        )
    }
}
