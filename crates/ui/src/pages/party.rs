//! The party: who is in it, asking and answering, and handing things over.

use tickdelve_sim::{Command, FRAMES_PER_SECOND, PlayerName, View};

use crate::describe::item::item_label;
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::{inventory, places};
use crate::text::{Ink, faint, plain, strong, tint};

const WITHIN_HANDING: i32 = 2;
const INVITATIONS: &str = "Asking you";

fn invite_or_join(with: PlayerName) -> Choice {
    Choice::Send(Command::Party { with: Some(with) })
}

pub(super) fn members(view: View<'_>) -> Dialog {
    if !view.is_shared() {
        return Dialog::default().unless_empty("Parties are for the shared world.");
    }
    let mut dialog = Dialog::new("Party");
    dialog.text(faint(
        "On one floor a party shares experience and boosts, and can raise its fallen.",
    ));
    let mut group = |heading: &str, rows: Vec<(PlayerName, String, &str, Choice)>| {
        if !rows.is_empty() {
            dialog.section(heading);
        }
        for (name, note, verb, choice) in rows {
            let entry = Entry::new(dialog.next_letter(), strong(name.to_string()), choice.clone());
            let mut entry = entry.aside(faint(note)).button(Key::Enter, verb, choice);
            if heading == INVITATIONS {
                let decline = Choice::Send(Command::Decline { from: name });
                entry = entry.button(Key::Char('!'), "decline", decline);
            }
            // A player who moves to another group gets a new row, so that no row changes its meaning.
            dialog.entry(entry.id(format!("{heading} {name}")));
        }
    };
    group(
        INVITATIONS,
        view.invitations()
            .iter()
            .rev()
            .map(|&name| (name, String::new(), "join", invite_or_join(name)))
            .collect(),
    );
    group(
        "With you on this floor",
        view.party_members()
            .map(|member| {
                let bearing = places::bearing(view.pos(), member.pos);
                match member.fallen {
                    Some(left) => (
                        member.name,
                        format!("fallen, {} s left, {bearing}", left.0 / FRAMES_PER_SECOND),
                        "go to",
                        Choice::Send(Command::Travel { to: member.pos }),
                    ),
                    None if view.pos().distance(member.pos) > WITHIN_HANDING => (
                        member.name,
                        format!("{}/{}, {bearing}", member.hp, member.max_hp),
                        "go to",
                        Choice::Send(Command::Travel { to: member.pos }),
                    ),
                    None => (
                        member.name,
                        format!("{}/{}, {bearing}", member.hp, member.max_hp),
                        "give",
                        Choice::Open(GamePage::Give(member.name).into()),
                    ),
                }
            })
            .collect(),
    );
    let is_stranger = |name: &PlayerName| {
        view.party_members().all(|member| member.name != *name)
            && !view.invitations().contains(name)
    };
    group(
        "In view",
        view.creatures()
            .filter_map(|other| {
                let name = other.player_name().filter(is_stranger)?;
                Some((name, other.noun().to_owned(), "invite", invite_or_join(name)))
            })
            .collect(),
    );
    dialog.button(Key::Char('+'), "invite by name", Choice::Open(GamePage::Invite.into()));
    if view.is_in_a_party() {
        dialog.button(Key::Char('-'), "leave", Choice::Send(Command::Party { with: None }));
    }
    dialog
}

pub(super) fn invite(typed: &str) -> Dialog {
    let mut dialog = Dialog::new("Invite whom?").with_field("Name");
    dialog.text(plain("They may be anywhere in the world."));
    match typed.trim().parse() {
        Ok(name) => dialog.button(Key::Enter, "invite", invite_or_join(name)),
        Err(rule) if typed.trim().len() > 1 => dialog.text(tint(rule, Ink::Warning)),
        Err(_) => {}
    }
    dialog
}

pub(super) fn give(view: View<'_>, to: PlayerName) -> Dialog {
    let mut dialog = Dialog::new(format!("Give {to} what?"))
        .unless_empty("You carry nothing to give. What is in use or from your starting kit stays.");
    for held in view.inventory().filter(|held| held.slot.is_none() && held.item.can_be_given()) {
        let give = |count| Choice::Send(Command::Give { item: held.letter, count, to });
        let entry = Entry::new(Some(held.letter), item_label(view, &held.item), give(Some(1)))
            .id(inventory::row_id(&held))
            .button(Key::Enter, "give one", give(Some(1)));
        dialog.entry(if held.item.count > 1 {
            entry.button(Key::Char('*'), "give all", give(None))
        } else {
            entry
        });
    }
    dialog
}
