//! What each built-in variant changes. The god of rage's is among the tests of the gods.

use std::sync::Arc;

use tickdelve_rules::schema::{Blueprint, Effect};
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_sim::{Build, Command, Event, Refusal, World};
use tickdelve_worldgen::{Dir, DungeonPlan, Item};

use crate::blueprints::{apply, sample};
use crate::{ROOM, RULES, Scenario, absorb, variant};

fn start(rules: &Arc<Rules>, species: &str, background: &str, level: u8) -> Scenario {
    Scenario::under(
        rules.clone(),
        ROOM,
        &Build {
            level,
            ..Build::new(rules.find(species).unwrap(), rules.find(background).unwrap())
        },
    )
}

/// A measure of a level-10 fighter in the base game, and under the variant.
fn both<T>(name: &str, measure: impl Fn(Scenario) -> T) -> (T, T) {
    let species = if name.starts_with("construct") { "construct" } else { "silent-spectre" };
    let [base, changed] =
        [RULES.clone(), variant(name)].map(|rules| measure(start(&rules, species, "fighter", 10)));
    (base, changed)
}

#[test]
fn there_are_eleven_and_they_load_without_a_warning_alone_and_all_together() {
    let all = Vec::from_iter(Pack::built_in_names().map(|name| Pack::open(name.as_ref())));
    assert_eq!(all.len(), 11);
    for packs in all.chunks(1).chain([&all[..]]) {
        let loaded = load(packs);
        assert!(loaded.diagnostics.is_empty(), "{}", loaded.diagnostics[0].rendered);
    }
}

#[test]
fn frugal_pays_for_regenerating_and_casting_but_not_for_time() {
    let spent = |hp: i32| {
        move |mut scenario: Scenario| {
            let before = scenario.meter().0;
            scenario.set_hp(hp);
            for _ in 0..50 {
                scenario.act(Command::Wait);
            }
            scenario.meter().0 < before
        }
    };
    assert_eq!(
        (both("construct-frugal", spent(999)), both("construct-frugal", spent(1))),
        ((true, false), (true, true))
    );
    let mut wizard = start(&variant("construct-frugal"), "construct", "wizard", 10);
    wizard.hunter("post", 'B');
    wizard.act(Command::Memorise { spell: "needle-ray".into() });
    let before = wizard.meter().0;
    wizard.act(Command::Cast { spell: "needle-ray".into(), target: None, force: true });
    assert!(wizard.meter().0 < before - 20);
}

#[test]
fn bottomless_has_no_ceiling_and_absorbs_what_is_useless_as_it_walks() {
    let (base, changed) = both("construct-bottomless", |mut scenario| {
        scenario.set_meter(900_000);
        scenario.meter().0
    });
    assert!(base < 50_000 && changed == 900_000);
    let grazed = |thing: &'static str| {
        both("construct-bottomless", move |mut scenario| {
            let (item, before) =
                (Item::from_spec(scenario.arena.world.rules(), thing).unwrap(), scenario.meter().0);
            scenario.arena.add_item(scenario.at('A'), item);
            scenario.act(Command::step(Dir::E));
            scenario.meter().0 > before
        })
    };
    assert_eq!(
        [grazed("potion-of-might"), grazed("wand-of-flame")],
        [(false, true), (false, false)]
    );
}

#[test]
fn epiphany_has_no_blueprint_items_and_two_recipes_come_at_random_levels() {
    let rules = variant("construct-epiphany");
    let mut levels = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let plan = DungeonPlan::new(&rules, seed.into());
        assert!(
            plan.plantings().iter().all(|planting| rules[planting.item.kind].blueprint.is_none())
        );
        let known = |species: &str, level: u8| {
            let build = Build {
                level,
                ..Build::new(rules.find(species).unwrap(), rules.find("fighter").unwrap())
            };
            let (world, player) = World::solo(rules.clone(), seed.into(), &build).unwrap();
            world.view(player).blueprints().len()
        };
        assert_eq!([known("construct", 1), known("construct", 27), known("human", 27)], [0, 2, 0]);
        levels.extend(plan.blueprints().iter().map(|held| held.1));
    }
    assert!(levels.len() > 5);
}

#[test]
fn ledger_counts_what_was_absorbed_toward_materials() {
    let applied = both("construct-ledger", |mut scenario| {
        let rules = scenario.arena.world.rules().clone();
        for material in &rules[rules.find::<Blueprint>("sawblade").unwrap()].materials {
            for number in 0..material.count.into() {
                let letter = scenario.give(&sample(&rules, material, number));
                scenario.set_meter(10_000);
                scenario.arena.grant(scenario.player, rules.find("unstable").unwrap(), -1);
                scenario.finish(absorb(letter).forced());
            }
        }
        scenario.give("sawblade-blueprint");
        scenario.attempt(apply("sawblade")).is_ok()
    });
    assert_eq!(applied, (false, true));
}

#[test]
fn warded_has_no_charms_no_haste_and_no_enchantment_but_banishment() {
    let fate = both("construct-warded", |mut scenario| {
        let held =
            ["haste", "berserk", "slow", "confusion", "paralysis", "pig-form"].map(|status| {
                let mut trial = scenario.clone();
                trial.afflict(status, 5);
                trial.doses(status)
            });
        let charms = scenario
            .attempt(Command::Train { skill: "charms".into(), on: true, target: None })
            .is_ok();
        scenario.suffer(&[Effect::Banish(scenario.arena.world.rules().find("nether").unwrap())]);
        scenario.act(Command::Wait);
        (held, charms, scenario.view().is_exiled())
    });
    assert_eq!(fate, (([1; 6], true, true), ([0; 6], false, true)));
    let rules = variant("construct-warded");
    let quickens = |status: &tickdelve_rules::schema::Status| {
        let amount = |key: &str| {
            status.props.get(rules.find(key).unwrap()).map_or(0, |amount| {
                amount.value(&tickdelve_rules::Vars { level: 9, power: 1, ..Default::default() })
            })
        };
        amount("speed") > 0 || amount("attack-time") < 0 || amount("blows") > 0
    };
    let unwarded = rules.statuses.iter().filter(|(_, status)| {
        // Talents are skill and not magic, and their statuses are hidden.
        quickens(status)
            && !status.hidden
            && !status.blocked_by.contains(&rules.find("warded").unwrap())
    });
    assert_eq!(Vec::from_iter(unwarded.map(|(id, _)| rules.key(id))), [""; 0]);
}

#[test]
fn the_caster_takes_book_starts_and_memorises_and_casts_in_its_silence_but_reads_no_scroll() {
    let rules = variant("spectre-caster");
    for background in ["elementalist", "necromancer", "summoner", "priest", "mindcrafter"] {
        start(&rules, "silent-spectre", background, 1);
    }
    let mut wizard = start(&rules, "silent-spectre", "wizard", 2);
    wizard.hunter("post", 'B');
    wizard.act(Command::Memorise { spell: "sidestep".into() });
    wizard.act(Command::Cast { spell: "mote".into(), target: None, force: true });
    assert_eq!(
        (wizard.count(|event| matches!(event, Event::Cast { .. })), wizard.view().silence_radius()),
        (1, 1)
    );
    let scroll = wizard.give("scroll-of-mapping");
    assert_eq!(
        wizard.attempt(Command::use_item(scroll)),
        Err(Refusal::Prevented("while you are silenced".into()))
    );
    assert_eq!(both("spectre-caster", |scenario| scenario.prop("int")), (2, 7));
}

#[test]
fn the_living_spectre_mutates_hungers_and_loses_the_undead_traits() {
    let fate = both("spectre-living", |mut scenario| {
        let harms = ["torment", "holy"].map(|harm| scenario.takes(harm));
        scenario.suffer_named("malmutation");
        (scenario.view().lasting().count(), scenario.view().meters().count(), harms)
    });
    assert_eq!(fate, ((0, 0, [0, 150]), (1, 1, [100, 100])));
}

#[test]
fn the_conspicuous_spectre_gets_6_stealth_from_each_level_of_skill() {
    let gain = both("spectre-conspicuous", |mut scenario| {
        let training = scenario.arena.world.rules().find("stealth-training").unwrap();
        let [low, high] = [10, 1].map(|levels| {
            scenario.arena.grant(scenario.player, training, levels);
            scenario.prop("stealth")
        });
        high - low
    });
    assert_eq!(gain, (12, 6));
}

#[test]
fn the_breathless_spectre_cannot_use_a_blowgun() {
    let fate = both("spectre-breathless", |mut scenario| {
        let item = scenario.give("blowgun");
        (
            scenario.view().is_useless(&scenario.view().held(item).unwrap().item),
            scenario.attempt(Command::Equip { item, replace: None }),
        )
    });
    assert_eq!(fate, ((false, Ok(())), (true, Err(Refusal::Unfit))));
}
