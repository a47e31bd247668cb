//! The sandbox's one dialog: type a few words, and choose what to make or set.

use tickdelve_rules::search::Query;
use tickdelve_sim::{SandboxEdit, View};
use tickdelve_worldgen::{Item, Place};

use crate::dialog::{Choice, Dialog, Entry};
use crate::host::Request;
use crate::text::{faint, plain};

const MOST_LISTED: usize = 80;

pub(super) fn dialog(view: View<'_>, typed: &str) -> Dialog {
    let (rules, typed) = (view.rules(), typed.trim());
    let mut dialog = Dialog::new("Sandbox").with_field("Make or set");
    if typed.contains('+') {
        match Item::from_spec(rules, typed) {
            Ok(item) => dialog.entry(entry(typed, "item", Request::Edit(SandboxEdit::Item(item)))),
            Err(error) => dialog.text(faint(error.to_string())),
        }
        return dialog;
    }
    let numbered =
        typed.rsplit_once(' ').and_then(|(words, last)| Some((words, last.parse::<u16>().ok()?)));
    let (words, number) = numbered.map_or((typed, None), |(words, number)| (words, Some(number)));
    let query = Query::new(rules, words);
    let mut found: Vec<_> = offers(view, number)
        .into_iter()
        .filter(|offer| query.finds(&offer.name, &[offer.kind, offer.id]))
        .collect();
    found.sort_by_key(|offer| !offer.name.eq_ignore_ascii_case(words));
    if typed.is_empty() {
        dialog.text(faint("Type the name of a monster or item. For affixes, type `dagger+sharp`."));
        dialog.text(faint("To set something, add a number: `depth 12`, `level 9`, `axes 14`."));
    } else if found.is_empty() {
        dialog.text(faint("Nothing has that name."));
    }
    let more = found.len().saturating_sub(MOST_LISTED);
    for Offer { name, kind, request, .. } in found.into_iter().take(MOST_LISTED) {
        dialog.entry(match (request, number) {
            (Some(request), Some(number)) if kind != "floor" => {
                entry(&format!("{name} {number}"), kind, request)
            }
            (Some(request), _) => entry(&name, kind, request),
            (None, _) => Entry::new(None, plain(name), Choice::Stay).aside(faint("add a number")),
        });
    }
    if more > 0 {
        dialog.text(faint(format!("And {more} more. Type a word to narrow the list.")));
    }
    dialog
}

struct Offer<'a> {
    name: String,
    kind: &'static str,
    id: &'a str,
    /// `None` while it lacks a number.
    request: Option<Request>,
}

/// With a `number`, only what takes one.
fn offers(view: View<'_>, number: Option<u16>) -> Vec<Offer<'_>> {
    let (rules, mut offers) = (view.rules(), Vec::new());
    if number.is_none() {
        offers.push(Offer {
            name: "undo".to_owned(),
            kind: "",
            id: "",
            request: Some(Request::Undo),
        });
    }
    let mut offer = |name: &str, kind, id, edit: Option<SandboxEdit>| {
        offers.push(Offer { name: name.to_owned(), kind, id, request: edit.map(Request::Edit) });
    };
    if number.is_none() {
        offer("heal", "", "", Some(SandboxEdit::Heal));
        offer("reveal the map", "", "", Some(SandboxEdit::RevealMap));
    }
    let small = number.map(|number| u8::try_from(number).unwrap_or(u8::MAX));
    offer("level", "", "", small.map(SandboxEdit::Level));
    offer("piety", "", "", small.map(SandboxEdit::Piety));
    for (id, ..) in view.meters() {
        offer(
            &rules[id].name,
            "meter",
            rules.key(id),
            number.map(|points| SandboxEdit::Meter(id, points.into())),
        );
    }
    if number.is_none() {
        for (id, kind) in rules.monsters.iter() {
            offer(&kind.name, "monster", rules.key(id), Some(SandboxEdit::Monster(id)));
        }
        for (id, kind) in rules.items.iter() {
            if let Ok(item) = Item::from_spec(rules, rules.key(id)) {
                offer(&kind.name, "item", rules.key(id), Some(SandboxEdit::Item(item)));
            }
        }
    }
    for (id, skill) in rules.skills.iter() {
        offer(
            &skill.name,
            "skill",
            rules.key(id),
            small.map(|level| SandboxEdit::Skill(id, level)),
        );
    }
    for place in rules.branches.iter().flat_map(|(branch, _)| Place::all(rules, branch)) {
        if small.is_none_or(|depth| depth == place.depth(rules).0) {
            let name = format!("{}, depth {}", rules[place.branch].name, place.depth(rules));
            offer(&name, "floor", rules.key(place.branch), Some(SandboxEdit::GoTo(place)));
        }
    }
    offers
}

fn entry(label: &str, kind: &str, request: Request) -> Entry {
    Entry::new(None, plain(label), Choice::Ask(request)).aside(faint(kind))
}
