//! The careful bot: it picks its fights, spends what it carries, and keeps itself in good order.

pub(crate) mod blueprints;
mod choices;
mod chores;
mod faith;
mod finds;
mod gear;
mod hints;
pub(crate) mod odds;
mod rest;
mod salvage;
mod shopping;
mod sidearm;
mod study;
mod supplies;
mod tactics;
mod training;
pub(crate) mod usable;

use finds::Finds;
use odds::FightEstimate;
use tactics::Tactics;
use tickdelve_rules::prop;
use tickdelve_sim::{Command, Creature, View};
use usable::{ANY_PRICE, FREE, best_for_self};

use crate::delving::{self, Descent};
use crate::worth::is_caster;
use crate::{MeterStyle, moves};

/// A companion that has been out of view for this many actions is called.
const ACTIONS_BEFORE_CALLING: u64 = 40;

#[derive(Clone, Default)]
pub(crate) struct Careful {
    pub(crate) style: Option<MeterStyle>,
    finds: Finds,
    shopping: shopping::Shopping,
    tactics: Tactics,
    hints: hints::Hints,
    resting: bool,
    /// The kills and the size of the pack when skills and spells were last found to be in order.
    skills_checked_at: Option<(u32, usize)>,
    /// The action at which it last saw or called a companion.
    accompanied_at: u64,
}

impl Careful {
    pub(crate) fn decide(&mut self, view: View<'_>, descent: &Descent) -> Option<Command> {
        let hunted = self.tactics.note_damage(view)
            || view.unseen_attacker().is_some()
            || view.foes().any(|foe| foe.is_hunting());
        if view.creatures().any(Creature::is_companion) {
            self.accompanied_at = view.totals().actions;
        }
        if view.is_busy() && view.props().has(prop::HELPLESS) {
            return Some(Command::Continue);
        }
        if view.is_busy() && !hunted {
            let rested = self.resting && !rest::would_help(view, 100);
            return Some(if rested { Command::Stop } else { Command::Continue });
        }
        let hinted = if view.rules().has_hints() && moves::next_blow(&view).is_none() {
            self.hints.follow(view)
        } else {
            None
        };
        let command = hinted.or_else(|| {
            if hunted { self.tactics.fight(view, descent) } else { self.recover(view) }
        });
        self.resting = command == Some(Command::Rest);
        command.or_else(|| self.delve(view, descent, hunted))
    }

    fn style(&self, view: View<'_>) -> MeterStyle {
        self.style.unwrap_or(if is_caster(view) { MeterStyle::High } else { MeterStyle::Swing })
    }

    fn recover(&mut self, view: View<'_>) -> Option<Command> {
        self.tactics.reset_after_kill(view);
        supplies::survive_alone(view)
            .or_else(|| self.tactics.sidearm.play(view, None))
            .or_else(|| delving::eat(view))
            .or_else(|| salvage::mend(view, self.style(view)))
            .or_else(|| salvage::top_up(view, self.style(view)))
            .or_else(|| rest::begin(view))
    }

    fn delve(&mut self, view: View<'_>, descent: &Descent, hunted: bool) -> Option<Command> {
        if view.is_exiled() {
            let way_home = best_for_self(view, ANY_PRICE, |purpose, _| purpose.returns.into());
            return way_home.or_else(|| descent.go_onward(view));
        }
        if let Some(sleeper) =
            view.threat().filter(|foe| !foe.is_hunting() && !descent.is_stalled())
        {
            return pick_fight(view, sleeper).or_else(|| descent.go_onward(view));
        }
        if !hunted
            && !descent.is_stalled()
            && let Some(command) = self.tidy(view, descent)
        {
            return Some(command);
        }
        delving::eat(view).or_else(|| descent.go_onward(view))
    }

    fn tidy(&mut self, view: View<'_>, descent: &Descent) -> Option<Command> {
        let (style, reach) = (self.style(view), descent.longest_detour());
        self.finds
            .sort_gear(view)
            .or_else(|| self.manage_skills(view))
            .or_else(|| self.call_companion(view))
            .or_else(|| faith::mend_companion(view))
            .or_else(|| blueprints::build(view))
            .or_else(|| chores::attend(view, style))
            .or_else(|| self.finds.fetch(view, style, reach))
            .or_else(|| self.shopping.next(view, reach))
            .or_else(|| faith::seek_god(view))
    }

    fn manage_skills(&mut self, view: View<'_>) -> Option<Command> {
        let now =
            Some((view.totals().kills, view.inventory().count() + view.item_offers().count()));
        let lesson = || {
            choices::choose(view)
                .or_else(|| training::adjust(view))
                .or_else(|| study::memorise(view))
        };
        let command = if self.skills_checked_at != now { lesson() } else { None };
        self.skills_checked_at = now.filter(|_| command.is_none());
        command
    }

    fn call_companion(&mut self, view: View<'_>) -> Option<Command> {
        let now = view.totals().actions;
        let lonely = view.faith().is_some() && now > self.accompanied_at + ACTIONS_BEFORE_CALLING;
        self.accompanied_at = if lonely { now } else { self.accompanied_at };
        if lonely { faith::call_companion(view) } else { None }
    }
}

/// Attacks a foe that has not noticed, or leaves it be.
fn pick_fight(view: View<'_>, sleeper: Creature<'_>) -> Option<Command> {
    let gang = view.foes().filter(|foe| foe.pos().distance(sleeper.pos()) <= 3);
    if FightEstimate::against(view, gang).loss * 100 >= view.hp() * 70 {
        let walk_on = Command::Explore { force: true };
        return delving::walk(view, walk_on.clone()).filter(|command| *command == walk_on);
    }
    let from_afar = is_caster(view) && !view.can_attack(sleeper);
    let spell = if from_afar { supplies::best_against(view, sleeper, 0, FREE) } else { None };
    spell.or_else(|| delving::fight(view))
}
