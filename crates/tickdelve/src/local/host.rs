//! The loop that joins a front end, the screens and a stored game.

use std::ops::{ControlFlow, DerefMut};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use tickdelve_rules::Rules;
use tickdelve_sim::{Command, View, World};
use tickdelve_store::{DataDir, LocalGame, Recording, ScoreOrder, StoreError};
use tickdelve_ui::{Client, Ending, MenuState, NewGame, Request, ScoreRow, Settings, Subject};
use tickdelve_worldgen::Seed;

use super::{archive, settings_file};
use crate::flags::random_seed;
use crate::output;

const MOST_SCORES: usize = 100;

/// Exploring and resting run this long between two drawings, and two looks for a key.
const BURST: Duration = Duration::from_millis(40);

/// A terminal or a browser. It passes on the methods of its [`Client`].
pub(crate) trait FrontEnd: DerefMut<Target = Client> {
    /// Draws, and waits for whatever comes next, or until its `patience` is up.
    fn wait(&mut self, subject: Subject<'_>, patience: Option<Duration>) -> Waited;

    /// Returns when the viewer leaves it.
    fn replay(&mut self, recording: Recording);
}

pub(crate) enum Waited {
    Nothing,
    Request(Request),
    /// The player may not come back, though the game stays open.
    Away,
}

pub(crate) enum Opening {
    Menu,
    Game(NewGame),
    /// At a lesson or a puzzle.
    Attempt(tickdelve_rules::Id<tickdelve_rules::schema::Scenario>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Quit,
    ToBrowser,
}

pub(crate) struct Host<F> {
    dir: DataDir,
    rules: Arc<Rules>,
    client: F,
    /// The settings as they are on disk.
    stored: Settings,
    /// The settings that it last tried to store.
    tried: Settings,
    menu_state: MenuState,
    game: Option<LocalGame>,
    /// A game that is over and off the screen, and whose end has yet to be stored.
    unfiled: Option<LocalGame>,
}

impl<F: FrontEnd> Host<F> {
    /// Opens on the menu or, as the flags ask, in a game.
    pub(crate) fn play(
        dir: DataDir,
        rules: Arc<Rules>,
        client: F,
        opening: Opening,
    ) -> Result<Exit> {
        let (menu_state, stored) = (menu_state(&dir), client.settings().clone());
        let mut host = Self {
            menu_state,
            dir,
            rules,
            client,
            tried: stored.clone(),
            stored,
            game: None,
            unfiled: None,
        };
        let mut request = match opening {
            Opening::Menu => None,
            Opening::Game(game) => host.client.propose(&host.menu_state, game),
            Opening::Attempt(id) => {
                host.client.begin_attempt(&host.rules, id);
                None
            }
        };
        let exit = loop {
            if let Some(ControlFlow::Break(exit)) =
                request.take().map(|request| host.grant(request))
            {
                break exit;
            }
            host.keep_settings();
            request = host.next_request();
        };
        // The save comes before the terminal is touched again, since that may block or be gone.
        let saved = host.save();
        host.leave_game();
        let filed = host.file().context("the end of the game was not stored");
        let settings = host.store_settings();
        drop(host);
        if saved?.is_some() {
            output::note("Saved. Run tickdelve again to continue.");
        }
        filed.and(settings).map(|()| exit)
    }

    /// `None` if there is no unfinished game.
    fn save(&mut self) -> Result<Option<()>> {
        let unfinished = self.game.as_mut().filter(|game| game.view().outcome().is_none());
        unfinished.map(LocalGame::save).transpose().context("the game was not saved")
    }

    fn next_request(&mut self) -> Option<Request> {
        let subject =
            self.game.as_ref().map_or(Subject::Menu(&self.rules, &self.menu_state), |game| {
                Subject::Game(game.view())
            });
        match self.client.wait(subject, None) {
            Waited::Request(request) => return Some(request),
            Waited::Away if let Err(error) = self.save() => {
                self.client.report(format!("{error:#}"))
            }
            Waited::Away | Waited::Nothing => {}
        }
        None
    }

    fn grant(&mut self, request: Request) -> ControlFlow<Exit> {
        match request {
            Request::Command(command) => self.act(command),
            Request::Start(game) => match self.start(game) {
                Ok(game) => {
                    self.client.enter(game.view(), &[]);
                    self.game = Some(game);
                    self.after_action();
                }
                Err(error) => self.refuse(error),
            },
            Request::Resume | Request::ResumeSprint => {
                self.dir = self.dir.for_sprint(matches!(request, Request::ResumeSprint));
                self.resume(LocalGame::resume);
            }
            Request::Archive(request) => {
                if let Err(error) = archive::show(&self.dir, &mut self.client, request) {
                    self.client.report(format!("{error:#}"));
                }
            }
            Request::ResumeBackup => self.resume(LocalGame::resume_backup),
            Request::Menu => {
                self.leave_game();
                let filed = self.file();
                self.menu_state = menu_state(&self.dir);
                if let Err(error) = filed {
                    self.client.report(format!("the game was not filed: {error}"));
                }
            }
            Request::Online(_) | Request::Edit(_) | Request::Undo => {}
            Request::Quit => return ControlFlow::Break(Exit::Quit),
            Request::OpenBrowser => return ControlFlow::Break(Exit::ToBrowser),
        }
        ControlFlow::Continue(())
    }

    fn leave_game(&mut self) {
        if let Some(game) = self.game.take()
            && game.has_unsaved_ending()
        {
            self.unfiled = Some(game);
        }
    }

    /// Tries again to store an end. Until it is stored, the save may hold a living character.
    fn file(&mut self) -> Result<(), StoreError> {
        let Some(game) = &mut self.unfiled else { return Ok(()) };
        if let Err(error) = game.finish() {
            // If at least the save can be written, the next launch files the game.
            let _ = game.save();
            return Err(error);
        }
        self.unfiled = None;
        self.menu_state = menu_state(&self.dir);
        Ok(())
    }

    fn start(&mut self, game: NewGame) -> Result<LocalGame, StoreError> {
        self.file()?;
        self.dir = self.dir.for_sprint(game.is_sprint());
        let NewGame { build, seed } = game;
        let seed = seed.unwrap_or_else(random_seed);
        if unfinished(&self.dir).is_some() {
            // The old game is given up only for one that can be made.
            World::solo(self.rules.clone(), seed.clone(), &build)?;
            match LocalGame::resume(&self.dir, self.rules.clone()) {
                Ok(mut old) => {
                    let _already_over = old.act(&Command::Abandon);
                    self.unfiled = Some(old);
                    self.file()?;
                }
                Err(_) => drop(self.dir.set_aside()?),
            }
        }
        LocalGame::start(&self.dir, self.rules.clone(), seed, &build)
    }

    fn resume(&mut self, load: fn(&DataDir, Arc<Rules>) -> Result<LocalGame, StoreError>) {
        match self.unfiled.take().map_or_else(|| load(&self.dir, self.rules.clone()), Ok) {
            Ok(game) => {
                self.client.enter(game.view(), &game.messages().cloned().collect::<Vec<_>>());
                self.game = Some(game);
                // Nobody expects to be walking already when a game opens.
                self.act(Command::Stop);
            }
            Err(error) => self.refuse(error),
        }
    }

    fn refuse(&mut self, error: StoreError) {
        self.menu_state = menu_state(&self.dir);
        match error {
            StoreError::BackupOffered { .. } => self.client.offer_backup(error.to_string()),
            _ => self.client.report(error.to_string()),
        }
    }

    fn act(&mut self, mut command: Command) {
        let Some(game) = &mut self.game else { return };
        let start = Instant::now();
        // The screens check each command, and tell of any refusal themselves.
        while game.act(&command).is_ok() {
            self.client.observe(game.view());
            if !goes_on(&self.client, game.view(), start) {
                break;
            }
            command = Command::Continue;
        }
        self.after_action();
    }

    /// Tells of a failed autosave, and files a game that is over.
    fn after_action(&mut self) {
        let Some(game) = &mut self.game else { return };
        let mut trouble =
            game.take_save_failure().map(|error| format!("the game was not saved: {error}"));
        if game.view().outcome().is_some() {
            let filed = game.finish();
            trouble = filed.as_ref().err().map(|error| format!("the game was not filed: {error}"));
            self.client.show_ending(filed.ok().map(|ending| {
                Ending::new(
                    game.view().rules(),
                    &ending.score,
                    ending.morgue_file.display().to_string(),
                )
            }));
        }
        if let Some(trouble) = trouble {
            self.client.report(trouble);
        }
    }

    /// A failure is told once. It is tried again at the next change, and on leaving.
    fn keep_settings(&mut self) {
        if *self.client.settings() != self.tried {
            self.tried = self.client.settings().clone();
            if let Err(error) = self.store_settings() {
                self.client.report(format!("{error:#}"));
            }
        }
    }

    fn store_settings(&mut self) -> Result<()> {
        if *self.client.settings() != self.stored {
            settings_file::store(&self.dir.settings_file(), self.client.settings())?;
            self.stored = self.client.settings().clone();
        }
        Ok(())
    }
}

fn unfinished(dir: &DataDir) -> Option<String> {
    match dir.unfinished() {
        Ok(game) => game
            .map(|game| format!("{}, level {}, depth {}", game.character, game.level, game.depth)),
        Err(_) => Some("a save that cannot be read".to_owned()),
    }
}

fn menu_state(dir: &DataDir) -> MenuState {
    let today = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH))
        .to_string();
    let scores = dir.scores().unwrap_or_default();
    let boards = std::collections::BTreeSet::from_iter(
        scores.all().iter().map(|score| score.scenario.as_deref()),
    );
    let best = boards
        .into_iter()
        .flat_map(|sprint| scores.ranked(ScoreOrder::Points, sprint).into_iter().take(MOST_SCORES));
    MenuState {
        unfinished: unfinished(&dir.for_sprint(false)),
        unfinished_sprint: unfinished(&dir.for_sprint(true)),
        daily: Seed::new(&format!("daily-{}", &today[..10])),
        scores: best.map(ScoreRow::from).collect(),
    }
}

/// Whether a walk or rest, last drawn at `start`, takes another step before the next drawing.
pub(crate) fn goes_on(client: &Client, view: View<'_>, start: Instant) -> bool {
    view.is_busy() && client.next_tick().is_none() && start.elapsed() <= BURST
}
