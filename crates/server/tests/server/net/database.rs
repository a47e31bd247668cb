use std::fs;

use rusqlite::Connection;
use tempfile::TempDir;
use tickdelve_server::{Accounts, Database, Denial, Server, Settings, SignUp};

use super::harness::{PASSWORD, TestNetwork};

/// Ada, with a token that does not expire in this century, and Mal, who is banned.
const VERSION_1: &[u8] = include_bytes!("../../samples/server-v1.db");
/// Cyd has a private run and a daily game that were set aside.
const VERSION_2: &[u8] = include_bytes!("../../samples/server-v2-played.db");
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
    let (server, elsewhere) = (TestNetwork::new(), TempDir::new().unwrap());
    let token = server.sign_up("Ada").await;
    let file = elsewhere.path().join("server.db");
    server.database.back_up(&file).unwrap();
    server.accounts().sign_up(SignUp::Open, "Later", PASSWORD, "").unwrap();
    assert!(server.database.back_up(&file).is_err(), "it must not write over a file");
    let restored = Accounts::open(&Database::open_existing(elsewhere.path()).unwrap()).unwrap();
    assert_eq!(restored.redeem_token(&token).unwrap().account.name, "Ada");
    assert_eq!(restored.list().unwrap().len(), 1);
    #[cfg(unix)]
    for path in [file, server.folder.path().join("server.db")] {
        let mode = std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap());
        assert_eq!(mode & 0o077, 0, "{path:?} is open to others");
    }
}

fn folder_with(database: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("server.db"), database).unwrap();
    folder
}

fn version_of(path: &std::path::Path) -> i32 {
    Connection::open(path).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
}

#[test]
fn sqlite_is_without_the_race_between_two_writers_in_wal_mode() {
    assert!(rusqlite::version_number() >= 3_051_003, "SQLite is {}", rusqlite::version());
}

#[test]
fn an_operators_commands_leave_an_older_database_as_it_is() {
    for (bytes, version, games) in [(VERSION_1, 1, 0), (VERSION_2, 2, 2)] {
        let folder = folder_with(bytes);
        let (database, copy) =
            (Database::open_existing(folder.path()).unwrap(), folder.path().join("copy.db"));
        database.back_up(&copy).unwrap();
        assert!(!Accounts::open(&database).unwrap().list().unwrap().is_empty());
        assert_eq!(database.games_set_aside().unwrap().len(), games);
        assert!(fs::read(folder.path().join("server.db")).unwrap() == bytes);
        assert_eq!(version_of(&copy), version);
    }
}

#[test]
fn a_server_migrates_only_under_the_lock_and_after_making_a_copy() {
    let folder = folder_with(VERSION_2);
    let path = |name| folder.path().join(name);
    let any_port = "127.0.0.1:0".parse().unwrap();
    let settings = Settings { http: any_port, ssh: any_port, ..Settings::default() };
    let rules = std::sync::Arc::new(tickdelve_rules::load(&[]).into_result().unwrap());
    let start = || Server::start(rules.clone(), folder.path(), &settings, None);

    let older_server = fs::File::create(path("server.lock")).unwrap();
    older_server.lock().unwrap();
    assert!(start().err().unwrap().to_string().contains("another server"));
    assert!(fs::read(path("server.db")).unwrap() == VERSION_2);
    older_server.unlock().unwrap();

    fs::write(path("server-version-2.db"), "from an earlier upgrade").unwrap();
    for _ in 0..2 {
        start().unwrap().stop().unwrap();
    }
    assert_eq!(
        (version_of(&path("server.db")), version_of(&path("server-version-2-2.db"))),
        (3, 2)
    );
    assert_eq!(fs::read(path("server-version-2.db")).unwrap(), b"from an earlier upgrade");
    assert!(!path("server-version-2-3.db").exists());
}

#[test]
fn a_restored_daily_game_is_ranked_only_if_it_is_the_one_try_of_its_day() {
    let second_try = "INSERT INTO games SELECT account, venue, 'second', started, 0, contents
                      FROM games_set_aside WHERE venue = 'daily'";
    let finished = "UPDATE scores SET account = 3, venue = 'daily'";
    for open in [Database::open_existing, Database::open] {
        for (history, unranked, replaced) in
            [("", false, None), (second_try, true, Some(3)), (finished, true, None)]
        {
            let folder = folder_with(VERSION_2);
            let database = open(folder.path()).unwrap();
            database.connect().unwrap().execute_batch(history).unwrap();
            let restored = database.restore_game(2).unwrap();
            assert_eq!(
                (restored.game.name.as_str(), restored.game.game.as_str()),
                ("cyd", "daily")
            );
            assert_eq!((restored.game.unranked, restored.replaced), (unranked, replaced));
            assert!(database.restore_game(2).unwrap_err().to_string().contains("the id 2"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_database_that_others_can_read_is_made_private_whenever_it_is_opened() {
    use std::os::unix::fs::PermissionsExt;

    for open in [Database::open_existing, Database::open] {
        let folder = folder_with(VERSION_2);
        let path = folder.path().join("server.db");
        fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
        let _in_use = Connection::open(&path).and_then(|other| {
            other.execute_batch("PRAGMA journal_mode = WAL; UPDATE accounts SET logouts = 1")?;
            Ok(other)
        });
        open(folder.path()).unwrap();
        for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
        }
    }
}
