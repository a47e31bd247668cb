//! Notes, inscriptions, letters, automatic pick-up and orders to allies.

use tickdelve_rules::grammar::printable;
use tickdelve_sim::{Command, Order, View};
use tickdelve_worldgen::Pos;

use super::places::whereabouts;
use crate::describe::marks::{next_exclusion, own_marks};
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::text::{Ink, faint, plain, tint};

/// For the page of a cell.
pub(super) fn add_marks(view: View<'_>, pos: Pos, dialog: &mut Dialog) {
    if view.terrain_at(pos).is_none() || view.outcome().is_some() {
        return;
    }
    for line in own_marks(view, pos) {
        dialog.text(line);
    }
    let exclusion = next_exclusion(view, pos);
    let label = match exclusion {
        Command::Exclude { radius: None, .. } => "stop keeping out".to_owned(),
        Command::Exclude { radius: Some(radius @ 1..), .. } => format!("keep {radius} cells away"),
        _ => "keep out".to_owned(),
    };
    dialog.button(Key::Char('e'), &label, Choice::Adjust(exclusion));
    dialog.button(Key::Char('"'), "note", Choice::Open(GamePage::Note(Some(pos)).into()));
    let attack = Command::Order { order: Order::Attack, target: Some(pos) };
    if view.check(&attack).is_ok() {
        dialog.button(Key::Char('a'), "set allies on it", Choice::Send(attack));
    }
}

pub(super) fn notes(view: View<'_>) -> Dialog {
    let (rules, mut dialog) = (view.rules(), Dialog::new("Notes"));
    dialog.entry(
        Entry::new(Some('n'), plain("Write a note"), Choice::Open(GamePage::Note(None).into()))
            .detail(faint("It is kept for the morgue file.")),
    );
    dialog.entry(
        Entry::new(
            Some('h'),
            plain("Put a note here"),
            Choice::Open(GamePage::Note(Some(view.pos())).into()),
        )
        .detail(faint("It is marked on the map too. To put one elsewhere, look at that place.")),
    );
    for note in view.notes().iter().rev() {
        let choice = note
            .pos
            .map_or(Choice::Stay, |pos| Choice::Send(Command::go_to(rules, note.place, Some(pos))));
        let entry = Entry::new(None, tint(printable(&note.text), Ink::Accent), choice.clone())
            .aside(faint(whereabouts(rules, note.place)));
        dialog.entry(if note.pos.is_some() {
            entry.button(Key::Enter, "go there", choice)
        } else {
            entry
        });
    }
    dialog
}

pub(super) fn note(view: View<'_>, at: Option<Pos>, typed: &str) -> Dialog {
    let mut dialog = Dialog::new("Note").with_field("Text");
    let old = at.and_then(|at| view.note_at(at));
    if let Some(old) = old {
        dialog.text(faint(format!("It says: {}", printable(old))));
    }
    if old.is_some() || !typed.trim().is_empty() {
        dialog.button(
            Key::Enter,
            if typed.trim().is_empty() { "remove it" } else { "keep it" },
            Choice::Answer(Command::Note { text: typed.to_owned(), at }),
        );
    }
    dialog
}

pub(super) fn inscribe(view: View<'_>, item: char, typed: &str) -> Dialog {
    let mut dialog = Dialog::new("Inscribe").with_field("Text");
    if let Some(held) = view.held(item) {
        dialog.text(faint(held.item.name()));
    }
    dialog.button(
        Key::Enter,
        if typed.trim().is_empty() { "leave it blank" } else { "inscribe" },
        Choice::Answer(Command::Inscribe { item, text: typed.to_owned() }),
    );
    dialog
}

pub(super) fn letter(view: View<'_>, item: char) -> Dialog {
    let mut dialog = Dialog::new("Give it which letter?");
    for to in ('a'..='z').chain('A'..='Z') {
        let label = match view.held(to) {
            Some(_) if to == item => faint(format!("{to}, which it has")),
            Some(other) => plain(format!("{to}, changing places with {}", other.item.name())),
            None => plain(format!("{to}, which is free")),
        };
        dialog.entry(Entry::new(Some(to), label, Choice::Send(Command::Letter { item, to })));
    }
    dialog
}

pub(super) fn auto_pick_up(view: View<'_>, typed: &str) -> Dialog {
    let (rules, mut dialog) = (view.rules(), Dialog::new("Pick up unasked").with_field("Search"));
    let query = tickdelve_rules::search::Query::new(rules, typed);
    let entry = |name: &str, kind: Option<&str>, class: Option<&str>, is_on: bool| {
        let command = Command::AutoPickUp {
            kind: kind.map(str::to_owned),
            class: class.map(str::to_owned),
            on: !is_on,
        };
        let state = if is_on { tint("picked up", Ink::Good) } else { faint("left") };
        Entry::new(
            None,
            plain(tickdelve_rules::grammar::capitalised(name)),
            Choice::Adjust(command),
        )
        .aside(state)
    };
    let mut classes = Vec::from_iter(
        rules
            .classes
            .iter()
            .filter(|(_, class)| class.share > 0 && query.finds(&class.heading, &[])),
    );
    classes.sort_by_key(|(_, class)| class.order);
    for (id, class) in classes {
        dialog.entry(entry(&class.heading, None, Some(rules.key(id)), view.picks_up(id, None)));
    }
    if typed.trim().is_empty() {
        dialog.text(faint("Search for one kind of item to make an exception of it."));
        return dialog;
    }
    for (id, kind) in rules.items.iter().filter(|&(id, kind)| {
        kind.found.is_some() && view.knows(id) && query.finds(&kind.name, &[])
    }) {
        dialog.entry(entry(
            &kind.name,
            Some(rules.key(id)),
            None,
            view.picks_up(kind.class, Some(id)),
        ));
    }
    dialog
}

pub(super) fn orders(view: View<'_>) -> Dialog {
    let mut dialog =
        Dialog::new("Order your allies to").unless_empty("No ally of yours is in view.");
    let order = |order, target| {
        Some(Command::Order { order, target }).filter(|command| view.check(command).is_ok())
    };
    for (key, label, detail, kind) in [
        (
            'f',
            "Follow you",
            "They keep to your side, and fight only what they meet there.",
            Order::Follow,
        ),
        (
            'w',
            "Wait there",
            "They stay where they are, and fight only what they can reach.",
            Order::Wait,
        ),
        (
            'o',
            "Fight as they see fit",
            "They go for the nearest foe, and follow you when there is none.",
            Order::Free,
        ),
    ] {
        if let Some(command) = order(kind, None) {
            dialog.entry(
                Entry::new(Some(key), plain(label), Choice::Send(command)).detail(faint(detail)),
            );
        }
    }
    let mut foes = Vec::from_iter(view.foes());
    foes.sort_by_key(|foe| foe.distance());
    for foe in foes {
        let Some(command) = order(Order::Attack, Some(foe.pos())) else { continue };
        let entry = Entry::new(
            dialog.next_letter(),
            plain(format!("Attack {}", foe.name())),
            Choice::Send(command),
        );
        dialog.entry(entry.aside(faint(super::places::bearing(view.pos(), foe.pos()))));
    }
    dialog
}
