//! The articles on affixes, themes and artifacts.

use super::numbers::{Draft, Example, Number, Viewer, range};
use super::{Article, Describer, labelled, names, paragraph, when, whereabouts};
use crate::grammar::{capitalised, indefinite, list};
use crate::schema::{Affix, AffixOccurrence, AffixTheme, Artifact, GearDamage, ItemKind};
use crate::{Depth, Formula, Frequency, Id, Rules, Vars};

/// What one affix does on one kind of item, as in `damage +2, fire resistance +1`.
pub fn affix_on_item(
    rules: &Rules,
    id: Id<Affix>,
    kind: Id<ItemKind>,
    value: i16,
    pick: u8,
    reader: Option<&Viewer>,
) -> String {
    let draft = Draft::new(rules, reader);
    let describer =
        Describer { power: Number::known("its potency", value.into()), ..draft.describer() };
    let mut phrases = describer.bonuses(&rules[id], Some(&rules[kind]));
    phrases.extend(
        rules[id].grants(pick).map(|grants| describer.grants(grants)).filter(|_| value > 0),
    );
    phrases.retain(|phrase| !phrase.is_empty());
    let numbers = when(!phrases.is_empty(), capitalised(&phrases.join(", ")) + ".");
    let powers = describer.powers(&rules[id]);
    paragraph([numbers].into_iter().chain(powers).chain([draft.note()]))
}

pub fn affix(rules: &Rules, id: Id<Affix>) -> Article {
    let (affix, draft) = (&rules[id], Draft::new(rules, None));
    let potencies = |occurrence: &AffixOccurrence| {
        let at = |depth: Depth| {
            occurrence.value.range(&Vars { depth: depth.0.into(), ..Vars::default() })
        };
        [at(occurrence.depths.0), at(occurrence.depths.1)]
    };
    let highest =
        affix.on.iter().map(|(_, placement)| potencies(placement)[1].high).max().unwrap_or(1);
    let example =
        Example { name: "its potency", pattern: "potency {}", value: highest.clamp(1, 2) };
    let power = Number::known_or(if highest > 1 { None } else { Some(1) }, example);
    let describer = Describer { power, ..draft.describer() };
    let mut article = Article::new(rules, id, &affix.description);
    let known = if rules.role(id).is_magical() {
        "It is magical"
    } else {
        "It is mundane, and known on sight"
    };
    article.section([format!("Group: {}. {known}.", rules[affix.group].name)]);
    article.section([labelled("On the item itself", describer.bonuses(affix, None).join(", "))]);
    article.section(describer.traits(&affix.props, |_| true));
    article.section([labelled(
        "One of",
        affix.one_of.iter().map(|grants| describer.grants(grants)).collect::<Vec<_>>().join("; "),
    )]);
    article.section(describer.powers(affix));
    article.section([
        labelled("Never with", names(rules, &affix.excludes, "or")),
        labelled("Only with", names(rules, &affix.requires, "or")),
    ]);
    let occurrences = affix.on.iter().filter(|(_, occurrence)| occurrence.weight > 0);
    article.section(occurrences.map(|(tag, occurrence)| {
        let potency = match potencies(occurrence).map(range) {
            _ if occurrence.value == Formula::one() => String::new(),
            [first, last] if first == last => format!(" Its potency is {first}."),
            [first, last] => {
                format!(" Its potency is {first} at first, and {last} at the deepest.")
            }
        };
        on_tag(&rules[tag].name, occurrence.frequency()) + &potency
    }));
    draft.finish(article)
}

pub fn theme(rules: &Rules, id: Id<AffixTheme>) -> Article {
    let theme = &rules[id];
    let mut article = Article::new(rules, id, &theme.description);
    let further: Vec<Id<Affix>> = theme.affixes.iter().map(|(id, _)| id).collect();
    let leaning = if theme.needs > 0 {
        format!("And at least {} of", theme.needs)
    } else {
        "Often also".to_owned()
    };
    article.section([
        format!("An item \"{}\" has {}.", theme.word, names(rules, &theme.core, "and")),
        labelled(&leaning, names(rules, &further, "and")),
    ]);
    article.section(theme.extras.iter().map(|extra| {
        let often = if extra.one_in.get() == 1 {
            "Always".to_owned()
        } else {
            format!("One time in {}", extra.one_in)
        };
        labelled(&format!("{often}, for free"), names(rules, &extra.one_of, "or"))
    }));
    article.section(
        theme
            .on
            .iter()
            .filter(|(_, found)| found.weight > 0)
            .map(|(tag, &found)| on_tag(&rules[tag].name, found)),
    );
    article
}

pub fn artifact(rules: &Rules, id: Id<Artifact>) -> Article {
    let artifact = &rules[id];
    let mut article = Article::new(rules, id, &artifact.description);
    article.section([format!(
        "It is {}, and a game holds one at most.",
        indefinite(&rules[artifact.base].name)
    )]);
    let affixes = artifact.affixes.iter().chain(artifact.lesser.iter());
    article.section(affixes.map(|(affix, &value)| {
        format!(
            "{}: {}",
            capitalised(&rules[affix].name),
            affix_on_item(rules, affix, artifact.base, value, 0, None)
        )
    }));
    article.section(artifact.ego.iter().map(|ego| super::ego::ego(rules, ego)));
    let lesser = artifact
        .lesser
        .iter()
        .filter(|_| !artifact.famous)
        .map(|(affix, _)| rules[affix].name.clone());
    article.section([
        labelled("With random artifacts on, these may differ", list(lesser, "and")),
        whereabouts(Some(artifact.found)),
    ]);
    article
}

fn on_tag(tag: &str, found: Frequency) -> String {
    whereabouts(Some(found)).replacen("Found", &format!("Found on {tag}"), 1)
}

impl Describer<'_> {
    /// Those that count on `kind`, or without one all of them.
    fn bonuses(self, affix: &Affix, kind: Option<&ItemKind>) -> Vec<String> {
        let (weapon, armour) = (
            kind.is_none_or(|kind| kind.weapon.is_some()),
            kind.is_none_or(|kind| kind.armour.is_some()),
        );
        let plusses = [
            (weapon, "accuracy", &affix.accuracy, ""),
            (weapon, "damage", &affix.damage, ""),
            (weapon, "chance of double damage", &affix.critical, "%"),
            (armour, "armour", &affix.armour, ""),
            (armour, "encumbrance", &affix.encumbrance, ""),
        ];
        let counted = plusses
            .into_iter()
            .filter(|plus| plus.0)
            .map(|(_, name, formula, unit)| (name, self.signed(formula), unit));
        let weight = (affix.weight_percent != 100)
            .then(|| format!("weight {:+}%", i32::from(affix.weight_percent) - 100));
        counted
            .filter(|plus| plus.1 != "+0")
            .map(|(name, amount, unit)| format!("{name} {amount}{unit}"))
            .chain(weight)
            .collect()
    }

    fn powers(self, affix: &Affix) -> Vec<String> {
        let triggers =
            affix.triggers.iter().map(|trigger| self.trigger(trigger, self.you_or("the wearer")));
        let harms = affix.proof.iter().map(|wear| {
            if *wear == GearDamage::Corrosion { "acid" } else { "disenchantment" }.to_owned()
        });
        let others = [
            when(affix.binds, "It cannot be taken off until the curse is broken."),
            labelled("Unharmed by", list(harms, "or")),
        ];
        triggers.chain(self.granted_abilities(&affix.abilities)).chain(others).collect()
    }
}
