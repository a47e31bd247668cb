//! Effects that give energy or take it, and the limit that keeps them from giving endless actions.
//!
//! Each actor has an allowance, which such effects use up and its own actions restore. So in the
//! long run nothing acts more than twice as often for them, and no monster less than half as often.

use tickdelve_rules::Energy;

use crate::state::actor::{Actor, Body};
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;

pub(crate) fn shift_energy(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    amount: i32,
    announced: bool,
) {
    let (actor, most) =
        (&mut ctx.floor.actors[index], i32::from(ctx.rules.tuning.time.most_energy));
    let allowance = (most - i32::from(actor.energy_moved)).max(0);
    let (change, used) = match &mut actor.body {
        // A debt is never waived, since it may be the price of an earlier gain.
        Body::Player(character) => {
            let change = amount
                .min(allowance)
                .clamp((-most - character.energy.0).min(0), (most - character.energy.0).max(0));
            character.energy += Energy(change);
            (change, change.max(0))
        }
        // A monster restores its allowance with the energy that it was given too, so a gain counts double.
        Body::Monster(monster) if amount > 0 => {
            let change = amount.min(allowance / 2);
            monster.energy_due += Energy(change);
            (change, 2 * change)
        }
        Body::Monster(monster) => {
            let change = amount.max(-allowance);
            monster.energy += Energy(change);
            (change, -change)
        }
    };
    actor.energy_moved += used as u16;
    if change != 0 {
        ctx.show(index, |who| Event::Energy { who, amount: change });
    } else if announced && amount != 0 {
        ctx.show(index, |who| Event::Unaffected { who });
    }
}

/// For after an actor has spent this much energy, or this many aut before speed.
#[inline]
pub(crate) fn restore_allowance(actor: &mut Actor, spent: u32) {
    actor.energy_moved = actor.energy_moved.saturating_sub(spent.try_into().unwrap_or(u16::MAX));
}
