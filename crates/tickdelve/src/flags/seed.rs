//! Seeds as they are typed, or drawn when none is.

use std::hash::{BuildHasher, RandomState};

use tickdelve_worldgen::Seed;

const LONGEST_SEED: usize = 1000;

pub(crate) fn parse_seed(text: &str) -> Result<Seed, String> {
    if text.chars().count() > LONGEST_SEED {
        return Err(format!("a seed has at most {LONGEST_SEED} characters"));
    }
    Ok(Seed::new(text))
}

/// Short enough to read out to a friend.
pub(crate) fn random_seed() -> Seed {
    Seed::from(RandomState::new().hash_one(()) % 1_000_000_000)
}
