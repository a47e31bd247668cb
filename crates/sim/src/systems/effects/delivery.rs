//! How the effects of an item or an ability reach their targets.

use tickdelve_rules::effect::{EffectShape, Impact, MonsterChange, Movement};
use tickdelve_rules::schema::{Ability, Aim, Harm, Terrain, Usage};
use tickdelve_rules::{Aut, Energy, Id, Vars, prop};
use tickdelve_worldgen::{BitGrid, Pos};

use crate::state::actor::Side;
use crate::state::event::{Event, Sound};
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::Shot;
use crate::state::trace::TraceEntry;
use crate::systems::combat::odds::hit_chance;
use crate::systems::combat::{damage, strikes};
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, apply, creatures};
use crate::systems::terrain::{clouds, ground, movement, noise};

/// Where one use of an item, a spell or an ability went.
struct Delivery {
    shot: Shot,
    path: Vec<Pos>,
    area: Vec<Pos>,
    victims: Vec<ActorIndex>,
    end: Pos,
}

pub(crate) fn start_cooldown(ctx: &mut FloorContext<'_>, index: ActorIndex, ability: Id<Ability>) {
    let level = ctx.floor.actors[index].level(ctx.rules);
    let cooldown = ctx.floor.actors[index].fill_in(ctx.rules, &ctx.rules[ability].cooldown);
    let turns = cooldown.roll(&Vars { level, power: level, ..Vars::default() }, &mut ctx.floor.rng);
    if turns > 0 {
        *ctx.floor.actors[index].cooldowns.entry(ability) = Aut::turns(turns);
    }
}

/// As a monster does, for nothing.
pub(crate) fn use_ability(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    ability: Id<Ability>,
    target: Pos,
) {
    ctx.show(index, |who| Event::Ability { who, ability });
    // Whatever needs a voice is a spell.
    let is_spell = ctx.rules[ability]
        .blocked_by
        .iter()
        .any(|prop| ctx.rules.tuning.magic.blocked_by.contains(prop));
    let cause = Cause { announced: true, is_spell, ..ctx.cause(index) };
    deliver(ctx, &ctx.rules[ability].usage, &cause, index, target);
    let recovery = Energy(ctx.rules[ability].recovery.into());
    if let Some(monster) =
        ctx.floor.actors[index].monster_mut().filter(|monster| monster.windup.is_none())
    {
        monster.energy -= recovery;
    }
}

pub(crate) fn trace_area_effect(ctx: &mut FloorContext<'_>, user: ActorIndex) {
    if ctx.floor.actors[user].side == Side::Dungeon {
        ctx.floor.trace(TraceEntry::AffectedArea { who: ctx.floor.actors[user].id });
    }
}

pub(crate) fn deliver(
    ctx: &mut FloorContext<'_>,
    usage: &Usage,
    cause: &Cause,
    user: ActorIndex,
    target: Pos,
) {
    effects::nested(ctx, |ctx| {
        let from = ctx.floor.actors[user].pos;
        if !usage.aim.is_friendly() {
            trace_area_effect(ctx, user);
        }
        let shot = Shot::by(ctx.rules, &ctx.floor.actors[user], usage, target);
        let path = shot.path(&*ctx.floor);
        let area = shot.area(&path, &*ctx.floor);
        let mut victims = victims(ctx, usage, user, &area);
        if usage.aim == Aim::AnyFoe {
            victims = ctx.floor.rng.pick(&victims).copied().into_iter().collect();
        }
        if usage.radius > 0
            && let Some(in_the_way) = path.last().and_then(|&end| ctx.floor.actor_at(end))
        {
            trace_area_effect(ctx, in_the_way);
        }
        if usage.aim != Aim::Weapon {
            show_flash(ctx, usage, &path, &area);
        } else if victims.is_empty() {
            ctx.tell(user, Event::HitNothing);
        }
        for &victim in &victims {
            if has_died(ctx, user) {
                return;
            }
            apply_to_target(ctx, usage, cause, user, victim);
        }
        let end = path.last().copied().unwrap_or(from);
        let reach = Delivery { shot, path, area, victims, end };
        for effect in &usage.effects {
            if has_died(ctx, user) {
                return;
            }
            if let EffectShape::OnUser(_) = effect.shape() {
                apply::apply_one(ctx, effect, cause, user);
            }
            for impact in effect.impacts() {
                affect_cells(ctx, impact, &reach, cause, user);
            }
        }
    });
}

/// What an impact does once, to the cells that were reached.
fn affect_cells(
    ctx: &mut FloorContext<'_>,
    impact: Impact<'_>,
    reach: &Delivery,
    cause: &Cause,
    user: ActorIndex,
) {
    let Delivery { shot, path, area, victims, end } = reach;
    // An aim such as `self` or `foes` reaches creatures, and no cells.
    let or_under_victims = |mut cells: Vec<Pos>| {
        if cells.is_empty() {
            cells.extend(victims.iter().map(|&victim| ctx.floor.actors[victim].pos));
        }
        cells
    };
    if let Impact::Damage { harm: Some(harm), .. } = impact {
        touch_crossed_terrain(ctx, path, area, harm, cause);
    } else if let Impact::Noise(loudness) = impact {
        noise::noise(ctx, *end, loudness, Sound::Other);
    } else if let Impact::Terrain { from, to } = impact {
        let map = &ctx.floor.map;
        let gives_way = |pos| map.is_inner(pos) && map.at(pos).is_some_and(|id| from.contains(&id));
        for pos in or_under_victims(shot.cells_through(&*ctx.floor, gives_way)) {
            reshape(ctx, pos, from, to);
        }
    } else if let Impact::Cloud(cloud) = impact {
        clouds::spawn_cloud(ctx, cloud, cause, &or_under_victims(area.clone()));
    } else if let Impact::Movement(Movement::Leap) = impact
        && victims.is_empty()
    {
        // A charge that meets nobody runs its length.
        creatures::leap(ctx, user, *end);
    }
}

/// Whatever a character was doing ends with their death.
fn has_died(ctx: &FloorContext<'_>, index: ActorIndex) -> bool {
    let actor = &ctx.floor.actors[index];
    !actor.present && actor.character().is_some()
}

/// Harm touches the cells that it crosses, and whatever solid stands beside them.
fn touch_crossed_terrain(
    ctx: &mut FloorContext<'_>,
    path: &[Pos],
    area: &[Pos],
    harm: Id<Harm>,
    cause: &Cause,
) {
    let crossed: BitGrid = path.iter().chain(area).copied().collect();
    let touched =
        &(&crossed | &(&crossed.grown() & &ctx.floor.cache.solid)) & &ctx.floor.cache.reactive;
    ground::touch_terrain(ctx, touched.iter(), harm, ground::responsible_player(ctx, cause));
}

pub(crate) fn victims(
    ctx: &FloorContext<'_>,
    usage: &Usage,
    user: ActorIndex,
    area: &[Pos],
) -> Vec<ActorIndex> {
    let actor = &ctx.floor.actors[user];
    let in_sight = |friendly: bool| -> Vec<ActorIndex> {
        let chosen = ctx.floor.indexed_actors().filter(|&(index, other)| {
            index != user
                && other.present
                && (other.side == actor.side) == friendly
                && actor.pos.distance(other.pos) <= actor.sight_radius().min(usage.range.into())
                && ctx.floor.has_sight(actor.pos, other.pos)
        });
        chosen.map(|(index, _)| index).collect()
    };
    let mut victims = match usage.aim {
        Aim::User => vec![user],
        Aim::Foes | Aim::AnyFoe => in_sight(false),
        Aim::Party => [vec![user], in_sight(true)].concat(),
        Aim::Friends => in_sight(true),
        _ => area.iter().filter_map(|&pos| ctx.floor.actor_at(pos)).collect(),
    };
    victims.retain(|&victim| {
        let other = &ctx.floor.actors[victim];
        let serves_them =
            actor.monster().is_some() && other.character().is_some() && actor.side == other.side;
        !serves_them && !ctx.floor.forbids_harm(actor, other)
            || usage.aim.is_friendly()
                && (!ctx.floor.shared
                    || ctx.floor.are_in_same_party(actor.owning_player(), other.owning_player()))
    });
    victims
}

fn show_flash(ctx: &mut FloorContext<'_>, usage: &Usage, path: &[Pos], area: &[Pos]) {
    let colour = usage.colour;
    ctx.show_cells(path, |cells| Event::Flash { cells, colour, burst: usage.aim == Aim::Smite });
    if usage.radius > 0 {
        ctx.show_cells(area, |cells| Event::Flash { cells, colour, burst: true });
    }
}

fn apply_to_target(
    ctx: &mut FloorContext<'_>,
    usage: &Usage,
    cause: &Cause,
    user: ActorIndex,
    victim: ActorIndex,
) {
    let accuracy = ctx.floor.actors[user].get(prop::ACCURACY) + 4;
    let chance = hit_chance(accuracy, ctx.floor.actors[victim].props(), false);
    let dodges = usage.dodgeable
        && victim != user
        && ctx.floor.actors[victim].present
        && !ctx.floor.actors[victim].is_open(ctx.rules);
    if let Some(blocked) = if dodges { strikes::defend(ctx, victim, chance) } else { None } {
        ctx.show(victim, |who| Event::Evaded { who, blocked });
    } else {
        let (turner, caster) = (&ctx.floor.actors[victim], &ctx.floor.actors[user]);
        let turned = cause.is_spell
            && turner.side != caster.side
            && ctx.floor.rng.percent(turner.get(prop::REFLECT));
        let back = Cause { user: Some(victim), ..*cause };
        let (cause, victim) = if turned {
            trace_area_effect(ctx, victim);
            ctx.show(victim, |who| Event::Reflected { who });
            (&back, user)
        } else {
            (cause, victim)
        };
        for effect in &usage.effects {
            // The others happen once, however many creatures are reached.
            let is_for_each = match effect.shape() {
                EffectShape::Simple(footprint) => !footprint.impacts().all(Impact::is_on_cells),
                EffectShape::OnUser(_) => false,
                EffectShape::If(_)
                | EffectShape::OneOf(_)
                | EffectShape::Named(_)
                | EffectShape::Use(_)
                | EffectShape::Draw(_)
                | EffectShape::Miscast { .. } => true,
            };
            if is_for_each {
                apply::apply_one(ctx, effect, cause, victim);
            }
        }
    }
    if !usage.has_impact(|impact| matches!(impact, Impact::Monster(MonsterChange::LosesTrack))) {
        damage::provoke(ctx, victim, cause);
    }
}

/// Stairs and the outer wall never change, and nothing is walled in where it stands.
pub(crate) fn reshape(ctx: &mut FloorContext<'_>, pos: Pos, from: &[Id<Terrain>], to: Id<Terrain>) {
    let floor = &*ctx.floor;
    let walls_in = floor.shared && !ctx.rules[to].walkable();
    let fixed = floor.safe
        || walls_in
        || !floor.map.is_inner(pos)
        || floor.stairs.iter().any(|stair| stair.pos == pos)
        || floor.landmarks.contains(&pos);
    let buries = !ctx.rules[to].walkable()
        && (floor.cache.occupied.has(pos)
            || floor.piles.contains_key(&pos)
            || ground::is_the_only_way(ctx, pos));
    if !fixed && !buries && floor.map.at(pos).is_some_and(|terrain| from.contains(&terrain)) {
        movement::set_terrain(ctx, pos, to);
        ctx.show_cells(&[pos], |_| Event::Reshaped { terrain: to });
    }
}

pub(crate) fn map_floor(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let floor = &mut *ctx.floor;
    let Some(character) = floor.actors[index].character_mut() else { return };
    let shown =
        floor.map.cells_where(|id| !ctx.rules[id].solid || ctx.rules[id].walkable()).grown();

    character.knowledge.here.map.copy_rows(
        &floor.map,
        0,
        &shown.rows_from(0)[..floor.map.height.into()],
    );
    character.knowledge.here.stairs.clone_from(&floor.stairs);
    character.events.push(Event::Mapped);
}
