//! Draws what lies on a floor from the loot tables.

use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Depth, Id, Loot, Rng, Rules, Vars};

use super::Item;
use super::forge::Forge;
use crate::{DungeonPlan, Place};

const MOST_ITEMS: i32 = 300;

/// Anything that is found at `depth`, and that is `wanted`.
fn draw_loot(
    rules: &Rules,
    depth: Depth,
    rng: &mut Rng,
    wanted: impl Fn(&ItemKind) -> bool,
) -> Option<Loot> {
    // A class may have nothing at this depth, or nothing that is wanted.
    (0..300).find_map(|_| {
        let class = rules.class_table().draw(rng)?;
        rules
            .loot_table(class)
            .draw(depth, rng)
            .filter(|&loot| wanted(&rules[base_of(rules, loot)]))
    })
}

/// What kinds of thing lie on a floor. They have a stream of their own, so that a plan can see
/// where each artifact first comes up without making any floor.
pub(crate) fn floor_loot<'r>(
    rules: &'r Rules,
    plan: &DungeonPlan,
    place: Place,
    generation: u16,
) -> impl Iterator<Item = Loot> + use<'r> {
    let (depth, mut rng) =
        (place.depth(rules), plan.stream(rules, place, generation, "kinds of loot"));
    let count = rules[place.zone(rules)]
        .items
        .roll(&Vars { depth: depth.0.into(), ..Vars::default() }, &mut rng);
    (0..count.min(MOST_ITEMS)).filter_map(move |_| draw_loot(rules, depth, &mut rng, |_| true))
}

fn base_of(rules: &Rules, loot: Loot) -> Id<ItemKind> {
    match loot {
        Loot::Item(kind) => kind,
        Loot::Artifact(artifact) => rules[artifact].base,
    }
}

impl Item {
    /// One of `kind`, as it is found at `depth`.
    pub fn roll(rules: &Rules, kind: Id<ItemKind>, depth: Depth, rng: &mut Rng) -> Self {
        let (entry, vars) = (&rules[kind], Vars { depth: depth.0.into(), ..Vars::default() });
        let class = &rules[entry.class];
        let count = if class.stacks || class.money {
            entry.stack.roll(&vars, rng).clamp(1, 9999)
        } else {
            1
        };
        let charges = entry.charges.as_ref().map_or(0, |charges| charges.roll(&vars, rng));
        let item = Self::plain(rules, kind, count as u16).charged(rules, charges);
        if entry.slot.is_some() { Forge::new(rules, item, depth, rng).finish() } else { item }
    }

    /// An artifact that has its place elsewhere gives way to an ordinary item of its base.
    pub(crate) fn ordinary(rules: &Rules, loot: Loot, depth: Depth, rng: &mut Rng) -> Self {
        Self::roll(rules, base_of(rules, loot), depth, rng)
    }

    /// Anything but an artifact that is found at `depth`, and that is `wanted`.
    pub fn loot(
        rules: &Rules,
        depth: Depth,
        rng: &mut Rng,
        wanted: impl Fn(&ItemKind) -> bool,
    ) -> Option<Self> {
        Some(Self::ordinary(rules, draw_loot(rules, depth, rng, wanted)?, depth, rng))
    }
}
