//! What a scenario and any challenges do to a game: how it starts, and how it is won or lost.

use tickdelve_rules::schema::{Goal, MonsterState, Scenario, ScenarioMark, Status};
use tickdelve_rules::{Aut, Energy, Id, IdMap, Rules};
use tickdelve_worldgen::{DungeonPlan, Pos};

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::actor::{ActiveStatus, Actor, DamageSource, Side};
use crate::state::character::history::Outcome;
use crate::state::floor::{ActorIndex, Floor};
use crate::systems::character::{experience, meters};
use crate::systems::context::FloorContext;

/// How long a monster that starts on the hunt keeps it up.
const PATIENCE: Aut = Aut(1000);

fn give_statuses(
    rules: &Rules,
    actor: &mut Actor,
    statuses: impl Iterator<Item = (Id<Status>, u16)>,
) {
    for (id, turns) in statuses {
        if actor.status(id).is_none() {
            actor.edit(rules).statuses().push(ActiveStatus::new(
                id,
                Aut::turns(turns.into()),
                1,
                DamageSource::Player,
            ));
        }
    }
    actor.hp = actor.max_hp();
}

fn timed(statuses: &IdMap<Status, u16>) -> impl Iterator<Item = (Id<Status>, u16)> {
    statuses.iter().map(|(id, &turns)| (id, turns))
}

/// For a floor that has just been made.
pub(crate) fn prepare_floor(rules: &Rules, plan: &DungeonPlan, floor: &mut Floor) {
    for actor in &mut floor.actors {
        apply_challenges(rules, plan, actor);
    }
    let Some((scenario, number)) = plan.scenario_at(rules, floor.place) else { return };
    for (x, y, symbol) in scenario.cells(number) {
        if let Some(actor) =
            scenario.mark(symbol).and_then(|mark| drawn_monster(rules, plan, mark, floor.entry))
        {
            floor.add(actor, Pos::new(x, y));
        }
    }
    floor.remove_absent_actors();
}

fn apply_challenges(rules: &Rules, plan: &DungeonPlan, foe: &mut Actor) {
    give_statuses(
        rules,
        foe,
        plan.options.challenges.iter().filter_map(|&id| Some((rules[id].foe_status?, 1))),
    );
}

fn drawn_monster(
    rules: &Rules,
    plan: &DungeonPlan,
    mark: &ScenarioMark,
    entry: Pos,
) -> Option<Actor> {
    let (awareness, side) = match mark.state {
        MonsterState::Asleep => (Awareness::Asleep, Side::Dungeon),
        MonsterState::Wandering => (Awareness::Wandering, Side::Dungeon),
        MonsterState::Hunting => (Awareness::Hunting, Side::Dungeon),
        MonsterState::Ally => (Awareness::Hunting, Side::Players),
    };
    let monster = Monster {
        trail: entry,
        patience: PATIENCE,
        energy: Energy(mark.energy.into()),
        claim: (side == Side::Players).then_some(0),
        ..Monster::new(rules, mark.monster?, awareness)
    };
    let mut actor = Actor::from_monster(rules, monster, side);
    if side == Side::Dungeon {
        apply_challenges(rules, plan, &mut actor);
    }
    give_statuses(rules, &mut actor, timed(&mark.statuses));
    actor.hp = mark.health.map_or(actor.hp, |health| actor.hp.min(health.into()));
    Some(actor)
}

/// For a character that has just joined.
pub(crate) fn prepare_character(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, options) = (ctx.rules, &ctx.plan.options);
    give_statuses(
        rules,
        &mut ctx.floor.actors[index],
        options.challenges.iter().filter_map(|&id| Some((rules[id].status?, 1))),
    );
    let Some(scenario) = options.scenario.map(|id| &rules[id]) else { return };
    let told = ctx.character(index).events.len();
    experience::award(ctx, index, scenario.experience);
    for (meter, &points) in scenario.meters.iter() {
        let now = ctx.character(index).meters.get(meter).map_or(0, |gauge| gauge.points);
        meters::shift_meter(ctx, index, meter, points.saturating_sub(now));
    }
    let actor = &mut ctx.floor.actors[index];
    give_statuses(rules, actor, timed(&scenario.statuses));
    actor.hp = scenario.health.map_or(actor.hp, |health| actor.hp.min(health.into()));
    let most_mana = actor.get(tickdelve_rules::prop::MAX_MP);
    let character = ctx.character_mut(index);
    character.mana.points = scenario.mana.map_or(most_mana, |mana| most_mana.min(mana.into()));
    character.events.truncate(told);
}

/// Ends the game if a limit has been passed, or the goal met.
#[inline]
pub(crate) fn judge(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, options) = (ctx.rules, &ctx.plan.options);
    if options.scenario.is_none() && options.challenges.is_empty()
        || ctx.character(index).outcome.is_some()
    {
        return;
    }
    let (totals, scenario) = (ctx.character(index).totals, options.scenario.map(|id| &rules[id]));
    let is_late = options
        .challenges
        .iter()
        .filter_map(|&id| rules[id].limit)
        .any(|limit| totals.aut > limit.into())
        || scenario.is_some_and(|scenario| {
            scenario.limit.is_some_and(|limit| totals.in_measure(scenario.counts) > limit.into())
        });
    if is_late {
        ctx.end_game(index, Outcome::Died(DamageSource::Clock));
    } else if scenario.is_some_and(|scenario| is_goal_met(ctx, index, scenario)) {
        ctx.end_game(index, Outcome::Won);
    }
}

fn is_goal_met(ctx: &FloorContext<'_>, index: ActorIndex, scenario: &Scenario) -> bool {
    let (floor, character) = (&*ctx.floor, ctx.character(index));
    let is_last = ctx
        .plan
        .scenario_at(ctx.rules, floor.place)
        .is_some_and(|(_, number)| number + 1 == scenario.floors.len());
    let mut foes = floor
        .actors
        .iter()
        .filter(|actor| actor.present && actor.side == Side::Dungeon)
        .filter_map(Actor::monster);
    match scenario.goal {
        Goal::KillAll => is_last && foes.all(|foe| foe.lifespan.is_some()),
        Goal::Kill(kind) => is_last && foes.all(|foe| foe.kind != kind),
        Goal::Exit => {
            is_last && floor.stairs.iter().any(|stair| stair.pos == floor.actors[index].pos)
        }
        Goal::Take(kind) => character.inventory.iter().any(|carried| carried.item.kind == kind),
        Goal::Survive(aut) => character.totals.aut >= aut.into(),
    }
}
