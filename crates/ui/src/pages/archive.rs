//! Records, achievements, and every finished game with its morgue file and its replay.

use std::sync::Arc;

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::{counted, printable};
use tickdelve_sim::{Records, Score, ScoreOutcome, Tally};

use crate::dialog::page::{ArchivePage, Page};
use crate::dialog::{Choice, Dialog, Entry};
use crate::host::server::ServerRequest;
use crate::host::{ArchiveRequest, PastGame, Request};
use crate::key::Key;
use crate::online::Online;
use crate::text::{Ink, faint, plain, strong, tint, turns};

pub(super) fn page(
    rules: &Rules,
    page: ArchivePage,
    games: &Arc<[PastGame]>,
    online: Option<&Online>,
) -> Dialog {
    let records = || Records::new(rules, games.iter().map(|game| &game.score));
    match page {
        ArchivePage::Achievements => achievements(rules, &records()),
        ArchivePage::Games => past_games(rules, games),
        ArchivePage::Records => {
            let mut dialog = summary(rules, &records());
            dialog.button(
                Key::Char('a'),
                "achievements",
                Choice::Open(Page::Archive(ArchivePage::Achievements, games.clone())),
            );
            dialog.button(
                Key::Char('g'),
                "past games",
                Choice::Open(Page::Archive(ArchivePage::Games, games.clone())),
            );
            if let Some(&Online { is_public, .. }) = online {
                dialog.section("On the web");
                dialog.text(plain(if is_public {
                    "Anyone can see your records, games and replays on this server's web pages."
                } else {
                    "You are left off this server's web pages."
                }));
                let publish = Request::Online(ServerRequest::Publish(!is_public));
                dialog.button(
                    Key::Char('p'),
                    if is_public { "keep private" } else { "make public" },
                    Choice::Ask(publish),
                );
            }
            dialog
        }
    }
}

fn summary(rules: &Rules, records: &Records<'_>) -> Dialog {
    let mut dialog = Dialog::new("Records");
    let wins = |tally: Tally| {
        format!("{} in {}", counted(tally.wins, "win"), counted(tally.games, "game"))
    };
    let row = |label: &str, value: String| faint(format!("{label:<22}")) + strong(value);
    let by = |score: Option<&Score>, figure: fn(&Score) -> String| {
        score.map_or("none yet".to_owned(), |score| {
            format!("{}, as {}", figure(score), printable(&score.character))
        })
    };
    dialog.text(row("In all", wins(records.all)));
    dialog.text(row(
        "Wins in a row",
        format!("{}, and at best {}", records.streak, records.longest_streak),
    ));
    dialog.text(row("Highest score", by(records.best, |score| score.points.to_string())));
    dialog
        .text(row("Fewest actions", by(records.fewest_actions, |score| score.actions.to_string())));
    dialog.text(row("Fewest turns", by(records.least_aut, |score| turns(score.aut))));
    dialog.text(row(
        "Achievements",
        format!("{} of {}", records.achievements.len(), rules.achievements.ids().count()),
    ));
    for (heading, table) in records.tables(rules).into_iter().filter(|table| !table.1.is_empty()) {
        dialog.section(heading);
        for (name, tally) in table {
            dialog.text(
                plain(format!("{:<22}", printable(name)))
                    + tint(wins(tally), if tally.wins > 0 { Ink::Good } else { Ink::Faint }),
            );
        }
    }
    dialog
}

fn achievements(rules: &Rules, records: &Records<'_>) -> Dialog {
    let mut all = Vec::from_iter(rules.achievements.iter());
    all.sort_by_key(|(_, achievement)| achievement.order);
    let mut dialog =
        Dialog::new(format!("Achievements: {} of {}", records.achievements.len(), all.len()));
    for (id, achievement) in all {
        let day =
            records.achievements.get(rules.key(id)).map(|started| format!("earned {started:.10}"));
        let label = tint(&achievement.name, if day.is_some() { Ink::Accent } else { Ink::Plain });
        dialog.entry(
            Entry::new(None, label, Choice::Stay)
                .aside(tint(day.unwrap_or_default(), Ink::Good))
                .detail(plain(&achievement.description)),
        );
    }
    dialog
}

fn past_games(rules: &Rules, games: &[PastGame]) -> Dialog {
    let mut dialog = Dialog::new("Past games");
    if games.is_empty() {
        dialog.text(plain("No game has been finished yet."));
    }
    for &PastGame { id, ref score } in games.iter().rev() {
        let ask = |request| Choice::Ask(Request::Archive(request));
        let label = faint(format!("{:.10}  ", score.started))
            + tint(
                printable(&score.character),
                if score.outcome == ScoreOutcome::Won { Ink::Good } else { Ink::Plain },
            );
        let sprint = score
            .scenario
            .as_deref()
            .and_then(|id| rules.scenarios.find(id).ok())
            .map(|id| format!("{}: ", rules[id].name));
        let entry = Entry::new(None, label, ask(ArchiveRequest::Morgue(id)))
            .aside(tint(
                if score.unranked { "unranked".to_owned() } else { score.points.to_string() },
                Ink::Accent,
            ))
            .detail(faint(format!(
                "{}{}, {} actions",
                sprint.unwrap_or_default(),
                printable(&score.epitaph),
                score.actions
            )));
        dialog.entry(
            entry.button(Key::Enter, "morgue file", ask(ArchiveRequest::Morgue(id))).button(
                Key::Char('r'),
                "replay",
                ask(ArchiveRequest::Replay(id)),
            ),
        );
    }
    dialog
}

pub(super) fn morgue(text: &str) -> Dialog {
    let mut dialog = Dialog::new("Morgue file");
    dialog.paragraphs(text.lines().skip(2).map(printable));
    dialog
}
