//! One player's preferences.

pub(crate) mod action;
mod file;
pub(crate) mod hotkeys;
mod keymap;

pub(crate) use keymap::Keymap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Colours,
    Glyphs,
    Palette,
    Animations,
    Mouse,
    Hints,
    Speech,
}

impl Preference {
    pub(crate) const ALL: [Self; 7] = [
        Self::Colours,
        Self::Glyphs,
        Self::Palette,
        Self::Animations,
        Self::Mouse,
        Self::Hints,
        Self::Speech,
    ];

    pub(crate) fn is_for_terminals(self) -> bool {
        matches!(self, Self::Colours | Self::Glyphs | Self::Mouse | Self::Speech)
    }

    /// Its name in the file, its values with the default first, and what it is for.
    pub(crate) fn facts(self) -> (&'static str, &'static [&'static str], &'static str) {
        const SWITCH: &[&str] = &["on", "off"];
        match self {
            Self::Colours => (
                "colours",
                &["auto", "true", "256", "16", "none"],
                "How many colours to use. Auto asks the terminal, and honours NO_COLOR.",
            ),
            Self::Glyphs => (
                "glyphs",
                &["auto", "unicode", "ascii"],
                "Which characters to draw with. Auto goes by the locale.",
            ),
            Self::Palette => (
                "palette",
                &["standard", "colour-blind"],
                "The colour-blind palette sets orange against blue, not red against green.",
            ),
            Self::Animations => ("animations", SWITCH, "Bolts and blasts. Any key skips them."),
            Self::Mouse => ("mouse", SWITCH, "Off leaves the mouse free to select text."),
            Self::Speech => (
                "speech",
                &["off", "on"],
                "For screen readers: menus, foes and the forecast are told in lines of text.",
            ),
            Self::Hints => ("hints", SWITCH, "Each hint appears once, when it first applies."),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// For each preference, the index of its value.
    chosen: [usize; Preference::ALL.len()],
    pub(crate) keys: Keymap,
    pub(crate) hotkeys: hotkeys::Hotkeys,
    pub(crate) seen_hints: Vec<String>,
    /// For the id of each lesson and puzzle that has been finished, the least that it has taken.
    pub(crate) solved: std::collections::BTreeMap<String, u64>,
}

impl Settings {
    pub fn uses_mouse(&self) -> bool {
        self.is_on(Preference::Mouse)
    }

    pub fn asks_for_speech(&self) -> bool {
        self.is_on(Preference::Speech)
    }

    pub fn value(&self, preference: Preference) -> &'static str {
        preference.facts().1[self.chosen[preference as usize]]
    }

    pub(crate) fn is_on(&self, preference: Preference) -> bool {
        self.value(preference) == "on"
    }

    pub fn is_colour_blind(&self) -> bool {
        self.value(Preference::Palette) == "colour-blind"
    }

    pub(crate) fn cycle(&mut self, preference: Preference) {
        let chosen = &mut self.chosen[preference as usize];
        *chosen = (*chosen + 1) % preference.facts().1.len();
    }
}
