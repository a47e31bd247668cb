//! Who may come in. Everything here blocks, on the disk or on a hash.

mod admin;
mod denial;
mod keys;
mod password;
pub(crate) mod secret;
mod tokens;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use admin::AccountRow;
pub use denial::Denial;
pub(crate) use keys::fingerprint;
use rusqlite::{Connection, OptionalExtension, Params, TransactionBehavior};
pub(crate) use secret::random_bytes;

use crate::db::Database;
use crate::link::Account;
use crate::settings::SignUp;

const DAY: i64 = 24 * 60 * 60;

pub struct Accounts {
    connection: Mutex<Connection>,
}

/// Proof that someone is who they say. It holds until the account is logged out, or the token or
/// key that it came from is removed.
#[derive(Clone, Debug)]
pub struct Login {
    pub account: Account,
    logouts: i64,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Password,
    /// By its digest.
    Token(Vec<u8>),
    /// By its fingerprint.
    Key(String),
}

struct Record {
    login: Login,
    password_hash: String,
    banned: bool,
}

impl Record {
    /// `condition` follows `FROM accounts`.
    fn find(
        connection: &Connection,
        condition: &str,
        values: impl Params,
    ) -> rusqlite::Result<Option<Self>> {
        let query =
            format!("SELECT id, name, logouts, password_hash, banned FROM accounts {condition}");
        let found = connection.prepare_cached(&query)?.query_row(values, |row| {
            let account = Account { id: row.get(0)?, name: row.get(1)? };
            let login = Login { account, logouts: row.get(2)?, source: Source::Password };
            Ok(Self { login, password_hash: row.get(3)?, banned: row.get(4)? })
        });
        found.optional()
    }

    fn admit(self) -> Result<Login, Denial> {
        if self.banned { Err(Denial::Banned) } else { Ok(self.login) }
    }
}

pub(crate) fn is_name(text: &str) -> bool {
    text.parse::<tickdelve_sim::PlayerName>().is_ok()
}

impl Accounts {
    pub fn open(database: &Database) -> rusqlite::Result<Self> {
        Ok(Self { connection: Mutex::new(database.connect()?) })
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// All of `change`, or none of it.
    fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T, Denial>) -> Result<T, Denial> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    fn named(&self, name: &str) -> rusqlite::Result<Option<Record>> {
        Record::find(&self.connection(), "WHERE name = ?", [name])
    }

    pub(crate) fn exists(&self, name: &str) -> Result<bool, Denial> {
        Ok(self.named(name)?.is_some())
    }

    /// Refuses what is plainly wrong, before a hash or an allowance is spent on it.
    pub(crate) fn check_sign_up(
        &self,
        policy: SignUp,
        name: &str,
        password: &str,
    ) -> Result<(), Denial> {
        match policy {
            SignUp::Closed => Err(Denial::SignUpClosed),
            _ if !is_name(name) => Err(Denial::BadName),
            _ if self.exists(name)? => Err(Denial::NameTaken),
            _ => password::check(password),
        }
    }

    /// `invitation` counts only under that policy, and is used up only by success.
    pub fn sign_up(
        &self,
        policy: SignUp,
        name: &str,
        password: &str,
        invitation: &str,
    ) -> Result<Login, Denial> {
        self.check_sign_up(policy, name, password)?;
        let hash = password::hash(password)?;
        self.write(|database| {
            let spend = "DELETE FROM invitations WHERE digest = ? AND expires > unixepoch()";
            if policy == SignUp::Invitation
                && database.execute(spend, [secret::digest_of(invitation)])? == 0
            {
                return Err(Denial::BadInvitation);
            }
            let add = "INSERT OR IGNORE INTO accounts (name, password_hash, created)
                       VALUES (?, ?, unixepoch())";
            if database.execute(add, [name, &hash])? == 0 {
                return Err(Denial::NameTaken);
            }
            let account = Account { id: database.last_insert_rowid(), name: name.to_owned() };
            // Where anyone can sign up, anyone can see the scores already.
            database.execute(
                "INSERT INTO profiles (account, is_public) VALUES (?, ?)",
                rusqlite::params![account.id, policy == SignUp::Open],
            )?;
            Ok(Login { account, logouts: 0, source: Source::Password })
        })
    }

    /// An unknown name is refused sooner than a wrong password, but names are no secret here.
    pub fn log_in(&self, name: &str, password: &str) -> Result<Login, Denial> {
        let record = self.named(name)?;
        let record = record.filter(|record| password::matches(password, &record.password_hash));
        record.ok_or(Denial::WrongPassword)?.admit()
    }

    /// Ends every login of the account, removes its keys, and gives a new login.
    pub(crate) fn change_password(
        &self,
        name: &str,
        old: &str,
        new: &str,
    ) -> Result<Login, Denial> {
        let login = self.log_in(name, old)?;
        let hash = password::hash(new)?;
        self.write(|database| {
            login.confirm(database)?;
            set_password(database, login.account.id, &hash)?;
            Ok(Login { logouts: login.logouts + 1, ..login })
        })
    }

    /// For each of `logins`, why it no longer holds, if it does not.
    pub(crate) fn lapsed(&self, logins: &[Login]) -> Vec<Option<Denial>> {
        let connection = self.connection();
        logins.iter().map(|login| login.confirm(&connection).err()).collect()
    }
}

impl Login {
    /// A token that only grows old does not end a game in progress.
    fn confirm(&self, database: &Connection) -> Result<(), Denial> {
        let (token, key) = match &self.source {
            Source::Password => (None, None),
            Source::Token(digest) => (Some(digest), None),
            Source::Key(fingerprint) => (None, Some(fingerprint)),
        };
        let condition = "WHERE id = ?1 AND (banned OR ?2 IS NULL AND ?3 IS NULL
                         OR EXISTS (SELECT 1 FROM tokens WHERE digest = ?2)
                         OR EXISTS (SELECT 1 FROM public_keys WHERE account = ?1 AND fingerprint = ?3))";
        let record = Record::find(database, condition, (self.account.id, token, key))?;
        let now = record.ok_or(Denial::StaleToken)?.admit()?;
        if now.logouts == self.logouts { Ok(()) } else { Err(Denial::StaleToken) }
    }
}

fn set_password(database: &Connection, account: i64, hash: &str) -> Result<(), Denial> {
    database.execute("UPDATE accounts SET password_hash = ? WHERE id = ?", (hash, account))?;
    revoke_access(database, account)
}

/// Leaves only the password as a way in. The keys go too, since anyone with a token could add one.
fn revoke_access(database: &Connection, account: i64) -> Result<(), Denial> {
    database.execute("DELETE FROM public_keys WHERE account = ?", [account])?;
    end_logins(database, account)
}

fn end_logins(database: &Connection, account: i64) -> Result<(), Denial> {
    database.execute("UPDATE accounts SET logouts = logouts + 1 WHERE id = ?", [account])?;
    database.execute("DELETE FROM tokens WHERE account = ?", [account])?;
    Ok(())
}
