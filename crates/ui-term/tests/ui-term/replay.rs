//! Playing a recording.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tickdelve_sim::{Message, MessageTone, RecordedFrame};
use tickdelve_ui::Settings;
use tickdelve_ui_term::{Decoder, ReplayViewer};

use crate::harness::{RICH, text};

fn replay() -> ReplayViewer {
    ReplayViewer::new("A game".to_owned(), 101, &Settings::default(), RICH)
}

#[test]
fn it_plays_pauses_and_seeks() {
    let mut replay = replay();
    replay.tick();
    let mut after = |keys: &str| {
        for input in Decoder::default().feed(keys.as_bytes()) {
            assert!(replay.handle(input).is_continue());
        }
        (replay.position(), replay.next_tick().map(|tick| tick.as_millis()))
    };
    assert_eq!(after(""), (1, Some(100)));
    assert_eq!(after("-"), (1, Some(200)));
    assert_eq!(after(" 5"), (50, None));
    assert_eq!(after("ll<"), (47, None));
    assert_eq!(after("\x1b[F "), (100, None));
}

#[test]
fn a_scene_is_drawn_at_any_size_and_never_as_control_codes() {
    let message = Message { text: "\x1b[2JBoo".to_owned(), tone: MessageTone::Plain };
    let scene = RecordedFrame { messages: vec![message], hp: i32::MIN, ..RecordedFrame::default() };
    for (width, height) in [(1, 1), (2, 3), (7, 2), (80, 24), (300, 100)] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        replay().draw(&scene, &mut buffer);
        let screen = text(&buffer);
        assert!(!screen.contains('\x1b') && screen.contains("Boo") == (width >= 80));
    }
}
