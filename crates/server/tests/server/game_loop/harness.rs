//! A game loop with no network and no clock, and clients to put to it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_server::game_loop::{GameLoop, Options};
use tickdelve_server::link::{
    self, Account, Collector, Frame, Kind, Lines, LinkId, Message, ToGameLoop,
};
use tickdelve_server::{Database, FrameReport, Probe};
use tickdelve_sim::{Build, PlayerId, World};
use tickdelve_ui_term::{Capabilities, Colours, Decoder};
use tickdelve_worldgen::{Place, Seed};

pub(super) const SEED: &str = "8675309424242";
pub(super) const ESC: &str = "\x1b";
/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Characters live whatever the seed brings.
pub(super) static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_with(&[]));

/// [`RULES`], with a pack for each of these texts.
pub(super) fn rules_with(texts: &[&str]) -> Arc<Rules> {
    let sturdy = Pack::from_text("sturdy", "[tuning.character.props]\nmax-hp = 5000\ndamage = 3\n");
    let mut packs = vec![sturdy];
    packs.extend(texts.iter().map(|text| Pack::from_text("more", text)));
    Arc::new(load(&packs).into_result().unwrap())
}

type WorldChange = Box<dyn FnOnce(&mut World, PlayerId) + Send>;

/// What the test has the frame thread do, and what it learns from it.
#[derive(Default)]
pub(super) struct Script {
    /// Where characters of these names start.
    pub(super) start_places: HashMap<&'static str, Place>,
    /// The level at which new shared characters start.
    pub(super) level: Option<u8>,
    pub(super) broken_floor: Option<Place>,
    pub(super) acts: HashMap<String, WorldChange>,
    pub(super) players: usize,
    pub(super) runs: usize,
}

struct TestProbe(Arc<Mutex<Script>>);

impl Probe for TestProbe {
    fn frame(&mut self, report: &FrameReport) {
        let mut script = self.0.lock().unwrap();
        (script.players, script.runs) = (report.players, report.runs);
    }

    fn new_character(&mut self, name: &str, build: &mut Build) -> Option<Place> {
        let script = self.0.lock().unwrap();
        build.level = script.level.unwrap_or(build.level);
        script.start_places.get(name).copied()
    }

    fn floor(&self, place: Place) {
        let broken = self.0.lock().unwrap().broken_floor.take_if(|broken| *broken == place);
        assert!(broken.is_none(), "the test breaks this floor");
    }

    fn player(&mut self, name: &str, world: &mut World, player: PlayerId) {
        let act = self.0.lock().unwrap().acts.remove(name);
        if let Some(act) = act {
            act(world, player);
        }
    }
}

pub(super) struct TestGameLoop {
    /// For the next [`TestGameLoop::reopen`].
    pub(super) rules: Arc<Rules>,
    game_loop: Option<GameLoop>,
    to_game_loop: ToGameLoop,
    script: Arc<Mutex<Script>>,
    database: Database,
    links: u64,
    _folder: TempDir,
}

pub(super) struct ScreenClient {
    pub(super) link: LinkId,
    frames: Collector<Frame>,
    pressed: u32,
    answered: u32,
    pub(super) screen: String,
    pub(super) log: Vec<String>,
    pub(super) closed: Option<String>,
}

pub(super) struct BotClient {
    pub(super) link: LinkId,
    lines: Collector<Lines>,
    sent: u64,
    /// All that it has been sent.
    pub(super) heard: Vec<Value>,
    pub(super) closed: Option<String>,
}

pub(super) fn floor(level: u8) -> Place {
    Place { level, ..Place::start(&RULES) }
}

impl TestGameLoop {
    pub(super) fn new() -> Self {
        Self::inheriting(&[])
    }

    /// With these bytes as its database.
    pub(super) fn inheriting(database: &[u8]) -> Self {
        Self::under(RULES.clone(), database)
    }

    pub(super) fn under(rules: Arc<Rules>, database: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("server.db"), database).unwrap();
        let database = Database::open(folder.path()).unwrap();
        let (to_game_loop, script) = (link::channel().0, Arc::default());
        let mut server = Self {
            rules,
            game_loop: None,
            to_game_loop,
            script,
            database,
            links: 0,
            _folder: folder,
        };
        server.reopen();
        server
    }

    /// As after a crash, unless the game loop has been closed.
    pub(super) fn reopen(&mut self) {
        self.game_loop = None;
        let (to_game_loop, inbox) = link::channel();
        let probe = Box::new(TestProbe(self.script.clone()));
        let options = Options { blow_limit: true, seed: Some(Seed::new(SEED)), probe };
        self.game_loop =
            Some(GameLoop::open(self.rules.clone(), &self.database, options, inbox).unwrap());
        self.to_game_loop = to_game_loop;
    }

    pub(super) fn close(&mut self) {
        self.try_close().unwrap();
    }

    pub(super) fn try_close(&mut self) -> anyhow::Result<()> {
        self.game_loop.take().unwrap().close()
    }

    pub(super) fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap()
    }

    pub(super) fn sql(&self) -> Connection {
        self.database.connect().unwrap()
    }

    pub(super) fn count(&self, rows: &str) -> i64 {
        self.sql().query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
    }

    pub(super) fn send(&self, message: Message) {
        assert!(self.to_game_loop.try_send(message).is_ok());
    }

    pub(super) fn frames(&mut self, count: u64) {
        for _ in 0..count {
            self.game_loop.as_mut().unwrap().frame();
        }
    }

    /// Runs frames, with pauses for the other threads, until `is_done`. False if it never is.
    #[must_use]
    pub(super) fn until(&mut self, mut is_done: impl FnMut(&Self) -> bool) -> bool {
        let start = Instant::now();
        while !is_done(self) {
            if start.elapsed() > PATIENCE {
                return false;
            }
            self.frames(1);
            std::thread::sleep(Duration::from_millis(2));
        }
        true
    }

    /// Looks at or changes the world on the frame thread, within that player's session.
    pub(super) fn with_world<T: Send + 'static>(
        &mut self,
        name: &str,
        act: impl FnOnce(&mut World, PlayerId) -> T + Send + 'static,
    ) -> T {
        let (reply, answer) = std::sync::mpsc::channel();
        let act = move |world: &mut World, player| reply.send(act(world, player)).unwrap();
        self.script().acts.insert(name.to_owned(), Box::new(act));
        self.frames(1);
        answer.try_recv().unwrap()
    }

    pub(super) fn account(&self, name: &str) -> Account {
        let add =
            "INSERT INTO accounts (name, password_hash, created) VALUES (?, '', 0) RETURNING id";
        let id_from = |query| self.sql().query_row(query, [name], |row| row.get(0));
        let id =
            id_from("SELECT id FROM accounts WHERE name = ?").or_else(|_| id_from(add)).unwrap();
        Account { id, name: name.to_owned() }
    }

    fn connect(&mut self, name: &str, kind: Kind) -> LinkId {
        self.links += 1;
        let link = LinkId(self.links);
        self.send(Message::Connected { link, account: self.account(name), kind });
        link
    }

    /// Returns once there is a first screen.
    pub(super) fn person(&mut self, name: &str) -> ScreenClient {
        self.connect_person(name, false)
    }

    pub(super) fn connect_person(&mut self, name: &str, is_reconnecting: bool) -> ScreenClient {
        let (outbox, frames) = link::outbox();
        let capabilities = Capabilities { colours: Colours::True, unicode: true, plain: false };
        let link = self.connect(
            name,
            Kind::Screen { size: Size::new(80, 24), capabilities, outbox, is_reconnecting },
        );
        let (pressed, answered, screen, log, closed) = Default::default();
        let mut person = ScreenClient { link, frames, pressed, answered, screen, log, closed };
        self.sees(&mut person, " ");
        person
    }

    /// In the shared world, with a new character.
    pub(super) fn player(&mut self, name: &str) -> ScreenClient {
        let mut person = self.person(name);
        self.press(&mut person, "wp");
        self.sees(&mut person, "HP ");
        person
    }

    /// One key at a time, each once the last has been answered.
    pub(super) fn press(&mut self, person: &mut ScreenClient, keys: &str) {
        for key in keys.chars() {
            self.type_ahead(person, &key.to_string());
        }
    }

    /// One key in each frame. It returns once all have been answered.
    pub(super) fn type_ahead(&mut self, person: &mut ScreenClient, keys: &str) {
        for (number, key) in keys.chars().enumerate() {
            self.frames(u64::from(number > 0));
            for input in Decoder::default().feed(key.to_string().as_bytes()) {
                self.send(Message::Input(person.link, input));
            }
            person.pressed += 1;
        }
        let answered =
            self.until(|_| person.look().answered == person.pressed || person.closed.is_some());
        assert!(answered, "no answer to {keys:?}:\n{}", person.screen);
    }

    #[track_caller]
    pub(super) fn sees(&mut self, person: &mut ScreenClient, words: &str) {
        assert!(
            self.until(|_| person.look().screen.contains(words)),
            "no {words:?}:\n{}",
            person.screen
        );
    }

    /// Returns once it has been greeted.
    pub(super) fn agent(&mut self, name: &str) -> BotClient {
        let mut agent = self.connect_agent(name);
        assert!(self.until(|_| !agent.listen().heard.is_empty()));
        agent
    }

    pub(super) fn connect_agent(&mut self, name: &str) -> BotClient {
        let (outbox, lines) = link::outbox();
        let link = self.connect(name, Kind::Bot { outbox });
        BotClient { link, lines, sent: 0, heard: Vec::new(), closed: None }
    }

    /// Does not wait for the answer.
    pub(super) fn tell(&self, agent: &mut BotClient, line: impl ToString) {
        self.send(Message::Line(agent.link, line.to_string()));
        agent.sent += 1;
    }

    /// The first line that comes after this one.
    pub(super) fn ask(&mut self, agent: &mut BotClient, line: impl ToString) -> Value {
        self.tell(agent, line.to_string());
        let (sent, before) = (agent.sent, agent.heard.len());
        let answer = |agent: &BotClient| {
            agent.heard[before..].iter().find(|line| line["answered"] == sent).cloned()
        };
        assert!(
            self.until(|_| answer(agent.listen()).is_some()),
            "no answer to {}",
            line.to_string()
        );
        answer(agent).unwrap()
    }
}

impl ScreenClient {
    pub(super) fn look(&mut self) -> &Self {
        match self.frames.try_next() {
            Some(Ok(Frame { buffer: Some(buffer), log, answered })) => {
                let rows = buffer.content.chunks(buffer.area.width.into());
                let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
                (self.screen, self.answered) = (rows.collect::<Vec<_>>().join("\n"), answered);
                self.log.extend(log);
            }
            Some(Err(reason)) => self.closed = Some(reason),
            _ => {}
        }
        self
    }
}

impl BotClient {
    pub(super) fn listen(&mut self) -> &Self {
        match self.lines.try_next() {
            Some(Ok(lines)) => {
                self.heard
                    .extend(lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()));
            }
            Some(Err(reason)) => self.closed = Some(reason),
            None => {}
        }
        self
    }

    /// The words of each event of this type that it has been sent.
    pub(super) fn texts(&self, kind: &str) -> Vec<&str> {
        let events = self.heard.iter().flat_map(|line| line["events"].as_array().unwrap());
        events
            .filter(|event| event["type"] == kind)
            .filter_map(|event| event["text"].as_str())
            .collect()
    }
}
