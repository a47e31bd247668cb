//! Finds and reads the files of a pack.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 16 << 20;
const DEEPEST_FOLDER: usize = 16;
const MOST_PACKS: usize = 256;
const MOST_BYTES_IN_ALL: usize = 64 << 20;

pub(crate) struct File {
    pub(crate) path: String,
    pub(crate) text: Cow<'static, str>,
    /// Why it could not be read.
    pub(crate) fault: Option<String>,
}

/// The text of a pack, not yet parsed.
pub struct Pack {
    /// What to pass to [`Pack::open`] to get it again.
    pub(crate) origin: String,
    pub(crate) files: Vec<File>,
}

impl Pack {
    pub(crate) fn base() -> Self {
        Self::embedded(&tickdelve_content::BASE)
    }

    /// The names of the packs that are built in.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        tickdelve_content::VARIANTS.iter().map(|pack| pack.name)
    }

    /// The built-in pack of this name, in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        tickdelve_content::VARIANTS
            .iter()
            .find(|pack| pack.name.eq_ignore_ascii_case(name))
            .map(Self::embedded)
    }

    fn embedded(base: &tickdelve_content::Pack) -> Self {
        let file = |&(path, text): &(&str, &'static str)| File {
            path: format!("{}/{path}", base.name),
            text: text.into(),
            fault: None,
        };
        Self { origin: base.name.to_owned(), files: base.files.iter().map(file).collect() }
    }

    /// A pack of one file.
    pub fn from_text(name: &str, text: &str) -> Self {
        let file = File { path: name.to_owned(), text: text.to_owned().into(), fault: None };
        Self { origin: name.to_owned(), files: vec![file] }
    }

    /// Opens each folder in turn. Past the limits it gives one pack, which holds only the refusal.
    pub fn open_all(folders: &[PathBuf]) -> Vec<Self> {
        let (mut packs, mut bytes) = (Vec::new(), 0);
        for folder in folders {
            let mut pack = Self::open(folder);
            bytes += pack.files.iter().map(|file| file.text.len()).sum::<usize>();
            if packs.len() >= MOST_PACKS || bytes > MOST_BYTES_IN_ALL {
                let megabytes = MOST_BYTES_IN_ALL >> 20;
                let fault =
                    format!("at most {MOST_PACKS} packs can be loaded, of {megabytes} MB in all");
                pack.files = vec![unreadable(folder, fault)];
                return vec![pack];
            }
            packs.push(pack);
        }
        packs
    }

    /// Reads every `.toml` file under `folder`, unless that is the bare name of a built-in pack.
    /// What goes wrong is reported when the pack is loaded.
    pub fn open(folder: &Path) -> Self {
        if let Some(variant) = folder.to_str().and_then(Self::built_in) {
            return variant;
        }
        let root = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let mut reader = Reader { root: &root, files: Vec::new(), entries: 0, bytes: 0 };
        let mut outcome = reader.walk(folder, 0);
        if outcome.is_ok() && reader.files.is_empty() {
            outcome = Err(io::Error::other("it holds no .toml file"));
        }
        let mut files = reader.files;
        if let Err(cause) = outcome {
            let near = crate::nearest(&folder.to_string_lossy(), Self::built_in_names());
            let hint = near
                .first()
                .map(|name| format!("; did you mean the built-in `{name}`?"))
                .unwrap_or_default();
            files =
                vec![unreadable(folder, format!("cannot read this pack folder: {cause}{hint}"))];
        }
        Self { origin: root.display().to_string(), files }
    }
}

fn unreadable(path: &Path, fault: String) -> File {
    File { path: path.display().to_string(), text: "".into(), fault: Some(fault) }
}

struct Reader<'a> {
    root: &'a Path,
    files: Vec<File>,
    entries: usize,
    bytes: u64,
}

impl Reader<'_> {
    fn walk(&mut self, folder: &Path, depth: usize) -> io::Result<()> {
        if depth > DEEPEST_FOLDER {
            return Err(io::Error::other(format!("its folders nest deeper than {DEEPEST_FOLDER}")));
        }
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder)? {
            self.entries += 1;
            if self.entries > MOST_FILES {
                return Err(io::Error::other(format!("it holds more than {MOST_FILES} files")));
            }
            paths.push(entry?.path());
        }
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let left_by_an_editor = name.starts_with(['.', '#', '~']);
            if left_by_an_editor || !(name.ends_with(".toml") || path.is_dir()) {
                continue;
            }
            if !path.canonicalize().is_ok_and(|real| real.starts_with(self.root)) {
                let fault = "this link leads outside the pack's folder, or nowhere".to_owned();
                self.files.push(unreadable(&path, fault));
            } else if path.is_dir() {
                self.walk(&path, depth + 1)?;
            } else {
                self.read(&path)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, path: &Path) -> io::Result<()> {
        let mut bytes = Vec::new();
        let room = MOST_BYTES - self.bytes;
        let read = if path.is_file() {
            fs::File::open(path).and_then(|file| file.take(room + 1).read_to_end(&mut bytes))
        } else {
            Err(io::Error::other("it is not an ordinary file"))
        };
        if bytes.len() as u64 > room {
            return Err(io::Error::other(format!("it is larger than {} MB", MOST_BYTES >> 20)));
        }
        self.bytes += bytes.len() as u64;
        let text = read.map_err(|cause| format!("cannot read this file: {cause}"));
        self.files.push(match text.and_then(|_| crate::text_file::decode(bytes)) {
            Ok(text) => File { path: path.display().to_string(), text: text.into(), fault: None },
            Err(fault) => unreadable(path, fault),
        });
        Ok(())
    }
}
