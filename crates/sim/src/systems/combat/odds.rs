//! The arithmetic of hitting and of harm, shared by real blows and by previews of them.

use tickdelve_rules::schema::Harm;
use tickdelve_rules::{Id, Props, Rng, Rules, ValueRange, prop};

use crate::state::actor::strike::Strike;

/// What one strike is likely to do to one defender.
#[derive(Clone, Copy, Debug, Default)]
pub struct StrikeOdds {
    /// The chance of being neither evaded nor blocked, in percent.
    pub hit: i32,
    /// What a hit deals, after armour and resistance.
    pub damage: ValueRange,
    /// An estimate of the mean over hits and misses, in hundredths.
    pub mean: i32,
}

impl StrikeOdds {
    pub fn new(rules: &Rules, strike: &Strike<'_>, defender: &Props) -> Self {
        let hit = if strike.is_sure {
            100
        } else {
            strike_chance(strike, defender) * (100 - block_chance(defender)) / 100
        };
        let share = i64::from(strike.weight.percent * unguarded_percent(defender) / 100);
        let absorbed = absorption(rules, strike.harm, defender);
        let percent = percent_taken(rules, strike.harm, defender);
        let dealt = |roll: i32, absorbed: i32| after(percent, roll, absorbed);
        let eighths = |low: i32, high: i32| {
            [1, 3, 5, 7].map(|part| 100 * low + 100 * (high - low) * part / 8)
        };
        let samples = eighths(strike.least(), strike.damage).into_iter().flat_map(|roll| {
            eighths(absorbed.low, absorbed.high).map(|absorbed| i64::from(dealt(roll, absorbed)))
        });
        let mean = samples.sum::<i64>() / 16 * i64::from(100 + strike.critical) * i64::from(hit)
            / 10_000
            * share
            / 100;
        let most = strike.damage * if strike.critical > 0 { 2 } else { 1 };
        let damage = ValueRange {
            low: (i64::from(dealt(strike.least(), absorbed.high)) * share / 100) as i32,
            high: most_share_of(dealt(most, absorbed.low), share as i32),
        };
        Self { hit, damage, mean: mean as i32 }
    }

    /// How many such strikes it takes, on average, to deal `hp`.
    pub fn strikes_to_deal(&self, hp: i32) -> Option<u32> {
        (self.mean > 0).then(|| (hp.max(1) as u32 * 100).div_ceil(self.mean as u32))
    }
}

/// The chance, in percent, that a strike is not evaded.
pub(crate) fn strike_chance(strike: &Strike<'_>, defender: &Props) -> i32 {
    let blind = defender.has(prop::INVISIBLE) && !strike.sees_invisible;
    let surprising = strike.unseen && !defender.has(prop::SEE_INVISIBLE);
    hit_chance(strike.accuracy >> u8::from(blind), defender, surprising)
}

pub(crate) fn hit_chance(accuracy: i32, defender: &Props, surprising: bool) -> i32 {
    if defender.has(prop::HELPLESS) {
        return 100;
    }
    let aim = i64::from(accuracy.max(1)).pow(2);
    let evasion = i64::from(defender.get(prop::EV).max(0) >> u8::from(surprising)).pow(2);
    (200 * aim / (2 * aim + evasion)).clamp(5, 97) as i32
}

pub(crate) fn block_chance(defender: &Props) -> i32 {
    if defender.has(prop::HELPLESS) { 0 } else { defender.get(prop::BLOCK).clamp(0, 100) }
}

fn absorption(rules: &Rules, harm: Option<Id<Harm>>, defender: &Props) -> ValueRange {
    let armour =
        defender.get(prop::AC).max(0) * harm.map_or(100, |harm| rules[harm].armour.into()) / 100;
    ValueRange { low: armour / 4, high: armour }
}

/// The share of a kind of harm that resistance lets through.
fn percent_taken(rules: &Rules, harm: Option<Id<Harm>>, defender: &Props) -> i32 {
    let resistance =
        harm.and_then(|harm| rules[harm].resistance).map_or(0, |prop| defender.get(prop));
    rules.tuning.combat.resistance.at(resistance)
}

/// What is left of `amount` once armour has taken `absorbed`, at `percent` of its strength.
#[inline]
fn after(percent: i32, amount: i32, absorbed: i32) -> i32 {
    let through = i64::from((amount - absorbed).max((amount + 3) / 4).max(0));
    ((through * i64::from(percent) + 50) / 100).clamp(0, 100_000_000) as i32
}

/// What gets through of `amount` when armour does as little as it can.
pub(crate) fn least_absorbed(
    rules: &Rules,
    harm: Option<Id<Harm>>,
    defender: &Props,
    amount: i32,
) -> i32 {
    after(percent_taken(rules, harm, defender), amount, absorption(rules, harm, defender).low)
}

/// What gets through of `amount` when armour does as much as it does on average.
pub fn mean_damage(rules: &Rules, harm: Option<Id<Harm>>, defender: &Props, amount: i32) -> i32 {
    after(percent_taken(rules, harm, defender), amount, absorption(rules, harm, defender).middle())
}

pub(crate) fn absorb(
    rules: &Rules,
    harm: Option<Id<Harm>>,
    defender: &Props,
    amount: i32,
    rng: &mut Rng,
) -> i32 {
    let ValueRange { low, high } = absorption(rules, harm, defender);
    after(percent_taken(rules, harm, defender), amount, rng.range(low, high))
}

/// The share of a foe's blows, shots and abilities that a guard lets through.
#[inline]
pub(crate) fn unguarded_percent(defender: &Props) -> i32 {
    100 - defender.get(prop::GUARD).clamp(0, 100)
}

/// A percentage of some damage, rounded at random so that a light blow loses nothing by it.
#[inline]
pub(crate) fn share_of(damage: i32, percent: i32, rng: &mut Rng) -> i32 {
    if percent == 100 {
        damage
    } else {
        rng.round(damage.unsigned_abs().saturating_mul(percent.unsigned_abs()), 100) as i32
    }
}

/// The most that [`share_of`] can give.
#[inline]
pub(crate) fn most_share_of(damage: i32, percent: i32) -> i32 {
    if percent == 100 {
        damage
    } else {
        damage.unsigned_abs().saturating_mul(percent.unsigned_abs()).div_ceil(100) as i32
    }
}
