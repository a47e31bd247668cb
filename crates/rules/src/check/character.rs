//! Mistakes in species, backgrounds, meters, statuses, gods and blueprints.

use super::{At, Checker, standable};
use crate::schema::{Background, Blueprint, God, Meter, Species, Status};

pub(super) fn check(checker: &Checker<'_>) {
    checker.each(species);
    checker.each(background);
    checker.each(meter);
    checker.each(status);
    checker.each(god);
    checker.each(blueprint);
}

pub(super) fn tuning(at: &At<'_>) {
    let (rules, religion) = (at.rules, &at.rules.tuning.religion);
    at.forbid(
        !religion.ranks.is_sorted_by(|low, high| low < high),
        "religion.ranks",
        "`ranks` must rise",
    );
    at.forbid(
        religion.first_piety > religion.most_piety,
        "religion.first-piety",
        "`first-piety` is above `most-piety`",
    );
    at.forbid(
        rules[rules.tuning.start.branch].exile,
        "start.branch",
        "a game cannot start in a place of exile",
    );
}

fn species(at: &At<'_>, species: &Species) {
    at.forbid(species.experience == 0, "experience", "`experience` must be above 0");
    at.forbid(
        at.rules[species.unarmed].weapon.is_none(),
        "unarmed",
        "`unarmed` must name an item with a `weapon`",
    );
    at.forbid(species.slots.len() > 32, "slots", "a body has at most 32 slots");
    at.forbid(
        species.growth.iter().any(|growth| growth.props.is_empty()),
        "growth",
        "a growth lists no `props`",
    );
    let Some(id) = at.rules.species.ids().nth(at.index) else { return };
    let open = at.rules.backgrounds.ids().any(|background| at.rules.allows(id, background));
    at.forbid(!open, "allowed", "no background is open to it");
    for &background in
        species.recommended.iter().filter(|&&background| !at.rules.allows(id, background))
    {
        at.forbid(
            true,
            "recommended",
            format_args!("the god of `{}` refuses it", at.rules.key(background)),
        );
    }
}

fn background(at: &At<'_>, background: &Background) {
    let tuning = &at.rules.tuning;
    let most = tuning.character.max_skill;
    let drawn = background.draws.iter().flatten().flat_map(|bundle| bundle.skills.iter());
    let too_high = background.skills.iter().chain(drawn).any(|(_, &level)| level > most);
    at.forbid(too_high, "skills", format_args!("skills go no higher than {most}"));
    let most = tuning.religion.most_piety;
    at.forbid(
        background.piety.is_some_and(|piety| piety > most || background.god.is_none()),
        "piety",
        format_args!("`piety` needs a `god`, and is at most {most}"),
    );
}

fn meter(at: &At<'_>, meter: &Meter) {
    let ordered = meter.tiers.first().is_some_and(|first| first.from == 0)
        && meter.tiers.is_sorted_by(|low, high| low.from < high.from);
    at.forbid(!ordered, "tiers", "tiers must start `from` 0 and rise");
    at.forbid(meter.max.is_some_and(|max| meter.start > max), "start", "`start` is above `max`");
}

fn status(at: &At<'_>, status: &Status) {
    let weapons = [
        ("unarmed", status.unarmed),
        ("extra-attack", status.extra_attack.as_ref().map(|extra| extra.weapon)),
    ];
    for (path, item) in weapons {
        at.forbid(
            item.is_some_and(|item| at.rules[item].weapon.is_none()),
            path,
            format_args!("`{path}` must name an item with a `weapon`"),
        );
    }
}

fn god(at: &At<'_>, god: &God) {
    standable(at, "altar", god.altar);
    let shared =
        at.rules.gods.iter().any(|(id, other)| id.index() < at.index && other.altar == god.altar);
    at.forbid(shared, "altar", "another god has this altar");
    let ranks = at.rules.tuning.religion.ranks.len();
    at.forbid(
        god.boons.iter().any(|boon| usize::from(boon.rank) > ranks),
        "boons",
        format_args!("the highest rank is {ranks}"),
    );
}

fn blueprint(at: &At<'_>, blueprint: &Blueprint) {
    let rules = at.rules;
    at.frequency(Some(blueprint.found));
    at.forbid(blueprint.effects.is_empty(), "effects", "it has no effect");
    let written =
        rules.items.iter().any(|(_, kind)| kind.blueprint.is_some_and(|id| id.index() == at.index));
    at.forbid(!written, "", "no item has it for its `blueprint`");
    for (number, material) in blueprint.materials.iter().enumerate() {
        let path = format!("materials.{number}");
        let gear = material.artifact || material.group.is_some() || material.plus > 0;
        let serves = |id| material.takes(id, &rules[id]) && (!gear || rules[id].slot.is_some());
        let exists = if material.artifact {
            rules.artifacts.iter().any(|(_, artifact)| serves(artifact.base))
        } else {
            rules.items.ids().any(serves)
        };
        at.forbid(
            material.item.is_none() && material.skill.is_none(),
            &path,
            "a material needs an `item` or a `skill`",
        );
        at.forbid(!exists, &path, "no item could serve as this material");
        at.forbid(!(1..=20).contains(&material.count), &path, "`count` must be from 1 to 20");
    }
}
