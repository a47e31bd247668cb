//! The bytes of terminals.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tickdelve_rules::Rng;
use tickdelve_ui::Key;
use tickdelve_ui_term::{Capabilities, Colours, Decoder, Encoder, TerminalInput};

use crate::harness::{ROOM, TestClient};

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
            let mut client = TestClient::new(ROOM);
            let pos = client.press(keys).view().pos();
            assert_eq!(client.arena.mark('@').delta_to(pos), delta, "{keys:?}");
        }
    }
    for middle in ["5", "\x1b[E", "\x1b[G", "\x1bOE", "\x1bOu"] {
        assert_eq!(
            Decoder::default().feed(middle.as_bytes()),
            [TerminalInput::Key(Key::Char('5'))]
        );
    }
}

#[test]
fn a_sequence_may_arrive_in_pieces() {
    let mut decoder = Decoder::default();
    let pieces: [&[u8]; 4] = [b"\x1b[<0;1", b"2;3M\x1b[<0;12;3m\xc3", b"\xa9\xff", b"\x1b\x1b"];
    let inputs: Vec<_> = pieces.iter().flat_map(|piece| decoder.feed(piece)).collect();
    let keys = [Key::Char('é'), Key::Esc, Key::Esc].map(TerminalInput::Key);
    assert_eq!(
        (&inputs[0], &inputs[1..]),
        (&TerminalInput::Click(Position::new(11, 2)), &keys[..])
    );
}

#[test]
fn each_encoding_of_a_click_is_the_same_click_and_no_key() {
    for click in ["\x1b[<0;49;3M\x1b[<0;49;3m", "\x1b[32;49;3M\x1b[35;49;3M", "\x1b[M Q#\x1b[M#Q#"]
    {
        let inputs = Decoder::default().feed(click.as_bytes());
        assert_eq!(inputs, [TerminalInput::Click(Position::new(48, 2))], "{click:?}");
    }
}

#[test]
fn noise_does_not_jam_the_decoder() {
    let (mut decoder, mut rng) = (Decoder::default(), Rng::new(1));
    let alphabet = b"\x1b\x1b[[O<;019~MA\xc3\xf0\x80\0";
    for _ in 0..20_000 {
        decoder.feed(&[(); 3].map(|()| alphabet[rng.index(alphabet.len())]));
    }
    assert_eq!(decoder.feed(b"xxxxx").last(), Some(&TerminalInput::Key(Key::Char('x'))));
}

#[test]
fn only_what_changed_is_sent() {
    let (mut client, mut encoder) = (TestClient::new(ROOM), Encoder::default());
    let whole = encoder.encode(client.draw(80, 24)).len();
    assert_eq!(encoder.encode(client.draw(80, 24)), "");
    assert!((1..whole / 2).contains(&encoder.encode(client.press(".").draw(80, 24)).len()));
}

#[test]
fn a_sequence_that_is_never_finished_takes_no_later_key() {
    let key = |letter| TerminalInput::Key(Key::Char(letter));
    let starts: [(&[u8], &[TerminalInput]); 8] = [
        (b"\x1bO", &[TerminalInput::Key(Key::Esc), key('O')]),
        (b"\x1b[", &[TerminalInput::Key(Key::Esc), key('[')]),
        (b"\x1b[[", &[]),
        (b"\x1b[1;", &[]),
        (b"\x1b[M ", &[]),
        (b"\x1b[<0;3", &[]),
        (b"\xe2\x82", &[]),
        (b"\x1b[200~lost\x1b[20", &[TerminalInput::Paste("lost".into())]),
    ];
    for (start, typed) in starts {
        let mut decoder = Decoder::default();
        assert!(decoder.feed(start).is_empty() && decoder.timeout().is_some(), "{start:?}");
        assert_eq!(decoder.flush(), typed);
        assert_eq!((decoder.feed(b"c"), decoder.timeout()), (vec![key('c')], None));
    }
    let mut decoder = Decoder::default();
    assert_eq!(decoder.feed(b"\x1b[1\x1b[A"), decoder.feed(b"\x1b[A"));
}

#[test]
fn a_paste_is_one_input_wherever_the_reads_divide_it() {
    let bytes = "\x1b[200~é\r\x1b[A\x1b[201\x03\x1b[201~.".as_bytes();
    let expected =
        [TerminalInput::Paste("é\r\x1b[A\x1b[201\x03".into()), TerminalInput::Key(Key::Char('.'))];
    for cut in 0..bytes.len() {
        let mut decoder = Decoder::default();
        let inputs = [decoder.feed(&bytes[..cut]), decoder.feed(&bytes[cut..])].concat();
        // An escape by itself has already been given as the Esc key.
        assert_eq!(inputs[usize::from(cut == 1)..], expected, "cut at {cut}");
    }
}

#[test]
fn only_the_start_of_a_huge_paste_is_kept() {
    let mut decoder = Decoder::default();
    decoder.feed(b"\x1b[200~");
    assert!((0..100).all(|_| decoder.feed(&[b'q'; 4096]).is_empty()));
    assert_eq!(decoder.feed(b"\x1b[201~"), [TerminalInput::Paste("q".repeat(4096))]);
}

#[test]
fn no_cell_is_sent_as_a_control_code() {
    let mut buffer = Buffer::with_lines(["a....b"]);
    for (x, code) in (1..).zip(['\x1b', '\u{9b}', '\x07', '\x7f']) {
        buffer[(x, 0)].set_char(code);
    }
    let codes = Encoder::default().encode(buffer);
    assert!(codes.ends_with("a????b"), "{codes:?}");
}

#[test]
fn a_terminal_is_known_by_its_name_alone() {
    let cases = [
        (Colours::None, "vt52 vt100 vt220 vt320-w xterm-mono linux-m"),
        (Colours::Sixteen, "xterm linux screen rxvt-unicode konsole-16color"),
        (Colours::Indexed, "vte-256color vte vte-2018 xterm-256color screen.xterm-256color putty"),
        (Colours::True, "xterm-kitty alacritty xterm-ghostty foot foot-extra wezterm vte-direct"),
    ];
    for (colours, terms) in cases {
        for term in terms.split(' ') {
            let shown = Capabilities::detect(|name| (name == "TERM").then(|| term.to_owned()));
            assert_eq!(shown.colours, colours, "{term}");
        }
    }
}

#[test]
fn without_marks_a_burst_of_text_is_a_paste_to_its_end() {
    let mut decoder = Decoder::without_paste_marks();
    assert_eq!(decoder.feed("\x1b[A".repeat(10).as_bytes()).len(), 10);
    assert!(decoder.feed(b"a sentence of some length").is_empty() && decoder.feed(b".").is_empty());
    assert_eq!(decoder.flush(), [TerminalInput::Paste("a sentence of some length.".into())]);
    assert_eq!(decoder.feed(b"qa"), ['q', 'a'].map(|letter| TerminalInput::Key(Key::Char(letter))));
}
