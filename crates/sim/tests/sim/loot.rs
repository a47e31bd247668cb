//! Loot that matters: comparisons, offers, masterworks, late finds, shops, and the end of chores.

use tickdelve_rules::{Depth, Rng};
use tickdelve_sim::GearVerdict;
use tickdelve_worldgen::{Dir, DungeonPlan, generate};

use crate::*;

fn offers(scenario: &Scenario) -> Vec<Vec<String>> {
    scenario
        .view()
        .item_offers()
        .map(|offer| offer.iter().map(|offered| RULES.key(offered.0).to_owned()).collect())
        .collect()
}

#[test]
fn an_upgrade_is_marked_and_worse_gear_does_not_stop_exploring() {
    let seen = |spec: &str| {
        let mut scenario = Scenario::new("################  #@...........A.#  ################");
        scenario.arena.add_item(scenario.at('A'), item(spec));
        scenario.finish(Command::Explore { force: false });
        let view = scenario.view();
        (
            view.compare(&view.pile(scenario.at('A')).next().unwrap()).unwrap().verdict,
            scenario.count(|event| matches!(event, Event::Found { .. })),
        )
    };
    let own = RULES.key(Scenario::new(ROOM).view().wielded().unwrap().item.kind.unwrap());
    assert_eq!(seen(&format!("{own}+enchanted=4")), (GearVerdict::Upgrade, 1));
    assert_eq!(seen(&format!("{own}+clumsy")), (GearVerdict::Worse, 0));
}

#[test]
fn the_third_floor_and_each_rune_offer_one_of_three_and_taking_one_is_free() {
    let third = Place { level: 2, ..Place::start(&RULES) };
    let mut arena = Arena::at(third, RULES.clone(), 1.into(), ROOM);
    let player = arena.add_player(&build("human"), arena.mark('@')).unwrap();
    let mut scenario = Scenario { arena, player };
    scenario.give("briar-rune");
    let offered = offers(&scenario);
    assert_eq!(offered.iter().map(Vec::len).collect::<Vec<_>>(), [3, 3]);
    assert!(offered[0].iter().all(|affix| !offered[1].contains(affix)));
    assert_eq!(scenario.act(Command::Choose { id: offered[0][1].clone() }), Aut(0));
    assert!(
        scenario
            .view()
            .inventory()
            .any(|held| held.item.affixes().any(|affix| affix.id == id(&offered[0][1])))
    );
    assert_eq!(
        scenario.attempt(Command::Choose { id: offered[0][0].clone() }),
        Err(Refusal::NotOnOffer)
    );
    assert_eq!(offers(&scenario), offered[1..]);
}

#[test]
fn every_species_is_offered_three_that_it_can_put_on() {
    for species in RULES.species.ids() {
        let mut scenario =
            Scenario::with(ROOM, &Build::new(species, RULES[species].recommended[0]));
        scenario.suffer_named("keystone-offer");
        let view = scenario.view();
        assert_eq!(
            view.item_offers()
                .flatten()
                .filter(|offered| view.compare(&offered.1).is_some())
                .count(),
            3,
            "{}",
            RULES.key(species)
        );
    }
}

#[test]
fn keystones_change_what_a_step_a_kill_a_wait_and_a_heavy_blow_do() {
    let with = |affix: &str, drawing: &str| {
        let mut scenario = Scenario::with(
            drawing,
            &Build { gear: vec![item(&format!("amulet+{affix}"))], ..build("human") },
        );
        let post = scenario.hunter("follower", 'A');
        scenario.arena.inflict(post, id("paralysis"), 50);
        (scenario, post)
    };
    let blows = |scenario: &Scenario| scenario.count(|event| matches!(event, Event::Hit { .. }));
    let (mut rush, _) = with("onrush", "#####  #@.A#  #####");
    rush.act(Command::step(Dir::E));
    let (mut dance, _) = with("dancer", ROOM);
    dance.act(Command::step(Dir::NE));
    assert_eq!((blows(&rush), blows(&dance)), (1, 1));
    let (mut harvest, post) = with("harvest", ROOM);
    harvest.arena.set_hp(post, 1);
    harvest.act(Command::step(Dir::E));
    assert_eq!(harvest.act(Command::step(Dir::W)), Aut(1));
    let (mut poise, _) = with("poise", ROOM);
    for _ in 0..4 {
        poise.act(Command::Wait);
    }
    assert_eq!(poise.doses("poised"), 3);
    let (mut sledge, post) = with("sledge", ROOM);
    sledge.act(ability("heavy-blow"));
    assert_eq!(sledge.arena.facts(post).unwrap().pos, sledge.at('A') + Dir::E);
}

#[test]
fn masterworks_turn_up_at_every_depth_and_never_with_magic() {
    for depth in [1, 20, 50, 80, 100] {
        let mut rng = Rng::new(depth.into());
        let rolled = (0..2000).map(|_| Item::roll(&RULES, id("longsword"), Depth(depth), &mut rng));
        let masterworks = Vec::from_iter(rolled.filter(|item| item.has(id("peerless"))));
        assert!(
            !masterworks.is_empty() && masterworks.iter().all(|item| !item.is_magical(&RULES)),
            "depth {depth}"
        );
    }
}

#[test]
fn no_late_base_comes_early_as_a_prize_or_a_ware() {
    for seed in 0..20_u64 {
        let plan = DungeonPlan::new(&RULES, seed.into());
        for place in Place::all(&RULES, id("descent"))
            .filter(|place| (40..=50).contains(&place.depth(&RULES).0))
        {
            let floor = generate(&RULES, &plan, place, 0);
            let mut items = floor
                .items
                .iter()
                .map(|(_, item)| item)
                .chain(floor.shops.iter().flat_map(|shop| &shop.stock));
            assert!(items.all(|item| item.artifact.is_some()
                || RULES[item.kind].found.is_none_or(|found| found.depths.0 <= Depth(50))));
        }
    }
}

#[test]
fn a_shop_in_the_dungeon_sells_each_thing_once() {
    let start = Place::start(&RULES);
    let (seed, door) = (0_u64..)
        .find_map(|seed| {
            Some((
                seed,
                generate(&RULES, &DungeonPlan::new(&RULES, seed.into()), start, 0)
                    .shops
                    .first()?
                    .pos,
            ))
        })
        .unwrap();
    let mut arena = Arena::on(World::new(RULES.clone(), seed.into()), start);
    let player = arena.add_player(&build("human"), door).unwrap();
    arena.give(player, Item { count: 9000, ..item("gold") }, true);
    let world = &mut arena.world;
    let (before, price) = (
        world.view(player).shop_items().count(),
        world.view(player).shop_items().next().unwrap().price,
    );
    let gold = world.view(player).gold();
    world.act(player, &Command::Buy { index: 0 }).unwrap();
    assert_eq!(
        (world.view(player).shop_items().count(), world.view(player).gold()),
        (before - 1, gold - price)
    );
}

#[test]
fn a_hungry_character_eats_by_itself_but_not_in_view_of_a_foe() {
    let mut scenario = Scenario::new(ROOM);
    let post = scenario.hunter("post", 'B');
    scenario.set_meter(1500);
    scenario.act(Command::Wait);
    assert_eq!(scenario.meter().1, "hungry");
    scenario.arena.apply(post, &[Effect::Perish]);
    scenario.act(Command::Wait);
    assert_eq!(
        (
            scenario.meter().1,
            scenario.view().carries(id("bread")),
            scenario.view().totals().actions
        ),
        ("fed", false, 2)
    );
}

#[test]
fn scrolls_burn_only_in_flames_that_the_player_stays_in() {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    scenario.arena.give(scenario.player, Item { count: 99, ..item("scroll-of-identify") }, true);
    let scrolls = |scenario: &Scenario| {
        scenario
            .view()
            .inventory()
            .find(|held| held.item.kind == Some(id("scroll-of-identify")))
            .unwrap()
            .item
            .count
    };
    for _ in 0..40 {
        scenario.set_hp(i32::MAX);
        scenario
            .suffer(&[Effect::Damage { amount: Formula::number(5000), harm: Some(id("fire")) }]);
    }
    assert_eq!(scrolls(&scenario), 99);
    scenario.suffer(&[Effect::Cloud {
        id: id("flames"),
        turns: Formula::number(60),
        chance: 100,
        friendly: false,
    }]);
    for _ in 0..40 {
        scenario.act(Command::Wait.forced());
    }
    assert!((80..99).contains(&scrolls(&scenario)));
}
