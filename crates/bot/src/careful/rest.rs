//! When resting is worth its time.

use tickdelve_rules::Aut;
use tickdelve_rules::schema::Tone;
use tickdelve_sim::{Command, Refusal, View};

use crate::delving::step_toward;
use crate::worth::is_caster;

/// An ailment that has more turns than this to run is put up with.
const LONGEST_WAIT: i32 = 120;

/// Whether time would mend an ailment, or bring health or mana up to this percentage.
pub(super) fn would_help(view: View<'_>, percent: i32) -> bool {
    let ailing = view.statuses().any(|active| {
        let status = &view.rules()[active.id];
        let pending = status.tone == Tone::Neutral && !status.then.is_empty();
        (status.tone == Tone::Bad || pending) && active.left < Aut::turns(LONGEST_WAIT)
    });
    let mana_wanted = percent * if is_caster(view) { 3 } else { 2 } / 4;
    ailing
        || view.mana() * 100 < view.max_mana() * mana_wanted
        || view.hp() * 100 < view.max_hp() * percent && view.regen() > 0
}

/// Rests, or first makes for ground where it can.
pub(super) fn begin(view: View<'_>) -> Option<Command> {
    let disturbed = view.foes().any(|foe| foe.distance() <= 2 && !foe.is_avoided());
    if disturbed || !would_help(view, 85) {
        return None;
    }
    match view.check(&Command::Rest) {
        Ok(()) => Some(Command::Rest),
        Err(Refusal::InHazard(_)) => {
            let dry = view
                .map()
                .cells_where(|id| view.rules()[id].walkable() && !view.harms_over_time(id));
            step_toward(view, &dry, 20)
        }
        Err(_) => None,
    }
}
