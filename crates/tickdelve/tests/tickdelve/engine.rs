//! Rules about the source code itself: its layers, and that the engine never names content.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use tickdelve_rules::load;

/// Ids that are also words which the engine uses in a sense of its own: a feeling, JSON keys,
/// hints, plurals and a day.
const ORDINARY_WORDS: [&str; 11] = [
    "average",
    "cards",
    "exile",
    "force",
    "gold",
    "human",
    "no",
    "speed",
    "talent",
    "wolf",
    "yesterday",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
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

    let strings =
        files.flat_map(|path| literals(fs::read_to_string(path).unwrap().parse().unwrap()));
    let named: BTreeSet<String> = strings.filter(|string| ids.contains(string)).collect();
    assert_eq!(Vec::from_iter(named), ORDINARY_WORDS);
}

fn crate_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src")
}

/// Each name that follows `first::` in some code, such as the `view` of `crate::view::View`.
fn names_after(first: &str, tokens: TokenStream) -> BTreeSet<String> {
    let tokens = Vec::from_iter(tokens);
    let mut names = BTreeSet::new();
    for (at, token) in tokens.iter().enumerate() {
        match (token, &tokens[at + 1..]) {
            (TokenTree::Group(group), _) => names.extend(names_after(first, group.stream())),
            (TokenTree::Ident(word), [TokenTree::Punct(colon), _, next, ..])
                if word == first && colon.as_char() == ':' =>
            {
                let list = next.to_string();
                let paths = list.trim_matches(['{', '}']).split(',');
                names.extend(
                    paths.filter_map(|path| path.split_whitespace().next()).map(String::from),
                );
            }
            _ => {}
        }
    }
    names
}

/// Asserts that each top-level module of a crate uses only itself and those before it in `layers`.
fn assert_layers(name: &str, layers: &[&str]) {
    let root = crate_folder(name);
    for path in sources(&root).into_iter().filter(|path| !path.ends_with("lib.rs")) {
        let inside = path.strip_prefix(&root).unwrap();
        let layer = inside.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let rank = layers.iter().position(|&known| known == layer).expect(layer);
        let text = fs::read_to_string(&path).unwrap();
        // With `super`, a file could reach another layer without naming it.
        let supers = inside.iter().count() - usize::from(inside.ends_with("mod.rs"));
        assert!(!text.contains(&"super::".repeat(supers)), "{path:?} uses super");
        for used in names_after("crate", text.parse().unwrap()) {
            assert!(layers[..=rank].contains(&used.as_str()), "{path:?} uses {used}");
        }
    }
}

#[test]
fn each_layer_of_sim_uses_only_those_below_it() {
    assert_layers("sim", &["state", "systems", "view", "commands", "world"]);
}

#[test]
fn the_modules_of_ui_form_no_cycle_and_know_no_terminal() {
    #[rustfmt::skip]
    assert_layers("ui", &[
        "picture", "text", "key", "host", "settings", "input", "screen", "notice", "log", "describe", "dialog",
        "online", "play", "pages", "replay", "client",
    ]);
    let manifest = fs::read_to_string(crate_folder("ui").with_file_name("Cargo.toml")).unwrap();
    assert!(!manifest.contains("ratatui") && !manifest.contains("crossterm"));
}

#[test]
fn each_layer_of_the_server_uses_only_those_below_it() {
    #[rustfmt::skip]
    assert_layers("server", &[
        "fault", "frames", "memory", "settings", "logging", "link", "db", "auth", "session",
        "shared_world", "solo", "game_loop", "net", "server", "load",
    ]);
}

/// A method that a higher layer adds to a type could be called from below, with no import to show it.
#[test]
fn only_the_previews_add_methods_to_the_types_of_another_layer_of_sim() {
    let root = crate_folder("sim");
    let layer_of =
        |path: &Path| path.strip_prefix(&root).unwrap().iter().next().unwrap().to_owned();
    let files = sources(&root).into_iter().map(|path| (fs::read_to_string(&path).unwrap(), path));
    let files = Vec::from_iter(files);
    for (text, path) in files.iter().filter(|(_, path)| !path.ends_with("commands/preview.rs")) {
        let headers =
            text.lines().filter(|line| line.starts_with("impl") && !line.contains(" for "));
        for header in headers {
            let name = header.split(' ').nth(1).unwrap().split('<').next().unwrap();
            let defines = |text: &str| {
                let words = Vec::from_iter(text.split(|letter: char| !letter.is_alphanumeric()));
                words.windows(2).any(|pair| matches!(pair[0], "struct" | "enum") && pair[1] == name)
            };
            let mut same_layer =
                files.iter().filter(|(_, other)| layer_of(other) == layer_of(path));
            assert!(same_layer.any(|(text, _)| defines(text)), "{path:?} adds methods to {name}");
        }
    }
}

#[test]
fn only_its_two_homes_name_an_effect_and_neither_has_a_catch_all_arm() {
    let crates = ["rules", "worldgen", "sim", "bot", "ui", "agent", "lab"];
    let naming = crates.into_iter().flat_map(|name| sources(&crate_folder(name))).filter(|path| {
        let names = names_after("Effect", fs::read_to_string(path).unwrap().parse().unwrap());
        path.ends_with("effect/definition.rs")
            || names.iter().any(|name| name.starts_with(char::is_uppercase))
    });
    let homes = Vec::from_iter(naming);
    assert!(homes.len() == 2 && homes[1].ends_with("systems/effects/apply.rs"), "{homes:?}");
    for home in homes {
        assert!(!fs::read_to_string(&home).unwrap().contains(" _ =>"), "{home:?}");
    }
}
