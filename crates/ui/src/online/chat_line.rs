//! The line on which chat is typed. It leaves the game in view, since that does not wait.

use crate::host::server::{ChatChannel, ChatMessage};
use crate::input::Input;
use crate::key::Key;
use crate::screen::ChatInput;
use crate::text::one_line;

pub(crate) struct ChatLine {
    to: ChatChannel,
    pub(crate) text: String,
}

pub(crate) enum Typed {
    More,
    Dropped,
    Line(ChatChannel, String),
}

impl ChatLine {
    pub(crate) fn new(to: ChatChannel) -> Self {
        Self { to, text: String::new() }
    }

    pub(crate) fn handle(&mut self, input: Input) -> Typed {
        match input {
            Input::Key(Key::Enter) if !self.text.trim().is_empty() => {
                return Typed::Line(self.to, std::mem::take(&mut self.text));
            }
            Input::Key(Key::Enter | Key::Esc)
            | Input::Dismiss
            | Input::Choose(_)
            | Input::Button(_)
            | Input::Cell(_)
            | Input::Tap(_)
            | Input::Quick(_)
            | Input::Action(_)
            | Input::Creature(_)
            | Input::Inspect(_) => {
                return Typed::Dropped;
            }
            Input::SetField(text) => self.text = one_line(&text, ChatMessage::LONGEST),
            Input::Key(Key::Backspace) => drop(self.text.pop()),
            Input::Key(Key::Char(letter))
                if !letter.is_control() && self.text.chars().count() < ChatMessage::LONGEST =>
            {
                self.text.push(letter);
            }
            _ => {}
        }
        Typed::More
    }

    pub(crate) fn view(&self) -> ChatInput {
        let label = if self.to == ChatChannel::All { "Say" } else { "To the party" };
        ChatInput { label, text: self.text.clone() }
    }
}
