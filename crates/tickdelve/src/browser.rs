//! The local game, in a browser.

use std::io::Write;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use tempfile::NamedTempFile;
use tickdelve_rules::Rules;
use tickdelve_server::link::{Outbox, Updates};
use tickdelve_server::{LocalEvent, LocalSite};
use tickdelve_sim::Command;
use tickdelve_ui::{Client, Request, Settings, Subject};
use tickdelve_ui_web::{Art, Updater};

use crate::local::{FrontEnd, Waited, watch_for_ending};

const LOOK_FOR_SIGNALS_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct BrowserFrontEnd {
    client: Client,
    page: Option<Page>,
    is_ending: Arc<AtomicBool>,
    /// The file that the browser was told to open.
    redirect: Option<NamedTempFile>,
    site: LocalSite,
}

struct Page {
    outbox: Outbox<Updates>,
    updater: Updater,
    answered: u32,
}

impl Page {
    fn send(&mut self, screen: tickdelve_ui::screen::Screen) {
        if !self.outbox.send(self.updater.update(screen, self.answered)) {
            self.updater = Updater::default();
        }
    }
}

impl BrowserFrontEnd {
    pub(crate) fn listen(rules: &Rules, settings: Settings) -> Result<Self> {
        let (is_ending, site) = (watch_for_ending()?, LocalSite::open(Art::new(rules))?);
        Ok(Self {
            client: Client::new(settings, false).with_graphics(),
            page: None,
            is_ending,
            redirect: None,
            site,
        })
    }

    pub(crate) fn url(&self) -> &str {
        &self.site.url
    }

    /// Other users can read a program's arguments, so the address goes in a file that they cannot read.
    pub(crate) fn open_browser(&mut self) -> Result<()> {
        let file = self
            .redirect
            .insert(tempfile::Builder::new().prefix("tickdelve-").suffix(".html").tempfile()?);
        write!(
            file,
            r#"<!doctype html><meta http-equiv="refresh" content="0; url={}">"#,
            self.site.url
        )?;
        Ok(open::that_detached(file.path())?)
    }

    fn draw(&mut self, subject: Subject<'_>) {
        let Some(page) = &mut self.page else { return };
        let screen = self.client.screen(subject, |screen| page.updater.window(screen));
        page.send(screen);
    }

    fn input_of(&mut self, event: LocalEvent) -> Option<tickdelve_ui_web::PageInput> {
        match event {
            LocalEvent::Opened(outbox) => {
                if let Some(old) =
                    self.page.replace(Page { outbox, updater: Updater::default(), answered: 0 })
                {
                    old.outbox.close("The game is open in another tab.");
                }
                self.redirect = None;
                None
            }
            LocalEvent::Input(input) => {
                self.page.as_mut()?.answered += 1;
                Some(input)
            }
            LocalEvent::Closed => None,
        }
    }

    fn handle(&mut self, subject: Subject<'_>, event: LocalEvent) -> Waited {
        if matches!(event, LocalEvent::Closed) {
            return Waited::Away;
        }
        let input = self.input_of(event).and_then(|input| input.if_still_meant(&self.client));
        input
            .and_then(|input| self.client.handle(subject, input))
            .map_or(Waited::Nothing, Waited::Request)
    }
}

impl FrontEnd for BrowserFrontEnd {
    fn replay(&mut self, mut recording: tickdelve_store::Recording) {
        let mut replay =
            tickdelve_ui::Replay::new(recording.character().to_owned(), recording.scene_count());
        while !self.is_ending.load(Ordering::Relaxed) {
            if let Some(page) = &mut self.page {
                let screen = replay.screen(&recording.scene(replay.position()), |screen| {
                    page.updater.window(screen)
                });
                page.send(screen);
            }
            match self
                .site
                .events
                .recv_timeout(replay.next_tick().unwrap_or(LOOK_FOR_SIGNALS_EVERY))
                .map(|event| self.input_of(event))
            {
                Ok(Some(input)) => {
                    if replay.handle(input.input).is_break() {
                        return;
                    }
                }
                Err(_) if replay.next_tick().is_some() => replay.tick(),
                Ok(None) | Err(_) => {}
            }
        }
    }

    fn wait(&mut self, subject: Subject<'_>, patience: Option<Duration>) -> Waited {
        let start = std::time::Instant::now();
        self.draw(subject);
        let is_busy = matches!(subject, Subject::Game(view) if view.is_busy());
        while !self.is_ending.load(Ordering::Relaxed) {
            match self.site.events.recv_timeout(if is_busy {
                Duration::ZERO
            } else {
                LOOK_FOR_SIGNALS_EVERY
            }) {
                Ok(event) => return self.handle(subject, event),
                Err(_) if is_busy => return Waited::Request(Request::Command(Command::Continue)),
                Err(_) if patience.is_some_and(|patience| start.elapsed() >= patience) => {
                    return Waited::Nothing;
                }
                Err(_) => {}
            }
        }
        Waited::Request(Request::Quit)
    }
}

impl Drop for BrowserFrontEnd {
    fn drop(&mut self) {
        if let Some(page) = &self.page {
            page.outbox.close("Tickdelve has closed. You can close this tab.");
        }
    }
}

impl Deref for BrowserFrontEnd {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for BrowserFrontEnd {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}
