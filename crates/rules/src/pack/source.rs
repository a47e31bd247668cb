//! Finds and reads the files of a pack.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;
use zip::ZipArchive;

/// How the origin of a pack that is one setting begins.
pub const SETTING: &str = "--set ";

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

    pub(crate) fn base_with_art() -> Self {
        let mut pack = Self::base();
        pack.files.extend(Self::embedded(&tickdelve_content::ART).files);
        pack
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

    /// A pack of the one line `KIND.ID.FIELD=VALUE`. A value that is not TOML is taken as text.
    pub fn from_setting(setting: &str) -> Self {
        let origin = format!("{SETTING}{setting}");
        let Some((path, value)) =
            setting.split_once('=').map(|(path, value)| (path.trim(), value.trim()))
        else {
            let fault = "write KIND.ID.FIELD=VALUE, as in `monster.rat.hp=9`".to_owned();
            return Self { files: vec![unreadable(origin.as_ref(), fault)], origin };
        };
        let is_a_fraction = value.parse::<f64>().is_ok();
        let value = if is_a_fraction || value.parse::<toml::Value>().is_ok() {
            value.to_owned()
        } else {
            toml::Value::from(value).to_string()
        };
        Self::from_text(&origin, &format!("{path} = {value}"))
    }

    /// Changes whenever one of its files does.
    pub fn digest(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        for file in &self.files {
            for part in [&file.path[..], &file.text, file.fault.as_deref().unwrap_or("")] {
                hasher.update(part.as_bytes());
            }
        }
        hasher.digest()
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

    /// Reads one `.toml` file, or every one in a folder or a zip. The path may also be the bare name
    /// of a built-in pack, or the origin of a setting.
    /// What goes wrong is reported when the pack is loaded.
    pub fn open(folder: &Path) -> Self {
        if let Some(variant) = folder.to_str().and_then(Self::built_in) {
            return variant;
        }
        if let Some(setting) = folder.to_str().and_then(|origin| origin.strip_prefix(SETTING)) {
            return Self::from_setting(setting);
        }
        let root = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let mut reader = Reader { root: &root, files: Vec::new(), entries: 0, bytes: 0 };
        let extension = folder
            .extension()
            .filter(|_| !folder.is_dir())
            .map(|extension| extension.to_ascii_lowercase());
        let mut outcome = match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("toml") => reader.read(folder),
            Some("zip") => reader.unzip(folder),
            _ if folder.is_file() => {
                Err(io::Error::other("it is not a folder, a .toml file or a .zip file"))
            }
            _ => reader.walk(folder, 0),
        };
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
            files = vec![unreadable(folder, format!("cannot read this pack: {cause}{hint}"))];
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
            if is_clutter(&name) || !(name.ends_with(".toml") || path.is_dir()) {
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

    /// Nothing is written to disk, and an entry's name is only ever a label.
    fn unzip(&mut self, path: &Path) -> io::Result<()> {
        if !path.is_file() {
            return Err(io::Error::other("there is no such file"));
        }
        if path.metadata()?.len() > MOST_BYTES {
            return Err(too_large());
        }
        let mut archive = ZipArchive::new(io::Cursor::new(fs::read(path)?))?;
        if archive.len() > MOST_FILES {
            return Err(io::Error::other(format!("it holds more than {MOST_FILES} files")));
        }
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            // Windows writes either kind of slash.
            let name = entry.name()?.replace('\\', "/");
            let parts =
                Vec::from_iter(name.split('/').filter(|part| *part != ".").map(str::to_owned));
            if name.starts_with('/')
                || name.contains(':')
                || parts.iter().any(|part| part == "..")
                || entry.is_symlink()
            {
                return Err(io::Error::other(format!("its entry `{name}` leads outside it")));
            }
            if parts.len() > DEEPEST_FOLDER + 1 {
                return Err(io::Error::other(format!(
                    "its folders nest deeper than {DEEPEST_FOLDER}"
                )));
            }
            if name.to_lowercase().ends_with(".toml") && !parts.iter().any(|part| is_clutter(part))
            {
                names.push((parts, index));
            }
        }
        names.sort();
        for (parts, index) in names {
            self.take(
                &path.join(parts.join("/")),
                archive.by_index(index).map_err(io::Error::from),
            )?;
        }
        Ok(())
    }

    fn read(&mut self, path: &Path) -> io::Result<()> {
        let file = if path.is_file() {
            fs::File::open(path)
        } else {
            path.metadata().and(Err(io::Error::other("it is not an ordinary file")))
        };
        self.take(path, file)
    }

    fn take(&mut self, path: &Path, source: io::Result<impl Read>) -> io::Result<()> {
        let (mut bytes, room) = (Vec::new(), MOST_BYTES - self.bytes);
        let read = source.and_then(|source| source.take(room + 1).read_to_end(&mut bytes));
        if bytes.len() as u64 > room {
            return Err(too_large());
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

/// Whether a file or a folder was left by an editor, or by the program that made a zip.
fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.eq_ignore_ascii_case("__MACOSX")
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than {} MB", MOST_BYTES >> 20))
}
