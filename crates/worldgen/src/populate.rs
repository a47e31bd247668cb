//! Puts monsters and loot on a floor whose terrain is finished.

use tickdelve_rules::schema::{MonsterKind, Zone};
use tickdelve_rules::{Depth, Id, Loot, Rng, Rules, Vars, prop};

use crate::floor::far_from;
use crate::item::floor_loot;
use crate::{BitGrid, Item, NewFloor, NewMonster, Plan, Pos, Way};

const MOST_MONSTERS: usize = 300;

pub(crate) struct Populator<'a> {
    rules: &'a Rules,
    floor: &'a mut NewFloor,
    zone: &'a Zone,
    depth: Depth,
    /// Where an item may lie.
    ground: BitGrid,
    /// Where no monster may start: on another, or close to where a player arrives.
    barred: BitGrid,
}

impl<'a> Populator<'a> {
    pub(crate) fn new(rules: &'a Rules, floor: &'a mut NewFloor) -> Self {
        let mut ground = floor.map.cells_where(|id| {
            let terrain = &rules[id];
            terrain.walkable() && !terrain.solid && !terrain.swallows && terrain.closes_to.is_none()
        });
        let mut barred = BitGrid::EMPTY;
        let mut keep_clear = |pos: Pos, radius: i32| {
            barred.fill(pos.offset(-radius, -radius), pos.offset(radius, radius))
        };
        if floor.place.above(rules).is_none_or(|above| above.is_town(rules)) {
            keep_clear(floor.entry, 8);
        }
        for stair in &floor.stairs {
            keep_clear(stair.pos, if stair.way == Way::Up { 3 } else { 0 });
            ground.set(stair.pos, false);
        }
        floor.landmarks.iter().for_each(|&pos| ground.set(pos, false));
        let (zone, depth) = (&rules[floor.place.zone(rules)], floor.place.depth(rules));
        Self { rules, floor, zone, depth, ground, barred }
    }

    fn vars(&self) -> Vars {
        Vars { depth: self.depth.0.into(), ..Vars::default() }
    }

    /// On the last floor of a branch, its guardian, who holds the prize.
    pub(crate) fn finale(&mut self, site: Pos, rng: &mut Rng) {
        let place = self.floor.place;
        let finale = self.rules[place.branch].finale.as_ref();
        if let Some(finale) = finale.filter(|_| place.below(self.rules).is_none()) {
            let guardian = self.floor.monsters.len();
            self.band(finale.guardian, site, true, rng);
            self.floor.monsters[guardian].carried.push(Item::plain(self.rules, finale.prize, 1));
        }
    }

    /// A monster from further down, asleep beside gear from as far down again.
    pub(crate) fn lair(&mut self, rng: &mut Rng) {
        if !rng.percent(self.zone.lairs.into()) {
            return;
        }
        let extra = self.zone.lair_depth.roll(&self.vars(), rng).clamp(0, 100) as u8;
        if let Some(prize) =
            Item::loot(self.rules, self.deeper(2 * extra), rng, |item| item.slot.is_some())
        {
            self.guard(prize, extra, rng);
        }
    }

    fn deeper(&self, extra: u8) -> Depth {
        Depth(self.depth.0.saturating_add(extra)).min(Depth::DEEPEST)
    }

    /// Lays an item far from the stairs, beside a sleeper from `extra` depths further down.
    fn guard(&mut self, prize: Item, extra: u8, rng: &mut Rng) {
        let kind = (0..5).find_map(|_| {
            self.rules
                .draw_monster(self.deeper(extra), rng)
                .filter(|&kind| self.rules[kind].habitat.is_empty())
        });
        let sites = &self.ground - &self.barred;
        let stairs: Vec<Pos> =
            self.floor.stairs.iter().map(|stair| stair.pos).chain([self.floor.entry]).collect();
        let site = far_from(&sites, &stairs, 8, rng);
        if let Some(kind) = kind.filter(|_| !sites.is_empty()) {
            self.one(kind, site, true, rng);
        }
        let beside = site.neighbours().find(|&pos| self.ground.has(pos)).unwrap_or(site);
        self.floor.items.push((beside, prize));
    }

    pub(crate) fn plantings(&mut self, plan: &Plan, rng: &mut Rng) {
        let place = self.floor.place;
        for planting in plan.plantings.iter().filter(|planting| planting.place == place) {
            if planting.guarded {
                let extra = self.zone.lair_depth.roll(&self.vars(), rng).clamp(0, 100) as u8;
                self.guard(planting.item.clone(), extra / 2, rng);
            } else {
                self.floor.items.push((
                    self.ground.pick(rng).unwrap_or(self.floor.entry),
                    planting.item.clone(),
                ));
            }
        }
    }

    pub(crate) fn monsters(&mut self, rng: &mut Rng) {
        let wanted =
            (self.zone.monsters.roll(&self.vars(), rng).max(0) as usize).min(MOST_MONSTERS);
        for _ in 0..wanted * 3 {
            if self.floor.monsters.len() >= wanted {
                break;
            }
            let natives = self.rules.native_table(self.floor.place.zone(self.rules));
            let native = rng
                .percent(self.zone.natives.into())
                .then(|| natives.draw(self.depth, rng))
                .flatten();
            let Some(kind) = native.or_else(|| self.rules.draw_monster(self.depth, rng)) else {
                return;
            };
            if let Some(site) = self.sites_for(kind).pick(rng) {
                let asleep = rng.percent(self.zone.asleep.into());
                self.band(kind, site, asleep, rng);
            }
        }
    }

    pub(crate) fn loot(&mut self, plan: &Plan, generation: u16, rng: &mut Rng) {
        let (rules, place) = (self.rules, self.floor.place);
        for loot in floor_loot(rules, plan, place, generation) {
            let artifact = match loot {
                Loot::Artifact(id)
                    if (generation == 0 || plan.options.shared)
                        && self.floor.items.iter().all(|(_, item)| item.artifact != Some(id)) =>
                {
                    plan.artifact_at(rules, id, place)
                }
                _ => None,
            };
            // The ordinary item is rolled either way, so that an artifact changes nothing else.
            let ordinary = Item::ordinary(rules, loot, self.depth, rng);
            self.floor
                .items
                .extend(self.ground.pick(rng).map(|pos| (pos, artifact.unwrap_or(ordinary))));
        }
    }

    fn sites_for(&self, kind: Id<MonsterKind>) -> BitGrid {
        match self.rules[kind].habitat.as_slice() {
            // One that never moves could plug a corridor for good.
            [] if self.rules.monster_props(kind).has(prop::ROOTED) => {
                &self.ground.interior() - &self.barred
            }
            [] => &self.ground - &self.barred,
            habitat => {
                &self.floor.map.cells_where(|terrain| habitat.contains(&terrain)) - &self.barred
            }
        }
    }

    fn band(&mut self, leader: Id<MonsterKind>, site: Pos, asleep: bool, rng: &mut Rng) {
        self.one(leader, site, asleep, rng);
        for member in &self.rules[leader].band {
            let mut near = BitGrid::from_iter([site]);
            for _ in 0..3 {
                near = &near.grown() & &self.ground;
            }
            near &= &self.sites_for(member.monster);
            for _ in 0..member.count.roll(&self.vars(), rng) {
                let Some(pos) = near.pick(rng) else { break };
                near.set(pos, false);
                self.one(member.monster, pos, asleep, rng);
            }
        }
    }

    fn one(&mut self, kind: Id<MonsterKind>, pos: Pos, asleep: bool, rng: &mut Rng) {
        let count = self.rules[kind].loot.roll(&self.vars(), rng).min(20);
        let mut carried: Vec<Item> =
            (0..count).filter_map(|_| Item::loot(self.rules, self.depth, rng, |_| true)).collect();
        for (item, &chance) in self.rules[kind].drops.iter() {
            if rng.percent(chance.into()) {
                carried.push(Item::roll(self.rules, item, self.depth, rng));
            }
        }
        let asleep = asleep && !self.rules.monster_props(kind).has(prop::SLEEPLESS);
        self.barred.set(pos, true);
        self.floor.monsters.push(NewMonster { kind, pos, asleep, carried });
    }
}
