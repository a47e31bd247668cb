//! Whatever a terminal sends, the game takes it and draws. The first byte sets the screen's size.

#![no_main]

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tickdelve_fuzz::GAME;
use tickdelve_ui::{Request, Settings, Subject};
use tickdelve_ui_term::{Capabilities, Colours, Decoder, Terminal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&size, typed)) = bytes.split_first() else { return };
    let ((mut world, player), mut decoder) = (GAME.clone(), Decoder::default());
    let shown =
        Capabilities { colours: Colours::True, unicode: size % 2 == 0, plain: size % 7 == 0 };
    let mut client = Terminal::new(Settings::default(), shown);
    client.enter(world.view(player), &[]);
    let mut screen = Buffer::empty(Rect::new(0, 0, size.into(), u16::from(size) / 4));
    for input in typed.chunks(11).flat_map(|read| decoder.feed(read)).take(60) {
        if let Some(Request::Command(command)) =
            client.handle(Subject::Game(world.view(player)), input)
            && world.act(player, &command).is_ok()
        {
            client.observe(world.view(player));
        }
        client.draw(Subject::Game(world.view(player)), &mut screen);
        client.take_speech(Subject::Game(world.view(player)));
    }
});
