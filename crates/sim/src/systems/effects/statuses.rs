//! Statuses, healing and lasting gains.

use tickdelve_rules::schema::{Status, Tag, Tone};
use tickdelve_rules::{Aut, Id, Prop, prop};

use crate::state::actor::ActiveStatus;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, gear};
use crate::systems::items::discovery;

/// How long before it ends a player is told of a status that they may be relying on.
const NOTICE: Aut = Aut(60);
/// Effects give no gold beyond this, so that no sum overflows.
const MOST_GOLD: u32 = 1_000_000_000;

/// The chance that a contested status takes hold, in percent.
pub(crate) fn contest_chance(potency: i32, will: i32) -> i32 {
    (65 + 5 * (potency - will)).clamp(0, 95)
}

pub(crate) fn resists_status(
    ctx: &mut FloorContext<'_>,
    target: ActorIndex,
    status: Id<Status>,
    cause: &Cause,
) -> bool {
    let actor = &ctx.floor.actors[target];
    let immune = actor.props().has_any(&ctx.rules[status].blocked_by);
    let resisted =
        !immune && !ctx.floor.rng.percent(contest_chance(cause.potency, actor.get(prop::WILL)));
    if resisted && cause.announced {
        ctx.show(target, |who| Event::Resisted { who });
    }
    resisted
}

/// A further dose adds its power, and lasts as long as the longer of the two.
pub(crate) fn inflict(
    ctx: &mut FloorContext<'_>,
    target: ActorIndex,
    id: Id<Status>,
    turns: i32,
    power: i32,
    cause: &Cause,
) {
    let status = &ctx.rules[id];
    if ctx.floor.actors[target].props().has_any(&status.blocked_by) {
        if cause.announced {
            ctx.show(target, |who| Event::Unaffected { who });
        }
        return discovery::reveal_props(ctx, target, &status.blocked_by);
    }
    if turns <= 0 || power <= 0 {
        return;
    }
    let rules = ctx.rules;
    end_statuses(ctx, target, |other, entry| other != id && status.replaces(rules, entry));
    let (left, power) = (Aut::turns(turns), power.min(status.stacks.into()) as u16);
    // It is shown first, because the status may make its bearer invisible.
    match ctx.floor.actors[target].status(id) {
        _ if status.hidden => {}
        Some(active) if status.lasting && active.power < status.stacks => {
            ctx.show(target, |who| Event::Deepened { who, status: id });
        }
        Some(_) => {}
        None => {
            ctx.show(target, |who| Event::Status { who, status: id });
            if status.tone == Tone::Bad {
                ctx.interrupt(target);
            }
        }
    }
    let holder = cause.user.filter(|_| status.ends_apart).map(|user| ctx.floor.actors[user].id);
    let mut edit = ctx.edit(target);
    match edit.statuses().iter_mut().find(|active| active.id == id) {
        Some(active) => {
            (active.left, active.holder) = (active.left.max(left), holder);
            active.power = active.power.saturating_add(power).min(status.stacks);
        }
        None => {
            edit.statuses().push(ActiveStatus { id, left, power, source: cause.source, holder })
        }
    }
    drop(edit);
    if status.lasting {
        gear::remove_unfit_gear(ctx, target);
    }
}

/// Changes the doses of a status and not its time. It ends with its last dose.
pub(crate) fn shift_doses(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    id: Id<Status>,
    by: i32,
    turns: i32,
    cause: &Cause,
) {
    let Some(held) = ctx.floor.actors[index].status(id) else {
        return inflict(ctx, index, id, turns, by, cause);
    };
    let doses =
        i32::from(held.power).saturating_add(by).clamp(0, ctx.rules[id].stacks.into()) as u16;
    for active in ctx.edit(index).statuses().iter_mut().filter(|active| active.id == id) {
        active.power = doses;
    }
    remove_statuses(ctx, index, |active| active.power == 0);
}

/// Ends statuses early, without what would follow their running out.
pub(crate) fn end_statuses(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    ends: impl Fn(Id<Status>, &Status) -> bool,
) {
    let rules = ctx.rules;
    remove_statuses(ctx, index, |active| ends(active.id, &rules[active.id]));
}

pub(crate) fn age_statuses(ctx: &mut FloorContext<'_>, index: ActorIndex, aut: Aut) {
    warn_of_expiry(ctx, index, aut);
    ctx.floor.actors[index].age_statuses(ctx.rules, aut);
    for ended in remove_statuses(ctx, index, |active| active.left == Aut::ZERO) {
        let cause = Cause { power: ended.power.into(), source: ended.source, ..ctx.cause(index) };
        effects::apply(ctx, &ctx.rules[ended.id].then, &cause, index);
    }
}

/// Tells a player in good time that a status which lets them cross some terrain is ending.
#[inline]
fn warn_of_expiry(ctx: &mut FloorContext<'_>, index: ActorIndex, aut: Aut) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    let protects = |id: Id<Status>| {
        let mut needs = rules.terrains.iter().flat_map(|(_, terrain)| &terrain.needs);
        !rules[id].lasting && needs.any(|&need| rules[id].props.get(need).is_some())
    };
    let is_due = |left: Aut| left > NOTICE && left.0 <= NOTICE.0.saturating_add(aut.0);
    let mut statuses = actor.statuses.iter();
    let Some(ending) = statuses.find(|active| is_due(active.left) && protects(active.id)) else {
        return;
    };
    let is_relied_on = ctx.floor.cache.hazards.has(actor.pos);
    ctx.tell(index, Event::Expiring { status: ending.id });
    if is_relied_on {
        ctx.interrupt(index);
    }
}

#[inline]
fn remove_statuses(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    ends: impl Fn(&ActiveStatus) -> bool,
) -> Vec<ActiveStatus> {
    if !ctx.floor.actors[index].statuses.iter().any(&ends) {
        return Vec::new();
    }
    let ended: Vec<ActiveStatus> =
        ctx.edit(index).statuses().extract_if(.., |active| ends(active)).collect();
    let is_alive = ctx.floor.actors[index].hp > 0;
    for active in ended.iter().filter(|active| is_alive && !ctx.rules[active.id].hidden) {
        ctx.show(index, |who| Event::StatusEnded { who, status: active.id });
    }
    ended
}

pub(crate) fn inflict_any(
    ctx: &mut FloorContext<'_>,
    target: ActorIndex,
    tag: Id<Tag>,
    turns: i32,
    cause: &Cause,
) {
    let actor = &ctx.floor.actors[target];
    let could_take = |&(id, status): &(Id<Status>, &Status)| {
        status.tags.contains(&tag)
            && !actor.props().has_any(&status.blocked_by)
            && actor.status(id).is_none_or(|active| active.power < status.stacks)
    };
    let open: Vec<Id<Status>> =
        ctx.rules.statuses.iter().filter(could_take).map(|(id, _)| id).collect();
    match ctx.floor.rng.pick(&open) {
        Some(&id) => inflict(ctx, target, id, turns, 1, cause),
        None if cause.announced => ctx.show(target, |who| Event::Unaffected { who }),
        None => {}
    }
}

pub(crate) fn ease(ctx: &mut FloorContext<'_>, index: ActorIndex, tag: Id<Tag>, doses: i32) {
    let (rules, floor, mut eased) = (ctx.rules, &mut *ctx.floor, Vec::new());
    let mut edit = floor.actors[index].edit(rules);
    let statuses = edit.statuses();
    for _ in 0..doses.min(1000) {
        let open: Vec<usize> = (0..statuses.len())
            .filter(|&at| statuses[at].power > 0 && rules[statuses[at].id].tags.contains(&tag))
            .collect();
        let Some(&at) = floor.rng.pick(&open) else { break };
        statuses[at].power -= 1;
        eased.extend(Some(statuses[at].id).filter(|id| !eased.contains(id)));
    }
    drop(edit);
    remove_statuses(ctx, index, |active| active.power == 0);
    eased.retain(|&id| ctx.floor.actors[index].status(id).is_some());
    for status in eased {
        ctx.tell(index, Event::Eased { status });
    }
}

pub(crate) fn shift_mana(ctx: &mut FloorContext<'_>, index: ActorIndex, amount: i32) {
    let most = ctx.floor.actors[index].get(prop::MAX_MP);
    if let Some(character) = ctx.floor.actors[index].character_mut() {
        character.mana.points = character.mana.points.saturating_add(amount).min(most).max(0);
    }
}

pub(crate) fn shift_gold(ctx: &mut FloorContext<'_>, index: ActorIndex, amount: i32) {
    let Some(character) = ctx.floor.actors[index].character_mut() else { return };
    let before = character.gold;
    character.gold = before.saturating_add_signed(amount).min(MOST_GOLD.max(before));
    let amount = (i64::from(character.gold) - i64::from(before)) as i32;
    if amount != 0 {
        ctx.tell(index, Event::Gold { amount });
    }
}

pub(crate) fn heal(ctx: &mut FloorContext<'_>, index: ActorIndex, amount: i32, announced: bool) {
    let actor = &mut ctx.floor.actors[index];
    let amount = amount.min(actor.max_hp() - actor.hp).max(0);
    actor.hp += amount;
    if amount > 0 && announced {
        ctx.show(index, |who| Event::Healed { who, amount });
    }
}

pub(crate) fn gain(ctx: &mut FloorContext<'_>, index: ActorIndex, prop: Prop, amount: i32) {
    if ctx.floor.actors[index].character().is_none() {
        return;
    }
    ctx.tell(index, Event::Gained { prop, amount });
    let mut edit = ctx.edit(index);
    let gained = edit.gained().entry(prop);
    *gained = (i32::from(*gained) + amount).clamp(-20_000, 20_000) as i16;
}
