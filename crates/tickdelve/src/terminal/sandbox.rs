//! The loop that joins the terminal, the screens and a sandbox.

use std::time::{Duration, Instant};

use anyhow::Result;
use tickdelve_sim::Command;
use tickdelve_store::{DataDir, Sandbox};
use tickdelve_ui::Request;
use tickdelve_ui::Subject;
use tickdelve_ui_term::{Capabilities, Terminal};

use crate::terminal::console::Console;
use crate::terminal::requests::{goes_on, next_request};
use crate::terminal::{capabilities, settings_file};

/// How often the packs' files are looked at.
const RELOAD_INTERVAL: Duration = Duration::from_millis(400);
const MOST_WARNINGS: usize = 3;

/// It reads the player's settings from `dir`, and writes nothing.
pub(crate) fn sandbox(dir: &DataDir, mut game: Sandbox, plain: bool) -> Result<()> {
    let settings = settings_file::load(&dir.settings_file())?;
    let plain = plain || settings.asks_for_speech();
    let mut console = if plain { Console::open_plain() } else { Console::open() }?;
    let mut client = Terminal::new(settings, Capabilities { plain, ..capabilities::detect() });
    client.enter(game.view(), &[]);
    client.enable_sandbox();
    let mut last_look = Instant::now();
    loop {
        let subject = Subject::Game(game.view());
        match next_request(&mut client, &mut console, subject, plain, Some(RELOAD_INTERVAL)) {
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
            Some(Request::Menu | Request::Quit) => return Ok(()),
            Some(
                Request::Start(_) | Request::Resume | Request::ResumeBackup | Request::Online(_),
            )
            | None => {}
        }
        if last_look.elapsed() >= RELOAD_INTERVAL {
            reload(&mut game, &mut client);
            last_look = Instant::now();
        }
    }
}

fn act(game: &mut Sandbox, client: &mut Terminal, mut command: Command) {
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

fn reload(game: &mut Sandbox, client: &mut Terminal) {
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
