//! A mark of where and how a creature stood, and going back to it.

use tickdelve_rules::prop;

use crate::state::actor::Mark;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::effects::statuses;
use crate::systems::terrain::movement;

pub(crate) fn mark(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (place, actor) = (ctx.floor.place, &mut ctx.floor.actors[index]);
    actor.mark = Some(Box::new(Mark { place, pos: actor.pos, hp: actor.hp, mana: actor.mana() }));
}

/// It never takes health or mana away.
pub(crate) fn rewind(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let actor = &ctx.floor.actors[index];
    if let Some(mark) = actor.mark.as_deref().filter(|mark| mark.place == ctx.floor.place) {
        let (hp, mana) = (mark.hp - actor.hp, mark.mana - actor.mana());
        statuses::heal(ctx, index, hp, true);
        statuses::shift_mana(ctx, index, mana.max(0));
    }
    return_to_mark(ctx, index);
}

/// This uses the mark up. If its cell is taken, the nearest free one serves.
pub(crate) fn return_to_mark(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let mark = ctx.floor.actors[index].mark.take().filter(|mark| mark.place == ctx.floor.place);
    let Some(mark) = mark else { return ctx.tell(index, Event::Fizzled) };
    let actor = &ctx.floor.actors[index];
    if actor.pos == mark.pos {
        return;
    }
    match ctx.floor.room_for(actor, mark.pos, 3).filter(|_| !actor.has(prop::NO_TELEPORT)) {
        Some(pos) => {
            ctx.show(index, |who| Event::Returned { who });
            movement::place(ctx, index, pos);
            ctx.interrupt(index);
        }
        None => ctx.show(index, |who| Event::Unaffected { who }),
    }
}
