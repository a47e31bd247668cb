//! Games, counted by what they have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Run, Runs};
use crate::Share;
use crate::interval::{Estimate, Histogram};

#[derive(Clone, Copy)]
pub(crate) enum Grouping {
    Species,
    Start,
    God,
}

impl Grouping {
    pub(crate) fn of(self, run: &Run) -> String {
        match self {
            Self::Species => run.species.clone(),
            Self::Start => format!("{} {}", run.species, run.background),
            Self::God => run.god.clone().unwrap_or("none".into()),
        }
    }
}

/// Some of the games.
pub(crate) struct Group<'a>(pub(crate) Vec<&'a Run>);

impl<'a> Group<'a> {
    pub(crate) fn share(&self, test: impl Fn(&Run) -> bool) -> Share {
        Share {
            count: self.0.iter().filter(|run| test(run)).count() as u64,
            of: self.0.len() as u64,
        }
    }

    pub(crate) fn wins(&self) -> Share {
        self.share(|run| run.won)
    }

    pub(crate) fn only(&self, test: impl Fn(&Run) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|run| test(run)).collect())
    }

    pub(crate) fn deaths(&self) -> Self {
        self.only(|run| run.killer.is_some())
    }

    pub(crate) fn by(&self, grouping: Grouping) -> BTreeMap<String, Self> {
        let mut groups = BTreeMap::new();
        for &run in &self.0 {
            groups.entry(grouping.of(run)).or_insert(Self(Vec::new())).0.push(run);
        }
        groups
    }

    pub(crate) fn median(&self, value: impl Fn(&Run) -> i64) -> Option<Estimate> {
        let mut values = Histogram::default();
        for run in &self.0 {
            *values.0.entry(value(run).try_into().unwrap_or(i32::MAX)).or_default() += 1;
        }
        values.quantile(0.5)
    }

    pub(crate) fn mean(&self, value: impl Fn(&Run) -> f64) -> Option<Estimate> {
        let moment = |power| self.0.iter().map(|run| value(run).powi(power)).sum();
        Estimate::mean(moment(0), moment(1), moment(2))
    }

    /// Each with its share of the deaths, the deadliest first.
    pub(crate) fn killers(&self) -> Vec<(&'a str, Share)> {
        let mut counts: BTreeMap<&str, u64> = BTreeMap::new();
        for killer in self.0.iter().filter_map(|run| run.killer.as_deref()) {
            *counts.entry(killer).or_default() += 1;
        }
        let of = counts.values().sum();
        let mut killers =
            Vec::from_iter(counts.into_iter().map(|(killer, count)| (killer, Share { count, of })));
        killers.sort_by_key(|killer| Reverse(killer.1.count));
        killers
    }

    /// At each depth where any game ended, the share that got at least so far.
    pub(crate) fn survival(&self) -> Vec<(i32, Estimate)> {
        let depths =
            std::collections::BTreeSet::from_iter(self.0.iter().map(|run| run.depth.0).chain([1]));
        let reached =
            |depth: u8| Some((depth.into(), self.share(|run| run.depth.0 >= depth).estimate()?));
        depths.into_iter().filter_map(reached).collect()
    }
}

impl Runs {
    pub(crate) fn all(&self) -> Group<'_> {
        Group(self.results.iter().collect())
    }
}
