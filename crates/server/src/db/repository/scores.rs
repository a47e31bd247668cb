//! Finished games.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use rusqlite::{OptionalExtension, params};
use tickdelve_sim::{Event, Outcome, Score, View, narrate};
use tickdelve_store::FinalReport;
use tickdelve_ui::{GameKind, Leaderboard, ScoreEntry, ScoreRow};

use super::{Repository, day_of, seconds_now};
use crate::link::AccountId;

const MOST_RECENT_EVENTS: usize = 40;
const MOST_ON_A_BOARD: usize = 100;

/// The latest events of a game. They are put into words only if it ends.
#[derive(Default)]
pub(crate) struct RecentEvents(VecDeque<Event>);

impl RecentEvents {
    pub(crate) fn note(&mut self, view: View<'_>) {
        self.0.extend(view.events().iter().cloned());
        self.0.drain(..self.0.len().saturating_sub(MOST_RECENT_EVENTS));
    }

    /// `None` while the game goes on.
    pub(crate) fn final_report(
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

/// Whether a character ended at its first level, by giving up or without a single kill, or has had its win already.
pub(crate) fn is_throwaway(view: View<'_>) -> bool {
    match view.outcome() {
        _ if view.has_won_before() => true,
        Some(Outcome::Abandoned) => view.level() == 1,
        Some(Outcome::Died(_)) => view.level() == 1 && view.totals().kills == 0,
        Some(Outcome::Won) | None => false,
    }
}

pub(crate) struct FinishedGame {
    pub(crate) account: AccountId,
    pub(crate) game_kind: GameKind,
    pub(crate) started: u64,
    pub(crate) final_report: FinalReport,
    /// Its player was away, and has yet to be told.
    pub(crate) unseen: bool,
}

/// For a player who was not there to see it.
pub(crate) fn news_of_ending(score: &Score) -> String {
    format!("While you were away, your game ended: {}.", score.epitaph)
}

impl Repository {
    /// The score takes the place of the unfinished game.
    pub(super) fn enter_score(&self, finished: &FinishedGame) -> Result<()> {
        let FinishedGame {
            account,
            game_kind,
            started,
            final_report: FinalReport { score, morgue },
            unseen,
        } = finished;
        let (json, points) =
            (serde_json::to_string(score)?, i64::try_from(score.points).unwrap_or(i64::MAX));
        self.db.execute(
            "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            params![
                account,
                game_kind.id(),
                day_of(*started),
                score.unranked,
                points,
                json,
                morgue
            ],
        )?;
        self.attach_recording_to_score(*account, *game_kind, self.db.last_insert_rowid())?;
        if *unseen {
            self.leave_news(*account, &news_of_ending(score))?;
        }
        self.delete_game(*account, *game_kind)
    }

    pub(crate) fn scores(&self, board: Leaderboard, account: AccountId) -> Result<Vec<ScoreEntry>> {
        const BEST: &str = "unranked = 0 ORDER BY points DESC, scores.id";
        let today = day_of(seconds_now());
        let choice = match board {
            Leaderboard::Shared => format!("venue = 'shared' AND {BEST}"),
            Leaderboard::Private => format!("venue = 'private' AND {BEST}"),
            Leaderboard::Today => format!("venue = 'daily' AND day = {today} AND {BEST}"),
            Leaderboard::Yesterday => format!("venue = 'daily' AND day = {today} - 1 AND {BEST}"),
            Leaderboard::Sprint(id) => format!(
                "venue = 'sprint' AND score ->> 'scenario' = '{}' AND {BEST}",
                self.rules.key(id).replace('\'', "''")
            ),
            Leaderboard::Own => format!("account = {account} ORDER BY scores.id DESC"),
        };
        let mut query = self.db.prepare(&format!(
            "SELECT scores.id, name, score FROM scores JOIN accounts ON accounts.id = account
             WHERE NOT banned AND {choice} LIMIT {MOST_ON_A_BOARD}"
        ))?;
        let rows = query.query_map([], |row| <(i64, String, String)>::try_from(row))?;
        let entries = rows.map(|row| {
            let (id, name, json) = row?;
            let score: Score = serde_json::from_str(&json)?;
            Ok(ScoreEntry { id, name, unranked: score.unranked, row: ScoreRow::from(&score) })
        });
        entries.collect()
    }

    /// The account's latest games, the oldest first.
    pub(crate) fn past_games(&self, account: AccountId) -> Result<Vec<tickdelve_ui::PastGame>> {
        let query = "SELECT * FROM (SELECT id, score FROM scores WHERE account = ? ORDER BY id DESC LIMIT ?) ORDER BY id";
        let mut query = self.db.prepare(query)?;
        let rows = query.query_map(params![account, crate::db::public::MOST_GAMES], |row| {
            <(i64, String)>::try_from(row)
        })?;
        rows.map(|row| {
            let (id, json) = row?;
            Ok(tickdelve_ui::PastGame { id, score: serde_json::from_str(&json)? })
        })
        .collect()
    }

    /// One of today's dungeon tells what it holds, so it is only for those who have had their try.
    pub(crate) fn morgue(&self, id: i64, reader: AccountId) -> Result<String> {
        let today = day_of(seconds_now());
        let query = "SELECT morgue FROM scores WHERE id = ? AND (? OR venue != 'daily' OR day < ?)";
        let asked = params![id, self.has_played(reader, today)?, today];
        let morgue = self.db.query_row(query, asked, |row| row.get(0)).optional()?;
        morgue.context("today's morgue files are for those who have had their try")
    }
}
