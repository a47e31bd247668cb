//! Giving up, dying and winning.

use tickdelve_rules::grammar::{capitalised, list, printable};
use tickdelve_sim::{Command, Outcome, View};

use crate::describe::character::who;
use crate::dialog::page::{GamePage, ItemPurpose};
use crate::dialog::{Choice, Dialog};
use crate::host::Request;
use crate::key::Key;
use crate::pages::character::fact;
use crate::pages::review;
use crate::picture::Picture;
use crate::play::Play;
use crate::text::{Ink, plain, strong, tint, turns};

pub(super) fn abandon() -> Dialog {
    let mut dialog = Dialog::new("Abandon this character?");
    dialog.text(plain("The game ends for good, and is scored as it stands."));
    dialog.confirm("abandon", Choice::Send(Command::Abandon));
    dialog
}

pub(super) fn end(view: View<'_>, play: &Play) -> Dialog {
    let ending = play.ending.as_ref();
    let (rules, tally) = (view.rules(), view.totals());
    let place = format!("at depth {}, in {}", view.depth(), rules[view.place().zone(rules)].name);
    let (title, fate, colour) = match view.outcome() {
        Some(Outcome::Won) if let Some(id) = view.scenario() => {
            ("You have won", format!("Came through {}.", rules[id].name), Ink::Good)
        }
        Some(Outcome::Won) => {
            let prize = view.prize().map(|prize| format!(" with the {}", rules[prize].name));
            (
                "You have won",
                format!("Stepped out into the morning{}.", prize.unwrap_or_default()),
                Ink::Good,
            )
        }
        Some(Outcome::Died(source)) => {
            ("You have died", format!("Killed by {} {place}.", source.name(rules)), Ink::Bad)
        }
        _ => ("You have given up", format!("Turned back {place}."), Ink::Warning),
    };
    let mut dialog = Dialog::new(title).with_picture(Picture::of(rules, view.species()));
    dialog.text(strong(format!("{}, level {}", capitalised(&who(view)), view.level())));
    dialog.text(tint(fate, colour).bold());
    dialog.gap();
    if let Some(ending) = ending {
        dialog.text(fact("Score", tint(ending.score.to_string(), Ink::Accent).bold().into()));
    }
    let facts = [
        ("Actions", tally.actions.to_string()),
        ("Turns", turns(tally.aut)),
        ("Deepest", tally.deepest.to_string()),
        ("Kills", tally.kills.to_string()),
        ("Seed", view.seed().to_string()),
    ];
    for (label, value) in facts {
        dialog.text(fact(label, strong(value).into()));
    }
    if matches!(view.outcome(), Some(Outcome::Died(_))) {
        let escapes = list(review::unused_escapes(view), "and");
        if !escapes.is_empty() {
            dialog.section("You still had");
            dialog.text(plain(capitalised(&escapes) + "."));
        }
        if !play.review.reviewed_actions.is_empty() {
            dialog.button(
                Key::Char('r'),
                "review the end",
                Choice::Open(GamePage::Review(0).into()),
            );
        }
        if play.review.fight.is_some() {
            dialog.button(Key::Char('p'), "practise that fight", Choice::Practise);
        }
    }
    if let Some(ending) = ending {
        if !ending.achievements.is_empty() {
            dialog.section("Achievements");
            dialog.text(tint(ending.achievements.join(", "), Ink::Accent));
        }
        dialog.section("Morgue file");
        dialog.text(plain(printable(&ending.morgue)));
    }
    // Not Enter, which may just have fired the shot that led here.
    dialog.button(Key::Char('m'), "menu", Choice::Ask(Request::Menu));
    dialog.button(
        Key::Char('i'),
        "pack",
        Choice::Open(GamePage::Inventory(ItemPurpose::Browse).into()),
    );
    dialog.button(Key::Char('%'), "sheet", Choice::Open(GamePage::Sheet.into()));
    dialog.button(Key::Char('v'), "log", Choice::Open(GamePage::Log.into()));
    dialog.button(Key::Char('Q'), "quit", Choice::Ask(Request::Quit));
    dialog.button(Key::Esc, "map", Choice::Back);
    dialog
}
