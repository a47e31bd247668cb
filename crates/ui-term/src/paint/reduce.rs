//! Reduces a drawn screen to the colours and characters that one client can show.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use tickdelve_ui::{Preference, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    True,
    Indexed,
    Sixteen,
    None,
}

/// What a client can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub colours: Colours,
    pub unicode: bool,
    /// Only lines of text, one after another.
    pub plain: bool,
}

impl Capabilities {
    /// These, but for what the player has chosen.
    pub(crate) fn with_choices(self, settings: &Settings) -> Self {
        let colours = match settings.value(Preference::Colours) {
            "true" => Colours::True,
            "256" => Colours::Indexed,
            "16" => Colours::Sixteen,
            "none" => Colours::None,
            _ => self.colours,
        };
        let unicode = match settings.value(Preference::Glyphs) {
            "auto" => self.unicode,
            glyphs => glyphs == "unicode",
        };
        Self { colours, unicode, ..self }
    }
}

/// In the order of their escape codes.
pub const SIXTEEN: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

type Rgb = [i32; 3];

pub(crate) fn reduce(buffer: &mut Buffer, shown: Capabilities, colour_blind: bool) {
    if shown.colours == Colours::True && shown.unicode && !colour_blind {
        return;
    }

    let channels = |colour: Color| {
        let Color::Rgb(red, green, blue) = colour else { return [0; 3] };
        let rgb = [red, green, blue].map(i32::from);
        if colour_blind { without_red_against_green(rgb) } else { rgb }
    };
    // Most cells have the colours of the one before.
    let mut last = None;
    for cell in &mut buffer.content {
        let (fg, bg) = (channels(cell.fg), channels(cell.bg));
        let drawn = (cell.fg, cell.bg);
        (cell.fg, cell.bg) = match shown.colours {
            Colours::Indexed | Colours::Sixteen
                if let Some((before, reduced)) = last
                    && before == drawn =>
            {
                reduced
            }
            Colours::True => (true_colour(fg), true_colour(bg)),
            Colours::Indexed => (indexed(fg), indexed(bg)),
            Colours::Sixteen => sixteen(fg, bg),
            Colours::None => {
                cell.modifier.set(Modifier::DIM, brightness(fg) < 125);
                (Color::Reset, Color::Reset)
            }
        };
        last = Some((drawn, (cell.fg, cell.bg)));
        if !shown.unicode && !cell.symbol().is_ascii() {
            cell.set_char(ascii(cell.symbol()));
        }
    }
}

/// Moves what differs between red and green into blue: greens go sky blue, and reds orange.
fn without_red_against_green([red, green, blue]: Rgb) -> Rgb {
    let lean = green - red;
    let shifted = if lean > 0 {
        [red, green - lean / 4, blue + lean * 3 / 2]
    } else {
        [red, green - lean / 5, blue + lean / 2]
    };
    shifted.map(|channel| channel.clamp(0, 255))
}

fn brightness([red, green, blue]: Rgb) -> i32 {
    red.max(green).max(blue)
}

fn true_colour([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red as u8, green as u8, blue as u8)
}

/// The nearer of the colour cube's best and the grey ramp's.
fn indexed(rgb: Rgb) -> Color {
    let steps = rgb.map(|channel| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) });
    let cube = steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step });
    let grey = ((rgb.iter().sum::<i32>() / 3 - 3) / 10).clamp(0, 23);
    let error = |other: Rgb| rgb.iter().zip(other).map(|(a, b)| (a - b).pow(2)).sum::<i32>();
    Color::Indexed(if error(cube) < error([8 + 10 * grey; 3]) {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    } else {
        232 + grey
    } as u8)
}

/// By hue, since the nearest of so few colours would be grey for most. The two always differ.
fn sixteen(fg: Rgb, bg: Rgb) -> (Color, Color) {
    let back = if brightness(bg) < 90 { 0 } else { hue(bg).unwrap_or(0) };
    let front = match (hue(fg), brightness(fg)) {
        (_, ..125) | (None, ..135) => 8,
        (None, ..225) => 7,
        (None, _) => 15,
        // The darker blue is all but unreadable on black.
        (Some(hue), light) if light >= 200 || hue == 4 && light >= 160 => hue + 8,
        (Some(hue), _) => hue,
    };
    (SIXTEEN[if back > 0 && front <= 8 { 15 } else { front }], SIXTEEN[back])
}

/// One of the six hues, with a bit each for red, green and blue. `None` for a grey.
fn hue(rgb: Rgb) -> Option<usize> {
    let (most, least) = (brightness(rgb), rgb[0].min(rgb[1]).min(rgb[2]));
    let bits = (0..3).filter(|&channel| rgb[channel] * 2 > most + least);
    ((most - least) * 4 > most).then(|| bits.map(|channel| 1 << channel).sum())
}

fn ascii(symbol: &str) -> char {
    match symbol {
        "─" | "·" => '-',
        "│" => '|',
        "╭" | "╮" | "╰" | "╯" => '+',
        "■" => '=',
        "█" | "▀" | "▄" => '#',
        "×" => 'x',
        "•" => '*',
        "▸" | "→" => '>',
        "▲" => '^',
        "▼" => 'v',
        "…" => '~',
        _ => '?',
    }
}
