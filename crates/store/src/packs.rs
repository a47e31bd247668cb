//! Finds again the packs that a stored game was played with.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use tickdelve_rules::grammar::printable;
use tickdelve_rules::{Pack, Rules, load};

use crate::FileError;

const MOST_PACKS: usize = 256;

/// The rules of `given`, with any of the `needed` packs that it lacks.
/// A given pack stands in for a needed one of the same folder name, since packs get moved.
pub(crate) fn rules_with(needed: &[String], given: Arc<Rules>) -> Result<Arc<Rules>, FileError> {
    if needed.len() > MOST_PACKS {
        return Err(FileError::damaged(format!("it lists more than {MOST_PACKS} packs")));
    }
    let mut spare: Vec<&String> = given.packs().iter().collect();
    let mut origins = Vec::new();
    for pack in needed {
        let namesake =
            |other: &&String| Path::new(other).file_name() == Path::new(pack).file_name();
        let same = spare.iter().position(|&other| other == pack);
        match same.or_else(|| spare.iter().position(namesake)) {
            Some(index) => origins.push(spare.remove(index)),
            None if Path::new(pack).is_dir() || Pack::built_in(pack).is_some() => {
                origins.push(pack)
            }
            None => return Err(FileError::MissingPack(printable(pack))),
        }
    }
    origins.extend(spare);
    if origins.len() == given.packs().len() {
        return Ok(given);
    }
    let packs: Vec<Pack> = origins.into_iter().map(|origin| Pack::open(origin.as_ref())).collect();
    load(&packs).into_result().map(Arc::new).map_err(FileError::BrokenPack)
}

/// The rules of `given`, if its packs are the `needed` ones, going by their folder names.
pub(crate) fn exactly(needed: &[String], given: Arc<Rules>) -> Result<Arc<Rules>, FileError> {
    fn name(pack: &String) -> Option<&OsStr> {
        Path::new(pack).file_name()
    }
    let same = needed.iter().map(name).eq(given.packs().iter().map(name));
    if same { Ok(given) } else { Err(FileError::OtherPacks) }
}
