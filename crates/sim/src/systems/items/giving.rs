//! Handing an item to a member of one's party. Strangers are given nothing, so none can be weighed down.

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::player_name::PlayerName;
use crate::systems::context::FloorContext;
use crate::systems::items::handling;
use crate::systems::terrain::movement;

pub(crate) fn give_item(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    letter: char,
    count: u16,
    to: PlayerName,
) {
    let named = |&other: &ActorIndex| {
        ctx.floor.actors[other].present && ctx.character(other).name == Some(to)
    };
    let (Some(taker), Some(by)) =
        (ctx.floor.cache.players.iter().copied().find(named), ctx.character(index).name)
    else {
        return;
    };
    let Some(mut item) = ctx.edit(index).inventory().take_found(letter, count) else { return };
    item.inscription = None;
    ctx.tell(index, Event::Gave { item: ctx.name_for(index, &item), to });
    ctx.tell(taker, Event::Given { item: ctx.name_for(taker, &item), by });
    if let Err(item) = handling::add_to_inventory(ctx, taker, item) {
        movement::place_item(ctx, ctx.floor.actors[taker].pos, item);
    }
}
