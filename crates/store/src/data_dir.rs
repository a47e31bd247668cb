//! Where each file lives.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use etcetera::{BaseStrategy, choose_base_strategy};

use crate::save::Header;
use crate::{SaveSummary, Scores, StoreError, disk};

const LARGEST_MORGUE: usize = 1 << 20;
const APP: &str = "tickdelve";
pub(crate) const SAVE_FILE: &str = "current.save";

/// The folder of saves, recordings, morgue files and scores. Nothing is made until it is needed.
#[derive(Clone, Debug)]
pub struct DataDir {
    root: PathBuf,
    settings: PathBuf,
    is_for_sprint: bool,
}

/// The right to change the unfinished game. The system takes it back when the process ends.
pub(crate) struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the handle.
        let _ = self.0.unlock();
    }
}

impl DataDir {
    /// Everything, settings included, goes in `root`.
    pub fn at(root: &Path) -> Self {
        Self { root: root.to_owned(), settings: root.to_owned(), is_for_sprint: false }
    }

    pub fn of_platform() -> Result<Self, StoreError> {
        let folders = choose_base_strategy().map_err(|_| StoreError::NoHome)?;
        Ok(Self {
            root: folders.data_dir().join(APP),
            settings: folders.config_dir().join(APP),
            is_for_sprint: false,
        })
    }

    /// The same folder. An unfinished sprint is kept apart from the unfinished game, so that neither disturbs the other.
    pub fn for_sprint(&self, is_for_sprint: bool) -> Self {
        Self { is_for_sprint, ..self.clone() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.toml")
    }

    /// The unfinished game, if there is one, without loading its world.
    pub fn unfinished(&self) -> Result<Option<SaveSummary>, StoreError> {
        match Header::read(&self.save_file()) {
            Ok(header) => Ok(Some(header.summary)),
            Err(error) if error.is_not_found() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Moves the unfinished game out of the way, as it is, and says where to.
    /// This is for one that cannot be loaded, and so cannot be abandoned.
    pub fn set_aside(&self) -> Result<PathBuf, StoreError> {
        self.move_game_aside(&self.lock()?)
    }

    pub(crate) fn move_game_aside(&self, _: &Lock) -> Result<PathBuf, StoreError> {
        let (from, to) = (self.game_folder(), self.free_path("game")?);
        fs::rename(&from, &to).map_err(StoreError::io("move", &from))?;
        Ok(to)
    }

    /// Undoes [`Self::move_game_aside`], for when the game that was to replace it cannot be written.
    pub(crate) fn move_game_back(&self, from: &Path) -> Result<(), StoreError> {
        let _ = fs::remove_dir_all(self.game_folder());
        fs::rename(from, self.game_folder()).map_err(StoreError::io("move back", from))
    }

    pub fn scores(&self) -> Result<Scores, StoreError> {
        Scores::read(&self.scores_folder())
    }

    pub(crate) fn game_folder(&self) -> PathBuf {
        self.root.join(if self.is_for_sprint { "sprint" } else { "game" })
    }

    pub(crate) fn save_file(&self) -> PathBuf {
        self.game_folder().join(SAVE_FILE)
    }

    pub(crate) fn backup_file(&self) -> PathBuf {
        self.game_folder().join("backup.save")
    }

    pub(crate) fn recording_file(&self) -> PathBuf {
        self.game_folder().join("current.recording")
    }

    fn scores_folder(&self) -> PathBuf {
        self.root.join("scores")
    }

    pub(crate) fn score_of(&self, game: &str) -> PathBuf {
        self.scores_folder().join(format!("{game}.json"))
    }

    pub fn read_morgue(&self, game: &str) -> Result<String, StoreError> {
        Ok(String::from_utf8_lossy(&disk::read(&self.morgue_of(game), LARGEST_MORGUE)?)
            .into_owned())
    }

    pub(crate) fn morgue_of(&self, game: &str) -> PathBuf {
        self.root.join("morgue").join(format!("{game}.txt"))
    }

    pub fn recording_of(&self, game: &str) -> PathBuf {
        self.root.join("recordings").join(format!("{game}.recording"))
    }

    /// Copies a file to where nothing will write over it, and says where that is.
    pub(crate) fn keep_copy(&self, path: &Path) -> Result<PathBuf, StoreError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let copy = self.free_path(&name)?;
        fs::copy(path, &copy).map_err(StoreError::io("copy", path))?;
        Ok(copy)
    }

    fn free_path(&self, name: &str) -> Result<PathBuf, StoreError> {
        let folder = self.root.join("set-aside");
        disk::make_folder(&folder)?;
        let mut paths = (1u64..).map(|number| folder.join(format!("{number}-{name}")));
        Ok(paths.find(|path| !path.exists()).expect("the numbers never run out"))
    }

    pub(crate) fn lock(&self) -> Result<Lock, StoreError> {
        disk::make_folder(&self.game_folder())?;
        let path = self.root.join(if self.is_for_sprint { "sprint-lock" } else { "lock" });
        let file = File::options().create(true).truncate(false).write(true).open(&path);
        let file = file.map_err(StoreError::io("open", &path))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse(self.root.clone()),
            TryLockError::Error(cause) => StoreError::io("lock", &path)(cause),
        })?;
        self.clear_half_written();
        Ok(Lock(file))
    }

    /// A process killed while writing leaves `.NAME.RANDOM` beside the file that it was replacing.
    fn clear_half_written(&self) {
        let starts = [self.save_file(), self.backup_file(), self.recording_file()]
            .map(|path| format!(".{}.", path.file_name().unwrap_or_default().display()));
        for entry in fs::read_dir(self.game_folder()).into_iter().flatten().flatten() {
            if starts.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
