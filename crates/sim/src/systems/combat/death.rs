//! Dying, and what the killers gain.

use tickdelve_rules::schema::{Harm, TriggerEvent};
use tickdelve_rules::{Aut, Id, Vars};

use crate::state::actor::Side;
use crate::state::character::history::MilestoneKind;
use crate::state::event::{Event, PerceivedActor};
use crate::state::floor::ActorIndex;
use crate::systems::character::experience;
use crate::systems::context::FloorContext;
use crate::systems::effects::{Cause, triggers};
use crate::systems::items::{charges, discovery, handling};
use crate::systems::raising;
use crate::systems::religion::conduct::{self, WorshipperAction};
use crate::systems::terrain::movement;

/// A kill is worth a line in the timeline when the monster is this many levels above its killer.
const NOTABLE_GAP: u8 = 5;

pub(crate) fn die(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    harm: Option<Id<Harm>>,
    cause: &Cause,
) {
    triggers::trigger(ctx, index, TriggerEvent::Death, index, 0, harm);
    let actor = &ctx.floor.actors[index];
    if actor.hp > 0 || !actor.present {
        return;
    }
    let fallen = actor.character().is_some() && raising::would_only_fall(ctx, index);
    match cause.user.filter(|&user| user != index) {
        Some(killer) => ctx.show_pair(index, killer, |who, by| Event::Died { who, by, fallen }),
        None => ctx.show(index, |who| Event::Died { who, by: PerceivedActor::Unseen, fallen }),
    }
    if ctx.floor.actors[index].character().is_some() {
        return raising::fall_or_die(ctx, index, cause.source);
    }
    if ctx.floor.shared {
        share_prize(ctx, index);
    }
    drop_carried_items(ctx, index);
    ctx.withdraw(index);
    if ctx.floor.actors[index].side == Side::Dungeon {
        reward_kill(ctx, index);
        if let Some(killer) = cause.user.filter(|_| !ctx.monster(index).conjured) {
            let level = ctx.floor.actors[index].level(ctx.rules);
            triggers::trigger(ctx, killer, TriggerEvent::Kill, index, level, None);

            discovery::reveal_hidden_triggers(ctx, killer);
        }
    }
}

/// Who gains by a death: every player on the floor or, in a shared world, the party that last hurt it.
fn players_credited(ctx: &FloorContext<'_>, slain: ActorIndex) -> Vec<ActorIndex> {
    let earned = |&player: &ActorIndex| {
        let actor = &ctx.floor.actors[player];
        actor.hp > 0
            && (!ctx.floor.shared
                || ctx.floor.are_in_same_party(actor.owning_player(), ctx.monster(slain).claim))
    };
    ctx.floor.cache.players.iter().copied().filter(earned).collect()
}

/// Each of the victors gets a prize of their own, so that every character can win.
fn share_prize(ctx: &mut FloorContext<'_>, slain: ActorIndex) {
    let Some(prize) = ctx.rules[ctx.floor.place.branch].finale.as_ref().map(|finale| finale.prize)
    else {
        return;
    };
    let Some(item) =
        ctx.monster_mut(slain).carried.extract_if(.., |item| item.kind == prize).next()
    else {
        return;
    };
    for victor in players_credited(ctx, slain) {
        if ctx.character(victor).inventory.iter().all(|carried| carried.item.kind != prize)
            && let Err(item) = handling::add_to_inventory(ctx, victor, item.clone())
        {
            movement::place_item(ctx, ctx.floor.actors[victor].pos, item);
        }
    }
}

fn reward_kill(ctx: &mut FloorContext<'_>, slain: ActorIndex) {
    let (id, conjured, depth) = (ctx.monster(slain).kind, ctx.monster(slain).conjured, ctx.depth());
    let kind = &ctx.rules[id];
    let worth = ctx
        .rules
        .tuning
        .monster
        .experience
        .value(&Vars { level: kind.level.into(), ..Vars::default() });
    let victors = if conjured { Vec::new() } else { players_credited(ctx, slain) };
    let count = victors.len().max(1) as u64;
    let experience = (worth.max(0) as u64 * u64::from(kind.experience) / 100)
        .div_ceil(count)
        .min(u32::MAX.into()) as u32;
    for player in victors {
        let character = ctx.character_mut(player);
        // A shared world's floors are made anew, but each character slays a unique only once.
        if kind.unique
            && character
                .milestones
                .iter()
                .any(|milestone| milestone.kind == MilestoneKind::Slew(id))
        {
            continue;
        }
        character.totals.kills += 1;
        if kind.unique || kind.level >= character.level.saturating_add(NOTABLE_GAP) {
            character.note(depth, MilestoneKind::Slew(id));
        }
        experience::award(ctx, player, experience);
        charges::recharge_devices(ctx, player, Aut::ZERO, 1);
        if ctx.character(player).faith.is_some() {
            let (victim, worshipper) = (&ctx.floor.actors[slain], &ctx.floor.actors[player]);
            let conduct_event = WorshipperAction::Kill {
                props: victim.props().clone(),
                level: victim.level(ctx.rules),
                lead: victim.speed_lead_over(ctx.rules, worshipper),
            };
            conduct::apply_conducts(ctx, player, &conduct_event);
        }
    }
}

/// Drops what a monster carries.
pub(crate) fn drop_carried_items(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let pos = ctx.floor.actors[index].pos;
    for item in std::mem::take(&mut ctx.monster_mut(index).carried) {
        movement::place_item(ctx, pos, item);
    }
}
