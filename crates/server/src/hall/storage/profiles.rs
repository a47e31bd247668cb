//! What each account has chosen, and what it has yet to be told.

use anyhow::{Error, Result};
use rusqlite::{OptionalExtension, ToSql, params};
use tickdelve_ui::Settings;

use super::Shelf;
use crate::hall::AccountId;

#[derive(Default)]
pub(in crate::hall) struct Profile {
    pub(in crate::hall) settings: Settings,
    pub(in crate::hall) allows_watching: bool,
}

impl Shelf {
    /// Settings that this version cannot read must not keep anyone out, so they give the defaults.
    pub(in crate::hall) fn profile(&self, account: AccountId) -> Result<Profile> {
        let query = "SELECT settings, allows_watching FROM profiles WHERE account = ?";
        let profile = self.db.query_row(query, [account], |row| {
            let settings = Settings::parse(row.get::<_, String>(0)?.into_bytes());
            Ok(Profile { settings: settings.unwrap_or_default(), allows_watching: row.get(1)? })
        });
        Ok(profile.optional()?.unwrap_or_default())
    }

    pub(in crate::hall) fn keep_settings(
        &self,
        account: AccountId,
        settings: &Settings,
    ) -> Result<()> {
        let text = settings.written_over(Some(Vec::new())).map_err(Error::msg)?;
        self.set(account, "settings", &text)
    }

    pub(in crate::hall) fn allow_watching(&self, account: AccountId, allowed: bool) -> Result<()> {
        self.set(account, "allows_watching", &allowed)
    }

    pub(super) fn leave_news(&self, account: AccountId, news: &str) -> Result<()> {
        self.set(account, "news", &news)
    }

    pub(in crate::hall) fn take_news(&self, account: AccountId) -> Result<Option<String>> {
        let query = "SELECT news FROM profiles WHERE account = ? AND news NOT NULL";
        let news = self.db.query_row(query, [account], |row| row.get(0)).optional()?;
        if news.is_some() {
            self.set(account, "news", &None::<String>)?;
        }
        Ok(news)
    }

    fn set(&self, account: AccountId, column: &'static str, value: &dyn ToSql) -> Result<()> {
        let change = format!(
            "INSERT INTO profiles (account, {column}) VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET {column} = ?2"
        );
        Ok(self.db.execute(&change, params![account, value]).map(drop)?)
    }
}
