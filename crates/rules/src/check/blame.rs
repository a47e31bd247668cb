//! Finds the line that caused a mistake. The values that a check reads may come from the base game,
//! from an entry that is extended, or from several packs.

use super::At;
use crate::pack::{Spot, overlap};
use crate::{ContentKind, Id};

/// Values that a check reads, besides the one that it is about.
#[derive(Clone, Copy)]
pub(super) struct Cause<'a> {
    entry: Source,
    /// Separated by spaces. `extends` and `template` count as paths.
    paths: &'a str,
}

#[derive(Clone, Copy)]
enum Source {
    Own,
    Entry(&'static str, usize),
    /// Any entry of this kind that a pack changed. It is blamed only if nothing else can be.
    Any(&'static str),
}

pub(super) fn own(paths: &str) -> Cause<'_> {
    Cause { entry: Source::Own, paths }
}

pub(super) fn of<T: ContentKind>(id: Id<T>, paths: &str) -> Cause<'_> {
    Cause { entry: Source::Entry(T::KIND, id.index()), paths }
}

pub(super) fn of_tuning(paths: &str) -> Cause<'_> {
    Cause { entry: Source::Entry("tuning", 0), paths }
}

pub(super) fn of_any<T: ContentKind>(paths: &str) -> Cause<'_> {
    Cause { entry: Source::Any(T::KIND), paths }
}

/// The greatest is the likeliest cause. The fields are in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suspect {
    /// All was well until the last pack was laid on.
    pack: usize,
    is_not_inherited: bool,
    is_at_checked_path: bool,
    is_named_in_message: bool,
    spot: std::cmp::Reverse<Spot>,
}

impl At<'_> {
    pub(super) fn blame(&self, path: &str, message: &str) -> Spot {
        let (catalogue, report) = (self.checker.catalogue, self.checker.report);
        let mut suspects = self.suspects(self.kind, self.index, path, message);
        for suspect in suspects.iter_mut() {
            suspect.is_at_checked_path = true;
        }
        let mut last_resorts = Vec::new();
        for cause in self.causes {
            for path in cause.paths.split(' ') {
                match cause.entry {
                    Source::Own => {
                        suspects.extend(self.suspects(self.kind, self.index, path, message));
                    }
                    Source::Entry(kind, index) => {
                        suspects.extend(self.suspects(kind, index, path, message));
                    }
                    Source::Any(kind) => {
                        last_resorts.extend(catalogue.history.changes_to_any(kind, path));
                    }
                }
            }
        }
        if let Some(suspect) = suspects.into_iter().filter(|suspect| suspect.pack > 0).max() {
            return suspect.spot.0;
        }
        let nearest = catalogue.locate(self.kind, self.index, path);
        if report.pack(nearest) > 0 {
            return nearest;
        }
        let key = &catalogue.entries(self.kind)[self.index].key;
        let in_pack = last_resorts.into_iter().max();
        in_pack.or_else(|| catalogue.history.last_edit(self.kind, key)).unwrap_or(nearest)
    }

    /// Each value at or under `path`, and each place where a pack unset something there.
    fn suspects(&self, kind: &str, index: usize, path: &str, message: &str) -> Vec<Suspect> {
        let (catalogue, report) = (self.checker.catalogue, self.checker.report);
        let (Some(entry), history) = (catalogue.entries(kind).get(index), &catalogue.history)
        else {
            return Vec::new();
        };
        let own = history.own_spots(kind, &entry.key);
        let suspect = |spot: Spot, key: &str| Suspect {
            pack: report.pack(spot),
            is_not_inherited: own.contains(&spot),
            is_at_checked_path: false,
            is_named_in_message: !key.is_empty() && message.contains(key),
            spot: std::cmp::Reverse(spot),
        };
        let mut spots = Vec::from_iter(history.directive(kind, &entry.key, path));
        let mut suspects = Vec::new();
        match entry.node.at(path) {
            Some(node) => node.visit("", &mut |key, inner| {
                if inner.fields().is_empty() {
                    suspects.push(suspect(inner.spot, key));
                }
            }),
            None => spots.extend(history.removals(kind, &entry.key, |gone| overlap(gone, path))),
        }
        let within = format!("{path}.");
        spots.extend(history.removals(kind, &entry.key, |gone| gone.starts_with(&within)));
        suspects.extend(spots.into_iter().map(|spot| suspect(spot, "")));
        suspects
    }

    /// Gives the numbers that `message` speaks of and that the pack at `blamed` does not show.
    pub(super) fn inherited_numbers(&self, path: &str, message: &str, blamed: Spot) -> String {
        let (catalogue, report) = (self.checker.catalogue, self.checker.report);
        let mut note = String::new();
        let Some(node) = catalogue.entries(self.kind)[self.index].node.at(path) else {
            return note;
        };
        let last_step = path.rsplit('.').next().unwrap_or(path);
        let fields = node.fields().iter().map(|field| (&*field.key, &field.node));
        for (key, node) in fields.chain([(last_step, node)]) {
            if let Some(number) = node.as_number()
                && report.pack(node.spot) < report.pack(blamed)
                && message.contains(&format!("`{key}`"))
            {
                note += &format!("; `{key}` is {number}, inherited from before this pack");
            }
        }
        note
    }
}
