//! The SSH keys that stand in for an account's password, known by their fingerprints.

use russh::keys::{HashAlg, PublicKey};

use super::{Accounts, Denial, Login, Record, Source};

pub(super) const MOST_KEYS: i64 = 16;

/// As `ssh-keygen -l` prints it.
pub(crate) fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

impl Accounts {
    pub(crate) fn keys(&self, login: &Login) -> Result<Vec<String>, Denial> {
        let connection = self.connection();
        let mut query = connection
            .prepare("SELECT fingerprint FROM public_keys WHERE account = ? ORDER BY rowid")?;
        Ok(query.query_map([login.account.id], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub(crate) fn add_key(&self, login: &Login, fingerprint: &str) -> Result<(), Denial> {
        let account = login.account.id;
        self.write(|database| {
            login.confirm(database)?;
            database.execute(
                "INSERT OR IGNORE INTO public_keys VALUES (?, ?)",
                (account, fingerprint),
            )?;
            let count = "SELECT count(*) FROM public_keys WHERE account = ?";
            let count: i64 = database.query_row(count, [account], |row| row.get(0))?;
            if count > MOST_KEYS { Err(Denial::TooManyKeys) } else { Ok(()) }
        })
    }

    pub(crate) fn remove_key(&self, login: &Login, fingerprint: &str) -> Result<(), Denial> {
        let remove = "DELETE FROM public_keys WHERE account = ? AND fingerprint = ?";
        self.connection().execute(remove, (login.account.id, fingerprint))?;
        Ok(())
    }

    /// The caller must see proof that the key is held before it uses the login.
    pub(crate) fn log_in_by_key(&self, name: &str, fingerprint: &str) -> Result<Login, Denial> {
        let condition = "JOIN public_keys ON account = id WHERE name = ? AND fingerprint = ?";
        let record = Record::find(&self.connection(), condition, [name, fingerprint])?;
        let login = record.ok_or(Denial::WrongPassword)?.admit()?;
        Ok(Login { source: Source::Key(fingerprint.to_owned()), ..login })
    }
}
