//! How long each action of a player's takes.

use tickdelve_rules::schema::Usage;
use tickdelve_rules::{Aut, Energy, FineAut, prop};

use crate::state::action::Action;
use crate::state::actor::strike::Strike;
use crate::state::duration::Duration;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::time::energy_effects;

/// An action of this length or less uses no stored energy.
const SHORTEST_HURRIED: FineAut = FineAut(500);

impl CharacterView<'_> {
    /// The one source of durations, for the clocks and for the forecast. `None` if it is free.
    #[inline]
    pub(crate) fn duration(self, action: &Action) -> Option<Duration> {
        Some(self.duration_and_energy(action)?.0)
    }

    /// With the energy that the action uses up, which is negative for a debt.
    #[inline]
    fn duration_and_energy(self, action: &Action) -> Option<(Duration, Energy)> {
        let base = self.base_duration(action)?;
        let is_brief = base <= SHORTEST_HURRIED
            || matches!(action, Action::Wait | Action::WaitFor(_) | Action::Rest);
        let used = match self.character.energy.0 {
            debt @ ..=0 => debt,
            _ if is_brief => 0,
            held => held.min((base.0 / 100 - 1).min(1000) as i32),
        };
        Some((self.me.duration(FineAut(base.0.saturating_add_signed(-100 * used))), Energy(used)))
    }

    /// How long a spell, an ability or an item takes, before speed.
    pub fn usage_time(self, usage: &Usage) -> FineAut {
        match usage.swing_percent {
            Some(percent) => self
                .me
                .strike(self.rules, 0)
                .map_or(Aut::TURN.fine(), |strike| strike.delay)
                .percent(percent.into()),
            None => Aut(usage.aut.unwrap_or(self.rules.tuning.time.usage).into()).fine(),
        }
    }

    /// The slowest of a wait, a step and a swing at the air, and at least a turn after speed.
    fn rest_time(self) -> FineAut {
        let swing = self
            .me
            .strike(self.rules, 0)
            .filter(|strike| !strike.is_missile)
            .map_or(FineAut(0), |strike| strike.delay);
        let whole_turn = Aut::TURN.fine().percent(self.me.derived.multiplier);
        Aut(self.rules.tuning.time.wait.into())
            .fine()
            .max(self.me.step_time(self.rules))
            .max(swing)
            .max(whole_turn)
    }

    fn base_duration(self, action: &Action) -> Option<FineAut> {
        let (rules, time) = (self.rules, &self.rules.tuning.time);
        let aut = |aut: u8| Aut(aut.into()).fine();
        let round =
            |strike: Option<Strike<'_>>| strike.map_or(aut(time.wait), |strike| strike.delay);
        Some(match *action {
            // The action that began it has paid for it.
            Action::Use { letter, .. } if self.awaiting_item() == Some(letter) => return None,
            Action::Step(to) => {
                let percent = self
                    .terrain_at(to)
                    .map_or(100, |terrain| rules[terrain].step_percent_for(self.props()));
                self.me.step_time(rules).percent(percent)
            }
            Action::Wait => aut(time.wait),
            Action::WaitFor(length) => aut(length),
            Action::Rest => self.rest_time(),
            Action::Use { letter, .. } => self
                .held(letter)
                .and_then(|held| held.item.usage())
                .map_or(aut(time.usage), |usage| self.usage_time(usage)),
            Action::Ability { id, .. } => self.usage_time(&rules[id].usage),
            Action::Cast { id, .. } => self
                .usage_time(&rules[id].usage)
                .percent((100 + self.me.get(prop::CAST_TIME)).clamp(10, 1000) as u32),
            Action::Melee(_) => round(self.me.strike(rules, 0)),
            Action::Shoot { thrown, .. } => round(self.missile_strike(thrown)),
            Action::Stairs(_) => aut(time.stairs),
            Action::Open(_)
            | Action::Close(_)
            | Action::PickUp(_)
            | Action::Drop { .. }
            | Action::Buy(_)
            | Action::Give { .. } => aut(time.handle),
            Action::Worship(_)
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
            | Action::ChooseTalent(_)
            | Action::ChooseItem(_)
            | Action::Ignore { .. }
            | Action::Arrange(_)
            | Action::Halt(_)
            | Action::Abandon
            | Action::Party(_)
            | Action::Decline(_)
            | Action::Slow => return None,
        })
    }
}

/// Settles a player's stored energy or debt against an action that begins now.
#[inline]
pub(crate) fn begin_action(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    action: &Action,
) -> Option<Duration> {
    let (duration, used) = ctx.character_view(index).duration_and_energy(action)?;
    ctx.character_mut(index).energy -= used;
    energy_effects::restore_allowance(&mut ctx.floor.actors[index], duration.base.0 / 100);
    Some(duration)
}
