//! Tokens, invitations and handed-out passwords: random text, of which only a digest is kept.

use ring::digest::{SHA256, digest};
use ring::rand::{SystemRandom, generate};

/// No `i`, `l`, `o` or `u`, so that it can be read aloud.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

pub(crate) fn random_bytes() -> [u8; 32] {
    generate(&SystemRandom::new()).expect("the system has random numbers").expose()
}

/// Five bits to a letter, and at most 32 letters.
pub(crate) fn draw(letters: usize) -> String {
    let letter = |byte: &u8| char::from(ALPHABET[usize::from(byte % 32)]);
    random_bytes()[..letters].iter().map(letter).collect()
}

pub(crate) fn digest_of(secret: &str) -> Vec<u8> {
    digest(&SHA256, secret.trim().to_ascii_lowercase().as_bytes()).as_ref().to_vec()
}
