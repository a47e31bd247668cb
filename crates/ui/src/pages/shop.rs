//! What a shop has for sale.

use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::{Command, View};

use crate::describe::item::{item_label, item_notes};
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::item;
use crate::picture::Picture;
use crate::text::{Ink, faint, joined, tint};

pub(super) fn shop_items(view: View<'_>) -> Dialog {
    let Some(shop) = view.shop().map(|shop| &view.rules()[shop]) else {
        return Dialog::default()
            .unless_empty("There is no shop here. The town is one stair above the first floor.");
    };
    let mut dialog =
        Dialog::new(format!("{}: you have {} gold", capitalised(&shop.name), view.gold()))
            .unless_empty("You have bought all that there was.");
    dialog.text(faint(format!("\"{}\"", shop.description)));
    let mut class = None;
    for shop_item in view.shop_items() {
        if class.replace(shop_item.item.class) != Some(shop_item.item.class) {
            dialog.section(&view.rules()[shop_item.item.class].heading);
        }
        let (look, affordable) = (
            Choice::Open(GamePage::ShopItem(shop_item.index).into()),
            shop_item.price <= view.gold(),
        );
        let price = if affordable {
            tint(format!("{} gold", shop_item.price), Ink::Accent)
        } else {
            faint(format!("({} gold)", shop_item.price))
        };
        let changes = item::changes(view, &shop_item.item, None);
        let short_description = if changes.is_empty() {
            faint(item::summary(view, &shop_item.item)).into()
        } else {
            joined(changes, ", ")
        };
        let entry =
            Entry::new(dialog.next_letter(), item_label(view, &shop_item.item), look.clone());
        dialog.entry(
            entry
                .aside(joined([item_notes(view, &shop_item.item), price.into()], "  "))
                .detail(short_description)
                .button(Key::Enter, "look, and buy", look),
        );
    }
    dialog
}

pub(super) fn shop_item(view: View<'_>, index: usize) -> Dialog {
    let Some(shop_item) = view.shop_items().find(|shop_item| shop_item.index == index) else {
        return Dialog::new("That is sold");
    };
    let mut dialog =
        Dialog::new(format!("{}: {} gold", capitalised(&shop_item.item.name()), shop_item.price))
            .with_picture(Picture::item(view.rules(), &shop_item.item));
    match view.check(&Command::Buy { index }) {
        Ok(()) => dialog.button(Key::Char('b'), "buy", Choice::Answer(Command::Buy { index })),
        Err(refusal) => dialog.text(tint(refusal.to_string(), Ink::Warning)),
    }
    item::explain(view, &shop_item.item, None, &mut dialog);
    dialog
}
