//! Gathers every pack's entries, and settles patches and inheritance between them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use xxhash_rust::xxh3::Xxh3Default;

use super::collision::{self, Collision};
use super::history::History;
use super::manifest::{MANIFEST, Manifests};
use super::parsing::each_section;
use super::syntax::{Field, Node, Spot, Value, folded};
use super::{Pack, Report, replaced_lists};
use crate::rules::KINDS;
use crate::{ContentKind, Property, property, suggest};

pub(crate) const TUNING: &str = "tuning";
/// Of the pack format. A file that names none is of the first.
pub(crate) const VERSION: i64 = 1;
/// These change nothing in play, so they are loaded only for what shows or checks them.
const ART_KINDS: [&str; 2] = ["sprite", "sound"];
const LONGEST_ID: usize = 60;
pub(super) const LONGEST_ANCESTRY: usize = 16;
const MOST_ENTRIES: usize = 20_000;
/// Counted after inheritance, which could otherwise multiply a small pack without bound.
const MOST_VALUES: usize = 2_000_000;

/// One pack's say on one entry.
#[derive(Clone)]
pub(super) struct Layer<'a> {
    pub(super) pack: usize,
    pub(super) key_spot: Spot,
    pub(super) node: Node<'a>,
}

impl Layer<'_> {
    fn take_or_copy(&mut self, is_copied: bool) -> Self {
        let left = if is_copied { self.node.clone() } else { Node::empty_table(self.key_spot) };
        Self { node: std::mem::replace(&mut self.node, left), ..*self }
    }
}

pub(super) type Layers<'a> = BTreeMap<Cow<'a, str>, Vec<Layer<'a>>>;

#[derive(Default)]
pub(crate) struct Catalogue<'a> {
    /// The final form of every entry, by kind, in table order.
    entries: BTreeMap<&'static str, Vec<Field<'a>>>,
    pub(crate) history: History<'a>,
    pub(super) collisions: Vec<Collision>,
    pub(super) manifests: Manifests,
}

impl<'a> Catalogue<'a> {
    pub(crate) fn gather(packs: &[&'a Pack], has_art: bool, report: &Report<'_>) -> Self {
        let mut kinds: BTreeMap<&'static str, Layers<'a>> =
            KINDS.iter().chain(&[TUNING]).map(|&kind| (kind, Layers::new())).collect();
        let mut manifests = Manifests::default();
        each_section(packs, report, |pack, section| {
            if section.key == MANIFEST {
                manifests.read(pack, &section, report);
            } else if has_art || !ART_KINDS.contains(&&*section.key) {
                file_section(&mut kinds, pack, section, report);
            }
        });
        // Without a pack that it needs, all else that is wrong would only follow from that.
        if !manifests.check_needs(packs, report) {
            for layers in kinds.values_mut() {
                layers.retain(|_, layers| {
                    layers.retain(|layer| layer.pack == 0);
                    !layers.is_empty()
                });
            }
        }
        let history = if packs.len() > 1 { History::new(&kinds) } else { History::default() };
        let collisions = collision::find(&kinds, report);
        replaced_lists::warn(&kinds, report);
        // Counting takes time, and the base game alone is known to fit.
        let mut budget = (packs.len() > 1).then_some(MOST_VALUES);
        let settle = |(kind, layers)| (kind, settle(kind, layers, &history, &mut budget, report));
        Self { entries: kinds.into_iter().map(settle).collect(), history, collisions, manifests }
    }

    pub(crate) fn entries(&self, kind: &str) -> &[Field<'a>] {
        self.entries.get(kind).map_or(&[], Vec::as_slice)
    }

    /// Where `path`, such as `attacks.0.damage`, was written, or the nearest place that was.
    pub(crate) fn locate(&self, kind: &str, index: usize, path: &str) -> Spot {
        let Some(entry) = self.entries(kind).get(index) else { return Spot::default() };
        let (mut node, mut spot) = (&entry.node, entry.key_spot);
        for step in path.split('.') {
            let Some(inner) = node.step(step) else { break };
            (node, spot) = (inner, inner.spot);
        }
        spot
    }

    /// Every entry of every kind.
    pub(crate) fn all_entries(&self) -> impl Iterator<Item = (&'static str, &[Field<'a>])> {
        self.entries.iter().map(|(&kind, entries)| (kind, &entries[..]))
    }

    /// The abilities that the effect `use` names.
    pub(super) fn abilities_used_by_effects(&self) -> Vec<String> {
        let mut ids = Vec::new();
        for entry in self.entries.values().flatten() {
            entry.node.visit("", &mut |key, node| {
                if let ("use", Value::Text(id)) = (key, &node.value) {
                    ids.push(id.trim().to_ascii_lowercase());
                }
            });
        }
        ids
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let (mut hasher, mut bytes) = (Xxh3Default::new(), Vec::new());
        let played = self.entries.iter().filter(|(kind, _)| !ART_KINDS.contains(kind));
        for entry in played.flat_map(|(_, entries)| entries) {
            bytes.clear();
            entry.node.digest(&mut bytes);
            hasher.update(entry.key.as_bytes());
            hasher.update(&bytes);
        }
        hasher.digest()
    }
}

fn file_section<'a>(
    kinds: &mut BTreeMap<&'static str, Layers<'a>>,
    pack: usize,
    section: Field<'a>,
    report: &Report<'_>,
) {
    let kind = section.key.clone();
    if kind == "version" {
        if !matches!(section.node.value, Value::Number(1..=VERSION)) {
            let found = section.node.summary();
            let message =
                format!("the version is {found}, and this Tickdelve reads up to {VERSION}");
            report.error(section.node.spot, message);
        }
        return;
    }
    let Some(layers) = kinds.get_mut(&*kind) else {
        let hint = suggest::hint(&kind, KINDS.iter().copied().chain([TUNING, MANIFEST]));
        return report.error(section.key_spot, format!("unknown kind of entry `{kind}`{hint}"));
    };
    let entries = match section.node.value {
        Value::Table(_) if kind == TUNING => vec![section],
        Value::Table(entries) => entries,
        _ => return report.error(section.key_spot, format!("write an entry as `[{kind}.its-id]`")),
    };
    for Field { key, key_spot, node } in entries {
        let legal = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        let earlier = layers.get(&key).and_then(|layers| layers.last());
        if !matches!(node.value, Value::Table(_)) {
            report.error(
                key_spot,
                format!("`{key}` stands outside any entry; put it under `[{kind}.its-id]`"),
            );
        } else if key.is_empty() || key.len() > LONGEST_ID || !key.bytes().all(legal) {
            let rule = format!("up to {LONGEST_ID} letters a to z, digits and hyphens");
            report.error(key_spot, format!("`{key}` is no id: use {rule}"));
        } else if let Some(twin) = earlier.filter(|layer| layer.pack == pack && kind != TUNING) {
            let path = report.path(twin.key_spot);
            report.error(key_spot, format!("this pack already has the {kind} `{key}`, in {path}"));
        } else if layers.len() >= MOST_ENTRIES {
            return report
                .error(key_spot, format!("there are over {MOST_ENTRIES} entries of this kind"));
        } else {
            layers.entry(key).or_default().push(Layer { pack, key_spot, node });
        }
    }
}

fn settle<'a>(
    kind: &str,
    mut layers: Layers<'a>,
    history: &History<'_>,
    budget: &mut Option<usize>,
    report: &Report<'_>,
) -> Vec<Field<'a>> {
    let parents: BTreeSet<String> = layers
        .values()
        .flatten()
        .filter_map(|layer| match &layer.node.get("extends")?.value {
            Value::Text(name) => Some(name.trim().to_ascii_lowercase()),
            _ => None,
        })
        .collect();
    // Only what is extended is needed more than once, so the rest is moved and not copied.
    let take = |(key, layers): (&Cow<'a, str>, &mut Vec<Layer<'a>>)| {
        let is_parent = parents.contains(&**key);
        (key.clone(), layers.iter_mut().map(|layer| layer.take_or_copy(is_parent)).collect())
    };
    let unsettled: Vec<(_, Vec<_>)> = layers.iter_mut().map(take).collect();
    let mut entries = Vec::new();
    for (key, entry_layers) in unsettled.into_iter().take_while(|_| !report.is_full()) {
        let key_spot = entry_layers[0].key_spot;
        report.now_reading(history.last_edit(kind, &key));
        let template = entry_layers.iter().rev().find_map(|layer| layer.node.get("template"));
        match template.map(|node| (&node.value, node.spot)) {
            Some((_, spot)) if kind == TUNING => {
                report.error(spot, "the tuning cannot be a `template`".to_owned());
            }
            Some((Value::Flag(true), _)) => continue,
            Some((Value::Flag(false), _)) | None => {}
            Some((_, spot)) => report.error(spot, "`template` must be true or false".to_owned()),
        }
        let node = flatten(kind, &key, entry_layers, &layers, 0, report)
            .unwrap_or(Node { spot: key_spot, value: Value::Faulty });
        if let Some(budget) = budget {
            let Some(left) = budget.checked_sub(node.size()) else {
                report.error(key_spot, format!("the packs hold over {MOST_VALUES} values in all"));
                break;
            };
            *budget = left;
        }
        entries.push(Field { key, key_spot, node });
    }
    if kind == Property::KIND && !report.is_full() {
        let built_in: Vec<String> = property::built_in_keys().collect();
        let rank = |key: &str| built_in.iter().position(|known| known == key);
        entries.sort_by_cached_key(|entry| rank(&entry.key).unwrap_or(usize::MAX));
        for key in built_in.iter().filter(|key| entries.iter().all(|entry| entry.key != **key)) {
            let spot = history.directive(kind, key, "template");
            report
                .error(spot.unwrap_or_default(), format!("the engine needs the property `{key}`"));
        }
    }
    entries
}

/// The id that an entry with these layers extends.
pub(super) fn parent_of(layers: &[Layer<'_>]) -> Option<String> {
    match &layers.iter().rev().find_map(|layer| layer.node.get("extends"))?.value {
        Value::Text(name) => Some(name.trim().to_ascii_lowercase()),
        _ => None,
    }
}

/// An entry's parent, with each pack's layer applied to it in turn.
pub(super) fn flatten<'a>(
    kind: &str,
    key: &str,
    own: Vec<Layer<'a>>,
    layers: &Layers<'a>,
    ancestry: usize,
    report: &Report<'_>,
) -> Option<Node<'a>> {
    let mut whole = Node::empty_table(own[0].key_spot);
    if let Some(parent) = own.iter().rev().find_map(|layer| layer.node.get("extends")) {
        let fail = |message| {
            report.error(parent.spot, message);
            None
        };
        let Value::Text(name) = &parent.value else {
            return fail(format!("expected the id of a {kind}, found {}", parent.summary()));
        };
        let name = folded(Cow::Borrowed(name.trim()));
        let Some(inherited) = layers.get(&*name) else {
            let hint = suggest::hint(&name, layers.keys().map(|key| &**key));
            return fail(format!("unknown {kind} `{name}`{hint}"));
        };
        if ancestry >= LONGEST_ANCESTRY {
            return fail(format!(
                "`{key}` extends itself, or over {LONGEST_ANCESTRY} entries in a row"
            ));
        }
        whole.value = flatten(kind, &name, inherited.clone(), layers, ancestry + 1, report)?.value;
    }
    for Layer { node: mut changes, .. } in own {
        changes.take("extends");
        changes.take("template");
        if let Some(paths) = changes.take("unset") {
            unset(&mut whole, &paths, report);
        }
        let appended = changes.take("append");
        whole.merge(changes, false);
        match appended {
            Some(lists) if matches!(lists.value, Value::Table(_)) => whole.merge(lists, true),
            Some(other) => report.error(other.spot, "write `append.FIELD = [...]`".to_owned()),
            None => {}
        }
    }
    Some(whole)
}

fn unset(whole: &mut Node<'_>, paths: &Node<'_>, report: &Report<'_>) {
    for path in paths.as_list() {
        let Value::Text(text) = &path.value else {
            report.error(
                path.spot,
                format!("expected the name of a field, found {}", path.summary()),
            );
            continue;
        };
        let text = folded(Cow::Borrowed(text.trim()));
        let mut steps = text.split('.');
        let last = steps.next_back().unwrap_or_default();
        let mut table = steps.try_fold(&mut *whole, |node, step| node.get_mut(step));
        if table.as_mut().and_then(|table| table.take(last)).is_none() {
            let fields = table.as_deref().map_or(&[][..], Node::fields);
            let hint = suggest::hint(last, fields.iter().map(|field| &*field.key));
            report.error(path.spot, format!("there is no `{text}` to unset{hint}"));
        }
    }
}
