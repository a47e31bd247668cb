//! Which sprite shows what.

use std::collections::{BTreeMap, BTreeSet};

use tickdelve_rules::schema::Sprite;
use tickdelve_rules::{Id, Rules};

pub(super) struct Catalogue {
    /// By `KIND.ID`.
    pub(super) pictures: BTreeMap<String, Id<Sprite>>,
    zones: BTreeMap<String, Vec<Id<Sprite>>>,
}

impl Catalogue {
    /// A pack's sprite takes the place of the base game's.
    pub(super) fn new(rules: &Rules) -> Self {
        let entries: BTreeSet<&str> =
            rules.pack_entries().iter().filter_map(|entry| entry.strip_prefix("sprite.")).collect();
        let mut sprites = Vec::from_iter(rules.sprites.ids());
        sprites.sort_by_key(|&id| (entries.contains(rules.key(id)), !rules[id].shows.is_empty()));
        let (mut pictures, mut zones) = (BTreeMap::new(), BTreeMap::<String, Vec<_>>::new());
        for id in sprites {
            let key = rules.key(id);
            let namesakes = Sprite::PICTURED.into_iter().filter(|kind| {
                rules[id].shows.is_empty() && keys(rules, kind).iter().any(|other| other == key)
            });
            for shown in
                namesakes.map(|kind| format!("{kind}.{key}")).chain(rules[id].shows.iter().cloned())
            {
                match shown.strip_prefix("zone.") {
                    Some(zone) => zones.entry(zone.to_owned()).or_default().push(id),
                    None => drop(pictures.insert(shown, id)),
                }
            }
        }
        for (id, artifact) in rules.artifacts.iter() {
            if let Some(&base) = pictures.get(&format!("item.{}", rules.key(artifact.base))) {
                pictures.entry(format!("artifact.{}", rules.key(id))).or_insert(base);
            }
        }
        Self { pictures, zones }
    }

    pub(super) fn zone_parts(&self, zone: &str) -> &[Id<Sprite>] {
        self.zones.get(zone).map_or(&[], Vec::as_slice)
    }

    /// The entries that fall back to a glyph, each as `KIND.ID`.
    pub(super) fn missing(&self, rules: &Rules) -> Vec<String> {
        let entries = Sprite::PICTURED
            .into_iter()
            .flat_map(|kind| keys(rules, kind).iter().map(move |id| format!("{kind}.{id}")));
        let hidden: BTreeSet<String> = rules
            .statuses
            .iter()
            .filter(|(_, status)| status.hidden)
            .map(|(id, _)| format!("status.{}", rules.key(id)))
            .collect();
        let looks = rules
            .classes
            .iter()
            .flat_map(|(_, class)| &class.appearances)
            .map(|look| format!("appearance.{look}"));
        let zones = keys(rules, "zone")
            .iter()
            .filter(|zone| self.zone_parts(zone).is_empty())
            .map(|zone| format!("zone.{zone}"));
        entries
            .chain(looks)
            .filter(|shown| !self.pictures.contains_key(shown) && !hidden.contains(shown))
            .chain(zones)
            .collect()
    }
}

fn keys<'a>(rules: &'a Rules, kind: &str) -> &'a [String] {
    rules.keys_of(kind).unwrap_or_default()
}
