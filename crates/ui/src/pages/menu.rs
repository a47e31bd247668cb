//! The menu, and the dialogs that lead from it to a game.

use tickdelve_rules::grammar::{capitalised, indefinite, printable};
use tickdelve_rules::schema::Scenario;
use tickdelve_rules::{Id, Rules};
use tickdelve_sim::Build;
use tickdelve_worldgen::Seed;

use super::Context;
use crate::dialog::page::{MenuPage, Page, Setup};
use crate::dialog::{Choice, Dialog, Entry};
use crate::host::{ArchiveRequest, MenuState, NewGame, Request};
use crate::key::Key;
use crate::settings::Preference;
use crate::text::{Ink, faint, plain, strong, tint};

pub(super) fn main(rules: &Rules, lobby: &MenuState, context: Context<'_>) -> Dialog {
    let mut dialog = Dialog::default().root();
    let mut add = |key, label: &str, aside: &str, choice| {
        dialog.entry(
            Entry::new(Some(key), plain(format!("{label:<18}")), choice).aside(faint(aside)),
        );
    };
    let open = |page: MenuPage| Choice::Open(page.into());
    let settings = context.settings;
    let is_new_here = lobby.unfinished.is_none()
        && lobby.scores.is_empty()
        && settings.solved.is_empty()
        && settings.seen_hints.is_empty();
    let mut modes = super::scenarios::menu_entries(rules, settings).into_iter();
    for (key, label, aside, choice) in modes.by_ref().take(is_new_here.into()) {
        add(key, label, &aside, choice);
    }
    if let Some(game) = &lobby.unfinished {
        add('c', "Continue", game, Choice::Ask(Request::Resume));
    }
    let (species, background) =
        (rules.tuning.start.first_species, rules.tuning.start.first_background);
    let recommended = indefinite(&format!("{} {}", rules[species].name, rules[background].name));
    let game = NewGame { build: Build::new(species, background), seed: None };
    add('p', "Play now", &format!("as {recommended}"), Choice::Propose(game));
    add('n', "New character", "choose who you are", open(MenuPage::Species(Setup::default())));
    let daily = open(MenuPage::Species(Setup::seeded(lobby.daily.clone())));
    add('d', "Daily dungeon", "the same for everyone today", daily);
    add('s', "Seeded dungeon", "type in a seed", open(MenuPage::Seed));
    add(
        'x',
        "Challenges",
        "harder rules, higher score",
        Choice::Open(Page::Challenges(Vec::new())),
    );
    for (key, label, aside, choice) in modes {
        add(key, label, &aside, choice);
    }
    add('h', "High scores", "", open(MenuPage::Scores(None)));
    add(
        'r',
        "Records",
        "achievements and past games",
        Choice::Ask(Request::Archive(ArchiveRequest::Records)),
    );
    add('e', "Encyclopedia", "", Choice::Open(Page::Encyclopedia));
    add('o', "Options", "", Choice::Open(Page::Options));
    add('?', "Help", "", Choice::Open(Page::Help));
    if !context.is_graphical {
        add('b', "Play in a browser", "with pictures and sound", Choice::Ask(Request::OpenBrowser));
    }
    add('q', "Quit", "", Choice::Ask(Request::Quit));
    dialog
}

pub(super) fn seed(typed: &str) -> Dialog {
    let mut dialog = Dialog::new("Seeded dungeon").with_field("Seed");
    dialog
        .text(faint("A number or any text. One seed gives the same floors and loot to everyone."));
    if !typed.trim().is_empty() {
        let next = MenuPage::Species(Setup::seeded(Seed::new(typed)));
        dialog.button(Key::Enter, "choose a character", Choice::Open(next.into()));
    }
    dialog
}

pub(super) fn overwrite(lobby: &MenuState, game: &NewGame) -> Dialog {
    let mut dialog = Dialog::new("A game is unfinished");
    let (unfinished, resume) = if game.is_sprint() {
        (&lobby.unfinished_sprint, Request::ResumeSprint)
    } else {
        (&lobby.unfinished, Request::Resume)
    };
    dialog.text(strong(unfinished.clone().unwrap_or_default()));
    dialog.text(plain("Starting another abandons it for good."));
    dialog.confirm("abandon it and start", Choice::Ask(Request::Start(game.clone())));
    dialog.button(Key::Char('c'), "continue it", Choice::Ask(resume));
    dialog
}

pub(super) fn error(error: &str) -> Dialog {
    let mut dialog = Dialog::new("Something went wrong");
    dialog.paragraphs(capitalised(error).lines().map(printable));
    dialog
}

pub(super) fn backup(damage: &str) -> Dialog {
    let mut dialog = error(damage);
    dialog.text(faint("A copy of the damaged file is kept."));
    dialog.button(Key::Char('b'), "use the backup", Choice::Ask(Request::ResumeBackup));
    dialog
}

pub(super) fn scores(rules: &Rules, lobby: &MenuState, sprint: Option<Id<Scenario>>) -> Dialog {
    let mut dialog = Dialog::new(
        sprint.map_or("High scores".to_owned(), |id| format!("High scores: {}", rules[id].name)),
    );
    let rows = Vec::from_iter(
        lobby.scores.iter().filter(|row| row.sprint.as_deref() == sprint.map(|id| rules.key(id))),
    );
    if rows.is_empty() {
        dialog.text(plain("No game has been finished yet."));
    }
    for (row, rank) in rows.into_iter().zip(1..) {
        dialog.text(
            faint(format!("{rank:>3} "))
                + tint(format!("{:>7} ", row.score), Ink::Accent)
                + strong(printable(&row.character))
                + plain(format!(", {}", printable(&row.fate)))
                + faint(format!(", {} actions", row.actions)),
        );
    }
    dialog
}

pub(super) fn options(context: Context<'_>) -> Dialog {
    let (settings, is_online) = (context.settings, context.online.is_some());
    let mut dialog = Dialog::new("Options");
    for preference in Preference::ALL
        .into_iter()
        .filter(|preference| !context.is_graphical || !preference.is_for_terminals())
    {
        let (name, _, purpose) = preference.facts();
        let entry =
            Entry::new(dialog.next_letter(), plain(capitalised(name)), Choice::Cycle(preference));
        dialog.entry(entry.aside(strong(settings.value(preference))).detail(faint(purpose)));
    }
    let keys = Entry::new(dialog.next_letter(), plain("Keys"), Choice::Open(Page::Keys));
    dialog.entry(keys.detail(faint("Give any command another key.")));
    dialog.gap();
    dialog.text(faint(if is_online {
        "These are kept with your account."
    } else {
        "These are kept in settings.toml."
    }));
    dialog
}
