//! `admin`: an operator's work on a server's data folder, whether or not the server runs.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};
use serde_json::json;
use tickdelve_rules::grammar::printable;
use tickdelve_server::{AccountRow, Accounts, Database, Restored, SetAsideGame};

use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// List the accounts
    Accounts,
    /// Print a code that is good for one sign-up
    Invite {
        /// For how long it is good
        #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u32).range(1..=3650))]
        days: u32,
    },
    /// Print a new password, end every login and remove the SSH keys
    ResetPassword { name: String },
    /// End every login of an account, and remove its tokens and SSH keys
    LogOut { name: String },
    /// Disconnect an account and keep it out
    Ban { name: String },
    /// Let a banned account back in
    Unban { name: String },
    /// Copy the database to a new file
    Backup { file: PathBuf },
    /// List the games that were set aside
    Games,
    /// Give a game that was set aside back to its player; one in its place is set aside
    RestoreGame {
        /// From `admin games`
        id: i64,
    },
}

pub(crate) fn run(Flags { task }: &Flags, global: &GlobalFlags) -> Result<()> {
    let database = Database::open_existing(global.data_dir()?.root())?;
    let accounts = Accounts::open(&database)?;
    let (result, words) = match task {
        Task::Accounts => return list(&accounts.list()?, global),
        Task::Games => return list_games(&database.games_set_aside()?, global),
        Task::RestoreGame { id } => {
            let restored = database.restore_game(*id)?;
            (json!(restored), describe(&restored))
        }
        Task::Invite { days } => {
            let code = accounts.invite(*days)?;
            (json!({ "invitation": code }), code)
        }
        Task::ResetPassword { name } => {
            let password = accounts.reset_password(name)?;
            (json!({ "password": password }), password)
        }
        Task::LogOut { name } => {
            accounts.log_out_everywhere(name)?;
            (json!({ "name": name }), format!("{name} is logged out everywhere."))
        }
        Task::Ban { name } | Task::Unban { name } => {
            let banned = matches!(task, Task::Ban { .. });
            accounts.set_banned(name, banned)?;
            let state = if banned { "is banned" } else { "may log in" };
            (json!({ "name": name, "banned": banned }), format!("{name} {state}."))
        }
        Task::Backup { file } => {
            database.back_up(file)?;
            (json!({ "file": file.to_string_lossy() }), format!("Wrote {}.", file.display()))
        }
    };
    if global.json { output::json(&result) } else { output::print(words) }
}

fn list(accounts: &[AccountRow], global: &GlobalFlags) -> Result<()> {
    if global.json {
        return output::json(&accounts);
    }
    if accounts.is_empty() {
        return output::print("Nobody has signed up yet.");
    }
    let row = |AccountRow { name, created, banned }: &AccountRow| {
        vec![name.clone(), created.clone(), if *banned { "banned" } else { "" }.to_owned()]
    };
    output::table(&accounts.iter().map(row).collect::<Vec<_>>())
}

fn list_games(games: &[SetAsideGame], global: &GlobalFlags) -> Result<()> {
    if global.json {
        return output::json(&games);
    }
    if games.is_empty() {
        return output::print("No game has been set aside.");
    }
    let heading = ["id", "name", "game", "character", "started", "reason"].map(str::to_owned);
    let mut rows = vec![heading.to_vec()];
    for SetAsideGame { id, name, game, summary, started, reason, .. } in games {
        let cells = [&id.to_string(), name, game, summary, started, reason];
        rows.push(cells.map(|cell| printable(cell)).to_vec());
    }
    output::table(&rows)
}

fn describe(Restored { game, waiting, replaced }: &Restored) -> String {
    let SetAsideGame { name, game: kind, summary, unranked, .. } = game;
    if *waiting {
        return format!("{name} is in a {kind} game. This one is restored when they leave it.");
    }
    let rank = if *unranked { ", unranked" } else { "" };
    let mut words = format!("Restored {name}'s {kind} game: {}{rank}.", printable(summary));
    if let Some(id) = replaced {
        words += &format!(" The game that it replaced is set aside, with the id {id}.");
    }
    words
}
