//! Mistakes in sprites and sounds.

use tickdelve_rules::{Pack, Severity, load_with_art};

#[test]
fn a_malformed_sprite_is_reported_with_its_line() {
    let sprite = |colours: &str, rows: &str| {
        format!(
            "# A comment.\n[sprite.trial]\nshows = [\"monster.goblin\"]\ncolours = {{ {colours} }}\nrows = \"\"\"\n{rows}\"\"\"\n"
        )
    };
    let (green, row) = ("a = \"#6fae4a\"", "..aaaaaaaaaaaa..\n");
    let errors = |text: &str| {
        let found = load_with_art(&[Pack::from_text("pack.toml", text)]).diagnostics.into_iter();
        Vec::from_iter(
            found.filter(|found| found.severity == Severity::Error).map(|found| found.line),
        )
    };
    assert!(errors(&sprite(green, &row.repeat(12))).is_empty());
    for (text, line) in [
        (sprite(green, &format!("{row}..aaa\n")), 5),
        (sprite(green, &row.repeat(17)), 5),
        (sprite(green, &row.replace('a', "z")), 5),
        (sprite(green, &row.replace('a', "é")), 5),
        (sprite("a = \"greenish\"", row), 4),
    ] {
        assert_eq!(errors(&text), [line], "{text}");
    }
}
