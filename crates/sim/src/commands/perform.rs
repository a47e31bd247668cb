//! Carries out a player's action. Charging its time is the business of a clock.

use tickdelve_rules::prop;
use tickdelve_rules::schema::{Deed, TriggerEvent};
use tickdelve_worldgen::{Dir, Pos, Stair, StairKind};

use crate::commands::warn::sins::worshipper_actions;
use crate::commands::{displacement, shopping, targeting, warn};
use crate::state::action::{Action, Intent, PileChoice};
use crate::state::actor::strike::Weight;
use crate::state::character::history::Outcome;
use crate::state::duration::Duration;
use crate::state::event::{Event, PerceivedActor};
use crate::state::floor::ActorIndex;
use crate::systems::character::{choices, experience};
use crate::systems::combat::{melee, missile};
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;
use crate::systems::items::{
    absorbing, blueprints, equipment, giving, handling, melding, offers, spoiling, tolls,
};
use crate::systems::magic::{abilities, casting, learning};
use crate::systems::raising;
use crate::systems::religion::{conduct, worship};
use crate::systems::terrain::{ground, movement};
use crate::systems::time::{clock, durations};
use crate::view::View;

/// Picks up what is wanted from the cell that a player has stepped on, and tells of the rest.
fn handle_items_underfoot(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let pos = ctx.floor.actors[index].pos;
    if !ctx.floor.piles.contains_key(&pos) {
        return;
    }
    if !View::of(ctx, index).memory().discards.contains(&pos) {
        absorbing::absorb_underfoot(ctx, index);
    }
    let view = View::of(ctx, index);
    if !view.memory().discards.contains(&pos) && !view.foes().any(|foe| foe.is_hunting()) {
        handling::pick_up(ctx, index, PileChoice::Wanted);
    }
    let view = View::of(ctx, index);
    let pile = ctx.floor.piles.get(&pos).into_iter().flatten().map(|item| view.known(item));
    let items: Vec<String> =
        pile.filter(|item| !view.ignores(item)).map(|item| item.name()).collect();
    if !items.is_empty() {
        ctx.tell(index, Event::Underfoot { items });
    }
}

pub(crate) struct Performed {
    /// `None` if it was free.
    pub(crate) duration: Option<Duration>,
    /// The world has to carry the player along this.
    pub(crate) stair: Option<Stair>,
}

pub(crate) fn perform(ctx: &mut FloorContext<'_>, index: ActorIndex, intent: Intent) -> Performed {
    let action = attack_if_occupied(ctx, index, intent.action);
    let duration = durations::begin_action(ctx, index, &action);
    let view = View::of(ctx, index);
    let avoided: Vec<_> = view
        .foes()
        .filter(|foe| intent.avoids_foes && !foe.is_hunting())
        .map(|foe| (foe.id(), foe.pos()))
        .collect();
    let deed = deed_of(view, &action);
    let character = ctx.character_mut(index);
    if !matches!(action, Action::Slow) {
        character.activity = intent.then;
    }
    if intent.avoids_foes {
        character.knowledge.here.avoided.extend(avoided);
        character.knowledge.here.last_foe_pos = None;
    }
    if let Some(deed) = deed {
        character.count(deed);
    }
    if duration.is_some() {
        character.totals.actions += 1;
        character.knowledge.unseen_attacker = None;
        character.knowledge.awaiting_item = None;
    }
    let stair = if let Action::Stairs(stair) = action {
        Some(stair).filter(|stair| stair.way != StairKind::Out)
    } else {
        None
    };
    // What takes no time is at most the end of something that has been judged already.
    let conduct_events = if duration.is_some() {
        worshipper_actions(View::of(ctx, index), ctx.rules, &action)
    } else {
        Vec::new()
    };
    let at = if let Action::Step(to) = action { to } else { ctx.floor.actors[index].pos };
    let is_exposed = duration.is_some()
        && (ctx.floor.cache.hazards.has(at) || ctx.floor.clouds.contains_key(&at));
    carry_out(ctx, index, action);
    if is_exposed && ctx.floor.actors[index].pos == at {
        spoiling::expose(ctx, index, at);
    }
    for conduct_event in conduct_events.iter() {
        conduct::apply_conducts(ctx, index, conduct_event);
    }
    Performed { duration, stair }
}

/// For the deeds that no event tells of.
fn deed_of(view: View<'_>, action: &Action) -> Option<Deed> {
    match action {
        Action::Wait | Action::WaitFor(_) => Some(Deed::Wait),
        Action::Rest => Some(Deed::Rest),
        Action::Ability { id, .. } => {
            let mut moves =
                view.moves().iter().zip([Deed::QuickAttack, Deed::HeavyAttack, Deed::Defend]);
            Some(moves.find(|(other, _)| *other == id).map_or(Deed::Ability, |(_, deed)| deed))
        }
        _ => None,
    }
}

/// An action and its time, on a copy of a floor that belongs to no world. True if the player left it.
pub(crate) fn play_turn_alone(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    intent: Intent,
) -> bool {
    ctx.character_mut(index).events.clear();
    let done = perform(ctx, index, intent);
    if done.stair.is_none() {
        clock::pass_turn(ctx, index, done.duration);
    }
    let has_left = done.stair.is_some() || ctx.character(index).floor_change.is_some();
    ctx.settle();
    has_left
}

/// Walking into a foe that was not seen is an attack on it.
fn attack_if_occupied(ctx: &FloorContext<'_>, index: ActorIndex, action: Action) -> Action {
    let Action::Step(to) = action else { return action };
    match ctx.floor.actor_at(to) {
        Some(other) if ctx.floor.actors[other].side != ctx.floor.actors[index].side => {
            targeting::attack(View::of(ctx, index), to).unwrap_or(Action::Wait)
        }
        _ => action,
    }
}

fn carry_out(ctx: &mut FloorContext<'_>, index: ActorIndex, action: Action) {
    match action {
        Action::Step(to) => step(ctx, index, to),
        Action::Open(pos) => use_door(ctx, index, pos, true),
        Action::Close(pos) => use_door(ctx, index, pos, false),
        Action::Wait | Action::Rest => triggers::trigger(
            ctx,
            index,
            TriggerEvent::Wait,
            index,
            ctx.rules.tuning.time.wait.into(),
            None,
        ),
        Action::WaitFor(aut) => {
            triggers::trigger(ctx, index, TriggerEvent::Wait, index, aut.into(), None)
        }
        Action::ChooseItem(affix) => offers::take(ctx, index, affix),
        Action::ChooseTalent(talent) => choices::choose_talent(ctx, index, talent),
        Action::PartOfGearChange(_)
        | Action::Halt(None)
        | Action::Party(_)
        | Action::Decline(_) => {}
        Action::Melee(target) => {
            let target = confused_target(ctx, index).unwrap_or(target);
            melee::melee(ctx, index, target);
        }
        Action::Shoot { thrown: Some(letter), target } => {
            missile::throw(ctx, index, letter, target)
        }
        Action::Shoot { thrown: None, target } => missile::shoot(ctx, index, target, Weight::PLAIN),
        Action::Stairs(stair) if stair.way == StairKind::Out => ctx.end_game(index, Outcome::Won),
        Action::Stairs(stair) => tolls::pay_toll(ctx, index, stair),
        Action::PickUp(pick) => handling::pick_up(ctx, index, pick),
        Action::Drop { letter, count } => handling::drop_item(ctx, index, letter, count),
        Action::Use { letter, target, on } => handling::use_item(ctx, index, letter, target, on),
        Action::Ability { id, target, on } => abilities::invoke(ctx, index, id, target, on),
        Action::Worship(god) => worship::worship(ctx, index, god),
        Action::Absorb(spot) => absorbing::absorb(ctx, index, spot),
        Action::Apply(blueprint) => blueprints::apply_blueprint(ctx, index, blueprint),
        Action::Meld(letter) => melding::meld(ctx, index, letter),
        Action::Unmeld(number) => melding::unmeld(ctx, index, number),
        Action::Buy(number) => shopping::buy(ctx, index, number),
        Action::Give { letter, count, to } => giving::give_item(ctx, index, letter, count, to),
        Action::Raise(name) => raising::raise(ctx, index, name),
        Action::Slow => ctx.character_mut(index).frame_state.slowing.toggle(),
        Action::Cast { id, target } => casting::cast(ctx, index, id, target),
        Action::Memorise(spell) => learning::set_memorised(ctx, index, spell, true),
        Action::Forget(spell) => learning::set_memorised(ctx, index, spell, false),
        Action::Equip { letter, slot } => equipment::set_slot(ctx, index, letter, Some(slot)),
        Action::Unequip { letter, .. } => equipment::set_slot(ctx, index, letter, None),
        Action::Train { skill, on, target } => {
            ctx.character_mut(index).set_training(skill, on, target);
            experience::award(ctx, index, 0);
        }
        Action::Ignore { rule, on } => {
            let ignored = &mut ctx.character_mut(index).knowledge.ignored;
            ignored.retain(|other| *other != rule);
            if on {
                ignored.push(rule);
            }
        }
        Action::Arrange(arrangement) => super::arranging::carry_out(ctx, index, arrangement),
        Action::Halt(Some(why)) => ctx.tell(index, Event::Stopped { why }),
        Action::Abandon => ctx.end_game(index, Outcome::Abandoned),
    }
}

/// Where a step or a blow goes instead, as half of a confused player's do.
fn confused_target(ctx: &mut FloorContext<'_>, index: ActorIndex) -> Option<Pos> {
    (ctx.floor.actors[index].has(prop::CONFUSED) && ctx.floor.rng.percent(50)).then(|| {
        ctx.tell(index, Event::Stumbled { who: PerceivedActor::You });
        ctx.floor.actors[index].pos + Dir::ALL[ctx.floor.rng.index(8)]
    })
}

/// Nobody stumbles into peril.
fn step(ctx: &mut FloorContext<'_>, index: ActorIndex, to: Pos) {
    let to = match confused_target(ctx, index) {
        Some(instead)
            if !ctx.floor.is_free_for(&ctx.floor.actors[index], instead)
                || !warn::risks_of_action(View::of(ctx, index), &Action::Step(instead))
                    .is_empty() =>
        {
            return;
        }
        instead => instead.unwrap_or(to),
    };
    ctx.character_mut(index).frame_state.displacement = None;
    let from = ctx.floor.actors[index].pos;
    match ctx.floor.actor_at(to) {
        Some(friend) if would_endanger(ctx, friend, index) => return,
        Some(friend) => displacement::walk_past(ctx, index, friend),
        None => movement::place(ctx, index, to),
    }
    ctx.show_step(index, from);
    handle_items_underfoot(ctx, index);
    ground::trigger_terrain(ctx, index);
    triggers::after_step(ctx, index, from);
    if let Some(shop) = View::of(ctx, index).shop() {
        ctx.tell(index, Event::Browsing { shop });
    }
}

/// Whether changing places with `mover` would put another player in harm's way.
fn would_endanger(ctx: &FloorContext<'_>, other: ActorIndex, mover: ActorIndex) -> bool {
    let (other, pos) = (&ctx.floor.actors[other], ctx.floor.actors[mover].pos);
    let unsafe_ground = ctx.floor.map.at(pos).is_none_or(|terrain| !other.can_enter(terrain));
    other.character().is_some()
        && (unsafe_ground || ctx.floor.harmful_cloud_at(ctx.rules, pos, other).is_some())
}

fn use_door(ctx: &mut FloorContext<'_>, index: ActorIndex, pos: Pos, open: bool) {
    let terrain = ctx.floor.map.at(pos).map(|terrain| &ctx.rules[terrain]);
    let worked =
        terrain.and_then(|terrain| if open { terrain.opens_to } else { terrain.closes_to });
    match worked.filter(|_| !ctx.floor.cache.occupied.has(pos)) {
        Some(worked) => {
            movement::set_terrain(ctx, pos, worked);
            ctx.show(index, |who| Event::Door { who, open });
        }
        None => ctx.tell(index, Event::Fizzled),
    }
}
