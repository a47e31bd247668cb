//! Swaps the indexes of content for string ids and back, so that files outlive changes to content.
//!
//! The swap is made token by token, which needs no tree and so no more memory than the bytes.

use std::collections::BTreeSet;

use ciborium_ll::{Decoder, Encoder, Header};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tickdelve_rules::grammar::{list, printable};
use tickdelve_rules::{REFERENCE_MARK, Rules};

use super::pruning::prune_plan;
use super::{IN_MEMORY, from_cbor, malformed, to_cbor};
use crate::FileError;

const MOST_NAMED_MISSING: usize = 10;

/// CBOR in which each reference is `{"@KIND": "ID"}`.
pub(crate) fn to_named(rules: &Rules, value: &impl Serialize) -> Result<Vec<u8>, FileError> {
    rewrite_references(rules, &to_cbor(value), |reference, out| {
        let Header::Positive(index) = reference.token.header else { return Err(malformed()) };
        let key = reference.keys.get(index as usize).ok_or_else(malformed)?;
        Encoder::from(out).text(key, None).expect(IN_MEMORY);
        Ok(())
    })
}

pub(crate) fn from_named<T>(rules: &Rules, named: &[u8]) -> Result<T, FileError>
where
    T: Serialize + DeserializeOwned,
{
    let mut missing = BTreeSet::new();
    let indexed = rewrite_references(rules, named, |reference, out| {
        let key = reference.token.text().ok_or_else(malformed)?;
        match reference.keys.iter().position(|known| known == key) {
            Some(index) => {
                Encoder::from(out).push(Header::Positive(index as u64)).expect(IN_MEMORY);
            }
            None if missing.len() < MOST_NAMED_MISSING => {
                missing.insert(format!("{} `{:.80}`", reference.kind, printable(key)));
            }
            None => {}
        }
        Ok(())
    })?;
    if !missing.is_empty() {
        return Err(FileError::MissingIds(list(missing, "and")));
    }
    let value = from_cbor(&indexed)?;
    // A reference of the wrong kind, or in a disguise, may have left an index beyond its table.
    to_named(rules, &value).map(|_| value)
}

/// As [`from_named`], for a world. Missing content that only its plan names is left out.
pub(crate) fn world_from_named<T>(rules: &Rules, named: &[u8]) -> Result<T, FileError>
where
    T: Serialize + DeserializeOwned,
{
    match from_named(rules, named) {
        Err(FileError::MissingIds(_)) => from_named(rules, &prune_plan(rules, named)?),
        loaded => loaded,
    }
}

pub(super) fn names_missing_content(rules: &Rules, named: &[u8]) -> Result<bool, FileError> {
    let mut is_missing = false;
    rewrite_references(rules, named, |reference, _| {
        let key = reference.token.text().ok_or_else(malformed)?;
        is_missing |= !reference.keys.iter().any(|known| known == key);
        Ok(())
    })?;
    Ok(is_missing)
}

struct Reference<'a> {
    kind: &'a str,
    keys: &'a [String],
    token: Token<'a>,
}

/// Copies `cbor`, but for the value of each reference, which `rewrite` writes.
fn rewrite_references(
    rules: &Rules,
    mut cbor: &[u8],
    mut rewrite: impl FnMut(Reference<'_>, &mut Vec<u8>) -> Result<(), FileError>,
) -> Result<Vec<u8>, FileError> {
    let mut out = Vec::with_capacity(cbor.len());
    let mut is_only_key = false;
    while !cbor.is_empty() {
        let token = Token::take(&mut cbor)?;
        out.extend(token.whole);
        let kind = is_only_key.then(|| token.text()?.strip_prefix(REFERENCE_MARK)).flatten();
        if let Some((kind, keys)) = kind.and_then(|kind| Some((kind, rules.keys_of(kind)?))) {
            rewrite(Reference { kind, keys, token: Token::take(&mut cbor)? }, &mut out)?;
        }
        is_only_key = token.header == Header::Map(Some(1));
    }
    Ok(out)
}

pub(super) struct Token<'a> {
    pub(super) header: Header,
    pub(super) whole: &'a [u8],
    payload: &'a [u8],
}

impl<'a> Token<'a> {
    pub(super) fn take(cbor: &mut &'a [u8]) -> Result<Self, FileError> {
        let mut decoder = Decoder::from(*cbor);
        let header = decoder.pull().map_err(|_| malformed())?;
        let start = decoder.offset();
        let end = match header {
            Header::Text(Some(length)) | Header::Bytes(Some(length)) => {
                start.saturating_add(length)
            }
            _ => start,
        };
        let whole = cbor.split_off(..end).ok_or_else(malformed)?;
        Ok(Self { header, whole, payload: &whole[start..] })
    }

    pub(super) fn text(&self) -> Option<&'a str> {
        str::from_utf8(self.payload).ok().filter(|_| matches!(self.header, Header::Text(_)))
    }
}
