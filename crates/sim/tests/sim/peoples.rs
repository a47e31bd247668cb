//! The other species, the starts that are open to each, and the species of the modding guide.

use tickdelve_rules::effect::{EffectShape, Impact};
use tickdelve_rules::schema::Aim;
use tickdelve_rules::{Aut, Pack, load};
use tickdelve_sim::{Build, Command, Refusal, Risk, World};
use tickdelve_worldgen::Dir;

use crate::{PROPS, ROOM, RULES, Scenario, ability, absorb, build, id, rules_with};

/// Of a monster that gives one point of experience, where a human needs 80 for each level.
pub(crate) fn kills_for_level_6(species: &str) -> u32 {
    let rules = rules_with(
        "monster.post.hp = 1\ntuning = { monster.experience = 1, character.experience = 80 }",
    );
    let mut scenario = Scenario::under(rules, ROOM, &build(species));
    while scenario.view().level() < 6 {
        if scenario.view().foes().count() == 0 {
            scenario.hunter("post", 'A');
        }
        scenario.act(Command::step(Dir::E));
    }
    scenario.view().totals().kills
}

fn slay(scenario: &mut Scenario, monster: &str) {
    let victim = scenario.hunter(monster, 'A');
    while scenario.arena.facts(victim).is_some() {
        scenario.arena.set_hp(victim, 1);
        scenario.arena.set_energy(victim, tickdelve_rules::Energy(-100));
        scenario.act(Command::step(Dir::E));
    }
}

#[test]
fn every_allowed_start_has_nothing_useless_and_a_way_out_of_an_emergency() {
    assert!(RULES.species.count() >= 12 && RULES.backgrounds.count() >= 16);
    for species in RULES.species.ids() {
        for background in
            RULES.backgrounds.ids().filter(|&background| RULES.allows(species, background))
        {
            let (world, player) =
                World::solo(RULES.clone(), 1.into(), &Build::new(species, background)).unwrap();
            let (view, start) = (world.view(player), (RULES.key(species), RULES.key(background)));
            assert!(view.inventory().all(|held| view.has_own_use(&held.item)), "{start:?}");
            let saves = |impact: Impact<'_>| {
                !matches!(impact, Impact::Meter { .. } | Impact::Damage { .. })
            };
            let things = view.inventory().filter_map(|held| held.item.entry()).any(|kind| {
                RULES.key(kind.class) != "food"
                    && kind.usage.as_ref().is_some_and(|usage| {
                        usage.has_impact(saves)
                            || usage.aim == Aim::Around
                            || usage.contains(|shape| matches!(shape, EffectShape::Draw(_)))
                    })
                    || kind.slot.is_none()
                        && kind.weapon.as_ref().is_some_and(|weapon| !weapon.effects.is_empty())
            });
            assert!(
                things || view.abilities().any(|(power, _)| view.is_divine(power)),
                "{start:?}"
            );
        }
    }
}

#[test]
fn the_spriggan_and_the_centaur_outpace_a_human_and_the_golem_lags() {
    let step = |species: &str| {
        Scenario::with(ROOM, &Build::new(id(species), id("assassin"))).act(Command::step(Dir::E)).0
    };
    assert_eq!(["spriggan", "centaur", "human", "golem"].map(step), [6, 8, 10, 13]);
    let mut spriggan = Scenario::with(ROOM, &build("spriggan"));
    for thing in ["plate-armour", "foundry-maul"] {
        let item = spriggan.give(thing);
        assert_eq!(spriggan.attempt(Command::Equip { item, replace: None }), Err(Refusal::Unfit));
    }
}

#[test]
fn the_mummy_never_hungers_drinks_nothing_and_burns() {
    let mut mummy = Scenario::with(ROOM, &build("mummy"));
    let potion = mummy.give("potion-of-healing");
    assert!(
        mummy.attempt(Command::use_item(potion)).is_err()
            && mummy.view().is_useless(&mummy.view().held(potion).unwrap().item)
    );
    assert_eq!((mummy.view().meters().count(), mummy.takes("fire")), (0, 150));
    mummy.suffer_named("malmutation");
    assert!(mummy.doses("rot") > 0);
    mummy.act(ability("rewrap"));
    assert_eq!(mummy.doses("rot"), 0);
}

#[test]
fn all_undead_resist_cold() {
    for species in ["mummy", "ghoul", "vampire", "silent-spectre"] {
        assert_eq!(Scenario::with(ROOM, &build(species)).takes("cold"), 50);
    }
}

#[test]
fn the_ghoul_rots_when_idle_and_is_mended_by_killing_the_living() {
    let mut ghoul = Scenario::with(ROOM, &build("ghoul"));
    for _ in 0..1300 {
        ghoul.act(Command::Wait);
    }
    let rot = ghoul.doses("rot");
    assert!(rot > 0);
    slay(&mut ghoul, "kobold");
    assert_eq!((ghoul.doses("rot"), ghoul.meter().1), (rot - 1, "ripe"));
}

#[test]
fn the_vampire_drinks_from_the_living_and_trades_healing_for_stealth_as_it_dries() {
    let at = |blood: i32| {
        let mut vampire = Scenario::with(ROOM, &build("vampire"));
        vampire.set_meter(blood);
        vampire
    };
    let figures = [0, 1000, 3000, 5000]
        .map(|blood| (at(blood).view().combat_stats().regen, -at(blood).prop("stealth")));
    assert!(
        figures[0].0 == 0 && figures.is_sorted_by(|low, high| low.0 < high.0 && low.1 < high.1),
        "{figures:?}"
    );
    assert_eq!([at(0).takes("torment"), at(5000).takes("torment")], [0, 100]);
    let drinks = |monster: &str| {
        let mut vampire = at(1000);
        slay(&mut vampire, monster);
        vampire.meter().0 > 1000
    };
    assert_eq!(["kobold", "skeleton"].map(drinks), [true, false]);
    assert_eq!(at(3000).attempt(ability("bat-form")), Err(Refusal::NoAbility));
    let mut bat = at(1000);
    bat.act(ability("bat-form"));
    assert_eq!(bat.act(Command::step(Dir::E)), Aut(5));
    let mut thirsty = at(1000);
    let potion = thirsty.give("potion-of-blood");
    thirsty.act(Command::use_item(potion));
    assert_eq!(thirsty.meter().1, "slaked");
}

fn golem(level: u8) -> Scenario {
    Scenario::with(ROOM, &Build { level, ..build("golem") })
}

#[test]
fn the_golem_is_godless_absorbs_and_has_no_use_for_blueprints() {
    let mut golem = golem(1);
    assert!(
        RULES.gods.ids().all(|god| RULES.god_refusal(god, id("golem")).is_some())
            && !RULES.allows(id("golem"), id("berserker"))
    );
    let (wand, plans, before) =
        (golem.give("wand-of-flame"), golem.give("rotor-blueprint"), golem.meter().0);
    golem.finish(absorb(wand));
    assert!(
        golem.meter().0 > before
            && golem.view().is_useless(&golem.view().held(plans).unwrap().item)
    );
    let aptitude = |skill: &str| golem.view().aptitude(id(skill)).unwrap();
    assert!(
        ["fire", "ice", "air", "earth"].into_iter().all(|school| aptitude(school) > 0)
            && aptitude("spellcasting") < 0
    );
}

#[test]
fn the_golem_gains_a_meld_slot_every_3_levels_and_a_two_hander_or_body_armour_takes_two() {
    assert_eq!(
        [2, 3, 5, 6, 27].map(|level| golem(level).view().free_meld_slots()),
        [0, 1, 1, 2, 9]
    );
    let mut scenario = golem(3);
    for thing in ["quarterstaff+flame", "robe+enchanted=2"] {
        let item = scenario.give(thing);
        assert_eq!(
            scenario.attempt(Command::Meld { item, force: true }),
            Err(Refusal::MeldFull { needed: 2, free: 1 })
        );
    }
    let (plain, item) = (scenario.give("dagger+sharp"), scenario.give("dagger+flame"));
    assert_eq!(
        scenario.attempt(Command::Meld { item: plain, force: true }),
        Err(Refusal::NothingToLend)
    );
    assert!(matches!(
        scenario.attempt(Command::Meld { item, force: false }),
        Err(Refusal::Confirm(Risk::Meld(_)))
    ));
    scenario.act(Command::Meld { item, force: true });
    assert_eq!(scenario.view().free_meld_slots(), 0);
}

#[test]
fn a_melded_item_lends_its_magic_but_not_its_armour_weight_attack_or_blows_and_is_destroyed_on_removal()
 {
    let (before, mut scenario) = (golem(12), golem(12));
    let quick = RULES
        .affixes
        .iter()
        .find(|(_, affix)| {
            affix.props.get(id("blows")).is_some() && affix.props.iter().count() == 1
        })
        .unwrap()
        .0;
    for thing in
        ["plate-armour+enchanted=2".to_owned(), format!("foundry-maul+flame+{}", RULES.key(quick))]
    {
        let item = scenario.give(&thing);
        scenario.act(Command::Meld { item, force: true });
    }
    let strike = |scenario: &Scenario| {
        scenario.view().combat_stats().strike.map(|strike| (strike.damage, strike.count))
    };
    assert_eq!(
        (scenario.prop("ac") - before.prop("ac"), scenario.view().load(), strike(&scenario)),
        (2, before.view().load(), strike(&before))
    );
    assert!(scenario.prop("brand-fire") > 0);
    assert!(matches!(
        scenario.attempt(Command::Unmeld { index: 1, force: false }),
        Err(Refusal::Confirm(Risk::Destroy(_)))
    ));
    scenario.act(Command::Unmeld { index: 1, force: true });
    let view = scenario.view();
    assert_eq!(
        (scenario.prop("brand-fire"), view.inventory().count(), view.piles().count()),
        (0, before.view().inventory().count(), 0)
    );
}

#[test]
fn the_traps_skill_shows_an_ambusher_before_it_springs() {
    let rules = rules_with("monster.lurker = { extends = 'post', props.ambusher = 1 }");
    let sees = |skill: u8| {
        let mut scenario = Scenario::under(
            rules.clone(),
            ROOM,
            &Build { skills: vec![(id("traps"), skill)], ..build("human") },
        );
        scenario.spawn("lurker", 'B', tickdelve_sim::Awareness::Asleep);
        scenario.view().foes().count()
    };
    assert_eq!([0, 3].map(sees), [0, 1]);
}

#[test]
fn the_modding_guide_builds_a_species_with_a_meter_and_an_aura_in_under_60_lines() {
    let examples = include_str!("../../../../docs/modding.md")
        .split("```toml\n")
        .filter_map(|rest| rest.split("```").next());
    let example =
        examples.into_iter().find(|example| example.contains("[species.rimeling]")).unwrap();
    assert!(example.lines().count() < 60);
    let rules = load(&[Pack::from_text("props", PROPS), Pack::from_text("rimeling.toml", example)])
        .into_result()
        .unwrap();
    let build = Build::new(rules.find("rimeling").unwrap(), rules.find("fighter").unwrap());
    let mut scenario = Scenario::under(rules.into(), ROOM, &build);
    scenario.hunter("post", 'B');
    let chilled = |scenario: &Scenario| scenario.view().foes().all(|foe| foe.speed() < 1000);
    assert_eq!((scenario.meter().1, chilled(&scenario)), ("brisk", false));
    while scenario.meter().1 != "frozen" {
        slay(&mut scenario, "kobold");
    }
    assert!(chilled(&scenario) && scenario.prop("speed") == 0);
    for _ in 0..1500 {
        scenario.act(Command::Wait);
    }
    assert_eq!(
        (scenario.meter().1, chilled(&scenario), scenario.view().own_auras().count()),
        ("thawed", false, 0)
    );
}
