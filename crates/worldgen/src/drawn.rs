//! A floor that is drawn by hand.

use tickdelve_rules::schema::Vault;
use tickdelve_rules::{Rng, Rules};

use crate::{NewFloor, NewMonster, Place, Plan, Pos, Stair, Stall, TerrainMap, Way};

pub(crate) fn build(
    rules: &Rules,
    plan: &Plan,
    place: Place,
    vault: &Vault,
    rng: &mut Rng,
) -> NewFloor {
    let (zone, branch) = (&rules[place.zone(rules)], &rules[place.branch]);
    let map = TerrainMap::blank(vault.rows[0].chars().count() as u8, vault.rows.len() as u8);
    let mut floor = NewFloor {
        place,
        map,
        entry: Pos::default(),
        stairs: Vec::new(),
        landmarks: Vec::new(),
        stalls: Vec::new(),
        monsters: Vec::new(),
        items: Vec::new(),
    };
    let mut altars: Vec<_> = rules.gods.iter().map(|(_, god)| god.altar).collect();
    rng.shuffle(&mut altars);
    for (row, y) in vault.rows.iter().zip(0..) {
        for (symbol, pos) in row.chars().zip((0..).map(|x| Pos::new(x, y))) {
            let mark = vault.legend.iter().find(|mark| mark.mark == symbol);
            let shop = mark.and_then(|mark| mark.shop);
            let landmark = shop
                .map(|shop| rules[shop].door)
                .or_else(|| mark.filter(|mark| mark.altar).and_then(|_| altars.pop()));
            let plain = || {
                rules.terrains.iter().find(|(_, terrain)| terrain.ascii == symbol).map(|(id, _)| id)
            };
            let terrain = landmark
                .or_else(|| mark.map_or_else(plain, |mark| mark.terrain))
                .unwrap_or(zone.ground);
            floor.map.set(pos, if floor.map.is_inner(pos) { terrain } else { zone.wall });
            floor.landmarks.extend(landmark.map(|_| pos));
            floor.stalls.extend(shop.map(|shop| Stall::new(rules, shop, pos, rng)));
            floor.monsters.extend(mark.and_then(|mark| mark.monster).map(|kind| NewMonster {
                kind,
                pos,
                asleep: false,
                carried: Vec::new(),
            }));
            if symbol == Vault::ENTRY {
                floor.entry = pos;
            }
            for (stair, way) in [(branch.stairs_down, Way::Down), (branch.stairs_up, Way::Up)] {
                let number = floor.stairs.iter().filter(|stair| stair.way == way).count() as u8;
                floor.stairs.extend((terrain == stair).then_some(Stair { pos, way, number }));
            }
        }
    }
    for item in plan
        .plantings
        .iter()
        .filter(|planting| planting.place == place)
        .map(|planting| planting.item.clone())
    {
        match floor
            .stalls
            .iter_mut()
            .find(|stall| rules[stall.shop].classes.contains(&rules[item.kind].class))
        {
            Some(stall) => stall.stock.push(item),
            None => floor.items.push((floor.entry, item)),
        }
    }
    floor
}
