//! What each effect does. Its schema, description and footprint are in `rules`.

use tickdelve_rules::effect::{Impact, NewCloud};
use tickdelve_rules::schema::{Conditional, Effect};
use tickdelve_rules::{Vars, prop};

use crate::state::character::FloorChange;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character::{experience, meters};
use crate::systems::combat::damage;
use crate::systems::companion;
use crate::systems::context::FloorContext;
use crate::systems::effects::creatures::{self, Summoning};
use crate::systems::effects::statuses::{self, contest_chance};
use crate::systems::effects::{self, Cause, delivery, gear, gifts, item_effects};
use crate::systems::items::discovery;
use crate::systems::magic::{casting, learning};
use crate::systems::religion::worship;
use crate::systems::terrain::{clouds, movement, noise};

pub(crate) fn apply_one(
    ctx: &mut FloorContext<'_>,
    effect: &Effect,
    cause: &Cause,
    target: ActorIndex,
) {
    let actor = &ctx.floor.actors[target];
    if !actor.present && !matches!(effect, Effect::OnUser(_) | Effect::If(_)) {
        return;
    }
    let (pos, depth) = (actor.pos, ctx.depth().0.into());
    let Cause { level, power, damage, .. } = *cause;
    let user = cause.user.filter(|&user| ctx.floor.actors[user].present);
    let other = user.filter(|&user| user != target);
    let lead = other.map_or(0, |user| actor.speed_lead_over(ctx.rules, &ctx.floor.actors[user]));
    let vars = Vars { level, power, depth, damage, hp: actor.hp, max_hp: actor.max_hp(), lead };
    let rng = &mut ctx.floor.rng;
    match effect {
        Effect::Damage { amount, harm } => {
            let amount = amount.roll(&vars, rng);
            damage::deal_damage(ctx, target, amount, *harm, cause);
        }
        Effect::Heal(amount) => {
            let amount = amount.roll(&vars, rng);
            statuses::heal(ctx, target, amount, cause.announced);
        }
        Effect::Status { id, turns, power, contested } => {
            let (turns, power) = (turns.roll(&vars, rng), power.roll(&vars, rng));
            if !contested || !statuses::resists_status(ctx, target, *id, cause) {
                statuses::inflict(ctx, target, *id, turns, power, cause);
            }
        }
        Effect::Mana(amount) => {
            let amount = amount.roll(&vars, rng);
            statuses::shift_mana(ctx, target, amount);
        }
        Effect::AnyStatus { tag, turns } => {
            let turns = turns.roll(&vars, rng);
            statuses::inflict_any(ctx, target, *tag, turns, cause);
        }
        Effect::Ease { tag, doses } => {
            let doses = doses.roll(&vars, rng);
            statuses::ease(ctx, target, *tag, doses);
        }
        Effect::Tiers { id, by } => meters::shift_tiers(ctx, target, *id, *by),
        Effect::Piety(amount) => {
            let amount = amount.roll(&vars, rng);
            worship::shift_piety(ctx, target, amount);
        }
        Effect::Aptitudes(changes) => {
            for (skill, &by) in changes.iter() {
                experience::shift_aptitude(ctx, target, skill, by);
            }
        }
        Effect::DrainSkill => experience::drain_skill(ctx, target),
        Effect::Miscast { schools, severity } => {
            let severity = severity.roll(&vars, rng);
            casting::miscast(
                ctx,
                target,
                schools,
                &Cause { power: severity, potency: severity, ..*cause },
            );
        }
        &Effect::Cloud { id, ref turns, chance, friendly } => {
            clouds::spawn_cloud(ctx, NewCloud { id, turns, chance, friendly }, cause, &[pos]);
        }
        Effect::Banish(branch) => creatures::banish(ctx, target, *branch),
        Effect::Return => creatures::send(ctx, target, FloorChange::Return),
        Effect::Fall => creatures::fall_to_next_floor(ctx, target),
        Effect::Recall => creatures::send(ctx, target, FloorChange::Recall),
        Effect::Companion(kind) => companion::call_companion(ctx, target, *kind),
        Effect::TurnCoat => creatures::change_sides(ctx, target),
        Effect::Polymorph => creatures::polymorph(ctx, target),
        Effect::Gift(gift) => {
            let deeper = gift.deeper.roll(&vars, rng);
            gifts::give(ctx, target, gift, deeper);
        }
        Effect::Reveal(schools) => learning::reveal_spell(ctx, target, schools),
        Effect::OneOf(lists) => {
            let effects = rng.pick(lists);
            for effect in effects.into_iter().flatten() {
                apply_one(ctx, effect, cause, target);
            }
        }
        Effect::Named(id) => {
            effects::apply(ctx, ctx.floor.actors[target].resolve(ctx.rules, *id), cause, target)
        }
        Effect::Cure(cured) => statuses::end_statuses(ctx, target, |id, _| cured.contains(&id)),
        Effect::Meter { id, amount } => {
            let amount = amount.roll(&vars, rng);
            meters::shift_meter(ctx, target, *id, amount);
        }
        Effect::Gain(grants) => {
            for (prop, amount) in grants.iter() {
                let amount = amount.roll(&vars, &mut ctx.floor.rng);
                statuses::gain(ctx, target, prop, amount);
            }
        }
        Effect::Teleport => movement::teleport(ctx, target),
        Effect::Blink => movement::blink(ctx, target),
        Effect::Push(steps) => {
            if let Some(user) = other {
                creatures::push(ctx, user, target, (*steps).into());
            }
        }
        Effect::Pull => {
            if let Some(user) = other {
                creatures::pull(ctx, user, target);
            }
        }
        Effect::Leap => {
            if let Some(user) = other {
                creatures::leap(ctx, user, pos);
            }
        }
        Effect::Swap => {
            if let Some(user) = other {
                creatures::exchange(ctx, user, target);
            }
        }
        Effect::Summon { monster, count, turns, level, hostile } => {
            let (count, turns) = (count.roll(&vars, rng), turns.roll(&vars, rng));
            let level = level.as_ref().map(|level| level.roll(&vars, rng).clamp(1, 99) as u8);
            creatures::summon(
                ctx,
                user.unwrap_or(target),
                pos,
                &Summoning { kind: *monster, count, turns, level, hostile: *hostile },
            );
        }
        Effect::Split => creatures::split(ctx, target),
        Effect::Become(kind) => creatures::transform(ctx, target, *kind),
        Effect::Perish => creatures::remove_monster(ctx, target),
        Effect::Steal => {
            if let Some(user) = other {
                item_effects::steal(ctx, user, target);
            }
        }
        Effect::Noise(loudness) => noise::noise(ctx, pos, *loudness),
        Effect::MapFloor => delivery::map_floor(ctx, target),
        Effect::Reshape { from, to } => delivery::reshape(ctx, pos, from, *to),
        Effect::Wear(wear) => gear::wear_gear(ctx, target, *wear),
        Effect::Uncurse => gear::uncurse(ctx, target),
        Effect::DetectMagic => gear::detect_magic(ctx, target),
        Effect::Draw(abilities) => {
            let (Some(&ability), drawer) = (rng.pick(abilities), user.unwrap_or(target)) else {
                return;
            };
            ctx.show(drawer, |who| Event::Ability { who, ability });
            delivery::deliver(ctx, &ctx.rules[ability].usage, cause, drawer, pos);
        }
        Effect::Identify
        | Effect::Enchant { .. }
        | Effect::Recharge
        | Effect::Restore
        | Effect::Rekindle(_)
        | Effect::Feed
        | Effect::Imbue(_)
        | Effect::Deal(_) => {
            for impact in effect.impacts() {
                if let Impact::ChosenItem(change) = impact {
                    item_effects::work_on_item(ctx, target, change, &vars, cause.on);
                }
            }
        }
        Effect::Use(ability) => {
            let usage = &ctx.rules[*ability].usage;
            delivery::deliver(ctx, usage, cause, user.unwrap_or(target), pos);
        }
        Effect::OnUser(effects) => {
            if let Some(user) = user {
                for effect in effects.iter() {
                    apply_one(ctx, effect, cause, user);
                }
            }
        }
        Effect::If(choice) => {
            let effects = if holds(ctx, choice, &vars, cause, target) {
                &choice.then
            } else {
                &choice.otherwise
            };
            for effect in effects.iter() {
                apply_one(ctx, effect, cause, target);
            }
        }
    }
}

fn holds(
    ctx: &mut FloorContext<'_>,
    choice: &Conditional,
    vars: &Vars,
    cause: &Cause,
    target: ActorIndex,
) -> bool {
    let actor = &ctx.floor.actors[target];
    let (fits, will) = (choice.fits(actor.props()), actor.get(prop::WILL));
    let placed = choice.terrain.is_empty()
        || ctx.floor.map.at(actor.pos).is_some_and(|terrain| choice.terrain.contains(&terrain));
    discovery::reveal_props(ctx, target, &choice.lacks);
    let rng = &mut ctx.floor.rng;
    let met = fits
        && placed
        && choice.when.as_ref().is_none_or(|test| test.roll(vars, rng) > 0)
        && rng.percent(choice.chance.into());
    let resisted = met && choice.contested && !rng.percent(contest_chance(cause.potency, will));
    if resisted && cause.announced {
        ctx.show(target, |who| Event::Resisted { who });
    }
    met && !resisted
}
