//! Each pack here settles a verdict by itself, however the base content is tuned.

use std::fs;

use crate::sandbox::Sandbox;

/// Asserts the verdicts of some targets, and returns all that was printed and the report.
#[track_caller]
fn judged(pack: &str, flags: &str, verdicts: &[(&str, &str)]) -> (String, String) {
    let lab = Sandbox::new();
    lab.pack("tuned", pack);
    let ran = lab.run(&format!("lab stats --pack tuned {flags}"));
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    let page = fs::read_to_string(lab.path("r.html")).unwrap_or_default();
    for (target, verdict) in verdicts {
        let said = ran.stdout.lines().find_map(|line| line.strip_prefix(&format!("{target}: ")));
        assert!(said.is_some_and(|said| said.starts_with(verdict)), "{target}: {}", ran.stdout);
        assert!(page.is_empty() || page.contains(&format!(">{target}<")), "{target}");
    }
    (ran.stdout, page)
}

#[test]
fn a_dungeon_without_magic_or_craft_is_simple_and_misses_the_rest() {
    let plain = "[tuning.items]\nmagic-chance = 0\ncraft-chance = 0";
    let verdicts = [
        ("simple", "met"),
        ("rich", "missed"),
        ("magical", "missed"),
        ("rivals", "missed"),
        ("absent", "missed"),
    ];
    let (text, page) = judged(plain, "--floors 300 --report r.html", &verdicts);
    assert!(text.contains("holy-avenger, ") && page.contains("holy-avenger, "), "{text}");
}

#[test]
fn a_dungeon_drenched_in_magic_is_rich_and_not_simple() {
    let drenched = r#"
        [tuning.items]
        magic-chance = 100
        craft-chance = 100
        budget = 5000
        [tuning.targets]
        magical.percent = [90, 100]
        first-weapon = { depth = 100, percent = 90 }
        last-upgrade = { depth = 0, percent = 10 }"#;
    let met = ["rich", "magical", "first-weapon", "last-upgrade"].map(|key| (key, "met"));
    judged(drenched, "--floors 200 --report r.html", &[&met[..], &[("simple", "missed")]].concat());
}

#[test]
fn descents_that_hold_no_gear_find_no_upgrade() {
    let bare = "[class]\nweapon.share = 0\nlauncher.share = 0\n[branch.descent]\ndepths = [1, 2]";
    let verdicts =
        [("first-weapon", "missed"), ("last-upgrade", "missed"), ("duels", "not measured")];
    judged(bare, "--floors 100 --report r.html", &verdicts);
}

#[test]
fn power_that_falls_or_leaps_is_not_steady_growth() {
    for budget in ["max(0, 3000 - depth*60)", "min(1, depth/51) * 9000"] {
        let pack = format!(
            "[tuning.items]\nmagic-chance = 100\nbudget = \"{budget}\"\n\
             [tuning.targets]\ngrowth.under-percent = 120"
        );
        let (text, _) = judged(&pack, "--floors 500", &[("growth", "missed")]);
        assert!(text.contains("it goes from"), "{text}");
    }
}

#[test]
fn a_rating_that_rewards_harm_does_not_win_more() {
    let flattering = r#"
        [affix.gilded]
        name = "gilded"
        group = "quality"
        damage = -50
        accuracy = -50
        worth = 100000
        on.weapon = { weight = 10000000 }
        [tuning.items]
        craft-chance = 30"#;
    judged(flattering, "--floors 2000 --depths 1-50 --report r.html", &[("duels", "missed")]);
}

#[test]
fn late_magic_is_counted_by_where_its_finds_lie() {
    let late = |depth: u8| format!("[tuning.targets.late]\ndeeper-than = {depth}\npercent = 20");
    judged(&late(0), "--floors 500", &[("late", "met")]);
    judged(&late(100), "--floors 100", &[("late", "missed")]);
}

#[test]
fn rivals_must_each_lead_at_their_own_depth() {
    let rivals = |depths: &str| {
        format!(
            r#"
            [affix.tidal]
            name = "tidal"
            group = "movement"
            props = {{ ev = 1 }}
            on.armour = {{ weight = 10000000 }}
            [theme.lighthouse]
            name = "lighthouse"
            word = "of the lighthouse"
            core = ["tidal"]
            on.armour = {{ depths = [10, 90], peak = 90, weight = 80 }}
            [tuning.items]
            magic-chance = 100
            most-affixes = 1
            [tuning.targets.rivals]
            affix = "tidal"
            theme = "lighthouse"
            depths = {depths}
            percent = [200, 800]"#
        )
    };
    let flags = "--floors 600 --depths 1-10 --report r.html";
    judged(&rivals("[10, 90]"), flags, &[("rivals", "met")]);
    judged(&rivals("[90, 90]"), flags, &[("rivals", "missed")]);
}

#[test]
fn what_was_not_sampled_is_not_judged() {
    let unmeasured =
        ["rich", "growth", "duels", "rivals", "late", "absent", "first-weapon", "last-upgrade"];
    let pack = "[tuning.targets.rivals]\ntheme = \"no-such-theme\"";
    let (text, _) =
        judged(pack, "--floors 10 --depths 1-10", &unmeasured.map(|key| (key, "not measured")));
    assert!(text.contains("unknown theme `no-such-theme`"), "{text}");
}

#[test]
fn a_sudden_crowd_is_an_outlier() {
    let crowd = "[zone.palegrove]\nmonsters = 90\n[branch.descent.zones]\npalegrove = 8";
    let (_, page) = judged(crowd, "--floors 60 --depths 7-8 --report r.html", &[]);
    assert!(page.contains("Monsters on a floor go from") && page.contains("at depth 8."));
}

#[test]
fn a_target_that_runs_backwards_is_a_mistake() {
    let lab = Sandbox::new();
    lab.pack("wrong", "[tuning.targets]\nrich.depths = [100, 90]");
    lab.refuses("lab stats --pack wrong", 1, "from shallow to deep");
}
