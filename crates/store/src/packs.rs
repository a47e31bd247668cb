//! Finds again the packs that a stored game was played with.

use std::path::Path;
use std::sync::Arc;

use tickdelve_rules::grammar::printable;
use tickdelve_rules::{Manifest, Pack, Rules, SETTING, load};

use crate::FileError;

const MOST_PACKS: usize = 256;

/// Where each pack of a game lay, and what each said of itself. Older files have no manifests.
#[derive(Clone, Copy)]
pub(crate) struct Needed<'a> {
    pub(crate) origins: &'a [String],
    pub(crate) manifests: &'a [Manifest],
}

impl Needed<'_> {
    /// How surely the given pack `theirs` is the needed pack `ours`, since packs get moved. 0 if it is not.
    fn likeness(self, ours: usize, given: &Rules, theirs: usize) -> u8 {
        let (origin, other) = (&self.origins[ours], &given.packs()[theirs]);
        match (self.manifests.get(ours), &given.manifests()[theirs]) {
            (Some(needed), found) if needed.has_name_of(found) => {
                if needed.version == found.version { 4 } else { 3 }
            }
            (Some(needed), found) if needed.name.is_some() && found.name.is_some() => 0,
            _ if origin == other => 2,
            _ => (!origin.starts_with(SETTING)
                && Path::new(origin).file_name() == Path::new(other).file_name())
            .into(),
        }
    }

    fn name(self, at: usize) -> String {
        let origin = &self.origins[at];
        printable(
            &self.manifests.get(at).filter(|manifest| manifest.name.is_some()).map_or_else(
                || origin.clone(),
                |manifest| format!("{manifest} (last at {origin})"),
            ),
        )
    }
}

/// For storing beside the origins. It is empty if no pack has a name, as it is in older files.
pub(crate) fn manifests_to_store(rules: &Rules) -> Vec<Manifest> {
    if rules.manifests().iter().any(|manifest| manifest.name.is_some()) {
        rules.manifests().to_vec()
    } else {
        Vec::new()
    }
}

/// The rules of `given`, with any of the `needed` packs that it lacks.
pub(crate) fn rules_with(needed: Needed<'_>, given: Arc<Rules>) -> Result<Arc<Rules>, FileError> {
    if needed.origins.len() > MOST_PACKS {
        return Err(FileError::damaged(format!("it lists more than {MOST_PACKS} packs")));
    }
    let (mut spare, mut origins) = (Vec::from_iter(0..given.packs().len()), Vec::new());
    for (at, origin) in needed.origins.iter().enumerate() {
        let likeness = |&place: &usize| needed.likeness(at, &given, spare[place]);
        match (0..spare.len()).rev().max_by_key(likeness).filter(|place| likeness(place) > 0) {
            Some(place) => origins.push(&given.packs()[spare.remove(place)]),
            None if Path::new(origin).exists()
                || origin.starts_with(SETTING)
                || Pack::built_in(origin).is_some() =>
            {
                origins.push(origin)
            }
            None => return Err(FileError::MissingPack(needed.name(at))),
        }
    }
    origins.extend(spare.into_iter().map(|at| &given.packs()[at]));
    if origins.len() == given.packs().len() {
        return Ok(given);
    }
    let packs: Vec<Pack> = origins.into_iter().map(|origin| Pack::open(origin.as_ref())).collect();
    load(&packs).into_result().map(Arc::new).map_err(FileError::BrokenPack)
}

/// The rules of `given`, if its packs are the `needed` ones.
pub(crate) fn exactly(needed: Needed<'_>, given: Arc<Rules>) -> Result<Arc<Rules>, FileError> {
    let count = needed.origins.len();
    let same =
        count == given.packs().len() && (0..count).all(|at| needed.likeness(at, &given, at) > 0);
    if same { Ok(given) } else { Err(FileError::OtherPacks) }
}
