//! What to do while hunted.

use std::cell::LazyCell;

use tickdelve_rules::{Aut, prop};
use tickdelve_sim::{Command, Creature, View};
use tickdelve_worldgen::{BitGrid, Pos, StairKind};

use super::faith::mend_companion;
use super::odds::{FightEstimate, can_silence, damage_per_turn};
use super::sidearm::Sidearm;
use super::supplies::{best_against, try_unknown_item};
use super::usable::{ANY_PRICE, CHEAP, best_for_self};
use crate::delving::{self, Descent};
use crate::moves::Moves;
use crate::{allowed, moves};

/// The most actions of one fight that go on waiting for foes and on seeking a corridor.
const MOST_MANOEUVRES: u8 = 14;
/// How far away stairs are still worth running for.
const LONGEST_FLIGHT: usize = 45;
/// How far away a corridor is still worth backing into.
const CORRIDOR_RANGE: u8 = 8;
/// A boost has to be worth this much to be worth its action.
const LEAST_BOOST: i32 = 120;
/// The stakes at which a wounded bot leaves a fight, at which any runs, and at which any leaves.
const LOSING: i32 = 110;
const HOPELESS: i32 = 160;
const DOOMED: i32 = 300;

#[derive(Clone, Default)]
pub(super) struct Tactics {
    manoeuvres: u8,
    kills: u32,
    /// Flights since the last kill. Some foes have to be faced in the end.
    flights: u8,
    /// Its health at the last action, and what recent actions have cost it on average. That tells of
    /// foes that it cannot see, and of those that it underrates.
    felt_at: (u64, i32),
    wounds: i32,
    pub(super) sidearm: Sidearm,
}

impl Tactics {
    /// Whether it is losing health fast enough to be in a fight, whatever it sees.
    pub(super) fn note_damage(&mut self, view: View<'_>) -> bool {
        let now = (view.totals().actions, view.hp());
        let (then, hp) = std::mem::replace(&mut self.felt_at, now);
        if now.0 != then {
            self.wounds = (2 * self.wounds + (hp.min(view.max_hp()) - now.1).max(0)) / 3;
        }
        self.wounds * 6 > view.hp()
    }

    /// Only a kill renews patience, so that peeking round a corner cannot go on for ever.
    pub(super) fn reset_after_kill(&mut self, view: View<'_>) {
        if std::mem::replace(&mut self.kills, view.totals().kills) != self.kills {
            (self.manoeuvres, self.flights) = (0, 0);
        }
    }

    /// `None` if the foes can be neither fought nor feared.
    pub(super) fn fight(&mut self, view: View<'_>, descent: &Descent) -> Option<Command> {
        let hunters = view.foes().filter(|foe| foe.is_hunting());
        let estimate = FightEstimate::against(view, hunters.clone());
        let (hp, nearest) =
            (view.hp(), hunters.clone().min_by_key(|foe| (foe.is_fleeing(), foe.distance())));
        // A forecast is costly, and matters only to one who is hurt or stalled.
        let worst = LazyCell::new(|| {
            view.forecast(&Command::Fight { force: true })
                .or_else(|_| view.forecast(&Command::Wait))
                .map_or(0, |forecast| forecast.worst)
        });
        let unseen = if view.unseen_attacker().is_some() { view.max_hp() / 12 } else { 0 };
        let incoming = estimate.incoming.max(unseen).max(self.wounds);
        let desperate = hp * 3 < view.max_hp() * 2 && (hp <= incoming * 3 || hp <= *worst * 4 / 5);
        let stakes = estimate.loss.max(5 * unseen.max(self.wounds)) * 100 / hp.max(1);
        let hopeless = stakes > HOPELESS;
        // Getting away takes time, and so has to be begun before the last moment.
        let losing = stakes > LOSING && hp * 3 < view.max_hp() * 2 && hp < incoming * 6;

        if let Some(command) = avoid_blow(view).filter(|_| !descent.is_stalled() || *worst * 2 > hp)
        {
            return Some(command);
        }
        if desperate && let Some(command) = rescue(view, incoming, stakes > LOSING) {
            return Some(command);
        }
        let must_face = descent.must_face_foes() && hp == view.max_hp();
        if (hopeless && !must_face || hp * 5 < view.max_hp() * 2 || view.is_exiled())
            && let Some(command) = self.flee(view, stakes)
        {
            return Some(command);
        }
        let doomed = stakes > DOOMED && nearest.is_some_and(|foe| foe.distance() <= 3);
        if (losing || doomed)
            && let Some(command) = leave(view)
        {
            return Some(command);
        }
        let Some(nearest) = nearest.filter(|_| !descent.is_stalled()) else {
            return descent.attack(view);
        };
        let worthy = Some(nearest).filter(|_| stakes >= CHEAP);
        let change = self.sidearm.play(view, worthy).or_else(|| rearm(view));
        if let Some(command) = change.or_else(|| mend_companion(view)) {
            return Some(command);
        }
        if stakes >= CHEAP
            && nearest.distance() <= 3
            && let Some(command) = prepare(view, stakes)
        {
            return Some(command);
        }
        let target = hunters
            .clone()
            .filter(|&foe| view.can_attack(foe))
            .max_by_key(|&foe| urgency(view, foe));
        let to_beat = match target {
            Some(foe) => round_against(view, foe),
            // Pelting a foe that shoots back only puts off the real fight.
            None if damage_per_turn(view, nearest).1 > 0.0 => round_against(view, nearest) / 2,
            None => 0,
        };
        if let Some(command) = move_to_silence(view)
            .filter(|_| self.manoeuvre())
            .or_else(|| if stakes >= CHEAP { outpace(view) } else { None })
        {
            return Some(command);
        }
        if let Some(command) = best_against(view, target.unwrap_or(nearest), to_beat, stakes) {
            return Some(command);
        }
        if hunters.clone().nth(1).is_some()
            && estimate.loss * 4 > hp
            && let Some(command) = self.seek_corridor(view)
        {
            return Some(command);
        }
        let attack = |foe: Creature<'_>| {
            let special = Moves::of(view).in_place_of_swing(view, foe, Aut(u32::MAX));
            special
                .and_then(|command| allowed(view, command))
                .or_else(|| allowed(view, Command::Attack { target: foe.pos(), force: false }))
        };
        target
            .and_then(attack)
            .or_else(|| self.let_it_come(view, nearest))
            .or_else(|| descent.attack(view))
    }

    /// Waits for a foe that has to close in, so as to have the first blow.
    fn let_it_come(&mut self, view: View<'_>, foe: Creature<'_>) -> Option<Command> {
        let comes = |foe: Creature<'_>| {
            let shy = foe.is_fleeing()
                || foe.props().has_any(&[prop::ROOTED, prop::KEEPS_DISTANCE, prop::HELPLESS]);
            !shy && foe.distance() > foe.reach() && damage_per_turn(view, foe).1 == 0.0
        };
        let worth_waiting = view.unseen_attacker().is_none()
            && foe.distance() <= 5
            && view.foes().filter(|foe| foe.is_hunting()).all(comes);
        (worth_waiting && self.manoeuvre()).then_some(Command::Wait)
    }

    /// Backs into a cell where fewer can attack at once.
    fn seek_corridor(&mut self, view: View<'_>) -> Option<Command> {
        let open = view.walkable();
        let exposure = |pos: Pos| pos.neighbours().filter(|&next| open.has(next)).count();
        let gap = |pos: Pos| view.foes().map(|foe| foe.pos().distance(pos)).min().unwrap_or(0);
        let lead = gap(view.pos());
        if exposure(view.pos()) <= 2 || lead < 2 {
            return None;
        }
        let corridors = view.pos().within(CORRIDOR_RANGE.into()).filter(|&pos| {
            open.has(pos) && exposure(pos) <= 2 && gap(pos) > pos.distance(view.pos())
        });
        let step = *view.route(&corridors.collect(), CORRIDOR_RANGE.into())?.last()?;
        step_to(view, step).filter(|_| gap(step) >= lead && self.manoeuvre())
    }

    /// Takes the stairs, or runs for them from foes that cannot catch up.
    fn flee(&mut self, view: View<'_>, stakes: i32) -> Option<Command> {
        let stairs = view.stairs().iter().filter(|stair| match stair.way {
            StairKind::Back => true,
            StairKind::Up => self.flights < 3,
            // A floor that is skipped leaves it the weaker for the next.
            StairKind::Down => {
                self.flights < 3 && (stakes > DOOMED || view.hp() * 2 < view.max_hp())
            }
            StairKind::Out | StairKind::Side | StairKind::Shaft => false,
        });
        let hunters = view.foes().filter(|foe| foe.is_hunting());
        if let Some(stair) = stairs.clone().find(|stair| stair.pos == view.pos()) {
            let followed =
                stair.way != StairKind::Back && hunters.clone().all(|foe| foe.distance() == 1);
            self.flights = self.flights.saturating_add(u8::from(!followed));
            return allowed(
                view,
                if stair.way == StairKind::Up { Command::Ascend } else { Command::Descend },
            )
            .filter(|_| !followed);
        }
        let route =
            view.route(&stairs.map(|stair| stair.pos).collect::<BitGrid>(), LONGEST_FLIGHT)?;
        let step = *route.last()?;
        let safe = |foe: Creature<'_>| {
            let gain = gain_per_step(view, foe);
            let lead = (foe.distance() - foe.reach()) * 100;
            (gain < -20 || lead > gain.max(0) * (route.len() as i32 + 1))
                && foe.pos().distance(step) >= foe.distance()
        };
        if hunters.clone().all(safe) { step_to(view, step) } else { None }
    }

    fn manoeuvre(&mut self) -> bool {
        self.manoeuvres = self.manoeuvres.saturating_add(1);
        self.manoeuvres <= MOST_MANOEUVRES
    }
}

/// Teleports, unless that would leave the prize behind.
fn leave(view: View<'_>) -> Option<Command> {
    let stays = view.piles().any(|pos| view.pile(pos).any(|item| delving::is_prize(view, &item)));
    if !stays {
        best_for_self(view, ANY_PRICE, |purpose, _| purpose.teleports.into())
    } else {
        None
    }
}

/// Takes on a boost, or gets mana back.
fn prepare(view: View<'_>, stakes: i32) -> Option<Command> {
    let drained = view.mana() * 4 < view.max_mana();
    best_for_self(view, stakes, |purpose, usable| {
        let mana = if drained { 40 * (purpose.mana - usable.mana) } else { 0 };
        // A spell is worth its mana only in a fight that will last.
        let upkeep = 300 * usable.mana / view.mana().max(1) * 50 / stakes;
        purpose.boosts + mana - LEAST_BOOST - upkeep - 1000 * purpose.hurts / view.hp().max(1)
    })
}

/// What the wielded weapon would do in a turn, and a little more, since it uses nothing up.
fn round_against(view: View<'_>, foe: Creature<'_>) -> i32 {
    let hundredths = foe.odds_against().mean * view.strike().map_or(1, |strike| strike.count);
    let in_a_turn = hundredths.saturating_mul(12) / view.attack_duration().base.0.max(1) as i32;
    in_a_turn.min(foe.hp() * 9 / 10 + hundredths / 200)
}

/// Takes up any weapon, for one whose hands can do no harm.
fn rearm(view: View<'_>) -> Option<Command> {
    let weapons =
        view.inventory().filter(|held| held.item.entry().is_some_and(|kind| kind.weapon.is_some()));
    let mut changes = weapons.map(|held| Command::Equip { item: held.letter, replace: None });
    if delving::is_harmless(view) { changes.find_map(|change| allowed(view, change)) } else { None }
}

/// The ground that a foe makes up for each step that the player takes, in hundredths of a step.
fn gain_per_step(view: View<'_>, foe: Creature<'_>) -> i32 {
    let speed = if foe.props().has(prop::ROOTED) { 0 } else { i64::from(foe.speed()) };
    (speed * i64::from(view.step_duration().mean().0) / 10_000).min(10_000) as i32 - 100
}

/// An archer backs away from slower foes that have come within reach, toward open ground.
fn outpace(view: View<'_>) -> Option<Command> {
    view.missile_strike(None)?;
    let hunters = view.foes().filter(|foe| foe.is_hunting());
    let gap = |pos: Pos| hunters.clone().map(|foe| foe.pos().distance(pos) - foe.reach()).min();
    let plods = |foe| gain_per_step(view, foe) < -15 && damage_per_turn(view, foe).1 == 0.0;
    if gap(view.pos())? > 0 || !hunters.clone().all(plods) {
        return None;
    }
    let open = view.walkable();
    let away = view.pos().neighbours().filter(|&pos| open.has(pos) && gap(pos) > gap(view.pos()));
    let room =
        |&pos: &Pos| pos.within(3).filter(|&far| open.has(far) && gap(far) > gap(pos)).count();
    step_to(view, away.max_by_key(room)?)
}

/// Closes in on a caster that is just outside the player's aura, unless that gives anyone a free blow.
fn move_to_silence(view: View<'_>) -> Option<Command> {
    let radius = Some(view.silence_radius()).filter(|&radius| radius > 0)?;
    let hunters = view.foes().filter(|foe| foe.is_hunting());
    let casters = hunters.clone().filter(|&foe| foe.distance() > radius && can_silence(view, foe));
    let caster = casters.min_by_key(|foe| foe.distance())?;
    let free = hunters.clone().all(|foe| foe.distance() > foe.reach());
    let mut near_enough: BitGrid = caster.pos().within(radius).collect();
    near_enough &= &view.walkable();
    if free { delving::step_toward(view, &near_enough, 4) } else { None }
}

/// The damage that killing a foe puts an end to, for the time that this takes.
fn urgency(view: View<'_>, foe: Creature<'_>) -> i32 {
    (damage_per_turn(view, foe).0.max(0.5) * foe.odds_against().mean as f32
        / foe.hp().max(1) as f32
        * 100.0) as i32
}

fn step_to(view: View<'_>, to: Pos) -> Option<Command> {
    if view.creature_at(to).is_none() {
        allowed(view, Command::step(view.pos().direction_to(to)?))
    } else {
        None
    }
}

/// Steps out from under an announced blow or, where it cannot, guards against it.
fn avoid_blow(view: View<'_>) -> Option<Command> {
    let ((foe, left), moves) = (moves::next_blow(&view)?, Moves::of(view));
    let gap = |pos: Pos| view.foes().map(|foe| foe.pos().distance_squared(pos)).min();
    let risk = |step: &Command| view.forecast(step).map_or(i32::MAX, |forecast| forecast.worst);
    let steps = moves::safe_steps(view).filter_map(|pos| Some((step_to(view, pos)?, pos)));
    let step = steps.min_by_key(|(step, pos)| (risk(step), gap(*pos))).map(|(step, _)| step);
    step.or_else(|| {
        allowed(
            view,
            moves
                .guard(view, left)
                .or_else(|| view.wait_until(left).filter(|_| moves.can_parry(view, foe)))?,
        )
    })
}

/// Heals if that outpaces the damage, and otherwise gets away.
fn rescue(view: View<'_>, incoming: i32, losing: bool) -> Option<Command> {
    let missing = view.max_hp() - view.hp();
    let heal = |to_outpace: i32| {
        best_for_self(view, ANY_PRICE, |purpose, _| {
            purpose.heals.min(missing) + purpose.cures / 20 - to_outpace - 1
        })
    };
    let cornered = view.foes().any(|foe| foe.is_hunting() && foe.distance() <= foe.reach());
    let blink = || best_for_self(view, ANY_PRICE, |purpose, _| (purpose.blinks && cornered).into());
    let teleport = || {
        best_for_self(view, ANY_PRICE, |purpose, _| {
            (purpose.teleports && losing || purpose.returns && view.is_exiled()).into()
        })
    };
    let repel = || {
        best_against(view, view.foes().min_by_key(|foe| foe.distance())?, incoming, ANY_PRICE)
            .filter(|_| losing)
    };
    heal(incoming * 5 / 4)
        .or_else(teleport)
        .or_else(blink)
        .or_else(repel)
        .or_else(|| heal(incoming * 3 / 4))
        .or_else(|| try_unknown_item(view).filter(|_| losing))
}
