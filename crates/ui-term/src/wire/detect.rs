//! What a terminal can show, going by its environment.

use crate::{Capabilities, Colours};

/// Parts of `TERM` that promise true colour. `ssh` passes on `TERM`, but seldom `COLORTERM`.
const TRUE_COLOUR: [&str; 12] = [
    "24bit",
    "alacritty",
    "contour",
    "direct",
    "direct16",
    "direct2",
    "direct256",
    "foot",
    "ghostty",
    "kitty",
    "truecolor",
    "wezterm",
];
/// Terminals that have at least 256 colours, whether or not their name says so.
const INDEXED_COLOUR: [&str; 7] = ["gnome", "iterm2", "konsole", "mintty", "putty", "rio", "vte"];

impl Capabilities {
    pub fn detect(environment: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| environment(name).unwrap_or_default().to_lowercase();
        let term = variable("TERM");
        let names = |words: &[&str]| term.split(['-', '.', '+']).any(|part| words.contains(&part));
        // DEC's terminals, from the vt52 to the vt525.
        let is_dec = term.strip_prefix("vt").is_some_and(|rest| rest.starts_with(char::is_numeric));
        let is_monochrome = names(&["m", "mono"]) || is_dec && !term.contains("color");
        let colours = if !variable("NO_COLOR").is_empty() || is_monochrome {
            Colours::None
        } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit") || names(&TRUE_COLOUR) {
            Colours::True
        } else if term.contains("256") || names(&INDEXED_COLOUR) && !names(&["16color"]) {
            Colours::Indexed
        } else {
            Colours::Sixteen
        };
        let locales = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable);
        let locale = locales.into_iter().find(|locale| !locale.is_empty()).unwrap_or_default();
        Self { colours, unicode: locale.replace('-', "").contains("utf8"), plain: term == "dumb" }
    }
}
