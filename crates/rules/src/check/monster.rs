//! Mistakes in monsters, and monsters that bring nothing new.

use std::collections::{BTreeMap, BTreeSet};

use super::{At, Checker, of, own};
use crate::schema::{Effect, MonsterKind};
use crate::{ContentKind, Id, Prop, Rules, describe, prop};

/// Below this a monster could act without end, since a move may cost one energy less.
const CHEAPEST_ACTION: u16 = 20;
/// Properties that make a monster stronger or weaker, and no different to fight.
const NUMBERS: [Prop; 12] = [
    prop::MAX_HP,
    prop::AC,
    prop::EV,
    prop::ACCURACY,
    prop::WILL,
    prop::PERCEPTION,
    prop::REGEN,
    prop::DAMAGE,
    prop::MELEE_PERCENT,
    prop::BLOWS,
    prop::SHOUT,
    prop::OPENS_DOORS,
];

/// The fields that [`ways`] reads.
const WAYS: &str = "extends props attacks abilities triggers habitat";

pub(super) fn check(checker: &Checker<'_>) {
    let rules = checker.rules;
    checker.each(monster);
    let mut first_with = BTreeMap::new();
    let mut met = Vec::from_iter(
        rules.monsters.iter().filter(|(_, kind)| kind.found.is_some() || kind.unique),
    );
    // Of two that are alike, the one in the later pack is the one to mend.
    met.sort_by_key(|(id, _)| checker.catalogue.locate(MonsterKind::KIND, id.index(), ""));
    for (id, kind) in met {
        let first: Id<MonsterKind> = *first_with.entry(ways(rules, kind)).or_insert(id);
        checker.at(id).given(&[own(WAYS), of(first, WAYS)]).warn(
            first != id,
            "",
            format_args!("it differs from `{}` only in numbers", rules.key(first)),
        );
    }
}

/// All that changes how a fight with it goes. Its name, its family and its resistances do not.
fn ways(rules: &Rules, kind: &MonsterKind) -> BTreeSet<String> {
    let is_label = |prop: Prop| rules.properties.iter().any(|(_, other)| other.bane == Some(prop));
    let is_resistance =
        |prop: Prop| rules.harms.iter().any(|(_, harm)| harm.resistance == Some(prop));
    let told = |effects: &[Effect]| {
        describe::effects(rules, effects).replace(|letter: char| !letter.is_alphabetic(), "")
    };
    let props = kind.props.iter().map(|(prop, _)| prop);
    let props =
        props.filter(|&prop| !NUMBERS.contains(&prop) && !is_label(prop) && !is_resistance(prop));
    let attacks =
        kind.attacks.iter().map(|attack| format!("{:?} {}", attack.harm, told(&attack.effects)));
    let abilities = kind.abilities.iter().map(|&id| &rules[id]).map(|ability| {
        format!(
            "{:?} {} {}",
            ability.usage.aim,
            ability.windup.is_some(),
            told(&ability.usage.effects)
        )
    });
    let triggers =
        kind.triggers.iter().map(|trigger| format!("{:?} {}", trigger.on, told(&trigger.effects)));
    let habitat = kind.habitat.iter().map(|&terrain| format!("in {}", rules.key(terrain)));
    props
        .map(|prop| rules.key(prop).to_owned())
        .chain(attacks)
        .chain(abilities)
        .chain(triggers)
        .chain(habitat)
        .collect()
}

fn monster(at: &At<'_>, monster: &MonsterKind) {
    at.frequency(monster.found);
    at.forbid(!(1..=30_000).contains(&monster.hp), "hp", "`hp` must be from 1 to 30000");
    at.forbid(
        !monster.glyph.is_ascii_graphic(),
        "glyph",
        "`glyph` must be a visible ASCII character",
    );
    let costs = monster.costs;
    at.forbid(
        costs.step.min(costs.swim).min(costs.attack).min(costs.ability) < CHEAPEST_ACTION,
        "costs",
        format_args!("no action may cost under {CHEAPEST_ACTION} percent"),
    );
    let harmless = monster.attacks.is_empty()
        && monster.abilities.is_empty()
        && monster.triggers.is_empty()
        && monster.props.get(crate::prop::DUMMY).is_none();
    at.given(&[own("attacks abilities triggers")]).warn(
        harmless,
        "",
        "it has no attack, ability or trigger",
    );
}
