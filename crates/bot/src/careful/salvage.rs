//! What can be made of things that are not worth using: absorbing them, melding them, or feeding
//! them to a companion.

use tickdelve_rules::effect::{Impact, ItemChange};
use tickdelve_rules::schema::{Ability, Tone};
use tickdelve_rules::{Id, Vars, prop};
use tickdelve_sim::{Command, InventoryItem, KnownItem, View};
use tickdelve_worldgen::ItemFeeling;

use super::usable::{self, DEAR};
use super::{blueprints, chores};
use crate::purpose::Purpose;
use crate::{MeterStyle, allowed, worth};

/// What an unknown affix is hoped to lend, and the least that is worth a meld slot.
const HOPE_IN_UNKNOWN: i32 = 50;
const WORTH_A_SLOT: i32 = 45;

/// The meter that absorbing fills.
pub(super) struct AbsorbMeter {
    /// The points that it can take before it comes into a tier that is too full to be welcome.
    pub(super) room: i32,
    /// It is below where the bot likes it.
    is_low: bool,
    /// What its tier does to regeneration, in percent.
    regen: i32,
    /// It is low on purpose.
    is_content: bool,
}

impl AbsorbMeter {
    pub(super) fn of(view: View<'_>, style: MeterStyle) -> Option<Self> {
        let (id, points, tier) =
            view.meters().find(|meter| view.rules()[meter.0].absorbs.is_some())?;
        let (meter, level) = (&view.rules()[id], view.level());
        let quiet = meter.tiers.iter().position(|tier| tier.quiet).unwrap_or(0);
        let too_full = meter.tiers.iter().skip(quiet + 1).find(|tier| tier.tone != Tone::Good);
        let (capacity, top) = (meter.capacity(level), meter.tiers.len() - 1);
        let cost = mending(view).and_then(|id| view.ability_costs(id).meter).map(|cost| cost.1);
        let (low, limit) = match (style, cost) {
            (MeterStyle::High, _) => (meter.bounds(top.saturating_sub(1), level).0, capacity),
            (MeterStyle::Low, Some(cost)) => (cost * i32::from(is_hurt(view)), 0),
            _ => (
                meter.bounds(quiet, level).0,
                too_full.map_or(capacity, |tier| meter.scaled(tier.from, level) - 1),
            ),
        };
        let vars = Vars { level: level.into(), ..Vars::default() };
        Some(Self {
            room: limit - points,
            is_low: points < low,
            regen: tier.props.get(prop::REGEN).map_or(0, |amount| amount.value(&vars)),
            is_content: style == MeterStyle::Low && points >= low,
        })
    }

    /// One that has run low takes even what would overfill it.
    pub(super) fn takes(&self, view: View<'_>, item: &KnownItem<'_>) -> bool {
        likely_yield(view, item).is_some_and(|points| points <= self.room || self.is_low)
    }
}

/// `None` for what gives nothing.
pub(super) fn likely_yield(view: View<'_>, item: &KnownItem<'_>) -> Option<i32> {
    let known = view.absorption(item)?;
    let absorbs = view.rules()[known.meter].absorbs.as_ref()?;
    let affixes = if item.artifact().is_some() {
        item.unknown_affix_count()
    } else {
        item.unknown_affix_count().min(1)
    };
    let unknown_kind = absorbs.classes.get(item.class).filter(|_| known.points == 0);
    let hoped = affixes as i32 * i32::from(absorbs.magic)
        + unknown_kind.map_or(0, |absorption_yield| absorption_yield.each.into());
    Some(known.points + hoped)
}

pub(super) fn absorb(view: View<'_>, letter: char) -> Option<Command> {
    allowed(view, Command::Absorb { items: vec![letter], floor: Vec::new(), force: true })
}

/// Absorbs something from the pack: to mend the body, or because the meter has run low.
pub(super) fn top_up(view: View<'_>, style: MeterStyle) -> Option<Command> {
    let absorb_meter = AbsorbMeter::of(view, style).filter(|meter| !meter.is_content)?;
    let ailing = view.lasting().any(|status| view.rules()[status.id].tone == Tone::Bad);
    if !absorb_meter.is_low && !ailing {
        return None;
    }
    let reserved = blueprints::reserved(view);
    let spare = view.inventory().filter(|held| {
        held.slot.is_none()
            && !reserved.contains(&held.letter)
            && absorb_meter.takes(view, &held.item)
    });
    let reluctance = |held: InventoryItem<'_>| {
        let effects = held.item.entry().map_or(&[][..], |kind| &kind.absorbed);
        let absorbed = Purpose::on_self(view, effects, view.level().into());
        let saves_life = Purpose::of_item(view, &held.item)
            .is_some_and(|purpose| purpose.heals > 0 || purpose.blinks || purpose.teleports);
        let refills = held.item.entry().is_some_and(|kind| kind.recharge.is_some());
        match chores::is_junk(view, &held.item) {
            true if absorbed.restores * 12 > view.max_hp() => Some(0),
            true if absorbed.is_remedy => (absorb_meter.regen <= -50).then_some(2),
            true => absorb_meter.is_low.then_some(1),
            false if saves_life || refills => (absorb_meter.regen <= -100).then_some(4),
            false => (absorb_meter.regen < -50).then_some(3),
        }
    };
    let rated = spare.filter_map(|held| {
        Some((reluctance(held)?, std::cmp::Reverse(held.item.weight()), held.letter))
    });
    absorb(view, rated.min()?.2)
}

/// What an item would lend for each meld slot that it takes.
fn lent(view: View<'_>, item: &KnownItem<'_>) -> i32 {
    let (rules, Some(kind)) = (view.rules(), item.entry()) else { return 0 };
    let magic = item.affixes().filter(|affix| rules.role(affix.id).is_magical());
    let granted = magic.flat_map(|affix| affix.grants(rules).map(|grants| (grants, affix.vars())));
    let innate = kind.weapon.is_none().then(|| (&kind.props, view.own_vars(0)));
    let amounts = granted.chain(innate).flat_map(|(grants, vars)| {
        grants.iter().map(move |(prop, amount)| (prop, amount.value(&vars)))
    });
    let lendable = amounts.filter(|(prop, _)| !rules.tuning.character.never_melded.contains(prop));
    let known: i32 = lendable.map(|(prop, amount)| worth::of_prop(view, prop, amount)).sum();
    let armour = worth::of_prop(view, prop::AC, item.bonuses().armour);
    (known + armour + HOPE_IN_UNKNOWN * item.unknown_affix_count() as i32)
        / view.bulk(item).unwrap_or(1).max(1)
}

/// The melded items that would have to go for this one, the poorest first. `None` if it is not worth it.
pub(super) fn displaces(view: View<'_>, item: &KnownItem<'_>) -> Option<Vec<usize>> {
    if !view.could_meld(item) {
        return None;
    }
    let merit = lent(view, item);
    let mut poorer: Vec<_> = view.melded().map(|old| (lent(view, &old), old)).enumerate().collect();
    poorer.retain(|(_, old)| old.0 + old.0.abs() / 3 + WORTH_A_SLOT < merit);
    poorer.sort_by_key(|(_, old)| old.0);
    let mut short = view.bulk(item)? - view.free_meld_slots();
    let going = poorer.into_iter().map_while(|(index, (_, old))| {
        let needed = short > 0;
        short -= view.bulk(&old).unwrap_or(1) * i32::from(needed);
        needed.then_some(index)
    });
    let going = going.collect();
    (short <= 0 && merit >= WORTH_A_SLOT).then_some(going)
}

pub(super) fn meld(view: View<'_>, held: InventoryItem<'_>) -> Option<Command> {
    allowed(
        view,
        match displaces(view, &held.item)?.first() {
            Some(&index) => Command::Unmeld { index, force: true },
            None => Command::Meld { item: held.letter, force: true },
        },
    )
}

/// Whether there is a companion to feed it to, which would gain by it.
pub(super) fn is_companion_food(view: View<'_>, item: &KnownItem<'_>) -> bool {
    item.feeling().is_some_and(|feeling| feeling != ItemFeeling::Average)
        && view.faith().is_some()
        && usable::having(view, DEAR, feeds_companion).next().is_some()
}

pub(super) fn feed(view: View<'_>, letter: char) -> Option<Command> {
    usable::having(view, DEAR, feeds_companion)
        .find_map(|usable| usable.allowed(view, None, Some(letter)))
}

pub(super) fn feeds_companion(impact: Impact<'_>) -> bool {
    matches!(impact, Impact::ChosenItem(ItemChange::FeedToCompanion))
}

/// An ability that heals its user, and is paid for from a meter.
fn mending(view: View<'_>) -> Option<Id<Ability>> {
    view.abilities().map(|(id, _)| id).find(|&id| {
        let ability = &view.rules()[id];
        ability.cost.meter.is_some()
            && ability.usage.aim.includes_user()
            && ability.usage.has_impact(|impact| matches!(impact, Impact::Healing(_)))
    })
}

fn is_hurt(view: View<'_>) -> bool {
    view.hp() * 10 < view.max_hp() * 7
}

/// Pays for healing where resting would bring little, and waits for what has been paid for.
pub(super) fn mend(view: View<'_>, style: MeterStyle) -> Option<Command> {
    let id = mending(view).filter(|_| view.hp() < view.max_hp())?;
    let is_at_work = |impact: Impact<'_>| matches!(impact, Impact::Status { id, .. } if view.statuses().any(|active| active.id == id));
    if view.rules()[id].usage.has_impact(is_at_work) {
        return allowed(view, Command::Wait);
    }
    AbsorbMeter::of(view, style).filter(|meter| is_hurt(view) && meter.regen <= -50)?;
    allowed(view, Command::ability(view.rules(), id, None))
}
