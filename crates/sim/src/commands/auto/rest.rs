//! Waits until everything that time restores is back.

use tickdelve_rules::schema::Tone;
use tickdelve_rules::{Aut, prop};

use crate::state::action::{Action, Intent};
use crate::state::activity::Activity;
use crate::state::refusal::Refusal;
use crate::view::View;

/// Content can set healing against lasting harm so that neither wins. Resting ends all the same.
const LONGEST_REST: u16 = 3000;
/// Waiting for more than this would cost more food or Charge than the player means to spend.
const LONGEST_COOLDOWN: Aut = Aut(600);

pub(crate) fn rest(view: View<'_>, waits: u16) -> Result<Intent, Refusal> {
    if let Some(foe) = view.foes().filter(|foe| foe.is_hunting()).min_by_key(|foe| foe.distance()) {
        return Err(Refusal::FoeInView(foe.name()));
    }
    view.refuse_if_in_hazard()?;
    if let Some(ground) = view.terrain_at(view.pos()).filter(|&ground| view.harms_over_time(ground))
    {
        return Err(Refusal::InHazard(view.rules[ground].name.clone()));
    }
    let hurt = view.hp() < view.max_hp();
    let recovering = hurt && view.me.derived.regen > 0
        || view.mana() < view.max_mana() && view.me.get(prop::MANA_REGEN) > -100
        || view.statuses().any(|status| view.rules[status.id].tone != Tone::Good)
        || view.me.cooldowns.iter().any(|(_, &left)| left <= LONGEST_COOLDOWN)
        || view.creatures().any(|ally| ally.is_companion() && ally.is_healing());
    match (recovering, hurt) {
        (true, _) if waits < LONGEST_REST => {
            Ok(Action::Rest.and_then(Activity::Rest { waits: waits + 1 }))
        }
        (false, true) => Err(Refusal::CannotHeal(view.explain_prop(prop::REGEN, -1))),
        _ => Err(Refusal::Rested),
    }
}
