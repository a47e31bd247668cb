//! Rounds that the frame clock strikes a frame at a time: every round of shots, and the auto-retaliator's.

use tickdelve_rules::{Aut, Frames, prop};
use tickdelve_worldgen::Pos;

use crate::commands::{targeting, warn};
use crate::state::action::Action;
use crate::state::actor::strike::Weight;
use crate::state::event::Sound;
use crate::state::floor::ActorIndex;
use crate::state::frame_state::Round;
use crate::systems::combat::{attacks, dummy, melee, missile};
use crate::systems::context::FloorContext;
use crate::systems::terrain::noise;
use crate::systems::time::durations;
use crate::view::View;

/// Whom the auto-retaliator would strike now.
pub(crate) fn retaliation_target(view: View<'_>) -> Option<Pos> {
    let frame_state = &view.character.frame_state;
    // While the clock is slowed to let the player escape, that time is theirs.
    let escaping = frame_state.slowing.in_danger && frame_state.slowing.is_on();
    if frame_state.holding_back > Frames(0) || frame_state.is_in_grace() || escaping {
        return None;
    }
    let beside = view.foes().filter(|foe| {
        foe.distance() == 1
            && (foe.is_hunting() || frame_state.attacked_last && foe.props().has(prop::DUMMY))
            && targeting::attack(view, foe.pos()).is_ok_and(|action| {
                warn::risks_of_action(view, &action).is_empty()
                    && warn::windup_to_avoid(view, &action).is_none()
            })
    });
    let target =
        beside.min_by_key(|foe| foe.hp()).map(|foe| foe.pos()).or(view.unseen_attacker())?;
    let unable = view.me.props().has_any(&[prop::HELPLESS, prop::AFRAID, prop::CONFUSED])
        || view.me.is_harmless_unarmed(view.rules);
    (!unable).then_some(target)
}

pub(crate) fn begin_round(ctx: &mut FloorContext<'_>, index: ActorIndex, at: Pos) {
    let Some(strike) = ctx.floor.actors[index].strike(ctx.rules, 0) else { return };
    let Some(duration) = durations::begin_action(ctx, index, &Action::Melee(at)) else { return };
    let room = if ctx.plan.options.unlimited_blows {
        strike.count
    } else {
        duration.room(ctx.floor.frames_per_turn)
    };
    let target = ctx.floor.actor_at(at).map(|target| ctx.floor.actors[target].id);
    let character = ctx.character_mut(index);
    character.frame_state.round =
        Some(Round { at, target, struck: 0, strikes: strike.count.min(room) as u8, duration });
    (character.activity, character.knowledge.unseen_attacker) = (None, None);
    character.totals.actions += 1;
    character.frame_state.action_length = Some(Aut(duration.mean().0 / 100));
    continue_round(ctx, index);
}

/// The next strike, and any more that fall in this frame.
pub(crate) fn continue_round(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let frames_per_turn = ctx.floor.frames_per_turn;
    while let Some(mut round) = ctx.character_mut(index).frame_state.round.take() {
        if !strike_once(ctx, index, &mut round) {
            return;
        }
        round.struck = round.struck.saturating_add(1);
        let frame_state = &mut ctx.character_mut(index).frame_state;
        frame_state.occupy(round.duration, round.strikes.into(), frames_per_turn);
        frame_state.round = Some(round).filter(|round| round.struck < round.strikes);
        if frame_state.busy > Frames(0) {
            return;
        }
    }
}

/// False if there is nothing left to strike.
fn strike_once(ctx: &mut FloorContext<'_>, index: ActorIndex, round: &mut Round) -> bool {
    let actor = &ctx.floor.actors[index];
    let Some(strike) =
        actor.strike(ctx.rules, 0).filter(|_| actor.present && !actor.has(prop::HELPLESS))
    else {
        return false;
    };
    let target = round
        .target
        .and_then(|id| ctx.floor.index_of(id))
        .filter(|&target| ctx.floor.actors[target].present);
    let is_last = round.struck.saturating_add(1) >= round.strikes;
    if strike.is_missile {
        match target.filter(|&target| ctx.sees(index, target)) {
            Some(target) => round.at = ctx.floor.actors[target].pos,
            None if round.struck > 0 => return false,
            None => {}
        }
        // Someone may have come between since the round was aimed.
        let shot = Action::Shoot { thrown: None, target: round.at };
        if round.struck > 0 && warn::would_harm_an_ally(View::of(ctx, index), &shot) {
            return false;
        }
        missile::fire_missile(ctx, index, round.at, strike);
        if let Some(target) = target.filter(|_| is_last) {
            dummy::count_round(ctx, index, target, round.strikes.into());
            attacks::after_round(ctx, index, target, Weight::PLAIN);
        }
        return true;
    }
    let Some(mut target) = target.or_else(|| melee::foes_beside(ctx, index).next()) else {
        return false;
    };
    if !melee::blow(ctx, index, &mut target, round.struck.into(), Weight::PLAIN) {
        return false;
    }
    (round.target, round.at) = (Some(ctx.floor.actors[target].id), ctx.floor.actors[target].pos);
    if round.struck == 0 {
        noise::noise(ctx, round.at, ctx.rules.tuning.combat.melee_noise, Sound::Fight);
    }
    if is_last {
        melee::finish_round(ctx, index, target, round.strikes.into(), Weight::PLAIN);
    }
    true
}
