//! `sprites`: one picture of every sprite.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tickdelve_rules::grammar::counted;
use tickdelve_ui_web::SpriteSheet;

use crate::flags::GlobalFlags;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The picture to write
    #[arg(value_name = "FILE.png")]
    file: PathBuf,
}

pub(crate) fn run(Flags { file }: &Flags, global: &GlobalFlags) -> Result<()> {
    ensure!(
        file.extension().is_some_and(|end| end.eq_ignore_ascii_case("png")),
        "the picture's name must end in .png"
    );
    let SpriteSheet { png, sprites, missing } = SpriteSheet::new(&*global.rules_with_art()?);
    std::fs::write(file, png).with_context(|| format!("cannot write {}", file.display()))?;
    if global.json {
        return output::json(&json!({ "sprites": sprites, "missing": missing }));
    }
    output::print(format_args!(
        "Drew {} in {}.",
        counted(sprites as i64, "sprite"),
        file.display()
    ))?;
    if missing.is_empty() {
        output::print("Everything has a sprite.")
    } else {
        output::print(format_args!("These are shown by a glyph:\n  {}", missing.join("\n  ")))
    }
}
