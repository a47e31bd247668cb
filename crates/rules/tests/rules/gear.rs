//! Mistakes in affixes, themes and artifacts are reported with their file and line.

use crate::{assert_says, errors_in};

const TIDAL: &str = "[affix.tidal]\nname = \"tidal\"\ngroup = \"movement\"\n";
const LIGHTHOUSE: &str = "[theme.lighthouse]\nname = \"lighthouse\"\nword = \"of light\"\n";
const RELIC: &str =
    "[artifact.relic]\nname = \"Relic\"\ndescription = \"Old.\"\nbase = \"dagger\"\nfound = {}\n";

#[track_caller]
fn assert_reported(start: &str, rest: &str, line: usize, words: &str) {
    let errors = errors_in(&format!("{start}{rest}"));
    assert_says(&errors, words);
    assert!(
        errors.iter().any(|error| error.message.contains(words)
            && (&*error.file, error.line) == ("pack.toml", line)),
        "{errors:#?}"
    );
}

#[test]
fn an_affix_that_can_never_appear() {
    assert_reported(TIDAL, "", 1, "can never appear");
    assert_reported(TIDAL, "on.boots.weight = 0", 4, "can never appear");
    assert_reported(
        TIDAL,
        "on.unused = {}\n[tag.unused]\nname = \"nothing\"",
        4,
        "can never appear",
    );
    assert_reported(TIDAL, "on.boots.depths = [0, 0]", 4, "can never appear");
    assert_reported(TIDAL, "on.boots = {}\nrequires = [\"sharp\"]", 4, "can never appear");
    assert_reported(
        TIDAL,
        "on.boots = {}\nrequires = [\"speed\"]\nexcludes = [\"speed\"]",
        5,
        "can never appear",
    );
}

#[test]
fn a_theme_that_names_a_missing_or_unfit_affix() {
    assert_reported(LIGHTHOUSE, "on.boots = {}\ncore = [\"sped\"]", 5, "did you mean `speed`");
    assert_reported(LIGHTHOUSE, "on.melee = {}\ncore = [\"sharp\"]", 5, "is mundane");
    assert_reported(LIGHTHOUSE, "on.boots = {}\ncore = [\"slay-orc\"]", 4, "can never appear");
}

#[test]
fn an_impossible_range() {
    assert_reported(TIDAL, "on.boots.depths = [60, 20]", 4, "from shallow to deep");
    assert_reported(
        TIDAL,
        "on.boots = { depths = [20, 60], peak = 70 }",
        4,
        "`peak` must lie within",
    );
    assert_reported(TIDAL, "on.boots.value = \"1d3 - 5\"", 4, "can never be 1 or more");
}

#[test]
fn two_materials_or_an_excluded_pair_on_one_item() {
    assert_reported(
        "[item.dagger]\n",
        "craft = [\"wood\", \"steel\"]",
        2,
        "an item has one material",
    );
    assert_reported(RELIC, "affixes = { wood = 1, steel = 1 }", 6, "an item has one material");
    assert_reported(
        RELIC,
        "affixes = { speed = 1, clarity = 1 }\n[affix.speed]\nexcludes = [\"clarity\"]",
        6,
        "exclude each other",
    );
}
