//! What properties and statuses are worth to this character, going by content's own ratings.

use tickdelve_rules::schema::{Gift, ItemKind, Skill, Status, Tone};
use tickdelve_rules::{Grants, Id, Prop, Vars, prop};
use tickdelve_sim::View;

/// What a status's ability or extra attack is taken to be worth.
const NEW_TRICK: i32 = 200;

/// Those that matter only to one who lives by spells, and then more than their rating says.
const ARCANE: [Prop; 8] = [
    prop::INT,
    prop::MAX_MP,
    prop::MP_PERCENT,
    prop::MANA_REGEN,
    prop::SPELLCRAFT,
    prop::SPELL_POWER,
    prop::SPELL_SUCCESS,
    prop::SPELL_LEVELS,
];

pub(crate) fn is_caster(view: View<'_>) -> bool {
    !view.rules()[view.background()].spells.is_empty()
}

pub(crate) fn of_prop(view: View<'_>, prop: Prop, amount: i32) -> i32 {
    let times = if ARCANE.contains(&prop) { 2 * i32::from(is_caster(view)) } else { 1 };
    amount.clamp(-200, 200) * i32::from(view.rules()[prop].worth).clamp(-2000, 2000) * times
}

pub(crate) fn of_grants(view: View<'_>, grants: &Grants, vars: &Vars) -> i32 {
    let points = grants.iter().map(|(prop, amount)| of_prop(view, prop, amount.value(vars)));
    points.fold(0, i32::saturating_add).clamp(-100_000, 100_000)
}

/// Leaving aside what its triggers do.
pub(crate) fn of_status(view: View<'_>, id: Id<Status>, power: i32) -> i32 {
    let (rules, status) = (view.rules(), &view.rules()[id]);
    let tricks = status.abilities.len().min(3) as i32 + 2 * status.extra_attack.iter().len() as i32;
    let damage = |kind: Id<ItemKind>| rules[kind].weapon.as_ref().map_or(0, |weapon| weapon.damage);
    let claws = status.unarmed.filter(|_| view.wielded().is_none()).map_or(0, |kind| {
        i32::from(damage(kind)) - i32::from(damage(rules[view.species()].unarmed))
    });
    of_grants(view, &status.props, &view.own_vars(power))
        + NEW_TRICK * tricks * i32::from(status.tone == Tone::Good)
        + of_prop(view, prop::DAMAGE, claws)
}

/// Books are of no use to one who does not cast.
pub(crate) fn is_welcome(view: View<'_>, gift: &Gift) -> bool {
    let mut kinds = view.rules().items.iter();
    is_caster(view)
        || kinds.any(|(id, kind)| {
            kind.spells.is_empty()
                && (gift.items.contains(&id) || gift.classes.contains(&kind.class))
        })
}

/// One whose way is to kill what has not noticed it.
pub(crate) fn is_sneak(view: View<'_>) -> bool {
    let is_gifted = |(id, skill): (_, &Skill)| {
        skill.props.get(prop::STEALTH_TRAINING).is_some() && view.aptitude(id) > Some(2)
    };
    let is_trained = |(id, _): (Id<Skill>, _)| view.rules()[id].props.get(prop::STAB).is_some();
    !is_caster(view)
        && (view.rules().skills.iter().any(is_gifted)
            || view.rules()[view.background()].skills.iter().any(is_trained))
}
