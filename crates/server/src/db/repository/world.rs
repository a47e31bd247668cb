//! The shared world in the database.

use std::collections::BTreeMap;

use anyhow::{Error, Result, anyhow, bail};
use rusqlite::{OptionalExtension, params};
use tickdelve_rules::schema::Branch;
use tickdelve_sim::{SharedOptions, StoredCharacter, StoredFloor, World, WorldHeader};
use tickdelve_store::{FileError, core_from_record, from_record, to_record};
use tickdelve_ui::GameKind;
use tickdelve_worldgen::{Place, Seed};

use super::unsaved::CANNOT_SAVE;
use super::{FinishedGame, Repository, Stored, Unloadable, secret_seed};
use crate::fault::catch_panic;
use crate::link::AccountId;

/// What must reach the disk wholly or not at all. `None` deletes.
pub(crate) struct Commit {
    pub(crate) core: WorldHeader,
    pub(crate) floors: BTreeMap<Place, Option<StoredFloor>>,
    pub(crate) characters: BTreeMap<AccountId, Option<Stored<StoredCharacter>>>,
    pub(crate) finished_games: Vec<FinishedGame>,
}

impl Commit {
    pub(super) fn on_top_of(self, earlier: Option<Self>) -> Self {
        let Some(mut both) = earlier else { return self };
        both.core = self.core;
        both.floors.extend(self.floors);
        both.characters.extend(self.characters);
        both.finished_games.extend(self.finished_games);
        both
    }
}

impl Repository {
    /// With nobody in it. The `seed` counts only if there is no world yet.
    pub(crate) fn world(&self, seed: Option<Seed>, sharing: SharedOptions) -> Result<World> {
        let rules = self.rules.clone();
        let core =
            self.db.query_row("SELECT record FROM world", [], |row| row.get::<_, Vec<u8>>(0));
        let Some(core) = core.optional()? else {
            return Ok(World::shared(rules, seed.map_or_else(secret_seed, Ok)?, sharing));
        };
        let mut core = core_from_record(&rules, &core)
            .map_err(|flaw| anyhow!("it {flaw}; restore the database from a backup"))?;
        let mut floors = Vec::new();
        for (place, record) in self.floor_records()? {
            match self.floor(&core, &record, sharing) {
                Ok(floor) => floors.push(floor),
                Err(flaw) => self.set_floor_aside(&mut core, place, &flaw)?,
            }
        }
        core.add_new_content(&rules);
        World::reassemble(rules, core, floors, sharing).map_err(Error::msg)
    }

    /// Those of a branch that is gone are left out. Nothing writes over them, so they wait for it.
    fn floor_records(&self) -> Result<Vec<(Place, Vec<u8>)>> {
        let mut query = self.db.prepare("SELECT branch, level, record FROM floors")?;
        let mut records = Vec::new();
        for row in query.query_map([], |row| <(String, u8, Vec<u8>)>::try_from(row))? {
            let (branch, level, record) = row?;
            if let Ok(branch) = self.rules.find::<Branch>(&branch) {
                records.push((Place { branch, level }, record));
            }
        }
        Ok(records)
    }

    /// It is tried in a world of its own, so that whatever is wrong with it costs only this floor.
    fn floor(
        &self,
        core: &WorldHeader,
        record: &[u8],
        sharing: SharedOptions,
    ) -> Result<StoredFloor, FileError> {
        let floor: StoredFloor = from_record(&self.rules, record)?;
        let trial = catch_panic("loading a floor", || {
            World::reassemble(self.rules.clone(), core.clone(), vec![floor.clone()], sharing)
        });
        match trial.unwrap_or(Err("it does not fit the rules")) {
            Ok(_) => Ok(floor),
            Err(cause) => Err(FileError::Damaged(cause.to_owned())),
        }
    }

    fn set_floor_aside(
        &self,
        core: &mut WorldHeader,
        place: Place,
        flaw: &FileError,
    ) -> Result<()> {
        let (branch, level) = (self.rules.key(place.branch), place.level);
        tracing::warn!(branch, level, "a floor is set aside and made anew, because it {flaw}");
        core.renew_floor(place);
        let core = to_record(&self.rules, core)?;
        self.atomically(|| {
            self.db.execute(
                "INSERT INTO floors_set_aside SELECT branch, level, record, ?, unixepoch()
                 FROM floors WHERE branch = ? AND level = ?",
                params![flaw.to_string(), branch, level],
            )?;
            let delete = "DELETE FROM floors WHERE branch = ? AND level = ?";
            self.db.execute(delete, params![branch, level])?;
            Ok(self.db.execute("REPLACE INTO world VALUES (1, ?)", [core]).map(drop)?)
        })
    }

    pub(crate) fn stored_character(
        &self,
        account: AccountId,
    ) -> Result<Option<Stored<StoredCharacter>>> {
        match self.unsaved.world.as_ref().and_then(|world| world.characters.get(&account)) {
            Some(Some(stored)) => return Ok(Some(stored.holding(stored.contents.clone()))),
            Some(None) => bail!(CANNOT_SAVE),
            None => {}
        }
        let Some(stored) = self.game(account, GameKind::Shared)? else { return Ok(None) };
        let stored_character = from_record(&self.rules, &stored.contents).map_err(Unloadable)?;
        Ok(Some(stored.holding(stored_character)))
    }

    pub(super) fn commit(&self, commit: &Commit) -> Result<()> {
        let rules = &*self.rules;
        // Encoding is most of the work, and is done before anyone else is kept from writing.
        let core = to_record(rules, &commit.core)?;
        let (mut floors, mut characters) = (Vec::new(), Vec::new());
        for (place, floor) in &commit.floors {
            let record = floor.as_ref().map(|floor| to_record(rules, floor)).transpose()?;
            floors.push((rules.key(place.branch), place.level, record));
        }
        for (&account, stored) in &commit.characters {
            if let Some(stored) = stored {
                characters.push((account, stored.holding(to_record(rules, &stored.contents)?)));
            }
        }
        self.atomically(|| {
            self.db.execute("REPLACE INTO world VALUES (1, ?)", [core])?;
            for (branch, level, record) in floors {
                match record {
                    Some(record) => self.db.execute(
                        "REPLACE INTO floors VALUES (?, ?, ?)",
                        params![branch, level, record],
                    ),
                    None => self.db.execute(
                        "DELETE FROM floors WHERE branch = ? AND level = ?",
                        params![branch, level],
                    ),
                }?;
            }
            commit.finished_games.iter().try_for_each(|finished| self.enter_score(finished))?;
            characters.iter().try_for_each(|(account, stored)| {
                self.store_game(*account, GameKind::Shared, stored)
            })
        })
    }
}
