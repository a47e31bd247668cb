//! A content mistake never crashes start-up: it is reported with its place and a way to fix it.

use std::ops::Range;

use tickdelve_rules::{Diagnostic, Pack, Severity, describe, load};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{assert_says, errors_in, rules_with};

const SPECIMEN: &str = include_str!("specimen.toml");

/// Where the specimen's field names and values are.
#[derive(Default)]
struct Parts {
    keys: Vec<Range<usize>>,
    values: Vec<Range<usize>>,
}

impl Parts {
    fn of_specimen() -> Self {
        let mut parts = Self::default();
        for (kind, entries) in DeTable::parse(SPECIMEN).unwrap().get_ref() {
            match entries.get_ref() {
                DeValue::Table(entries) if kind.get_ref() != "tuning" => {
                    for entry in entries.values() {
                        parts.gather(entry);
                    }
                }
                _ => parts.gather(entries),
            }
        }
        assert!(parts.keys.len() > 200 && parts.values.len() > 200);
        parts
    }

    fn gather(&mut self, value: &Spanned<DeValue<'_>>) {
        if SPECIMEN[..value.span().start].ends_with(" = ") || !value.get_ref().is_table() {
            self.values.push(value.span());
        }
        match value.get_ref() {
            DeValue::Array(list) => {
                for item in list.iter() {
                    self.gather(item);
                }
            }
            DeValue::Table(table) => {
                for (key, value) in table.iter() {
                    self.keys.push(key.span());
                    self.gather(value);
                }
            }
            _ => {}
        }
    }
}

/// The specimen with `part` replaced, and the line that it is on.
fn with(part: &Range<usize>, replacement: &str) -> (String, usize) {
    let (before, after) = (&SPECIMEN[..part.start], &SPECIMEN[part.end..]);
    (format!("{before}{replacement}{after}"), 1 + before.matches('\n').count())
}

#[track_caller]
fn assert_only_at(errors: &[Diagnostic], line: usize) {
    let places = Vec::from_iter(errors.iter().map(|error| (&*error.file, error.line)));
    assert_eq!(places, [("pack.toml", line)], "{errors:#?}");
}

#[test]
fn the_specimen_is_sound_and_can_be_described() {
    let rules = rules_with(&[SPECIMEN]);
    assert!(describe::all(&rules).iter().all(|article| !article.lines.is_empty()));
}

#[test]
fn each_mistyped_key_is_one_error_that_suggests_the_right_one() {
    for part in Parts::of_specimen().keys {
        let key = &SPECIMEN[part.clone()];
        let (pack, line) = with(&part, &format!("{key}q"));
        let errors = errors_in(&pack);
        assert_only_at(&errors, line);
        assert_says(&errors, &format!("`{key}q`; did you mean `{key}`"));
    }
}

#[test]
fn each_mistyped_reference_is_one_error_that_suggests_the_right_one() {
    let mut references = 0;
    for part in Parts::of_specimen().values {
        let id = SPECIMEN[part.clone()].trim_matches('"');
        let is_entry = id == "dex" || SPECIMEN.contains(&format!(".{id}]\n"));
        let before = &SPECIMEN[..part.start];
        if is_entry && !before.ends_with("name = ") && !before.ends_with("verb = ") {
            let (pack, line) = with(&part, &format!("\"{id}q\""));
            let errors = errors_in(&pack);
            assert_only_at(&errors, line);
            assert_says(&errors, &format!("`{id}q`; did you mean `{id}`"));
            references += 1;
        }
    }
    assert!(references > 45, "{references}");
}

#[test]
fn each_value_of_the_wrong_type_is_one_error_on_its_line() {
    for part in Parts::of_specimen().values {
        let is_list = SPECIMEN[part.clone()].starts_with('[');
        for wrong in ["1.5", if is_list { "7" } else { "[]" }] {
            let (pack, line) = with(&part, wrong);
            assert_only_at(&errors_in(&pack), line);
        }
    }
}

#[test]
fn each_extreme_value_is_refused_in_the_pack_or_gives_rules_that_can_be_described() {
    for part in Parts::of_specimen().values {
        let extremes: &[&str] = match SPECIMEN.as_bytes()[part.start] {
            b'"' => &["\"\""],
            b'[' => &["[]"],
            b'{' => &["{}"],
            b'0'..=b'9' => &["0", "255"],
            _ => &[],
        };
        for extreme in extremes {
            let loaded = load(&[Pack::from_text("pack.toml", &with(&part, extreme).0)]);
            match &loaded.rules {
                Some(rules) => {
                    let ids = ["shine", "flare", "lantern", "moth", "wisp", "lamplighter", "tile"];
                    assert!(ids.iter().all(|id| describe::lookup(rules, id).is_ok()));
                }
                None => {
                    assert_eq!(loaded.diagnostics[0].file, "pack.toml", "{:?}", loaded.diagnostics)
                }
            }
        }
    }
}

#[test]
fn all_the_errors_come_at_once_even_within_one_entry() {
    let pack = r#"[monster.kobold]
        colour = "red"
        glyph = "kk"
        hp = "many"
        loot = "1d"
        attacks = [
          { verb = "jab", damage = 1, effects = ["blnk"] },
          { verb = "jab" },
          { verb = "jab", damage = 1, harm = "fier" },
        ]
        [item.club]
        wieght = 3
        stack = "levle"
    "#;
    let lines = Vec::from_iter(errors_in(pack).iter().map(|error| error.line));
    assert_eq!(lines, [2, 3, 4, 5, 7, 8, 9, 12, 13]);
}

#[test]
fn a_syntax_error_does_not_hide_the_mistakes_after_it() {
    let errors = errors_in("[monster.kobold]\nhp = = 3\n\n[item.club]\nwieght = 3\n");
    assert_eq!(errors[0].line, 2);
    assert_says(&errors, "did you mean `weight`");
}

#[test]
fn an_error_is_shown_with_its_line_of_source() {
    let expected = "error: unknown key `sped`; did you mean `speed`?\n --> pack.toml:2:1\n  |\n2 | sped = 3\n  | ^^^^";
    assert_eq!(errors_in("[monster.kobold]\nsped = 3")[0].rendered, expected);
}

#[test]
fn mistakes_of_sense_point_at_their_field() {
    for (pack, words) in [
        ("[monster.kobold]\nhp = 0", "`hp` must be from 1"),
        ("[monster.kobold]\ncosts.move = 5", "no action may cost under"),
        ("[item.club]\nweapon.min-delay = 14", "`min-delay` must be from 1 to the `delay`, 13"),
        ("[species.human]\nunarmed = \"bread\"", "an item with a `weapon`"),
        ("[branch.descent]\nstairs-down = \"lava\"", "nobody could stand on lava"),
    ] {
        let errors = errors_in(pack);
        assert_only_at(&errors, 2);
        assert_says(&errors, words);
    }
}

#[test]
fn a_warning_does_not_stop_loading() {
    let loaded = load(&[Pack::from_text("pack.toml", "[monster.rat]\nattacks = []")]);
    assert!(loaded.rules.is_some());
    assert_eq!(loaded.diagnostics[0].severity, Severity::Warning);
}
