//! A solo game that keeps itself on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use tickdelve_rules::Rules;
use tickdelve_sim::{Build, Command, Message, PlayerId, Refusal, View, World};
use tickdelve_worldgen::Seed;

use crate::data_dir::{Lock, SAVE_FILE};
use crate::ending::game_name;
use crate::save::{Header, Save, write_apart};
use crate::{
    DataDir, FinalReport, Recorder, Recording, SaveSummary, StoreError, StoredEnding, disk,
};

const COMMANDS_BETWEEN_SAVES: u32 = 300;

/// The one unfinished game of a [`DataDir`]. While it lives, no other process can open that game.
/// Dropping it does not save.
pub struct LocalGame {
    dir: DataDir,
    world: World,
    player: PlayerId,
    recorder: Recorder,
    started: u64,
    unranked: bool,
    /// How much of the recording this process has put on disk.
    recorded_bytes: usize,
    /// The last save that is known to be good, which becomes the backup.
    last_save: Option<Vec<u8>>,
    unsaved_commands: u32,
    save_failure: Option<StoreError>,
    finished: bool,
    replaced: Option<ReplacedGame>,
    _lock: Lock,
}

/// A game that an import or an export took the place of.
#[derive(Debug)]
pub struct ReplacedGame {
    pub summary: SaveSummary,
    /// Where its save is kept.
    pub file: PathBuf,
}

impl LocalGame {
    /// Refuses while there is an unfinished game.
    pub fn start(
        dir: &DataDir,
        rules: Arc<Rules>,
        seed: Seed,
        build: &Build,
    ) -> Result<Self, StoreError> {
        let (world, player) = World::solo(rules.clone(), seed, build)?;
        if dir.unfinished().is_ok_and(|game| game.is_some_and(|game| game.over)) {
            Self::resume(dir, rules)?.finish()?;
        }
        let lock = dir.lock()?;
        if dir.save_file().exists() {
            return Err(StoreError::Unfinished(dir.root().to_owned()));
        }
        let started = free_second(dir, world.view(player), now());
        let recorder = Recorder::new(&world, player, build);
        let mut game = Self::new(dir, lock, (world, player), recorder, started);
        game.autosave();
        Ok(game)
    }

    /// Goes on with the unfinished game, under `rules` and any packs that it was played with.
    /// The game may turn out to be over, if a process died before it could [`LocalGame::finish`].
    pub fn resume(dir: &DataDir, rules: Arc<Rules>) -> Result<Self, StoreError> {
        let lock = dir.lock()?;
        match Save::read(&dir.save_file(), rules.clone()) {
            Ok(save) => Ok(Self::from_save(dir, lock, save)),
            Err(damage) if damage.is_damage() => Err(match Save::read(&dir.backup_file(), rules) {
                Ok(backup) => StoreError::BackupOffered {
                    damage: Box::new(damage),
                    actions: backup.header.summary.actions,
                },
                Err(_) => damage,
            }),
            Err(error) => Err(error),
        }
    }

    /// Takes up [`StoreError::BackupOffered`]. A copy of the damaged save is kept.
    pub fn resume_backup(dir: &DataDir, rules: Arc<Rules>) -> Result<Self, StoreError> {
        let lock = dir.lock()?;
        let backup = Save::read(&dir.backup_file(), rules)?;
        dir.keep_copy(&dir.save_file())?;
        let mut game = Self::from_save(dir, lock, backup);
        game.autosave();
        Ok(game)
    }

    /// Makes the save at `path` the unfinished game, unranked. It replaces only another such, which
    /// is set aside; see [`LocalGame::replaced`].
    pub fn import(dir: &DataDir, rules: Arc<Rules>, path: &Path) -> Result<Self, StoreError> {
        let Save { world, player, .. } = Save::read(path, rules)?;
        let lock = dir.lock()?;
        let old = match Header::read(&dir.save_file()) {
            Ok(header) if header.unranked => Some((header.summary, dir.move_game_aside(&lock)?)),
            Err(error) if error.is_not_found() => None,
            _ => return Err(StoreError::Unfinished(dir.root().to_owned())),
        };
        let started = free_second(dir, world.view(player), now());
        let recorder = Recorder::from_game_in_progress(&world, player);
        let mut game = Self::new(dir, lock, (world, player), recorder, started);
        game.unranked = true;
        if let Err(error) = game.save() {
            if let Some((_, folder)) = &old {
                dir.move_game_back(folder)?;
            }
            return Err(error);
        }
        game.replaced =
            old.map(|(summary, folder)| ReplacedGame { summary, file: folder.join(SAVE_FILE) });
        Ok(game)
    }

    /// The game that [`LocalGame::import`] set aside.
    pub fn replaced(&self) -> Option<&ReplacedGame> {
        self.replaced.as_ref()
    }

    /// Writes a copy of the unfinished game to `path`. There are then two, so neither is ranked.
    /// If the file held another game, or this one further on, a copy of that is kept.
    pub fn export(
        dir: &DataDir,
        rules: Arc<Rules>,
        path: &Path,
    ) -> Result<Option<ReplacedGame>, StoreError> {
        dir.unfinished()?.ok_or_else(|| StoreError::NoGame(dir.root().to_owned()))?;
        let mut game = Self::resume(dir, rules)?;
        let mut header = Header::new(game.view());
        (header.started, header.unranked) = (game.started, true);
        let replaced = match Header::read(path) {
            Ok(Header { summary, .. }) if !header.summary.follows(&summary) => {
                Some(ReplacedGame { summary, file: dir.keep_copy(path)? })
            }
            _ => None,
        };
        // The game is unranked first, so that a failure leaves no copy of one that is still ranked.
        let was_unranked = std::mem::replace(&mut game.unranked, true);
        if let Err(error) = game.save().and_then(|()| write_apart(path, &header, &game.world)) {
            game.unranked = was_unranked;
            // If this fails too, the first failure is still the one to tell of.
            let _ = game.save();
            return Err(error);
        }
        Ok(replaced)
    }

    fn from_save(dir: &DataDir, lock: Lock, save: Save) -> Self {
        let Save { header, world, player, bytes } = save;
        let path = dir.recording_file();
        let resumed = header.recording.and_then(|mark| Recorder::resume(&path, mark, player));
        let recorder = resumed.unwrap_or_else(|| {
            // A recording that is lost or damaged must not cost the game.
            let _ = path.exists().then(|| dir.keep_copy(&path));
            Recorder::from_game_in_progress(&world, player)
        });
        let game = Self::new(dir, lock, (world, player), recorder, header.started);
        Self { last_save: Some(bytes), unranked: header.unranked, ..game }
    }

    fn new(
        dir: &DataDir,
        lock: Lock,
        (world, player): (World, PlayerId),
        recorder: Recorder,
        started: u64,
    ) -> Self {
        Self {
            dir: dir.clone(),
            world,
            player,
            recorder,
            started,
            unranked: false,
            recorded_bytes: 0,
            last_save: None,
            unsaved_commands: 0,
            save_failure: None,
            finished: false,
            replaced: None,
            _lock: lock,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    pub fn view(&self) -> View<'_> {
        self.world.view(self.player)
    }

    /// The latest messages, the oldest first. They outlast a save.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.recorder.messages()
    }

    /// Saves on each change of floor, at the end, and every few hundred commands.
    pub fn act(&mut self, command: &Command) -> Result<(), Refusal> {
        let place = self.view().place();
        self.world.act(self.player, command)?;
        self.recorder.record(&self.world, command);
        self.unsaved_commands += 1;
        let turning_point = self.view().place() != place || self.view().outcome().is_some();
        if turning_point || self.unsaved_commands >= COMMANDS_BETWEEN_SAVES {
            self.autosave();
        }
        Ok(())
    }

    /// Why the last autosave failed, once. The game goes on regardless, and tries again later.
    pub fn take_save_failure(&mut self) -> Option<StoreError> {
        self.save_failure.take()
    }

    fn autosave(&mut self) {
        self.save_failure = self.save().err();
    }

    pub fn save(&mut self) -> Result<(), StoreError> {
        if self.finished {
            return Ok(());
        }
        self.unsaved_commands = 0;
        let path = self.dir.save_file();
        let mut header = Header::new(self.view());
        (header.recording, header.started) = (Some(self.recorder.mark(&self.world)), self.started);
        header.unranked = self.unranked;
        let bytes = header.encode_with(&self.world).map_err(|flaw| flaw.at(&path))?;

        // The recording goes first, so that it is never behind the save. The save is tried even if
        // the others fail, because it matters most.
        disk::make_folder(&self.dir.game_folder())?;
        let recording = self.recorder.bytes(&self.world);
        let recorded = disk::extend(&self.dir.recording_file(), recording, self.recorded_bytes);
        self.recorded_bytes = if recorded.is_ok() { recording.len() } else { 0 };
        let backed_up =
            disk::write(&self.dir.backup_file(), self.last_save.as_ref().unwrap_or(&bytes));
        disk::write(&path, &bytes)?;
        self.last_save = Some(bytes);
        recorded.and(backed_up)
    }

    /// The game so far, ready to play back.
    pub fn recording(&mut self) -> Result<Recording, StoreError> {
        let bytes = self.recorder.bytes(&self.world).to_vec();
        Recording::decode(bytes).map_err(|flaw| flaw.at(&self.dir.recording_file()))
    }

    /// It is over, and [`LocalGame::finish`] has yet to succeed.
    pub fn has_unsaved_ending(&self) -> bool {
        self.view().outcome().is_some() && !self.finished
    }

    /// Files the morgue, the recording and the score of a game that is over, then removes its save.
    /// Each step can be repeated, so a finish that fails or is cut short can be made again.
    pub fn finish(&mut self) -> Result<StoredEnding, StoreError> {
        let name = game_name(self.view(), self.started);
        let obituary = FinalReport::new(self.view(), self.started, self.unranked, self.messages());
        let ending = StoredEnding::new(&self.dir, obituary.ok_or(StoreError::NotOver)?);
        ending.write(&self.dir.score_of(&name), self.recorder.bytes(&self.world))?;
        disk::remove(&self.dir.save_file())?;
        self.finished = true;
        disk::remove(&self.dir.backup_file())?;
        disk::remove(&self.dir.recording_file())?;
        Ok(ending)
    }
}

/// Games are filed under the second in which they began, so no two may share one.
fn free_second(dir: &DataDir, view: View<'_>, mut second: u64) -> u64 {
    while dir.score_of(&game_name(view, second)).exists() {
        second += 1;
    }
    second
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}
