//! Each test is a small map, a few commands and an assertion, run through the real simulation.

mod achievements;
mod affixes;
mod assassin;
mod automatic;
mod bit_grid;
mod blueprints;
mod branches;
mod charge;
mod clouds;
mod combat;
mod construct;
mod conveniences;
mod designs;
mod durations;
mod egos;
mod energy;
mod exile;
mod fair_play;
mod floors;
mod footprints;
mod forecast;
mod fork;
mod forms;
mod frame_limit;
mod frames;
mod gear;
mod gods;
mod harms;
mod hearing;
mod items;
mod loot;
mod magic;
mod modes;
mod moves;
mod parties;
mod peoples;
mod resting;
mod rhythms;
mod risks;
mod senses;
mod shared_floor;
mod sparring;
mod spectre;
mod speed;
mod spells;
mod steering_charge;
mod storing;
mod talents;
mod terrain;
mod time_magic;
mod town;
mod variants;
mod wording;

use std::sync::{Arc, LazyLock};

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Aut, ContentKind, Formula, HasTable, Id, Pack, Rules, load, prop};
use tickdelve_sim::{
    ActorId, Arena, Awareness, Build, Command, Event, PlayerId, Refusal, SharedOptions, Side,
    TraceEntry, View, World,
};
use tickdelve_worldgen::{Item, Place, Pos};

/// A post to hit, and monsters that do nothing but follow.
const PROPS: &str = r##"
[monster.post]
name = "post"
description = "It stands there."
glyph = "I"
colour = "#ffffff"
level = 1
hp = 30000
props = { rooted = true, ev = -100, regen = -100 }

[monster.follower]
extends = "post"
name = "follower"
props.rooted = false
attacks = [{ verb = "tap", damage = 0 }]

[monster.laggard]
extends = "follower"
name = "laggard"
speed = 8
"##;

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_with(""));

fn variant(name: &str) -> Arc<Rules> {
    Arc::new(
        load(&[Pack::from_text("props", PROPS), Pack::built_in(name).unwrap()])
            .into_result()
            .unwrap(),
    )
}

fn rules_with(overlay: &str) -> Arc<Rules> {
    let packs = [Pack::from_text("props", PROPS), Pack::from_text("overlay", overlay)];
    Arc::new(load(&packs).into_result().unwrap())
}

fn id<T: ContentKind>(key: &str) -> Id<T>
where
    Rules: HasTable<T>,
{
    RULES.find(key).unwrap()
}

fn item(key: &str) -> Item {
    Item::from_spec(&RULES, key).unwrap()
}

fn build(species: &str) -> Build {
    Build::new(id(species), id("fighter"))
}

const ROOM: &str = "
    ###########
    #.........#
    #.........#
    #...@A.B..#
    #.........#
    #.........#
    ###########";

#[derive(Clone)]
struct Scenario {
    arena: Arena,
    player: PlayerId,
}

impl Scenario {
    fn new(drawing: &str) -> Self {
        Self::with(drawing, &build("human"))
    }

    fn with(drawing: &str, build: &Build) -> Self {
        Self::under(RULES.clone(), drawing, build)
    }

    fn under(rules: Arc<Rules>, drawing: &str, build: &Build) -> Self {
        let mut arena = Arena::new(rules, 1.into(), drawing);
        let player = arena.add_player(build, arena.mark('@')).unwrap();
        Self { arena, player }
    }

    /// In a shared world, with the player called Ann.
    fn shared(drawing: &str, build: &Build) -> Self {
        let world = World::shared(RULES.clone(), 1.into(), SharedOptions { blow_limit: true });
        let mut arena = Arena::within(world, Place::start(&RULES), drawing);
        let player = arena.add_named("Ann".parse().unwrap(), build, arena.mark('@')).unwrap();
        Self { arena, player }
    }

    fn welcome(&mut self, name: &str, build: &Build, mark: char) -> PlayerId {
        self.arena.add_named(name.parse().unwrap(), build, self.at(mark)).unwrap()
    }

    /// Runs frames, and returns the player's events with the frame of each.
    fn run(&mut self, frames: u32) -> Vec<(u32, Event)> {
        let mut events = Vec::new();
        for frame in 0..frames {
            assert_eq!(self.arena.world.tick(), []);
            events.extend(self.view().events().iter().map(|event| (frame, event.clone())));
        }
        events
    }

    fn submit(&mut self, command: Command) {
        self.arena.world.submit(self.player, command);
    }

    /// A copy with its own luck.
    fn trial(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        copy.arena.reseed(seed);
        copy
    }

    fn view(&self) -> View<'_> {
        self.arena.world.view(self.player)
    }

    fn at(&self, mark: char) -> Pos {
        self.arena.mark(mark)
    }

    fn spawn(&mut self, key: &str, mark: char, awareness: Awareness) -> ActorId {
        let kind = self.arena.world.rules().find(key).unwrap();
        self.arena.add_monster(kind, self.at(mark), Side::Dungeon, awareness)
    }

    fn hunter(&mut self, key: &str, mark: char) -> ActorId {
        self.spawn(key, mark, Awareness::Hunting)
    }

    fn give(&mut self, key: &str) -> char {
        let rules = self.arena.world.rules().clone();
        self.arena.give(self.player, Item::from_spec(&rules, key).unwrap(), true).unwrap()
    }

    fn afflict(&mut self, status: &str, turns: i32) {
        let (me, status) =
            (self.arena.actor_of(self.player), self.arena.world.rules().find(status).unwrap());
        self.arena.inflict(me, status, turns);
    }

    fn set_hp(&mut self, hp: i32) {
        let me = self.arena.actor_of(self.player);
        self.arena.set_hp(me, hp);
    }

    /// Lets effects, as a pack would list them, befall the player.
    fn suffer(&mut self, effects: &[Effect]) {
        let me = self.arena.actor_of(self.player);
        self.arena.apply(me, effects);
    }

    fn suffer_named(&mut self, name: &str) {
        self.suffer(&[Effect::Named(self.arena.world.rules().find(name).unwrap())]);
    }

    /// The doses of a status that the player has.
    fn doses(&self, status: &str) -> u16 {
        let (view, status) = (self.view(), self.arena.world.rules().find(status).unwrap());
        view.statuses()
            .chain(view.lasting())
            .find(|active| active.id == status)
            .map_or(0, |active| active.power)
    }

    /// The points of the player's first meter, and the id of its tier.
    fn meter(&self) -> (i32, &str) {
        let (_, points, tier) = self.view().meters().next().unwrap();
        (points, &tier.id)
    }

    fn set_meter(&mut self, points: i32) {
        let meter = self.view().meters().next().unwrap().0;
        self.arena.set_meter(self.player, meter, points);
    }

    fn prop(&self, key: &str) -> i32 {
        self.view().props().get(self.arena.world.rules().find(key).unwrap())
    }

    /// The share of a harm that gets through to the player, in percent, leaving armour aside.
    fn takes(&self, harm: &str) -> i32 {
        let mut trial = self.clone();
        trial.toughen();
        trial.arena.grant(trial.player, prop::AC, -1000);
        let before = trial.view().hp();
        trial.suffer(&[Effect::Damage {
            amount: Formula::number(100),
            harm: Some(trial.arena.world.rules().find(harm).unwrap()),
        }]);
        before - trial.view().hp()
    }

    fn toughen(&mut self) {
        self.arena.grant(self.player, prop::MAX_HP, 10_000);
        self.set_hp(i32::MAX);
    }

    fn attempt(&mut self, command: Command) -> Result<(), Refusal> {
        self.arena.world.act(self.player, &command)
    }

    /// Returns the time that it took.
    fn act(&mut self, command: Command) -> Aut {
        let before = self.view().totals().aut;
        self.attempt(command).unwrap();
        Aut((self.view().totals().aut - before) as u32)
    }

    /// Runs a command to its stop, and returns the time that each action took.
    fn finish(&mut self, command: Command) -> Vec<u32> {
        let mut durations = vec![self.act(command).0];
        while self.view().is_busy() {
            assert!(durations.len() < 5000, "it never ends");
            durations.push(self.act(Command::Continue).0);
        }
        durations.retain(|&aut| aut > 0);
        durations
    }

    fn count(&self, test: impl Fn(&Event) -> bool) -> usize {
        self.view().events().iter().filter(|event| test(event)).count()
    }

    /// The energy that a monster gains from a command, and the cost of each action that it answers with.
    fn answer(&mut self, monster: ActorId, command: Command) -> (i32, Vec<i32>) {
        self.arena.trace();
        self.act(command);
        let (mut gained, mut costs) = (0, Vec::new());
        for entry in self.arena.trace() {
            match entry {
                TraceEntry::Gained { who, energy } if who == monster => gained += energy.0,
                TraceEntry::Acted { who, cost } if who == monster => costs.push(cost.0),
                _ => {}
            }
        }
        (gained, costs)
    }
}

const TRIALS: u64 = 3000;

fn mean(sample: impl Fn(u64) -> f64) -> f64 {
    (0..TRIALS).map(sample).sum::<f64>() / TRIALS as f64
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!(
        (measured - expected).abs() <= tolerance,
        "{measured} is not within {tolerance} of {expected}"
    );
}

fn absorb(item: char) -> Command {
    Command::Absorb { items: vec![item], floor: Vec::new(), force: false }
}

fn ability(id: &str) -> Command {
    Command::Ability { id: id.into(), target: None, on: None, force: true }
}

/// Each skill's aptitude, as `fighting 1 unarmed -`.
#[track_caller]
fn assert_aptitudes(view: View<'_>, table: &str) {
    let words: Vec<&str> = table.split_whitespace().collect();
    assert_eq!((RULES.skills.count(), words.len()), (33, 66));
    for pair in words.chunks(2) {
        assert_eq!(view.aptitude(id(pair[0])), pair[1].parse().ok(), "{}", pair[0]);
    }
}
