//! Mistakes in sprites and sounds.

use super::{At, Checker};
use crate::schema::{Sound, Sprite};
use crate::suggest;

const LONGEST_SOUND_MS: u16 = 5000;

pub(super) fn check(checker: &Checker<'_>) {
    for (id, entry) in checker.rules.sprites.iter() {
        sprite(&checker.at(id), entry);
    }
    for (id, entry) in checker.rules.sounds.iter() {
        sound(&checker.at(id), entry);
    }
}

fn sprite(at: &At<'_>, sprite: &Sprite) {
    for letter in sprite.colours.keys() {
        let is_letter = letter.parse::<char>().is_ok_and(|letter| letter.is_ascii_alphanumeric());
        at.forbid(!is_letter, "colours", format_args!("`{letter}` is not one letter or digit"));
    }
    if let Err(fault) = sprite.pixels(at.rules) {
        let path =
            if fault.contains("layer") || sprite.rows.is_empty() { "layers" } else { "rows" };
        at.forbid(true, path, fault);
    }
    at.forbid(sprite.weight == 0, "weight", "`weight` must be above 0");
    for shown in &sprite.shows {
        let (kind, id) = shown.split_once('.').unwrap_or_default();
        at.forbid(
            (kind == "zone") != sprite.part.is_some(),
            "shows",
            "a sprite has a `part` exactly when it shows a zone",
        );
        match at.rules.keys_of(kind) {
            Some(keys) if keys.iter().all(|key| key != id) => {
                let hint = suggest::hint(id, keys.iter().map(String::as_str));
                at.warn(true, "shows", format_args!("there is no {kind} `{id}`{hint}"));
            }
            None if !["appearance", "interface"].contains(&kind) => {
                at.forbid(
                    true,
                    "shows",
                    format_args!("`{shown}` is not a kind and an id, as in `monster.ID`"),
                );
            }
            _ => {}
        }
    }
}

fn sound(at: &At<'_>, sound: &Sound) {
    let is_audible = |hertz| (20..=20_000).contains(&hertz);
    at.forbid(
        !is_audible(sound.hertz.0) || !is_audible(sound.hertz.1),
        "hertz",
        "`hertz` must be from 20 to 20000",
    );
    at.forbid(
        sound.ms == 0 || sound.ms.saturating_add(sound.delay) > LONGEST_SOUND_MS,
        "ms",
        format_args!("`ms` must be above 0 and, with the `delay`, at most {LONGEST_SOUND_MS}"),
    );
    at.forbid(sound.volume > 100, "volume", "`volume` can be at most 100");
}
