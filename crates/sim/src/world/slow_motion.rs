//! The slowing of a floor's clock for a player in mortal danger, or who asks, out of a budget that refills.

use crate::state::duration::FRAMES_PER_SECOND;
use crate::state::event::Event;
use crate::state::player_name::PlayerName;
use crate::systems::context::FloorContext;
use crate::view::View;

/// One player's slowing is announced again only after a break of this many frames.
const ANNOUNCE_AFTER: u32 = 5 * FRAMES_PER_SECOND;

/// Nobody can slow the town.
pub(crate) fn charge_for_slowing(ctx: &mut FloorContext<'_>) {
    let (tuning, mut slowed) = (&ctx.rules.tuning, false);
    for slot in 0..ctx.floor.cache.players.len() {
        let safe = ctx.floor.safe;
        let character = ctx.character_mut(ctx.floor.cache.players[slot]);
        let slowing = &mut character.frame_state.slowing;
        slowing.asked &= !safe;
        if !slowing.tick(tuning) {
            slowing.announced_for = slowing.announced_for.saturating_sub(1);
            continue;
        }
        slowed = true;
        let is_new = std::mem::replace(&mut slowing.announced_for, ANNOUNCE_AFTER) == 0;
        let in_danger = slowing.in_danger;
        if is_new && let Some(by) = character.name {
            announce_slowing(ctx, by, in_danger);
        }
    }
    ctx.floor.slowed = slowed;
}

fn announce_slowing(ctx: &mut FloorContext<'_>, by: PlayerName, in_danger: bool) {
    for other in ctx.floor.actors.iter_mut().filter_map(|actor| actor.character_mut()) {
        if other.name != Some(by) {
            other.events.push(Event::Slowed { by, in_danger });
        }
    }
}

pub(crate) fn update_danger_flags(ctx: &mut FloorContext<'_>) {
    for slot in 0..ctx.floor.cache.players.len() {
        let index = ctx.floor.cache.players[slot];
        ctx.character_mut(index).frame_state.slowing.in_danger =
            View::of(ctx, index).is_in_mortal_danger();
    }
}
