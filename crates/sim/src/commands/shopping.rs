//! Buying. Each character can buy each thing in a shop once.

use crate::state::character::Purchase;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::items::handling;
use crate::systems::terrain::movement;
use crate::view::View;

pub(crate) fn buy(ctx: &mut FloorContext<'_>, index: ActorIndex, number: usize) {
    let Some((mut item, price)) = View::of(ctx, index)
        .shop_items()
        .find(|shop_item| shop_item.index == number)
        .map(|shop_item| (shop_item.item.item.clone(), shop_item.price))
    else {
        return;
    };
    let (pos, door) = (ctx.floor.actors[index].pos, View::of(ctx, index).chosen_pos());
    let purchase = Purchase::new(ctx.rules, ctx.floor.place, door, number);
    let character = ctx.character_mut(index);
    character.gold -= price;
    if character.kit_gold > 0 {
        character.kit_gold = character.kit_gold.saturating_sub(price);
        item.mark_as_kit_of(character.number);
    }
    character.bought.insert(purchase);
    character.knowledge.identified.insert(item.kind);
    ctx.tell(index, Event::Bought { item: ctx.name_for(index, &item), price });
    if let Err(item) = handling::add_to_inventory(ctx, index, item) {
        movement::place_item(ctx, pos, item);
    }
}
