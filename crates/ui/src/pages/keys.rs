//! Rebinding keys.

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::search::Query;

use crate::dialog::page::Page;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::Context;
use crate::settings::Settings;
use crate::settings::action::{Action, bindings};
use crate::text::{Ink, faint, plain, tint};

pub(super) fn list(rules: &Rules, context: Context<'_>) -> Dialog {
    let query = Query::new(rules, context.typed);
    let mut dialog = Dialog::new("Keys").with_field("Search");
    for binding in bindings().filter(|binding| query.finds(binding.label, &[])) {
        let choice = Choice::Open(Page::Rebind(binding.action));
        let entry = Entry::new(None, plain(capitalised(binding.label)), choice.clone())
            .aside(tint(context.settings.keys.names(binding.action), Ink::Accent))
            .button(Key::Enter, "give it a key", choice)
            .button(Key::Tab, "restore its own", Choice::RestoreKeys(binding.action));
        dialog.entry(entry);
    }
    dialog
}

pub(super) fn prompt(action: Action, settings: &Settings) -> Dialog {
    let label =
        bindings().find(|binding| binding.action == action).map_or("", |binding| binding.label);
    let mut dialog = Dialog::new(capitalised(label));
    dialog.text(plain("Press a key for it. That key stops doing what it did."));
    dialog.text(faint(format!("It has: {}", settings.keys.names(action))));
    dialog
}
