//! Finished games.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use rusqlite::{OptionalExtension, params};
use tickdelve_sim::{Event, Outcome, View, narrate};
use tickdelve_store::{FinalReport, Score};
use tickdelve_ui::{Board, Entrant, ScoreRow, Venue};

use super::{Shelf, day_of, seconds_now};
use crate::hall::AccountId;

const MOST_LAST_WORDS: usize = 40;
const MOST_ON_A_BOARD: usize = 100;

/// The latest events of a game. They are put into words only if it ends.
#[derive(Default)]
pub(in crate::hall) struct LastWords(VecDeque<Event>);

impl LastWords {
    pub(in crate::hall) fn note(&mut self, view: View<'_>) {
        self.0.extend(view.events().iter().cloned());
        self.0.drain(..self.0.len().saturating_sub(MOST_LAST_WORDS));
    }

    /// `None` while the game goes on.
    pub(in crate::hall) fn obituary(
        &self,
        view: View<'_>,
        started: u64,
        unranked: bool,
    ) -> Option<FinalReport> {
        view.outcome()?;
        let messages: Vec<_> =
            self.0.iter().filter_map(|event| narrate(view.rules(), event)).collect();
        FinalReport::new(view, started, unranked, messages.iter())
    }
}

/// Whether a character ended at its first level, by giving up or without a single kill.
pub(in crate::hall) fn is_throwaway(view: View<'_>) -> bool {
    match view.outcome() {
        Some(Outcome::Abandoned) => view.level() == 1,
        Some(Outcome::Died(_)) => view.level() == 1 && view.tally().kills == 0,
        Some(Outcome::Won) | None => false,
    }
}

pub(in crate::hall) struct Filing {
    pub(in crate::hall) account: AccountId,
    pub(in crate::hall) venue: Venue,
    pub(in crate::hall) started: u64,
    pub(in crate::hall) obituary: FinalReport,
    /// Its player was away, and has yet to be told.
    pub(in crate::hall) unseen: bool,
}

/// For a player who was not there to see it.
pub(in crate::hall) fn news_of_ending(score: &Score) -> String {
    format!("While you were away, your game ended: {}.", score.epitaph)
}

impl Shelf {
    /// The score takes the place of the unfinished game.
    pub(super) fn enter_score(&self, filing: &Filing) -> Result<()> {
        let Filing { account, venue, started, obituary: FinalReport { score, morgue }, unseen } =
            filing;
        let (json, points) =
            (serde_json::to_string(score)?, i64::try_from(score.points).unwrap_or(i64::MAX));
        self.db.execute(
            "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            params![account, venue.id(), day_of(*started), score.unranked, points, json, morgue],
        )?;
        self.shelve_reels(*account, *venue, self.db.last_insert_rowid())?;
        if *unseen {
            self.leave_news(*account, &news_of_ending(score))?;
        }
        self.delete_game(*account, *venue)
    }

    pub(in crate::hall) fn scores(&self, board: Board, account: AccountId) -> Result<Vec<Entrant>> {
        const BEST: &str = "unranked = 0 ORDER BY points DESC, scores.id";
        let today = day_of(seconds_now());
        let choice = match board {
            Board::Shared => format!("venue = 'shared' AND {BEST}"),
            Board::Private => format!("venue = 'private' AND {BEST}"),
            Board::Today => format!("venue = 'daily' AND day = {today} AND {BEST}"),
            Board::Yesterday => format!("venue = 'daily' AND day = {today} - 1 AND {BEST}"),
            Board::Own => format!("account = {account} ORDER BY scores.id DESC"),
        };
        let mut query = self.db.prepare(&format!(
            "SELECT scores.id, name, score FROM scores JOIN accounts ON accounts.id = account
             WHERE NOT banned AND {choice} LIMIT {MOST_ON_A_BOARD}"
        ))?;
        let rows = query.query_map([], |row| <(i64, String, String)>::try_from(row))?;
        let entrants = rows.map(|row| {
            let (id, name, json) = row?;
            let Score { points, character, actions, epitaph, unranked, .. } =
                serde_json::from_str(&json)?;
            Ok(Entrant {
                id,
                name,
                unranked,
                row: ScoreRow { score: points, character, actions, fate: epitaph },
            })
        });
        entrants.collect()
    }

    /// One of today's dungeon tells what it holds, so it is only for those who have had their try.
    pub(in crate::hall) fn morgue(&self, id: i64, reader: AccountId) -> Result<String> {
        let today = day_of(seconds_now());
        let query = "SELECT morgue FROM scores WHERE id = ? AND (? OR venue != 'daily' OR day < ?)";
        let asked = params![id, self.has_played(reader, today)?, today];
        let morgue = self.db.query_row(query, asked, |row| row.get(0)).optional()?;
        morgue.context("today's morgue files are for those who have had their try")
    }
}
