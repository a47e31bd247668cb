//! How often does circling a pillar open a gap before the pursuer lands a blow?

use std::fmt;

use serde::Serialize;
use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{Energy, Id, Rng};
use tickdelve_sim::{
    ActorId, Arena, Awareness, Build, BuildError, Command, Event, PerceivedActor, PlayerId, Side,
};

use crate::interval::Histogram;
use crate::{Lab, Share};

/// A chase that lasts this many steps is given up.
const LONGEST_CHASE: i32 = 500;

const ROOM: &str = "
    #######
    #.....#
    #..A..#
    #.D#B.#
    #..C..#
    #.....#
    #######";
const LAP: [char; 4] = ['A', 'B', 'C', 'D'];

#[derive(Debug, Default, Serialize)]
pub struct Chases {
    pub trials: u64,
    /// A gap opened before any blow landed.
    pub gaps: u64,
    /// Of those, the pursuer had not even swung.
    pub untouched: u64,
    /// A blow landed first. The rest were given up.
    pub blows: u64,
    /// The steps that each gap took.
    #[serde(skip)]
    steps: Histogram,
}

impl Lab {
    /// The pursuer starts adjacent, with any energy short of an action, and uses no abilities.
    pub fn pillar(
        &self,
        build: &Build,
        monster: Id<MonsterKind>,
        trials: u64,
    ) -> Result<Chases, BuildError> {
        let mut arena = Arena::new(self.rules.clone(), self.seed.clone(), ROOM);
        let player = arena.add_player(build, arena.mark(LAP[1]))?;
        let pursuer =
            arena.add_monster(monster, arena.mark(LAP[0]), Side::Dungeon, Awareness::Hunting);
        arena.disable_abilities(pursuer);
        let trial = |chases: &mut Chases, number: u64| {
            let (mut arena, mut rng) = (arena.clone(), Rng::new(self.trial_seed(number)));
            arena.set_energy(pursuer, Energy(rng.range(0, Energy::ACTION.0 - 1)));
            arena.reseed(rng.below(u64::MAX));
            chases.run(&mut arena, player, pursuer);
        };
        Ok(self.sum(trials, trial, Chases::merged))
    }
}

impl Chases {
    fn run(&mut self, arena: &mut Arena, player: PlayerId, pursuer: ActorId) {
        self.trials += 1;
        let (lap, mut has_swung) = (LAP.map(|mark| arena.mark(mark)), false);
        for steps in 1..=LONGEST_CHASE {
            let (at, Some(foe)) = (arena.world.view(player).pos(), arena.facts(pursuer)) else {
                return;
            };
            let ways = lap.into_iter().filter(|&next| next.distance(at) == 1 && next != foe.pos);
            let way = ways
                .max_by_key(|next| next.distance(foe.pos))
                .and_then(|next| at.direction_to(next));
            if way.is_none_or(|way| arena.world.act(player, &Command::step(way)).is_err()) {
                return;
            }
            let view = arena.world.view(player);
            for event in view.events() {
                match event {
                    Event::Hit { whom: PerceivedActor::You, .. } => return self.blows += 1,
                    Event::Missed { whom: PerceivedActor::You, .. } => has_swung = true,
                    _ => {}
                }
            }
            if arena.facts(pursuer).is_some_and(|foe| foe.pos.distance(view.pos()) > 1) {
                self.gaps += 1;
                self.untouched += u64::from(!has_swung);
                return *self.steps.0.entry(steps).or_default() += 1;
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.trials += other.trials;
        self.gaps += other.gaps;
        self.untouched += other.untouched;
        self.blows += other.blows;
        Self { steps: self.steps.merged(other.steps), ..self }
    }
}

impl fmt::Display for Chases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |count| Share { count, of: self.trials };
        writeln!(f, "Chases                       {:>6}", self.trials)?;
        writeln!(f, "A gap opens first            {}", share(self.gaps))?;
        writeln!(f, "  before the pursuer swings  {}", share(self.untouched))?;
        writeln!(f, "A blow lands first           {}", share(self.blows))?;
        write!(f, "Neither                      {}", share(self.trials - self.gaps - self.blows))?;
        self.steps
            .mean()
            .map_or(Ok(()), |steps| write!(f, "\nSteps to a gap, on average   {steps:.1}"))
    }
}
