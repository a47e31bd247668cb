//! Puts monsters and loot on a floor whose terrain is finished.

use std::collections::BTreeMap;

use tickdelve_rules::schema::{ItemKind, MonsterKind, Zone};
use tickdelve_rules::{Depth, Formula, Id, Loot, Rng, Rules, Vars, prop};

use crate::floor::far_from;
use crate::item::floor_loot;
use crate::vault::{Insets, Spot};
use crate::{BitGrid, DungeonPlan, GeneratedFloor, Item, MonsterSpawn, Pos, StairKind};

const MOST_MONSTERS: usize = 300;
const MOST_IN_A_CACHE: i32 = 20;

pub(crate) struct Populator<'a> {
    rules: &'a Rules,
    floor: &'a mut GeneratedFloor,
    zone: &'a Zone,
    depth: Depth,
    /// Where an item may lie.
    ground: BitGrid,
    /// Where no monster may start: on another, or close to where a player arrives.
    barred: BitGrid,
}

impl<'a> Populator<'a> {
    /// No monster starts close to where a player arrives.
    pub(crate) fn new(rules: &'a Rules, floor: &'a mut GeneratedFloor) -> Self {
        let mut populator = Self::unguarded(rules, floor);
        let Self { floor, barred, .. } = &mut populator;
        let mut keep_clear = |pos: Pos, radius: i32| {
            barred.fill(pos.offset(-radius, -radius), pos.offset(radius, radius))
        };
        if floor.place.above(rules).is_none_or(|above| above.is_town(rules)) {
            keep_clear(floor.entry, 8);
        }
        for stair in &floor.stairs {
            keep_clear(stair.pos, if stair.way == StairKind::Up { 3 } else { 0 });
        }
        populator
    }

    pub(crate) fn unguarded(rules: &'a Rules, floor: &'a mut GeneratedFloor) -> Self {
        let mut ground = floor.map.cells_where(|id| {
            let terrain = &rules[id];
            terrain.walkable() && !terrain.solid && !terrain.swallows && terrain.closes_to.is_none()
        });
        let stairs = floor.stairs.iter().map(|stair| &stair.pos);
        for &pos in stairs.chain(&floor.landmarks) {
            ground.set(pos, false);
        }
        let (zone, depth) = (&rules[floor.place.zone(rules)], floor.place.depth(rules));
        let barred = BitGrid::from_iter([floor.entry]);
        Self { rules, floor, zone, depth, ground, barred }
    }

    fn vars(&self) -> Vars {
        self.floor.vars(self.rules)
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

    /// Fills the vaults as they are drawn. Nothing else is put in them afterwards.
    pub(crate) fn furnish(&mut self, insets: &Insets<'_>, rng: &mut Rng) {
        let (rules, vars, mut families) = (self.rules, self.vars(), BTreeMap::new());
        for &Spot { pos, vault, mark } in &insets.spots {
            let chance = mark.chance.roll(&vars, rng);
            if !rng.percent(chance) {
                continue;
            }
            let deeper = |by: &Formula, rng: &mut Rng| {
                Depth((vars.depth + by.roll(&vars, rng)).clamp(1, Depth::DEEPEST.0.into()) as u8)
            };
            let mut draw = |by| {
                let depth = deeper(by, rng);
                self.draw_walker(depth, rng)
            };
            let kind = mark.monster.or_else(|| match mark.foe.as_ref()? {
                by if mark.kin => *families.entry((vault, mark.mark)).or_insert_with(|| draw(by)),
                by => draw(by),
            });
            if let Some(kind) = kind.filter(|_| !self.barred.has(pos)) {
                self.one(kind, pos, !mark.awake, rng);
            }
            let is_wanted =
                |kind: &ItemKind| mark.classes.is_empty() || mark.classes.contains(&kind.class);
            let item = match (mark.item, &mark.loot) {
                (Some(kind), _) => Some(Item::roll(rules, kind, self.depth, rng)),
                (_, Some(by)) => {
                    let depth = rules.tuning.items.loot_depth(self.depth, by.roll(&vars, rng));
                    Item::loot(rules, depth, rng, is_wanted)
                }
                _ => None,
            };
            self.floor.items.extend(item.map(|item| (pos, item)));
        }
        self.ground -= &insets.cells;
        self.barred |= &insets.cells;
    }

    pub(crate) fn uniques(&mut self, plan: &DungeonPlan, rng: &mut Rng) {
        let place = self.floor.place;
        for &(_, kind) in plan.uniques.iter().filter(|unique| unique.0 == place) {
            let sites = self.sites_for(kind);
            if !sites.is_empty() {
                self.band(kind, far_from(&sites, &[self.floor.entry], 4, rng), true, rng);
            }
        }
    }

    /// A native of the zone, or else any monster of that depth.
    fn draw(&self, depth: Depth, rng: &mut Rng) -> Option<Id<MonsterKind>> {
        let natives = self.rules.native_table(self.floor.place.zone(self.rules));
        let native = rng.percent(self.zone.natives.into()).then(|| natives.draw(depth, rng));
        native.flatten().or_else(|| self.rules.draw_monster(depth, rng))
    }

    /// One that is at home on plain ground, and can follow a thief.
    fn draw_walker(&self, depth: Depth, rng: &mut Rng) -> Option<Id<MonsterKind>> {
        let walks = |&kind: &Id<MonsterKind>| {
            self.rules[kind].habitat.is_empty() && !self.rules.monster_props(kind).has(prop::ROOTED)
        };
        (0..6).find_map(|_| self.draw(depth, rng).filter(walks))
    }

    /// A monster from further down, asleep beside gear from as far down again.
    pub(crate) fn lair(&mut self, rng: &mut Rng) {
        if !rng.percent(self.zone.lairs.into()) {
            return;
        }
        let extra = self.zone.lair_depth.roll(&self.vars(), rng).clamp(0, 100) as u8;
        if let Some(prize) = Item::loot(
            self.rules,
            self.rules.tuning.items.loot_depth(self.depth, 2 * i32::from(extra)),
            rng,
            |item| item.slot.is_some(),
        ) {
            self.guard(prize, extra, rng);
        }
    }

    fn deeper(&self, extra: u8) -> Depth {
        Depth(self.depth.0.saturating_add(extra)).min(Depth::DEEPEST)
    }

    pub(crate) fn caches(&mut self, rng: &mut Rng) {
        let (rules, here) = (self.rules, self.depth);
        for cache in rules[self.floor.place.branch]
            .caches
            .iter()
            .filter(|cache| (cache.depths.0..=cache.depths.1).contains(&here))
        {
            let depth = rules.tuning.items.loot_depth(here, cache.deeper.into());
            for _ in 0..cache.count.roll(&self.vars(), rng).min(MOST_IN_A_CACHE) {
                // Not every kind can have an affix of the group.
                let item = (0..30).find_map(|_| {
                    let mut item =
                        Item::loot(rules, depth, rng, |kind| cache.classes.contains(&kind.class))?;
                    cache
                        .group
                        .is_none_or(|group| item.add_affix_of(rules, group, depth, rng))
                        .then_some(item)
                });
                let pos = far_from(&self.ground, &[self.floor.entry], 8, rng);
                self.floor.items.extend(item.map(|item| (pos, item)));
            }
        }
    }

    /// Lays an item far from the stairs, beside a sleeper from `extra` depths further down.
    fn guard(&mut self, prize: Item, extra: u8, rng: &mut Rng) {
        let kind = self.draw_walker(self.deeper(extra), rng);
        let sites = &self.ground - &self.barred;
        let stairs: Vec<Pos> =
            self.floor.stairs.iter().map(|stair| stair.pos).chain([self.floor.entry]).collect();
        let site = far_from(&sites, &stairs, 8, rng);
        if let Some(kind) = kind.filter(|_| !sites.is_empty()) {
            self.one(kind, site, true, rng);
            self.floor.has_lair = true;
        }
        let beside = site.neighbours().find(|&pos| self.ground.has(pos)).unwrap_or(site);
        self.floor.items.push((beside, prize));
    }

    pub(crate) fn plantings(&mut self, plan: &DungeonPlan, rng: &mut Rng) {
        let place = self.floor.place;
        for planting in plan.plantings.iter().filter(|planting| planting.place == place) {
            if let Some(kind) = planting.carrier {
                let site = far_from(&self.sites_for(kind), &[self.floor.entry], 8, rng);
                self.one(kind, site, true, rng);
                if let Some(carrier) = self.floor.monsters.last_mut() {
                    carrier.carried.retain(|item| item.kind != planting.item.kind);
                    carrier.carried.push(planting.item.clone());
                }
            } else if planting.guarded {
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
        // Those of vaults and lairs count toward the number, but do not leave the rest empty.
        let placed = self.floor.monsters.len();
        for _ in 0..wanted * 3 {
            if self.floor.monsters.len() >= wanted.max(placed + wanted * 2 / 3) {
                break;
            }
            let Some(kind) = self.draw(self.depth, rng) else { return };
            if let Some(site) = self.sites_for(kind).pick(rng) {
                let asleep = rng.percent(self.zone.asleep.into());
                self.band(kind, site, asleep, rng);
            }
        }
    }

    pub(crate) fn loot(&mut self, plan: &DungeonPlan, generation: u16, rng: &mut Rng) {
        let (rules, place, ground) = (self.rules, self.floor.place, self.ground.picker());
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
                .extend(ground.pick(rng).map(|pos| (pos, artifact.unwrap_or(ordinary))));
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
        self.floor.monsters.push(MonsterSpawn { kind, pos, asleep, carried });
    }
}
