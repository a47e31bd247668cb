//! Waits until everything that time restores is back.

use tickdelve_rules::prop;
use tickdelve_rules::schema::Tone;

use super::Activity;
use crate::action::{Act, Intent};
use crate::{Refusal, View};

/// Content can set healing against lasting harm so that neither wins. Resting ends all the same.
const LONGEST_REST: u16 = 3000;

impl View<'_> {
    pub(crate) fn rest(self, waits: u16) -> Result<Intent, Refusal> {
        if let Some(foe) =
            self.foes().filter(|foe| foe.is_hunting()).min_by_key(|foe| foe.distance())
        {
            return Err(Refusal::FoeInView(foe.name()));
        }
        self.on_safe_ground()?;
        if let Some(ground) = self.terrain_at(self.pos()).filter(|&ground| self.chafes(ground)) {
            return Err(Refusal::Imperilled(self.rules[ground].name.clone()));
        }
        let hurt = self.hp() < self.max_hp();
        let recovering = hurt && self.me.derived.regen > 0
            || self.mana() < self.max_mana() && self.me.get(prop::MANA_REGEN) > -100
            || self.statuses().any(|status| self.rules[status.id].tone != Tone::Good)
            || !self.me.cooldowns.is_empty()
            || self.creatures().any(|ally| ally.is_companion() && ally.is_mending());
        match (recovering, hurt) {
            (true, _) if waits < LONGEST_REST => {
                Ok(Act::Wait.and_then(Activity::Rest { waits: waits + 1 }))
            }
            (false, true) => Err(Refusal::CannotHeal(self.blame(prop::REGEN, -1))),
            _ => Err(Refusal::Rested),
        }
    }
}
