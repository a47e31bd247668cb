//! The blueprints that are known, and how near each is to being applied.

use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::schema::{Blueprint, ItemRequirement};
use tickdelve_rules::{Id, describe, grammar};
use tickdelve_sim::{Command, Refusal, View};

use crate::describe::item::item_label;
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::inventory;
use crate::text::{Ink, faint, joined, plain, strong, tint};

pub(super) fn list(view: View<'_>) -> Dialog {
    let mut dialog = Dialog::new("Blueprints").unless_empty("You know no blueprint.");
    for id in view.blueprints() {
        dialog.entry(entry(view, id, dialog.next_letter()));
    }
    dialog
}

fn applying(view: View<'_>, id: Id<Blueprint>) -> Command {
    Command::Apply { blueprint: view.rules().key(id).to_owned(), force: false }
}

pub(super) fn entry(view: View<'_>, id: Id<Blueprint>, key: Option<char>) -> Entry {
    let blueprint = &view.rules()[id];
    let state = match view.check(&applying(view, id)) {
        Ok(()) | Err(Refusal::Confirm(_)) => tint("ready to apply", Ink::Good),
        Err(Refusal::NotForThisBody) => tint("useless", Ink::Disabled),
        Err(_) => faint("not ready"),
    };
    Entry::new(
        key,
        plain(format!("Blueprint: {}", blueprint.name)),
        Choice::Open(GamePage::Blueprint(id).into()),
    )
    .aside(state)
    .detail(inventory::cost(view, "apply", &Choice::Send(applying(view, id))))
    .detail(faint(&blueprint.description))
}

pub(super) fn page(view: View<'_>, id: Id<Blueprint>) -> Dialog {
    let (rules, blueprint, progress) = (view.rules(), &view.rules()[id], view.progress(id));
    let mut dialog = Dialog::new(format!("Blueprint: {}", blueprint.name));
    dialog.text(strong(&blueprint.description));
    dialog.section("What it does, for good");
    dialog.paragraphs(describe::blueprint_effects(rules, id, Some(&view.reader(1))));

    dialog.section("What it takes");
    let mut need = |have: u32, wanted: u32, what: String| {
        let (mark, colour) =
            if have >= wanted { ("[x]", Ink::Good) } else { ("[ ]", Ink::Warning) };
        dialog.text(
            tint(mark, colour)
                + plain(format!(" {}", capitalised(&what)))
                + faint(format!(": you have {have}")),
        );
    };
    for (material, &have) in blueprint.materials.iter().zip(&progress.have) {
        need(
            have.into(),
            material.count.into(),
            describe::item_requirement(rules, material, material.count),
        );
    }
    if blueprint.gold > 0 {
        need(view.gold(), blueprint.gold.into(), format!("{} gold", blueprint.gold));
    }
    for (material, &have) in blueprint
        .materials
        .iter()
        .zip(&progress.have)
        .filter(|(material, have)| **have < material.count)
    {
        let what = capitalised(&describe::item_requirement(rules, material, material.count - have));
        dialog.text(plain(format!("{what}: ")) + tint(whereabouts(view, material), Ink::Time));
    }
    let place = describe::blueprint_location(rules, blueprint);
    if !place.is_empty() {
        dialog.text(plain(format!("It is made only {place}.")));
    }
    let mut letters = progress.letters;
    letters.dedup();
    for held in letters.into_iter().filter_map(|letter| view.held(letter)) {
        dialog.text(joined(
            [faint(format!("    {}", held.letter)).into(), item_label(view, &held.item)],
            " ",
        ));
    }

    dialog.gap();
    let apply = applying(view, id);
    match view.check(&apply) {
        Ok(()) | Err(Refusal::Confirm(_)) => {
            dialog.text(tint("You have all that it takes.", Ink::Good));
            dialog.text(inventory::cost(view, "apply", &Choice::Send(apply.clone())));
            dialog.button(Key::Enter, "apply it", Choice::Send(apply));
        }
        Err(Refusal::Lacks(_)) => {
            dialog.text(tint(
                format!("Still missing: {}.", grammar::list(progress.missing, "and")),
                Ink::Warning,
            ));
        }
        Err(refusal) => dialog.text(tint(refusal.to_string(), Ink::Warning)),
    }
    dialog
}

/// `at depth 14 (seen) and at depth 26 (carried by a gold dragon).`
fn whereabouts(view: View<'_>, material: &ItemRequirement) -> String {
    let rules = view.rules();
    let places = view.whereabouts(material).into_iter().map(|found| {
        let note = match (found.pos, found.carrier) {
            (Some(_), _) => " (seen)".to_owned(),
            (_, Some(kind)) => format!(" (carried by {})", grammar::indefinite(&rules[kind].name)),
            _ => String::new(),
        };
        let branch = if found.place.branch == rules.tuning.start.branch {
            String::new()
        } else {
            format!(" of {}", rules[found.place.branch].name)
        };
        format!("at depth {}{branch}{note}", found.place.depth(rules))
    });
    let places = Vec::from_iter(places);
    let places = places.chunk_by(PartialEq::eq).map(|same| match same.len() {
        1 => same[0].clone(),
        count => format!("{count} {}", same[0]),
    });
    match grammar::list(places, "and") {
        nowhere if nowhere.is_empty() => "no more are known of. Try the shops.".to_owned(),
        places => format!("{places}."),
    }
}
