//! TOML as editors save it and as people type it.

use std::fmt::Write;

const DOUBLE_QUOTES: [char; 6] = ['“', '”', '„', '«', '»', '＂'];
const SINGLE_QUOTES: [char; 3] = ['‘', '’', '‚'];

/// The text of a TOML file that a person edited. Lines keep their numbers, and a file that was
/// valid keeps its meaning.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line_of = |sign| 1 + text.chars().take_while(|&c| c != sign).filter(|&c| c == '\n').count();
    if text.contains('\0') {
        return Err(format!(
            "line {} holds a zero byte, as UTF-16 without a byte-order mark does; save the file \
             as UTF-8",
            line_of('\0')
        ));
    }
    if is_damaged {
        return Err(format!(
            "line {} is not valid {}; save the file as UTF-8, and not as Latin-1 or Windows-1252",
            line_of(char::REPLACEMENT_CHARACTER),
            encoding.name()
        ));
    }
    Ok(with_plain_punctuation(&text))
}

/// `message`, with the name of the first character in `evidence` that is easily taken for another.
pub fn explained(mut message: String, evidence: &str) -> String {
    if let Some((sign, name)) = evidence.chars().find_map(|sign| Some((sign, lookalike(sign)?))) {
        let _ = write!(message, "; this holds {name} (U+{:04X}), so retype it", u32::from(sign));
    } else if evidence.trim_start().starts_with("```") {
        message += "; this line is a Markdown code fence, so remove it";
    }
    message
}

/// The line of `text` that holds the byte `at`, and its number.
pub fn line_at(text: &str, at: usize) -> (&str, usize) {
    let before = &text[..text.floor_char_boundary(at)];
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    (text[start..].lines().next().unwrap_or_default(), 1 + before.matches('\n').count())
}

fn lookalike(sign: char) -> Option<&'static str> {
    match sign {
        '\u{a0}' | '\u{202f}' => Some("a no-break space"),
        '\u{ff01}'..='\u{ff5e}' => Some("a full-width character"),
        _ if sign.is_ascii() => None,
        _ if sign.is_whitespace() => Some("a typographic space"),
        _ if is_invisible(sign) => Some("an invisible character"),
        _ if is_dash(sign) => Some("a long dash where a hyphen may be meant"),
        _ if straight_quote(sign).is_some() => Some("a curly quote"),
        _ => None,
    }
}

fn is_invisible(sign: char) -> bool {
    matches!(sign, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn is_dash(sign: char) -> bool {
    matches!(sign, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn straight_quote(sign: char) -> Option<char> {
    if sign == '"' || DOUBLE_QUOTES.contains(&sign) {
        Some('"')
    } else if sign == '\'' || SINGLE_QUOTES.contains(&sign) {
        Some('\'')
    } else {
        None
    }
}

/// TOML allows only ASCII outside strings and comments, so there a typographic sign can only mean
/// the plain one. What is inside them is the author's, and stays as it is.
fn with_plain_punctuation(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(sign) = rest.chars().next() {
        let length = if sign == '#' {
            let comment = rest.lines().next().unwrap_or(rest);
            plain.push_str(comment);
            comment.len()
        } else if let Some(quote) = straight_quote(sign) {
            copy_string(rest, quote, &mut plain)
        } else {
            plain.extend(plain_sign(sign));
            sign.len_utf8()
        };
        rest = &rest[length..];
    }
    plain
}

fn plain_sign(sign: char) -> Option<char> {
    match sign {
        '\t' | '\n' => Some(sign),
        // Old Windows programs end a file with Ctrl-Z.
        '\u{1a}' => None,
        // The full-width forms of East Asian keyboards, except those that open a string or a comment.
        '\u{ff08}'..='\u{ff5e}' => char::from_u32(u32::from(sign) - 0xfee0),
        _ if sign.is_whitespace() => Some(' '),
        _ if is_invisible(sign) => None,
        _ if is_dash(sign) => Some('-'),
        _ => Some(sign),
    }
}

/// Copies the string that `text` starts with, between straight quotes. Returns its length in `text`.
fn copy_string(text: &str, quote: char, plain: &mut String) -> usize {
    let is_straight = text.starts_with(quote);
    // Inside straight quotes a curly one is text.
    let is_quote = |sign| sign == quote || !is_straight && straight_quote(sign) == Some(quote);
    let quotes_at = |at: usize| text[at..].chars().take(5).take_while(|&sign| is_quote(sign));
    let width = if quotes_at(0).count() >= 3 { 3 } else { 1 };
    let start: usize = quotes_at(0).take(width).map(char::len_utf8).sum();
    plain.extend(std::iter::repeat_n(quote, width));

    let mut signs = text[start..].char_indices().map(|(at, sign)| (start + at, sign));
    while let Some((at, sign)) = signs.next() {
        if sign == '\n' && width == 1 {
            return at;
        }
        if quotes_at(at).count() >= width {
            // A string of several lines may end in up to two quotes of its own.
            let closing = quotes_at(at).take(if width == 1 { 1 } else { 5 });
            let end = at + closing.clone().map(char::len_utf8).sum::<usize>();
            if sign == quote || can_follow_a_string(&text[end..]) {
                plain.extend(closing.map(|_| quote));
                return end;
            }
        }
        plain.push(sign);
        if sign == '\\' && quote == '"' {
            plain.extend(signs.next().map(|(_, escaped)| escaped));
        }
    }
    text.len()
}

/// Tells a closing quote from an apostrophe, or from a quote within the text.
fn can_follow_a_string(rest: &str) -> bool {
    let next = rest.chars().filter_map(plain_sign).find(|sign| !matches!(sign, ' ' | '\t'));
    next.is_none_or(|sign| "\n,]}#=.".contains(sign))
}
