//! From the packs to the sections of their files.

use super::syntax::{self, Field, Spot};
use super::{Pack, Report};

/// Parsing takes memory for each token, so a file's size alone does not bound it.
const MOST_TOKENS_IN_A_FILE: usize = 500_000;
const MOST_TOKENS: usize = 4_000_000;
/// The base game's sections, from the build script. Empty if it found a fault in them.
const PARSED_BASE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/base.postcard"));

/// Hands over each top-level field with the number of its pack. The first pack is the base game.
pub(super) fn each_section<'a>(
    packs: &[&'a Pack],
    report: &Report<'_>,
    mut take: impl FnMut(usize, Field<'a>),
) {
    let base: Vec<Field<'a>> = postcard::from_bytes(PARSED_BASE).unwrap_or_default();
    let first_to_parse = if base.is_empty() { 0 } else { tickdelve_content::BASE.files.len() };
    for section in base {
        take(0, section);
    }

    let files = packs
        .iter()
        .enumerate()
        .flat_map(|(at, pack)| pack.files.iter().map(move |file| (at, file)));
    let fault = |spot, why| {
        if !report.is_full() {
            report.error(spot, why);
        }
    };
    let mut room = MOST_TOKENS;
    for (number, (pack, file)) in (0..).zip(files) {
        if let Some(why) = &file.fault {
            fault(Spot::new(number, 0..0), why.clone());
        }
        if number as usize >= first_to_parse && fits(&file.text, number, &mut room, report) {
            let sections = syntax::parse(&file.text, number, &fault);
            for section in sections {
                take(pack, section);
            }
        }
    }
}

/// Takes a file's tokens from `room`, or reports that there are too many.
fn fits(text: &str, file: u32, room: &mut usize, report: &Report<'_>) -> bool {
    let most = MOST_TOKENS_IN_A_FILE.min(*room);
    let tokens = toml_parser::Source::new(text).lex().take(most + 1).count();
    if tokens > most {
        let message = format!(
            "there are over {MOST_TOKENS_IN_A_FILE} words and signs in this file, or over \
             {MOST_TOKENS} in all the packs"
        );
        report.error(Spot::new(file, 0..0), message);
        return false;
    }
    *room -= tokens;
    true
}
