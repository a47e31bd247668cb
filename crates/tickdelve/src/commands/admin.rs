//! `admin`: an operator's work on a server's data folder, whether or not the server runs.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};
use serde_json::json;
use tickdelve_server::{AccountRow, Accounts, Database};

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
}

pub(crate) fn run(Flags { task }: &Flags, global: &GlobalFlags) -> Result<()> {
    let database = Database::open_existing(global.data_dir()?.root())?;
    let accounts = Accounts::open(&database)?;
    let (result, words) = match task {
        Task::Accounts => return list(&accounts.list()?, global),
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
