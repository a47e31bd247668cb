//! The shared world in the database.

use std::collections::BTreeMap;

use anyhow::{Error, Result, anyhow};
use rusqlite::{OptionalExtension, params};
use tickdelve_sim::{Core, Sharing, StoredFloor, Traveller, World};
use tickdelve_store::{from_record, to_record};
use tickdelve_ui::Venue;
use tickdelve_worldgen::{Place, Seed};

use super::{Filing, Shelf, Stored, secret_seed};
use crate::hall::AccountId;

/// What must reach the disk wholly or not at all. `None` deletes.
pub(in crate::hall) struct Commit {
    pub(in crate::hall) core: Core,
    pub(in crate::hall) floors: BTreeMap<Place, Option<StoredFloor>>,
    pub(in crate::hall) travellers: BTreeMap<AccountId, Option<Stored<Traveller>>>,
    pub(in crate::hall) filings: Vec<Filing>,
}

impl Commit {
    pub(super) fn on_top_of(self, earlier: Option<Self>) -> Self {
        let Some(mut both) = earlier else { return self };
        both.core = self.core;
        both.floors.extend(self.floors);
        both.travellers.extend(self.travellers);
        both.filings.extend(self.filings);
        both
    }
}

impl Shelf {
    /// With nobody in it. The `seed` counts only if there is no world yet.
    pub(in crate::hall) fn world(&self, seed: Option<Seed>, sharing: Sharing) -> Result<World> {
        let rules = self.rules.clone();
        let core =
            self.db.query_row("SELECT record FROM world", [], |row| row.get::<_, Vec<u8>>(0));
        let Some(core) = core.optional()? else {
            return Ok(World::shared(rules, seed.map_or_else(secret_seed, Ok)?, sharing));
        };
        let core = from_record(&rules, &core).map_err(|flaw| anyhow!("it {flaw}"))?;
        let mut query = self.db.prepare("SELECT record FROM floors")?;
        let floors = query.query_map([], |row| row.get::<_, Vec<u8>>(0))?;
        let floors = floors
            .map(|record| from_record(&rules, &record?).map_err(|flaw| anyhow!("a floor {flaw}")));
        let floors = floors.collect::<Result<_>>()?;
        World::reassemble(rules, core, floors, sharing).map_err(Error::msg)
    }

    /// One that cannot be read is set aside, so that its player can start another.
    pub(in crate::hall) fn traveller(
        &self,
        account: AccountId,
    ) -> Result<Option<Stored<Traveller>>> {
        let Some(stored) = self.game(account, Venue::Shared)? else { return Ok(None) };
        match from_record(&self.rules, &stored.contents) {
            Ok(traveller) => Ok(Some(stored.holding(traveller))),
            Err(flaw) => {
                self.set_aside(account, Venue::Shared)?;
                Err(anyhow!("your character has been set aside, since it {flaw}"))
            }
        }
    }

    pub(super) fn commit(&self, commit: &Commit) -> Result<()> {
        let rules = &*self.rules;
        // Encoding is most of the work, and is done before anyone else is kept from writing.
        let core = to_record(rules, &commit.core)?;
        let (mut floors, mut travellers) = (Vec::new(), Vec::new());
        for (place, floor) in &commit.floors {
            let record = floor.as_ref().map(|floor| to_record(rules, floor)).transpose()?;
            floors.push((rules.key(place.branch), place.level, record));
        }
        for (&account, stored) in &commit.travellers {
            if let Some(stored) = stored {
                travellers.push((account, stored.holding(to_record(rules, &stored.contents)?)));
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
            commit.filings.iter().try_for_each(|filing| self.enter_score(filing))?;
            travellers
                .iter()
                .try_for_each(|(account, stored)| self.keep_game(*account, Venue::Shared, stored))
        })
    }
}
