//! Sprites and sounds are refused with a reason, or can be made ready for a page.

#![no_main]

use tickdelve_rules::{Pack, load};
use tickdelve_ui_web::Art;

// The base game's own pictures are left out, since drawing them all would take most of the time.
libfuzzer_sys::fuzz_target!(|text: &str| {
    match load(&[Pack::from_text("pack.toml", text)]).into_result() {
        Ok(rules) => assert!(!Art::new(&rules).atlas.is_empty()),
        Err(reason) => assert!(!reason.is_empty()),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    tickdelve_fuzz::mutate_toml(data, size, most, seed)
});
