//! Falling, for one whose party is near enough to raise them, and being raised.

use tickdelve_rules::Frames;

use crate::state::actor::{Actor, DamageSource};
use crate::state::character::history::Outcome;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::party::Fallen;
use crate::state::player_name::PlayerName;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, statuses};
use crate::systems::terrain::movement;

/// A character's death, which is final unless a party member still stands on this floor.
pub(crate) fn fall_or_die(ctx: &mut FloorContext<'_>, index: ActorIndex, by: DamageSource) {
    let (Some(name), true) = (ctx.character(index).name, could_be_raised(ctx, index)) else {
        return ctx.end_game(index, Outcome::Died(by));
    };
    tell_party(ctx, index, |told| Event::Fell { name, you: told == Some(name) });
    let left = Frames(ctx.rules.tuning.shared.fallen.into());
    let character = ctx.character_mut(index);
    (character.fallen, character.activity, character.frame_state) =
        (Some(Fallen { left, by, awaits_party: false }), None, Default::default());
    ctx.withdraw(index);
}

/// Whether dying now would leave a character to be raised.
pub(crate) fn would_only_fall(ctx: &FloorContext<'_>, index: ActorIndex) -> bool {
    ctx.character(index).name.is_some() && could_be_raised(ctx, index)
}

fn could_be_raised(ctx: &FloorContext<'_>, index: ActorIndex) -> bool {
    ctx.floor.party_members(&ctx.floor.actors[index]).any(|member| member.hp > 0)
}

/// For a character that has come back to the world. If it had fallen, it keeps the time it had.
pub(crate) fn resume_fallen(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if let Some(fallen) = &mut ctx.character_mut(index).fallen {
        fallen.awaits_party = true;
        ctx.withdraw(index);
    }
}

/// One frame of lying there.
pub(crate) fn tick_fallen(ctx: &mut FloorContext<'_>, index: ActorIndex, running: bool) {
    let hope = could_be_raised(ctx, index);
    let Some(fallen) = &mut ctx.character_mut(index).fallen else { return };
    fallen.left -= Frames(running.into());
    if !hope && !fallen.awaits_party || fallen.left == Frames(0) {
        let by = fallen.by;
        ctx.end_game(index, Outcome::Died(by));
    }
}

pub(crate) fn raise(ctx: &mut FloorContext<'_>, index: ActorIndex, name: PlayerName) {
    let is_fallen = |actor: &Actor| {
        actor
            .character()
            .is_some_and(|character| character.name == Some(name) && character.fallen.is_some())
    };
    let Some(raised) = ctx.floor.find_actor(is_fallen) else { return };
    let Some(room) =
        ctx.floor.room_for(&ctx.floor.actors[raised], ctx.floor.actors[raised].pos, 20)
    else {
        return;
    };
    let tuning = &ctx.rules.tuning.shared;
    let raiser = &mut ctx.floor.actors[index];
    let given = raiser.hp * i32::from(tuning.raise_percent.min(99)) / 100;
    raiser.hp -= given;
    ctx.character_mut(raised).fallen = None;
    let actor = &mut ctx.floor.actors[raised];
    (actor.present, actor.pos, actor.hp) = (true, room, given.clamp(1, actor.max_hp()));
    ctx.floor.cache.needs_sweep = true;
    movement::place(ctx, raised, room);
    statuses::end_statuses(ctx, raised, |_, status| !status.lasting);
    tell_party(ctx, raised, |_| Event::Raised { name });
    effects::apply(ctx, &tuning.raised, &Cause { user: None, ..ctx.cause(raised) }, raised);
}

fn tell_party(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    event: impl Fn(Option<PlayerName>) -> Event,
) {
    let party = ctx.character(index).party;
    let members = ctx
        .floor
        .actors
        .iter_mut()
        .filter_map(|actor| actor.character_mut())
        .filter(|other| other.party == party);
    for member in members {
        member.events.push(event(member.name));
    }
}
