//! Choosing an ability, a card that lies face up, or work on one's own body.

use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::schema::Ability;
use tickdelve_rules::{Id, describe, prop};
use tickdelve_sim::{Command, Refusal, View};

use crate::dialog::page::{GamePage, Page};
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::{blueprints, inventory, item};
use crate::text::{Ink, faint, picture, plain, tint};

pub(super) fn chooser(view: View<'_>) -> Dialog {
    let mut dialog = Dialog::new("Use which ability?").unless_empty("You have no abilities.");
    let all = view.abilities().map(|(id, _)| id);
    let (cards, others): (Vec<_>, Vec<_>) = all.partition(|&id| view.is_card(id));
    let (divine, own): (Vec<_>, Vec<_>) = others.into_iter().partition(|&id| view.is_divine(id));
    let god = view
        .faith()
        .map(|faith| format!("From {} (piety {})", view.rules()[faith.god].name, faith.piety));
    for (heading, ids) in [
        ("Cards face up: playing one discards the rest".to_owned(), cards),
        ("Your own".to_owned(), own),
        (god.unwrap_or_default(), divine),
    ] {
        if !ids.is_empty() {
            dialog.heading(heading);
        }
        for id in ids {
            dialog.entry(entry(view, id, dialog.next_letter()));
        }
    }
    let (known, melds) = (view.blueprints(), view.props().has(prop::MELD_SLOTS));
    if melds || !known.is_empty() {
        dialog.heading("Work on your body");
    }
    for id in known {
        dialog.entry(blueprints::entry(view, id, dialog.next_letter()));
    }
    if melds {
        let entry = Entry::new(
            dialog.next_letter(),
            plain("Meld or unmeld"),
            Choice::Open(GamePage::Meld.into()),
        );
        dialog.entry(entry.aside(faint(super::melding::room(view))));
    }
    if !view.moves().is_empty() {
        dialog.heading("Moves");
    }
    for &id in view.moves() {
        dialog.entry(entry(view, id, dialog.next_letter()));
    }
    dialog
}

pub(super) fn entry(view: View<'_>, id: Id<Ability>, key: Option<char>) -> Entry {
    let (rules, ability, power) = (view.rules(), &view.rules()[id], view.ability_power(id));
    let command =
        Command::Ability { id: rules.key(id).to_owned(), target: None, on: None, force: false };
    let lacks_item = view.check(&command) == Err(Refusal::NothingToWorkOn);
    let choice =
        if ability.usage.aim.needs_target() { Choice::Aim(command) } else { Choice::Send(command) };
    let (state, colour) = match view.can_invoke(id) {
        Ok(()) if lacks_item => ("no item".to_owned(), Ink::Warning),
        Ok(()) => ("ready".to_owned(), Ink::Good),
        Err(Refusal::NotReady(wait)) => (format!("in {wait}"), Ink::Faint),
        Err(Refusal::Costs(..) | Refusal::NeedsMana(_)) => ("too dear".to_owned(), Ink::Warning),
        Err(_) => ("blocked".to_owned(), Ink::Bad),
    };
    let name = tint(
        capitalised(&ability.name),
        if view.can_invoke(id).is_ok() { Ink::Plain } else { Ink::Disabled },
    );
    let figures = plain(price(view, id))
        + faint(format!("  power {power:>2}"))
        + tint(format!("{state:>10}"), colour);
    Entry::new(key, picture(rules, id) + name, choice.clone())
        .aside(figures)
        .detail(inventory::cost(view, if view.is_card(id) { "play" } else { "use" }, &choice))
        .detail(faint(item::effects(view, &ability.usage, power)))
        .button(
            Key::Char('?'),
            "describe",
            Choice::Open(Page::Article(describe::ability(rules, id, Some(&view.reader(power))))),
        )
}

/// Effort is named by the meter that pays it, and is nothing to one who has no such meter.
fn price(view: View<'_>, id: Id<Ability>) -> String {
    let (rules, cost) = (view.rules(), view.ability_costs(id));
    let exerted = view.meters().map(|(meter, ..)| &rules[meter]).filter(|meter| meter.exerted);
    let parts =
        [(cost.mana, "mana"), (cost.health, "health"), (cost.piety, "piety"), (cost.gold, "gold")];
    let parts = parts
        .into_iter()
        .chain(exerted.map(|meter| (cost.effort, meter.unit())))
        .chain(cost.meter.map(|(id, points)| (points, rules[id].unit())));
    let parts: Vec<_> =
        parts.filter(|part| part.0 > 0).map(|(amount, unit)| format!("{amount} {unit}")).collect();
    if parts.is_empty() { "free".to_owned() } else { parts.join(", ") }
}
