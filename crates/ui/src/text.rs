//! Text that is styled by what it means. Each front end chooses the colours.

use std::fmt;
use std::ops::{Add, AddAssign};

use compact_str::CompactString;
use serde::{Serialize, Serializer};
use smallvec::{SmallVec, smallvec};
use tickdelve_rules::schema::Tone;
use tickdelve_rules::{Colour, ContentKind, HasTable, Id, Rules};
use tickdelve_sim::MessageTone;

use crate::picture::Picture;

/// How the game reaches the player. Instructions are worded for it.
#[derive(Clone, Copy)]
pub(crate) enum Medium {
    Terminal,
    Browser,
    Speech,
}

/// What a piece of text means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ink {
    Plain,
    /// Labels, and other things of second rank.
    Faint,
    /// What is of no use, or not on offer.
    Disabled,
    Bright,
    /// Keys, titles and treasure.
    Accent,
    Good,
    Warning,
    /// Between a warning and bad news.
    Danger,
    Bad,
    /// Worse than bad: death is likely.
    Deadly,
    Mana,
    Time,
    /// The colour that the content gives a thing.
    #[serde(untagged)]
    Content(Colour),
    /// The same, for a name that has to be easy to read within a sentence.
    #[serde(untagged)]
    Name(Colour),
}

impl Ink {
    pub(crate) fn of_message(tone: MessageTone) -> Self {
        match tone {
            MessageTone::Quiet => Self::Faint,
            MessageTone::Plain => Self::Plain,
            MessageTone::Good => Self::Good,
            MessageTone::Warning => Self::Warning,
            MessageTone::Bad => Self::Bad,
        }
    }

    pub(crate) fn of_tone(tone: Tone) -> Self {
        match tone {
            Tone::Good => Self::Good,
            Tone::Neutral => Self::Warning,
            Tone::Bad => Self::Bad,
        }
    }

    pub(crate) fn of_health(hp: i32, most: i32) -> Self {
        match i64::from(hp) * 100 / i64::from(most.max(1)) {
            ..=30 => Self::Bad,
            31..=60 => Self::Warning,
            _ => Self::Good,
        }
    }
}

/// An amount out of a maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bar {
    pub value: i32,
    /// How much of `value` the next action could take.
    pub at_risk: i32,
    pub most: i32,
    pub ink: Ink,
}

impl Bar {
    pub(crate) fn health(hp: i32, most: i32) -> Self {
        Self { value: hp, at_risk: 0, most, ink: Ink::of_health(hp, most) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Words {
        /// Most are short, and so need no allocation.
        text: CompactString,
        ink: Ink,
        is_bold: bool,
    },
    /// `length` is about how many letters long it should be.
    Bar { bar: Bar, length: u16 },
    /// The picture of an entry of the content, which goes before its name.
    Icon { picture: Box<Picture>, ink: Ink },
    /// The same, but a terminal leaves it out.
    Picture(Box<Picture>),
}

/// Words are by far the commonest, and are written as `[text, ink]` or `[text, ink, "bold"]`.
impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Words { text, ink, is_bold: false } => (text, ink).serialize(serializer),
            Self::Words { text, ink, is_bold: true } => (text, ink, "bold").serialize(serializer),
            Self::Bar { bar, .. } => bar.serialize(serializer),
            Self::Icon { picture, .. } | Self::Picture(picture) => picture.serialize(serializer),
        }
    }
}

impl From<Picture> for Span {
    fn from(picture: Picture) -> Self {
        Self::Picture(Box::new(picture))
    }
}

impl Span {
    pub(crate) fn bold(mut self) -> Self {
        if let Self::Words { is_bold, .. } = &mut self {
            *is_bold = true;
        }
        self
    }
}

/// One paragraph. As a string, it is only its words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Text {
    /// Most texts have one or two, and so need no allocation.
    pub spans: SmallVec<[Span; 2]>,
}

impl Text {
    pub fn is_empty(&self) -> bool {
        self.spans.iter().all(|span| matches!(span, Span::Words { text, .. } if text.is_empty()))
    }

    /// The same words and pictures, as something that is no longer on offer.
    pub(crate) fn disabled(mut self) -> Self {
        for span in &mut self.spans {
            match span {
                Span::Words { ink, is_bold, .. } => (*ink, *is_bold) = (Ink::Disabled, false),
                Span::Icon { ink, .. } | Span::Bar { bar: Bar { ink, .. }, .. } => {
                    *ink = Ink::Disabled
                }
                Span::Picture(_) => {}
            }
        }
        self
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words { text, .. } => f.write_str(text),
            Self::Bar { .. } | Self::Icon { .. } | Self::Picture(_) => Ok(()),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|span| span.fmt(f))
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Self {
        Self { spans: smallvec![span] }
    }
}

impl FromIterator<Span> for Text {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        Self { spans: spans.into_iter().collect() }
    }
}

impl Extend<Span> for Text {
    fn extend<I: IntoIterator<Item = Span>>(&mut self, spans: I) {
        self.spans.extend(spans);
    }
}

impl<T: Into<Self>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        self.spans.extend(more.into().spans);
    }
}

impl<T: Into<Self>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl<T: Into<Text>> Add<T> for Span {
    type Output = Text;

    fn add(self, more: T) -> Text {
        Text::from(self) + more
    }
}

pub(crate) fn tint(text: impl Into<CompactString>, ink: Ink) -> Span {
    Span::Words { text: text.into(), ink, is_bold: false }
}

pub(crate) fn picture<T: ContentKind>(rules: &Rules, id: Id<T>) -> Span
where
    Rules: HasTable<T>,
{
    Picture::of(rules, id).into()
}

pub(crate) fn plain(text: impl Into<CompactString>) -> Span {
    tint(text, Ink::Plain)
}

pub(crate) fn faint(text: impl Into<CompactString>) -> Span {
    tint(text, Ink::Faint)
}

pub(crate) fn strong(text: impl Into<CompactString>) -> Span {
    tint(text, Ink::Bright).bold()
}

pub(crate) fn bar(value: i32, at_risk: i32, most: i32, length: u16, ink: Ink) -> Text {
    Span::Bar { bar: Bar { value, at_risk, most, ink }, length }.into()
}

/// The parts that are not empty, with a separator between them.
pub(crate) fn joined(parts: impl IntoIterator<Item = Text>, separator: &'static str) -> Text {
    let mut line = Text::default();
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        if !line.spans.is_empty() {
            line += faint(separator);
        }
        line += part;
    }
    line
}

/// A count of aut, in turns.
pub fn turns(aut: u64) -> String {
    format!("{}.{}", aut / 10, aut % 10)
}

/// At most `limit` characters of it, with a space for each control code.
pub(crate) fn one_line(text: &str, limit: usize) -> String {
    text.chars().take(limit).map(|sign| if sign.is_control() { ' ' } else { sign }).collect()
}
