//! Whether a floor is fit to play on.

use tickdelve_rules::Rules;

use crate::{BitGrid, GeneratedFloor, Pos, StairKind};

/// A way round anything smaller is a way round a pillar, and no loop.
const SMALLEST_ISLAND: u32 = 16;

impl GeneratedFloor {
    /// What could leave a player with no way on. Teleports and falls can end on any cell.
    pub fn find_defect(&self, rules: &Rules) -> Option<&'static str> {
        let on_foot = self.map.cells_where(|id| rules[id].walkable());
        let has = |ways: &[StairKind]| self.stairs.iter().any(|stair| ways.contains(&stair.way));
        let prize = rules[self.place.branch].finale.as_ref().map(|finale| finale.prize);
        let mut carried = self.monsters.iter().flat_map(|monster| &monster.carried);
        let mut standing: Vec<Pos> =
            self.monsters.iter().map(|monster| monster.pos).chain([self.entry]).collect();
        standing.sort_unstable();
        let is_last = self.place.below(rules).is_none();
        let flaws = [
            (!on_foot.has(self.entry) || !on_foot.is_connected(), "part of it is cut off"),
            (!(&on_foot - &self.map.bounds().interior()).is_empty(), "it is open at the edge"),
            (self.stairs.iter().any(|stair| !on_foot.has(stair.pos)), "a stair is buried"),
            (self.items.iter().any(|(pos, _)| !on_foot.has(*pos)), "an item is out of reach"),
            (
                if is_last { self.stairs.is_empty() } else { !has(&[StairKind::Down]) },
                "it has no way on",
            ),
            (self.place.above(rules).is_some() && !has(&[StairKind::Up]), "it has no way up"),
            (
                is_last && prize.is_some_and(|prize| carried.all(|item| item.kind != prize)),
                "its prize is missing",
            ),
            (standing.windows(2).any(|pair| pair[0] == pair[1]), "two stand on one cell"),
        ];
        flaws.into_iter().find(|flaw| flaw.0).map(|flaw| flaw.1)
    }

    /// Whether there is something large to walk right round, leaving its vaults' own walks aside.
    pub fn has_loop(&self, rules: &Rules) -> bool {
        let mut blocked = self.map.cells_where(|id| !rules[id].walkable());
        blocked -= &blocked.region(Pos::new(0, 0));
        let sizes = std::iter::from_fn(|| {
            let island: BitGrid = blocked.region(blocked.iter().next()?);
            blocked -= &island;
            Some(island.count())
        });
        sizes.filter(|&size| size >= SMALLEST_ISLAND).nth(self.vaults.len()).is_some()
    }
}
