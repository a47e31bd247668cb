//! Rules, folders and bots to play with.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;
use tickdelve_bot::{Bot, BotKind};
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_sim::{Build, PlayerId, World};
use tickdelve_store::{DataDir, LocalGame, StoreError};

/// Keeps the character alive whatever the seed brings.
pub(crate) const STURDY: &str = "[tuning.character.props]\nmax-hp = 5000\ndamage = 50\n";

pub(crate) fn base() -> Arc<Rules> {
    with_packs(&[])
}

pub(crate) fn with_packs(packs: &[Pack]) -> Arc<Rules> {
    Arc::new(load(packs).into_result().unwrap_or_else(|errors| panic!("{errors}")))
}

pub(crate) fn overlaid(text: &str) -> Arc<Rules> {
    with_packs(&[Pack::from_text("test", text)])
}

pub(crate) fn sturdy() -> Arc<Rules> {
    overlaid(STURDY)
}

pub(crate) fn solo(rules: &Arc<Rules>, seed: u64) -> (World, PlayerId) {
    World::solo(rules.clone(), seed.into(), &Build::standard(rules)).unwrap()
}

pub(crate) fn bot() -> Bot {
    Bot::new(BotKind::Careful, 1)
}

/// Stops early if the game ends.
pub(crate) fn play(game: &mut LocalGame, commands: usize) {
    let mut bot = bot();
    for _ in 0..commands {
        if game.view().outcome().is_none() {
            game.act(&bot.decide(game.view())).unwrap();
        }
    }
}

/// Stops early if the game ends.
pub(crate) fn advance(world: &mut World, player: PlayerId, commands: usize) {
    let mut bot = bot();
    for _ in 0..commands {
        if world.view(player).outcome().is_none() {
            world.act(player, &bot.decide(world.view(player))).unwrap();
        }
    }
}

pub(crate) fn error_of<T>(result: Result<T, StoreError>) -> String {
    result.err().expect("this should have failed").to_string()
}

/// A data folder that is removed afterwards.
pub(crate) struct Home {
    pub(crate) dir: DataDir,
    _folder: TempDir,
}

impl Home {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { dir: DataDir::at(folder.path()), _folder: folder }
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir.root().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub(crate) fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn try_start(&self, rules: &Arc<Rules>) -> Result<LocalGame, StoreError> {
        LocalGame::start(&self.dir, rules.clone(), 1.into(), &Build::standard(rules))
    }

    pub(crate) fn start(&self, rules: &Arc<Rules>) -> LocalGame {
        self.try_start(rules).unwrap()
    }

    pub(crate) fn try_resume(&self, rules: &Arc<Rules>) -> Result<LocalGame, StoreError> {
        LocalGame::resume(&self.dir, rules.clone())
    }

    pub(crate) fn resume(&self, rules: &Arc<Rules>) -> LocalGame {
        self.try_resume(rules).unwrap()
    }

    /// Starts a game, plays it for a while, saves and leaves it. Returns its hash.
    pub(crate) fn leave_a_game(&self, rules: &Arc<Rules>, commands: usize) -> u64 {
        let mut game = self.start(rules);
        play(&mut game, commands);
        game.save().unwrap();
        game.world().hash()
    }
}

pub(crate) const SAVE: &str = "game/current.save";
pub(crate) const BACKUP: &str = "game/backup.save";
pub(crate) const RECORDING: &str = "game/current.recording";
