//! Sets drawings into a floor.

use tickdelve_rules::schema::{LegendEntry, Vault};
use tickdelve_rules::{Id, Rng, Rules};

use crate::{BitGrid, GeneratedFloor, Pos};

const MOST_VAULTS: i32 = 8;
const TRIES: usize = 12;

/// The vaults of one floor.
#[derive(Default)]
pub(crate) struct Insets<'r> {
    pub(crate) cells: BitGrid,
    pub(crate) spots: Vec<Spot<'r>>,
}

/// A cell that a drawing has marked.
pub(crate) struct Spot<'r> {
    pub(crate) pos: Pos,
    pub(crate) vault: Id<Vault>,
    pub(crate) mark: &'r LegendEntry,
}

impl<'r> Insets<'r> {
    /// The guardian's lair first, then the designed fights, and then the zone's other vaults.
    pub(crate) fn lay(rules: &'r Rules, floor: &mut GeneratedFloor, rng: &mut Rng) -> Self {
        let (place, mut insets) = (floor.place, Self::default());
        let finale = rules[place.branch].finale.as_ref().filter(|_| place.below(rules).is_none());
        if let Some(lair) = finale.and_then(|finale| finale.lair) {
            insets.inlay(rules, floor, lair, rng);
        }
        let zone = place.zone(rules);
        let wanted = floor.vaults.len()
            + rules[zone].encounters.roll(&floor.vars(rules), rng).clamp(0, MOST_VAULTS) as usize;
        // One that does not fit gives way to another.
        for _ in 0..TRIES {
            if floor.vaults.len() >= wanted {
                break;
            }
            let drawn = rules.encounter_table(zone).draw(place.depth(rules), rng);
            if let Some(id) = drawn.filter(|id| !floor.vaults.contains(id)) {
                insets.inlay(rules, floor, id, rng);
            }
        }
        for _ in 0..rules[zone].vaults.roll(&floor.vars(rules), rng).min(MOST_VAULTS) {
            let drawn = rules.vault_table(zone).draw(place.depth(rules), rng);
            if let Some(id) = drawn.filter(|id| !floor.vaults.contains(id)) {
                insets.inlay(rules, floor, id, rng);
            }
        }
        insets
    }

    /// Where the guardian waits.
    pub(crate) fn throne(&self) -> Option<Pos> {
        self.spots.iter().find(|spot| spot.mark.guardian).map(|spot| spot.pos)
    }

    /// A walk is cleared all round it, which joins whatever passages it cuts.
    fn inlay(
        &mut self,
        rules: &'r Rules,
        floor: &mut GeneratedFloor,
        id: Id<Vault>,
        rng: &mut Rng,
    ) {
        let (zone, (width, height)) = (&rules[floor.place.zone(rules)], rules[id].size());
        let (width, height) = (width as i32, height as i32);
        let (right, bottom) =
            (i32::from(floor.map.width) - width - 2, i32::from(floor.map.height) - height - 2);
        let walkable = floor.map.cells_where(|terrain| rules[terrain].walkable());
        for _ in (0..TRIES).take_while(|_| right >= 2 && bottom >= 2) {
            let corner = Pos::new(rng.range(2, right), rng.range(2, bottom));
            let (first, last) = (corner.offset(-1, -1), corner.offset(width, height));
            let (top_right, bottom_left) = (Pos { y: first.y, ..last }, Pos { x: first.x, ..last });
            let walk =
                [(first, top_right), (first, bottom_left), (top_right, last), (bottom_left, last)];
            if self.cells.has_any_within(first, last)
                || !walk.iter().any(|side| walkable.has_any_within(side.0, side.1))
            {
                continue;
            }
            let plot = BitGrid::rectangle(first, last);
            // A door beside the walk would have lost its wall.
            let doors = floor.map.cells_where(|terrain| terrain == zone.door);
            floor.map.paint(&(&plot | &(&(&plot.grown() & &doors) - &self.cells)), zone.ground);
            let flips = (rng.one_in(2), rng.one_in(2));
            self.stamp(rules, floor, id, |x, y| {
                corner.offset(
                    if flips.0 { width - 1 - x } else { x },
                    if flips.1 { height - 1 - y } else { y },
                )
            });
            return;
        }
    }

    /// On cells that are plain ground.
    pub(crate) fn stamp(
        &mut self,
        rules: &'r Rules,
        floor: &mut GeneratedFloor,
        id: Id<Vault>,
        place: impl Fn(i32, i32) -> Pos,
    ) {
        // Looking a symbol up is slow, and a drawing has only a few different ones.
        let (vault, mut meanings) = (&rules[id], [None; 128]);
        let ground = rules[floor.place.zone(rules)].ground;
        for (x, y, symbol) in vault.cells() {
            let look_up = || (vault.terrain(rules, symbol), vault.mark(symbol));
            let (terrain, mark) = meanings
                .get_mut(symbol as usize)
                .map_or_else(look_up, |meaning| *meaning.get_or_insert_with(look_up));
            let pos = place(x, y);
            self.cells.set(pos, true);
            if let Some(terrain) = terrain {
                floor.map.replace(pos, ground, terrain);
            }
            self.spots.extend(mark.map(|mark| Spot { pos, vault: id, mark }));
        }
        floor.vaults.push(id);
    }
}
