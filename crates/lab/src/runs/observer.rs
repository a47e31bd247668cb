//! What is noted of a game while it is played, beyond how it ends.

use std::collections::BTreeMap;

use serde::Serialize;
use tickdelve_rules::Rules;
use tickdelve_rules::schema::{LegendEntry, Vault};
use tickdelve_sim::{Command, Outcome, PlayerId, View, World};
use tickdelve_worldgen::{GeneratedFloor, Place, generate};

use super::counters::{CounterTracker, Counters};
use super::death::{DamageLog, Death};
use super::entries::{EntryCounts, EntryTracker};
use crate::runs::tempo::TempoTracker;

/// How many floors count as the opening, for a scare and for a find.
const SCARE_FLOORS: usize = 2;
const FIND_FLOORS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Notes {
    /// It fell below half health on its first two floors.
    pub early_scare: bool,
    /// The seed's first three floors hold an altar, an artifact or a blueprint.
    pub early_find: bool,
    /// It died with no action since it was at full health.
    pub sudden_death: bool,
    /// Those visited, and of them those where it saw a fearsome foe, or a prize lay guarded.
    pub floors: u32,
    pub feared_floors: u32,
    pub prize_floors: u32,
    /// Its lowest health on each, in percent, summed.
    pub lowest_health: u32,
}

#[derive(Default)]
pub(super) struct Observer {
    clock: TierClock,
    deeds: CounterTracker,
    tempo: TempoTracker,
    damage: DamageLog,
    /// Kept only if some entries are watched.
    entries: Option<EntryTracker>,
    /// In the order of their first visits, except that the current one is last.
    stays: Vec<FloorVisit>,
    early_scare: bool,
    was_whole: bool,
    sudden_death: bool,
}

pub(super) struct Observations {
    pub(super) tiers: TierTimes,
    pub(super) deeds: Counters,
    pub(super) notes: Notes,
    pub(super) death: Option<Death>,
    pub(super) entries: EntryCounts,
}

struct FloorVisit {
    place: Place,
    lowest_health: i32,
    feared: bool,
}

impl Observer {
    pub(super) fn new(watches_entries: bool) -> Self {
        Self { entries: watches_entries.then(EntryTracker::default), ..Self::default() }
    }

    pub(super) fn before(&mut self, world: &World, player: PlayerId, command: &Command) {
        if let Some(entries) = &mut self.entries {
            entries.before(world, player, command);
        }
    }

    /// For each new set of events.
    pub(super) fn hear(&mut self, view: View<'_>) {
        self.deeds.hear(view);
        self.damage.hear(view);
        if let Some(entries) = &mut self.entries {
            entries.hear(view);
        }
    }

    /// For after each command.
    pub(super) fn observe(&mut self, view: View<'_>, command: &Command) {
        self.clock.tick(view);
        self.tempo.observe(view, command);
        self.deeds.observe(view);
        let place = view.place();
        if self.stays.last().is_none_or(|stay| stay.place != place) {
            let earlier = self.stays.iter().position(|stay| stay.place == place);
            let stay = earlier.map(|at| self.stays.remove(at));
            self.stays.push(stay.unwrap_or(FloorVisit {
                place,
                lowest_health: 100,
                feared: false,
            }));
        }
        let health = (100 * i64::from(view.hp().max(0)) / i64::from(view.max_hp().max(1))) as i32;
        self.early_scare |= health < 50 && self.stays.len() <= SCARE_FLOORS;
        self.sudden_death = self.was_whole && matches!(view.outcome(), Some(Outcome::Died(_)));
        self.was_whole = view.hp() >= view.max_hp();
        if let Some(stay) = self.stays.last_mut() {
            stay.lowest_health = stay.lowest_health.min(health);
            stay.feared = stay.feared || view.foes().any(|foe| foe.is_unusually_strong());
        }
    }

    pub(super) fn finish(
        mut self,
        world: &World,
        player: PlayerId,
        watched: &[String],
    ) -> Observations {
        let (view, rules) = (world.view(player), &**world.rules());

        let floor = |place| generate(rules, world.plan(), place, 0);
        let stays = || self.stays.iter().filter(|stay| !stay.place.is_town(rules));
        let mut opening = Place::all(rules, rules.tuning.start.branch).take(FIND_FLOORS);
        let notes = Notes {
            early_scare: self.early_scare,
            early_find: opening.any(|place| has_defining_find(rules, &floor(place))),
            sudden_death: self.sudden_death,
            floors: stays().count() as u32,
            feared_floors: stays().filter(|stay| stay.feared).count() as u32,
            prize_floors: stays()
                .filter(|stay| has_guarded_prize(rules, &floor(stay.place)))
                .count() as u32,
            lowest_health: stays().map(|stay| stay.lowest_health as u32).sum(),
        };
        if let Some(entries) = &mut self.entries {
            entries.look_over(world, player);
            for stay in &self.stays {
                entries.visit(rules, &floor(stay.place));
            }
        }
        let mut counters = self.deeds.finish(view);
        counters.extend(self.tempo.finish(view));
        let entries =
            self.entries.map(|entries| entries.finish(rules, watched)).unwrap_or_default();
        Observations {
            tiers: self.clock.times(view),
            deeds: counters,
            notes,
            death: self.damage.finish(view),
            entries,
        }
    }
}

fn has_defining_find(rules: &Rules, floor: &GeneratedFloor) -> bool {
    let mut landmarks = floor.landmarks.iter().filter_map(|&pos| floor.map.at(pos));
    let mut items = floor.items.iter().map(|(_, item)| item);
    landmarks.any(|terrain| rules.gods.iter().any(|(_, god)| god.altar == terrain))
        || items.any(|item| item.artifact.is_some() || rules[item.kind].blueprint.is_some())
}

/// A prize from further down, with a guard from further down.
fn has_guarded_prize(rules: &Rules, floor: &GeneratedFloor) -> bool {
    let is_deeper = |extra: &Option<tickdelve_rules::Formula>| {
        extra.as_ref().is_some_and(|extra| extra.range(&Default::default()).low > 0)
    };
    let has = |vault: &Vault, test: &dyn Fn(&LegendEntry) -> bool| {
        vault.cells().filter_map(|cell| vault.mark(cell.2)).any(test)
    };
    let mut vaults = floor.vaults.iter().map(|&id| &rules[id]);
    floor.has_lair
        || vaults.any(|vault| {
            has(vault, &|mark| is_deeper(&mark.foe)) && has(vault, &|mark| is_deeper(&mark.loot))
        })
}

/// By meter, for each third of the descent, the aut spent in each tier.
pub type TierTimes = BTreeMap<String, [BTreeMap<String, u64>; 3]>;

/// Times a game's meters, without making a string for each action.
#[derive(Default)]
struct TierClock {
    /// By meter, third and tier.
    aut: BTreeMap<(usize, usize, usize), u64>,
    counted: u64,
}

impl TierClock {
    /// The time since the last call goes to the tiers and the third that the player is now in.
    fn tick(&mut self, view: View<'_>) {
        let passed = view.totals().aut - std::mem::replace(&mut self.counted, view.totals().aut);
        let third = usize::from(view.depth().0.saturating_sub(1) / 33).min(2);
        for (nth, (id, points, _)) in view.meters().enumerate().filter(|_| passed > 0) {
            let tier = view.rules()[id].tier_index(points, view.level());
            *self.aut.entry((nth, third, tier)).or_default() += passed;
        }
    }

    fn times(self, view: View<'_>) -> TierTimes {
        let (rules, mut times) = (view.rules(), TierTimes::new());
        for ((nth, third, tier), aut) in self.aut {
            let Some((meter, ..)) = view.meters().nth(nth) else { continue };
            times.entry(rules.key(meter).to_owned()).or_default()[third]
                .insert(rules[meter].tiers[tier].id.clone(), aut);
        }
        times
    }
}
