//! Judges weapons and armour by how they would fare against the monsters of the day.

use tickdelve_rules::effect::{Benefit, Impact};
use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Prop, TypicalFoe, prop};
use tickdelve_sim::{
    CombatStats, Command, InventoryItem, KnownItem, Refusal, Strike, StrikeOdds, View,
};

use super::study;
use super::usable::{self, DEAR};
use crate::purpose::Purpose;
use crate::worth;

/// A change has to be this much better to be worth its time.
const MARGIN: f32 = 1.01;
/// The same, where it takes breaking a curse or training another skill.
const WIDE_MARGIN: f32 = 1.2;

/// What each unknown affix is taken to be worth: as a factor before the item is tried on, and as a share after.
const HOPE_IN_UNTRIED: f32 = 1.15;
const HOPE_IN_SUBTLE: f32 = 0.03;

/// What the fight against the yardstick already accounts for.
const MEASURED: [Prop; 18] = [
    prop::STR,
    prop::DEX,
    prop::MAX_HP,
    prop::HP_PERCENT,
    prop::AC,
    prop::EV,
    prop::BLOCK,
    prop::ENCUMBRANCE,
    prop::ACCURACY,
    prop::DAMAGE,
    prop::MELEE_PERCENT,
    prop::CRITICAL,
    prop::SPEED,
    prop::BLOWS,
    prop::SHOTS,
    prop::STEALTH,
    prop::CARRY,
    prop::UNARMED_DAMAGE,
];

/// The share of a sneak's damage that comes of stabs, and the points of `stab` at which it is that.
const STAB_SHARE: (f32, f32) = (0.6, 20.0);

/// Rates gear against the average monster of about the character's level.
struct GearJudge<'a> {
    foe: &'a TypicalFoe,
}

#[derive(Clone, Copy)]
enum Place {
    Own { replace: Option<char> },
    SecondHand,
}

pub(super) fn is_gear(item: &KnownItem<'_>) -> bool {
    item.entry().is_some_and(|entry| entry.slot.is_some())
}

pub(super) fn is_upgrade(view: View<'_>, item: &KnownItem<'_>) -> bool {
    GearJudge::new(view).upgrade(view, item).is_some()
}

/// How strong the character would be with an item on. 0 if it cannot be equipped.
pub(super) fn rating(view: View<'_>, item: &KnownItem<'_>) -> f32 {
    view.stats_with(Some(item), &[]).map_or(0.0, |stats| GearJudge::new(view).rate(view, &stats))
}

/// For a piece that is an improvement: putting it on, or first breaking the curse that is in its way.
pub(super) fn put_on(view: View<'_>, spare: InventoryItem<'_>) -> Option<Command> {
    let change = match GearJudge::new(view).upgrade(view, &spare.item)? {
        Place::Own { replace } => Command::Equip { item: spare.letter, replace },
        Place::SecondHand => Command::DualWield { item: spare.letter },
    };
    match view.check(&change) {
        Ok(()) => Some(change),
        Err(Refusal::Bound(_)) => break_curses(view),
        Err(_) => crate::allowed(view, change),
    }
}

fn break_curses(view: View<'_>) -> Option<Command> {
    let breakers = usable::having(view, DEAR, |impact| {
        matches!(impact, Impact::Benefit(Benefit::CursesBroken))
    });
    let usable =
        breakers.filter_map(|usable| Some((usable.price, usable.allowed(view, None, None)?)));
    usable.min_by_key(|option| option.0).map(|option| option.1)
}

impl<'a> GearJudge<'a> {
    fn new(view: View<'a>) -> Self {
        Self { foe: view.rules().typical_foe(view.level()) }
    }

    /// Where the item would be an improvement, if anywhere.
    fn upgrade(&self, view: View<'_>, item: &KnownItem<'_>) -> Option<Place> {
        let entry = item.entry()?;
        let in_the_way = |held: &InventoryItem<'_>| {
            held.slot == entry.slot
                || entry.weapon.is_some()
                || held.item.entry().is_some_and(|worn| !worn.blocks.is_empty())
        };
        let bound = |held: &InventoryItem<'_>| {
            held.slot.is_some() && held.item.affixes().any(|affix| view.rules()[affix.id].binds)
        };
        let stuck = !view.props().has(prop::UNBOUND)
            && view.inventory().any(|held| bound(&held) && in_the_way(&held));
        if stuck && break_curses(view).is_none() {
            return None;
        }
        let rivals: Vec<char> = view
            .inventory()
            .filter(|held| held.slot == entry.slot)
            .map(|held| held.letter)
            .collect();
        let choices =
            if rivals.len() > 1 { rivals.into_iter().map(Some).collect() } else { vec![None] };
        let own = choices.into_iter().filter_map(|replace| {
            Some((view.stats_with(Some(item), replace.as_slice())?, Place::Own { replace }))
        });
        let second = view
            .stats_with_second_weapon(item)
            .filter(|profile| profile.second.is_some())
            .map(|profile| (profile, Place::SecondHand));
        let hope = if item.is_tried() || stuck {
            1.0
        } else {
            HOPE_IN_UNTRIED.powi(item.unknown_affix_count() as i32)
        };
        let skill = |item: &KnownItem<'_>| item.entry()?.weapon.as_ref()?.skill;
        let retrains = skill(item).is_some()
            && view.wielded().is_some_and(|held| skill(&held.item) != skill(item));
        let margin = if stuck || retrains { WIDE_MARGIN } else { MARGIN };
        let to_beat = self.rate(view, &view.stats_with(None, &[])?) * margin;
        let rated =
            own.chain(second).map(|(profile, place)| (self.rate(view, &profile) * hope, place));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > to_beat).map(|best| best.1)
    }

    /// The damage that the character would deal before dying, adjusted for all else that it has.
    fn rate(&self, view: View<'_>, profile: &CombatStats<'_>) -> f32 {
        let (rules, Some(strike)) = (view.rules(), profile.strike) else { return 0.0 };
        let odds = StrikeOdds::new(rules, &strike, &self.foe.props);
        let on_hit = profile.triggers.iter().filter(|(trigger, _)| trigger.on == TriggerEvent::Hit);
        let extra = on_hit
            .map(|(trigger, power)| (&trigger.effects[..], i32::from(trigger.chance), *power));
        let extra = extra.chain([(strike.effects, 100, view.level().into())]);
        let extra: i32 = extra
            .map(|(effects, chance, power)| {
                Purpose::on_victim(view, effects, power, &self.foe.props).damage * chance
            })
            .sum();
        let last = profile
            .second
            .map_or(odds.mean, |second| StrikeOdds::new(rules, &second, &self.foe.props).mean);
        let style = if strike.is_missile { 1.15 } else { 1.0 + strike.cleave as f32 / 500.0 };
        let dealt = ((odds.mean + extra * odds.hit / 200) * strike.count + last - odds.mean) as f32
            * style
            / profile.attack.mean().0 as f32;

        let mut blow: Strike<'_> = strike;
        (blow.accuracy, blow.damage, blow.critical, blow.harm) =
            (self.foe.props.get(prop::ACCURACY), self.foe.damage, 0, None);
        // Bolts and blasts get past armour, so no defence makes a character untouchable.
        let taken = StrikeOdds::new(rules, &blow, &profile.props).mean as f32
            + 8.0 * self.foe.damage as f32;
        let rest = profile.props.iter().filter(|(prop, _)| !MEASURED.contains(prop));
        let worth: i32 = rest.map(|(prop, amount)| worth::of_prop(view, prop, amount)).sum();
        let stabs = if worth::is_sneak(view) && !strike.is_missile {
            STAB_SHARE.0 * profile.props.get(prop::STAB).max(0) as f32 / STAB_SHARE.1
        } else {
            0.0
        };
        let stealth = if worth::is_sneak(view) {
            profile.props.get(prop::STEALTH) as f32 / 300.0
        } else {
            0.0
        };
        let dealt = dealt * (1.0 + stabs) * (1.0 + stealth);
        let mystery = 1.0 + HOPE_IN_SUBTLE * profile.unknown as f32;
        let adjustment = (1.0 + (worth + profile.unmeasured) as f32 / 1500.0).max(0.2) * mystery;
        dealt * profile.props.get(prop::MAX_HP) as f32 / taken
            * adjustment
            * study::casting_factor(view, profile.props.get(prop::ENCUMBRANCE))
    }
}
