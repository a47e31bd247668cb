//! One item, or one stack of like items, and how loot is rolled.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Depth, Formula, Id, Rng, Rules, Vars};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Id<ItemKind>,
    pub count: u16,
    #[serde(default)]
    pub charges: u16,
    /// Its enchantment.
    #[serde(default)]
    pub plus: i8,
}

impl Item {
    /// Unenchanted, and with its average number of charges.
    pub fn plain(rules: &Rules, kind: Id<ItemKind>, count: u16) -> Self {
        let charges =
            rules[kind].charges.as_ref().map_or(0, |charges| charges.value(&Vars::default()));
        Self { kind, count, charges: charges.clamp(0, 999) as u16, plus: 0 }
    }

    /// One of `kind`, as it is found at `depth`.
    pub fn roll(rules: &Rules, kind: Id<ItemKind>, depth: Depth, rng: &mut Rng) -> Self {
        let entry = &rules[kind];
        let vars = Vars { depth: depth.0.into(), ..Vars::default() };
        let mut roll =
            |formula: Option<&Formula>| formula.map_or(0, |formula| formula.roll(&vars, rng));
        let most = i32::from(rules.tuning.combat.max_plus).abs();
        let class = &rules[entry.class];
        let stack = if class.stacks || class.money { roll(Some(&entry.stack)) } else { 1 };
        Self {
            kind,
            count: stack.clamp(1, 9999) as u16,
            charges: roll(entry.charges.as_ref()).clamp(0, 999) as u16,
            plus: roll(entry.plus.as_ref().or(class.plus.as_ref())).clamp(-most, most) as i8,
        }
    }

    /// Anything that is found at `depth`.
    pub fn loot(rules: &Rules, depth: Depth, rng: &mut Rng) -> Option<Self> {
        Self::loot_where(rules, depth, rng, |_| true)
    }

    pub(crate) fn loot_where(
        rules: &Rules,
        depth: Depth,
        rng: &mut Rng,
        wanted: impl Fn(&ItemKind) -> bool,
    ) -> Option<Self> {
        // A class may have nothing at this depth, or nothing that is wanted.
        (0..30).find_map(|_| {
            let class =
                rng.weighted(rules.classes.iter().map(|(id, class)| (id, class.share.into())))?;
            let kind =
                rules.loot_table(class).draw(depth, rng).filter(|&kind| wanted(&rules[kind]))?;
            Some(Self::roll(rules, kind, depth, rng))
        })
    }

    pub fn stacks_with(&self, other: &Self, rules: &Rules) -> bool {
        self.kind == other.kind
            && self.plus == other.plus
            && rules[rules[self.kind].class].stacks
            && self.count.checked_add(other.count).is_some()
    }

    /// In tenths of a kilogram.
    pub fn weight(&self, rules: &Rules) -> u32 {
        u32::from(rules[self.kind].weight) * u32::from(self.count)
    }
}
