//! What damage does this gear do at this depth and speed, and what would add the most to it?

use std::fmt;

use serde::Serialize;
use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Depth, Prop, prop};
use tickdelve_sim::{
    Arena, Awareness, Build, BuildError, Command, Event, FRAMES_PER_SECOND, LostBlows, PlayerId,
    Side, Who, World,
};
use tickdelve_worldgen::Item;

use crate::Lab;
use crate::interval::Estimate;

const YARD: &str = "#### #AB# ####";
/// What each alternative adds: a haste, a blow, and a good affix of criticals.
const MORE_SPEED: i32 = 5;
const MORE_CRITICALS: i32 = 10;

#[derive(Clone)]
pub struct Drill {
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
pub enum DrillError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("the content has no {0}")]
    Lacks(&'static str),
    #[error("this character does not keep on attacking")]
    Stalled,
}

impl Lab {
    pub fn dummy(&self, drill: &Drill) -> Result<Report, DrillError> {
        let (arena, player) = self.yard(drill)?;
        let is_missile =
            arena.world.view(player).profile().strike.is_some_and(|strike| strike.is_missile);
        let (strikes, noun) =
            if is_missile { (prop::SHOTS, "shot") } else { (prop::BLOWS, "blow") };
        let changes = [
            (prop::SPEED, MORE_SPEED, format!("+{MORE_SPEED} speed")),
            (strikes, 1, format!("+1 {noun}")),
            (prop::CRITICAL, MORE_CRITICALS, format!("+{MORE_CRITICALS}% criticals")),
        ];
        let mut report = measure(arena.clone(), player, drill.rounds)?;
        for (prop, amount, change) in changes {
            let mut changed = arena.clone();
            changed.grant(player, prop, amount);
            let Report { damage_per_second, low, high, .. } =
                measure(changed, player, drill.rounds)?;
            report.comparison.push(Alternative { change, damage_per_second, low, high });
        }
        Ok(report)
    }

    fn yard(&self, drill: &Drill) -> Result<(Arena, PlayerId), DrillError> {
        let rules = &*self.rules;
        let shoots = |kind: &ItemKind| {
            kind.slot.is_some() && kind.weapon.as_ref().is_some_and(|weapon| weapon.range > 0)
        };
        let mut build = drill.build.clone();
        if drill.shoot && !build.gear.iter().any(|item| shoots(&rules[item.kind])) {
            let launchers = rules.items.iter().filter(|(_, kind)| shoots(kind));
            let commonest =
                launchers.max_by_key(|(_, kind)| kind.found.map_or(0, |found| found.at(Depth(1))));
            build.gear.push(Item::plain(
                rules,
                commonest.ok_or(DrillError::Lacks("launcher"))?.0,
                1,
            ));
        }
        let dummy = rules
            .monsters
            .ids()
            .find(|&id| rules.monster_props(id).has(prop::DUMMY))
            .ok_or(DrillError::Lacks("dummy"))?;
        let mut arena = Arena::new(self.rules.clone(), self.seed.clone(), YARD);
        arena.set_pace(drill.depth);
        let player = arena.add_player(&build, arena.mark('A'))?;
        arena.add_monster(dummy, arena.mark('B'), Side::Dungeon, Awareness::Wandering);
        // Hours at the dummy would otherwise starve the character, and change what is measured.
        rules[build.species]
            .meters
            .iter()
            .filter_map(|&meter| rules[meter].drain_percent)
            .for_each(|appetite| arena.grant(player, appetite, -1000));
        let mut set = |prop: Prop, total: Option<i32>| {
            let own = arena.world.view(player).props().get(prop);
            total.into_iter().for_each(|total| arena.grant(player, prop, total - own));
        };
        set(prop::SPEED, drill.speed);
        set(prop::ATTACK_DELAY, drill.delay);
        [prop::BLOWS, prop::SHOTS]
            .into_iter()
            .for_each(|strikes| set(strikes, drill.blows.map(|blows| blows - 1)));
        Ok((arena, player))
    }
}

/// The first round is made by hand, to set the auto-retaliator going, and is not counted.
fn measure(mut arena: Arena, player: PlayerId, rounds: u64) -> Result<Report, DrillError> {
    let (target, world) = (arena.mark('B'), &mut arena.world);
    world.submit(player, Command::Attack { target, force: true });
    let (mut frames, mut attacks, mut dealt, mut damage, mut idle) = (0u64, 0u64, 0, (0.0, 0.0), 0);
    let mut begun = 0;
    loop {
        world.tick();
        let view = world.view(player);
        let round = view.tally().actions;
        idle = if round > begun { 0 } else { idle + 1 };
        if std::mem::replace(&mut begun, round) != round && round > 2 {
            let dealt = f64::from(std::mem::take(&mut dealt));
            damage = (damage.0 + dealt, damage.1 + dealt * dealt);
        }
        if idle > 600 * FRAMES_PER_SECOND {
            return Err(DrillError::Stalled);
        }
        if round >= rounds + 2 {
            break;
        }
        frames += u64::from(round >= 2);
        for event in view.events().iter().filter(|_| round >= 2) {
            attacks += u64::from(matches!(
                event,
                Event::Hit { who: Who::You, .. } | Event::Missed { who: Who::You, .. }
            ));
            if let Event::Hit { whom: Who::Monster { .. }, damage, .. }
            | Event::Hurt { who: Who::Monster { .. }, damage, .. } = event
            {
                dealt += damage;
            }
        }
    }
    let view = world.view(player);
    let rounds_per_second = rounds as f64 * f64::from(FRAMES_PER_SECOND) / frames as f64;
    let mean = damage.0 / rounds as f64;
    let (low, high) = Estimate::mean(rounds as f64, damage.0, damage.1)
        .map_or((mean, mean), |estimate| (estimate.low, estimate.high));
    let lost_blows = view.lost_blows();
    Ok(Report {
        frames_per_turn: frames_per_turn(world, player),
        attacks_per_round: attacks as f64 / rounds as f64,
        damage_per_second: mean * rounds_per_second,
        damage_per_round: mean,
        low: low * rounds_per_second,
        high: high * rounds_per_second,
        lost_blows,
        comparison: Vec::new(),
    })
}

/// Counted from the frame in which one turn ends to that in which another does.
fn frames_per_turn(world: &mut World, player: PlayerId) -> f64 {
    const TURNS: u64 = 10;
    let first = world.view(player).tally().aut / 10 + 1;
    let mut frames_until = |turn: u64| {
        (1u32..)
            .find(|_| {
                world.tick();
                world.view(player).tally().aut >= 10 * turn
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
            let gain = 100.0
                * (other.damage_per_second / self.damage_per_second.max(f64::MIN_POSITIVE) - 1.0);
            write!(
                f,
                "\n  {:<16}{:>8.1}  ({:.1} to {:.1})  {gain:+.0}%",
                other.change, other.damage_per_second, other.low, other.high
            )
        })
    }
}
