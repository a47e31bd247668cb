//! Colours as content gives them. Screens reduce them to what a terminal can show.

use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Hash)]
#[serde(try_from = "String")]
pub struct Colour(pub u8, pub u8, pub u8);

impl Default for Colour {
    fn default() -> Self {
        Self(0xc8, 0xc8, 0xc8)
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|d| d.is_ascii_hexdigit()));
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] =
            rgb.ok_or_else(|| format!("`{text}` is not a colour like \"#c08040\""))?.to_be_bytes();
        Ok(Self(red, green, blue))
    }
}

impl From<Colour> for String {
    fn from(Colour(red, green, blue): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A server writes hundreds of thousands in a second, so this makes no `String`.
impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = [b'#'; 7];
        for (digits, channel) in text[1..].chunks_mut(2).zip([self.0, self.1, self.2]) {
            digits.copy_from_slice(
                &[channel >> 4, channel & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]),
            );
        }
        serializer.serialize_str(str::from_utf8(&text).expect("digits are text"))
    }
}
