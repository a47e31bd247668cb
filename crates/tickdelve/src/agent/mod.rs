//! `agent`: the game as JSON lines, for bots, research and tests.

mod session;

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use session::Session;
use tickdelve_agent::Request;
use tickdelve_sim::World;
use tickdelve_store::{Recorder, read_save};
use tickdelve_worldgen::Seed;

use crate::flags::{CharacterFlags, GlobalFlags, parse_seed, random_seed};
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    /// A whole number or any text, which settles the dungeon
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    character: CharacterFlags,
    #[command(flatten)]
    mode: crate::flags::ModeFlags,
    /// Write a recording of the game to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "seed", "record", "scenario", "challenges", "species", "background", "level", "skills", "wield", "wear", "meters",
    ])]
    load: Option<PathBuf>,
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let mut session = open(flags, global)?;
    let record = |session: &mut Session| {
        flags.record.as_ref().map_or(Ok(()), |path| session.write_recording(path))
    };
    // Once now, so that a path that cannot be written is found before the game is played.
    record(&mut session)?;
    let talked = converse(&mut session, record);
    record(&mut session)?;
    talked
}

fn open(flags: &Flags, global: &GlobalFlags) -> Result<Session> {
    let rules = global.rules()?;
    if let Some(path) = &flags.load {
        let (world, player) = read_save(path, rules)?;
        return Ok(Session::new(world, player, None));
    }
    let build =
        flags.mode.apply(&rules, flags.character.build(&rules)?, flags.character.is_given())?;
    let seed = flags.seed.clone().unwrap_or_else(random_seed);
    let (world, player) = World::solo(rules, seed, &build)?;
    let recorder = flags.record.is_some().then(|| Recorder::new(&world, player, &build));
    Ok(Session::new(world, player, recorder))
}

fn converse(session: &mut Session, record: impl Fn(&mut Session) -> Result<()>) -> Result<()> {
    output::json(&session.greeting())?;
    let mut input = io::stdin().lock();
    while let Some(request) = Request::read(&mut input).context("cannot read standard input")? {
        let was_over = session.is_over();
        let reply = session.answer(request);
        if session.is_over() && !was_over {
            // A program may kill this one as soon as it reads of the end. If this write fails, the
            // one at the end of the input tries again and reports it.
            let _ = record(session);
        }
        output::json(&reply)?;
    }
    Ok(())
}
