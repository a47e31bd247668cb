//! The careful bot: it picks its fights, spends what it carries, and keeps itself in good order.

mod chores;
mod gear;
mod odds;
mod study;
mod supplies;
mod tactics;

use tickdelve_rules::prop;
use tickdelve_rules::schema::Tone;
use tickdelve_sim::{Command, View};

use crate::allowed;
use crate::delving::{self, Delver};
use gear::Outfitter;
use odds::Prospect;
use tactics::Tactics;

#[derive(Clone, Default)]
pub(crate) struct Careful {
    outfitter: Outfitter,
    tactics: Tactics,
}

impl Careful {
    pub(crate) fn decide(&mut self, view: View<'_>, delver: &Delver) -> Option<Command> {
        let hunted = view.unseen_attacker().is_some() || view.foes().any(|foe| foe.is_hunting());
        if view.is_busy() && (!hunted || view.props().has(prop::HELPLESS)) {
            return Some(Command::Continue);
        }
        if hunted && let Some(command) = self.tactics.fight(view, delver) {
            return Some(command);
        }
        if !hunted {
            self.tactics.calm_down(view);
            let calm =
                supplies::survive_alone(view).or_else(|| delving::eat(view)).or_else(|| rest(view));
            if calm.is_some() {
                return calm;
            }
        }
        if let Some(sleeper) =
            view.threat().filter(|foe| !foe.is_hunting() && !delver.is_restless())
        {
            let gang = view.foes().filter(|foe| foe.pos().distance(sleeper.pos()) <= 3);
            let beatable = Prospect::against(view, gang).loss * 10 < view.hp() * 7;
            let choice = if beatable {
                Command::Fight { force: true }
            } else {
                Command::Explore { force: true }
            };
            return allowed(view, choice).or_else(|| delver.press_on(view));
        }
        let tidy = || self.outfitter.improve(view).or_else(|| chores::attend(view));
        (!hunted && !delver.is_restless())
            .then(tidy)
            .flatten()
            .or_else(|| delving::eat(view))
            .or_else(|| delver.press_on(view))
    }
}

fn rest(view: View<'_>) -> Option<Command> {
    let ailing = view.statuses().any(|status| view.rules()[status.id].tone != Tone::Good);
    (view.hp() * 100 < view.max_hp() * 85 || ailing || view.mana() * 100 < view.max_mana() * 70)
        .then(|| allowed(view, Command::Rest))?
}
