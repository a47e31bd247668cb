//! Each line goes to a server's game loop, as a browser's message if it is one, and else as a bot's.
//! The game loop lasts for the whole run, so a crash may need the inputs that came before it.

#![no_main]

use std::cell::RefCell;
use std::time::Duration;

use tempfile::TempDir;
use tickdelve_fuzz::RULES;
use tickdelve_server::Database;
use tickdelve_server::game_loop::{GameLoop, Options};
use tickdelve_server::link::{self, Account, Kind, LinkId, Message, ToGameLoop};
use tickdelve_ui_web::{Encoder, FromPage, Update};

const NAMES: [&str; 2] = ["Ann", "Bot"];
const MOST_FRAMES_WAITED: usize = 300;

struct TestServer {
    game_loop: GameLoop,
    to_game_loop: ToGameLoop,
    links: u64,
    _folder: TempDir,
}

thread_local!(static SERVER: RefCell<TestServer> = RefCell::new(TestServer::new()));

impl TestServer {
    fn new() -> Self {
        let (folder, (to_game_loop, inbox)) = (TempDir::new().expect("a folder"), link::channel());
        let database = Database::open(folder.path()).expect("a database");
        let add = "INSERT INTO accounts (name, password_hash, created) VALUES (?1, '', 0)";
        for name in NAMES {
            database.connect().and_then(|sql| sql.execute(add, [name])).expect("an account");
        }
        let options = Options { blow_limit: true, seed: Some(1.into()), probe: Box::new(()) };
        let game_loop =
            GameLoop::open(RULES.clone(), &database, options, inbox).expect("a game loop");
        Self { game_loop, to_game_loop, links: 0, _folder: folder }
    }

    fn send(&mut self, message: Message) {
        assert!(self.to_game_loop.try_send(message).is_ok());
        self.game_loop.frame();
    }

    fn connect(&mut self, number: usize, kind: Kind) -> LinkId {
        self.links += 1;
        let account = Account { id: number as i64 + 1, name: NAMES[number].to_owned() };
        self.send(Message::Connected { link: LinkId(self.links), account, kind });
        LinkId(self.links)
    }

    /// Runs frames until there is an answer, which may have to come from another thread.
    fn wait_for(&mut self, mut is_answered: impl FnMut() -> bool) {
        for _ in 0..MOST_FRAMES_WAITED {
            if is_answered() {
                return;
            }
            std::thread::sleep(Duration::from_micros(50));
            self.game_loop.frame();
        }
    }

    fn play(&mut self, text: &str) {
        let ((outbox, updates), mut encoder) = (link::outbox(), Encoder::default());
        let mut page_has_answered = |inputs| {
            let updates: Vec<Update> = updates.try_next().into_iter().flatten().flatten().collect();
            let has_answered = updates.iter().any(|update| update.answered >= inputs);
            updates.into_iter().for_each(|update| drop(encoder.encode(update)));
            has_answered
        };
        let page = self.connect(0, Kind::Page { outbox, is_reconnecting: false });
        self.wait_for(|| page_has_answered(0));
        let (outbox, replies) = link::outbox();
        let bot = self.connect(1, Kind::Bot { outbox });
        self.wait_for(|| replies.try_next().is_some());
        let mut inputs = 0;
        for line in text.lines().take(40) {
            if let Some(FromPage::Input(input)) = FromPage::parse(line) {
                inputs += 1;
                self.send(Message::PageInput(page, input));
                self.wait_for(|| page_has_answered(inputs));
            } else {
                self.send(Message::Line(bot, line.to_owned()));
                self.wait_for(|| replies.try_next().is_some());
            }
        }
        self.send(Message::Gone(page));
        self.send(Message::Gone(bot));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| SERVER.with_borrow_mut(|server| server.play(text)));
