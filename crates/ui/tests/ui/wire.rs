//! The bytes of terminals.

use ratatui::layout::Position;
use tickdelve_rules::Rng;
use tickdelve_ui::{Decoder, Encoder, Input, Key};

use crate::table::{ROOM, Table};

#[test]
fn each_keypad_encoding_moves_the_same_way() {
    let ways: [((i32, i32), &[&str]); 4] = [
        ((0, -1), &["k", "8", "\x1b[A", "\x1bOA", "\x1bOx"]),
        ((-1, -1), &["y", "7", "\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\x1bOw"]),
        ((1, 1), &["n", "3", "\x1b[6~", "\x1bOs"]),
        ((7, 0), &["L", "\x1b[1;2C", "\x1bO2C", "\x1b[c"]),
    ];
    for (delta, encodings) in ways {
        for keys in encodings {
            let mut table = Table::new(ROOM);
            let pos = table.press(keys).view().pos();
            assert_eq!(table.arena.mark('@').delta_to(pos), delta, "{keys:?}");
        }
    }
    for middle in ["5", "\x1b[E", "\x1b[G", "\x1bOE", "\x1bOu"] {
        assert_eq!(Decoder::default().feed(middle.as_bytes()), [Input::Key(Key::Char('5'))]);
    }
}

#[test]
fn a_sequence_may_arrive_in_pieces() {
    let mut decoder = Decoder::default();
    let pieces: [&[u8]; 4] = [b"\x1b[<0;1", b"2;3M\x1b[<0;12;3m\xc3", b"\xa9\xff", b"\x1b\x1b"];
    let inputs: Vec<_> = pieces.iter().flat_map(|piece| decoder.feed(piece)).collect();
    let keys = [Key::Char('é'), Key::Esc, Key::Esc].map(Input::Key);
    assert_eq!((inputs[0], &inputs[1..]), (Input::Click(Position::new(11, 2)), &keys[..]));
}

#[test]
fn each_encoding_of_a_click_is_the_same_click_and_no_key() {
    for click in ["\x1b[<0;49;3M\x1b[<0;49;3m", "\x1b[32;49;3M\x1b[35;49;3M", "\x1b[M Q#\x1b[M#Q#"]
    {
        let inputs = Decoder::default().feed(click.as_bytes());
        assert_eq!(inputs, [Input::Click(Position::new(48, 2))], "{click:?}");
    }
}

#[test]
fn noise_does_not_jam_the_decoder() {
    let (mut decoder, mut rng) = (Decoder::default(), Rng::new(1));
    let alphabet = b"\x1b\x1b[[O<;019~MA\xc3\xf0\x80\0";
    for _ in 0..20_000 {
        decoder.feed(&[(); 3].map(|()| alphabet[rng.index(alphabet.len())]));
    }
    assert_eq!(decoder.feed(b"xxxxx").last(), Some(&Input::Key(Key::Char('x'))));
}

#[test]
fn only_what_changed_is_sent() {
    let (mut table, mut encoder) = (Table::new(ROOM), Encoder::default());
    let whole = encoder.encode(table.draw(80, 24)).len();
    assert_eq!(encoder.encode(table.draw(80, 24)), "");
    assert!((1..whole / 2).contains(&encoder.encode(table.press(".").draw(80, 24)).len()));
}
