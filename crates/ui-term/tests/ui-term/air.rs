//! Auras and clouds.

use tickdelve_ui_term::Capabilities;

use crate::harness::{ESC, RICH, TestClient};

#[test]
fn a_foe_in_the_silence_is_marked_in_the_list_and_when_looked_at() {
    let mut client = TestClient::of("silent-spectre", None, RICH);
    let alone = client.screen().matches("silenced").count();
    client.foe("brute", '3');
    assert_eq!(client.screen().matches("silenced").count(), alone);
    client.foe("caster", '1');
    assert_eq!(client.screen().matches("silenced").count(), alone + 1);
    client
        .press("x")
        .shows("hunting, silenced")
        .press("v")
        .shows("Caster, level 1")
        .shows("everyone is silenced");
}

#[test]
fn an_aura_and_a_cloud_have_glyphs_of_their_own() {
    for (unicode, row) in [(true, "∘@∘∘∘∘.▒."), (false, ",@,,,,.-.")] {
        let mut client = TestClient::of("silent-spectre", None, Capabilities { unicode, ..RICH });
        client.give("stink-bomb");
        let screen = client.press("V\rllllll\r").screen().replace('·', ".");
        assert!(screen.contains(row), "{screen}");
    }
}

#[test]
fn a_cloud_is_described_and_asked_about() {
    let mut client = TestClient::of("human", None, RICH);
    client.give("stink-bomb");
    client
        .press("V\rl\rxl")
        .shows("a cloud of reek")
        .press("v")
        .shows("Old eggs.")
        .press(ESC)
        .press(ESC);
    client.press("l").shows("Going into the reek would hurt you.");
}
