//! One shop where it stands, with its stock and its prices.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{AffixRole, Shop};
use tickdelve_rules::{Depth, Id, Loot, Rng, Rules, Vars};

use crate::{Item, Pos};

/// One for each letter that can choose it, less room for what the plan adds.
const MOST_STOCK: usize = 48;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacedShop {
    pub pos: Pos,
    pub shop: Id<Shop>,
    pub stock: Vec<Item>,
}

impl PlacedShop {
    pub(crate) fn new(rules: &Rules, shop: Id<Shop>, pos: Pos, here: Depth, rng: &mut Rng) -> Self {
        let vars = Vars { depth: here.0.into(), ..Vars::default() };
        let entry = &rules[shop];
        let mut stock: Vec<Item> = entry
            .staples
            .iter()
            .flat_map(|(kind, &count)| {
                std::iter::repeat_n(Item::plain(rules, kind, 1), count.into())
            })
            .take(MOST_STOCK)
            .collect();
        let wanted = (stock.len() + entry.count.roll(&vars, rng).max(0) as usize).min(MOST_STOCK);
        for _ in 0..10 * wanted {
            if stock.len() >= wanted {
                break;
            }
            let depth =
                rules.tuning.items.loot_depth(here, entry.depth.roll(&vars, rng) - vars.depth);
            let Some(Loot::Item(kind)) = rng
                .pick(&entry.classes)
                .and_then(|&class| rules.loot_table(class).draw(depth, rng))
            else {
                continue;
            };
            let mut item = Item::roll(rules, kind, depth, rng);
            item.reveal();
            let cursed = item.affixes.iter().any(|affix| rules.role(affix.id) == AffixRole::Curse);
            let repeated = !rules[kind].spells.is_empty() && stock.contains(&item);
            if !cursed && !repeated && !rules[kind].inert {
                stock.push(item);
            }
        }
        stock.sort_by_cached_key(|item| (rules[rules[item.kind].class].order, item.price(rules)));
        Self { pos, shop, stock }
    }
}

impl Item {
    /// Of the whole stack.
    pub fn price(&self, rules: &Rules) -> u32 {
        let kind = &rules[self.kind];
        let highest_spell = kind.spells.iter().map(|&spell| i32::from(rules[spell].level)).max();
        let power = if kind.slot.is_some() {
            self.power(rules)
        } else {
            highest_spell.unwrap_or(self.charges.into())
        };
        let level = kind.found.map_or(1, |found| 100 / found.weight.max(1)) as i32;
        (rules[kind.class].price.value(&Vars { power, level, ..Vars::default() }).max(1) as u32)
            .saturating_mul(self.count.into())
    }
}
