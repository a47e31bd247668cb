//! A floor that is drawn by hand.

use tickdelve_rules::schema::Vault;
use tickdelve_rules::{Id, Rng, Rules};

use crate::populate::Populator;
use crate::vault::Insets;
use crate::{DungeonPlan, GeneratedFloor, Place, PlacedShop, Pos, TerrainMap, stairs};

pub(crate) fn build(
    rules: &Rules,
    plan: &DungeonPlan,
    place: Place,
    id: Id<Vault>,
    rng: &mut Rng,
) -> GeneratedFloor {
    let (zone, branch, (width, height)) =
        (&rules[place.zone(rules)], &rules[place.branch], rules[id].size());
    let mut floor = GeneratedFloor::empty(place, TerrainMap::blank(width as u8, height as u8));
    let (bounds, mut insets) = (floor.map.bounds(), Insets::default());
    floor.map.paint(&bounds, zone.ground);
    insets.stamp(rules, &mut floor, id, Pos::new);
    floor.map.paint(&(&bounds - &bounds.interior()), zone.wall);
    let entry = rules[id].cells().find(|cell| cell.2 == Vault::ENTRY);
    floor.entry = entry.map_or_else(Pos::default, |(x, y, _)| Pos::new(x, y));

    // Stairs that are drawn and would lead nowhere from this floor are left out.
    let sketched = floor.map.clone();
    let drawn_stairs =
        sketched.cells_where(|terrain| [branch.stairs_down, branch.stairs_up].contains(&terrain));
    floor.map.paint(&drawn_stairs, zone.ground);
    for flight in stairs::flights(rules, plan, place) {
        for pos in sketched.cells_where(|terrain| terrain == flight.terrain).iter() {
            floor.add_stair(&flight, pos);
        }
    }

    let mut altars: Vec<_> = rules.gods.iter().map(|(_, god)| god.altar).collect();
    rng.shuffle(&mut altars);
    insets.spots.retain(|spot| floor.map.is_inner(spot.pos));
    for spot in &insets.spots {
        let door = spot.mark.shop.map(|shop| rules[shop].door);
        if let Some(landmark) = door.or_else(|| if spot.mark.altar { altars.pop() } else { None }) {
            floor.map.set(spot.pos, landmark);
            floor.landmarks.push(spot.pos);
        }
        floor.shops.extend(
            spot.mark
                .shop
                .map(|shop| PlacedShop::new(rules, shop, spot.pos, place.depth(rules), rng)),
        );
    }
    let mut populator = Populator::unguarded(rules, &mut floor);
    if let Some(throne) = insets.throne() {
        populator.finale(throne, rng);
    }
    populator.caches(rng);
    populator.furnish(&insets, rng);

    for planting in plan.plantings.iter().filter(|planting| planting.place == place) {
        let item = planting.item.clone();
        match floor
            .shops
            .iter_mut()
            .find(|stall| rules[stall.shop].classes.contains(&rules[item.kind].class))
        {
            Some(stall) => stall.stock.push(item),
            None => floor.items.push((floor.entry, item)),
        }
    }
    floor
}
