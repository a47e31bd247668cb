//! A sparring partner for the tests of moves, rhythms, talents and time magic.

use tickdelve_rules::Energy;
use tickdelve_rules::effect::Effect;
use tickdelve_sim::{Creature, PerceivedActor};

use super::*;

/// It never misses, and has no rhythm until a test gives it one.
const PARTNER: &str = r#"
    [monster.partner]
    extends = "follower"
    name = "partner"
    props.accuracy = 10000
    attacks = [{ verb = "tap", damage = 20 }]
"#;

pub(crate) fn sparring_rules(overlay: &str) -> Arc<Rules> {
    let packs = [("props", PROPS), ("partner", PARTNER), ("overlay", overlay)];
    Arc::new(load(&packs.map(|(name, text)| Pack::from_text(name, text))).into_result().unwrap())
}

pub(crate) static SPARRING: LazyLock<Arc<Rules>> = LazyLock::new(|| sparring_rules(""));

/// A player who cannot die, and one foe at `A` with no energy.
#[derive(Clone)]
pub(crate) struct Bout {
    pub(crate) scenario: Scenario,
    pub(crate) foe: ActorId,
}

impl std::ops::Deref for Bout {
    type Target = Scenario;
    fn deref(&self) -> &Scenario {
        &self.scenario
    }
}

impl std::ops::DerefMut for Bout {
    fn deref_mut(&mut self) -> &mut Scenario {
        &mut self.scenario
    }
}

impl Bout {
    pub(crate) fn new(monster: &str) -> Self {
        Self::under(&SPARRING, ROOM, &build("human"), monster)
    }

    pub(crate) fn under(rules: &Arc<Rules>, drawing: &str, build: &Build, monster: &str) -> Self {
        let mut scenario = Scenario::under(rules.clone(), drawing, build);
        scenario.toughen();
        let foe = scenario.hunter(monster, 'A');
        scenario.arena.set_energy(foe, Energy(0));
        Self { scenario, foe }
    }

    pub(crate) fn trial(&self, seed: u64) -> Self {
        Self { scenario: self.scenario.trial(seed), foe: self.foe }
    }

    pub(crate) fn foe(&self) -> Creature<'_> {
        self.view().creatures().find(|creature| creature.id() == self.foe).unwrap()
    }

    pub(crate) fn swing(&self) -> Command {
        Command::Attack { target: self.foe().pos(), force: true }
    }

    pub(crate) fn strike(&mut self) {
        let swing = self.swing();
        self.act(swing);
    }

    pub(crate) fn set_foe_energy(&mut self, energy: i32) {
        self.scenario.arena.set_energy(self.foe, Energy(energy));
    }

    pub(crate) fn wind_up(&mut self, ability: &str) {
        let ability = self.arena.world.rules().find(ability).unwrap();
        self.scenario.arena.apply(self.foe, &[Effect::WindUp(ability)]);
        assert!(self.foe().windup().is_some());
    }

    pub(crate) fn time_of(&self, command: &Command) -> String {
        self.view().time_of(command).unwrap().unwrap().mean().to_string()
    }

    /// The damage that the player's blows did during the last command, and the number that were struck.
    pub(crate) fn dealt(&self) -> (i32, usize) {
        let mine = self.view().events().iter().filter_map(|event| match event {
            Event::Hit { who: PerceivedActor::You, damage, .. } => Some(*damage),
            Event::Missed { who: PerceivedActor::You, .. } => Some(0),
            _ => None,
        });
        mine.fold((0, 0), |(sum, count), damage| (sum + damage, count + 1))
    }

    /// The same for the blows and abilities of others, on the player.
    pub(crate) fn taken(&self) -> (i32, usize) {
        let theirs = self.view().events().iter().filter_map(|event| match event {
            Event::Hit { whom: PerceivedActor::You, damage, .. }
            | Event::Hurt { who: PerceivedActor::You, damage, .. } => Some(*damage),
            Event::Missed { whom: PerceivedActor::You, .. } => Some(0),
            _ => None,
        });
        theirs.fold((0, 0), |(sum, count), damage| (sum + damage, count + 1))
    }

    /// The mean of a measure after one command.
    pub(crate) fn mean_after(&self, command: &Command, measure: fn(&Self) -> i32) -> f64 {
        mean(|seed| {
            let mut trial = self.trial(seed);
            trial.act(command.clone());
            measure(&trial).into()
        })
    }

    /// The first trial in which something happens during a command.
    pub(crate) fn lucky(&self, command: &Command, happened: impl Fn(&Self) -> bool) -> Self {
        let played = (0..500).map(|seed| {
            let mut trial = self.trial(seed);
            trial.act(command.clone());
            trial
        });
        played.into_iter().find(happened).expect("it happens in some trial")
    }

    pub(crate) fn was_parried(&self) -> bool {
        self.count(|event| matches!(event, Event::Parried { .. })) > 0
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.count(|event| matches!(event, Event::Interrupted { .. })) > 0
    }

    /// The energy that effects gave to, or took from, the player's foes during the last command.
    pub(crate) fn foe_energy_moved(&self) -> i32 {
        let moved = |event: &Event| match event {
            Event::Energy { who, amount } if *who != PerceivedActor::You => *amount,
            _ => 0,
        };
        self.view().events().iter().map(moved).sum()
    }
}
