//! Writes the list of embedded packs, so that a new content file needs no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut code = String::new();
    writeln!(code, "/// The game itself.\npub static BASE: Pack = {};", pack(&root.join("base"))?)?;
    writeln!(
        code,
        "/// Its sprites and sounds.\npub static ART: Pack = {};",
        pack(&root.join("art"))?
    )?;
    let mut folders = fs::read_dir(root.join("variants"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<PathBuf>>>()?;
    folders.retain(|folder| folder.is_dir());
    folders.sort();
    let variants =
        folders.iter().map(|folder| pack(folder)).collect::<io::Result<Vec<String>>>()?;
    writeln!(
        code,
        "/// Small packs that overlay it.\npub static VARIANTS: &[Pack] = &[{}];",
        variants.join(", ")
    )?;
    println!("cargo::rerun-if-changed=art");
    println!("cargo::rerun-if-changed=base");
    println!("cargo::rerun-if-changed=variants");
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("packs.rs"), code)?;
    Ok(())
}

fn pack(folder: &Path) -> io::Result<String> {
    let mut paths = Vec::new();
    collect(folder, &mut paths)?;
    paths.sort();
    let files: Vec<String> = paths
        .iter()
        .map(|path| {
            let inside = path.strip_prefix(folder).unwrap_or(path);
            let name = inside.to_string_lossy().replace('\\', "/");
            format!("({name:?}, include_str!({path:?}))")
        })
        .collect();
    let name = folder.file_name().unwrap_or_default();
    Ok(format!("Pack {{ name: {name:?}, files: &[{}] }}", files.join(", ")))
}

fn collect(folder: &Path, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        if hidden {
            continue;
        } else if path.is_dir() {
            collect(&path, paths)?;
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            paths.push(path);
        }
    }
    Ok(())
}
