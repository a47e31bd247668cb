//! Warns of a list that replaces the base game's, where it was probably meant to add to it.

use std::collections::BTreeMap;

use super::diagnostic::{Report, Severity};
use super::overlay::{Layers, flatten};
use super::syntax::{Field, Node, Value};

/// Lists that collect things, as against those that describe one thing, such as `depths`.
const COLLECTIONS: [&str; 12] = [
    "abilities",
    "appearances",
    "band",
    "dislikes",
    "kit",
    "legend",
    "likes",
    "pools",
    "recommended",
    "spells",
    "staples",
    "triggers",
];

pub(super) fn warn(kinds: &BTreeMap<&'static str, Layers<'_>>, report: &Report<'_>) {
    for (kind, entries) in kinds {
        for (key, layers) in
            entries.iter().filter(|(_, layers)| layers.len() > 1 && layers[0].pack == 0)
        {
            let Some(base) = flatten(kind, key, layers[..1].to_vec(), entries, 0, &report.blank())
            else {
                continue;
            };
            for layer in layers.iter().filter(|layer| layer.pack > 0) {
                let is_unset = |name: &str| {
                    layer.node.get("unset").is_some_and(|paths| {
                        paths
                            .as_list()
                            .iter()
                            .any(|path| matches!(&path.value, Value::Text(path) if path == name))
                    })
                };
                for Field { key: name, key_spot, node } in
                    layer.node.fields().iter().filter(|field| COLLECTIONS.contains(&&*field.key))
                {
                    let Some(lost) = base
                        .get(name)
                        .map(Node::as_list)
                        .filter(|old| !old.is_empty() && !is_unset(name))
                    else {
                        continue;
                    };
                    if !node.as_list().is_empty()
                        && !node
                            .as_list()
                            .iter()
                            .any(|new| lost.iter().any(|old| digest(old) == digest(new)))
                    {
                        let message = format!(
                            "{kind} `{key}`: this replaces all of its `{name}`. To add to them, write `append.{name}`. To replace them on purpose, add `unset = [\"{name}\"]`"
                        );
                        report.add(Severity::Warning, *key_spot, message);
                    }
                }
            }
        }
    }
}

fn digest(node: &Node<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    node.digest(&mut bytes);
    bytes
}
