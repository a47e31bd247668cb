//! What a position in a fight is worth: the player's health, less what the rest of the fight will cost.

use tickdelve_rules::schema::{MonsterKind, Spell, Tone};
use tickdelve_rules::{Aut, FineAut, Id, prop};
use tickdelve_sim::{ActiveStatus, Duration, Fork, View};

use crate::careful::odds;
use crate::moves::Moves;
use crate::purpose::Purpose;

/// The cost of death, and of all the player's mana, in maximum healths.
const DEATH: f32 = 3.0;
const MANA: f32 = 0.25;
/// Foes for whom there is no room beside the player count for this share.
const WAITING_FOE: f32 = 0.4;
const LONGEST_FIGHT: f32 = 40.0;

/// What is worked out once for a decision, and holds on all its forks.
pub(super) struct Outlook {
    pub(super) moves: Moves,
    /// The spell that does better than the player's weapon, if any.
    pub(super) spell: Option<Id<Spell>>,
    /// An ordinary action of the player's.
    pub(super) turn: FineAut,
    max_hp: f32,
    is_ranged: bool,
    foes: Vec<FoeRating>,
}

struct FoeRating {
    kind: Option<Id<MonsterKind>>,
    /// The damage that it deals for a point of energy, in melee and from afar.
    melee: f32,
    ranged: f32,
    /// The damage that the player deals it in a turn.
    taken: f32,
}

impl Outlook {
    pub(super) fn of(view: View<'_>) -> Self {
        let rounds_per_turn = 1000.0 / view.attack_duration().mean().0 as f32;
        let strikes = view.strike().map_or(0, |strike| strike.count) as f32;
        let (mut foes, mut spell): (Vec<FoeRating>, _) = (Vec::new(), None);
        for foe in view.foes() {
            if foes.iter().any(|rating| rating.kind == foe.kind()) {
                continue;
            }
            let (melee, ranged) = odds::damage_per_turn(view, foe);
            let energy_per_turn = (foe.speed() as f32 / 100.0).max(1.0);
            // An opening is soon over, so it does not count toward the rest of the fight.
            let by_weapon = foe.odds_against().mean as f32 / 100.0 * strikes * rounds_per_turn
                / if foe.is_open() { 1.8 } else { 1.0 };
            let by_spell = odds::best_spell(view, foe)
                .map(|(damage, _, id)| {
                    (damage * view.step_duration().multiplier as f32 / 100.0, id)
                })
                .filter(|best| best.0 > by_weapon);
            spell = spell.or(by_spell.map(|best| best.1));
            let taken = by_spell.map_or(by_weapon, |best| best.0.midpoint(by_weapon));
            foes.push(FoeRating {
                kind: foe.kind(),
                melee: melee.max(ranged) / energy_per_turn,
                ranged: ranged / energy_per_turn,
                taken: taken.max(0.1),
            });
        }
        let turn = Duration { base: Aut::TURN.fine(), ..view.step_duration() }
            .mean()
            .max(view.attack_duration().mean());
        Self {
            moves: Moves::of(view),
            spell,
            turn,
            max_hp: view.max_hp() as f32,
            is_ranged: spell.is_some() || view.missile_strike(None).is_some(),
            foes,
        }
    }

    fn cost_of_death(&self) -> f32 {
        DEATH * self.max_hp
    }

    pub(super) fn value(&self, fork: &Fork<'_>) -> f32 {
        let view = fork.view();
        let loss = self.remaining_loss(fork);
        if view.outcome().is_some() {
            return -self.cost_of_death() - loss;
        }
        let left = view.hp() as f32 - loss;
        // The last points of health are worth more than the first.
        let danger = (0.4 * self.max_hp - view.hp() as f32).max(0.0)
            + 0.5 * (0.3 * self.max_hp - left).clamp(0.0, self.max_hp);
        let mana = MANA * self.max_hp * view.mana() as f32 / view.max_mana().max(10) as f32;
        (left - danger + mana - self.ailments(view)).max(-0.9 * self.cost_of_death() - loss)
    }

    /// Statuses go on costing after the look ahead ends.
    fn ailments(&self, view: View<'_>) -> f32 {
        let cost = |active: &ActiveStatus| {
            let status = &view.rules()[active.id];
            let pending = if status.then.is_empty() {
                0
            } else {
                Purpose::on_self(view, &status.then, active.power.into()).hurts
            };
            pending as f32 + if status.tone == Tone::Bad { 0.03 * self.max_hp } else { 0.0 }
        };
        view.statuses().map(cost).sum()
    }

    /// The health that it would cost to kill those that are left, one after another.
    fn remaining_loss(&self, fork: &Fork<'_>) -> f32 {
        let view = fork.view();
        // For each: its damage in a turn, the turns to kill it, and the damage of the energy that it holds.
        let mut bouts: Vec<(f32, f32, f32)> = Vec::new();
        for foe in fork.all_foes().filter(|foe| foe.is_hunting()) {
            let Some(rating) =
                self.foes.iter().find(|rating| rating.kind == foe.kind()).or(self.foes.first())
            else {
                continue;
            };
            let steps = (foe.distance() - foe.reach()).clamp(0, 3) as f32;
            // Distance costs a foe its time if the player can shoot, and otherwise it costs both alike.
            let for_distance = 10.0
                * steps
                * if self.is_ranged { rating.ranged - rating.melee } else { rating.ranged };
            let held = if foe.windup_left().is_some() { 5 } else { foe.energy().0 };
            let pace = foe.speed() as f32 / 100.0
                * if foe.props().has_any(&[prop::HELPLESS, prop::CONFUSED]) { 0.7 } else { 1.0 };
            let is_reached = !self.is_ranged && steps > 0.0;
            let head_start = rating.melee * if is_reached { held.max(0) } else { held } as f32;
            bouts.push((
                rating.melee * pace,
                (foe.hp() as f32 / rating.taken).min(LONGEST_FIGHT),
                head_start + for_distance,
            ));
        }
        bouts.sort_by(|a, b| (b.0 * a.1).total_cmp(&(a.0 * b.1)));
        let is_open = |pos| view.terrain_at(pos).is_some_and(|id| !view.rules()[id].solid);
        let room = if bouts.len() > 1 {
            view.pos().neighbours().filter(|&pos| is_open(pos)).count().div_ceil(2)
        } else {
            1
        };
        let (mut turns, mut loss) = (-view.energy().0 as f32 * self.turn.0 as f32 / 10_000.0, 0.0);
        for (place, (damage, to_kill, head_start)) in bouts.into_iter().enumerate() {
            let waiting = if place < room { turns } else { WAITING_FOE * turns };
            loss += (damage * (waiting + to_kill) + head_start).max(0.0);
            turns += to_kill;
        }
        loss
    }
}
