//! Choosing a lesson, a puzzle, a sprint or challenges, and how an attempt has ended.

use tickdelve_rules::schema::{Challenge, Scenario, ScenarioMode};
use tickdelve_rules::{Id, Rules};
use tickdelve_sim::{Build, Outcome, View};
use tickdelve_worldgen::DungeonOptions;

use crate::describe::scenario::goal;
use crate::dialog::page::{GamePage, MenuPage, Page, Setup};
use crate::dialog::{Choice, Dialog, Entry};
use crate::host::server::{GameKind, Leaderboard, ServerRequest};
use crate::host::{NewGame, Request, Subject};
use crate::key::Key;
use crate::picture::Picture;
use crate::settings::Settings;
use crate::text::{Ink, Span, faint, picture, plain, strong, tint};

const NO_LUCK: &str = "There is no luck here. Every attack hits and deals the same each time, and foes use their abilities whenever they can.";

/// The entries that the menu and a server's lobby share.
pub(super) fn menu_entries(
    rules: &Rules,
    settings: &Settings,
) -> [(char, &'static str, String, Choice); 3] {
    let entry = |key, label, mode, offer: &str| {
        let ids = rules.scenarios_of(mode);
        let done = ids.iter().filter(|&&id| settings.solved.contains_key(rules.key(id))).count();
        let aside =
            if done == 0 { offer.to_owned() } else { format!("{done} of {} done", ids.len()) };
        (key, label, aside, Choice::Open(Page::Scenarios(mode)))
    };
    [
        entry('l', "Lessons", ScenarioMode::Lesson, "new here? start with these"),
        entry('z', "Puzzles", ScenarioMode::Puzzle, "one room, and no luck"),
        entry('i', "Sprints", ScenarioMode::Sprint, "a short, drawn dungeon"),
    ]
}

pub(super) fn list(subject: Subject<'_>, mode: ScenarioMode, settings: &Settings) -> Dialog {
    let rules = subject.rules();
    let mut dialog = match mode {
        ScenarioMode::Lesson => Dialog::new("Lessons"),
        ScenarioMode::Puzzle => Dialog::new("Puzzles"),
        ScenarioMode::Sprint => return sprints(subject),
    };
    for (id, number) in rules.scenarios_of(mode).into_iter().zip(1..) {
        let scenario = &rules[id];
        let entry = Entry::new(
            dialog.next_letter(),
            faint(format!("{number:>2}  ")) + plain(&scenario.name),
            Choice::Attempt(id),
        );
        let entry = entry
            .aside(standing(scenario, settings.solved.get(rules.key(id)).copied()))
            .detail(plain(&scenario.description));
        dialog.entry(if mode == ScenarioMode::Puzzle {
            entry.detail(strong(goal(rules, scenario)))
        } else {
            entry
        });
    }
    dialog
}

fn standing(scenario: &Scenario, best: Option<u64>) -> Span {
    match (best, scenario.par.map(u64::from)) {
        (Some(best), Some(par)) if best <= par => tint("solved at par", Ink::Good),
        (Some(best), Some(_)) => {
            tint(format!("solved in {}", scenario.counts.amount(best)), Ink::Warning)
        }
        (Some(_), None) => tint("done", Ink::Good),
        (None, Some(par)) => faint(format!("par {}", scenario.counts.amount(par))),
        (None, None) => faint(""),
    }
}

fn sprints(subject: Subject<'_>) -> Dialog {
    let (rules, mut dialog) = (subject.rules(), Dialog::new("Sprints"));
    let (unfinished, resume) = match subject {
        Subject::Menu(_, menu) => (&menu.unfinished_sprint, Request::ResumeSprint),
        Subject::Lobby(_, lobby) => (
            &lobby.unfinished[GameKind::Sprint as usize],
            Request::Online(ServerRequest::Enter(GameKind::Sprint, None)),
        ),
        Subject::Game(_) => return dialog,
    };
    if let Some(game) = unfinished {
        let entry =
            Entry::new(Some('c'), plain("Continue"), Choice::Ask(resume)).aside(faint(game));
        dialog
            .entry(entry.detail(plain(
                "You can have one unfinished sprint, besides your unfinished game.",
            )));
    }
    for id in rules.scenarios_of(ScenarioMode::Sprint) {
        let sprint = &rules[id];
        let start = match sprint.species {
            Some(_) => Choice::Propose(NewGame {
                build: Build::standard(rules).in_scenario(rules, id),
                seed: None,
            }),
            None => Choice::Open(
                MenuPage::Species(Setup {
                    seed: None,
                    options: DungeonOptions { scenario: Some(id), ..Default::default() },
                })
                .into(),
            ),
        };
        let scores = match subject {
            Subject::Lobby(..) => {
                Choice::Ask(Request::Online(ServerRequest::Scores(Some(Leaderboard::Sprint(id)))))
            }
            _ => Choice::Open(MenuPage::Scores(Some(id)).into()),
        };
        let must_finish = unfinished.is_some() && matches!(subject, Subject::Lobby(..));
        let entry = Entry::new(
            dialog.next_letter(),
            plain(&sprint.name),
            if must_finish { Choice::Stay } else { start },
        )
        .aside(faint(format!("{} floors, from depth {}", sprint.floors.len(), sprint.depth)))
        .detail(tint(
            if must_finish { "Finish or abandon your sprint first." } else { "" },
            Ink::Warning,
        ))
        .detail(plain(&sprint.description))
        .detail(strong(goal(rules, sprint)));
        dialog.entry(entry.button(Key::Char('?'), "high scores", scores));
    }
    dialog
}

pub(super) fn challenges(rules: &Rules, chosen: &[Id<Challenge>]) -> Dialog {
    let bonus: u32 = chosen.iter().map(|&id| u32::from(rules[id].bonus)).sum();
    let mut dialog = Dialog::new(format!("Challenges: score +{bonus}%"));
    for (id, challenge) in rules.challenges.iter() {
        let toggled = rules
            .challenges
            .ids()
            .filter(|other| chosen.contains(other) != (*other == id))
            .collect();
        let label = if chosen.contains(&id) {
            tint(format!("[x] {}", challenge.name), Ink::Good)
        } else {
            plain(format!("[ ] {}", challenge.name))
        };
        let entry =
            Entry::new(dialog.next_letter(), label, Choice::Swap(Page::Challenges(toggled)));
        dialog.entry(
            entry
                .aside(faint(format!("+{}%", challenge.bonus)))
                .detail(plain(&challenge.description)),
        );
    }
    if !chosen.is_empty() {
        let setup = Setup {
            seed: None,
            options: DungeonOptions { challenges: chosen.to_vec(), ..Default::default() },
        };
        dialog.button(
            Key::Tab,
            "choose a character",
            Choice::Open(MenuPage::Species(setup).into()),
        );
    }
    dialog
}

/// What this game asks of the player.
pub(super) fn goal_page(view: View<'_>, shows_hint: bool) -> Dialog {
    let (rules, scenario) = (view.rules(), view.scenario());
    let mut dialog = Dialog::new(scenario.map_or("Your goal", |id| &rules[id].name));
    if let Some(id) = scenario {
        let scenario = &rules[id];
        dialog.text(plain(&scenario.description));
        dialog.text(strong(goal(rules, scenario)));
        if shows_hint {
            dialog.text(tint(format!("Hint: {}", scenario.hint), Ink::Time));
        } else if !scenario.hint.is_empty() {
            dialog.button(Key::Char('h'), "hint", Choice::Open(GamePage::Goal(true).into()));
        }
        if !view.has_luck() {
            dialog.text(faint(NO_LUCK));
            add_attempt_buttons(&mut dialog, id);
        }
    } else if let Some(prize) = view.prize() {
        dialog.text(
            picture(rules, prize)
                + strong(format!(
                    "Take the {} from the bottom of the dungeon, and escape with it.",
                    rules[prize].name
                )),
        );
    }
    for &id in view.challenges() {
        dialog.section(&rules[id].name);
        dialog.text(plain(&rules[id].description));
    }
    dialog
}

fn add_attempt_buttons(dialog: &mut Dialog, id: Id<Scenario>) {
    dialog.button(Key::Backspace, "undo", Choice::Ask(Request::Undo));
    dialog.button(Key::Char('r'), "restart", Choice::Attempt(id));
    dialog.button(Key::Char('m'), "leave", Choice::Ask(Request::Menu));
}

pub(super) fn result(view: View<'_>, id: Id<Scenario>) -> Dialog {
    let rules = view.rules();
    let (scenario, is_won) = (&rules[id], view.outcome() == Some(Outcome::Won));
    let (taken, par) = (view.totals().in_measure(scenario.counts), scenario.par.map(u64::from));
    let amount = |count| scenario.counts.amount(count);
    let (title, words) = match (view.outcome(), par) {
        (Some(Outcome::Won), Some(par)) if taken <= par => {
            ("Solved at par", format!("You took {}.", amount(taken)))
        }
        (Some(Outcome::Won), Some(par)) => {
            ("Solved", format!("You took {}. It can be done in {}.", amount(taken), amount(par)))
        }
        (Some(Outcome::Won), None) => {
            ("Well done", format!("You have finished \"{}\".", scenario.name))
        }
        (Some(Outcome::Died(tickdelve_sim::DamageSource::Clock)), _) => {
            ("Out of time", goal(rules, scenario))
        }
        (Some(Outcome::Died(source)), _) => (
            "Not this time",
            format!("You were killed by {}. Undo, and try something else.", source.name(rules)),
        ),
        _ => ("Not this time", "You have given up.".to_owned()),
    };
    let mut dialog = Dialog::new(title).with_picture(Picture::of(rules, view.species()));
    dialog.text(tint(words, if is_won { Ink::Good } else { Ink::Warning }));
    if is_won {
        match rules.scenarios_of(scenario.mode).into_iter().skip_while(|&other| other != id).nth(1)
        {
            Some(next) => dialog.button(
                Key::Enter,
                &format!("next: {}", rules[next].name),
                Choice::Attempt(next),
            ),
            None => dialog.text(plain("That was the last one. The dungeon is waiting.")),
        }
    } else if !scenario.hint.is_empty() {
        dialog.button(Key::Char('h'), "hint", Choice::Open(GamePage::Goal(true).into()));
    }
    add_attempt_buttons(&mut dialog, id);
    dialog.button(Key::Esc, "map", Choice::Back);
    dialog
}
