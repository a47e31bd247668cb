//! The colours of the interface.

use ratatui::style::Color;
use tickdelve_rules::Colour;
use tickdelve_ui::text::Ink;

pub(crate) const BACKGROUND: Color = Color::Rgb(11, 11, 15);
pub(crate) const PANEL: Color = Color::Rgb(24, 24, 33);
pub(crate) const SELECTED: Color = Color::Rgb(48, 48, 68);
pub(crate) const RULE: Color = Color::Rgb(78, 76, 90);
pub(crate) const FAINT: Color = Color::Rgb(142, 140, 150);
/// What is of no use, or not on offer.
pub(crate) const DISABLED: Color = Color::Rgb(108, 106, 116);
pub(crate) const TEXT: Color = Color::Rgb(206, 202, 194);
pub(crate) const BRIGHT: Color = Color::Rgb(250, 246, 236);
pub(crate) const ACCENT: Color = Color::Rgb(228, 182, 88);
pub(crate) const GOOD: Color = Color::Rgb(118, 204, 112);
pub(crate) const WARNING: Color = Color::Rgb(248, 208, 84);
pub(crate) const DANGER: Color = Color::Rgb(250, 148, 64);
pub(crate) const DEADLY: Color = Color::Rgb(255, 84, 212);
pub(crate) const BAD: Color = Color::Rgb(246, 96, 84);
pub(crate) const MANA: Color = Color::Rgb(100, 140, 246);
pub(crate) const TIME: Color = Color::Rgb(110, 208, 220);
/// Backgrounds on the map.
pub(crate) const THREATENED: Color = Color::Rgb(120, 24, 24);
pub(crate) const AIMED: Color = Color::Rgb(24, 88, 104);
pub(crate) const LAMPLIGHT: Color = Color::Rgb(34, 30, 26);
/// What remembered things fade toward.
pub(crate) const MEMORY: Color = Color::Rgb(62, 70, 100);

pub(crate) fn of(Colour(red, green, blue): Colour) -> Color {
    Color::Rgb(red, green, blue)
}

pub(crate) fn of_ink(ink: Ink) -> Color {
    match ink {
        Ink::Plain => TEXT,
        Ink::Faint => FAINT,
        Ink::Disabled => DISABLED,
        Ink::Bright => BRIGHT,
        Ink::Accent => ACCENT,
        Ink::Good => GOOD,
        Ink::Warning => WARNING,
        Ink::Danger => DANGER,
        Ink::Bad => BAD,
        Ink::Deadly => DEADLY,
        Ink::Mana => MANA,
        Ink::Time => TIME,
        Ink::Content(colour) => of(colour),
        Ink::Name(colour) => blend(of(colour), BRIGHT, 25),
    }
}

/// The same hue, at this many percent of its brightness.
pub(crate) fn lit(colour: Color, percent: i32) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let percent = percent.min(25_500 / i32::from(red.max(green).max(blue).max(1)));
    let scale = |channel: u8| (i32::from(channel) * percent / 100) as u8;
    Color::Rgb(scale(red), scale(green), scale(blue))
}

/// `from`, moved this many percent of the way to `to`.
pub(crate) fn blend(from: Color, to: Color, percent: i32) -> Color {
    let (Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) = (from, to) else { return from };
    let mix = |from: u8, to: u8| {
        (i32::from(from) + (i32::from(to) - i32::from(from)) * percent.clamp(0, 100) / 100) as u8
    };
    Color::Rgb(mix(r, red), mix(g, green), mix(b, blue))
}
