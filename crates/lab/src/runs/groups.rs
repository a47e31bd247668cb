//! Games, counted by what they have in common.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Run, Runs};
use crate::Share;
use crate::interval::{Estimate, Histogram, total};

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
        self.only(Run::died)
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
        for run in self.deaths().0 {
            *counts.entry(run.killer.as_deref().unwrap_or("no killer")).or_default() += 1;
        }
        let of = counts.values().sum();
        let mut killers =
            Vec::from_iter(counts.into_iter().map(|(killer, count)| (killer, Share { count, of })));
        killers.sort_by_key(|killer| Reverse(killer.1.count));
        killers
    }

    /// Each source, with its mean share in percent of the damage of a last fight. The largest is first.
    pub(crate) fn damage_in_last_fights(&self) -> Vec<(&'a str, Estimate)> {
        let fights =
            self.only(|run| run.death.as_ref().is_some_and(|death| !death.damage.is_empty()));
        let sources = BTreeSet::from_iter(
            self.0
                .iter()
                .filter_map(|run| run.death.as_ref())
                .flat_map(|death| death.damage.keys()),
        );
        let share = |source: &String, run: &Run| {
            run.death.as_ref().map_or(0.0, |death| {
                100.0 * death.damage.get(source).copied().unwrap_or(0) as f64
                    / total(death.damage.values().copied()).max(1) as f64
            })
        };
        let mut shares = Vec::from_iter(sources.into_iter().filter_map(|source| {
            Some((
                &source[..],
                fights.mean(|run| share(source, run))?.map(|percent| percent.min(100.0)),
            ))
        }));
        shares.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        shares
    }

    /// Each floor, with its share of the deaths. The deadliest is first.
    pub(crate) fn places_of_death(&self) -> Vec<(String, Share)> {
        let mut counts: BTreeMap<(&str, u8), u64> = BTreeMap::new();
        for death in self.0.iter().filter_map(|run| run.death.as_ref()) {
            *counts.entry((&death.branch, death.depth.0)).or_default() += 1;
        }
        let of = counts.values().sum();
        let mut places = Vec::from_iter(counts.into_iter().map(|((branch, depth), count)| {
            (format!("{branch}, depth {depth}"), Share { count, of })
        }));
        places.sort_by_key(|place| Reverse(place.1.count));
        places
    }

    /// At each depth where any game ended, the share that got at least so far.
    pub(crate) fn survival(&self) -> Vec<(i32, Estimate)> {
        let depths = BTreeSet::from_iter(self.0.iter().map(|run| run.depth.0).chain([1]));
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
