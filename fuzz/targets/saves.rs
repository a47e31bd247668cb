//! A save is refused, or plays on.

#![no_main]

use std::sync::LazyLock;

use tickdelve_fuzz::{Edit, GAME, Parts, RULES, play_on};
use tickdelve_store::HostedRun;

static SAVE: LazyLock<Parts> = LazyLock::new(|| {
    let (world, player) = GAME.clone();
    Parts::of(
        &HostedRun { world, player, started: 0, unranked: false }.to_save().expect("it saves"),
    )
});

libfuzzer_sys::fuzz_target!(|edits: Vec<Edit>| {
    if let Ok(mut run) = HostedRun::from_save(SAVE.forge(&edits), RULES.clone()) {
        play_on(&mut run.world, run.player);
    }
});
