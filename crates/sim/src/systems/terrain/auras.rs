//! Keeps each creature's statuses up to date with the auras that it stands in.

use tickdelve_rules::schema::{Ability, Aura, Status};
use tickdelve_rules::{Id, Prop};

use crate::state::event::{Event, PerceivedActor};
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;

/// Brings everyone up to date with the auras that they stand in.
#[inline]
pub(crate) fn update_auras(ctx: &mut FloorContext<'_>) {
    if ctx.floor.actors.iter().any(|actor| actor.derived.emits || !actor.auras.is_empty()) {
        ctx.floor.count_emitters();
        for index in ctx.floor.actor_indexes() {
            update_auras_of(ctx, index);
        }
    }
}

#[inline]
pub(crate) fn update_auras_after_move(ctx: &mut FloorContext<'_>, mover: ActorIndex) {
    if ctx.floor.actors[mover].derived.emits {
        update_auras(ctx);
    } else if !ctx.floor.cache.emitters.is_empty() {
        update_auras_of(ctx, mover);
    }
}

fn update_auras_of(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    let over = ctx.floor.auras_over(rules, actor.pos).filter(|(owner, aura)| {
        let spared = ctx.floor.forbids_harm(owner, actor)
            && (ctx.floor.safe
                || !ctx.floor.are_in_same_party(owner.owning_player(), actor.owning_player()));
        !spared && actor.is_subject_to(rules, aura, owner)
    });
    let mut felt: Vec<Id<Status>> = over.map(|(_, aura)| aura.status).collect();
    felt.sort_by_key(|&id| rules.key(id));
    felt.dedup();
    if felt == *actor.auras || !actor.present {
        return;
    }
    let before = std::mem::replace(ctx.edit(index).auras(), felt.clone());
    let who = PerceivedActor::You;
    for &status in felt.iter().filter(|id| !before.contains(id)) {
        ctx.tell(index, Event::Status { who, status });
    }
    for &status in before.iter().filter(|id| !felt.contains(id)) {
        ctx.tell(index, Event::StatusEnded { who, status });
    }
}

/// Shows that a monster was kept from something, if it has one of `blocked_by` from an aura.
pub(crate) fn show_prevention(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    ability: Option<Id<Ability>>,
    blocked_by: &[Prop],
) {
    let (rules, pos) = (ctx.rules, ctx.floor.actors[index].pos);
    let blocks = |aura: &&Aura| {
        ctx.floor.actors[index].auras.contains(&aura.status)
            && blocked_by.iter().any(|&prop| rules[aura.status].props.get(prop).is_some())
    };
    let Some(aura) = ctx.floor.auras_over(rules, pos).map(|(_, aura)| aura).find(blocks) else {
        return;
    };
    ctx.show(index, |who| Event::Prevented { who, ability, by: aura.status });
    for slot in 0..ctx.floor.cache.players.len() {
        let player = ctx.floor.cache.players[slot];
        if ctx.sees(player, index) {
            ctx.tell(player, Event::Flash { cells: vec![pos], colour: aura.colour, burst: true });
        }
    }
}
