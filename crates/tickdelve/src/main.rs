//! The command line.

mod agent;
mod arguments;
mod browser;
mod commands;
mod flags;
mod lab;
mod local;
mod output;
mod terminal;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use commands::{
    admin, check, completions, describe, list, manual, new_pack, play, replay, scores, serve,
    transfer,
};
use flags::GlobalFlags;

/// A server's screens are made on one thread and freed on another, which the system's does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A roguelike in which time is visible. Without a command, it starts the game.
#[derive(Parser)]
#[command(name = "tickdelve", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Flags,
    #[command(flatten)]
    global: GlobalFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play, in this terminal or in a browser (the default)
    Play(play::Flags),
    /// List the content of one kind
    List(list::Flags),
    /// Explain a monster, an item or any other entry
    Describe(describe::Flags),
    /// Check the content, with any packs, for mistakes
    Check,
    /// Start a pack in a new folder
    NewPack(new_pack::Flags),
    /// Try content out in a game that can be changed and undone, and that reloads its packs
    Sandbox(commands::sandbox::Flags),
    /// Print the JSON Schema of a pack's files, for editors
    Schema,
    /// Draw every sprite with its name, and list what has none
    Sprites(commands::sprites::Flags),
    /// Rank the finished games
    Scores(scores::Flags),
    /// Sum up the finished games: wins, streaks and achievements
    Records,
    /// Copy the unfinished game to a file, for a server; this unranks it
    Export(transfer::Flags),
    /// Make a save from a server the unfinished game, unranked
    Import(transfer::Flags),
    /// Watch or verify a recording
    Replay(replay::Flags),
    /// Play through JSON lines, on standard input and output
    Agent(agent::Flags),
    /// Host the shared world, for browsers, SSH and bots
    Serve(serve::Flags),
    /// Look after a server: accounts, bans and backups
    Admin(admin::Flags),
    /// Measure the game: characters, fights and whole games
    Lab(lab::Flags),
    /// Print the script that completes commands in a shell
    Completions(completions::Flags),
    /// Write the manual pages into a folder
    Manual(manual::Flags),
}

fn main() -> ExitCode {
    let cli = match arguments::parse::<Cli>() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    if let Some(misuse) = cli.misuse() {
        Cli::command().error(ErrorKind::ArgumentConflict, misuse).exit();
    }
    match run(cli.command.unwrap_or(Command::Play(cli.play)), &cli.global) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => output::exit_status(&error),
    }
}

fn run(command: Command, global: &GlobalFlags) -> anyhow::Result<()> {
    match command {
        Command::Play(flags) => play::run(&flags, global),
        Command::List(flags) => list::run(&flags, global),
        Command::Describe(flags) => describe::run(&flags, global),
        Command::Check => check::run(global),

        Command::NewPack(flags) => new_pack::run(&flags, global),
        Command::Sandbox(flags) => commands::sandbox::run(&flags, global),
        Command::Records => commands::records::run(global),
        Command::Schema => output::json(&global.rules_with_art()?.json_schema()),
        Command::Sprites(flags) => commands::sprites::run(&flags, global),
        Command::Scores(flags) => scores::run(&flags, global),
        Command::Export(flags) => transfer::export(&flags, global),
        Command::Import(flags) => transfer::import(&flags, global),
        Command::Replay(flags) => replay::run(&flags, global),
        Command::Agent(flags) => agent::run(&flags, global),
        Command::Serve(flags) => serve::run(&flags, global),
        Command::Admin(flags) => admin::run(&flags, global),
        Command::Lab(flags) => lab::run(&flags, global),
        Command::Completions(flags) => completions::run(&flags, global, Cli::command()),
        Command::Manual(flags) => manual::run(&flags, global, Cli::command()),
    }
}

impl Cli {
    /// Flags that clap would accept and then drop without a word.
    fn misuse(&self) -> Option<&'static str> {
        let is_pack = |arg: &String| matches!(arg.split('=').next(), Some("--pack" | "--set"));
        let is_in_terminal = match &self.command {
            None => !self.play.front_end.web,
            Some(Command::Play(flags)) => !flags.front_end.web,
            Some(command) => matches!(command, Command::Sandbox(_)),
        };
        let args = std::env::args_os().map(|arg| arg.to_string_lossy().into_owned());
        let packs_typed = args.take_while(|arg| arg != "--").filter(is_pack).count();
        if self.command.is_some()
            && (self.play.asks_for_new_game()
                || self.play.front_end.plain
                || self.play.front_end.web)
        {
            Some("--seed, --plain, --web and the character flags go after the command")
        } else if self.global.json && is_in_terminal {
            Some("the game in the terminal has no JSON; `tickdelve agent` plays through JSON")
        } else if packs_typed > self.global.origins().len() {
            Some("give every --pack and --set on the same side of the command")
        } else {
            None
        }
    }
}
