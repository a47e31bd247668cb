//! Any file that is named as a zip can be opened as a pack, if only to say what is wrong with it.

#![no_main]

use std::sync::LazyLock;

use tempfile::TempDir;
use tickdelve_rules::Pack;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("a folder"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.path().join("pack.zip");
    std::fs::write(&path, bytes).expect("the folder takes files");
    assert_eq!(Pack::open(&path).digest(), Pack::open(&path).digest());
    assert_eq!(FOLDER.path().read_dir().expect("a folder").count(), 1, "nothing is unpacked");
});
