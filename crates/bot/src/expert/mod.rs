//! The expert bot. It plays as the careful one does, but in a dangerous fight it tries each action
//! that it could take on forks of its view, and takes the one that turns out best.

mod candidates;
mod outlook;
mod rollout;

use tickdelve_rules::Rng;
use tickdelve_sim::{Command, Creature, Fork, View};

use crate::careful::odds::FightEstimate;
use crate::expert::candidates::Candidate;
use crate::expert::outlook::Outlook;
use crate::moves;

/// A fight is worth thinking about if it could cost this share of its health, in percent.
const LEAST_STAKES: i32 = 10;
/// Every action is tried once, and the best few are then tried this many more times.
const FINALISTS: usize = 3;
const FURTHER_TRIES: u64 = 2;
const TRIES_NEAR_DEATH: u64 = 8;
/// Another action must beat the careful one by this share of maximum health.
const MARGIN: f32 = 0.01;
/// After this many choices of its own without hurting a foe, it leaves the fight to the careful bot.
const MOST_IDLE_CHOICES: u8 = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Expert {
    /// The kills, and the least health that the foes have had since the last one.
    progress: (u32, i32),
    idle_choices: u8,
}

impl Expert {
    pub(crate) fn reconsider(&mut self, view: View<'_>, usual: Command, rng: &mut Rng) -> Command {
        let hunters = view.foes().filter(|foe| foe.is_hunting());
        if usual == Command::Continue
            || hunters.clone().all(|foe| foe.distance() > 3 && foe.windup_left().is_none())
        {
            return usual;
        }
        let stakes = FightEstimate::against(view, hunters.clone()).loss * 100 / view.hp().max(1);
        let is_stalled = !self.is_making_progress(view);
        if is_stalled || stakes < LEAST_STAKES && moves::next_blow(&view).is_none() {
            return usual;
        }
        let Some(candidates) = candidates::list(view, &usual, stakes) else { return usual };
        let best = search(view, &candidates, rng.next_u64());
        self.idle_choices += u8::from(best != 0);
        candidates[best].command.clone()
    }

    fn is_making_progress(&mut self, view: View<'_>) -> bool {
        let (kills, health) = (
            view.totals().kills,
            view.foes().filter(|foe| foe.is_hunting()).map(Creature::hp).sum(),
        );
        if kills != self.progress.0 || health < self.progress.1 || self.progress.1 == 0 {
            (self.progress, self.idle_choices) = ((kills, health), 0);
        }
        self.idle_choices < MOST_IDLE_CHOICES
    }
}

/// The index of the best candidate. The first is the careful bot's choice.
fn search(view: View<'_>, candidates: &[Candidate], seed: u64) -> usize {
    let with_dice = view.fork(seed);
    let mut on_average = with_dice.clone();
    on_average.use_averages();
    let (outlook, whole) = (Outlook::of(view), view.max_hp() as f32);
    // All are tried with the same luck, so that what differs between them is the action.
    let try_once = |start: &Fork<'_>, index: usize, number: u64| {
        let Candidate { command, price } = &candidates[index];
        let value = rollout::play(start, seed.wrapping_add(number), command, &outlook);
        value - price + if index == 0 { MARGIN * whole } else { 0.0 }
    };
    let mut tried =
        Vec::from_iter((0..candidates.len()).map(|index| (try_once(&on_average, index, 0), index)));
    tried[1..].sort_by(|a, b| b.0.total_cmp(&a.0));
    tried.truncate(1 + FINALISTS);
    // Average damage hides the chance of one bad round, which real dice show.
    let could_die =
        view.forecast(&Command::Wait.forced()).is_ok_and(|forecast| forecast.worst >= view.hp());
    let (start, tries) =
        if could_die { (&with_dice, TRIES_NEAR_DEATH) } else { (&on_average, FURTHER_TRIES) };
    let usual_value = tried[0].0;
    tried.retain(|&(value, _)| could_die || value >= usual_value - 0.05 * whole);
    if tried.len() > 1 {
        for (value, index) in &mut tried {
            let further: f32 = (1..=tries).map(|number| try_once(start, *index, number)).sum();
            *value = (*value + further) / (1 + tries) as f32;
        }
    }
    tried.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1)
}
