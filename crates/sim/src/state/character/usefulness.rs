//! Which items are of no use to a body. It follows from the rules, and no species has a list.

use tickdelve_rules::effect::{EffectShape, Impact};
use tickdelve_rules::schema::{Aim, AuraTargets, Effect, ItemKind, Species, Spell};
use tickdelve_rules::{Id, Props, Rules, Vars};

use crate::state::actor::ActiveStatus;
use crate::state::character::inventory::Inventory;

/// Adds to a character's innate properties those that it has for good, without gear.
pub(crate) fn nature(
    rules: &Rules,
    mut props: Props,
    level: i32,
    statuses: &[ActiveStatus],
) -> Props {
    let vars = |power: i32| Vars { level, power, ..Vars::default() };
    for status in statuses.iter().filter(|status| rules[status.id].lasting) {
        props.grant(&rules[status.id].props, &vars(status.power.into()));
    }
    for &radius in rules.auras() {
        if let Some(aura) = rules[radius]
            .aura
            .as_ref()
            .filter(|aura| aura.affects != AuraTargets::Foes && props.has(radius))
        {
            props.grant(&rules[aura.status].props, &vars(1));
        }
    }
    props.add_implied(rules, level);
    props
}

/// Whether a plain item of this kind could do anything for a body of this nature.
pub(crate) fn has_use_for(
    rules: &Rules,
    species: &Species,
    nature: &Props,
    id: Id<ItemKind>,
) -> bool {
    let kind = &rules[id];
    let is_void = |impact: Impact<'_>| {
        matches!(impact, Impact::Status { id, .. } if nature.has_any(&rules[id].blocked_by))
            || matches!(impact, Impact::Meter { id, .. } if !species.meters.contains(&id))
    };
    let void = |effect: &Effect| matches!(effect.shape(), EffectShape::Simple(footprint) if footprint.impacts().all(is_void));
    let cancelled = |(prop, amount): (_, &tickdelve_rules::Formula)| {
        let amount = amount.value(&Vars::default());
        amount > 0 && nature.get(prop) + amount <= 0
    };
    let learnable = |&spell: &Id<_>| can_learn(rules, species, spell);
    if nature.has_any(&rules[kind.class].blocked_by) {
        false
    } else if kind.slot.is_some() {
        let trinket = kind.weapon.is_none() && kind.armour.is_none() && !kind.props.is_empty();
        Inventory::slot_for(rules, species, nature, id).is_some()
            && !(trinket && kind.props.iter().all(cancelled))
    } else if let Some(blueprint) = kind.blueprint {
        nature.has(rules[blueprint].needs)
    } else if let Some(usage) = &kind.usage {
        usage.aim != Aim::User || !usage.effects.iter().all(void)
    } else if !kind.spells.is_empty() {
        !nature.has_any(&rules.tuning.magic.study_blocked_by) && kind.spells.iter().any(learnable)
    } else {
        !kind.inert
    }
}

pub(crate) fn can_learn(rules: &Rules, species: &Species, spell: Id<Spell>) -> bool {
    rules[spell].schools.iter().all(|&school| species.aptitude(school).is_some())
}
