//! Joins the shards of one experiment, and nothing else.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Database, DatabaseError, Results};
use crate::Shard;
use crate::runs::Runs;

const MISSING_SHOWN: usize = 10;

impl Database {
    /// Exactly what one run would have given, in whatever order its parts come.
    pub fn merge(paths: &[PathBuf]) -> Result<Self, DatabaseError> {
        let refuse = |why: String| Err(DatabaseError::Parts(why));
        let Some((first, others)) = paths.split_first() else {
            return refuse("there are no parts".to_owned());
        };
        let mut whole = Self::read_part(first)?;
        let mut sources = BTreeMap::from([(whole.shard.index, first)]);
        for path in others {
            let part = Self::read_part(path)?;
            let mut facts = whole.facts().into_iter().zip(part.facts());
            if let Some(((what, ours), (_, theirs))) = facts.find(|(ours, theirs)| ours != theirs) {
                let (first, path) = (first.display(), path.display());
                return refuse(format!(
                    "the parts differ in their {what}: {first} has {ours}, and {path} has {theirs}"
                ));
            }
            if let Some(twin) = sources.insert(part.shard.index, path) {
                let (twin, path) = (twin.display(), path.display());
                return refuse(format!("{twin} and {path} overlap: both are shard {}", part.shard));
            }
            match (&mut whole.results, part.results) {
                (Results::Stats(ours), Results::Stats(theirs)) => ours.absorb(theirs),
                (Results::Runs(ours), Results::Runs(theirs)) => ours.results.extend(theirs.results),
                (Results::Sides(ours), Results::Sides(theirs))
                    if ours.sides.len() == theirs.sides.len() =>
                {
                    for (ours, theirs) in ours.sides.iter_mut().zip(theirs.sides) {
                        ours.1.results.extend(theirs.1.results);
                    }
                }
                _ => return refuse("the parts come from different experiments".to_owned()),
            }
        }
        let of = whole.shard.of;
        let missing = (1..=of).filter(|index| !sources.contains_key(index));
        let shown = missing.take(MISSING_SHOWN).map(|index| Shard { index, of }.to_string());
        let shown: Vec<String> = shown.collect();
        if !shown.is_empty() {
            let count = of as usize - sources.len();
            let more = if count > shown.len() { ", ..." } else { "" };
            return refuse(format!(
                "missing {count} of the {of} shards: {}{more}",
                shown.join(", ")
            ));
        }
        let sum_up = |runs: &mut Runs| *runs = Runs::new(std::mem::take(&mut runs.results));
        match &mut whole.results {
            Results::Runs(runs) => sum_up(runs),
            Results::Sides(results) => {
                for side in &mut results.sides {
                    sum_up(&mut side.1);
                }
            }
            Results::Stats(_) => {}
        }
        Ok(Self { shard: Shard::WHOLE, ..whole })
    }

    fn read_part(path: &Path) -> Result<Self, DatabaseError> {
        let part = Self::read(path)?;
        if !part.complete {
            return Err(DatabaseError::at(
                path,
                format!("it was stopped early, so run shard {} again", part.shard),
            ));
        }
        Ok(part)
    }

    /// What all the parts of one experiment have in common.
    fn facts(&self) -> [(&'static str, String); 6] {
        [
            ("experiment", self.results.experiment().to_owned()),
            ("version of the game", self.origin.game.clone()),
            ("rules", self.origin.rules.clone()),
            ("seed", self.origin.seed.clone()),
            ("flags", format!("`{}`", self.origin.flags)),
            ("number of shards", self.shard.of.to_string()),
        ]
    }
}
