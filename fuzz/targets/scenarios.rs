//! A lesson, a puzzle or a sprint is refused with a reason, or can be started and played.

#![no_main]

use std::sync::Arc;

use tickdelve_fuzz::RULES;
use tickdelve_rules::{Pack, load};
use tickdelve_sim::{Build, World};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = match load(&[Pack::from_text("pack.toml", text)]).into_result() {
        Ok(rules) => Arc::new(rules),
        Err(reason) => return assert!(!reason.is_empty()),
    };
    for id in rules.scenarios.ids().filter(|&id| RULES.scenarios.find(rules.key(id)).is_err()) {
        let build = Build::standard(&rules).in_scenario(&rules, id);
        if let Ok((mut world, player)) = World::solo(rules.clone(), 1.into(), &build) {
            tickdelve_fuzz::play_on(&mut world, player);
        }
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    tickdelve_fuzz::mutate_toml(data, size, most, seed)
});
