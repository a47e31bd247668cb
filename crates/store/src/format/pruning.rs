//! Takes out of a stored world's plan whatever names content that the rules no longer have.
//!
//! A plan names much that nobody has met, such as the look of every potion. Without this, the loss
//! of one such entry would keep every game from loading.

use ciborium_ll::{Encoder, Header};
use serde::de::IgnoredAny;
use tickdelve_rules::Rules;

use super::names::{Token, names_missing_content};
use super::{DEEPEST_NESTING, IN_MEMORY, malformed};
use crate::FileError;

/// `named` is a whole world, or the core of a shared one.
pub(crate) fn prune_plan(rules: &Rules, named: &[u8]) -> Result<Vec<u8>, FileError> {
    map_fields(named, |name, value| match name {
        "plan" => map_fields(value, |_, list| prune_entries(rules, list)),
        "generations" => prune_entries(rules, value),
        _ => Ok(value.to_vec()),
    })
}

fn map_fields(
    mut cbor: &[u8],
    change: impl Fn(&str, &[u8]) -> Result<Vec<u8>, FileError>,
) -> Result<Vec<u8>, FileError> {
    let start = Token::take(&mut cbor)?;
    let Header::Map(Some(fields)) = start.header else { return Err(malformed()) };
    let mut out = start.whole.to_vec();
    for _ in 0..fields {
        let name = Token::take(&mut cbor)?;
        out.extend(name.whole);
        out.extend(change(name.text().ok_or_else(malformed)?, take_values(&mut cbor, 1)?)?);
    }
    Ok(out)
}

/// A value that is neither a list nor a map is copied as it is.
fn prune_entries(rules: &Rules, value: &[u8]) -> Result<Vec<u8>, FileError> {
    let mut rest = value;
    let (values_in_entry, header): (_, fn(Option<usize>) -> Header) =
        match Token::take(&mut rest)?.header {
            Header::Array(_) => (1, Header::Array),
            Header::Map(_) => (2, Header::Map),
            _ => return Ok(value.to_vec()),
        };
    let (mut kept, mut count) = (Vec::<u8>::new(), 0);
    while !rest.is_empty() && Token::take(&mut &*rest)?.header != Header::Break {
        let entry = take_values(&mut rest, values_in_entry)?;
        if !names_missing_content(rules, entry)? {
            kept.extend(entry);
            count += 1;
        }
    }
    let mut out = Vec::new();
    Encoder::from(&mut out).push(header(Some(count))).expect(IN_MEMORY);
    out.extend(kept);
    Ok(out)
}

/// The bytes of the next `count` values. Moves `cbor` past them.
fn take_values<'a>(cbor: &mut &'a [u8], count: usize) -> Result<&'a [u8], FileError> {
    let start = *cbor;
    for _ in 0..count {
        ciborium::de::from_reader_with_recursion_limit::<IgnoredAny, _>(
            &mut *cbor,
            DEEPEST_NESTING,
        )
        .map_err(|_| malformed())?;
    }
    Ok(&start[..start.len() - cbor.len()])
}
