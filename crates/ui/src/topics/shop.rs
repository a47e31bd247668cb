//! What a shop has for sale.

use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::{Command, View};

use super::{GameTopic, item};
use crate::Key;
use crate::dialog::{Choice, Dialog, Entry};
use crate::paint::ink;
use crate::paint::text::{faint, joined, tint};

pub(super) fn wares(view: View<'_>) -> Dialog {
    let Some(shop) = view.shop().map(|shop| &view.rules()[shop]) else {
        return Dialog::default()
            .unless_empty("There is no shop here. The town is one stair above the first floor.");
    };
    let mut dialog =
        Dialog::new(format!("{}: you have {} gold", capitalised(&shop.name), view.gold()))
            .unless_empty("You have bought all that there was.");
    dialog.text(faint(format!("\"{}\"", shop.description)));
    let mut class = None;
    for ware in view.wares() {
        if class.replace(ware.item.class) != Some(ware.item.class) {
            dialog.section(&view.rules()[ware.item.class].heading);
        }
        let (look, affordable) =
            (Choice::Open(GameTopic::Ware(ware.index).into()), ware.price <= view.gold());
        let price = if affordable {
            tint(format!("{} gold", ware.price), ink::BRASS)
        } else {
            faint(format!("({} gold)", ware.price))
        };
        let changes = item::changes(view, &ware.item, None);
        let gist = if changes.is_empty() {
            faint(item::summary(view, &ware.item)).into()
        } else {
            joined(changes, ", ")
        };
        let entry = Entry::new(dialog.next_letter(), item::label(view, &ware.item), look.clone());
        dialog.entry(
            entry
                .aside(joined([item::notes(view, &ware.item), price.into()], "  "))
                .detail(gist)
                .button(Key::Enter, "look, and buy", look),
        );
    }
    dialog
}

pub(super) fn ware(view: View<'_>, index: usize) -> Dialog {
    let Some(ware) = view.wares().find(|ware| ware.index == index) else {
        return Dialog::new("That is sold");
    };
    let mut dialog =
        Dialog::new(format!("{}: {} gold", capitalised(&ware.item.name()), ware.price));
    match view.check(&Command::Buy { index }) {
        Ok(()) => dialog.button(Key::Char('b'), "buy", Choice::Answer(Command::Buy { index })),
        Err(refusal) => dialog.text(tint(refusal.to_string(), ink::WARNING)),
    }
    item::explain(view, &ware.item, None, &mut dialog);
    dialog
}
