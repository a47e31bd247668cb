//! Mistakes in affixes, and in the themes, titles and artifacts made of them.

use super::{At, Cause, Checker, of, of_any, of_tuning, own};
use crate::effect::{Impact, ItemChange};
use crate::schema::{Ability, Affix, AffixRole, AffixTheme, AffixTitle, Artifact, ItemKind, Tag};
use crate::{AffixTable, Depth, Frequency, Id, Rules, Vars};

pub(super) fn check(checker: &Checker<'_>) {
    let rules = checker.rules;
    let found: Vec<(Frequency, AffixTable)> = rules
        .items
        .iter()
        .filter_map(|(_, kind)| Some((kind.found?, AffixTable::new(rules, kind))))
        .collect();
    checker.each(|at, entry| affix(at, entry, &found));
    checker.each(|at, entry| theme(at, entry, &found));
    checker.each(title);
    checker.each(artifact);
    checker.each(base);
}

pub(super) fn tuning(at: &At<'_>) {
    let (rules, items) = (at.rules, &at.rules.tuning.items);
    let roles: Vec<AffixRole> = items.plain.iter().map(|&id| rules.role(id)).collect();
    at.given(&roles_of(rules, items.plain.iter().copied())).forbid(
        roles != AffixRole::MUNDANE,
        "items.plain",
        "`plain` must be a material, a make and a quality, in that order",
    );
    at.given(&roles_of(rules, [items.enchantment])).forbid(
        rules.role(items.enchantment) != AffixRole::Magic,
        "items.enchantment",
        "`enchantment` must be a magical affix",
    );
}

/// All that decides the roles of these affixes.
fn roles_of(rules: &Rules, affixes: impl IntoIterator<Item = Id<Affix>>) -> Vec<Cause<'static>> {
    affixes.into_iter().flat_map(|id| [of(id, "group"), of(rules[id].group, "role")]).collect()
}

/// All that decides whether an item with one of these tags is ever found.
fn items_with(rules: &Rules, is_wanted: impl Fn(Id<Tag>) -> bool) -> Vec<Cause<'static>> {
    let items = rules.items.iter().filter(|(_, kind)| kind.tags.iter().any(|&tag| is_wanted(tag)));
    let mut causes = Vec::from_iter(items.map(|(id, _)| of(id, "found slot")));
    causes.push(of_any::<ItemKind>("tags craft template"));
    causes
}

fn overlap(first: Frequency, second: Frequency) -> bool {
    first.weight > 0
        && second.weight > 0
        && first.depths.0 <= second.depths.1
        && second.depths.0 <= first.depths.1
}

fn affix(at: &At<'_>, affix: &Affix, found: &[(Frequency, AffixTable)]) {
    let rules = at.rules;
    let Some(id) = rules.affixes.ids().nth(at.index) else { return };
    for (tag, occurrence) in affix.on.iter() {
        let path = format!("on.{}", rules.key(tag));
        if let Some(fault) = occurrence.frequency().fault() {
            at.forbid(true, &path, fault);
        }
        let most = |depth: Depth| {
            occurrence.value.range(&Vars { depth: depth.0.into(), ..Vars::default() }).high
        };
        at.forbid(
            most(occurrence.depths.0).max(most(occurrence.depths.1)) < 1,
            &path,
            "`value` can never be 1 or more",
        );
    }
    at.forbid(affix.one_of.len() > 100, "one-of", "`one-of` may list at most 100");
    at.given(&roles_of(rules, [id])).forbid(
        affix.binds && rules.role(id) != AffixRole::Curse,
        "binds",
        "only a curse can bind, since only a curse can be broken",
    );
    let barred = |&other: &Id<Affix>| other == id || rules.exclude_each_other(id, other);
    let excluders =
        Vec::from_iter(affix.requires.iter().chain([&id]).map(|&id| of(id, "excludes")));
    at.given(&excluders).forbid(
        !affix.requires.is_empty() && affix.requires.iter().all(barred),
        "requires",
        "it can never appear: it excludes all that it requires",
    );

    let occurs = |(base, fittings): &(Frequency, AffixTable)| {
        let met = affix.requires.is_empty()
            || affix.requires.iter().any(|&other| {
                fittings.plain.contains(&other) || fittings.occurrence(rules, other).is_some()
            });
        met && fittings
            .occurrence(rules, id)
            .is_some_and(|occurrence| overlap(*base, occurrence.frequency()))
    };
    if !found.iter().any(occurs) && !is_given_outright(rules, id) {
        let mut causes = items_with(rules, |tag| affix.on.get(tag).is_some());
        causes.extend(affix.requires.iter().map(|&other| of(other, "on")));
        causes.extend([own("requires"), of_tuning("items.plain items.enchantment")]);
        causes.push(of_any::<Artifact>("affixes lesser template"));
        causes.extend([of_any::<Ability>("use template"), of_any::<ItemKind>("use")]);
        at.given(&causes).forbid(
            true,
            "on",
            "it can never appear: no item with a tag in `on` is found at those depths",
        );
    }
}

fn is_given_outright(rules: &Rules, id: Id<Affix>) -> bool {
    let items = &rules.tuning.items;
    let imbues = |impact: Impact<'_>| matches!(impact, Impact::ChosenItem(ItemChange::AddAffix(affix)) if affix == id);
    let of_items = rules.items.iter().filter_map(|(_, kind)| kind.usage.as_ref());
    let mut usages = rules.abilities.iter().map(|(_, ability)| &ability.usage).chain(of_items);
    items.enchantment == id
        || usages.any(|usage| usage.has_impact(imbues))
        || items.plain.contains(&id)
        || rules.items.iter().any(|(_, kind)| kind.craft.contains(&id))
        || rules.artifacts.iter().any(|(_, artifact)| {
            artifact.affixes.get(id).or(artifact.lesser.get(id)).is_some()
                || artifact.ego.as_ref().is_some_and(|ego| ego.reward == id)
        })
}

fn theme(at: &At<'_>, theme: &AffixTheme, found: &[(Frequency, AffixTable)]) {
    let rules = at.rules;
    for (tag, frequency) in theme.on.iter() {
        let path = format!("on.{}", rules.key(tag));
        if let Some(fault) = frequency.fault() {
            at.forbid(true, &path, fault);
        }
        at.forbid(
            frequency.weight > 100,
            &path,
            "a theme's `weight` is a percentage, so at most 100",
        );
    }
    let further = theme.affixes.iter().map(|(id, _)| id);
    let all = theme
        .core
        .iter()
        .copied()
        .chain(further.clone())
        .chain(theme.extras.iter().flat_map(|extra| extra.one_of.clone()));
    for mundane in all.filter(|&id| !rules.role(id).is_magical()) {
        let mut causes = roles_of(rules, [mundane]);
        causes.push(own("core affixes extras"));
        at.given(&causes).forbid(
            true,
            "",
            format_args!("`{}` is mundane, and a theme is made of magic", rules.key(mundane)),
        );
    }
    at.given(&[own("core")]).forbid(
        !(1..=theme.core.len()).contains(&theme.begins.into()),
        "begins",
        "`begins` must be from 1 to the number in `core`",
    );
    clashes(at, "core", &theme.core);

    let possible = |(base, fittings): &(Frequency, AffixTable)| {
        let fits = |id: &Id<Affix>| fittings.occurrence(rules, *id).is_some();
        fittings
            .themes
            .iter()
            .any(|(id, frequency)| id.index() == at.index && overlap(*base, *frequency))
            && theme.core.iter().all(fits)
            && further.clone().filter(fits).count() >= theme.needs.into()
    };
    if !found.iter().any(possible) {
        let mut causes = items_with(rules, |tag| theme.on.get(tag).is_some());
        causes.extend(theme.core.iter().copied().chain(further).map(|id| of(id, "on")));
        causes.push(own("core affixes needs"));
        at.given(&causes).forbid(
            true,
            "on",
            "it can never appear: no item that it is `on` can have all that it needs",
        );
    }
}

fn title(at: &At<'_>, title: &AffixTitle) {
    at.given(&[own("of")]).forbid(
        !(2..=title.of.len()).contains(&title.any.into()),
        "any",
        "`any` must be from 2 to the number in `of`",
    );
}

fn artifact(at: &At<'_>, artifact: &Artifact) {
    let rules = at.rules;
    at.frequency(Some(artifact.found));
    at.given(&[of(artifact.base, "slot")]).forbid(
        rules[artifact.base].slot.is_none(),
        "base",
        "its base must be something to wear or wield",
    );
    at.given(&[own("base"), of(artifact.base, "class"), of(rules[artifact.base].class, "share")])
        .warn(
            artifact.found.weight == 0 || rules[rules[artifact.base].class].share == 0,
            "found",
            "it is never found",
        );
    let all: Vec<Id<Affix>> =
        artifact.affixes.iter().chain(artifact.lesser.iter()).map(|(id, _)| id).collect();
    clashes(&at.given(&[own("lesser")]), "affixes", &all);
    let mundane = artifact.lesser.iter().any(|(id, _)| rules.role(id) != AffixRole::Magic);
    at.given(&roles_of(rules, artifact.lesser.iter().map(|(id, _)| id))).forbid(
        mundane,
        "lesser",
        "only magic that is no curse can be rerolled, so the rest belongs in `affixes`",
    );
    for (field, affixes) in [("affixes", &artifact.affixes), ("lesser", &artifact.lesser)] {
        for (id, _) in affixes.iter().filter(|(_, value)| **value < 1) {
            at.forbid(true, &format!("{field}.{}", rules.key(id)), "every value must be 1 or more");
        }
    }
}

fn base(at: &At<'_>, kind: &ItemKind) {
    let rules = at.rules;
    at.given(&roles_of(rules, kind.craft.iter().copied())).forbid(
        kind.craft.iter().any(|&id| rules.role(id).is_magical()),
        "craft",
        "`craft` lists only a material, a make and a quality",
    );
    at.given(&[own("slot")]).forbid(
        kind.slot.is_none() && !kind.craft.is_empty(),
        "craft",
        "only an item with a `slot` has affixes",
    );
    at.given(&[own("charges")]).forbid(
        kind.recharge.is_some() && kind.charges.is_none(),
        "recharge",
        "`recharge` needs `charges`",
    );
    clashes(at, "craft", &kind.craft);
}

/// Reports each pair that cannot be on one item.
fn clashes(at: &At<'_>, path: &str, affixes: &[Id<Affix>]) {
    let rules = at.rules;
    for (number, &first) in affixes.iter().enumerate() {
        for &second in &affixes[number + 1..] {
            let (role, pair) = (rules.role(first), || {
                format!("`{}` and `{}`", rules.key(first), rules.key(second))
            });
            if first == second {
                at.forbid(true, path, format_args!("`{}` is listed twice", rules.key(first)));
            } else if !role.is_magical() && role == rules.role(second) {
                at.given(&[at.causes, &roles_of(rules, [first, second])].concat()).forbid(
                    true,
                    path,
                    format_args!("an item has one {}, and this has {}", role.word(), pair()),
                );
            } else if rules.exclude_each_other(first, second) {
                at.given(&[at.causes, &[of(first, "excludes"), of(second, "excludes")]].concat())
                    .forbid(true, path, format_args!("{} exclude each other", pair()));
            }
        }
    }
}
