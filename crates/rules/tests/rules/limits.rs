//! Past each stated limit comes a short, clear refusal.

use std::fs::File;

use tickdelve_rules::{Pack, load};

use crate::{assert_says, errors_in, folder_of, load_folder};

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn a_missing_or_empty_folder_is_named() {
    let empty = folder_of(&[]);
    assert!(load_folder(&empty).unwrap_err().contains("no .toml file"));
    let error = load(&[Pack::open(&empty.path().join("absent"))]).into_result().unwrap_err();
    assert!(error.contains("cannot read this pack") && error.contains("absent"), "{error}");
}

#[test]
fn a_pack_of_a_later_version_is_refused() {
    assert!(load(&[Pack::from_text("ours", "version = 1")]).into_result().is_ok());
    assert_says(&errors_in("version = 2"), "reads up to 1");
}

#[test]
fn a_pack_may_be_only_so_large() {
    let folder = folder_of(&[]);
    File::create(folder.path().join("vast.toml")).unwrap().set_len((16 << 20) + 1).unwrap();
    assert!(load_folder(&folder).unwrap_err().contains("larger than 16 MB"));
}

#[test]
fn a_pack_may_hold_only_so_many_tokens() {
    let list = |count: usize| format!("monster.kobold.aka = [{}]", "1,".repeat(count));
    assert_says(&errors_in(&list(250_000)), "over 500000 words and signs");
    let comments = "#\n".repeat(240_000);
    let packs = Vec::from_iter((0..9).map(|_| Pack::from_text("crowd", &comments)));
    assert!(load(&packs[..7]).into_result().is_ok());
    assert!(load(&packs).into_result().unwrap_err().contains("in all the packs"));
}

#[test]
fn a_pack_may_hold_only_so_many_files_in_folders_only_so_deep() {
    let deep = "d/".repeat(17) + "a.toml";
    assert!(load_folder(&folder_of(&[(&deep, b"")])).unwrap_err().contains("deeper than 16"));

    let crowded = folder_of(&[]);
    for number in 0..=10_000 {
        File::create(crowded.path().join(number.to_string())).unwrap();
    }
    assert!(load_folder(&crowded).unwrap_err().contains("more than 10000 files"));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_followed() {
    let (pack, elsewhere) = (folder_of(&[]), folder_of(&[("other.toml", b"private = 1")]));
    std::os::unix::fs::symlink(elsewhere.path().join("other.toml"), pack.path().join("a.toml"))
        .unwrap();
    let error = load_folder(&pack).unwrap_err();
    assert!(error.contains("outside the pack's folder") && !error.contains("private"), "{error}");
}

#[test]
fn deep_nesting_is_refused_before_it_can_overflow_the_stack() {
    let depth = 20_000;
    for pack in [
        format!("status.haste.then = {}{}", "[".repeat(depth), "]".repeat(depth)),
        format!("status.haste.then = {}[]{}", "[{ self = ".repeat(depth), "}]".repeat(depth)),
        format!("{}a = 1", "a.".repeat(depth)),
        format!("[{}a]", "a.".repeat(depth)),
    ] {
        assert_says(&errors_in(&pack), "recurs");
    }
}

#[test]
fn ids_formulas_ancestries_and_tables_have_a_greatest_length() {
    let heir = |n| format!("[monster.m{n}]\nextends = \"m{}\"\n", n + 1);
    let slot = |n| format!("slot.s{n} = {{ name = \"s\", aut = 1 }}\n");
    let terrain = |n| format!("terrain.t{n}.extends = \"floor\"\n");
    for (pack, words) in [
        (format!("[monster.{}]", "a".repeat(61)), "up to 60 letters"),
        (format!("monster.kobold.loot = \"{}1\"", "1+".repeat(100)), "longer than 200 bytes"),
        (repeated(17, heir) + "[monster.m17]\nextends = \"kobold\"", "over 16 entries in a row"),
        (repeated(20_001, slot), "over 20000 entries"),
        (repeated(128, terrain), "at most 128 terrains"),
    ] {
        assert_says(&errors_in(&pack), words);
    }
}

#[test]
fn inheritance_cannot_multiply_a_small_pack_without_bound() {
    let parent = format!("[monster.kobold]\naka = [{}]\n", "\"k\",".repeat(10_000));
    let heirs = repeated(200, |n| format!("[monster.m{n}]\nextends = \"kobold\"\n"));
    assert_says(&errors_in(&(parent + &heirs)), "over 2000000 values");
}

#[test]
fn a_flood_of_mistakes_on_one_long_line_gives_a_bounded_report() {
    let fields = repeated(1000, |n| format!("{}{n} = 1, ", "k".repeat(1000)));
    let errors = errors_in(&format!("monster.kobold = {{ {fields} hp = 1 }}"));
    assert_eq!(errors.len(), 200);
    assert!(errors.iter().all(|error| error.rendered.len() < 2000));
}

#[test]
fn only_so_many_packs_of_so_many_bytes_are_opened() {
    let refusal = |text: &str, count: usize| {
        let folder = folder_of(&[("a.toml", text.as_bytes())]);
        load(&Pack::open_all(&vec![folder.path().to_owned(); count])).into_result().err()
    };
    assert_eq!(refusal("version = 1", 256), None);
    assert!(refusal("version = 1", 257).unwrap().contains("at most 256 packs"));
    assert!(refusal(&"#".repeat(13 << 20), 5).unwrap().contains("64 MB in all"));
}
