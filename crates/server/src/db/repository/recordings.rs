//! The recordings of turn-based runs, which grow by a part with each save.

use anyhow::{Result, anyhow, ensure};
use rusqlite::params;
use tickdelve_store::Recording;
use tickdelve_ui::GameKind;

use super::Repository;
use crate::link::AccountId;

/// Of each account's finished games.
const RECORDINGS_KEPT: u8 = 100;
/// A recording that has grown to this many bytes ends there.
const LARGEST: i64 = 16 << 20;
const UNFINISHED: &str = "account = ?1 AND score IS NULL AND venue = ?2";

impl Repository {
    pub(crate) fn has_recording(&self, account: AccountId, game_kind: GameKind) -> Result<bool> {
        Ok(self.unsaved.latest_of_run(account, game_kind).is_some()
            || self.recorded(account, game_kind)? > 0)
    }

    /// The bytes that an unfinished game's recording has on the disk.
    fn recorded(&self, account: AccountId, game_kind: GameKind) -> Result<i64> {
        let query = format!("SELECT coalesce(sum(length(bytes)), 0) FROM reels WHERE {UNFINISHED}");
        Ok(self.db.query_row(&query, params![account, game_kind.id()], |row| row.get(0))?)
    }

    pub(super) fn append_to_recording(
        &self,
        account: AccountId,
        game_kind: GameKind,
        bytes: &[u8],
    ) -> Result<()> {
        if !bytes.is_empty() && self.recorded(account, game_kind)? < LARGEST {
            let change = "INSERT INTO reels VALUES (NULL, ?, ?, NULL, ?)";
            self.db.execute(change, params![account, game_kind.id(), bytes])?;
        }
        Ok(())
    }

    pub(super) fn delete_recording(&self, account: AccountId, game_kind: GameKind) -> Result<()> {
        let change = format!("DELETE FROM reels WHERE {UNFINISHED}");
        Ok(self.db.execute(&change, params![account, game_kind.id()]).map(drop)?)
    }

    pub(super) fn attach_recording_to_score(
        &self,
        account: AccountId,
        game_kind: GameKind,
        score: i64,
    ) -> Result<()> {
        let change = format!("UPDATE reels SET score = ?3 WHERE {UNFINISHED}");
        self.db.execute(&change, params![account, game_kind.id(), score])?;
        let prune = "DELETE FROM reels WHERE account = ?1 AND score IN (
            SELECT DISTINCT score FROM reels WHERE account = ?1 AND score IS NOT NULL
            ORDER BY score DESC LIMIT -1 OFFSET ?2)";
        Ok(self.db.execute(prune, params![account, RECORDINGS_KEPT]).map(drop)?)
    }

    /// Only for its own player.
    pub(crate) fn recording(&self, score: i64, account: AccountId) -> Result<Recording> {
        let query = "SELECT bytes FROM reels WHERE account = ? AND score = ? ORDER BY id";
        let mut query = self.db.prepare(query)?;
        let parts = query.query_map([account, score], |row| row.get(0))?;
        let parts: Vec<Vec<u8>> = parts.collect::<rusqlite::Result<_>>()?;
        ensure!(
            !parts.is_empty(),
            "only your last {RECORDINGS_KEPT} turn-based games are recorded"
        );
        Recording::decode(parts.concat()).map_err(|flaw| anyhow!("that recording {flaw}"))
    }
}
