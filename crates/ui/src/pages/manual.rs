//! Help, the command list and the encyclopedia.

use tickdelve_rules::Rules;
use tickdelve_rules::describe::{self, Article};
use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::schema::Sprite;
use tickdelve_rules::search::Query;
use tickdelve_worldgen::Dir;

use crate::dialog::page::Page;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::Context;
use crate::picture::Picture;
use crate::settings::action::{Action, Binding, GROUPS, bindings};
use crate::text::{Ink, Span, Text, faint, plain, strong, tint};

const ON_TIME: [&str; 3] = [
    "Every action takes time, shown in turns. The timeline under the map shows your action as a bar, \
     over a row for each foe. An x is an attack, and an exclamation mark is where an announced blow lands. Whatever \
     is left of the line happens before you act again.",
    "\"worst 12\" is the most damage that all the foes in view could deal in that time. It is \
     crossed off your health bar, and if it could kill you the chance of that is given too. A ? means \
     that something unknown could make it wrong.",
    "Cells marked with a cross are about to be struck. Step off them, interrupt with a heavy attack, \
     or defend just as the blow lands to parry it. A parried foe is open, shown by ooo, and takes \
     more damage.",
];

const ON_THE_MAP: [&str; 2] = [
    "Ground marked with rings or commas lies in an aura, shaded cells or dashes are clouds, and ? is a \
     foe that you sense but do not see. Look at any of them to learn what it does.",
    "Stand on an altar and pray to read of its god, and to join. Grey items are useless to your \
     kind, and are not picked up.",
];

const WITH_A_POINTER: [&str; 3] = [
    "Click or tap a cell to walk there, or a foe to attack it. A right click or a long press describes anything. Drag to move the map, and scroll or pinch to zoom.",
    "Every action takes time. The timeline shows yours as a bar, over each foe's attacks. Whatever is left of the gold line happens before you act again. Point at an action or a cell to preview it. With a finger, the first tap previews anything that lets a foe strike.",
    "Red cells are about to be struck. Step off them, interrupt with a heavy blow, or guard just as the blow lands to parry it. The striped part of your health is the most that you could lose.",
];

pub(super) fn help(context: Context<'_>) -> Dialog {
    let (keys, mut dialog) = (&context.settings.keys, Dialog::new("Help"));
    if context.is_graphical {
        dialog.heading("With a mouse or a finger");
        dialog.paragraphs(WITH_A_POINTER.map(str::to_owned));
        dialog.gap();
    }
    dialog.heading("Move");
    let key = |dir| keys.name(Action::Move(dir));
    let rose = [
        (
            [key(Dir::NW), key(Dir::N), key(Dir::NE)],
            "Or the arrows, the keypad, and Home, End, PgUp and PgDn.",
        ),
        ([key(Dir::W), "@".to_owned(), key(Dir::E)], "Shift runs. Move into a foe to attack it."),
        (
            [key(Dir::SW), key(Dir::S), key(Dir::SE)],
            "Click to travel or attack, and right-click to describe.",
        ),
    ];
    for (row, words) in rose {
        dialog.text(tint(format!("{:<10}", row.join(" ")), Ink::Accent) + plain(words));
    }
    for (heading, group) in GROUPS {
        dialog.heading(*heading);
        for pair in group.chunks(2) {
            let column = |binding: &Binding| {
                let names = format!("{:<9} ", keys.names(binding.action));
                [tint(names, Ink::Accent), plain(format!("{:<27}", binding.label))]
            };
            dialog.text(pair.iter().flat_map(column).collect::<Text>());
        }
    }
    if !context.is_graphical {
        dialog.section("Time and danger");
        dialog.paragraphs(ON_TIME.map(str::to_owned));
        dialog.section("On the map");
        dialog.paragraphs(ON_THE_MAP.map(str::to_owned));
    }
    dialog.button(Key::Char('/'), "encyclopedia", Choice::Open(Page::Encyclopedia));
    dialog.button(Key::Char(':'), "search the commands", Choice::Open(Page::Commands));
    dialog
}

pub(super) fn commands(rules: &Rules, context: Context<'_>) -> Dialog {
    let query = Query::new(rules, context.typed);
    let mut dialog = Dialog::new("Commands").with_field("Search");
    for binding in
        bindings().filter(|binding| query.finds(&format!("{} {}", binding.label, binding.id), &[]))
    {
        let entry = Entry::new(None, plain(capitalised(binding.label)), Choice::Do(binding.action));
        dialog.entry(entry.aside(tint(context.settings.keys.names(binding.action), Ink::Accent)));
    }
    dialog
}

pub(super) fn encyclopedia(rules: &Rules, context: Context<'_>) -> Dialog {
    let mut dialog = Dialog::new("Encyclopedia").with_field("Search");
    let articles = describe::search(rules, context.typed);
    if articles.is_empty() {
        dialog.text(faint("Nothing goes by that name."));
    }
    for article in articles {
        let (title, kind) = (plain(&article.title), faint(article.kind));
        let opening = faint(article.lines.first().cloned().unwrap_or_default());
        let title: Text = picture_of(&article).map(Span::from).into_iter().chain([title]).collect();
        let entry = Entry::new(None, title, Choice::Open(Page::Article(article)));
        dialog.entry(entry.aside(kind).detail(opening));
    }
    dialog
}

pub(super) fn article(article: &Article) -> Dialog {
    let mut dialog = Dialog::new(&article.title);
    if let Some(picture) = picture_of(article) {
        dialog = dialog.with_picture(picture);
    }
    let mut lines = article.lines.iter().cloned();
    for opening in lines.by_ref() {
        dialog.text(strong(opening));
    }
    dialog.paragraphs(lines);
    dialog
}

fn picture_of(article: &Article) -> Option<Picture> {
    Sprite::PICTURED.contains(&article.kind).then(|| Picture::named(article.kind, &article.id))
}
