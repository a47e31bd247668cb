use std::fs;

use rusqlite::Connection;
use tempfile::TempDir;
use tickdelve_server::{Accounts, Database, Denial, SignUp};

use super::porch::{PASSWORD, Porch};

/// Ada, with a token that does not expire in this century, and Mal, who is banned.
const VERSION_1: &[u8] = include_bytes!("../../samples/server-v1.db");
const ADAS_TOKEN: &str = "0123456789abcdefghjkmnpqrstvwxyz";

fn schema(database: &Database) -> (i32, Vec<String>) {
    let connection = database.connect().unwrap();
    let mut query = connection
        .prepare("SELECT name || ifnull(sql, '') FROM sqlite_schema ORDER BY name")
        .unwrap();
    let parts = query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    (connection.query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap(), parts)
}

#[test]
fn version_1_is_brought_up_to_date_with_its_accounts() {
    let (old, new) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    fs::write(old.path().join("server.db"), VERSION_1).unwrap();
    let database = Database::open(old.path()).unwrap();
    assert_eq!(schema(&database), schema(&Database::open(new.path()).unwrap()));
    let accounts = Accounts::open(&database).unwrap();
    assert_eq!(accounts.log_in("Ada", PASSWORD).unwrap().account.id, 1);
    assert_eq!(accounts.redeem_token(ADAS_TOKEN).unwrap().account.name, "Ada");
    assert!(matches!(accounts.log_in("Mal", PASSWORD), Err(Denial::Banned)));
}

#[test]
fn a_newer_foreign_or_damaged_file_is_refused_and_left_alone() {
    let cases = [
        ("PRAGMA user_version = 999", "version 999"),
        ("PRAGMA application_id = 7", "not the database of a Tickdelve server"),
        ("", "not a database"),
    ];
    for (change, words) in cases {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("server.db");
        fs::write(&path, if change.is_empty() { &VERSION_1[1..] } else { VERSION_1 }).unwrap();
        Connection::open(&path).unwrap().execute_batch(change).unwrap();
        let before = fs::read(&path).unwrap();
        let error = format!("{:#}", Database::open(folder.path()).unwrap_err());
        assert!(error.contains(words) && error.contains("server.db"), "{error}");
        assert!(fs::read(&path).unwrap() == before);
    }
}

#[tokio::test]
async fn a_backup_of_a_running_server_is_a_whole_data_folder() {
    let (porch, elsewhere) = (Porch::new(), TempDir::new().unwrap());
    let token = porch.sign_up("Ada").await;
    let file = elsewhere.path().join("server.db");
    porch.database.back_up(&file).unwrap();
    porch.accounts().sign_up(SignUp::Open, "Later", PASSWORD, "").unwrap();
    assert!(porch.database.back_up(&file).is_err(), "it must not write over a file");
    let restored = Accounts::open(&Database::open_existing(elsewhere.path()).unwrap()).unwrap();
    assert_eq!(restored.redeem_token(&token).unwrap().account.name, "Ada");
    assert_eq!(restored.list().unwrap().len(), 1);
    #[cfg(unix)]
    for path in [file, porch.folder.path().join("server.db")] {
        let mode = std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap());
        assert_eq!(mode & 0o077, 0, "{path:?} is open to others");
    }
}
