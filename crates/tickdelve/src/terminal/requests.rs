//! Drawing the screens, and waiting for what the player asks next.

use std::io::IsTerminal;
use std::time::Duration;

use tickdelve_sim::Command;
use tickdelve_ui::{Request, Subject};
use tickdelve_ui_term::Terminal;

use crate::terminal::console::{Console, Wake};

/// It gives up after `patience`, if there is one.
pub(super) fn next_request(
    client: &mut Terminal,
    console: &mut Console,
    subject: Subject<'_>,
    plain: bool,
    patience: Option<Duration>,
) -> Option<Request> {
    let is_busy = matches!(subject, Subject::Game(view) if view.is_busy());
    if plain {
        console.say(&client.take_speech(subject));
    } else {
        console.show(client.settings().uses_mouse(), |buffer| client.draw(subject, buffer));
    }
    // Keys that were piped in are all waiting already, and none is meant to interrupt.
    if is_busy && plain && !std::io::stdin().is_terminal() {
        return Some(Request::Command(Command::Continue));
    }
    let tick = client.next_tick();
    match console.wait(tick.or(is_busy.then_some(Duration::ZERO)).or(patience)) {
        Wake::Input(input) => client.handle(subject, input),
        Wake::TimeUp if tick.is_none() => is_busy.then_some(Request::Command(Command::Continue)),
        Wake::TimeUp => {
            client.tick();
            None
        }
        Wake::Closed => Some(Request::Quit),
    }
}
