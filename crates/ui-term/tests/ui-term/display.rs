//! Colours and characters are cut down to what a client can show.

use ratatui::style::Color;
use tickdelve_ui_term::{Capabilities, Colours, Encoder};

use crate::harness::{RICH, ROOM, TestClient, every_screen, text};

#[test]
fn sixteen_colours_use_only_the_basic_codes_and_hide_nothing() {
    for mut client in every_screen(Capabilities { colours: Colours::Sixteen, ..RICH }) {
        let buffer = client.draw(80, 24);
        assert!(buffer.content.iter().all(|cell| cell.fg != cell.bg));
        let codes = Encoder::default().encode(buffer);
        assert!(!codes.contains(";38;") && !codes.contains(";48;"));
    }
}

#[test]
fn without_colour_the_same_things_are_told() {
    let bare = every_screen(Capabilities { colours: Colours::None, ..RICH });
    for (mut bare, mut rich) in bare.zip(every_screen(RICH)) {
        let buffer = bare.draw(80, 24);
        assert!(
            buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        assert_eq!(text(&buffer), rich.screen());
    }
}

#[test]
fn ascii_has_a_stand_in_for_every_character_of_the_interface() {
    let ascii = every_screen(Capabilities { unicode: false, ..RICH });
    for (mut ascii, mut rich) in ascii.zip(every_screen(RICH)) {
        let screen = ascii.screen();
        assert!(screen.is_ascii(), "{screen}");
        assert_eq!(screen.matches('?').count(), rich.screen().matches('?').count(), "{screen}");
    }
}

#[test]
fn settings_override_what_was_detected() {
    let buffer =
        TestClient::with(ROOM, "human", "colours = 256\nglyphs = 'ascii'", RICH).draw(80, 24);
    assert!(buffer.content.iter().all(|cell| matches!(cell.fg, Color::Indexed(_))));
    assert!(text(&buffer).is_ascii());
}

#[test]
fn the_colour_blind_palette_shows_good_health_as_blue() {
    let mut client = TestClient::with(ROOM, "human", "palette = 'colour-blind'", RICH);
    let bar = client.find("■");
    let colour = client.draw(80, 24)[bar].fg;
    assert!(matches!(colour, Color::Rgb(red, green, blue) if blue > green && blue > red));
}
