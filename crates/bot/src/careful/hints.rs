//! Uses what a pack has marked with a `hint`, for effects whose worth a bot cannot judge.

use tickdelve_rules::schema::BotHint;
use tickdelve_sim::{Command, Creature, Refusal, Risk, View};
use tickdelve_worldgen::Pos;

use super::usable::{self, ANY_PRICE};
use crate::allowed;

/// The fewest actions between two such uses, out of a fight and in one.
const PAUSES: (u64, u64) = (300, 12);
const NEARBY: i32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Hints {
    tried_at: u64,
    uses: usize,
}

impl Hints {
    pub(super) fn follow(&mut self, view: View<'_>) -> Option<Command> {
        let (now, foe) = (
            view.totals().actions,
            view.foes().filter(|foe| foe.is_hunting()).min_by_key(|foe| foe.distance()),
        );
        let is_calm = view.foes().next().is_none();
        if now < self.tried_at + if is_calm { PAUSES.0 } else { PAUSES.1 }
            || !is_calm && foe.is_none_or(|foe| foe.distance() > NEARBY)
        {
            return None;
        }
        self.tried_at = now;
        let applies = |hint| match hint {
            BotHint::Calm => is_calm,
            BotHint::Fight => !is_calm,
            BotHint::Danger => !is_calm && 2 * view.hp() < view.max_hp(),
        };
        // Out of a fight it aims at a wall, as a digger would, or else at any cell.
        let is_solid = |&pos: &Pos| view.terrain_at(pos).is_some_and(|id| view.rules()[id].solid);
        let target = foe
            .map(Creature::pos)
            .or_else(|| view.pos().neighbours().find(is_solid))
            .or(view.pos().neighbours().next());
        let hinted =
            usable::within(view, ANY_PRICE).filter(|usable| usable.usage.hint.is_some_and(applies));
        let commands = Vec::from_iter(hinted.filter_map(|usable| {
            let command =
                usable.command(view, target.filter(|_| usable.usage.aim.needs_target()), None);
            match view.check(&command) {
                Err(Refusal::NeedsItem(letters)) => {
                    usable.allowed(view, None, letters.first().copied())
                }
                Err(Refusal::Confirm(Risk::OnlyHarm)) => Some(command.forced()),
                _ => allowed(view, command),
            }
        }));
        self.uses += 1;
        commands.get(self.uses.checked_rem(commands.len())?).cloned()
    }
}
