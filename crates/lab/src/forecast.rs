//! Does what happens stay within the forecast?

use std::fmt;

use serde::Serialize;
use tickdelve_bot::{Bot, BotKind, Watchdog};
use tickdelve_sim::{Event, Forecast, PerceivedActor, PlayerId, TraceEntry, World, death_band};
use tickdelve_worldgen::Seed;

use crate::runs::{RunError, Starts};
use crate::{Lab, Share};

const MOST_BREACHES_SHOWN: usize = 20;

/// Counts of actions. One is in combat if a foe was hunting in view before it, or struck during it.
#[derive(Debug, Default, Serialize)]
pub struct ForecastCheck {
    pub actions: u64,
    pub in_combat: u64,
    /// Of those in combat: the forecast showed `?`, or else a foe that was out of view took part.
    pub uncertain: u64,
    pub unseen: u64,
    /// Of all the others: more damage, or another duration or number of answers, than was forecast.
    pub broken: u64,
    /// The first few of those.
    pub breaches: Vec<String>,
    /// The actions that could have been fatal, by their chance of death.
    pub bands: [DeathBand; 4],
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct DeathBand {
    pub actions: u64,
    pub deaths: u64,
    /// The sum of the chances that were forecast.
    pub expected_permille: u64,
}

impl Lab {
    /// The careful bot plays the `starts` in turn.
    pub fn audit(&self, starts: &Starts, games: u64) -> Result<ForecastCheck, RunError> {
        let audits = self.play_games(games, |number| self.audit_game(starts, number))?;
        Ok(audits.into_iter().fold(ForecastCheck::default(), ForecastCheck::merged))
    }

    fn audit_game(&self, starts: &Starts, number: u64) -> Result<Option<ForecastCheck>, RunError> {
        let Some(build) = &starts.for_game(number) else { return Ok(None) };
        let seed = Seed::new(&format!("{}-{}", self.seed, number + 1));
        let (mut world, player) = World::solo(self.rules.clone(), seed.clone(), build)?;
        let (mut bot, mut watchdog) =
            (Bot::new(BotKind::Careful, seed.number()), Watchdog::new(BotKind::Careful));
        let mut audit = ForecastCheck::default();
        while watchdog.ending(world.view(player)).is_none() {
            if self.is_stopped() {
                return Ok(None);
            }
            let view = world.view(player);
            let (command, place, aut) = (bot.decide(view), view.place(), view.totals().aut);
            let (forecast, is_hunted) =
                (view.forecast(&command), view.foes().any(|foe| foe.is_hunting()));
            let could_die = forecast.as_ref().is_ok_and(|forecast| forecast.worst >= view.hp());
            let chance = if could_die { view.death_permille(&command).ok() } else { None };
            world.trace(place);
            world
                .act(player, &command)
                .map_err(|refusal| RunError::Refused(seed.clone(), refusal))?;
            let trace = world.trace(place);
            let Some(forecast) = forecast.ok().filter(|forecast| forecast.duration.is_some())
            else {
                continue;
            };
            let outcome = Outcome::of(&world, player, &forecast, &trace, aut);
            let in_combat = is_hunted || outcome.has_stranger;
            audit.actions += 1;
            if let Some(chance) = chance {
                let band = &mut audit.bands[death_band(chance)];
                band.actions += 1;
                band.expected_permille += u64::from(chance);
                band.deaths += u64::from(
                    world.view(player).outcome().is_some_and(|outcome| outcome.killer().is_some()),
                );
            }
            audit.in_combat += u64::from(in_combat);
            if forecast.uncertain {
                audit.uncertain += u64::from(in_combat);
            } else if outcome.has_stranger {
                audit.unseen += 1;
            } else if let Some(breach) = outcome.breach {
                audit.broken += 1;
                let (view, rules) = (world.view(player), &self.rules);
                let story: Vec<_> = view
                    .events()
                    .iter()
                    .filter_map(|event| Some(tickdelve_sim::narrate(rules, event)?.text))
                    .collect();
                audit.breaches.push(format!(
                    "seed {seed}, action {}: {breach}. {}",
                    view.totals().actions,
                    story.join(" ")
                ));
            }
        }
        Ok(Some(audit))
    }
}

struct Outcome {
    has_stranger: bool,
    breach: Option<String>,
}

impl Outcome {
    fn of(
        world: &World,
        player: PlayerId,
        forecast: &Forecast,
        trace: &[TraceEntry],
        aut_before: u64,
    ) -> Self {
        let view = world.view(player);
        let is_stranger = |who: &PerceivedActor| match *who {
            PerceivedActor::Unseen => true,
            PerceivedActor::Monster { id, side, .. } => {
                side == tickdelve_sim::Side::Dungeon
                    && forecast.answers.iter().all(|answer| answer.id != id)
            }
            _ => false,
        };
        let (mut damage, mut has_stranger, mut gone) = (0, false, Vec::new());
        for event in view.events() {
            match event {
                Event::Hit { who, whom: PerceivedActor::You, damage: dealt, .. } => {
                    damage += dealt;
                    has_stranger |= is_stranger(who);
                }
                Event::Hurt { who: PerceivedActor::You, damage: dealt, .. } => damage += dealt,
                Event::Hit { who: PerceivedActor::You, whom: who, .. }
                | Event::Missed { who: PerceivedActor::You, whom: who, .. }
                | Event::Missed { who, whom: PerceivedActor::You, .. }
                | Event::Ability { who, .. }
                | Event::Does { who, .. } => has_stranger |= is_stranger(who),
                // The forecast says what a foe does if it lives, and stays what it is.
                Event::Died { who: PerceivedActor::Monster { id, .. }, .. }
                | Event::Vanished { who: PerceivedActor::Monster { id, .. } }
                | Event::Banished { who: PerceivedActor::Monster { id, .. } }
                | Event::Plunged { who: PerceivedActor::Monster { id, .. }, .. }
                | Event::Became { who: PerceivedActor::Monster { id, .. }, .. } => gone.push(*id),
                _ => {}
            }
        }
        // A blast or a signal from out of sight shows only as what it does.
        let is_unforeseen = |entry: &TraceEntry| matches!(entry, TraceEntry::AffectedArea { who } if forecast.answers.iter().all(|answer| answer.id != *who));
        let was_signalled =
            view.events().iter().any(|event| matches!(event, Event::WindsUp { .. }));
        has_stranger |= (damage > 0 || was_signalled) && trace.iter().any(is_unforeseen);
        let aut = (view.totals().aut - aut_before) as i32;
        let miscounted =
            forecast.answers.iter().filter(|answer| !gone.contains(&answer.id)).find_map(
                |answer| {
                    let count = trace
                    .iter()
                    .filter(
                        |entry| matches!(entry, TraceEntry::Acted { who, .. } if *who == answer.id),
                    )
                    .count() as i32;
                    let least = if view.creatures().any(|seen| seen.id() == answer.id)
                        && view.outcome().is_none()
                    {
                        answer.actions.low
                    } else {
                        0
                    };
                    let name = &view.rules()[answer.kind].name;
                    (!(least..=answer.actions.high).contains(&count))
                        .then(|| format!("the {name} acted {count} times, not {}", answer.actions))
                },
            );
        let span =
            forecast.duration.map(|duration| duration.range()).filter(|_| view.outcome().is_none());
        let mistimed = span
            .filter(|span| !(span.low..=span.high).contains(&aut))
            .map(|span| format!("it took {aut} aut, not {span}"));
        let underrated = (damage > forecast.worst)
            .then(|| format!("{damage} damage, over the worst of {}", forecast.worst));
        Self { has_stranger, breach: underrated.or(mistimed).or(miscounted) }
    }
}

impl ForecastCheck {
    fn merged(mut self, later: Self) -> Self {
        self.actions += later.actions;
        self.in_combat += later.in_combat;
        self.uncertain += later.uncertain;
        self.unseen += later.unseen;
        self.broken += later.broken;
        for (band, more) in self.bands.iter_mut().zip(later.bands) {
            band.actions += more.actions;
            band.deaths += more.deaths;
            band.expected_permille += more.expected_permille;
        }
        self.breaches.extend(later.breaches);
        self.breaches.truncate(MOST_BREACHES_SHOWN);
        self
    }
}

impl fmt::Display for ForecastCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |count: u64| 100.0 * count as f64 / self.in_combat.max(1) as f64;
        writeln!(f, "{} actions, {} of them in combat", self.actions, self.in_combat)?;
        writeln!(
            f,
            "In combat, {:.2}% showed ?, and in {:.2}% an unseen foe acted",
            percent(self.uncertain),
            percent(self.unseen)
        )?;
        for (name, band) in
            ["under 1%", "1% to 10%", "10% to 33%", "33% or more"].iter().zip(&self.bands)
        {
            let deaths = Share { count: band.deaths, of: band.actions };
            writeln!(
                f,
                "With a chance of death of {name}: {} actions, {} deaths, {deaths}",
                band.actions, band.deaths
            )?;
        }
        self.breaches.iter().try_for_each(|breach| writeln!(f, "{breach}"))?;
        write!(f, "Of all the others, {} went beyond the forecast", self.broken)
    }
}
