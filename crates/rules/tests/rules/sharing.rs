//! Packs as one file or a zip, and the packs that they need.

use std::fs;
use std::io::Write;
use std::path::Path;

use tempfile::TempDir;
use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{Pack, load};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const FAST_RAT: &[u8] = b"[monster.rat]\nspeed = 17";

fn zipped(folder: &Path, entries: &[(&str, &[u8])]) -> Pack {
    let path = folder.join("pack.ZIP");
    let mut zip = ZipWriter::new(fs::File::create(&path).unwrap());
    for &(name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    Pack::open(&path)
}

fn rat_speed(packs: &[Pack]) -> Result<i32, String> {
    load(packs)
        .into_result()
        .map(|rules| rules[rules.find::<MonsterKind>("rat").unwrap()].speed.into())
}

#[test]
fn one_file_and_a_zip_with_its_clutter_load_as_a_folder_does() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("rat.toml"), FAST_RAT).unwrap();
    let zip = zipped(
        folder.path(),
        &[
            ("mine\\rat.toml", FAST_RAT),
            ("__MACOSX/mine/._rat.toml", b"\0\x05"),
            ("mine/README.txt", b"Hello"),
        ],
    );
    for pack in [Pack::open(folder.path()), Pack::open(&folder.path().join("rat.toml")), zip] {
        assert_eq!(rat_speed(&[pack]), Ok(17));
    }
}

#[test]
fn a_zip_cannot_lead_outside_itself_or_unpack_past_the_limit() {
    let folder = TempDir::new().unwrap();
    let huge = vec![b' '; 17 << 20];
    for (name, bytes, words) in [
        ("../rat.toml", FAST_RAT, "leads outside"),
        ("/etc/rat.toml", FAST_RAT, "leads outside"),
        ("C:\\rat.toml", FAST_RAT, "leads outside"),
        ("rat.toml", &huge, "larger than 16 MB"),
    ] {
        let error = rat_speed(&[zipped(folder.path(), &[(name, bytes)])]).unwrap_err();
        assert!(error.contains(words), "{name}: {error}");
    }
}

#[test]
fn a_needed_pack_is_named_if_it_is_missing_or_comes_too_late() {
    let frost = || Pack::from_text("a", "[pack]\nname = 'frost'\n[monster.rat]\nspeed = 17");
    let thaw = || Pack::from_text("b", "[pack]\nneeds = ['Frost']");
    assert_eq!(rat_speed(&[frost(), thaw()]), Ok(17));
    assert!(rat_speed(&[thaw()]).unwrap_err().contains("needs the pack `Frost`"));
    assert!(rat_speed(&[thaw(), frost()]).unwrap_err().contains("give that one first"));
}
