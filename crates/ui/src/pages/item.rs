//! Items in words: their names, what they are, and what equipping one would change.

use tickdelve_rules::grammar::{capitalised, counted, list};
use tickdelve_rules::schema::{ItemKind, Slot, Usage};
use tickdelve_rules::search::{Query, class_keywords, item_keywords};
use tickdelve_rules::{Id, Rules, describe, prop};
use tickdelve_sim::{CombatStats, IgnoreRule, KnownItem, View};

use crate::describe::item::{comparison, is_useless, wanted_for};
use crate::dialog::page::Page;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::{Context, absorbing};
use crate::text::{Ink, Text, faint, joined, plain, tint};

/// What this body in particular can make of it.
fn suitability(view: View<'_>, item: &KnownItem<'_>, worn: Option<char>) -> Vec<Text> {
    let wanted = wanted_for(view, item);
    let is_dormant = worn.and_then(|letter| view.held(letter)).is_some_and(|held| held.dormant);
    let bulk = view.bulk(item).filter(|_| view.could_meld(item));
    let lines = [
        is_useless(view, item)
            .then(|| tint("Useless: it can do nothing for your kind.", Ink::Warning)),
        is_dormant.then(|| {
            tint("Dormant: it does not fit your body as it is now, and does nothing.", Ink::Warning)
        }),
        (!wanted.is_empty())
            .then(|| tint(format!("A material for the {}.", list(wanted, "and"),), Ink::Accent)),
        view.absorption(item).map(|gain| tint(absorbing::worth(view, gain), Ink::Time)),
        bulk.map(|bulk| tint(format!("Melding it takes {}.", counted(bulk, "slot")), Ink::Time)),
    ];
    lines.into_iter().flatten().map(Text::from).collect()
}

/// Tenths of a kilogram, in kilograms.
pub(super) fn kilograms(weight: u32) -> String {
    format!("{}.{}", weight / 10, weight % 10)
}

/// Its entry or, for an unknown item, any of its class: what its look gives away is true of both.
pub(super) fn similar_kind<'a>(rules: &'a Rules, item: &KnownItem<'a>) -> Option<&'a ItemKind> {
    item.entry()
        .or_else(|| rules.items.iter().map(|pair| pair.1).find(|kind| kind.class == item.class))
}

pub(super) fn slot<'a>(rules: &'a Rules, item: &KnownItem<'a>) -> Option<&'a Slot> {
    Some(&rules[similar_kind(rules, item)?.slot?])
}

/// What a usage does in the player's hands.
pub(super) fn effects(view: View<'_>, usage: &Usage, power: i32) -> String {
    describe::usage(view.rules(), usage, &view.reader(power))
}

/// The player, as the description of an item sees them.
fn reader(view: View<'_>) -> describe::Viewer {
    view.reader(view.props().get(prop::DEVICE_POWER))
}

/// One sentence on what it is for.
pub(super) fn summary(view: View<'_>, item: &KnownItem<'_>) -> String {
    let rules = view.rules();
    match (item.usage(), item.entry()) {
        (Some(usage), _) => effects(view, usage, view.power_of(item)),
        (None, Some(entry)) => entry.description.clone(),
        (None, None) => {
            format!(
                "You do not know this {}. {} it will tell.",
                rules[item.class].name,
                if view.absorbs() && !view.has_own_use(item) { "Absorbing" } else { "Using" }
            )
        }
    }
}

/// `worn` is its letter, if it is equipped.
pub(super) fn explain(
    view: View<'_>,
    item: &KnownItem<'_>,
    worn: Option<char>,
    dialog: &mut Dialog,
) {
    for line in suitability(view, item, worn).into_iter().chain(comparison(view, item)) {
        dialog.text(line);
    }
    dialog.gap();
    let changes = changes(view, item, worn);
    if !changes.is_empty() {
        dialog.heading(if worn.is_some() {
            "Without it"
        } else {
            "With it, in place of what you use"
        });
        dialog.text(
            joined(changes, ", ")
                + faint(if worn.is_none() && item.unknown_affix_count() > 0 {
                    ", and its unknown magic"
                } else {
                    ""
                }),
        );
        dialog.gap();
    }
    let as_second = view
        .stats_with_second_weapon(item)
        .filter(|_| worn.is_none())
        .map(|then| differences(view, &then));
    if let Some(changes) = as_second.filter(|changes| !changes.is_empty()) {
        dialog.heading("As a second weapon");
        dialog.text(joined(changes, ", "));
        dialog.gap();
    }
    let particulars = item.details(Some(&reader(view)));
    if !particulars.is_empty() {
        dialog.paragraphs(particulars);
        dialog.gap();
    }
    match item.kind {
        Some(kind) => {
            dialog.paragraphs(describe::item(view.rules(), kind, Some(&reader(view))).lines)
        }
        None => dialog.text(plain(summary(view, item))),
    }
}

/// What would change if it were put on or, where `worn` is its letter, taken off.
pub(super) fn changes(view: View<'_>, item: &KnownItem<'_>, worn: Option<char>) -> Vec<Text> {
    let rules = view.rules();
    let changed = match worn {
        Some(letter) => view.stats_with(None, &[letter]),
        None => slot(rules, item).and_then(|_| view.stats_with(Some(item), &[])),
    };
    changed.map(|then| differences(view, &then)).unwrap_or_default()
}

fn differences(view: View<'_>, then: &CombatStats<'_>) -> Vec<Text> {
    let (rules, Some(now)) = (view.rules(), view.stats_with(None, &[])) else { return Vec::new() };
    let pairs = measures(rules, &now).into_iter().zip(measures(rules, then));
    let change = |(now, then): (Measure, Measure)| {
        let colour = if then.merit > now.merit { Ink::Good } else { Ink::Bad };
        (now.shown != then.shown)
            .then(|| plain(format!("{} {} → ", now.name, now.shown)) + tint(then.shown, colour))
    };
    pairs.filter_map(change).collect()
}

struct Measure {
    name: String,
    shown: String,
    /// More is better.
    merit: i64,
}

fn measures(rules: &Rules, profile: &CombatStats<'_>) -> Vec<Measure> {
    let measure =
        |name: &str, shown: String, merit: i64| Measure { name: name.to_owned(), shown, merit };
    let count = |name: &str, value: i32| measure(name, value.to_string(), value.into());
    let (damage, accuracy, blows) =
        profile.strike.map_or((0, 0, 0), |strike| (strike.damage, strike.accuracy, strike.count));
    let critical = profile.strike.map_or(0, |strike| strike.critical);
    let (attack, step) = (profile.attack.mean(), profile.step.mean());
    let mut measures = vec![
        count("damage", damage),
        count("accuracy", accuracy),
        count("blows", blows),
        measure("double damage", format!("{critical}%"), critical.into()),
        measure("attack time", attack.to_string(), -i64::from(attack.0)),
        measure("step time", step.to_string(), -i64::from(step.0)),
    ];
    let counted_above =
        [prop::DAMAGE, prop::ACCURACY, prop::CRITICAL, prop::BLOWS, prop::SHOTS, prop::STEP_DELAY];
    for (id, property) in rules.properties.iter().filter(|pair| !counted_above.contains(&pair.0)) {
        let value = profile.props.get(id);
        let shown = match property.flag {
            true => if value > 0 { "yes" } else { "no" }.to_owned(),
            false => property.quantity(value),
        };
        measures.push(measure(
            &property.name,
            shown,
            (if property.worth < 0 { -value } else { value }).into(),
        ));
    }
    measures
}

pub(super) fn known(view: View<'_>, context: Context<'_>) -> Dialog {
    let rules = view.rules();
    let mut dialog = Dialog::new("Known items").with_field("Search");
    let query = Query::new(rules, context.typed);
    let is_listed_below =
        |rule: &IgnoreRule| rule.kind.is_some_and(|kind| *rule == IgnoreRule::of_kind(kind));
    let wider: Vec<_> = view
        .ignore_rules()
        .iter()
        .filter(|rule| !is_listed_below(rule) && query.finds(&rule.in_words(rules), &[]))
        .collect();
    if !wider.is_empty() {
        dialog.heading("Rules for ignoring");
    }
    for rule in wider {
        dialog.entry(super::ignoring::toggle(view, rule, None));
    }
    let mut classes: Vec<_> = rules.classes.iter().collect();
    classes.sort_by_key(|(_, class)| (class.appearances.is_empty(), class.order));
    for (class_id, class) in classes {
        let kinds =
            rules.items.iter().filter(|(_, kind)| kind.class == class_id && kind.found.is_some());
        let unknown = kinds.clone().filter(|&(id, _)| !view.knows(id)).count();
        let wanted = |id: Id<ItemKind>| query.finds(&rules[id].name, &item_keywords(rules, id));
        let shown: Vec<_> = kinds.filter(|&(id, _)| view.knows(id) && wanted(id)).collect();
        if unknown > 0 && query.finds("", &class_keywords(rules, class_id)) {
            dialog.heading(format!(
                "{} ({} unknown)",
                class.heading,
                counted(unknown as u32, "kind")
            ));
        } else if !shown.is_empty() {
            dialog.heading(&class.heading);
        }
        for (id, kind) in shown {
            let look = view.appearance(id).map(|look| format!(" ({look})")).unwrap_or_default();
            let ignored = view.ignore_rules().contains(&IgnoreRule::of_kind(id));
            let toggle = IgnoreRule::of_kind(id).command(rules, !ignored);
            let state = match (ignored, view.picks_up(class_id, Some(id))) {
                (true, _) => tint("ignored", Ink::Warning),
                (false, true) => faint("picked up"),
                (false, false) => faint("stopped for"),
            };
            let entry = Entry::new(
                None,
                crate::text::picture(rules, id) + plain(capitalised(&kind.name)) + faint(look),
                Choice::Adjust(toggle.clone()),
            )
            .aside(state)
            .button(
                Key::Enter,
                if ignored { "stop ignoring" } else { "ignore" },
                Choice::Adjust(toggle),
            )
            .button(
                Key::Char('?'),
                "describe",
                Choice::Open(Page::Article(describe::item(rules, id, Some(&reader(view))))),
            );
            dialog.entry(entry);
        }
    }
    dialog
}
