//! A mistake is reported on the line that caused it, wherever the other values came from.

use tickdelve_rules::{Diagnostic, Pack, Severity, load};
use toml::{Table, Value};

fn diagnostics(texts: &[&str]) -> Vec<Diagnostic> {
    let packs =
        texts.iter().zip(1..).map(|(text, at)| Pack::from_text(&format!("{at}.toml"), text));
    load(&packs.collect::<Vec<_>>()).diagnostics
}

/// Every diagnostic with `words` is on the one line that ends in `# here`.
#[track_caller]
fn assert_blames(texts: &[&str], words: &str) {
    let marked = texts.iter().zip(1..).find_map(|(text, at)| {
        Some((format!("{at}.toml"), 1 + text.lines().position(|line| line.ends_with("# here"))?))
    });
    let all = diagnostics(texts);
    let found = Vec::from_iter(all.iter().filter(|found| found.message.contains(words)));
    assert!(!found.is_empty(), "no {words:?} in {all:#?}");
    for found in found {
        assert_eq!(Some((found.file.clone(), found.line)), marked, "{}", found.rendered);
    }
    assert!(all.iter().all(|found| !found.file.starts_with("base")), "{all:#?}");
}

#[test]
fn a_value_that_clashes_with_an_inherited_or_overlaid_one_is_blamed() {
    for (pack, words) in [
        (
            "[monster.x]\nextends = 'rat'\nfound.weight = 8\nfound.depths = [30, 40] # here",
            "`peak` is 1",
        ),
        ("[monster.rat]\nhp = 3\nfound.depths = [30, 40] # here", "`peak` must lie"),
        ("[item.club]\nweight = 3\nweapon.delay = 1 # here", "`min-delay` must"),
        ("[item.x]\nname = 'x'\nextends = 'club'\nweapon.delay = 1 # here", "`min-delay` must"),
        ("[meter.charge]\ndrain = 1\nmax = 1 # here", "`start` is above"),
        ("[tuning.time]\nstairs = 9\n[tuning.religion]\nmost-piety = 1 # here", "`first-piety`"),
        ("[ability.x]\nname = 'x'\nextends = 'charge'\nuse.aim = 'around' # here", "`radius`"),
        ("[god.x]\nname = 'X'\nextends = 'war' # here", "has this altar"),
        ("[god.a]\nname = 'A'\nextends = 'war' # here", "has this altar"),
        ("[layout.cellars]\nwidth = 60\nshape.caves = { open = 55 } # here", "exactly one key"),
    ] {
        assert_blames(&[pack], words);
    }
}

#[test]
fn a_change_that_breaks_another_entry_is_blamed() {
    for (pack, words) in [
        ("[terrain.floor]\nname = 'x'\nsolid = true # here", "nobody could stand on x"),
        ("[class.potion]\norder = 3\nunset = ['verb'] # here", "exactly when its class"),
        ("[tuning.character]\nmax-level = 20\nmax-skill = 1 # here", "skills go no higher"),
        ("[tuning.religion]\nmost-piety = 200\nranks = [10] # here", "the highest rank"),
        ("[ability.charge]\ncooldown = 3\ntemplate = true # here", "out of the game"),
        ("[monster.rat]\nlevel = 2\nunset = ['hp'] # here", "`hp` is missing"),
        ("[item.club]\nweight = 2\nunset = ['weapon.verb'] # here", "`verb` is missing"),
        ("[property.speed]\nworth = 2\ntemplate = true # here", "the engine needs"),
    ] {
        assert_blames(&[pack], words);
    }
}

#[test]
fn of_several_packs_the_one_that_broke_it_is_blamed() {
    let mole = "[monster.mole]\nextends = 'rat'\nfound = { depths = [2, 6], peak = 4 }";
    assert_blames(&[mole, "[monster.mole]\nhp = 3\nfound.depths = [5, 6] # here"], "`peak` must");
    let broken = "[monster.mole]\nextends = 'rat'\nfound.depths = [5, 6] # here";
    assert_blames(&[broken, "[monster.mole]\nhp = 3"], "`peak` must");
    let heir = "[monster.heir]\nextends = 'mole'\nfound.depths = [5, 6] # here";
    assert_blames(&[&format!("{mole}\n{heir}")], "`peak` must");
}

/// Taking each field of a sample of base entries away breaks all sorts of checks, near and far.
#[test]
fn no_removal_is_blamed_on_the_base_game() {
    let mut tried = Vec::new();
    for (_, text) in tickdelve_content::BASE.files {
        for (kind, entries) in text.parse::<Table>().unwrap() {
            let Value::Table(entries) = entries else { continue };
            if kind == "tuning" || tried.contains(&kind) {
                continue;
            }
            let optional =
                ["found", "slot", "weapon", "tags", "on", "blueprint", "legend", "ascii"];
            let mut packs = [String::new(), String::new()];
            for (id, entry) in &entries {
                let fields =
                    Vec::from_iter(optional.iter().filter(|&&key| entry.get(key).is_some()));
                packs[0] += &format!("[{kind}.{id}]\nunset = {fields:?}\n");
                packs[1] += &format!("[{kind}.{id}]\ntemplate = true\n");
            }
            for found in packs.iter().flat_map(|pack| diagnostics(&[pack])) {
                assert!(
                    found.file == "1.toml" || found.severity != Severity::Error,
                    "{}",
                    found.rendered
                );
            }
            tried.push(kind);
        }
    }
    assert!(tried.len() > 20);
}
