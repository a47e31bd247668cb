//! Every refusal, question and death reads as a sentence. Run with `--nocapture` to read them.

use std::collections::BTreeSet;

use tickdelve_rules::schema::{Status, UseVerb};
use tickdelve_rules::{Aut, Depth};
use tickdelve_sim::{AttackKind, DamageSource, Outcome, PerceivedActor, Risk, narrate};
use tickdelve_worldgen::Dir;

use super::*;

/// One value of each variant. It does not compile if a variant is left out.
macro_rules! one_of_each {
    ($kind:ident: $($name:ident $(($($value:expr),*))? $({$($field:ident: $own:expr),*})?),* $(,)?) => {{
        let _is_complete = |value: $kind| match value { $($kind::$name { .. } => ()),* };
        vec![$($kind::$name $(($($value),*))? $({$($field: $own),*})?),*]
    }};
}

#[track_caller]
fn assert_sentences(texts: impl IntoIterator<Item = String>) {
    for text in BTreeSet::from_iter(texts) {
        println!("{text}");
        assert!(text.starts_with(char::is_uppercase), "{text}");
        assert!(text.trim_end_matches('"').ends_with(['.', '!', '?']), "{text}");
        let blemishes = [
            "  ",
            " .",
            " ,",
            "..",
            "?.",
            "!.",
            "()",
            "{",
            "_",
            "while as",
            "the trait",
            " 1 levels",
            "the the",
            "the The",
            "a the",
            "a The",
            " aut",
        ];
        for blemish in blemishes {
            assert!(!text.contains(blemish), "{blemish:?} in {text:?}");
        }
        let words: Vec<&str> = text.split(' ').collect();
        for pair in words.windows(2) {
            assert_ne!(pair[0], pair[1], "{text}");
            let is_label = pair[1].starts_with(char::is_uppercase);
            assert!(!(pair[0] == "are" && is_label), "a label is used as a state in {text:?}");
            let is_third_person = ["is", "has", "does"].contains(&pair[1]);
            assert!(!(pair[0].eq_ignore_ascii_case("you") && is_third_person), "{text}");
        }
    }
}

fn told(event: &Event) -> String {
    narrate(&RULES, event).unwrap().text
}

#[test]
fn every_kind_of_question_is_a_sentence() {
    let (foe, gear) = (|| "a kobold".to_owned(), || "a dagger".to_owned());
    let risks = one_of_each!(Risk:
        Cloud("flames".into()), Exposed("lava".into()), WindUp("an ogre".into()), OnlyHarm,
        RunsOut { state: "a bat".into(), terrain: "lava".into() }, WindUpHere("an ogre".into()),
        Ally("a paper hound".into()), Price { most: 5, hp: 9 }, Binds("a ring".into()),
        Deserts("Ann".parse().unwrap()), LeavesParty,
        Several(vec![Risk::OwnBlast, Risk::Harmless]),
        Terrain("lava".into()), Toll("2 potions of haste".into()), Shaft(Depth(14)),
        Fatal { worst: 12, hp: 9 }, OwnBlast, UnawareFoe(foe()), Harmless,
        Sin { god: "Skarrow".into(), deed: "reading".into() }, Wrath("Skarrow".into()),
        Absorb(gear()), Apply(gear()), Meld(gear()), Destroy(gear()),
        TurnedBack { foe: "a quicksilver".into(), worst: 12, hp: 9 },
    );
    assert_sentences(risks.iter().map(Risk::to_string));
}

#[test]
fn every_kind_of_refusal_is_a_sentence() {
    let (foe, gear) = (|| "the kobold".to_owned(), || "a dagger".to_owned());
    let unknown = RULES.find::<Status>("hasty").unwrap_err();
    let mut refusals = one_of_each!(Refusal:
        GameOver, Confirm(Risk::Harmless), Prevented("while you are held".into()), Blocked, NotBusy,
        FoeInView(foe()), InHazard("lava".into()), NoFoe, FoeOutOfReach(foe()), Explored, Rested,
        CannotHeal("while you are starving".into()), NoRoute, InTheWay(foe()), AlreadyThere,
        NoWayDown, NoWayUp, NoSuchFloor, NeedsPrize("the First Pendulum".into()),
        Sealed { needed: "3 runes".into(), held: 1 }, Toll(gear()), NoEntrance, Bottom, NoDoor,
        OutOfRange, NeedsTarget, NoMissile, NotReady(Aut(15)), NotMemorised, NeedsMana(1),
        AlreadyMemorised, NoBook, BeyondSpecies, NeedsLevel(3), MemoryFull { needed: 1, free: 0 },
        Costs(15, "gold"), NeedsPoints(350, "Charge".into()), ItemRefuses("Dunce".into(), "No.".into()), ItemOffended("Dunce".into()),
        NothingUseless("Charge".into()), NoShop, NotForSale, Alone, Fallen, NoParty,
        NoPartyMember("Ann".parse().unwrap()), NobodyFallen, YoursAlone, NoAltar, NotInExile,
        TurnedAway("Skarrow refuses: \"No.\"".into()), AlreadyFaithful("Skarrow".into()), NoGod,
        CannotAbsorb, NothingToAbsorb(gear()), NothingChosen, NotForThisBody, NoBlueprint,
        Lacks(gear()), CannotMeld, NothingToLend, MeldFull { needed: 2, free: 1 }, NotMelded,
        NoAbility, NoItem('q'), NothingHere, PackFull, Unusable, Spent, NeedsItem(vec!['a', 'b']),
        NothingToWorkOn, NeedsReplace(vec!['a', 'b']), Unfit, CannotDualWield, Bound(gear()),
        KindOrClass, NeverSeen, ExclusionRadius(8), EmptyNote, TooManyNotes(200), TextTooLong(60), NotALetter,
        NoAlly, OnlyExcluded, ExcludedRoute,
        EmptyRule, TooManyRules, AlreadyEquipped, NotEquipped, Worn, Untrainable, Unidentified,
        StartingKit, WaitLength, NotOnOffer, NoFoeInReach, NotInvited("Ann".parse().unwrap()), Unknown(unknown),
    );
    // Only a program can send an id that does not exist, and it gets the loader's error.
    refusals.retain(|refusal| !matches!(refusal, Refusal::Unknown(_)));
    assert_sentences(refusals.iter().map(Refusal::to_string));
}

/// All that is refused to a character who tries everything.
fn refusals_of(scenario: &Scenario) -> Vec<String> {
    let view = scenario.view();
    let mut commands = vec![
        Command::step(Dir::E),
        Command::Rest,
        Command::Descend,
        Command::Explore { force: false },
        Command::Pray { force: false },
        Command::Memorise { spell: "mote".into() },
        cast("mote"),
    ];
    commands.extend(view.abilities().map(|(id, _)| ability(RULES.key(id))));
    for held in view.inventory() {
        commands.extend([Command::use_item(held.letter), absorb(held.letter)]);
    }
    let refusals = commands.iter().filter_map(|command| view.check(command).err());
    refusals.map(|refusal| refusal.to_string()).collect()
}

fn cast(spell: &str) -> Command {
    Command::Cast { spell: spell.into(), target: None, force: false }
}

#[test]
fn every_species_is_refused_in_sentences_whatever_state_it_is_in() {
    let mut texts = Vec::new();
    for species in RULES.species.ids() {
        let mut scenario = Scenario::with(ROOM, &Build { level: 20, ..build(RULES.key(species)) });
        for verb in [UseVerb::Quaff, UseVerb::Read, UseVerb::Evoke, UseVerb::Eat] {
            let mut kinds = RULES.items.iter();
            let (kind, _) = kinds.find(|(_, kind)| RULES[kind.class].verb == Some(verb)).unwrap();
            scenario.give(RULES.key(kind));
        }
        scenario.set_hp(1);
        texts.extend(refusals_of(&scenario));
        for status in RULES.statuses.ids() {
            let mut afflicted = scenario.clone();
            afflicted.afflict(RULES.key(status), 5);
            texts.extend(refusals_of(&afflicted));
        }
        for (meter, ..) in scenario.view().meters() {
            for tier in 0..RULES[meter].tiers.len() {
                let mut changed = scenario.clone();
                changed.arena.set_meter(changed.player, meter, RULES[meter].bounds(tier, 20).0);
                texts.extend(refusals_of(&changed));
            }
        }
        texts.extend(RULES.gods.ids().filter_map(|god| RULES.god_refusal(god, species)));
    }
    for expected in [
        "You cannot do that because you do not drink.",
        "You cannot do that while you are silenced.",
        "Resting would not heal you while you are discharged.",
    ] {
        assert!(texts.iter().any(|text| text == expected), "{expected}");
    }
    assert_sentences(texts);
}

#[test]
fn every_death_is_a_sentence() {
    let kinds = one_of_each!(DamageSource:
        Player, Monster(id("kobold")), Item(id("club")), Terrain(id("lava")), Cloud(id("flames")),
        Meter(id("hunger")), God(id("slowness")), Clock,
    );
    let sources = kinds.into_iter().flat_map(|kind| -> Vec<DamageSource> {
        match kind {
            DamageSource::Player | DamageSource::Clock => vec![kind],
            DamageSource::Monster(_) => RULES.monsters.ids().map(DamageSource::Monster).collect(),
            DamageSource::Item(_) => RULES.items.ids().map(DamageSource::Item).collect(),
            DamageSource::Terrain(_) => RULES.terrains.ids().map(DamageSource::Terrain).collect(),
            DamageSource::Cloud(_) => RULES.clouds.ids().map(DamageSource::Cloud).collect(),
            DamageSource::Meter(_) => RULES.meters.ids().map(DamageSource::Meter).collect(),
            DamageSource::God(_) => RULES.gods.ids().map(DamageSource::God).collect(),
        }
    });
    let death = |source| told(&Event::Ended { outcome: Outcome::Died(source) });
    assert_eq!(death(DamageSource::Terrain(id("deep-water"))), "You were killed by drowning.");
    assert_eq!(death(DamageSource::Terrain(id("spike-trap"))), "You were killed by a spike trap.");
    assert_eq!(death(DamageSource::Meter(id("hunger"))), "You were killed by starvation.");
    assert_sentences(sources.map(death));
}

#[test]
fn every_state_and_kind_of_harm_is_announced_in_a_sentence() {
    let who = PerceivedActor::You;
    let mut events =
        Vec::from_iter(RULES.statuses.ids().map(|status| Event::Status { who, status }));
    for (meter, entry) in RULES.meters.iter() {
        events.extend((0..entry.tiers.len()).map(|tier| Event::Tier { meter, tier }));
    }
    let hurt = |harm| Event::Hurt { who, damage: 3, harm: Some(harm), by: None };
    events.extend(RULES.harms.ids().map(hurt));
    assert_sentences(events.iter().map(told));
}

#[test]
fn harm_from_an_ability_is_put_down_to_its_user_only_if_that_is_seen() {
    let rules = crate::rules_with(
        r#"
        monster.thrower = { extends = "post", abilities = ["toss"] }
        monster.lurker = { extends = "thrower", props.invisible = true }
        ability.toss = { name = "toss", verb = "toss", chance = 100, use = { aim = "smite", range = 6, effects = [{ damage.amount = 12 }] } }
        "#,
    );
    for (monster, expected) in [("thrower", Some("thrower")), ("lurker", None)] {
        let mut scenario = Scenario::under(rules.clone(), ROOM, &build("human"));
        scenario.hunter(monster, 'B');
        scenario.act(Command::Wait);
        let causes = scenario.view().events().iter().filter_map(|event| match *event {
            Event::Hurt { by, .. } => Some(by.and_then(|by| by.key(&rules))),
            _ => None,
        });
        assert_eq!(Vec::from_iter(causes), [expected]);
    }
}

#[test]
fn harm_from_the_ground_says_what_it_is() {
    for (terrain, expected) in
        [("deep-water", "You are drowning ("), ("thorns", "hurt by thorns (")]
    {
        let mut scenario = Scenario::new(ROOM);
        scenario.arena.grant(scenario.player, prop::AC, -1000);
        scenario.arena.set_terrain(scenario.at('A'), id(terrain));
        scenario.act(Command::step(Dir::E).forced());
        let messages = scenario.view().events().iter().filter_map(|event| narrate(&RULES, event));
        let said: String = messages.map(|message| message.text).collect();
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn only_a_real_stab_is_called_one() {
    let whom = PerceivedActor::Unseen;
    for (kind, entry) in RULES.items.iter() {
        let Some(weapon) = &entry.weapon else { continue };
        let with = AttackKind::Weapon(kind);
        let hit = |stab| {
            told(&Event::Hit {
                line: Default::default(),
                who: PerceivedActor::You,
                whom,
                with,
                damage: 1,
                critical: false,
                stab,
                brand: None,
            })
        };
        assert!(!hit(false).contains("stab"), "{}", entry.name);
        assert_eq!(hit(true).starts_with("You stab"), weapon.range == 0, "{}", entry.name);
    }
}

#[test]
fn a_player_who_can_be_raised_is_not_said_to_die() {
    let mut scenario = Scenario::shared(ROOM, &build("human"));
    let bob = scenario.welcome("Bob", &build("human"), 'A');
    scenario.submit(Command::Party { with: "Bob".parse().ok() });
    scenario.run(1);
    scenario.arena.world.submit(bob, Command::Party { with: "Ann".parse().ok() });
    scenario.run(1);
    scenario.suffer(&[Effect::Damage { amount: Formula::number(1000), harm: None }]);
    let said = |player| -> String {
        scenario.arena.world.view(player).events().iter().map(told).collect()
    };
    let (to_ann, to_bob) = (said(scenario.player), said(bob));
    assert!(to_ann.contains("You have fallen") && !to_ann.contains("die"), "{to_ann}");
    assert!(to_bob.contains("Ann has fallen") && !to_bob.contains("die"), "{to_bob}");
}
