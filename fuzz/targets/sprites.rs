//! Sprites and sounds are refused with a reason, or can be made ready for a page.

#![no_main]

use tickdelve_fuzz::RULES;
use tickdelve_rules::schema::Sprite;
use tickdelve_rules::{Pack, load_with_art};
use tickdelve_ui_web::Art;

/// Loading and drawing all the art is slow, so only one text in this many goes that far.
const TEXTS_FOR_A_WHOLE_LOAD: usize = 20;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let fields = text.split_once('\n').map_or("", |(_heading, fields)| fields);
    if let Ok(Err(reason)) = toml::from_str::<Sprite>(fields).map(|sprite| sprite.pixels(&RULES)) {
        assert!(!reason.is_empty());
    }
    if text.len().is_multiple_of(TEXTS_FOR_A_WHOLE_LOAD) {
        match load_with_art(&[Pack::from_text("pack.toml", text)]).into_result() {
            Ok(rules) => assert!(!Art::new(&rules).atlas.is_empty()),
            Err(reason) => assert!(!reason.is_empty()),
        }
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    tickdelve_fuzz::mutate_toml(data, size, most, seed)
});
