//! Parses the base game, which would otherwise be the largest part of every launch.

#[path = "src/pack/syntax.rs"]
mod syntax;

use std::cell::Cell;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (is_faulty, mut sections) = (Cell::new(false), Vec::new());
    for (number, (_, text)) in (0..).zip(tickdelve_content::BASE.files) {
        sections.extend(syntax::parse(text, number, &|_, _| is_faulty.set(true)));
    }
    // The game then parses the text itself, and says what is wrong and where.
    let bytes = if is_faulty.get() { Vec::new() } else { postcard::to_allocvec(&sections)? };
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("base.postcard"), bytes)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
