//! Plain web pages for scores, players and finished games. They need no login, so they can be linked to.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Html;
use maud::{DOCTYPE, Markup, html};
use tickdelve_rules::schema::ScenarioMode;
use tickdelve_sim::Records;
use tickdelve_ui::GameKind;

use crate::db::public::{PublicGame, PublicGames};
use crate::net::NetState;

type Page = (StatusCode, Html<String>);

/// Off the network's threads, since it reads the disk.
pub(super) async fn read<T: Send + 'static>(
    net: &Arc<NetState>,
    work: impl FnOnce(&PublicGames, &NetState) -> anyhow::Result<T> + Send + 'static,
) -> Option<T> {
    let net = Arc::clone(net);
    let done = tokio::task::spawn_blocking(move || work(&net.public_games, &net)).await.ok()?;
    done.inspect_err(|error| {
        tracing::error!(error = format!("{error:#}"), "cannot read the finished games")
    })
    .ok()
}

/// A private player looks the same as one who does not exist.
fn page(found: Option<Option<(String, Markup)>>) -> Page {
    let (status, (title, body)) = match found {
        Some(Some(found)) => (StatusCode::OK, found),
        Some(None) => (
            StatusCode::NOT_FOUND,
            (
                "Nothing to show".to_owned(),
                html! { p { "There is no such page, or its player keeps it private. Daily games appear once their day has ended." } },
            ),
        ),
        None => (
            StatusCode::SERVICE_UNAVAILABLE,
            (
                "Please try again".to_owned(),
                html! { p { "The server cannot read its games just now." } },
            ),
        ),
    };
    let whole = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Tickdelve" }
                link rel="icon" href="/icon.svg";
                link rel="stylesheet" href="/style.css";
                link rel="stylesheet" href="/records.css";
            }
            body { main {
                nav { a href="/" { "Play Tickdelve" } a href="/scores" { "High scores" } }
                h1 { (title) }
                (body)
            } }
        }
    };
    (status, Html(whole.into_string()))
}

fn table(games: &[PublicGame]) -> Markup {
    html! {
        table {
            tr { th { "Score" } th { "Player" } th { "Character" } th { "Fate" } th { "Actions" } th { "Began" } }
            @for PublicGame { id, player, score } in games {
                tr {
                    td { @if score.unranked { "unranked" } @else { (score.points) } }
                    td { a href={ "/player/" (player) } { (player) } }
                    td { a href={ "/game/" (id) } { (score.character) } }
                    td { (score.epitaph) } td { (score.actions) } td { (format!("{:.10}", score.started)) }
                }
            }
        }
    }
}

pub(super) async fn scores(State(net): State<Arc<NetState>>) -> Page {
    page(
        read(&net, |games, NetState { rules, .. }| {
            let mut boards = Vec::new();
            for (title, kind) in [
                ("Private runs", GameKind::Private),
                ("The shared world", GameKind::Shared),
                ("Yesterday's daily dungeon", GameKind::Daily),
            ] {
                boards.push((title, games.best(kind.id(), None)?));
            }
            for id in rules.scenarios_of(ScenarioMode::Sprint) {
                boards.push((
                    &rules[id].name,
                    games.best(GameKind::Sprint.id(), Some(rules.key(id)))?,
                ));
            }
            boards.retain(|board| !board.1.is_empty());
            let body = html! {
                @if boards.is_empty() { p { "No public game has been finished yet." } }
                @for (title, games) in &boards { h2 { (title) } (table(games)) }
            };
            Ok(Some(("High scores".to_owned(), body)))
        })
        .await,
    )
}

pub(super) async fn player(State(net): State<Arc<NetState>>, Path(name): Path<String>) -> Page {
    page(read(&net, move |games, NetState { rules, .. }| {
        let games = games.of_player(&name)?;
        let records = Records::new(rules, games.iter().rev().map(|game| &game.score));
        let body = html! {
            p {
                (records.all.wins) " of " (records.all.games) " ranked games won. The longest run of wins is " (records.longest_streak) "."
                @if let Some(score) = records.fewest_actions { " The quickest win took " (score.actions) " actions." }
            }
            @for (heading, rows) in records.tables(rules).into_iter().filter(|table| !table.1.is_empty()) {
                h2 { (heading) }
                ul { @for (name, tally) in rows { li { (name) ": " (tally.wins) " of " (tally.games) " won" } } }
            }
            h2 { "Achievements: " (records.achievements.len()) " of " (rules.achievements.ids().count()) }
            ul { @for (_, earned) in rules.achievements.iter().filter(|(id, _)| records.achievements.contains_key(rules.key(*id))) {
                li { b { (earned.name) ". " } (earned.description) }
            } }
            h2 { "Games" }
            (table(&games))
        };
        Ok(games.first().map(|game| (game.player.clone(), body)))
    }).await)
}

pub(super) async fn game(State(net): State<Arc<NetState>>, Path(id): Path<String>) -> Page {
    page(
        read(&net, move |games, _| {
            let Ok(id) = id.parse() else { return Ok(None) };
            Ok(games.game(id)?.map(|(PublicGame { player, score, .. }, morgue, has_recording)| {
            let body = html! {
                nav {
                    @if has_recording { a.primary href={ "/?replay=" (id) } { "Watch the replay" } }
                    a href={ "/player/" (player) } { "More of " (player) }
                }
                pre tabindex="0" { (morgue.split_once('\n').map_or("", |(_, rest)| rest.trim())) }
            };
            (format!("{player}, {}", score.character), body)
        }))
        })
        .await,
    )
}
