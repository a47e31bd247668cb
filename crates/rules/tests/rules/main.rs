//! The pack format, the base content and the arithmetic under them.

mod base;
mod describe;

use tickdelve_rules::{Pack, Rules, load};

/// The base under one pack for each of `texts`.
#[track_caller]
fn rules_with(texts: &[&str]) -> Rules {
    let packs: Vec<Pack> = texts.iter().map(|text| Pack::from_text("pack.toml", text)).collect();
    load(&packs).into_result().unwrap_or_else(|errors| panic!("{errors}"))
}
