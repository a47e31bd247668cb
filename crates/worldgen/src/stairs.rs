//! The ways on and off a floor.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Branch, Terrain};
use tickdelve_rules::{Depth, Id, Rng, Rules};

use crate::floor::far_from;
use crate::{BitGrid, DungeonPlan, GeneratedFloor, Place, Pos};

/// Stairs need this many cells to choose from, or else take less roomy ones too.
const FEWEST_SITES: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stair {
    pub pos: Pos,
    pub way: StairKind,
    /// It joins the stair of this number that leads back.
    pub number: u8,
    /// The side branch that it enters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<Id<Branch>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StairKind {
    Down,
    Up,
    /// Out of the dungeon, for whoever holds the prize of the first branch.
    Out,
    /// From a place of exile to wherever the visitor came from, or from a one-way branch to its entrance.
    Back,
    /// Into a side branch.
    Side,
    /// Several floors down, to no stair.
    Shaft,
}

impl Stair {
    /// The depth that it leads down to, from the floor that it is on.
    pub fn depth_below(self, rules: &Rules, from: Place) -> Option<Depth> {
        let to = match self.way {
            StairKind::Down => from.below(rules),
            StairKind::Side => self.branch.map(|branch| Place { branch, level: 0 }),
            StairKind::Shaft => from.shaft_destination(rules),
            StairKind::Up | StairKind::Out | StairKind::Back => None,
        };
        Some(to?.depth(rules))
    }
}

/// Some stairs that a floor is to have.
pub(crate) struct Flight {
    pub(crate) way: StairKind,
    pub(crate) terrain: Id<Terrain>,
    count: u8,
    branch: Option<Id<Branch>>,
}

/// All but shafts, which lie where the zone has them.
pub(crate) fn flights(rules: &Rules, plan: &DungeonPlan, place: Place) -> Vec<Flight> {
    let (branch, below) = (&rules[place.branch], place.below(rules));
    let flight = |way, terrain, count| Flight { way, terrain, count, branch: None };
    let is_side = branch.entrance.is_some();
    let up = match place.above(rules) {
        Some(above) => Some(rules[above.branch].stairs),
        None => (is_side && !branch.one_way).then_some(1),
    };
    let own = [
        up.map(|count| flight(StairKind::Up, branch.stairs_up, count)),
        (is_side && branch.one_way && branch.exit.is_none())
            .then(|| flight(StairKind::Back, branch.stairs_up, 1)),
        below.map(|_| flight(StairKind::Down, branch.stairs_down, branch.stairs)),
        branch.exit.filter(|_| below.is_none()).map(|exit| flight(StairKind::Out, exit, 1)),
        branch.exile.then(|| flight(StairKind::Back, branch.stairs_down, branch.stairs)),
    ];
    let sides = plan.gates().iter().filter(|gate| gate.place == place).filter_map(|gate| {
        let terrain = rules[gate.branch].entrance.as_ref()?.terrain;
        Some(Flight { branch: Some(gate.branch), ..flight(StairKind::Side, terrain, 1) })
    });
    own.into_iter().flatten().chain(sides).collect()
}

impl GeneratedFloor {
    pub(crate) fn add_stair(&mut self, flight: &Flight, pos: Pos) {
        let Flight { way, terrain, branch, .. } = *flight;
        let alike = self.stairs.iter().filter(|stair| (stair.way, stair.branch) == (way, branch));
        self.stairs.push(Stair { pos, way, number: alike.count() as u8, branch });
        self.landmarks.extend(branch.map(|_| pos));
        self.map.set(pos, terrain);
    }
}

/// Keeps clear of what is `reserved`. Returns a cell far from every stair.
pub(crate) fn add(
    rules: &Rules,
    plan: &DungeonPlan,
    floor: &mut GeneratedFloor,
    reserved: &BitGrid,
    rng: &mut Rng,
) -> Pos {
    let place = floor.place;
    let standable = floor.map.cells_where(|id| !rules[id].solid && rules[id].walkable());
    let ground = &floor.ground(rules) - &reserved.grown().grown();
    let roomy = &ground & &standable.interior();
    let mut sites = [roomy, ground]
        .into_iter()
        .find(|sites| sites.count() >= FEWEST_SITES)
        .unwrap_or_else(|| &standable - reserved);

    let mut flights = flights(rules, plan, place);
    if let Some(shafts) = rules[place.zone(rules)]
        .shafts
        .as_ref()
        .filter(|_| place.shaft_destination(rules).is_some())
    {
        let count = shafts.count.roll(&floor.vars(rules), rng).clamp(0, 8) as u8;
        flights.push(Flight {
            way: StairKind::Shaft,
            terrain: shafts.terrain,
            count,
            branch: None,
        });
    }
    let mut taken = Vec::new();
    let mut site = |tries: usize| {
        let pos = far_from(&sites, &taken, tries, rng);
        sites.set(pos, false);
        taken.push(pos);
        pos
    };
    floor.entry = site(1);
    for flight in &flights {
        for number in 0..flight.count {
            let pos = match flight.way {
                StairKind::Up if number == 0 => floor.entry,
                // A flight for one's life should be a long one.
                StairKind::Down | StairKind::Out if rules[place.branch].one_way => site(12),
                _ => site(4),
            };
            floor.add_stair(flight, pos);
        }
    }
    site(12)
}
