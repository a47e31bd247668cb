//! Formulas: their arithmetic, their bounds and their mistakes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickdelve_rules::{Formula, Rng, ValueRange, Vars};

const VARS: Vars = Vars { level: 7, power: 12, depth: 30, damage: 5, hp: 20, max_hp: 50, lead: 0 };

fn formula(text: &str) -> Formula {
    text.parse().unwrap()
}

#[test]
fn arithmetic_is_whole_and_follows_the_usual_precedence() {
    for (text, value) in [
        ("2 + 3*4", 14),
        ("(2 + 3)*4", 20),
        ("10 - 3 - 2", 5),
        ("level/2", 3),
        ("-level/2", -3),
        ("5/0", 0),
        ("min(hp, max_hp) + max(depth, damage)", 50),
        (" POWER ", 12),
        ("3d5", 9),
        ("9999999 * 9999999", 10_000_000),
    ] {
        assert_eq!(formula(text).value(&VARS), value, "{text}");
    }
}

#[test]
fn dice_bind_tightest_and_reach_both_ends_of_their_span() {
    let dice = formula("2*2d(power/4) + 1");
    assert_eq!(dice.range(&VARS), ValueRange { low: 5, high: 13 });
    let mut rng = Rng::new(1);
    let rolls: std::collections::BTreeSet<i32> =
        (0..200).map(|_| dice.roll(&VARS, &mut rng)).collect();
    assert_eq!(Vec::from_iter(rolls), [5, 7, 9, 11, 13]);
}

#[test]
fn a_faulty_formula_says_what_is_wrong() {
    for (text, cause) in [
        ("levle + 1", "did you mean `level`"),
        ("d6", "dice need a count"),
        ("(1 + 2", "expected `)`"),
        ("1 2", "unexpected `2`"),
        ("", "expected a number"),
        ("99999999999999999999", "beyond the limit"),
    ] {
        let error = text.parse::<Formula>().unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

fn any_formula() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(vec!["0", "1", "3", "20", "9999999", "level", "power", "hp"]);
    leaf.prop_map(str::to_owned).prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), 0..7usize, inner).prop_map(|(left, op, right)| match op {
            5 => format!("min({left},{right})"),
            6 => format!("max({left},{right})"),
            _ => format!("({left}){}({right})", ["+", "-", "*", "/", "d"][op]),
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_roll_and_the_average_lie_within_the_span(
        text in any_formula(), level in -30..30, power: i32, seed: u64,
    ) {
        let (formula, vars) = (formula(&text), Vars { level, power, ..VARS });
        let ValueRange { low, high } = formula.range(&vars);
        prop_assert!((low..=high).contains(&formula.roll(&vars, &mut Rng::new(seed))));
        prop_assert!((low..=high).contains(&formula.value(&vars)));
    }

    #[test]
    fn any_text_is_a_formula_or_is_quoted_in_the_error(text in "[-+*/()d0-9 ,é_a-z]{0,12}") {
        match text.parse::<Formula>() {
            Ok(parsed) => prop_assert_eq!(parsed, formula(&format!("({text})"))),
            Err(error) => prop_assert!(error.contains(&text)),
        }
    }
}
