//! Parties, and what players can and cannot do to each other.

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Formula, prop};
use tickdelve_sim::{Build, Command, Event, Outcome, PlayerId, Refusal, SharedOptions, World};
use tickdelve_worldgen::{Dir, Item, Place};

use crate::{ROOM, RULES, Scenario, build, id, item};

fn party(with: &str) -> Command {
    Command::Party { with: Some(with.parse().unwrap()) }
}

/// Ann, and Bob beside her, who are strangers.
fn strangers(ann: &Build, bob: &Build) -> (Scenario, PlayerId) {
    let mut scenario = Scenario::shared(ROOM, ann);
    let bob = scenario.welcome("Bob", bob, 'A');
    (scenario, bob)
}

fn ally(scenario: &mut Scenario, bob: PlayerId) {
    scenario.submit(party("bob"));
    scenario.run(1);
    scenario.arena.world.submit(bob, party("Ann"));
    scenario.run(1);
}

fn party_members() -> (Scenario, PlayerId) {
    let (mut scenario, bob) = strangers(&build("human"), &build("human"));
    ally(&mut scenario, bob);
    (scenario, bob)
}

#[test]
fn a_party_takes_the_word_of_both_and_either_can_leave() {
    let (mut scenario, bob) = strangers(&build("human"), &build("human"));
    for _ in 0..2 {
        scenario.submit(party("Bob"));
        scenario.run(1);
    }
    assert_eq!(
        (scenario.arena.world.party(bob), scenario.arena.world.view(bob).invitations().len()),
        (vec![bob], 1)
    );
    ally(&mut scenario, bob);
    assert_eq!(scenario.arena.world.party(bob), [scenario.player, bob]);
    assert_eq!(
        Vec::from_iter(scenario.view().party_members().map(|member| member.name.to_string())),
        ["Bob"]
    );
    scenario.arena.world.submit(bob, Command::Party { with: None });
    assert!(
        matches!(scenario.run(1)[..], [(_, Event::Parted { .. })])
            && scenario.view().party_members().count() == 0
    );
    assert_eq!(Scenario::new(ROOM).attempt(party("Bob")), Err(Refusal::Alone));
}

#[test]
fn a_kill_is_shared_with_the_party_on_the_floor_and_not_with_strangers() {
    let kills = |(mut scenario, bob): (Scenario, PlayerId)| {
        let victim = scenario.hunter("follower", 'B');
        scenario.arena.set_hp(victim, 1);
        scenario.arena.grant(bob, prop::MAX_HP, 1000);
        scenario.arena.world.submit(bob, Command::Wait);
        scenario.run(600);
        [scenario.player, bob].map(|player| scenario.arena.world.view(player).totals().kills)
    };
    assert_eq!(
        (kills(party_members()), kills(strangers(&build("human"), &build("human")))),
        ([1, 1], [0, 1])
    );
}

#[test]
fn nobody_can_harm_another_player_by_blow_shot_blast_or_cloud() {
    let (mut scenario, bob) = party_members();
    scenario.hunter("post", 'B');
    scenario.toughen();
    let target = Some(scenario.at('A'));
    let mut commands = vec![
        Command::Attack { target: scenario.at('A'), force: true },
        Command::Fire { item: Some(scenario.give("javelin")), target },
    ];
    for (kind, _) in RULES
        .items
        .iter()
        .filter(|(_, kind)| kind.usage.as_ref().is_some_and(|usage| !usage.aim.is_friendly()))
    {
        let mut trial = scenario.clone();
        let item = trial.give(RULES.key(kind));
        trial.act(Command::Use { item, target, on: None, force: true });
        trial.act(Command::Wait);
        let view = trial.arena.world.view(bob);
        assert_eq!(
            (view.hp(), view.pos(), view.statuses().count()),
            (view.max_hp(), scenario.at('A'), 0),
            "{}",
            RULES.key(kind)
        );
    }
    commands.push(Command::Wait);
    let flames =
        Effect::Cloud { id: id("flames"), turns: Formula::number(9), chance: 100, friendly: false };
    scenario.suffer(&[flames]);
    for command in commands {
        scenario.act(command);
    }
    scenario.act(Command::step(Dir::E));
    scenario.act(Command::Wait);
    let view = scenario.arena.world.view(bob);
    assert_eq!(
        (view.hp(), view.pos(), view.cloud_at(view.pos())),
        (view.max_hp(), scenario.at('@'), Some(id("flames")))
    );
}

#[test]
fn a_boost_reaches_the_party_and_not_strangers() {
    let zealous = |together: bool| {
        let skills = RULES.skills.ids().map(|skill| (skill, 27)).collect();
        let (mut scenario, bob) = strangers(
            &Build { level: 27, skills, ..Build::new(id("human"), id("wizard")) },
            &build("human"),
        );
        if together {
            ally(&mut scenario, bob);
        }
        scenario.give(RULES.key(
            RULES.items.iter().find(|(_, book)| book.spells.contains(&id("zeal"))).unwrap().0,
        ));
        scenario.act(Command::Memorise { spell: "zeal".into() });
        scenario.act(Command::Cast { spell: "zeal".into(), target: None, force: true });
        [scenario.player, bob].map(|player| scenario.arena.world.view(player).statuses().count())
    };
    assert_eq!([true, false].map(zealous), [[1, 1], [1, 0]]);
}

#[test]
fn items_are_given_only_within_the_party() {
    let give = |(mut scenario, bob): (Scenario, PlayerId)| {
        let item = scenario.give("wand-of-flame");
        let done = scenario
            .attempt(Command::Give { item, count: None, to: "Bob".parse().unwrap() })
            .is_ok();
        let wands = |player| {
            scenario
                .arena
                .world
                .view(player)
                .inventory()
                .filter(|held| held.item.class == id("wand"))
                .count()
        };
        (done, wands(scenario.player), wands(bob))
    };
    assert_eq!(
        (give(party_members()), give(strangers(&build("human"), &build("human")))),
        ((true, 0, 1), (false, 1, 0))
    );
}

#[test]
fn a_spectres_silence_binds_its_party_who_are_told_so_and_spares_strangers_and_the_town() {
    let (mut scenario, bob) = strangers(&build("human"), &build("silent-spectre"));
    assert_eq!(scenario.view().auras(), []);
    ally(&mut scenario, bob);
    assert_eq!(
        (
            scenario.count(|event| matches!(event, Event::Allied { silences: true, .. })),
            scenario.view().auras()
        ),
        (1, &[id("silenced")][..])
    );
    let mut town = World::shared(RULES.clone(), 1.into(), SharedOptions { blow_limit: true });
    let [ann, bob] = [("Ann", "human"), ("Bob", "silent-spectre")]
        .map(|(name, species)| town.enter(name.parse().unwrap(), &build(species)).unwrap());
    for (player, with) in [(ann, "Bob"), (bob, "Ann")] {
        town.act(player, &party(with)).unwrap();
    }
    assert_eq!(
        (
            town.party(ann).len(),
            town.view(ann).pos().distance(town.view(bob).pos()),
            town.view(ann).auras()
        ),
        (2, 1, &[][..])
    );
}

fn smite(scenario: &mut Scenario) {
    scenario.suffer(&[Effect::Damage { amount: Formula::number(10_000), harm: None }]);
}

#[test]
fn a_party_member_can_raise_the_fallen_at_a_cost_to_both() {
    let (mut scenario, bob) = party_members();
    let levels = |scenario: &Scenario| {
        RULES.skills.ids().map(|skill| scenario.view().training(skill).level).sum::<u8>()
    };
    let before = levels(&scenario);
    smite(&mut scenario);
    scenario.run(600);
    assert_eq!(
        (scenario.view().outcome(), scenario.view().check(&Command::Wait)),
        (None, Err(Refusal::Fallen))
    );
    scenario.arena.world.submit(bob, Command::Raise);
    scenario.run(1);
    let raiser = scenario.arena.world.view(bob);
    assert!(raiser.hp() <= raiser.max_hp().div_euclid(2) + 1 && scenario.view().hp() > 0);
    assert_eq!((scenario.view().check(&Command::Wait), levels(&scenario)), (Ok(()), before - 2));
}

#[test]
fn otherwise_death_is_final() {
    let (mut alone, _) = strangers(&build("human"), &build("human"));
    smite(&mut alone);
    let (mut unhelped, bob) = party_members();
    smite(&mut unhelped);
    let mut deserted = unhelped.clone();
    deserted.arena.world.withdraw(bob);
    deserted.run(1);
    unhelped.run(1800);
    assert_eq!(unhelped.arena.world.view(bob).check(&Command::Raise), Err(Refusal::NobodyFallen));
    assert!(
        [alone, unhelped, deserted]
            .iter()
            .all(|scenario| matches!(scenario.view().outcome(), Some(Outcome::Died(_))))
    );
}

#[test]
fn each_character_finds_an_artifact_once_though_it_can_be_passed_on() {
    let (mut scenario, bob) = party_members();
    let artifact = Item::artifact(&RULES, RULES.artifacts.ids().next().unwrap(), None);
    let (here, there) = (scenario.at('@'), scenario.at('A'));
    for pos in [here, here, there] {
        scenario.arena.add_item(pos, artifact.clone());
    }
    scenario.act(Command::PickUp { index: None });
    assert_eq!(scenario.view().pile(here).count(), 1);
    scenario.arena.world.act(bob, &Command::PickUp { index: None }).unwrap();
    let own = scenario.view().inventory().last().unwrap().letter;
    scenario.act(Command::Drop { item: own, count: None });
    scenario.act(Command::PickUp { index: None });
    assert_eq!([here, there].map(|pos| scenario.view().pile(pos).count()), [1, 0]);
}

#[test]
fn every_one_of_a_party_that_slays_the_last_guardian_gets_a_relic() {
    let last = Place { level: 29, ..Place::start(&RULES) };
    let gear = vec![item("dagger+enchanted=1000")];
    let rules = crate::rules_with(
        "tuning.character.props = { max-hp = 30000, accuracy = 999, blows = 19, will = 999, free-action = true, clarity = true }\nzone.escapement = { monsters = 0, lairs = 0, pools = [] }",
    );
    let mut world = World::shared(rules, 1.into(), SharedOptions { blow_limit: true });
    let hero = Build { gear, ..build("mummy") };
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"]
        .map(|name| world.enter_at(name.parse().unwrap(), &hero, last).unwrap());
    for (player, with) in [(ann, "Bob"), (bob, "Ann")] {
        world.act(player, &party(with)).unwrap();
    }
    let has_relic = |world: &World, player| {
        world.view(player).inventory().any(|held| held.item.kind == world.view(player).prize())
    };
    for _ in 0..5000 {
        let commands =
            [Command::Fight { force: true }, Command::Explore { force: true }, Command::Wait];
        if has_relic(&world, ann) || !commands.iter().any(|command| world.act(ann, command).is_ok())
        {
            break;
        }
    }
    assert_eq!([ann, bob, cy].map(|player| has_relic(&world, player)), [true, true, false]);
    let relic = world.view(bob).inventory().last().unwrap().letter;
    assert_eq!(
        world.act(bob, &Command::Drop { item: relic, count: None }),
        Err(Refusal::YoursAlone)
    );
}
