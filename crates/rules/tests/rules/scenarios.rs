//! A scenario that cannot be started, or has no goal, is an error.

use crate::{assert_says, errors_in};

const SOUND: &str = r######"
[scenario.trial]
name = "trial"
description = "A trial."
mode = "lesson"
species = "human"
background = "fighter"
goal = "kill-all"
floors = [["####", "#@o#", "####"]]
legend = [{ mark = "o", monster = "goblin" }]
"######;

#[test]
fn each_mistake_is_named() {
    assert!(errors_in(SOUND).is_empty());
    for (from, to, words) in [
        ("goal = \"kill-all\"", "", "goal"),
        ("\"kill-all\"", "{ kill = \"ogre\" }", "nothing for this `goal`"),
        ("\"kill-all\"", "\"exit\"", "stairs down"),
        ("#@o#", "#.o#", "exactly one `@`"),
        ("#@o#", "#@o.", "on the edge"),
        ("#@o#", "#@o##", "of one length"),
        ("#@o#", "#@é#", "neither in the `legend`"),
        ("[[\"####\", \"#@o#\", \"####\"]]", "[]", "floors"),
        ("species = \"human\"", "", "needs a `species`"),
        ("\"human\"", "\"human\"\ndepth = 2", "`depth` must be"),
        ("\"human\"", "\"human\"\nlevel = 0", "`level` must be"),
        ("\"human\"", "\"human\"\npiety = 5", "needs a god"),
        ("\"human\"", "\"human\"\npar = 5\nlimit = 4", "at least the `par`"),
    ] {
        assert_says(&errors_in(&SOUND.replace(from, to)), words);
    }
}

#[test]
fn a_pack_need_not_suit_the_scenarios_of_the_base_game() {
    let offered = |text: &str| {
        let rules = tickdelve_rules::load(&[tickdelve_rules::Pack::from_text("pack", text)])
            .into_result()?;
        Ok::<_, String>(rules.offers(rules.scenarios.find("let-him-drum").unwrap()))
    };
    assert_eq!(offered(""), Ok(true));
    let low = "tuning.character.max-level = 1\n";
    assert_eq!(offered(low), Ok(false));
    assert!(offered(&format!("{low}scenario.let-him-drum.order = 1")).is_err());
}
