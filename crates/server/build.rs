//! Writes the list of the browser client's files, so that a new one needs no Rust.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut code =
        "/// The name and the text of each file.\nconst FILES: &[(&str, &str)] = &[".to_owned();
    for entry in fs::read_dir(PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("web"))? {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|end| ["js", "css", "html", "svg"].iter().any(|known| end == *known))
        {
            write!(code, "({:?}, include_str!({path:?})),", path.file_name().unwrap_or_default())?;
        }
    }
    println!("cargo::rerun-if-changed=web");
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("web.rs"), code + "];")?)
}
