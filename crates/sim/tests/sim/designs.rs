//! Six designs from other games, each written as a pack in data alone.

use tickdelve_rules::describe;
use tickdelve_worldgen::Dir;

use super::sparring::{Bout, sparring_rules};
use super::*;

fn bout(pack: &str, species: &str, god: Option<&str>, drawing: &str, monster: &str) -> Bout {
    let rules = sparring_rules(pack);
    let build = Build {
        god: god.map(|god| rules.find(god).unwrap()),
        ..Build::new(rules.find(species).unwrap(), rules.find("wizard").unwrap())
    };
    let mut bout = Bout::under(&rules, drawing, &build, monster);
    bout.scenario.arena.grant(bout.scenario.player, prop::REGEN, -100);
    bout
}

#[track_caller]
fn assert_described(bout: &Bout, id: &str, words: &[&str]) {
    let text = describe::lookup(bout.arena.world.rules(), id).unwrap()[0].lines.join("\n");
    for words in words {
        assert!(text.contains(words), "{words:?} is not in:\n{text}");
    }
}

/// The most health that a command cost in any trial, which must be within its forecast.
#[track_caller]
fn most_lost(bout: &Bout, command: &Command) -> i32 {
    let lost = |seed| {
        let mut trial = bout.trial(seed);
        trial.act(command.clone());
        bout.view().hp() - trial.view().hp()
    };
    let most = (0..200).map(lost).max().unwrap();
    assert!(most <= bout.view().forecast(command).unwrap().worst);
    most
}

fn mote() -> Command {
    Command::Cast { spell: "mote".into(), target: None, force: true }
}

#[test]
fn a_species_that_casts_from_health() {
    let mut bout =
        bout(include_str!("../packs/health-caster.toml"), "bloodling", None, ROOM, "post");
    assert_described(&bout, "bloodling", &["Casting from health +2"]);
    let player = bout.player;

    bout.arena.grant(player, prop::SPELL_SUCCESS, 100);
    assert_eq!((bout.view().mana(), most_lost(&bout, &mote())), (0, 2));
    bout.set_hp(2);
    assert_eq!(bout.attempt(mote()), Err(Refusal::Costs(2, "health")));
}

#[test]
fn a_species_whose_mana_shields_its_health() {
    let mut bout = bout(include_str!("../packs/mana-shield.toml"), "wisp", None, ROOM, "partner");
    assert_described(&bout, "wisp", &["the lesser of the damage and your mana"]);
    let (hp, mana) = (bout.view().hp(), bout.view().mana());
    let shielded = most_lost(&bout, &Command::Wait);
    for (amount, left) in [(mana - 1, (hp, 1)), (5, (hp - 4, 0))] {
        bout.suffer(&[Effect::Damage {
            amount: Formula::number(amount),
            harm: Some(id("psychic")),
        }]);
        assert_eq!((bout.view().hp(), bout.view().mana()), left);
    }
    assert!(most_lost(&bout, &Command::Wait) > shielded + 10);
}

#[test]
fn a_species_that_changes_at_a_set_level() {
    let mut bout =
        bout(include_str!("../packs/changing-species.toml"), "grub", None, ROOM, "juggernaut");
    assert_described(&bout, "grub", &["level is 2", "Stinging Mote"]);
    let far = bout.at('@') + Dir::E + Dir::E + Dir::E + Dir::E;
    assert!(!bout.view().in_sight(far));
    bout.scenario.arena.set_hp(bout.foe, 1);
    let hatched = bout.lucky(&bout.swing(), |bout| bout.view().level() > 2);
    assert_eq!(
        (hatched.prop("flight"), hatched.prop("sight"), hatched.view().in_sight(far)),
        (1, 0, true)
    );
}

#[test]
fn a_god_that_offers_three_sacrifices() {
    let mut bout = bout(
        include_str!("../packs/sacrifice-god.toml"),
        "human",
        Some("tithes"),
        "###### #@>#A# ######",
        "post",
    );
    assert_described(&bout, "tithes", &["give an eye", "3"]);
    let waiting = bout.view().offers().count();
    bout.act(Command::step(Dir::E));
    bout.act(Command::Descend);
    let offer = bout.view().offers().last().unwrap().to_vec();
    assert_eq!((offer.len(), bout.view().offers().count()), (3, waiting + 1));
    let (piety, choice) = (
        bout.view().faith().unwrap().piety,
        Command::Choose { id: bout.arena.world.rules().key(offer[0]).into() }.forced(),
    );
    most_lost(&bout, &Command::Wait);
    bout.act(choice);
    assert_eq!(
        (bout.view().faith().unwrap().piety, bout.view().offers().count()),
        (piety + 20, waiting)
    );
}

#[test]
fn a_god_that_attacks_as_you_move() {
    let mut bout =
        bout(include_str!("../packs/dancing-god.toml"), "human", Some("dance"), ROOM, "burr-hog");
    assert_described(&bout, "dance", &["80%", "120%"]);
    // The step now meets the hog's bristles, which its forecast must allow for.
    bout.set_foe_energy(-50);
    assert!(most_lost(&bout, &Command::step(Dir::NE)) > 0);

    assert_eq!(
        [Dir::NE, Dir::W, Dir::W, Dir::E].map(|dir| {
            bout.act(Command::step(dir));
            bout.dealt().1
        }),
        [1, 1, 0, 1]
    );
}

#[test]
fn a_god_that_is_bought_with_gold() {
    let mut bout =
        bout(include_str!("../packs/gold-god.toml"), "human", Some("coin"), ROOM, "post");
    assert_described(&bout, "coin", &["Joining costs 50 gold", "7 gold"]);
    let (armour, gold) = (bout.prop("ac"), bout.view().gold() as i32);
    bout.suffer(&[Effect::Gold(Formula::number(300 - gold))]);
    assert_eq!(bout.prop("ac"), armour + 3);
    assert_eq!(
        [0; 2].map(|_| {
            bout.act(ability("buy-health"));
            bout.view().gold()
        }),
        [200, 50]
    );
    assert_eq!(bout.attempt(ability("buy-health")), Err(Refusal::Costs(200, "gold")));
    bout.scenario.arena.set_hp(bout.foe, 1);
    assert_eq!(bout.lucky(&bout.swing(), |bout| bout.view().totals().kills > 0).view().gold(), 57);
}
