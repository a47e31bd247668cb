//! Binding the function keys.

use tickdelve_sim::View;

use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::settings::Settings;
use crate::settings::hotkeys::{FUNCTION_KEYS, Offer, offers};
use crate::text::{Span, faint, plain, strong};

pub(super) fn list(settings: &Settings) -> Dialog {
    let mut dialog = Dialog::new("Hotkeys");
    dialog.text(faint(
        "A hotkey finds its item, spell or ability by name, and aims at the nearest foe.",
    ));
    for number in FUNCTION_KEYS {
        let bound = settings.hotkeys.get(number).map_or(faint("-"), plain);
        let entry = Entry::new(
            dialog.next_letter(),
            strong(format!("{:<4}", Key::Function(number).to_string())) + bound,
            Choice::Open(GamePage::Hotkey(number).into()),
        );
        dialog.entry(entry);
    }
    dialog
}

pub(super) fn chooser(view: View<'_>, number: u8) -> Dialog {
    let mut dialog = Dialog::new(format!("Bind {} to what?", Key::Function(number)));
    let mut seen = Vec::new();
    for Offer { name, picture, .. } in offers(view) {
        if !seen.contains(&name) {
            seen.push(name);
            dialog.entry(Entry::new(
                dialog.next_letter(),
                Span::from(picture) + plain(name),
                Choice::Bind(number, Some(name.to_owned())),
            ));
        }
    }
    dialog.button(Key::Char('-'), "nothing", Choice::Bind(number, None));
    dialog
}
