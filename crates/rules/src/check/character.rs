//! Mistakes in species, backgrounds, meters, statuses, gods and blueprints.

use super::{At, Cause, Checker, of, of_any, of_tuning, own, standable};
use crate::schema::{Artifact, Background, Blueprint, God, ItemKind, Meter, Species, Status};
use crate::{Id, Rules};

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
    at.given(&[own("religion.most-piety")]).forbid(
        religion.first_piety > religion.most_piety,
        "religion.first-piety",
        "`first-piety` is above `most-piety`",
    );
    at.given(&[of(rules.tuning.start.branch, "exile")]).forbid(
        rules[rules.tuning.start.branch].exile,
        "start.branch",
        "a game cannot start in a place of exile",
    );
}

/// All that decides whether a species may take a background.
pub(super) fn what_allows(
    rules: &Rules,
    species: Id<Species>,
    background: Id<Background>,
) -> Vec<Cause<'static>> {
    let mut causes = vec![of(species, "allowed recommended")];
    if let Some(god) = rules[background].god {
        causes.extend([of(species, "props"), of(background, "god")]);
        causes.extend([of(god, "refuses"), of_tuning("religion.refuses")]);
    }
    causes
}

fn species(at: &At<'_>, species: &Species) {
    at.forbid(species.experience == 0, "experience", "`experience` must be above 0");
    at.given(&[of(species.unarmed, "weapon")]).forbid(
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
    at.given(&[own("recommended props"), of_any::<Background>("god template")]).forbid(
        !open,
        "allowed",
        "no background is open to it",
    );
    for &background in
        species.recommended.iter().filter(|&&background| !at.rules.allows(id, background))
    {
        at.given(&what_allows(at.rules, id, background)).forbid(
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
    at.given(&[own("draws"), of_tuning("character.max-skill")]).forbid(
        too_high,
        "skills",
        format_args!("skills go no higher than {most}"),
    );
    let most = tuning.religion.most_piety;
    at.given(&[own("god"), of_tuning("religion.most-piety")]).forbid(
        background.piety.is_some_and(|piety| piety > most || background.god.is_none()),
        "piety",
        format_args!("`piety` needs a `god`, and is at most {most}"),
    );
}

fn meter(at: &At<'_>, meter: &Meter) {
    let ordered = meter.tiers.first().is_some_and(|first| first.from == 0)
        && meter.tiers.is_sorted_by(|low, high| low.from < high.from);
    at.forbid(!ordered, "tiers", "tiers must start `from` 0 and rise");
    at.given(&[own("max")]).forbid(
        meter.max.is_some_and(|max| meter.start > max),
        "start",
        "`start` is above `max`",
    );
}

fn status(at: &At<'_>, status: &Status) {
    let weapons = [
        ("unarmed", status.unarmed),
        ("extra-attack.weapon", status.extra_attack.as_ref().map(|extra| extra.weapon)),
    ];
    for (path, item) in weapons {
        let Some(item) = item else { continue };
        at.given(&[of(item, "weapon")]).forbid(
            at.rules[item].weapon.is_none(),
            path,
            format_args!("`{path}` must name an item with a `weapon`"),
        );
    }
}

fn god(at: &At<'_>, god: &God) {
    standable(at, "altar", god.altar);
    let mut earlier = at.rules.gods.iter().take(at.index);
    if let Some((other, _)) = earlier.find(|(_, other)| other.altar == god.altar) {
        at.given(&[own("extends"), of(other, "altar extends")]).forbid(
            true,
            "altar",
            format_args!("another god has this altar: `{}`", at.rules.key(other)),
        );
    }
    let ranks = at.rules.tuning.religion.ranks.len();
    at.given(&[of_tuning("religion.ranks")]).forbid(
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
    at.given(&[of_any::<ItemKind>("blueprint template")]).forbid(
        !written,
        "",
        "no item has it for its `blueprint`",
    );
    for (number, material) in blueprint.materials.iter().enumerate() {
        let path = format!("materials.{number}");
        let gear = material.artifact || material.group.is_some() || material.plus > 0;
        let serves =
            |id| material.accepts_kind(id, &rules[id]) && (!gear || rules[id].slot.is_some());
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
        let mut causes = vec![
            of_any::<ItemKind>("weapon.skill slot template"),
            of_any::<Artifact>("base template"),
        ];
        causes.extend(material.item.map(|item| of(item, "weapon.skill slot")));
        at.given(&causes).forbid(!exists, &path, "no item could serve as this material");
        at.forbid(!(1..=20).contains(&material.count), &path, "`count` must be from 1 to 20");
    }
}
