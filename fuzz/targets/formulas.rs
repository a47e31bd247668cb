//! A formula is refused, or every roll of it lies within its span.

#![no_main]

use tickdelve_rules::{Formula, Rng, Vars};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(formula) = text.parse::<Formula>() else { return };
    for all in [0, 1, 27, -3, i32::MAX, i32::MIN] {
        let vars = Vars {
            level: all,
            power: all,
            depth: all,
            damage: all,
            hp: all,
            max_hp: all,
            lead: all,
        };
        let span = formula.range(&vars);
        for found in [formula.value(&vars), formula.roll(&vars, &mut Rng::new(1))] {
            assert!((span.low..=span.high).contains(&found), "{found} is outside {span} at {all}");
        }
    }
});
