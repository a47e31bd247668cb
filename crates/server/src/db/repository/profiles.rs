//! What each account has chosen, and what it has yet to be told.

use anyhow::{Error, Result};
use rusqlite::{OptionalExtension, ToSql, params};
use tickdelve_ui::Settings;

use super::Repository;
use crate::link::AccountId;

#[derive(Default)]
pub(crate) struct Profile {
    pub(crate) settings: Settings,
    pub(crate) allows_watching: bool,
}

impl Repository {
    /// Settings that this version cannot read must not keep anyone out, so they give the defaults.
    pub(crate) fn profile(&self, account: AccountId) -> Result<Profile> {
        let query = "SELECT settings, allows_watching FROM profiles WHERE account = ?";
        let profile = self.db.query_row(query, [account], |row| {
            let settings = Settings::parse(row.get::<_, String>(0)?.into_bytes());
            Ok(Profile { settings: settings.unwrap_or_default(), allows_watching: row.get(1)? })
        });
        let mut profile = profile.optional()?.unwrap_or_default();
        if let Some(settings) = self.unsaved.settings.get(&account) {
            profile.settings = settings.clone();
        }
        if let Some(&allowed) = self.unsaved.allows_watching.get(&account) {
            profile.allows_watching = allowed;
        }
        Ok(profile)
    }

    pub(super) fn store_unsaved_profiles(&self) -> Result<()> {
        for (&account, settings) in &self.unsaved.settings {
            let text = settings.written_over(Some(Vec::new())).map_err(Error::msg)?;
            self.set(account, "settings", &text)?;
        }
        for (&account, allowed) in &self.unsaved.allows_watching {
            self.set(account, "allows_watching", allowed)?;
        }
        for (account, news) in &self.unsaved.news_read {
            let change = "UPDATE profiles SET news = NULL WHERE account = ? AND news = ?";
            self.db.execute(change, params![account, news])?;
        }
        for (&account, news) in &self.unsaved.news {
            self.leave_news(account, news)?;
        }
        Ok(())
    }

    pub(crate) fn is_public(&self, account: AccountId) -> Result<bool> {
        Ok(self
            .db
            .prepare_cached("SELECT 1 FROM profiles WHERE account = ? AND is_public")?
            .exists([account])?)
    }

    pub(crate) fn set_public(&self, account: AccountId, is_public: bool) -> Result<()> {
        self.set(account, "is_public", &is_public)
    }

    pub(super) fn leave_news(&self, account: AccountId, news: &str) -> Result<()> {
        self.set(account, "news", &news)
    }

    /// Only news that is on the disk, since it tells of a death.
    pub(crate) fn take_news(&mut self, account: AccountId) -> Result<Option<String>> {
        let query = "SELECT news FROM profiles WHERE account = ? AND news NOT NULL";
        let news: Option<String> =
            self.db.query_row(query, [account], |row| row.get(0)).optional()?;
        let Some(news) = news else { return Ok(None) };
        let was_read = self.unsaved.news_read.insert(account, news.clone()).as_ref() == Some(&news);
        Ok(if was_read { None } else { Some(news) })
    }

    fn set(&self, account: AccountId, column: &'static str, value: &dyn ToSql) -> Result<()> {
        let change = format!(
            "INSERT INTO profiles (account, {column}) VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET {column} = ?2"
        );
        Ok(self.db.execute(&change, params![account, value]).map(drop)?)
    }
}
