//! Choosing a species, and then a background.

use tickdelve_rules::describe::Article;
use tickdelve_rules::grammar::{indefinite, list};
use tickdelve_rules::schema::{Background, Species};
use tickdelve_rules::{Id, Rules, Suitability, describe};
use tickdelve_sim::Build;

use crate::dialog::page::{MenuPage, Page, Setup};
use crate::dialog::{Choice, Dialog, Entry};
use crate::host::NewGame;
use crate::key::Key;
use crate::text::{Ink, Span, faint, picture, plain, strong, tint};

pub(super) fn species(rules: &Rules, setup: &Setup) -> Dialog {
    let suffix = setup.seed.as_ref().map(|seed| format!(" for seed {seed}")).unwrap_or_default();
    let mut dialog = Dialog::new(format!("Choose a species{suffix}")).in_two_columns();
    let first = rules.tuning.start.first_species;
    for id in [first].into_iter().chain(rules.species.ids().filter(|&id| id != first)) {
        let choice = Choice::Open(MenuPage::Background(id, setup.clone()).into());
        let article = describe::species(rules, id, None);
        let suited =
            rules[id].recommended.iter().map(|&background| indefinite(&rules[background].name));
        let advice = Some(list(suited, "or")).filter(|suited| !suited.is_empty());
        let advice = advice.map(|suited| format!("Does well as {suited}.")).unwrap_or_default();
        let entry =
            Entry::new(dialog.next_letter(), picture(rules, id) + strong(&article.title), choice)
                .aside(tint(if id == first { "a good first choice" } else { "" }, Ink::Good));
        dialog.entry(described(entry, article, tint(advice, Ink::Good)));
    }
    dialog
}

/// How well a background goes with a species, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Recommended,
    /// The background recommends the species.
    Suited,
    Allowed,
    Forbidden(String),
}

impl Fit {
    fn of(rules: &Rules, species: Id<Species>, background: Id<Background>) -> Self {
        match rules.suitability(species, background) {
            Suitability::Recommended => Self::Recommended,
            Suitability::Allowed if rules[background].recommended.contains(&species) => {
                Self::Suited
            }
            Suitability::Allowed => Self::Allowed,
            Suitability::Forbidden(reason) => Self::Forbidden(reason),
        }
    }
}

pub(super) fn backgrounds(rules: &Rules, species: Id<Species>, setup: &Setup) -> Dialog {
    let name = &rules[species].name;
    let mut dialog = Dialog::new(format!("Choose a background for your {name}")).in_two_columns();
    let mut fits: Vec<_> =
        rules.backgrounds.ids().map(|id| (Fit::of(rules, species, id), id)).collect();
    fits.sort();
    for (fit, id) in fits {
        let (key, article) = (dialog.next_letter(), describe::background(rules, id));
        let (note, why) = match fit {
            Fit::Recommended => (
                tint("recommended", Ink::Good),
                format!("One of the best starts for {}.", indefinite(name)),
            ),
            Fit::Suited => {
                (plain("a good fit"), format!("It makes good use of {}.", indefinite(name)))
            }
            Fit::Allowed => (faint("allowed"), String::new()),
            Fit::Forbidden(reason) => {
                let entry = Entry::new(
                    key,
                    picture(rules, id) + tint(&article.title, Ink::Disabled),
                    Choice::Stay,
                )
                .aside(tint("forbidden", Ink::Disabled));
                dialog.entry(described(entry, article, tint(reason, Ink::Warning)));
                continue;
            }
        };
        let build = Build { options: setup.options.clone(), ..Build::new(species, id) };
        let build = setup
            .options
            .scenario
            .into_iter()
            .fold(build, |build, sprint| build.in_scenario(rules, sprint));
        let game = NewGame { build, seed: setup.seed.clone() };
        let mut rerolled = game.clone();
        rerolled.build.options.random_artifacts = true;
        let entry =
            Entry::new(key, picture(rules, id) + strong(&article.title), Choice::Propose(game))
                .aside(note);
        let entry = described(entry, article, tint(why, Ink::Good));
        dialog.entry(entry.button(
            Key::Char('*'),
            "with random artifacts",
            Choice::Propose(rerolled),
        ));
    }
    dialog
}

/// The advice comes straight after the opening, so that it is not what gets cut off.
fn described(entry: Entry, article: Article, advice: Span) -> Entry {
    let mut lines = article.lines.iter();
    let entry =
        entry.detail(tint(lines.next().cloned().unwrap_or_default(), Ink::Bright)).detail(advice);
    let entry = lines.fold(entry, |entry, line| entry.detail(faint(line)));
    entry.button(Key::Char('?'), "read all", Choice::Open(Page::Article(article)))
}
