//! The articles on species, backgrounds and skills.

use super::numbers::{Draft, Example, Number, Viewer};
use super::{Article, Describer, labelled, names, paragraph, sentence, when};
use crate::grammar::{capitalised, counted, list};
use crate::schema::{Background, KitItem, Skill, Species};
use crate::{Formula, Id, Prop, Rules, prop};

const STATS: [Prop; 3] = [prop::STR, prop::INT, prop::DEX];

pub fn species(rules: &Rules, id: Id<Species>, reader: Option<&Viewer>) -> Article {
    let (species, draft) = (&rules[id], Draft::new(rules, reader));
    let describer = draft.describer();
    let mut article = Article::new(rules, id, &species.description);

    let stats = STATS.into_iter().filter_map(|stat| {
        Some(format!("{} {}", rules[stat].name, describer.amount(species.props.get(stat)?)))
    });
    let growth = species.growth.iter().map(|growth| {
        format!(
            "Gains a point of {} every {} levels.",
            names(rules, &growth.props, "or"),
            growth.every
        )
    });
    let factors = format!(
        "Needs {}% of the usual experience. Each point of stealth training gives it {} stealth.",
        species.experience, species.stealth_factor
    );
    let stats = labelled("Before its background", list(stats, "and"));
    article.section([stats].into_iter().chain(growth).chain([factors]));

    article.section(describer.traits(&species.props, |prop| !STATS.contains(&prop)));
    article.section(species.abilities.iter().map(|(ability, level)| {
        let ability = &rules[ability];
        format!(
            "{}, from level {level}. {}",
            capitalised(&ability.name),
            describer.ability(ability)
        )
    }));
    article.section(
        species
            .triggers
            .iter()
            .map(|trigger| describer.trigger(trigger, describer.you_or("its body"))),
    );
    article.section(species.substitutions.iter().map(|(named, effects)| match &effects[..] {
        [] => format!("Immune to {}.", rules[named].name),
        _ => sentence(
            &format!("Whatever would cause {} instead", rules[named].name),
            describer.effects(effects, describer.you_or("it")),
        ),
    }));

    let lacking: Vec<_> = rules.slots.ids().filter(|slot| !species.slots.contains(slot)).collect();
    let unarmed = &rules[species.unarmed];
    let damage = unarmed.weapon.as_ref().map_or(0, |weapon| weapon.damage);
    article.section([
        format!("Unarmed, it fights with {}: damage {damage}.", unarmed.name),
        labelled("Has no slot for", names(rules, &lacking, "or")),
        unusual_slots(rules, species),
        labelled("Subject to", names(rules, &species.meters, "and")),
        labelled("Starts with", kit(describer, &species.kit)),
    ]);
    let allowed = species.allowed.as_deref().map(|allowed| match allowed {
        [] => "No other background is open to it.".to_owned(),
        _ => labelled("The only others open to it", names(rules, allowed, "and")),
    });
    article.section([
        aptitudes(rules, species),
        labelled("Recommended backgrounds", names(rules, &species.recommended, "and")),
        allowed.unwrap_or_default(),
        labelled(
            "Refused by",
            names(
                rules,
                &rules
                    .gods
                    .ids()
                    .filter(|&god| rules.god_refusal(god, id).is_some())
                    .collect::<Vec<_>>(),
                "and",
            ),
        ),
    ]);
    draft.finish(article)
}

fn aptitudes(rules: &Rules, species: &Species) -> String {
    let mut skills: Vec<_> = rules.skills.iter().collect();
    skills.sort_by_key(|(_, skill)| skill.order);
    let unusual = skills.iter().filter_map(|&(id, skill)| match species.aptitude(id)? {
        0 => None,
        aptitude => Some(format!("{} {aptitude:+}", skill.name)),
    });
    let beyond = skills.iter().filter(|(id, _)| species.aptitude(*id).is_none());
    let beyond = labelled("Cannot train", list(beyond.map(|(_, skill)| skill.name.clone()), "or"));
    let unusual =
        labelled("Aptitudes (+4 halves a skill's cost)", unusual.collect::<Vec<_>>().join(", "));
    match format!("{unusual} {beyond}").trim() {
        "" => "Every aptitude is 0.".to_owned(),
        told => told.to_owned(),
    }
}

fn kit(describer: Describer<'_>, kit: &[KitItem]) -> String {
    let phrase = |entry: &KitItem| {
        let items =
            describer.some(&Formula::number(entry.count.into()), &describer.rules[entry.item].name);
        items + &when(entry.plus != 0, format!(" ({:+})", entry.plus))
    };
    list(kit.iter().map(phrase), "and")
}

pub fn background(rules: &Rules, id: Id<Background>) -> Article {
    let background = &rules[id];
    let draft = Draft::new(rules, None);
    let describer = Describer { level: Number::known("level", 1), ..draft.describer() };
    let mut skills: Vec<_> = background.skills.iter().collect();
    skills.sort_by_key(|&(skill, _)| rules[skill].order);
    let skills = skills.into_iter().map(|(skill, level)| format!("{} {level}", rules[skill].name));
    let suited = background.recommended.iter().map(|&species| rules[species].name.clone());
    let mut article = Article::new(rules, id, &background.description);
    article.section([
        labelled("Adds", describer.grants(&background.props)),
        labelled("Skills", list(skills, "and")),
        labelled("Starts with", kit(describer, &background.kit)),
        when(!background.draws.is_empty(), "More skills and gear are drawn at random."),
        labelled("Knows", names(rules, &background.spells, "and")),
        labelled("Worships", names(rules, background.god.as_slice(), "")),
        labelled("Recommended for", list(suited, "and")),
    ]);
    article
}

/// The reader's power is their level in the skill.
pub fn skill(rules: &Rules, id: Id<Skill>, reader: Option<&Viewer>) -> Article {
    let skill = &rules[id];
    let mut article = Article::new(rules, id, &skill.description);
    // An untrained skill gives nothing, so it is shown by example.
    let draft = Draft::new(rules, reader.filter(|reader| reader.vars.power > 0));
    let example = Example { name: "the level of the skill", pattern: "level {}", value: 10 };
    article.section(draft.describer_at(example).traits(&skill.props, |_| true));
    let governed =
        |item: &crate::schema::ItemKind| item.weapon.as_ref().is_some_and(|w| w.skill == Some(id));
    let weapons: Vec<_> = rules.items.ids().filter(|&item| governed(&rules[item])).collect();
    if !weapons.is_empty() {
        article.section([
            format!(
                "Each level adds 1 to accuracy and {}% to damage. Every two take 0.1 turns off the delay, down to the weapon's minimum.",
                rules.tuning.combat.skill_percent
            ),
            labelled("Used with", names(rules, &weapons, "and")),
        ]);
    }
    draft.finish(article)
}

/// The slots that it has more of than the standard species does, and what goes in each.
fn unusual_slots(rules: &Rules, species: &Species) -> String {
    let count = |species: &Species, slot| species.slots.iter().filter(|&&own| own == slot).count();
    let extra = rules
        .slots
        .ids()
        .filter(|&slot| count(species, slot) > count(&rules[rules.tuning.start.species], slot));
    paragraph(extra.map(|slot| {
        let fitting = Vec::from_iter(
            rules.items.ids().filter(|&item| rules[item].slot == Some(slot)).take(3),
        );
        let examples = if fitting.is_empty() {
            "which no item fits".to_owned()
        } else {
            format!("for such things as {}", names(rules, &fitting, "and"))
        };
        format!(
            "Has {} ({}), {examples}.",
            counted(count(species, slot) as i64, "slot"),
            rules[slot].name
        )
    }))
}
