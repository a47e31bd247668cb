//! Plays a recording in the terminal.

use anyhow::Result;
use tickdelve_store::{DataDir, Recording};
use tickdelve_ui_term::ReplayViewer;

use super::capabilities;
use super::console::{Console, Wake};
use crate::local::settings_file;

pub(crate) fn replay(dir: &DataDir, recording: Recording, first_scene: usize) -> Result<()> {
    let settings = settings_file::load(&dir.settings_file())?;
    show(&mut Console::open()?, &settings, recording, first_scene);
    Ok(())
}

pub(super) fn show(
    console: &mut Console,
    settings: &tickdelve_ui::Settings,
    mut recording: Recording,
    first_scene: usize,
) {
    let title = format!("{}, seed {}", recording.character(), recording.seed());
    let mut replay =
        ReplayViewer::new(title, recording.scene_count(), settings, capabilities::detect());
    replay.start_at(first_scene);

    loop {
        let scene = recording.scene(replay.position());
        console.show(settings.uses_mouse(), |buffer| replay.draw(&scene, buffer));
        match console.wait(replay.next_tick()) {
            Wake::TimeUp => replay.tick(),
            Wake::Input(input) => {
                if replay.handle(input).is_break() {
                    return;
                }
            }
            Wake::Closed => return,
        }
    }
}
