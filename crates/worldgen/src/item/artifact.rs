//! Artifacts as they are written, or with some of their lesser magic rerolled.

use tickdelve_rules::schema::Artifact;
use tickdelve_rules::{Depth, Id, Rng, Rules};

use super::forge::Forge;
use super::{Item, ItemAffix};

/// Of this many rerolls, the one nearest in power to the original is kept.
const REROLLS: usize = 8;

impl Item {
    /// With `reroll`, about half of the lesser affixes of one that is not famous are others.
    pub fn artifact(rules: &Rules, id: Id<Artifact>, reroll: Option<&mut Rng>) -> Self {
        let artifact = &rules[id];
        let mut item = Self { artifact: Some(id), ..Self::plain(rules, artifact.base, 1) };
        let written = artifact.affixes.iter().chain(artifact.lesser.iter());
        for (affix, &value) in written {
            item.attach(rules, ItemAffix::new(affix, value));
        }
        let Some(rng) = reroll.filter(|_| !artifact.famous && !artifact.lesser.is_empty()) else {
            return item;
        };

        let mut lesser: Vec<_> = artifact.lesser.iter().map(|(affix, _)| affix).collect();
        lesser.sort_by_key(|&affix| rules.key(affix));
        rng.shuffle(&mut lesser);
        lesser.truncate(lesser.len().div_ceil(2));
        let (power, mut kept) = (item.power(rules), item.clone());
        kept.affixes.retain(|affix| !lesser.contains(&affix.id));
        let (first, last) = artifact.found.depths;
        let depth = artifact.found.peak.unwrap_or(Depth(first.0.midpoint(last.0)));
        let rerolls = (0..REROLLS).map(|_| {
            let mut forge = Forge::new(rules, kept.clone(), depth, rng);
            forge.spend((power - kept.power(rules)) * 11 / 10, false);
            forge.item
        });
        rerolls
            .filter(|other| other.affixes != item.affixes)
            .min_by_key(|other| other.power(rules).abs_diff(power))
            .unwrap_or(item)
    }
}
