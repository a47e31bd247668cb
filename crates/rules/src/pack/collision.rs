//! Entries that are written as new ones, under an id that is already taken.
//!
//! Such an entry changes the old one, as any entry with that id does. Its author is unlikely to
//! know, so everyone who loads the pack is warned.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::overlay::{Layer, Layers, TUNING, flatten, parent_of};
use super::syntax::{Field, Node, Spot, Value};
use super::{Catalogue, Decoder, Report, Severity};
use crate::Rules;
use crate::grammar::list;

const MOST_COLLISIONS: usize = 200;
const MOST_NAMED: usize = 8;

pub(crate) struct Collision {
    kind: &'static str,
    key: String,
    spot: Spot,
    /// Where the id was first used.
    first: Spot,
    changed: Vec<String>,
    kept: Vec<String>,
    /// The entries that named the id before this pack did.
    users: RefCell<BTreeSet<String>>,
}

pub(super) fn find(
    kinds: &BTreeMap<&'static str, Layers<'_>>,
    report: &Report<'_>,
) -> Vec<Collision> {
    let mut collisions = Vec::new();
    for (&kind, entries) in kinds.iter().filter(|(kind, _)| **kind != TUNING) {
        for (key, layers) in entries {
            for at in 1..layers.len() {
                if collisions.len() < MOST_COLLISIONS
                    && is_written_as_new(kind, &layers[at].node, report)
                {
                    collisions.extend(Collision::new(kind, key, &layers[..=at], entries, report));
                }
            }
        }
    }
    collisions
}

/// Whether `node` would be a whole entry under another id, and shows no knowledge of the old one.
fn is_written_as_new(kind: &str, node: &Node<'_>, report: &Report<'_>) -> bool {
    let has = |key: &str| node.get(key).is_some();
    // Beside `extends`, only an empty `unset` cannot be meant for the parent.
    if has("extends") {
        return node.get("unset").is_none_or(|paths| !paths.as_list().is_empty());
    }
    // A name alone is all that some kinds need, and is also how one is renamed.
    let is_more_than_a_name = has("name") && node.fields().len() > 1;
    if !is_more_than_a_name || has("unset") || has("append") {
        return false;
    }
    // An unknown id does not stop decoding, and a missing field does.
    Rules::can_decode(kind, node, &Decoder::new(&Catalogue::default(), &report.blank()))
}

impl Collision {
    /// The last of `layers` is the one that collides.
    fn new<'a>(
        kind: &'static str,
        key: &str,
        layers: &[Layer<'a>],
        entries: &Layers<'a>,
        report: &Report<'_>,
    ) -> Option<Self> {
        let (last, earlier) = layers.split_last()?;
        // What is wrong with these layers is reported when the entry itself is put together.
        let unheard = report.blank();
        let before = flatten(kind, key, earlier.to_vec(), entries, 0, &unheard)?;
        let after = flatten(kind, key, layers.to_vec(), entries, 0, &unheard)?;
        let kept = after.fields().iter().filter(|field| {
            last.node.get(&field.key).is_none() && change(field, &before).is_none()
        });
        let heirs = entries.iter().filter(|(_, heir)| {
            heir[0].pack < last.pack && parent_of(heir).is_some_and(|parent| parent == key)
        });
        Some(Self {
            kind,
            key: key.to_owned(),
            spot: last.key_spot,
            first: earlier.first()?.key_spot,
            changed: after.fields().iter().filter_map(|field| change(field, &before)).collect(),
            kept: kept.map(|field| format!("`{}`", field.key)).collect(),
            users: RefCell::new(heirs.map(|(heir, _)| format!("{kind} `{heir}`")).collect()),
        })
    }

    /// For each reference that is read. `user` names the entry that holds it, at `spot`.
    pub(super) fn note_use(
        &self,
        (kind, key): (&str, &str),
        spot: Spot,
        user: impl FnOnce() -> String,
        report: &Report<'_>,
    ) {
        if self.kind == kind && self.key == key && report.pack(spot) < report.pack(self.spot) {
            self.users.borrow_mut().insert(user());
        }
    }

    pub(super) fn warn(&self, report: &Report<'_>) {
        let Self { kind, key, .. } = self;
        let owner = match report.pack(self.first) {
            0 => "the base game",
            _ => report.path(self.first),
        };
        let mut message = format!(
            "{kind} `{key}` is written as a new entry, but {owner} already has that id, so it \
             rewrites that {kind}."
        );
        let users = Vec::from_iter(self.users.take());
        for (opening, names) in [
            ("It changes", &self.changed),
            ("It keeps the old", &self.kept),
            ("This affects", &users),
        ] {
            if !names.is_empty() {
                message += &format!(" {opening} {}.", some_of(names));
            }
        }
        message += " For a new entry, choose another id. For a change, give only the fields that \
                    differ, or add `unset = []`.";
        report.add(Severity::Collision, self.spot, message);
    }
}

/// How `field` differs from the same one in `before`, if it does.
fn change(field: &Field<'_>, before: &Node<'_>) -> Option<String> {
    let Some(old) = before.get(&field.key) else { return Some(format!("`{}`", field.key)) };
    let digest = |node: &Node<'_>| {
        let mut bytes = Vec::new();
        node.digest(&mut bytes);
        bytes
    };
    match (&old.value, &field.node.value) {
        _ if digest(old) == digest(&field.node) => None,
        (Value::Number(old), Value::Number(new)) => {
            Some(format!("`{}` from {old} to {new}", field.key))
        }
        _ => Some(format!("`{}`", field.key)),
    }
}

fn some_of(names: &[String]) -> String {
    let (named, others) = names.split_at(names.len().min(MOST_NAMED));
    let mut parts = named.to_vec();
    if !others.is_empty() {
        parts.push(format!("{} more", others.len()));
    }
    list(parts, "and")
}
