//! Builds one floor: its terrain, then its stairs, then what lives and lies there.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{Id, Rng, Rules};

use crate::populate::Populator;
use crate::{BitGrid, Item, Place, Plan, Pos, Stall, TerrainMap, drawn, layout, pools};

#[derive(Clone, Debug, Serialize)]
pub struct NewFloor {
    pub place: Place,
    pub map: TerrainMap,
    /// Where someone arrives who did not come by stairs.
    pub entry: Pos,
    pub stairs: Vec<Stair>,
    /// Other cells that are worth telling of, such as altars.
    pub landmarks: Vec<Pos>,
    pub stalls: Vec<Stall>,
    pub monsters: Vec<NewMonster>,
    pub items: Vec<(Pos, Item)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NewMonster {
    pub kind: Id<MonsterKind>,
    pub pos: Pos,
    pub asleep: bool,
    pub carried: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stair {
    pub pos: Pos,
    pub way: Way,
    /// It joins the stair of this number that leads back.
    pub number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Down,
    Up,
    /// Out of the dungeon, for whoever holds the branch's prize.
    Out,
    /// From a place of exile, to wherever the visitor came from.
    Back,
}

/// `generation` counts how often this place has been made anew.
pub fn generate(rules: &Rules, plan: &Plan, place: Place, generation: u16) -> NewFloor {
    let stream = |purpose: &str| plan.stream(rules, place, generation, purpose);
    if let Some(vault) = rules[place.branch].drawn {
        return drawn::build(rules, plan, place, &rules[vault], &mut stream("drawing"));
    }
    let zone = &rules[place.zone(rules)];
    let mut rng = stream("terrain");
    let mut map = layout::build(rules, zone, &mut rng);
    pools::add(rules, zone, place.depth(rules), &mut map, &mut rng);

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
    let sanctum = add_stairs(rules, &mut floor, &mut rng);
    add_altars(rules, plan, &mut floor, &mut stream("altars"));
    let mut populator = Populator::new(rules, &mut floor);
    populator.finale(sanctum, &mut stream("finale"));
    populator.lair(&mut stream("lair"));
    populator.monsters(&mut stream("monsters"));
    populator.loot(plan, generation, &mut stream("loot"));
    if generation == 0 || plan.options.shared {
        populator.plantings(plan, &mut stream("plantings"));
    }
    floor
}

/// Returns a cell far from every stair.
fn add_stairs(rules: &Rules, floor: &mut NewFloor, rng: &mut Rng) -> Pos {
    let (place, branch) = (floor.place, &rules[floor.place.branch]);
    let standable =
        floor.map.cells_where(|terrain| !rules[terrain].solid && rules[terrain].walkable());
    let ground = floor.map.cells_where(|terrain| terrain == rules[place.zone(rules)].ground);
    let roomy = &ground & &standable.interior();
    let mut sites =
        [roomy, ground].into_iter().find(|sites| sites.count() >= 40).unwrap_or(standable);
    let mut taken = Vec::new();
    let mut site = |tries: usize| {
        let pos = far_from(&sites, &taken, tries, rng);
        sites.set(pos, false);
        taken.push(pos);
        pos
    };

    floor.entry = site(1);
    let exit = branch.finale.as_ref().filter(|_| place.below(rules).is_none());
    let ways = [
        place.above(rules).map(|above| (Way::Up, branch.stairs_up, rules[above.branch].stairs)),
        place.below(rules).map(|_| (Way::Down, branch.stairs_down, branch.stairs)),
        exit.map(|finale| (Way::Out, finale.exit, 1)),
        branch.exile.then_some((Way::Back, branch.stairs_down, branch.stairs)),
    ];
    for (way, terrain, count) in ways.into_iter().flatten() {
        for number in 0..count {
            let pos = if way == Way::Up && number == 0 { floor.entry } else { site(4) };
            floor.map.set(pos, terrain);
            floor.stairs.push(Stair { pos, way, number });
        }
    }
    site(12)
}

fn add_altars(rules: &Rules, plan: &Plan, floor: &mut NewFloor, rng: &mut Rng) {
    for &(_, god) in plan.altars.iter().filter(|altar| altar.0 == floor.place) {
        let mut ground =
            floor.map.cells_where(|terrain| terrain == rules[floor.place.zone(rules)].ground);
        ground.set(floor.entry, false);
        if let Some(pos) = ground.interior().pick(rng).or_else(|| ground.pick(rng)) {
            floor.map.set(pos, rules[god].altar);
            floor.landmarks.push(pos);
        }
    }
}

/// Of a few random `sites`, the one furthest from all of `others`.
pub(crate) fn far_from(sites: &BitGrid, others: &[Pos], tries: usize, rng: &mut Rng) -> Pos {
    let gap = |pos: &Pos| others.iter().map(|other| other.distance(*pos)).min();
    (0..tries)
        .filter_map(|_| sites.pick(rng))
        .max_by_key(gap)
        .or(others.first().copied())
        .unwrap_or_default()
}
