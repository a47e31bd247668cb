//! Mistakes in terrain, branches, zones and layouts.

use super::{At, Checker, WALKABLE, of, of_any, of_tuning, own, standable, usage};
use crate::Depth;
use crate::schema::{
    Branch, ItemKind, Layout, LayoutShape, Shop, Terrain, TerrainReaction, Vault, Zone,
};

/// Creatures keep the terrain they can enter as the bits of one number.
const MOST_TERRAINS: usize = 128;

pub(super) fn check(checker: &Checker<'_>) {
    checker.each(|at, shop: &Shop| standable(at, "door", shop.door));
    checker.each(terrain);
    checker.each(branch);
    checker.each(zone);
    checker.each(layout);
}

fn terrain(at: &At<'_>, terrain: &Terrain) {
    if at.index == MOST_TERRAINS {
        let every = Vec::from_iter(at.rules.terrains.ids().map(|id| of(id, "name extends")));
        at.given(&every).forbid(
            true,
            "",
            format_args!("there may be at most {MOST_TERRAINS} terrains"),
        );
    }
    at.forbid(
        !terrain.ascii.is_ascii_graphic(),
        "ascii",
        "`ascii` must be a visible ASCII character",
    );
    at.forbid(terrain.step_percent < 100, "step-percent", "`step-percent` must be 100 or more");
    let stays_shut =
        terrain.opens_to.is_some_and(|open| at.rules[open].solid || !at.rules[open].walkable());
    at.given(terrain.opens_to.map(|open| of(open, WALKABLE)).as_slice()).forbid(
        stays_shut,
        "opens-to",
        "it must open to terrain that can be walked on",
    );
    if let Some(tread) = &terrain.tread {
        usage(at, "tread.use", &tread.usage);
        if let Some(left) = tread.leaves {
            standable(at, "tread.leaves", left);
        }
    }
    for (number, reaction) in terrain.reacts.iter().enumerate() {
        let (path, widest) = (format!("reacts.{number}"), TerrainReaction::WIDEST_BURST);
        at.forbid(
            reaction.burst > widest || reaction.conducts > 8,
            &path,
            format_args!("`burst` can be at most {widest}, and `conducts` 8"),
        );
        at.given(reaction.becomes.map(|next| of(next, "solid")).as_slice()).forbid(
            reaction.becomes.is_some_and(|next| at.rules[next].solid),
            &path,
            "it must not become solid",
        );
    }
}

fn branch(at: &At<'_>, branch: &Branch) {
    let sound = (1..=200).contains(&branch.depths.len())
        && branch.depths.iter().all(|&depth| depth <= Depth::DEEPEST);
    at.forbid(
        !sound,
        "depths",
        format_args!("a branch has 1 to 200 floors, none deeper than {}", Depth::DEEPEST),
    );
    at.forbid(branch.zones.is_empty(), "zones", "a branch needs a zone");
    at.forbid(!(1..=4).contains(&branch.stairs), "stairs", "`stairs` must be from 1 to 4");
    at.given(&[own("exile")]).forbid(
        branch.exile && branch.finale.is_some(),
        "finale",
        "a place of exile has no finale",
    );
    standable(at, "stairs-down", branch.stairs_down);
    standable(at, "stairs-up", branch.stairs_up);
    if let Some(exit) = branch.exit {
        standable(at, "exit", exit);
    }
    passages(at, branch);
}

fn passages(at: &At<'_>, branch: &Branch) {
    let rules = at.rules;
    let first = &rules[rules.tuning.start.branch];
    if let Some(entrance) = &branch.entrance {
        standable(at, "entrance.terrain", entrance.terrain);
        let is_first = rules.tuning.start.branch.index() == at.index;
        at.given(&[own("exile"), of_tuning("start.branch")]).forbid(
            is_first || branch.exile,
            "entrance",
            "neither the first branch nor a place of exile has an entrance",
        );
        let (top, bottom) = entrance.depths;
        at.given(&[of(rules.tuning.start.branch, "depths"), of_tuning("start.branch")]).warn(
            !first.depths.iter().any(|depth| (top..=bottom).contains(depth)),
            "entrance.depths",
            "the first branch has no floor at these depths, so it is never found",
        );
        let vague = entrance.tolls.iter().any(|toll| toll.item.is_none() && toll.skill.is_none());
        at.forbid(vague, "entrance.tolls", "a toll needs an `item` or a `skill`");
    }
    if let Some(seal) = branch.seal {
        let sure = rules.branches.iter().filter(|(_, side)| {
            side.entrance.as_ref().is_some_and(|entrance| entrance.chance >= 100)
        });
        let keys = sure
            .filter_map(|(_, side)| side.finale.as_ref())
            .filter(|finale| rules[finale.prize].class == seal.class);
        at.given(&[of_any::<Branch>("entrance finale template"), of_any::<ItemKind>("class")])
            .warn(
                keys.count() < seal.count.into(),
                "seal",
                "the side branches hold too few prizes to open it",
            );
    }
    for &id in &branch.drawn {
        let entries = rules[id].cells().filter(|cell| cell.2 == Vault::ENTRY).count();
        at.given(&[of(id, "rows")]).forbid(
            entries != 1,
            "drawn",
            format_args!("vault `{}` must hold one `@`", rules.key(id)),
        );
    }
}

fn zone(at: &At<'_>, zone: &Zone) {
    standable(at, "ground", zone.ground);
    let wall = &at.rules[zone.wall];
    at.given(&[of(zone.wall, WALKABLE)]).forbid(
        !wall.solid || wall.walkable(),
        "wall",
        "`wall` must be solid, and must not open",
    );
    at.given(&[of(zone.door, WALKABLE)]).forbid(
        !at.rules[zone.door].walkable(),
        "door",
        "nobody could pass this door",
    );
    at.forbid(
        zone.layouts.iter().all(|(_, &weight)| weight == 0),
        "layouts",
        "a zone needs a layout",
    );
    if let Some(shafts) = &zone.shafts {
        standable(at, "shafts.terrain", shafts.terrain);
    }
    for (number, pool) in zone.pools.iter().enumerate() {
        if let Some(shore) = pool.shore {
            standable(at, &format!("pools.{number}.shore"), shore);
        }
    }
}

fn layout(at: &At<'_>, layout: &Layout) {
    let (least, most) = (Layout::SMALLEST, Layout::LARGEST);
    at.forbid(
        !(least.0..=most.0).contains(&layout.width),
        "width",
        format_args!("`width` must be from {} to {}", least.0, most.0),
    );
    at.forbid(
        !(least.1..=most.1).contains(&layout.height),
        "height",
        format_args!("`height` must be from {} to {}", least.1, most.1),
    );
    at.given(layout.fill.map(|fill| of(fill, WALKABLE)).as_slice()).forbid(
        layout.fill.is_some_and(|fill| at.rules[fill].walkable()),
        "fill",
        "`fill` must be terrain that cannot be walked on",
    );
    let (name, value, range) = match layout.shape {
        LayoutShape::Rooms { count, .. } => ("count", count, 2..=60),
        LayoutShape::Caves { open } => ("open", open, 45..=70),
        LayoutShape::Halls { least } => ("least", least, 3..=16),
        LayoutShape::Warren { chambers } => ("chambers", chambers, 3..=60),
        LayoutShape::Maze { rooms, .. } => ("rooms", rooms, 0..=30),
        LayoutShape::Islands { count } => ("count", count, 3..=60),
        LayoutShape::Streets { block } => ("block", block, 7..=20),
        LayoutShape::Woods { thickness } => ("thickness", thickness, 10..=50),
    };
    at.forbid(
        !range.contains(&value),
        "shape",
        format_args!("`{name}` must be from {} to {}", range.start(), range.end()),
    );
}
