//! Faults are planted in a pack, and `check` or the lab must name each without being told where to look.

use crate::sandbox::Sandbox;

/// Each entry, and words of the warning about it.
const FOR_CHECK: [(&str, &str); 14] = [
    ("[monster.jackal]\nextends = 'rat'\nname = 'dog'", "jackal"),
    (
        "[species.troll]\nappend.triggers = [{ on = 'hit', effects = [{ heal = 3 }] }]",
        "goes to the foe",
    ),
    ("[spell.mote]\nunset = ['use.aim']\nuse.range = 5", "harms its own user"),
    (
        "[species.naga]\nappend.triggers = [{ on = 'kill', chance = 150, effects = [{ mana = 1 }] }]",
        "150 is the same as 100",
    ),
    (
        "[species.ghoul]\nappend.triggers = [{ on = 'turn', effects = [{ heal = '1/3*level' }] }]",
        "always 0; division",
    ),
    (
        "[species.mummy]\nappend.triggers = [{ on = 'turn', effects = [{ heal = 'damage' }] }]",
        "`damage` is always 0",
    ),
    (
        "[species.golem]\nappend.triggers = [{ on = 'alert', effects = [{ mana = 1 }] }]",
        "only a monster has",
    ),
    (
        "[species.centaur]\nappend.triggers = [{ on = 'hurt', when = 'level > 900', effects = [{ mana = 1 }] }]",
        "`when` never holds",
    ),
    (
        "[species.spriggan]\nappend.triggers = [{ on = 'hurt', effects = [{ prevent = 2 }] }]",
        "only in a `before-hurt`",
    ),
    ("[item.primer]\nspells = ['pendulum']", "append"),
    (
        "[ability.hum]\nname = 'hum'\nverb = 'hum'\nuse.effects = [{ heal = 1 }]",
        "ability `hum`: nothing leads to it",
    ),
    ("[monster.goblin]\nattacks.0.verb = 'slashes'", "`slash`, and not `slashes`"),
    ("[monster.twin]\nextends = 'adder'\nname = 'twin'\nhp = 20", "twin"),
    (
        "[species.minotaur]\nappend.triggers = [{ on = 'move', only = ['fire'], effects = [{ mana = 1 }] }]",
        "no harm for `only`",
    ),
];

#[test]
fn check_names_each_planted_fault_and_none_in_the_base_game() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("check")["warnings"], serde_json::json!([]));
    for (entry, words) in FOR_CHECK {
        sandbox.pack("planted", entry);
        let warnings = sandbox.json("check --pack planted")["warnings"].to_string();
        assert!(warnings.contains(words), "{entry}: {warnings}");
    }
}

const FOR_OUTLIERS: &str = "
[monster.rat]
hp = 400
[monster.paper-tiger]
name = 'paper tiger'
description = 'It rustles.'
glyph = 'f'
colour = '#ffffff'
level = 20
hp = 1
found = { depths = [70, 90], weight = 10 }
attacks = [{ verb = 'pat', damage = 1 }]
[affix.doom]
name = 'doom'
group = 'combat'
word = 'of doom'
triggers = [{ on = 'hit', effects = [{ damage.amount = 500 }] }]
on.melee = { depths = [20, 60], weight = 10 }
[affix.false-gift]
name = 'gifts'
group = 'combat'
word = 'of gifts'
worth = 900
triggers = [{ on = 'hit', effects = [{ heal = 25 }] }]
on.melee = { depths = [20, 60], weight = 10 }
";

#[test]
fn outliers_names_what_is_too_strong_or_too_weak_and_nothing_in_the_base_game() {
    let sandbox = Sandbox::new();
    sandbox.pack("planted", FOR_OUTLIERS);
    let found = sandbox.json("lab outliers --pack planted --games 0");
    let mut ids = Vec::from_iter(
        found.as_array().unwrap().iter().map(|outlier| outlier["id"].as_str().unwrap()),
    );
    ids.sort_unstable();
    // The piper calls up rats.
    assert_eq!(ids, ["doom", "false-gift", "paper-tiger", "rat", "rat-piper"], "{found}");
}

#[test]
fn an_ability_that_the_bot_never_uses_gets_no_verdict_until_it_has_a_hint() {
    let sandbox = Sandbox::new();
    sandbox.pack("moles", "[species.human]\nabilities.sniff = 1\n[ability.sniff]\nname = 'sniff'\nverb = 'sniff'\nuse.effects = ['detect-magic']");
    let compare = "lab compare --pack moles --games 2";
    assert_eq!(sandbox.json(compare)["unused"], serde_json::json!(["ability.sniff"]));
    assert!(sandbox.run(compare).stdout.contains("There is no verdict"));
    assert_eq!(
        sandbox.json(&format!("{compare} --set ability.sniff.use.hint=calm"))["unused"],
        serde_json::json!([])
    );
}

#[test]
fn food_that_is_eaten_unasked_counts_as_used() {
    let sandbox = Sandbox::new();
    let biscuit = "[item.biscuit]\nclass = 'food'\nname = 'biscuit'\ndescription = 'Dry.'\nuse.effects = [{ meter = { id = 'hunger', amount = 300 } }]";
    sandbox
        .pack("biscuits", &format!("{biscuit}\n[species.human]\nkit = [{{ item = 'biscuit' }}]"));
    let runs = "lab runs --pack biscuits --bot wander --games 2 --meter hunger=famished";
    assert_eq!(sandbox.json(runs)["unused"], serde_json::json!([]));
}

#[test]
fn an_item_that_has_become_commoner_shows_in_the_loot() {
    let sandbox = Sandbox::new();
    let loot = sandbox
        .json("lab compare --loot --floors 3000 --set item.potion-of-haste.found.weight=400");
    let changes = loot["changes"].as_array().unwrap();
    let haste = changes.iter().find(|change| change["id"] == "potion-of-haste").unwrap();
    assert!(haste["low"].as_f64().unwrap() > 0.0, "{haste}");
    assert_eq!(
        sandbox.json("lab compare --loot --floors 3000 --set monster.rat.hp=9")["changes"],
        serde_json::json!([])
    );
}
