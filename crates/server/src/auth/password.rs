//! Argon2id, at the crate's defaults: 19 MiB and two passes.

use anyhow::anyhow;
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use super::Denial;

pub(super) const SHORTEST: usize = 8;
pub(super) const LONGEST: usize = 128;

pub(super) fn check(password: &str) -> Result<(), Denial> {
    let fits = (SHORTEST..=LONGEST).contains(&password.chars().count());
    if fits { Ok(()) } else { Err(Denial::BadPassword) }
}

pub(super) fn hash(password: &str) -> Result<String, Denial> {
    check(password)?;
    let hash = Argon2::default().hash_password(password.as_bytes());
    Ok(hash.map_err(|error| Denial::Fault(anyhow!("cannot hash: {error}")))?.to_string())
}

pub(super) fn matches(password: &str, hash: &str) -> bool {
    check(password).is_ok()
        && PasswordHash::new(hash)
            .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
}
