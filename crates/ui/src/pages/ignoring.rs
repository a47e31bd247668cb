//! Choosing which items to stop seeing.

use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::{IgnoreRule, KnownItem, View};
use tickdelve_worldgen::ItemFeeling;

use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::text::{Ink, Text, faint, plain, tint};

/// Opens the rules that would cover this item, if any could.
pub(super) fn offer(view: View<'_>, item: &KnownItem<'_>) -> Option<Choice> {
    let kind = IgnoreRule::of_kind(item.kind?);
    let class = IgnoreRule { class: Some(item.class), ..IgnoreRule::default() };
    let mut rules = vec![kind];
    if let feeling @ Some(felt) = item.feeling() {
        let even_unknown = felt != ItemFeeling::Average && felt != ItemFeeling::Unique;
        rules.extend([kind, class, IgnoreRule::default()].map(|rule| IgnoreRule {
            feeling,
            even_unknown,
            ..rule
        }));
        rules.extend([
            IgnoreRule { even_unknown: true, ..kind },
            class,
            IgnoreRule { even_unknown: true, ..class },
        ]);
        rules.extend(item.affixes().map(|affix| IgnoreRule { affix: Some(affix.id), ..class }));
    }
    (view.outcome().is_none()).then(|| Choice::Open(GamePage::Ignore(rules).into()))
}

pub(super) fn chooser(view: View<'_>, rules: &[IgnoreRule]) -> Dialog {
    let mut dialog = Dialog::new("Ignore what?");
    dialog.text(faint(
        "What is ignored is left off the map, and is neither picked up nor stopped for.",
    ));
    for rule in rules {
        let entry = toggle(view, rule, dialog.next_letter());
        dialog.entry(entry);
    }
    dialog
}

pub(super) fn toggle(view: View<'_>, rule: &IgnoreRule, key: Option<char>) -> Entry {
    let on = view.ignore_rules().contains(rule);
    let state: Text = on.then(|| tint("ignored", Ink::Warning)).into_iter().collect();
    Entry::new(
        key,
        plain(capitalised(&rule.in_words(view.rules()))),
        Choice::Adjust(rule.command(view.rules(), !on)),
    )
    .aside(state)
}
