//! Entries that a pack adds, and that nothing in the game leads to.

use std::collections::{BTreeMap, BTreeSet};

use super::{At, Checker};
use crate::pack::{Node, Value};

/// Each kind that has to be led to, the fields by which one turns up unaided, and what would lead to it.
const KINDS: [(&str, &[&str], &str); 12] = [
    ("ability", &[], "list it in the `abilities` of a monster, a species or an item"),
    ("affix", &["on"], "say what it is found `on`"),
    ("cloud", &[], "make it with a `cloud` effect"),
    ("effect", &[], "name it in an `effect` effect"),
    ("item", &["found"], "give it a `found`, or put it in a `kit`"),
    ("layout", &[], "list it in the `layouts` of a zone"),
    ("meter", &[], "list it in the `meters` of a species"),
    ("monster", &["found"], "give it a `found`, or put it in a `band` or a vault"),
    ("spell", &[], "list it in the `spells` of a book or a background"),
    ("status", &["tags"], "give it with a `status` effect"),
    ("vault", &["found"], "give it a `found`"),
    ("zone", &[], "list it in the `zones` of a branch"),
];

/// Fields that hold words for people, and so name no entry.
const PROSE: [&str; 9] =
    ["name", "description", "verb", "windup", "word", "text", "says", "aka", "keywords"];

pub(super) fn check(checker: &Checker<'_>) {
    let catalogue = checker.catalogue;
    let mut added = Vec::new();
    for (kind, unaided, advice) in KINDS {
        let entries = catalogue.entries(kind).iter().enumerate();
        let lone = entries.filter(|(_, entry)| {
            catalogue.history.is_added(kind, &entry.key)
                && unaided.iter().all(|field| entry.node.get(field).is_none())
        });
        added.extend(lone.map(|(index, entry)| (kind, index, &*entry.key, advice)));
    }
    if added.is_empty() {
        return;
    }
    // For each word, up to two of the entries that use it: enough to tell whether any but its own does.
    let mut users: BTreeMap<String, BTreeSet<(&str, &str)>> = BTreeMap::new();
    for (kind, entries) in catalogue.all_entries() {
        for entry in entries {
            each_word(&entry.node, &mut |word| {
                let users = users.entry(word.to_ascii_lowercase()).or_default();
                if users.len() < 2 {
                    users.insert((kind, &entry.key));
                }
            });
        }
    }
    for (kind, index, key, advice) in added {
        let is_named =
            users.get(key).is_some_and(|users| users.iter().any(|&user| user != (kind, key)));
        At { rules: checker.rules, checker, kind, index, causes: &[], excused: None }.warn(
            !is_named,
            "name",
            format_args!("nothing leads to it, so it never appears; {advice}"),
        );
    }
}

/// Each key, and each word of a value, that could be an id.
fn each_word(node: &Node<'_>, see: &mut impl FnMut(&str)) {
    node.visit("", &mut |key, inner| {
        see(key);
        if let Value::Text(text) = &inner.value
            && !PROSE.contains(&key)
        {
            text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-')
                .for_each(&mut *see);
        }
    });
}
