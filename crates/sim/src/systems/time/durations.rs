//! How long each action of a player's takes.

use tickdelve_rules::Aut;

use crate::state::action::Action;
use crate::state::actor::strike::Strike;
use crate::state::duration::Duration;
use crate::systems::character_view::CharacterView;

impl CharacterView<'_> {
    /// The one source of durations, for the clocks and for the time strip. `None` if it is free.
    pub(crate) fn duration(self, action: &Action) -> Option<Duration> {
        let (rules, time) = (self.rules, &self.rules.tuning.time);
        let aut = |aut: u8| Aut(aut.into()).fine();
        let round =
            |strike: Option<Strike<'_>>| strike.map_or(aut(time.wait), |strike| strike.delay);
        let base = match *action {
            // The action that began it has paid for it.
            Action::Use { letter, .. } if self.awaiting_item() == Some(letter) => return None,
            Action::Step(to) => {
                let percent = self
                    .terrain_at(to)
                    .map_or(100, |terrain| rules[terrain].step_percent_for(self.props()));
                self.me.step_time(rules).percent(percent)
            }
            Action::Wait => aut(time.wait),
            Action::Melee(_) => round(self.me.strike(rules, 0)),
            Action::Shoot { thrown, .. } => round(self.missile_strike(thrown)),
            Action::Stairs(_) => aut(time.stairs),
            Action::Open(_)
            | Action::Close(_)
            | Action::PickUp(_)
            | Action::Drop { .. }
            | Action::Buy(_)
            | Action::Give { .. } => aut(time.handle),
            Action::Use { .. }
            | Action::Ability { .. }
            | Action::Cast { .. }
            | Action::Worship(_)
            | Action::Absorb(_)
            | Action::Apply(_)
            | Action::Meld(_)
            | Action::Unmeld(_)
            | Action::Raise(_) => aut(time.usage),
            Action::Memorise(spell) | Action::Forget(spell) => {
                aut(time.usage).percent(100 * u32::from(rules[spell].level))
            }
            Action::PartOfGearChange(slot)
            | Action::Equip { slot, .. }
            | Action::Unequip { slot, .. } => aut(rules[slot].aut),
            Action::Train { .. }
            | Action::Ignore { .. }
            | Action::Halt(_)
            | Action::Abandon
            | Action::Party(_)
            | Action::Decline(_)
            | Action::Slow => return None,
        };
        Some(self.me.duration(base))
    }
}
