//! What each pack wrote about each entry, and so which line is to blame for a mistake.

use std::collections::{BTreeMap, BTreeSet};

use super::overlay::{LONGEST_ANCESTRY, Layer, Layers, TUNING, parent_of};
use super::syntax::{Node, Spot, Value};

/// Empty when no pack lies over the base game.
#[derive(Default)]
pub(crate) struct History<'a>(BTreeMap<&'static str, BTreeMap<String, EntryHistory<'a>>>);

struct EntryHistory<'a> {
    is_in_base: bool,
    parent: Option<String>,
    /// The layers that are not the base game's.
    edits: Vec<Layer<'a>>,
}

impl<'a> History<'a> {
    pub(super) fn new(kinds: &BTreeMap<&'static str, Layers<'a>>) -> Self {
        let entry = |layers: &[Layer<'a>]| EntryHistory {
            is_in_base: layers.iter().any(|layer| layer.pack == 0),
            parent: parent_of(layers),
            edits: layers.iter().filter(|layer| layer.pack > 0).cloned().collect(),
        };
        let of_kind = |entries: &Layers<'a>| {
            entries.iter().map(|(key, layers)| (key.to_string(), entry(layers))).collect()
        };
        Self(kinds.iter().map(|(&kind, entries)| (kind, of_kind(entries))).collect())
    }

    /// The entries that packs add, and those of the base game that they change, each as `KIND.ID`.
    pub(crate) fn added_and_changed(&self) -> (Vec<String>, Vec<String>) {
        let (mut added, mut changed) = (BTreeSet::new(), BTreeSet::new());
        for (kind, entries) in &self.0 {
            for (key, entry) in entries.iter().filter(|(_, entry)| !entry.edits.is_empty()) {
                if *kind == TUNING {
                    let sections = entry.edits.iter().flat_map(tuning_sections);
                    changed.extend(sections.map(|section| format!("{kind}.{section}")));
                } else if entry.is_in_base {
                    changed.insert(format!("{kind}.{key}"));
                } else {
                    added.insert(format!("{kind}.{key}"));
                }
            }
        }
        (added.into_iter().collect(), changed.into_iter().collect())
    }

    /// Whether a pack added it.
    pub(crate) fn is_added(&self, kind: &str, key: &str) -> bool {
        self.0.get(kind).and_then(|entries| entries.get(key)).is_some_and(|entry| !entry.is_in_base)
    }

    /// The edits to an entry, and then those to each entry that it inherits from.
    fn edits(&self, kind: &str, key: &str) -> impl Iterator<Item = &Layer<'a>> {
        let entries = self.0.get(kind);
        let find = move |key: &str| entries?.get(key);
        let line = std::iter::successors(find(key), move |entry| find(entry.parent.as_ref()?));
        line.take(LONGEST_ANCESTRY + 1).flat_map(|entry| entry.edits.iter().rev())
    }

    fn own_edits(&self, kind: &str, key: &str) -> &[Layer<'a>] {
        self.0.get(kind).and_then(|entries| entries.get(key)).map_or(&[], |entry| &entry.edits)
    }

    /// Where a pack last touched an entry, for a mistake that no single value explains.
    pub(crate) fn last_edit(&self, kind: &str, key: &str) -> Option<Spot> {
        let edit = self.edits(kind, key).next()?;
        Some(edit.node.get("extends").map_or(edit.key_spot, |parent| parent.spot))
    }

    /// Every value that packs wrote in the entry itself, as against those that it inherits.
    pub(crate) fn own_spots(&self, kind: &str, key: &str) -> BTreeSet<Spot> {
        let mut spots = BTreeSet::new();
        for edit in self.own_edits(kind, key) {
            edit.node.visit("", &mut |_, node| {
                spots.insert(node.spot);
            });
        }
        spots
    }

    /// Where packs set `extends` or `template` on the entry itself.
    pub(crate) fn directive(&self, kind: &str, key: &str, name: &str) -> Option<Spot> {
        let mut edits = self.own_edits(kind, key).iter().rev();
        edits.find_map(|edit| Some(edit.node.get(name)?.spot))
    }

    /// Where packs unset a path that passes `test`, in the entry or in one that it inherits from.
    pub(crate) fn removals(&self, kind: &str, key: &str, test: impl Fn(&str) -> bool) -> Vec<Spot> {
        let paths = self.edits(kind, key).flat_map(unset_paths);
        paths.filter(|(path, _)| test(path)).map(|(_, spot)| spot).collect()
    }

    /// Where packs set or unset `path` in any entry of this kind that the base game has.
    pub(crate) fn changes_to_any(&self, kind: &str, path: &str) -> Vec<Spot> {
        let entries = self.0.get(kind).into_iter().flat_map(BTreeMap::values);
        let mut spots = Vec::new();
        for edit in entries.filter(|entry| entry.is_in_base).flat_map(|entry| &entry.edits) {
            spots.extend(edit.node.at(path).map(|node| node.spot));
            let removals = unset_paths(edit).filter(|(unset, _)| overlap(unset, path));
            spots.extend(removals.map(|(_, spot)| spot));
        }
        spots
    }
}

/// Whether one path is the other, or lies within it.
pub(crate) fn overlap(first: &str, second: &str) -> bool {
    first.split('.').zip(second.split('.')).all(|(first, second)| first == second)
}

fn unset_paths<'n>(edit: &'n Layer<'_>) -> impl Iterator<Item = (String, Spot)> + 'n {
    let paths = edit.node.get("unset").map_or(&[][..], Node::as_list);
    paths.iter().filter_map(|path| match &path.value {
        Value::Text(text) => Some((text.trim().to_ascii_lowercase(), path.spot)),
        _ => None,
    })
}

fn tuning_sections(edit: &Layer<'_>) -> Vec<String> {
    let appended = edit.node.get("append").map_or(&[][..], Node::fields);
    let keys = edit.node.fields().iter().chain(appended).map(|field| field.key.to_string());
    let unset = unset_paths(edit).filter_map(|(path, _)| path.split('.').next().map(str::to_owned));
    keys.chain(unset).filter(|key| key != "append" && key != "unset").collect()
}
