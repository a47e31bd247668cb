//! A pack is refused with a reason, or can be described and played.

#![no_main]

use std::sync::Arc;

use tickdelve_rules::{Pack, describe, load, text_file};
use tickdelve_sim::{Build, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = text_file::decode(bytes.to_vec()) else { return };
    match load(&[Pack::from_text("pack.toml", &text)]).into_result() {
        Err(reason) => assert!(!reason.is_empty()),
        Ok(rules) => {
            describe::all(&rules);
            let build = Build::standard(&rules);
            if let Ok((mut world, player)) = World::solo(Arc::new(rules), 1.into(), &build) {
                tickdelve_fuzz::play_on(&mut world, player);
            }
        }
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    tickdelve_fuzz::mutate_toml(data, size, most, seed)
});
