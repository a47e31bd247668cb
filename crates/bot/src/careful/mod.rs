//! The careful bot: it picks its fights, spends what it carries, and keeps itself in good order.

mod blueprints;
mod chores;
mod faith;
mod finds;
mod gear;
mod means;
mod odds;
mod rest;
mod salvage;
mod sidearm;
mod study;
mod supplies;
mod tactics;
mod training;

use tickdelve_rules::prop;
use tickdelve_sim::{Command, Creature, View};

use crate::delving::{self, Delver};
use crate::worth::is_caster;
use finds::Finds;
use means::{ANY_PRICE, FREE, best_for_self};
use odds::Prospect;
use tactics::Tactics;

/// A companion that has been out of view for this many actions is called.
const LONELY: u64 = 40;

#[derive(Clone, Default)]
pub(crate) struct Careful {
    finds: Finds,
    tactics: Tactics,
    resting: bool,
    /// The kills and the size of the pack when skills and spells were last found to be in order.
    schooled_at: Option<(u32, usize)>,
    /// The action at which it last saw or called a companion.
    accompanied_at: u64,
}

impl Careful {
    pub(crate) fn decide(&mut self, view: View<'_>, delver: &Delver) -> Option<Command> {
        let hunted = self.tactics.feel_wounds(view)
            || view.unseen_attacker().is_some()
            || view.foes().any(|foe| foe.is_hunting());
        if view.creatures().any(Creature::is_companion) {
            self.accompanied_at = view.tally().actions;
        }
        if view.is_busy() && view.props().has(prop::HELPLESS) {
            return Some(Command::Continue);
        }
        if view.is_busy() && !hunted {
            let rested = self.resting && !rest::would_help(view, 100);
            return Some(if rested { Command::Stop } else { Command::Continue });
        }
        let command = if hunted { self.tactics.fight(view, delver) } else { self.recover(view) };
        self.resting = command == Some(Command::Rest);
        command.or_else(|| self.delve(view, delver, hunted))
    }

    fn recover(&mut self, view: View<'_>) -> Option<Command> {
        self.tactics.calm_down(view);
        supplies::survive_alone(view)
            .or_else(|| self.tactics.sidearm.play(view, None))
            .or_else(|| delving::eat(view))
            .or_else(|| salvage::top_up(view))
            .or_else(|| rest::begin(view))
    }

    fn delve(&mut self, view: View<'_>, delver: &Delver, hunted: bool) -> Option<Command> {
        if view.is_exiled() {
            let way_home = best_for_self(view, ANY_PRICE, |purpose, _| purpose.returns.into());
            return way_home.or_else(|| delver.press_on(view));
        }
        if let Some(sleeper) =
            view.threat().filter(|foe| !foe.is_hunting() && !delver.is_restless())
        {
            return pick_fight(view, sleeper).or_else(|| delver.press_on(view));
        }
        (!hunted && !delver.is_restless())
            .then(|| self.tidy(view))
            .flatten()
            .or_else(|| delving::eat(view))
            .or_else(|| delver.press_on(view))
    }

    fn tidy(&mut self, view: View<'_>) -> Option<Command> {
        self.finds
            .sort_gear(view)
            .or_else(|| self.school(view))
            .or_else(|| self.call_companion(view))
            .or_else(|| faith::mend_companion(view))
            .or_else(|| blueprints::build(view))
            .or_else(|| chores::attend(view))
            .or_else(|| self.finds.fetch(view))
            .or_else(|| faith::seek_god(view))
    }

    fn school(&mut self, view: View<'_>) -> Option<Command> {
        let now = Some((view.tally().kills, view.pack().count()));
        let lesson = || training::adjust(view).or_else(|| study::memorise(view));
        let command = (self.schooled_at != now).then(lesson).flatten();
        self.schooled_at = now.filter(|_| command.is_none());
        command
    }

    fn call_companion(&mut self, view: View<'_>) -> Option<Command> {
        let now = view.tally().actions;
        let lonely = view.faith().is_some() && now > self.accompanied_at + LONELY;
        self.accompanied_at = if lonely { now } else { self.accompanied_at };
        lonely.then(|| faith::call_companion(view))?
    }
}

/// Attacks a foe that has not noticed, or leaves it be.
fn pick_fight(view: View<'_>, sleeper: Creature<'_>) -> Option<Command> {
    let gang = view.foes().filter(|foe| foe.pos().distance(sleeper.pos()) <= 3);
    if Prospect::against(view, gang).loss * 100 >= view.hp() * 70 {
        let walk_on = Command::Explore { force: true };
        return delving::walk(view, walk_on.clone()).filter(|command| *command == walk_on);
    }
    let from_afar = is_caster(view) && !view.can_attack(sleeper);
    let spell = from_afar.then(|| supplies::best_against(view, sleeper, 0, FREE)).flatten();
    spell.or_else(|| delving::fight(view))
}
