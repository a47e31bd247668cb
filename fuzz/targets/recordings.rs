//! A recording is refused, or shows its scenes and comes to a verdict.

#![no_main]

use std::sync::LazyLock;

use tickdelve_fuzz::{Edit, Parts, RULES};
use tickdelve_sim::{Build, Command, World};
use tickdelve_store::{Recorder, Recording};

static RECORDING: LazyLock<Parts> = LazyLock::new(|| {
    let build = Build::standard(&RULES);
    let (mut world, player) = World::solo(RULES.clone(), 1.into(), &build).expect("it may start");
    let mut recorder = Recorder::new(&world, player, &build);
    for command in [Command::Explore { force: true }, Command::Wait].iter().cycle().take(12) {
        if world.act(player, command).is_ok() {
            recorder.record(&world, command);
        }
    }
    Parts::of(recorder.bytes(&world))
});

libfuzzer_sys::fuzz_target!(|edits: Vec<Edit>| {
    let Ok(mut recording) = Recording::decode(RECORDING.forge(&edits)) else { return };
    for index in [0, 5, usize::MAX] {
        let scene = recording.scene(index);
        scene.tile(scene.pos);
    }
    recording.verify(RULES.clone());
});
