//! Meters: how they move, and what time, effort and the use of items do to them.

use tickdelve_rules::schema::{ChargeSiphon, ItemClass, Meter, TriggerEvent};
use tickdelve_rules::{Aut, Id, Vars};

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;
use crate::systems::items::charges;

impl<'a> CharacterView<'a> {
    /// What could take the charges of an item of this class, if it were used now.
    pub fn siphon(self, class: Id<ItemClass>) -> Option<(Id<Meter>, &'a ChargeSiphon)> {
        self.character.siphon(self.rules, class)
    }

    /// What a meter loses in `aut` while `recovered` health and mana come back, in thousandths of a point.
    #[inline]
    pub(crate) fn drain(self, meter: &Meter, aut: Aut, recovered: i32) -> i64 {
        let vars = Vars { level: self.level().into(), ..Vars::default() };
        let percent = 100 + meter.drain_percent.map_or(0, |prop| self.me.get(prop)).max(-100);
        let tenths = i64::from(aut.0)
            * i64::from(self.me.fill_in(self.rules, &meter.drain).value(&vars))
            + 10 * i64::from(recovered) * i64::from(meter.recovery_cost.value(&vars));
        tenths.saturating_mul(percent.into())
    }

    /// The least time in which a meter could drain into the tier below, if it ever would.
    pub(crate) fn time_left_in_tier(self, id: Id<Meter>) -> Option<Aut> {
        let (meter, gauge) = (&self.rules[id], self.character.meters.get(id)?);
        let tier = meter.tier_index(gauge.points, self.level());
        let to_recover = self.max_hp() - self.hp() + self.max_mana() - self.mana();
        let left = 1000 * i64::from(gauge.points - meter.bounds(tier, self.level()).0 + 1)
            - i64::from(gauge.carry)
            - self.drain(meter, Aut::ZERO, to_recover);
        let each_aut = self.drain(meter, Aut(1), 0);
        if tier == 0 || each_aut <= 0 && left > 0 {
            return None;
        }
        Some(Aut((left / each_aut.max(1)).clamp(0, i32::MAX.into()) as u32))
    }
}

/// The points that are as far into another tier as `points` are into theirs.
pub(crate) fn points_tiers_away(meter: &Meter, points: i32, level: u8, by: i8) -> i32 {
    let tier = meter.tier_index(points, level);
    let other = tier.saturating_add_signed(by.into()).min(meter.tiers.len() - 1);
    same_share(points, meter.bounds(tier, level), meter.bounds(other, level))
}

/// The points that are as far into the range `to` as `points` are into `from`.
fn same_share(points: i32, from: (i32, i32), to: (i32, i32)) -> i32 {
    let into = i64::from(points.min(from.1) - from.0) * i64::from(to.1 - to.0)
        / i64::from(from.1 - from.0).max(1);
    to.0 + into as i32
}

/// Does nothing to a creature that has no such meter.
#[inline]
pub(crate) fn shift_meter(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    id: Id<Meter>,
    amount: i32,
) {
    let meter = &ctx.rules[id];
    let Some(character) = ctx.floor.actors[index].character().filter(|_| amount != 0) else {
        return;
    };
    let (level, Some(gauge)) = (character.level, character.meters.get(id)) else { return };
    let before = meter.tier_index(gauge.points, level);
    let points = gauge.points.saturating_add(amount).clamp(0, meter.capacity(level));
    ctx.edit(index).set_meter(id, points);
    let tier = meter.tier_index(points, level);
    if tier != before {
        ctx.tell(index, Event::Tier { meter: id, tier });
        if !meter.tiers[tier].quiet
            && tier < before
            && ctx.character_view(index).plain_meal(id).is_none()
        {
            ctx.interrupt(index);
        }
        triggers::trigger(ctx, index, TriggerEvent::Tier, index, 0, None);
    }
}

pub(crate) fn shift_tiers(ctx: &mut FloorContext<'_>, index: ActorIndex, id: Id<Meter>, by: i8) {
    let (meter, Some(character)) = (&ctx.rules[id], ctx.floor.actors[index].character()) else {
        return;
    };
    let (level, Some(points)) =
        (character.level, character.meters.get(id).map(|gauge| gauge.points))
    else {
        return;
    };
    shift_meter(ctx, index, id, points_tiers_away(meter, points, level, by) - points);
}

/// Keeps each meter as far into its tier as it was, now that the character has a higher level.
pub(crate) fn grow_with_level(ctx: &mut FloorContext<'_>, index: ActorIndex, old_level: u8) {
    let (rules, level) = (ctx.rules, ctx.character(index).level);
    for &id in &rules[ctx.character(index).species].meters {
        let Some(points) = ctx.character(index).meters.get(id).map(|gauge| gauge.points) else {
            continue;
        };
        let (meter, tier) = (&rules[id], rules[id].tier_index(points, old_level));
        let points = same_share(points, meter.bounds(tier, old_level), meter.bounds(tier, level));
        ctx.edit(index).set_meter(id, points);
    }
}

/// Takes from each meter what `cost` says of it.
pub(crate) fn charge_meters(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    cost: impl Fn(CharacterView<'_>, Id<Meter>) -> i32,
) {
    let rules = ctx.rules;
    for &id in &rules[ctx.character(index).species].meters {
        if ctx.floor.actors[index].present {
            shift_meter(ctx, index, id, -cost(ctx.character_view(index), id).max(0));
        }
    }
}

/// `recovered` is the health and the mana that came back in this time.
#[inline]
pub(crate) fn drain_meters(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    aut: Aut,
    recovered: i32,
) {
    let rules = ctx.rules;
    for &id in &rules[ctx.character(index).species].meters {
        let drained = ctx.character_view(index).drain(&rules[id], aut, recovered);
        let lost = ctx.character_mut(index).carry_drain(id, drained);
        shift_meter(ctx, index, id, -lost);
    }
}

/// True if a meter took charges in place of a use. Without an item, it takes the one that was to be used.
pub(crate) fn siphon(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    class: Id<ItemClass>,
    letter: Option<char>,
) -> bool {
    let rules = ctx.rules;
    let Some((meter, siphon)) = ctx.character(index).siphon(rules, class) else {
        return false;
    };
    if !ctx.floor.rng.percent(siphon.chance.into()) {
        return false;
    }
    let held =
        letter.and_then(|letter| ctx.character_view(index).held(letter)?.item.charges).unwrap_or(1);
    let vars =
        Vars { level: ctx.character(index).level.into(), power: held.into(), ..Vars::default() };
    let charges = siphon.charges.roll(&vars, &mut ctx.floor.rng).min(held.into()).max(1) as u16;
    if let Some(letter) = letter {
        charges::spend_charges(ctx, index, letter, charges);
    }
    let points = i32::from(charges.min(1000)) * i32::from(siphon.worth);
    ctx.tell(index, Event::Siphoned { meter, charges, points });
    shift_meter(ctx, index, meter, points);
    true
}
