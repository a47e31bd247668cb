//! The engine never names content.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use tickdelve_rules::load;

/// Ids that are also words which the engine uses in a sense of its own: a feeling, JSON keys,
/// hints, plurals and a day.
const ORDINARY_WORDS: [&str; 10] =
    ["average", "cards", "exile", "force", "gold", "human", "no", "speed", "wolf", "yesterday"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

fn literals(tokens: TokenStream) -> Vec<String> {
    let of_token = |token| match token {
        TokenTree::Group(group) => literals(group.stream()),
        TokenTree::Literal(literal) => {
            vec![literal.to_string().trim_matches(['"', '#']).to_owned()]
        }
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(of_token).collect()
}

#[test]
fn no_string_outside_the_tests_is_the_id_of_a_piece_of_content() {
    let rules = load(&[]).into_result().unwrap();
    let kinds = [
        "species",
        "background",
        "god",
        "blueprint",
        "monster",
        "spell",
        "item",
        "affix",
        "theme",
        "artifact",
    ];
    let ids: BTreeSet<&String> =
        kinds.into_iter().flat_map(|kind| rules.keys_of(kind).unwrap()).collect();
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let files = crates.flat_map(|folder| sources(&folder.unwrap().path().join("src")));
    let code = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let strings =
        code.flat_map(|path| literals(fs::read_to_string(path).unwrap().parse().unwrap()));
    let named: BTreeSet<String> = strings.filter(|string| ids.contains(string)).collect();
    assert_eq!(Vec::from_iter(named), ORDINARY_WORDS);
}
