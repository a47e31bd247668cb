//! Show me a sample of what drops here.

use serde::Serialize;
use tickdelve_rules::schema::{AffixRole, ItemKind};
use tickdelve_rules::{Depth, Rng, Rules};
use tickdelve_worldgen::Item;

use crate::{Lab, joined};

/// One draw from the loot tables can come up empty by chance, but not this many in a row.
const MOST_DRAWS: usize = 1000;

#[derive(Debug, thiserror::Error)]
#[error("no weapon or armour is found at depth {0}")]
pub struct NothingDrops(Depth);

/// One weapon or piece of armour, with everything about it known.
#[derive(Debug, Serialize)]
pub struct SampledItem {
    pub name: String,
    pub base: String,
    pub material: Option<String>,
    pub make: Option<String>,
    pub quality: Option<String>,
    pub magical: Vec<String>,
    /// Its magical affixes, and the mundane ones that a plain item of its base lacks.
    pub affix_count: usize,
    pub theme: Option<String>,
    pub power: i32,
}

/// Launchers count as weapons. Jewellery and what is thrown count as neither.
pub(crate) fn is_weapon_or_armour(kind: &ItemKind) -> bool {
    kind.slot.is_some() && (kind.weapon.is_some() || kind.armour.is_some())
}

/// One item from the game's own tables, and never an artifact.
pub(crate) fn draw(
    rules: &Rules,
    depth: Depth,
    rng: &mut Rng,
    wanted: impl Fn(&ItemKind) -> bool,
) -> Option<Item> {
    let mut item = (0..MOST_DRAWS).find_map(|_| Item::loot(rules, depth, rng, &wanted))?;
    item.reveal();
    Some(item)
}

impl Lab {
    pub fn items(&self, depth: Depth, count: u64) -> Result<Vec<SampledItem>, NothingDrops> {
        let rules = &*self.rules;
        let find = |number| {
            draw(rules, depth, &mut Rng::new(self.trial_seed(number)), is_weapon_or_armour)
        };
        find(0).ok_or(NothingDrops(depth))?;
        let trial = |sample: &mut Vec<SampledItem>, number| {
            sample.extend(find(number).map(|item| SampledItem::new(rules, &item)))
        };
        Ok(self.sum(count, trial, joined))
    }
}

impl SampledItem {
    fn new(rules: &Rules, item: &Item) -> Self {
        let craft = |role| item.mundane_affix(rules, role).map(|id| rules.key(id).to_owned());
        Self {
            name: item.noun(rules) + &item.bonus_suffix(rules),
            base: rules.key(item.kind).to_owned(),
            material: craft(AffixRole::Material),
            make: craft(AffixRole::Make),
            quality: craft(AffixRole::Quality),
            magical: item
                .magical_affixes(rules)
                .map(|affix| rules.key(affix.id).to_owned())
                .collect(),
            affix_count: item.notable_affixes(rules).count(),
            theme: item.theme.map(|id| rules.key(id).to_owned()),
            power: item.power(rules),
        }
    }
}
