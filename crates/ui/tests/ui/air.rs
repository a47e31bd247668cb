//! Auras and clouds.

use tickdelve_ui::Capabilities;

use crate::table::{ESC, RICH, Table};

#[test]
fn a_foe_in_the_silence_is_marked_in_the_list_and_when_looked_at() {
    let mut table = Table::of("silent-spectre", None, RICH);
    let alone = table.screen().matches("silenced").count();
    table.foe("brute", '3');
    assert_eq!(table.screen().matches("silenced").count(), alone);
    table.foe("caster", '1');
    assert_eq!(table.screen().matches("silenced").count(), alone + 1);
    table
        .press("x")
        .shows("hunting, silenced")
        .press("v")
        .shows("Caster, level 1")
        .shows("everyone is silenced");
}

#[test]
fn an_aura_and_a_cloud_have_glyphs_of_their_own() {
    for (unicode, row) in [(true, "∘@∘∘∘∘.▒."), (false, ",@,,,,.-.")] {
        let mut table = Table::of("silent-spectre", None, Capabilities { unicode, ..RICH });
        table.give("stink-bomb");
        let screen = table.press("V\rllllll\r").screen().replace('·', ".");
        assert!(screen.contains(row), "{screen}");
    }
}

#[test]
fn a_cloud_is_described_and_asked_about() {
    let mut table = Table::of("human", None, RICH);
    table.give("stink-bomb");
    table
        .press("V\rl\rxl")
        .shows("a cloud of reek")
        .press("v")
        .shows("Old eggs.")
        .press(ESC)
        .press(ESC);
    table.press("l").shows("Going into the reek would hurt you.");
}
