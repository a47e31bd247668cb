//! How a fight is likely to go, from what looking at the foes tells.

use tickdelve_rules::schema::Spell;
use tickdelve_rules::{Id, prop};
use tickdelve_sim::{Creature, View};

use super::study;
use crate::purpose::Purpose;

/// A foe that cannot be hurt is reckoned to take this many turns to kill.
const LONGEST_FIGHT: f32 = 60.0;

pub(crate) struct FightEstimate {
    /// The health that it would cost to kill them all.
    pub(crate) loss: i32,
    /// The damage to be expected during one ordinary action, from those who can deal it now.
    pub(crate) incoming: i32,
}

impl FightEstimate {
    pub(crate) fn against<'a>(view: View<'a>, foes: impl Iterator<Item = Creature<'a>>) -> Self {
        let strikes_per_turn = view.strike().map_or(0, |strike| strike.count) as f32 * 1000.0
            / view.attack_duration().mean().0 as f32;
        let (mut incoming, mut mana) = (0.0, spendable_mana(view) as f32);
        let mut bouts: Vec<(f32, f32)> = Vec::new();
        for foe in foes {
            let (melee, ranged) = damage_per_turn(view, foe);
            let dealt = foe.odds_against().mean as f32 / 100.0 * strikes_per_turn;
            let (blast, cost) = best_spell(view, foe)
                .filter(|spell| spell.0 > dealt)
                .map_or((0.0, f32::MAX), |(damage, cost, _)| (damage, cost));
            // A foe may well notice before the stab lands.
            let stab = foe
                .stab_odds()
                .filter(|_| crate::worth::is_sneak(view))
                .map_or(0, |odds| odds.mean / 150);
            let hp = (foe.hp() - stab).max(0) as f32;
            let casts = (hp / blast.max(0.01)).min(mana / cost);
            mana -= casts * cost;
            let to_kill = casts + (hp - casts * blast) / dealt.max(0.01);
            bouts.push((melee.max(ranged), to_kill.min(LONGEST_FIGHT)));
            incoming += if foe.distance() <= foe.reach() + 1 { melee.max(ranged) } else { ranged };
        }
        // Those that hurt most for the time they take to kill go first.
        bouts.sort_by(|a, b| (b.0 * a.1).total_cmp(&(a.0 * b.1)));
        let (mut turns, mut loss) = (0.0, 0.0);
        for (damage, to_kill) in bouts {
            turns += to_kill;
            loss += damage * turns;
        }
        let action = 100.0 / view.step_duration().multiplier as f32;
        Self { loss: loss.min(1e6) as i32, incoming: (incoming * action).min(1e6).ceil() as i32 }
    }
}

/// One who casts from health can spend a third of it.
fn spendable_mana(view: View<'_>) -> i32 {
    match view.props().get(prop::HEALTH_CASTING) {
        ..=0 => view.mana(),
        rate => view.hp() / 3 / rate,
    }
}

/// The spell that would hurt it most, after its damage in a turn and its cost.
pub(crate) fn best_spell(view: View<'_>, foe: Creature<'_>) -> Option<(f32, f32, Id<Spell>)> {
    let spells = study::reliable(view).map(|(id, mastery)| {
        let spell = &view.rules()[id];
        let damage = Purpose::of_usage(view, &spell.usage, mastery.power, Some(foe)).damage;
        let lands = (100 - mastery.failure) * if spell.usage.dodgeable { 3 } else { 4 } / 4;
        (
            damage * lands * 10 / view.usage_time(&spell.usage).0.max(300) as i32,
            spell.level.max(1),
            id,
        )
    });
    spells.max().map(|(damage, cost, id)| (damage as f32, cost.into(), id))
}

/// Whether one of the player's auras would keep a foe from an ability that it now has.
pub(crate) fn can_silence(view: View<'_>, foe: Creature<'_>) -> bool {
    let rules = view.rules();
    let abilities = foe.kind().into_iter().flat_map(|kind| &rules[kind].abilities);
    let mut open = abilities.map(|&id| &rules[id].blocked_by).filter(|by| !foe.props().has_any(by));
    open.any(|blocked_by| {
        view.own_auras().any(|(aura, _)| {
            blocked_by.iter().any(|&prop| rules[aura.status].props.get(prop).is_some())
        })
    })
}

/// In melee, and from afar.
pub(crate) fn damage_per_turn(view: View<'_>, foe: Creature<'_>) -> (f32, f32) {
    let Some(kind) = foe.kind().map(|kind| &view.rules()[kind]) else { return (0.0, 0.0) };
    let pace = foe.speed() as f32 / 1000.0
        * if foe.props().has_any(&[prop::HELPLESS, prop::CONFUSED, prop::AFRAID]) {
            0.3
        } else {
            1.0
        };
    let side_effects =
        |effects| Purpose::on_victim(view, effects, kind.level.into(), view.props()).damage as f32;
    let round: f32 = foe
        .strikes()
        .map(|(strike, odds)| {
            (odds.mean as f32 + odds.hit as f32 * side_effects(strike.effects)) / 100.0
        })
        .sum();
    let steadiness = 1.0 - foe.props().get(prop::ERRATIC).clamp(0, 100) as f32 / 100.0;
    let melee = round * pace * steadiness * 100.0 / f32::from(kind.costs.attack.max(20));

    let abilities = kind.abilities.iter().map(|&id| &view.rules()[id]);
    let ranged = abilities
        .filter(|ability| {
            ability.windup.is_none()
                && !ability.usage.aim.is_friendly()
                && !foe.props().has_any(&ability.blocked_by)
        })
        .map(|ability| {
            let per_use = side_effects(&ability.usage.effects)
                * if ability.usage.dodgeable { 0.6 } else { 1.0 };
            let between = ability.cooldown.value(&Default::default()) as f32
                + 100.0 / f32::from(ability.chance.max(1)) / pace.max(0.1);
            per_use / between
        });
    let ranged: f32 = ranged.sum();
    (melee + ranged / 2.0, ranged)
}
