//! Taking gear into the body, and breaking it out again.

use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_rules::schema::AffixRole;
use tickdelve_rules::{describe, prop};
use tickdelve_sim::{Command, KnownItem, View};

use crate::describe::item::item_label;
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::inventory;
use crate::text::{faint, plain};

/// `1 of 3 slots free`.
pub(super) fn room(view: View<'_>) -> String {
    format!(
        "{} of {} free",
        view.free_meld_slots().max(0),
        counted(view.props().get(prop::MELD_SLOTS), "slot")
    )
}

pub(super) fn chooser(view: View<'_>) -> Dialog {
    let empty_message = if view.props().has(prop::MELD_SLOTS) {
        "You carry no gear with magic to meld."
    } else {
        "Your body has no meld slot."
    };
    let mut dialog = Dialog::new(format!("Meld what? {}", room(view))).unless_empty(empty_message);
    let entry = |key, item: &KnownItem<'_>, verb: &str, command| {
        let choice = Choice::Send(command);
        Entry::new(key, item_label(view, item), choice.clone())
            .aside(faint(counted(view.bulk(item).unwrap_or(1), "slot")))
            .detail(inventory::cost(view, verb, &choice))
            .detail(faint(lent(view, item)))
            .button(Key::Enter, verb, choice)
    };
    for held in view.inventory().filter(|held| view.could_meld(&held.item)) {
        let entry = entry(
            Some(held.letter),
            &held.item,
            "meld",
            Command::Meld { item: held.letter, force: false },
        );
        let entry = if held.slot.is_some() { entry.aside(faint("in use")) } else { entry };
        dialog.entry(entry.button(
            Key::Char('?'),
            "describe",
            Choice::Open(GamePage::InventoryItem(held.letter).into()),
        ));
    }
    if view.melded().next().is_some() {
        dialog.section("Melded: unmelding destroys");
    }
    for (index, item) in view.melded().enumerate() {
        dialog.entry(entry(
            dialog.next_letter(),
            &item,
            "unmeld",
            Command::Unmeld { index, force: false },
        ));
    }
    dialog.gap();
    dialog.text(plain("A melded item lends its magic, and no longer has to be worn."));
    dialog
}

/// What is known of its magic. A weapon's enchantment belongs to its own attack, and is left out.
pub(super) fn lent(view: View<'_>, item: &KnownItem<'_>) -> String {
    let (rules, Some(kind)) = (view.rules(), item.kind) else { return String::new() };
    let is_weapon = rules[kind].weapon.is_some();
    let vars = view.own_vars(0);
    let own = rules[kind].props.iter().filter(|_| !is_weapon);
    let own = own
        .map(|(id, amount)| capitalised(&describe::property(rules, id, amount.value(&vars))) + ".");
    let magic = item.affixes().filter(|affix| {
        matches!(rules.role(affix.id), AffixRole::Magic | AffixRole::Curse)
            && !(is_weapon && affix.id == rules.tuning.items.enchantment)
    });
    let magic = magic.map(|affix| {
        describe::affix_on_item(
            rules,
            affix.id,
            kind,
            affix.value,
            affix.pick,
            Some(&view.reader(1)),
        )
    });
    let unknown =
        (item.unknown_affix_count() > 0).then(|| "Some of its magic is unknown.".to_owned());
    let lent = own.chain(magic).chain(unknown).collect::<Vec<_>>().join(" ");
    if lent.is_empty() { "It has nothing that it can lend.".to_owned() } else { lent }
}
