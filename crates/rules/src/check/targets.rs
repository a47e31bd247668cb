//! Targets that no dungeon could be measured against.

use super::At;
use crate::Depth;

pub(super) fn check(at: &At<'_>) {
    let targets = &at.rules.tuning.targets;
    let exists = |depth: &Depth| (Depth(1)..=Depth::DEEPEST).contains(depth);
    for (path, (first, last)) in [
        ("targets.simple.depths", targets.simple.depths),
        ("targets.rich.depths", targets.rich.depths),
        ("targets.rivals.depths", targets.rivals.depths),
        ("targets.magical.depths", targets.magical.depths),
    ] {
        at.forbid(
            first > last || !exists(&first) || !exists(&last),
            path,
            format_args!("`depths` must run from shallow to deep, within 1 to {}", Depth::DEEPEST),
        );
    }
    at.forbid(
        !targets.duels.depths.iter().all(exists),
        "targets.duels.depths",
        format_args!("`depths` must lie within 1 to {}", Depth::DEEPEST),
    );
    for (path, backwards) in [
        ("targets.duels.foe-levels", targets.duels.foe_levels.0 > targets.duels.foe_levels.1),
        ("targets.rivals.percent", targets.rivals.percent.0 > targets.rivals.percent.1),
        ("targets.magical.percent", targets.magical.percent.0 > targets.magical.percent.1),
    ] {
        at.forbid(backwards, path, "the lower bound must come first");
    }
}
