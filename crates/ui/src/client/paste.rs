//! Pasted text goes into the open text field, and nowhere else.

use crate::client::Client;
use crate::host::Subject;
use crate::host::server::ChatMessage;
use crate::notice::Notice;

impl Client {
    pub(super) fn paste(&mut self, subject: Subject<'_>, text: &str) -> Result<(), Notice> {
        if let Some(chat_line) = self.online.as_mut().and_then(|online| online.chat_line.as_mut()) {
            return append(&mut chat_line.text, ChatMessage::LONGEST, text);
        }
        let limit = self.top_dialog(subject).and_then(|dialog| dialog.field_limit());
        let limit = limit.ok_or(Notice::PasteWithoutField)?;
        append(self.top_state().edit_field(), limit, text)
    }
}

/// All of `text` or none of it, since part of a seed is another seed.
fn append(field: &mut String, limit: usize, text: &str) -> Result<(), Notice> {
    let text = text.replace("\r\n", "\n");
    // A line is often copied together with its end.
    let text = text.strip_suffix(['\r', '\n']).unwrap_or(&text);
    if field.chars().count() + text.chars().count() > limit {
        return Err(Notice::PasteTooLong(limit));
    }
    field.push_str(&text.replace(char::is_control, " "));
    Ok(())
}
