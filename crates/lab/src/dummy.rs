//! What damage does this gear do at this depth and speed, and what would add the most to it?

use std::fmt;

use serde::Serialize;
use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Depth, Prop, prop};
use tickdelve_sim::{
    Arena, Awareness, Build, BuildError, Command, Event, FRAMES_PER_SECOND, LostBlows,
    PerceivedActor, PlayerId, Side, World,
};
use tickdelve_worldgen::Item;

use crate::Lab;
use crate::interval::Estimate;

const YARD: &str = "#### #AB# ####";
/// What each alternative adds: a haste, a blow, and a good affix of criticals.
const MORE_SPEED: i32 = 5;
const MORE_CRITICALS: i32 = 10;
/// In frames.
const LONGEST_ROUND: u32 = 600 * FRAMES_PER_SECOND;

#[derive(Clone)]
pub struct DummySetup {
    pub build: Build,
    pub depth: Depth,
    /// Each replaces the character's total.
    pub speed: Option<i32>,
    pub blows: Option<i32>,
    pub delay: Option<i32>,
    /// With a launcher, unless one is wielded already.
    pub shoot: bool,
    pub rounds: u64,
}

/// Means over whole rounds of the auto-retaliator.
#[derive(Debug, Serialize)]
pub struct Report {
    pub frames_per_turn: f64,
    pub attacks_per_round: f64,
    pub damage_per_second: f64,
    pub damage_per_round: f64,
    /// The 95% interval of `damage_per_second`.
    pub low: f64,
    pub high: f64,
    pub lost_blows: Option<LostBlows>,
    pub comparison: Vec<Alternative>,
}

#[derive(Debug, Serialize)]
pub struct Alternative {
    pub change: String,
    pub damage_per_second: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Debug, thiserror::Error)]
pub enum DummyError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("the content has no {0}")]
    Lacks(&'static str),
    #[error("this character does not keep on attacking")]
    Stalled,
}

impl Lab {
    pub fn dummy(&self, setup: &DummySetup) -> Result<Report, DummyError> {
        let (arena, player) = self.dummy_arena(setup)?;
        let is_missile = arena.world.view(player).strike().is_some_and(|strike| strike.is_missile);
        let (strikes, noun) =
            if is_missile { (prop::SHOTS, "shot") } else { (prop::BLOWS, "blow") };
        let changes = [
            (prop::SPEED, MORE_SPEED, format!("+{MORE_SPEED} speed")),
            (strikes, 1, format!("+1 {noun}")),
            (prop::CRITICAL, MORE_CRITICALS, format!("+{MORE_CRITICALS}% criticals")),
        ];
        let mut own = DummyRun::new(arena.clone(), player);
        let mut others = changes.map(|(prop, amount, change)| {
            let mut changed = arena.clone();
            changed.grant(player, prop, amount);
            (change, DummyRun::new(changed, player))
        });
        // They go round by round together, so that a drill that is stopped early has them all.
        for _ in 0..setup.rounds {
            own.play_round()?;
            others.iter_mut().try_for_each(|(_, other)| other.play_round())?;
            self.count_finished(1);
            if self.is_stopped() {
                break;
            }
        }
        let comparison = others.map(|(change, other)| {
            let Report { damage_per_second, low, high, .. } = other.report();
            Alternative { change, damage_per_second, low, high }
        });
        Ok(Report { comparison: comparison.into(), ..own.report() })
    }

    fn dummy_arena(&self, setup: &DummySetup) -> Result<(Arena, PlayerId), DummyError> {
        let rules = &*self.rules;
        let shoots = |kind: &ItemKind| {
            kind.slot.is_some() && kind.weapon.as_ref().is_some_and(|weapon| weapon.range > 0)
        };
        let mut build = setup.build.clone();
        if setup.shoot && !build.gear.iter().any(|item| shoots(&rules[item.kind])) {
            let launchers = rules.items.iter().filter(|(_, kind)| shoots(kind));
            let commonest =
                launchers.max_by_key(|(_, kind)| kind.found.map_or(0, |found| found.at(Depth(1))));
            build.gear.push(Item::plain(
                rules,
                commonest.ok_or(DummyError::Lacks("launcher"))?.0,
                1,
            ));
        }
        let dummy = rules
            .monsters
            .ids()
            .find(|&id| rules.monster_props(id).has(prop::DUMMY))
            .ok_or(DummyError::Lacks("dummy"))?;
        let mut arena = Arena::new(self.rules.clone(), self.seed.clone(), YARD);
        arena.set_pace(setup.depth);
        let player = arena.add_player(&build, arena.mark('A'))?;
        arena.add_monster(dummy, arena.mark('B'), Side::Dungeon, Awareness::Wandering);
        // Hours at the dummy would otherwise starve the character, and change what is measured.
        for appetite in
            rules[build.species].meters.iter().filter_map(|&meter| rules[meter].drain_percent)
        {
            arena.grant(player, appetite, -1000);
        }
        let mut set = |prop: Prop, total: Option<i32>| {
            let own = arena.world.view(player).props().get(prop);
            if let Some(total) = total {
                arena.grant(player, prop, total - own);
            }
        };
        set(prop::SPEED, setup.speed);
        set(prop::ATTACK_DELAY, setup.delay);
        for strikes in [prop::BLOWS, prop::SHOTS] {
            set(strikes, setup.blows.map(|blows| blows - 1));
        }
        Ok((arena, player))
    }
}

/// One character at the dummy, and its totals over the rounds that it has finished.
struct DummyRun {
    arena: Arena,
    player: PlayerId,
    rounds: u64,
    frames: u64,
    attacks: u64,
    damage: f64,
    squared_damage: f64,
}

impl DummyRun {
    fn new(mut arena: Arena, player: PlayerId) -> Self {
        let target = arena.mark('B');
        arena.world.submit(player, Command::Attack { target, force: true });
        Self { arena, player, rounds: 0, frames: 0, attacks: 0, damage: 0.0, squared_damage: 0.0 }
    }

    /// Stops in the frame that begins the next round, which is counted with that one.
    fn play_round(&mut self) -> Result<(), DummyError> {
        // The first action is made by hand, to set the auto-retaliator going, and is not counted.
        let (round, mut dealt) = (self.rounds + 2, 0.0);
        for _ in 0..LONGEST_ROUND {
            let view = self.arena.world.view(self.player);
            if view.totals().actions > round {
                self.rounds += 1;
                self.damage += dealt;
                self.squared_damage += dealt * dealt;
                return Ok(());
            }
            if view.totals().actions == round {
                self.frames += 1;
                for event in view.events() {
                    self.attacks += u64::from(matches!(
                        event,
                        Event::Hit { who: PerceivedActor::You, .. }
                            | Event::Missed { who: PerceivedActor::You, .. }
                    ));
                    if let Event::Hit { whom: PerceivedActor::Monster { .. }, damage, .. }
                    | Event::Hurt { who: PerceivedActor::Monster { .. }, damage, .. } = event
                    {
                        dealt += f64::from(*damage);
                    }
                }
            }
            self.arena.world.tick();
        }
        Err(DummyError::Stalled)
    }

    fn report(mut self) -> Report {
        let rounds = self.rounds.max(1) as f64;
        let rounds_per_second = rounds * f64::from(FRAMES_PER_SECOND) / self.frames.max(1) as f64;
        let mean = self.damage / rounds;
        let (low, high) = Estimate::mean(rounds, self.damage, self.squared_damage)
            .map_or((mean, mean), |estimate| (estimate.low, estimate.high));
        let lost_blows = self.arena.world.view(self.player).lost_blows();
        Report {
            frames_per_turn: frames_per_turn(&mut self.arena.world, self.player),
            attacks_per_round: self.attacks as f64 / rounds,
            damage_per_second: mean * rounds_per_second,
            damage_per_round: mean,
            low: low * rounds_per_second,
            high: high * rounds_per_second,
            lost_blows,
            comparison: Vec::new(),
        }
    }
}

/// Counted from the frame in which one turn ends to that in which another does.
fn frames_per_turn(world: &mut World, player: PlayerId) -> f64 {
    const TURNS: u64 = 10;
    let first = world.view(player).totals().aut / 10 + 1;
    let mut frames_until = |turn: u64| {
        (1u32..)
            .find(|_| {
                world.tick();
                world.view(player).totals().aut >= 10 * turn
            })
            .unwrap_or(0)
    };
    frames_until(first);
    f64::from(frames_until(first + TURNS)) / TURNS as f64
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} frames a turn, {} attacks and {:.1} damage a round",
            self.frames_per_turn, self.attacks_per_round, self.damage_per_round
        )?;
        self.lost_blows.iter().try_for_each(|lost| writeln!(f, "{lost}"))?;
        write!(
            f,
            "\nDamage a second (95% interval)\n  {:<16}{:>8.1}  ({:.1} to {:.1})",
            "as it is", self.damage_per_second, self.low, self.high
        )?;
        self.comparison.iter().try_for_each(|other| {
            write!(
                f,
                "\n  {:<16}{:>8.1}  ({:.1} to {:.1})",
                other.change, other.damage_per_second, other.low, other.high
            )?;
            if self.damage_per_second > 0.0 {
                let gain = 100.0 * (other.damage_per_second / self.damage_per_second - 1.0);
                write!(f, "  {gain:+.0}%")?;
            }
            Ok(())
        })
    }
}
