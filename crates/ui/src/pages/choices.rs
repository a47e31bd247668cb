//! Choosing a talent, or one of the abilities that are on offer.

use tickdelve_rules::describe;
use tickdelve_sim::{Command, View};

use super::abilities;
use crate::describe::item::{comparison, item_label, item_notes};
use crate::dialog::page::Page;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::text::{picture, plain};

pub(super) fn chooser(view: View<'_>) -> Dialog {
    let rules = view.rules();
    let mut dialog = Dialog::new("Choose")
        .unless_empty("No choice is waiting. Talents are offered as your combat skills rise.");
    for offer in view.offers() {
        dialog.heading("On offer: using one gives up the rest");
        for &id in offer {
            dialog.entry(abilities::entry(view, id, dialog.next_letter()));
        }
    }
    for offer in view.item_offers() {
        dialog.heading("A gift: you can take only one");
        for (affix, item) in offer {
            let take = Choice::Send(Command::Choose { id: rules.key(affix).to_owned() });
            let mut article = describe::affix(rules, affix);
            (article.title, article.lines) = (item.name(), item.details(Some(&view.reader(1))));
            let mut entry = Entry::new(dialog.next_letter(), item_label(view, &item), take)
                .aside(item_notes(view, &item))
                .detail(plain(&rules[affix].description));
            if let Some(line) = comparison(view, &item) {
                entry = entry.detail(line);
            }
            dialog.entry(entry.button(
                Key::Char('?'),
                "describe",
                Choice::Open(Page::Article(article)),
            ));
        }
    }
    for choice in view.talent_choices() {
        let first = &rules[choice[0]];
        let best = first.skills.iter().max_by_key(|&&skill| view.training(skill).level);
        dialog.heading(format!(
            "{} {}: you can have only one",
            best.map_or("", |&skill| &rules[skill].name),
            first.level
        ));
        for id in choice {
            let article = describe::talent(rules, id, Some(&view.reader(view.level().into())));
            let take = Choice::Send(Command::Choose { id: rules.key(id).to_owned() });
            let entry =
                Entry::new(dialog.next_letter(), picture(rules, id) + plain(&rules[id].name), take)
                    .detail(plain(&rules[id].description));
            dialog.entry(entry.button(
                Key::Char('?'),
                "describe",
                Choice::Open(Page::Article(article)),
            ));
        }
    }
    dialog
}
