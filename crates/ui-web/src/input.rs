//! What a page sends.

use serde::Deserialize;
use tickdelve_ui::{Action, Client, Input, Key, Target};
use tickdelve_worldgen::Pos;

/// No map is nearly this large.
const FURTHEST_CELL: i16 = 255;

#[derive(Debug)]
pub enum FromPage {
    Input(PageInput),
    /// The answer to the beat with this number.
    Beat(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageInput {
    pub input: Input,
    /// The dialog that was open on the page, for an input that is meant only for that.
    dialog: Option<u64>,
}

#[derive(Deserialize)]
struct Message {
    dialog: Option<u64>,
    #[serde(flatten)]
    sent: Sent,
}

/// Keys and actions go by their names in the settings file.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sent {
    Key(String),
    Button(String),
    Action(String),
    Paste(String),
    Field(String),
    Quick(String),
    Choose(usize),
    Select(usize),
    Cell(Pos),
    Tap(Pos),
    Creature(Pos),
    Inspect(Pos),
    Point(Option<Target>),
    Seek(usize),
    Beat(u64),
}

impl FromPage {
    pub fn parse(text: &str) -> Option<Self> {
        let Message { dialog, sent } = serde_json::from_str(text).ok()?;
        let on_map = |pos: Pos| {
            [pos.x, pos.y].iter().all(|at| (0..=FURTHEST_CELL).contains(at)).then_some(pos)
        };
        let input = match sent {
            Sent::Beat(number) => return Some(Self::Beat(number)),
            Sent::Key(name) => Input::Key(Key::parse(&name)?),
            Sent::Button(name) => Input::Button(Key::parse(&name)?),
            Sent::Action(id) => Input::Action(Action::from_id(&id)?),
            Sent::Paste(text) => Input::Paste(text),
            Sent::Field(text) => Input::SetField(text),
            Sent::Quick(name) => Input::Quick(name),
            Sent::Choose(number) => Input::Choose(number),
            Sent::Select(number) => Input::Select(number),
            Sent::Cell(pos) => Input::Cell(on_map(pos)?),
            Sent::Tap(pos) => Input::Tap(on_map(pos)?),
            Sent::Creature(pos) => Input::Creature(on_map(pos)?),
            Sent::Inspect(pos) => Input::Inspect(on_map(pos)?),
            Sent::Point(Some(Target::Cell(pos))) => Input::Point(Some(Target::Cell(on_map(pos)?))),
            Sent::Point(target) => Input::Point(target),
            Sent::Seek(permille) => Input::Seek { part: permille, whole: 1000 },
        };
        Some(Self::Input(PageInput { input, dialog }))
    }
}

impl From<Input> for PageInput {
    fn from(input: Input) -> Self {
        Self { input, dialog: None }
    }
}

impl PageInput {
    /// A click that was meant for one screen must not land on another.
    pub fn if_still_meant(self, client: &Client) -> Option<Input> {
        self.dialog.is_none_or(|id| id == client.dialog_id()).then_some(self.input)
    }
}
