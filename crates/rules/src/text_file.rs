//! Text as editors save it.

/// The text of a file that a person edited, with no byte-order mark and with plain line ends.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8; it looks like Latin-1 or Windows-1252, so save the file as UTF-8")
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let damaged = || "this looks like damaged UTF-16; save the file as UTF-8".to_owned();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(damaged)
}
