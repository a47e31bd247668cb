//! The article on a kind of item.

use super::effect::TARGET;
use super::numbers::{Draft, Example, Viewer};
use super::{Article, Describer, has_any, labelled, names, sentence, when, whereabouts};
use crate::grammar::{capitalised, counted};
use crate::schema::{Armour, ItemKind, Recharge, Slot, Weapon};
use crate::{Aut, Id, Rules};

const DEVICE_POWER: Example =
    Example { name: "device power", pattern: "device power {}", value: 7 };

/// The reader's power is their power with devices.
pub fn item(rules: &Rules, id: Id<ItemKind>, reader: Option<&Viewer>) -> Article {
    let kind = &rules[id];
    let class = &rules[kind.class];
    let draft = Draft::new(rules, reader);
    let worn = draft.describer();
    let mut article = Article::new(rules, id, &kind.description);
    if let Some(weapon) = &kind.weapon {
        article.section(weapon_lines(worn, weapon, kind.slot.is_some()));
    }
    article.section(kind.armour.as_ref().map(armour_line));
    article.section(worn.traits(&kind.props, |_| true));
    article.section(
        kind.triggers.iter().map(|trigger| worn.trigger(trigger, worn.you_or("the wearer"))),
    );
    article.section(worn.granted_abilities(&kind.abilities));
    article.section(
        kind.blueprint.into_iter().flat_map(|id| super::blueprint(rules, id, reader).lines),
    );
    article.section(kind.spells.iter().map(|&id| {
        format!(
            "{}: level {}, in {}.",
            rules[id].name,
            rules[id].level,
            names(rules, &rules[id].schools, "and")
        )
    }));
    if let (Some(usage), Some(verb)) = (&kind.usage, class.verb) {
        let describer =
            if kind.charges.is_some() { draft.describer_at(DEVICE_POWER) } else { worn };
        let charges = kind.charges.as_ref().map(|charges| describer.counted(charges, "charge"));
        article.section([
            sentence(&format!("When you {} it, it", verb.word()), describer.usage_clause(usage)),
            sentence("It is found with", charges.unwrap_or_default()),
            match kind.recharge {
                Some(Recharge::Turns(turns)) => {
                    format!("Regains a charge in {}.", counted(turns.get(), "turn"))
                }
                Some(Recharge::Kills(kills)) => {
                    format!("Regains a charge with {}.", counted(kills.get(), "kill"))
                }
                None => when(kind.crumbles, "It is gone with its last charge."),
            },
            sentence("It cannot be used by anyone who", has_any(rules, &class.blocked_by)),
        ]);
    }
    article.section([
        kind.slot.map(|slot| slot_line(&rules[slot])).unwrap_or_default(),
        labelled("Also takes up", names(rules, &kind.blocks, "and")),
        sentence("It does not fit anyone who", has_any(rules, &kind.unfit_for)),
        when(kind.weight > 0, format!("Weighs {}.{} kg.", kind.weight / 10, kind.weight % 10)),
        whereabouts(kind.found),
    ]);
    draft.finish(article)
}

fn weapon_lines(describer: Describer<'_>, weapon: &Weapon, wielded: bool) -> Vec<String> {
    let rules = describer.rules;
    let (base, least) = (Aut(weapon.delay.into()), Aut(weapon.min_delay.into()));
    let needed = weapon.skill_for_min_delay();
    let delay = match weapon.skill.map(|skill| &rules[skill].name) {
        Some(skill) if needed > 0 => {
            let beyond = needed > rules.tuning.character.max_skill.into();
            let caveat = when(beyond, ", which is beyond training");
            format!(
                "Base delay {base} turns, down to a minimum of {least} at {skill} {needed}{caveat}."
            )
        }
        Some(skill) => format!("Delay {base} turns, however high the {skill} skill."),
        None => format!("Delay {base} turns, which no skill shortens."),
    };
    let range = counted(weapon.range, "cell");
    let effects = describer.effects(&weapon.effects, TARGET);
    vec![
        format!(
            "Damage {}, which grows with {}. Accuracy {:+}.",
            weapon.damage, rules[weapon.stat].name, weapon.accuracy
        ),
        delay,
        when(
            weapon.range > 0 && wielded,
            format!("Shoots up to {range}, and needs no ammunition."),
        ),
        when(
            weapon.range > 0 && !wielded,
            format!("Thrown up to {range}, and lost {}% of the time.", weapon.breaks),
        ),
        when(
            weapon.cleave > 0,
            format!("Other adjacent enemies take {}% of a blow.", weapon.cleave),
        ),
        when(weapon.silent, "It makes no noise."),
        when(!effects.is_empty(), format!("A hit also {effects}.")),
    ]
}

fn armour_line(armour: &Armour) -> String {
    let parts = [
        when(armour.ac > 0 || armour.block == 0, format!("armour {}", armour.ac)),
        when(armour.block > 0, format!("blocks {}%", armour.block)),
        when(armour.encumbrance > 0, format!("encumbrance {}", armour.encumbrance)),
    ];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    capitalised(&parts.join(", ")) + "."
}

fn slot_line(slot: &Slot) -> String {
    let each = Aut(slot.aut.into());
    let time = match slot.actions {
        1 => format!("{each} turns"),
        actions => format!("{actions} actions of {each} turns"),
    };
    format!("Goes on: {}. Changing it takes {time}.", slot.name)
}
