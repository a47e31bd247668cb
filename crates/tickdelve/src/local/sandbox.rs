//! The loop that joins a front end, the screens and a sandbox.

use std::time::{Duration, Instant};

use tickdelve_sim::Command;
use tickdelve_store::Sandbox;
use tickdelve_ui::{Client, Request, Subject};

use super::{FrontEnd, Waited, goes_on};

/// How often the packs' files are looked at.
const RELOAD_INTERVAL: Duration = Duration::from_millis(400);
const MOST_WARNINGS: usize = 3;

/// It writes nothing.
pub(crate) fn sandbox(mut game: Sandbox, mut client: impl FrontEnd) {
    client.enter(game.view(), &[]);
    client.enable_sandbox();
    let mut last_look = Instant::now();
    loop {
        let subject = Subject::Game(game.view());
        let request = match client.wait(subject, Some(RELOAD_INTERVAL)) {
            Waited::Request(request) => Some(request),
            Waited::Nothing | Waited::Away => None,
        };
        match request {
            Some(Request::Command(command)) => act(&mut game, &mut client, command),
            Some(Request::Edit(edit)) => match game.edit(&edit) {
                Ok(()) => client.observe(game.view()),
                Err(reason) => client.tell(&reason),
            },
            Some(Request::Undo) => match game.undo() {
                Ok(()) => {
                    client.restart_screens();
                    client.tell("Undone.");
                }
                Err(reason) => client.tell(&reason),
            },
            Some(Request::Menu | Request::Quit) => return,
            Some(
                Request::Start(_)
                | Request::Resume
                | Request::ResumeBackup
                | Request::ResumeSprint
                | Request::Archive(_)
                | Request::OpenBrowser
                | Request::Online(_),
            )
            | None => {}
        }
        if last_look.elapsed() >= RELOAD_INTERVAL {
            reload(&mut game, &mut client);
            last_look = Instant::now();
        }
    }
}

fn act(game: &mut Sandbox, client: &mut Client, mut command: Command) {
    let start = Instant::now();
    while game.act(&command).is_ok() {
        client.observe(game.view());
        if !goes_on(client, game.view(), start) {
            break;
        }
        command = Command::Continue;
    }
    if game.view().outcome().is_some() {
        client.open_sandbox_dialog();
    }
}

fn reload(game: &mut Sandbox, client: &mut Client) {
    let Some(result) = game.reload() else { return };
    client.restart_screens();
    match result {
        Ok(warnings) => {
            client.tell("The packs have been reloaded.");
            for warning in warnings.iter().take(MOST_WARNINGS) {
                client.tell(&format!("Warning: {warning}."));
            }
            if warnings.len() > MOST_WARNINGS {
                client.tell("`tickdelve check` lists the other warnings.");
            }
        }
        Err(errors) => {
            client.report(format!("the game goes on under the last rules that worked.\n{errors}"))
        }
    }
}
