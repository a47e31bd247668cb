//! A player whom a stranger walks past is moved aside only for as long as the stranger stands there.
//! Nobody can block a corridor or a shop by standing in it, and nobody can be dragged away.

use tickdelve_worldgen::Pos;

use crate::commands::warn;
use crate::state::action::Action;
use crate::state::floor::ActorIndex;
use crate::state::frame_state::Displacement;
use crate::systems::context::FloorContext;
use crate::systems::terrain::movement;
use crate::view::View;

/// A step of the player `mover` into the cell of an ally or another player.
pub(crate) fn walk_past(ctx: &mut FloorContext<'_>, mover: ActorIndex, other: ActorIndex) {
    let trail = trail_after_swap(ctx, mover, other);
    movement::swap(ctx, mover, other);
    set_trail(ctx, other, trail);
}

/// Empty for those who stay where they are put: monsters, players in the middle of a step, and
/// members of the party, who may be pulled out of a fight.
fn trail_after_swap(ctx: &FloorContext<'_>, mover: ActorIndex, other: ActorIndex) -> Vec<Pos> {
    let actor = &ctx.floor.actors[other];
    let Some(character) = actor.character() else { return Vec::new() };
    let view = View::of(ctx, other);
    let is_comrade =
        ctx.floor.are_in_same_party(ctx.floor.actors[mover].owning_player(), actor.owning_player());
    let stays = is_comrade || character.frame_state.came_from.is_some();
    if !ctx.floor.shared || stays && view.shop().is_none() {
        return Vec::new();
    }
    [view.trail(), &[actor.pos]].concat()
}

/// Keeps the part of a trail that comes before the player's own cell.
fn set_trail(ctx: &mut FloorContext<'_>, index: ActorIndex, mut trail: Vec<Pos>) {
    let left_at = (ctx.floor.place, ctx.floor.actors[index].pos);
    if let Some(reached) = trail.iter().position(|&pos| pos == left_at.1) {
        trail.truncate(reached);
    }
    if let Some(character) = ctx.floor.actors[index].character_mut() {
        character.frame_state.displacement =
            if trail.is_empty() { None } else { Some(Displacement { trail, left_at }) };
    }
}

/// Puts a player who was moved aside back, as far as the cells are free and safe.
pub(crate) fn undo_displacement(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if ctx.character(index).frame_state.displacement.is_none() {
        return;
    }
    let view = View::of(ctx, index);
    let trail = view.trail().to_vec();
    let is_open = |&pos: &Pos| {
        view.me.present
            && ctx.floor.is_free_for(view.me, pos)
            && warn::risks_of_action(view, &Action::Step(pos)).is_empty()
    };
    if let Some(pos) = trail.iter().copied().find(is_open) {
        movement::place(ctx, index, pos);
        set_trail(ctx, index, trail);
        ctx.settle();
    } else if trail.is_empty() {
        set_trail(ctx, index, trail);
    }
}
