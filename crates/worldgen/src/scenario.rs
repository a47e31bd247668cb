//! The ground and the items of a scenario's floor. Its monsters need the simulation, which adds them.

use tickdelve_rules::schema::{Goal, ItemKind, Scenario, Vault};
use tickdelve_rules::{Rng, Rules};

use crate::{GeneratedFloor, Item, Place, Pos, Stair, StairKind, TerrainMap};

pub(crate) fn build(
    rules: &Rules,
    place: Place,
    scenario: &Scenario,
    number: usize,
    rng: &mut Rng,
) -> GeneratedFloor {
    let (zone, branch, rows) =
        (&rules[place.zone(rules)], &rules[place.branch], &scenario.floors[number]);
    let mut floor = GeneratedFloor::empty(
        place,
        TerrainMap::blank(rows[0].chars().count() as u8, rows.len() as u8),
    );
    let has_way_down = number + 1 < scenario.floors.len() || scenario.goal == Goal::Exit;
    for (x, y, symbol) in scenario.cells(number) {
        let (pos, mark) = (Pos::new(x, y), scenario.mark(symbol));
        let is_dead_end =
            |terrain| terrain == branch.stairs_up || terrain == branch.stairs_down && !has_way_down;
        let terrain = scenario
            .terrain(rules, symbol)
            .filter(|&terrain| !is_dead_end(terrain))
            .unwrap_or(zone.ground);
        floor.map.set(pos, terrain);
        if symbol == Vault::ENTRY {
            floor.entry = pos;
        }
        if terrain == branch.stairs_down {
            floor.stairs.push(Stair {
                pos,
                way: StairKind::Down,
                number: floor.stairs.len() as u8,
                branch: None,
            });
        }
        let Some(mark) = mark else { continue };
        floor.landmarks.extend(mark.altar.map(|_| pos));
        let plain = mark.item.map(|kind| {
            Item::plain(rules, kind, if rules[rules[kind].class].stacks { mark.count } else { 1 })
        });
        let loot = mark.loot.and_then(|deeper| {
            let is_wanted =
                |kind: &ItemKind| mark.classes.is_empty() || mark.classes.contains(&kind.class);
            Item::loot(
                rules,
                rules.tuning.items.loot_depth(place.depth(rules), deeper.into()),
                rng,
                is_wanted,
            )
        });
        floor.items.extend(plain.into_iter().chain(loot).map(|item| (pos, item)));
    }
    floor
}
