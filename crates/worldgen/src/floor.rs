//! Builds one floor: its terrain and vaults, then its stairs, then what lives and lies there.

use serde::Serialize;
use tickdelve_rules::schema::{Layout, MonsterKind, Vault};
use tickdelve_rules::{Id, Rng, Rules, Vars};

use crate::populate::Populator;
use crate::vault::Insets;
use crate::{
    BitGrid, DungeonPlan, Item, Place, PlacedShop, Pos, Stair, TerrainMap, drawn, layout, pools,
    stairs,
};

#[derive(Clone, Debug, Serialize)]
pub struct GeneratedFloor {
    pub place: Place,
    /// `None` for one that is drawn by hand.
    pub layout: Option<Id<Layout>>,
    pub vaults: Vec<Id<Vault>>,
    pub map: TerrainMap,
    /// Where someone arrives who did not come by stairs.
    pub entry: Pos,
    pub stairs: Vec<Stair>,
    /// Cells that are worth stopping for, such as altars and entrances.
    pub landmarks: Vec<Pos>,
    #[serde(rename = "stalls")]
    pub shops: Vec<PlacedShop>,
    pub monsters: Vec<MonsterSpawn>,
    pub items: Vec<(Pos, Item)>,
    /// A sleeper from further down lies beside a prize.
    pub has_lair: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct MonsterSpawn {
    pub kind: Id<MonsterKind>,
    pub pos: Pos,
    pub asleep: bool,
    pub carried: Vec<Item>,
}

impl GeneratedFloor {
    /// With nothing on it.
    pub fn empty(place: Place, map: TerrainMap) -> Self {
        let (layout, vaults, entry, stairs, landmarks, shops, monsters, items) = Default::default();
        Self {
            place,
            layout,
            vaults,
            map,
            entry,
            stairs,
            landmarks,
            shops,
            monsters,
            items,
            has_lair: false,
        }
    }

    pub(crate) fn vars(&self, rules: &Rules) -> Vars {
        Vars {
            depth: self.place.depth(rules).0.into(),
            level: i32::from(self.place.level) + 1,
            ..Vars::default()
        }
    }

    fn remove_items_of(&mut self, rules: &Rules, challenge: &tickdelve_rules::schema::Challenge) {
        let is_allowed = |item: &Item| {
            rules.is_prize(item.kind)
                || !challenge.without.contains(&item.kind)
                    && !challenge.without_classes.contains(&rules[item.kind].class)
        };
        self.items.retain(|(_, item)| is_allowed(item));
        let carried = self.monsters.iter_mut().map(|monster| &mut monster.carried);
        for items in carried.chain(self.shops.iter_mut().map(|shop| &mut shop.stock)) {
            items.retain(is_allowed);
        }
    }

    /// The cells of its zone's plain ground.
    pub(crate) fn ground(&self, rules: &Rules) -> BitGrid {
        let ground = rules[self.place.zone(rules)].ground;
        self.map.cells_where(|terrain| terrain == ground)
    }
}

/// `generation` counts how often this place has been made anew.
pub fn generate(
    rules: &Rules,
    plan: &DungeonPlan,
    place: Place,
    generation: u16,
) -> GeneratedFloor {
    let mut floor = match plan.scenario_at(rules, place) {
        Some((scenario, number)) => crate::scenario::build(
            rules,
            place,
            scenario,
            number,
            &mut plan.stream(rules, place, generation, "loot"),
        ),
        None => generate_ordinary(rules, plan, place, generation),
    };
    for &challenge in &plan.options.challenges {
        floor.remove_items_of(rules, &rules[challenge]);
    }
    floor
}

fn generate_ordinary(
    rules: &Rules,
    plan: &DungeonPlan,
    place: Place,
    generation: u16,
) -> GeneratedFloor {
    let seed = plan.floor_seed(rules, place, generation);
    let stream = |purpose: &str| Rng::stream(seed, purpose);
    let mut rng = stream("terrain");
    if let Some(&vault) = rng.pick(&rules[place.branch].drawn) {
        return drawn::build(rules, plan, place, vault, &mut rng);
    }
    let zone = &rules[place.zone(rules)];
    let (layout, map) = layout::build(rules, zone, &mut rng);
    let mut floor = GeneratedFloor { layout: Some(layout), ..GeneratedFloor::empty(place, map) };
    let insets = Insets::lay(rules, &mut floor, &mut stream("vaults"));
    pools::add(rules, zone, place.depth(rules), &mut floor.map, &insets.cells, &mut rng);
    let sanctum = stairs::add(rules, plan, &mut floor, &insets.cells, &mut rng);
    add_altars(rules, plan, &mut floor, &insets.cells, &mut stream("altars"));
    add_shops(rules, &mut floor, &insets.cells, &mut stream("shops"));
    add_traps(rules, &mut floor, &insets.cells, &mut stream("traps"));
    let mut populator = Populator::new(rules, &mut floor);
    populator.finale(insets.throne().unwrap_or(sanctum), &mut stream("finale"));
    populator.furnish(&insets, &mut stream("furnishings"));
    populator.lair(&mut stream("lair"));
    if generation == 0 || plan.options.shared {
        populator.uniques(plan, &mut stream("uniques"));
    }
    populator.caches(&mut stream("caches"));
    populator.monsters(&mut stream("monsters"));
    populator.loot(plan, generation, &mut stream("loot"));
    if generation == 0 || plan.options.shared {
        populator.plantings(plan, &mut stream("plantings"));
    }
    floor
}

fn add_altars(
    rules: &Rules,
    plan: &DungeonPlan,
    floor: &mut GeneratedFloor,
    reserved: &BitGrid,
    rng: &mut Rng,
) {
    for &(_, god) in plan.altars.iter().filter(|altar| altar.0 == floor.place) {
        let mut ground = &floor.ground(rules) - reserved;
        ground.set(floor.entry, false);
        if let Some(pos) = ground.interior().pick(rng).or_else(|| ground.pick(rng)) {
            floor.map.set(pos, rules[god].altar);
            floor.landmarks.push(pos);
        }
    }
}

fn add_shops(rules: &Rules, floor: &mut GeneratedFloor, reserved: &BitGrid, rng: &mut Rng) {
    for (shop, &chance) in rules[floor.place.zone(rules)].shops.iter() {
        if !rng.percent(chance.into()) {
            continue;
        }
        let mut sites = (&floor.ground(rules) - reserved).interior();
        sites.set(floor.entry, false);
        if let Some(pos) = sites.pick(rng) {
            floor.map.set(pos, rules[shop].door);
            floor.landmarks.push(pos);
            floor.shops.push(PlacedShop::new(rules, shop, pos, floor.place.depth(rules), rng));
        }
    }
}

/// Each has open ground all round it, and so can be walked round.
fn add_traps(rules: &Rules, floor: &mut GeneratedFloor, reserved: &BitGrid, rng: &mut Rng) {
    let (mut sites, vars) = ((&floor.ground(rules) - reserved).interior(), floor.vars(rules));
    sites.set(floor.entry, false);
    for (terrain, count) in rules[floor.place.zone(rules)].traps.iter() {
        for _ in 0..count.roll(&vars, rng).min(40) {
            let Some(pos) = sites.pick(rng) else { return };
            for near in pos.within(1) {
                sites.set(near, false);
            }
            floor.map.set(pos, terrain);
        }
    }
}

/// Of a few random `sites`, the one furthest from all of `others`.
pub(crate) fn far_from(sites: &BitGrid, others: &[Pos], tries: usize, rng: &mut Rng) -> Pos {
    let gap = |pos: &Pos| others.iter().map(|other| other.distance(*pos)).min();
    let sites = sites.picker();
    (0..tries)
        .filter_map(|_| sites.pick(rng))
        .max_by_key(gap)
        .or(others.first().copied())
        .unwrap_or_default()
}
