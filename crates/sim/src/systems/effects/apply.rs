//! What each effect does. Its schema, description and footprint are in `rules`.

use tickdelve_rules::effect::{Impact, NewCloud};
use tickdelve_rules::schema::{Conditional, Effect};
use tickdelve_rules::{Formula, ValueRange, Vars, prop};

use crate::state::actor::strike::Weight;
use crate::state::character::FloorChange;
use crate::state::event::{Event, Sound};
use crate::state::floor::ActorIndex;
use crate::systems::ai::awareness;
use crate::systems::character::{choices, experience, meters};
use crate::systems::combat::{attacks, damage};
use crate::systems::companion;
use crate::systems::context::FloorContext;
use crate::systems::effects::creatures::{self, Summoning};
use crate::systems::effects::statuses::{self, contest_chance};
use crate::systems::effects::{self, Cause, delivery, gear, gifts, item_effects, marks};
use crate::systems::items::{discovery, offers};
use crate::systems::magic::{casting, learning};
use crate::systems::religion::worship;
use crate::systems::terrain::{clouds, movement, noise};
use crate::systems::time::{energy_effects, windups};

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
    let (pos, vars) = (actor.pos, vars(ctx, cause, target));
    let user = cause.user.filter(|&user| ctx.floor.actors[user].present);
    let other = user.filter(|&user| user != target);

    let roll = |ctx: &mut FloorContext<'_>, formula| roll(ctx, formula, &vars, cause, target);
    match effect {
        Effect::Damage { amount, harm } => {
            let amount = roll(ctx, amount);
            damage::deal_damage(ctx, target, amount, *harm, cause);
        }
        Effect::Heal(amount) => {
            let amount = roll(ctx, amount);
            statuses::heal(ctx, target, amount, cause.announced);
        }
        Effect::Status { id, turns, power, contested } => {
            let (turns, power) = (roll(ctx, turns), roll(ctx, power));
            if !contested || !statuses::resists_status(ctx, target, *id, cause) {
                statuses::inflict(ctx, target, *id, turns, power, cause);
            }
        }
        Effect::Mana(amount) => {
            let amount = roll(ctx, amount);
            statuses::shift_mana(ctx, target, amount);
        }
        Effect::AnyStatus { tag, turns } => {
            let turns = roll(ctx, turns);
            statuses::inflict_any(ctx, target, *tag, turns, cause);
        }
        Effect::Ease { tag, doses } => {
            let doses = roll(ctx, doses);
            statuses::ease(ctx, target, *tag, doses);
        }
        Effect::Tiers { id, by } => meters::shift_tiers(ctx, target, *id, *by),
        Effect::Piety(amount) => {
            let amount = roll(ctx, amount);
            worship::shift_piety(ctx, target, amount);
        }
        Effect::Gold(amount) => {
            let amount = roll(ctx, amount);
            statuses::shift_gold(ctx, target, amount);
        }
        Effect::Energy(amount) => {
            let amount = roll(ctx, amount);
            energy_effects::shift_energy(ctx, target, amount, cause.announced);
        }
        Effect::Attack { percent, open_percent } => {
            let percent = roll(ctx, percent);
            let weight = Weight::new(
                percent,
                open_percent.as_ref().map_or(percent, |percent| roll(ctx, percent)),
            );
            if let Some(user) = other {
                attacks::attack(ctx, user, target, weight, cause.is_reaction);
            }
        }
        Effect::Interrupt => windups::interrupt(ctx, target, other),
        Effect::WindUp(ability) => {
            if let Some(user) = other {
                delivery::trace_area_effect(ctx, user);
            }
            // An ally's signal does not take away an opening that has been earned.
            if other.is_none_or(|user| user == target)
                || !ctx.floor.actors[target].is_open(ctx.rules)
            {
                windups::begin_if_able(ctx, target, *ability);
            }
        }
        Effect::Prevent(amount) => {
            let amount = roll(ctx, amount);
            ctx.pending_damage = ctx.pending_damage.saturating_sub(amount).clamp(0, 100_000_000);
        }
        Effect::Counter { id, by, turns } => {
            let (by, turns) = (roll(ctx, by), roll(ctx, turns));
            statuses::shift_doses(ctx, target, *id, by, turns, cause);
        }
        Effect::Mark => marks::mark(ctx, target),
        Effect::ToMark => marks::return_to_mark(ctx, target),
        Effect::Rewind => marks::rewind(ctx, target),
        Effect::Learn(spell) => learning::teach(ctx, target, *spell),
        Effect::Offer { abilities, count } => {
            choices::offer(ctx, target, abilities, *count, cause.power)
        }
        Effect::Aptitudes(changes) => {
            for (skill, &by) in changes.iter() {
                experience::shift_aptitude(ctx, target, skill, by);
            }
        }
        &Effect::OfferItems { group, count, deeper } => {
            offers::offer(ctx, target, group, count, deeper)
        }
        Effect::LoseTrack => awareness::lose_track(ctx, target, other),
        Effect::DrainSkill => experience::drain_skill(ctx, target),
        Effect::Miscast { schools, severity } => {
            let severity = roll(ctx, severity);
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
            let deeper = roll(ctx, &gift.deeper);
            gifts::give(ctx, target, gift, deeper);
        }
        Effect::Reveal(schools) => learning::reveal_spell(ctx, target, schools),
        Effect::OneOf(lists) => {
            let effects = ctx.floor.rng.pick(lists);
            for effect in effects.into_iter().flatten() {
                apply_one(ctx, effect, cause, target);
            }
        }
        Effect::Named(id) => {
            effects::apply(ctx, ctx.floor.actors[target].resolve(ctx.rules, *id), cause, target)
        }
        Effect::Cure(cured) => statuses::end_statuses(ctx, target, |id, _| cured.contains(&id)),
        Effect::Meter { id, amount } => {
            let amount = roll(ctx, amount);
            meters::shift_meter(ctx, target, *id, amount);
        }
        Effect::Gain(grants) => {
            for (prop, amount) in grants.iter() {
                let amount = roll(ctx, amount);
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
            let (count, turns) = (roll(ctx, count), roll(ctx, turns));
            let level = level.as_ref().map(|level| roll(ctx, level).clamp(1, 99) as u8);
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
        Effect::Noise(loudness) => noise::noise(ctx, pos, *loudness, Sound::Other),
        Effect::MapFloor => delivery::map_floor(ctx, target),
        Effect::Reshape { from, to } => delivery::reshape(ctx, pos, from, *to),
        Effect::Wear(wear) => gear::wear_gear(ctx, target, *wear),
        Effect::Uncurse => gear::uncurse(ctx, target),
        Effect::DetectMagic => gear::detect_magic(ctx, target),
        Effect::Draw(abilities) => {
            let (Some(&ability), drawer) = (ctx.floor.rng.pick(abilities), user.unwrap_or(target))
            else {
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
    let met = fits
        && placed
        && choice.when.as_ref().is_none_or(|test| roll(ctx, test, vars, cause, target) > 0);
    let rng = &mut ctx.floor.rng;
    let met = met && rng.percent(choice.chance.into());
    let resisted = met && choice.contested && !rng.percent(contest_chance(cause.potency, will));
    if resisted && cause.announced {
        ctx.show(target, |who| Event::Resisted { who });
    }
    met && !resisted
}

/// What the names in a formula stand for, when an effect lands on `target`.
#[inline]
pub(crate) fn vars(ctx: &FloorContext<'_>, cause: &Cause, target: ActorIndex) -> Vars {
    let (actors, Cause { level, power, damage, .. }) = (&ctx.floor.actors, *cause);
    let (actor, other) =
        (&actors[target], cause.user.filter(|&user| user != target && actors[user].present));
    let lead = other.map_or(0, |user| actor.speed_lead_over(ctx.rules, &actors[user]));
    Vars {
        level,
        power,
        depth: ctx.depth().0.into(),
        damage,
        hp: actor.hp,
        max_hp: actor.max_hp(),
        lead,
    }
}

/// Where an effect has no user, its readings of the user are of the target.
#[inline]
pub(crate) fn roll(
    ctx: &mut FloorContext<'_>,
    formula: &Formula,
    vars: &Vars,
    cause: &Cause,
    target: ActorIndex,
) -> i32 {
    let (rules, floor) = (ctx.rules, &mut *ctx.floor);
    let filled = formula.with_readings(|reading| {
        let whose = cause.user.filter(|_| reading.is_of_user).unwrap_or(target);
        ValueRange::exactly(floor.actors[whose].read(rules, &reading.quantity))
    });
    filled.roll(vars, &mut floor.rng)
}
