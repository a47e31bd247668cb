use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Depth, Energy, Rng, ValueRange};
use tickdelve_sim::{ActorId, Awareness, Build, Command, Event, PerceivedActor, Side, TraceEntry};
use tickdelve_worldgen::{Dir, Item, Pos};

use crate::{ROOM, RULES, Scenario, build, id};

#[test]
fn the_forecast_says_what_a_step_costs_and_who_answers() {
    let mut scenario = Scenario::with(ROOM, &build("naga"));
    let (orb, cyclops) = (scenario.hunter("orb-of-fire", 'A'), scenario.hunter("cyclops", 'B'));
    scenario.arena.set_energy(orb, Energy(0));
    let forecast = scenario.view().forecast(&Command::step(Dir::NE)).unwrap();
    assert_eq!(forecast.duration.unwrap().mean().to_string(), "1.4");
    let answers: Vec<_> =
        forecast.answers.iter().map(|answer| (answer.id, answer.actions, answer.likely)).collect();
    assert_eq!(
        answers,
        [(orb, ValueRange { low: 2, high: 2 }, 2), (cyclops, ValueRange { low: 0, high: 1 }, 1)]
    );
    assert!(!forecast.uncertain);
}

#[test]
fn something_unidentified_makes_it_uncertain() {
    let mut scenario = Scenario::new(ROOM);
    let potion =
        scenario.arena.give(scenario.player, crate::item("potion-of-haste"), false).unwrap();
    assert!(scenario.view().forecast(&Command::use_item(potion)).unwrap().uncertain);
}

#[test]
fn the_worst_really_happens_from_blows_shots_poison_and_clouds() {
    let scenes: [fn(&mut Scenario); 5] = [
        |scenario| _ = scenario.hunter("grave-slug", 'A'),
        |scenario| _ = scenario.hunter("thrower", 'B'),
        |scenario| _ = scenario.hunter("smasher", 'A'),
        |scenario| scenario.afflict("poison", 20),
        |scenario| _ = scenario.hunter("smoker", 'B'),
    ];
    let rules = crate::rules_with(
        r#"
        monster.thrower = { extends = "post", abilities = ["toss"] }
        monster.smasher = { extends = "post", abilities = ["smash"] }
        monster.smoker = { extends = "post", abilities = ["kindle"] }
        ability.toss = { name = "toss", verb = "toss", use = { aim = "bolt", range = 6, effects = [{ damage.amount = "2d6" }] } }
        ability.smash = { extends = "toss", windup = "heave", chance = 100 }
        ability.kindle = { extends = "toss", cooldown = 90, chance = 100, use.effects = [{ cloud = { id = "flames", turns = 9 } }] }
        "#,
    );
    for (number, set_up) in scenes.into_iter().enumerate() {
        let mut scenario = Scenario::under(rules.clone(), ROOM, &build("human"));
        scenario.toughen();
        set_up(&mut scenario);
        scenario.act(Command::Wait);
        if number == 4 {
            let smoker = scenario.view().foes().next().unwrap().id();
            scenario.arena.set_energy(smoker, Energy(-50));
        }
        let worst = scenario.view().forecast(&Command::Wait).unwrap().worst;
        let suffered = |seed| {
            let mut trial = scenario.trial(seed);
            trial.act(Command::Wait);
            damage_taken(&trial)
        };
        assert!(worst > 0, "scene {number}");
        assert_eq!((0..2000).map(suffered).max(), Some(worst), "scene {number}");
    }
}

#[test]
fn harm_that_grows_with_health_counts_the_healing_that_comes_first() {
    let rules = crate::rules_with(
        r#"
        monster.tormentor = { extends = "post", abilities = ["wrack"] }
        ability.wrack = { name = "wrack", verb = "wrack", chance = 100, use = { aim = "foes", effects = [{ damage = { amount = "hp/2", harm = "torment" } }] } }
        "#,
    );
    let mut scenario = Scenario::under(rules, ROOM, &build("human"));
    scenario.toughen();
    scenario.set_hp(100);
    scenario.hunter("tormentor", 'B');
    assert_eq!(scenario.view().forecast(&Command::Wait).unwrap().worst, 50);
    let quaff = Command::use_item(scenario.give("potion-of-healing"));
    let worst = scenario.view().forecast(&quaff).unwrap().worst;
    scenario.act(quaff);
    assert!((51..=worst).contains(&damage_taken(&scenario)), "{worst}");
}

#[test]
fn a_trap_that_a_foe_could_be_shoved_onto_is_counted() {
    let rules = crate::rules_with(
        r#"
        item.ram = { extends = "club", name = "ram", weapon = { accuracy = 99, effects = [{ push = 1 }] } }
        terrain.mine = { extends = "spike-trap", name = "mine", description = "It bursts.", tread.use = { aim = "smite", radius = 2, effects = [{ damage.amount = 40 }] } }
        "#,
    );
    let gear = vec![Item::from_spec(&rules, "ram").unwrap()];
    let mine = rules.find("mine").unwrap();
    let mut scenario =
        Scenario::under(rules, "###### #@AB.# ######", &Build { gear, ..build("human") });
    scenario.toughen();
    scenario.arena.set_terrain(scenario.at('B'), mine);
    scenario.hunter("follower", 'A');
    scenario.act(Command::Wait);
    let blow = Command::Fight { force: true };
    let worst = scenario.view().forecast(&blow).unwrap().worst;
    scenario.act(blow);
    assert!((20..=worst).contains(&damage_taken(&scenario)), "{worst}");
}

#[test]
fn water_that_one_foe_could_let_in_carries_the_lightning_of_another() {
    let rules = crate::rules_with(
        r#"
        monster.flooder = { extends = "post", abilities = ["drench"] }
        ability.drench = { extends = "open-sluice", chance = 100, use.radius = 0 }
        monster.jolter = { extends = "post", speed = 20, attacks = [{ verb = "jolt", damage = 20, harm = "lightning" }] }
        "#,
    );
    let mut scenario = Scenario::under(rules, ROOM, &build("human"));
    scenario.toughen();
    scenario.act(Command::step(Dir::NE));
    scenario.hunter("flooder", 'B');
    scenario.hunter("jolter", 'A');
    let worst = scenario.view().forecast(&Command::Wait).unwrap().worst;
    let suffered = |seed| {
        let mut trial = scenario.trial(seed);
        trial.act(Command::Wait);
        assert!(trial.count(|event| matches!(event, Event::Reshaped { .. })) <= 1);
        assert!(damage_taken(&trial) <= worst);
        trial.count(|event| matches!(event, Event::Hurt { who: PerceivedActor::You, .. }))
    };
    assert!((0..300).map(suffered).sum::<usize>() > 0);
}

/// A `bomb` dies of any wound, and its `burst` is up to each test.
fn with_bomb(burst: &str, drawing: &str) -> Scenario {
    let rules = crate::rules_with(&format!(
        r#"
        monster.bomb = {{ extends = "post", hp = 1, triggers = [{{ on = "death", effects = [{{ use = "burst" }}] }}] }}
        monster.heavy = {{ extends = "follower", speed = 20, costs.attack = 200 }}
        ability.burst = {{ name = "burst", verb = "burst", use = {{ aim = "around", radius = 1, effects = [{burst}] }} }}
        item.poker = {{ extends = "wand-of-flame", name = "poker", use = {{ aim = "smite", range = 6, effects = [{{ damage.amount = 9 }}] }} }}
        "#
    ));
    let mut scenario = Scenario::under(rules, drawing, &build("human"));
    scenario.toughen();
    scenario.hunter("bomb", 'A');
    scenario
}

#[track_caller]
pub(crate) fn assert_hurts_within_the_forecast(scenario: &Scenario, command: &Command) {
    let worst = scenario.view().forecast(command).unwrap().worst;
    let suffered = |seed| {
        let mut trial = scenario.trial(seed);
        trial.act(command.clone());
        damage_taken(&trial)
    };
    let most = (0..100).map(suffered).max().unwrap();
    assert!((1..=worst).contains(&most), "{most} against {worst}");
}

#[track_caller]
fn assert_answers_within_the_forecast(scenario: &Scenario, foe: ActorId, command: &Command) {
    let forecast = scenario.view().forecast(command).unwrap();
    let range = forecast.answers.iter().find(|answer| answer.id == foe).unwrap().actions;
    for seed in 0..100 {
        let actions = scenario.trial(seed).answer(foe, command.clone()).1.len() as i32;
        assert!((range.low..=range.high).contains(&actions), "{actions} against {range}");
    }
}

#[test]
fn what_a_new_ally_could_set_off_is_counted() {
    let mut scenario = with_bomb("{ damage.amount = 40 }", ROOM);
    let call = Command::use_item(scenario.give("scroll-of-hounds"));
    assert_hurts_within_the_forecast(&scenario, &call);
}

#[test]
fn what_a_confused_foe_could_set_off_is_counted() {
    let mut scenario = with_bomb("{ damage.amount = 40 }", "###### #@AB.# ######");
    let blunderer = scenario.hunter("goblin", 'B');
    scenario.arena.set_energy(blunderer, Energy(5));
    scenario.arena.inflict(blunderer, id("confusion"), 20);
    assert_hurts_within_the_forecast(&scenario, &Command::Wait);
}

#[test]
fn what_an_announced_blow_could_set_off_is_counted() {
    let mut scenario = with_bomb("{ damage.amount = 40 }", "####### #.C.#A# #.@B### #######");
    let swinger = scenario.hunter("goblin", 'B');
    let wide_swing = scenario.view().rules().find("wide-swing").unwrap();
    scenario.arena.apply(swinger, &[Effect::WindUp(wide_swing)]);
    scenario.act(Command::step(Dir::W));
    scenario.hunter("bomb", 'C');
    scenario.arena.set_energy(swinger, Energy(5));
    assert_hurts_within_the_forecast(&scenario, &Command::Wait);
}

#[test]
fn a_sleeper_is_a_danger_only_if_something_could_wake_it() {
    let rules = crate::rules_with(
        r#"
        monster.flailer = { extends = "post", attacks = [{ verb = "hit", damage = 9 }] }
        monster.sleeper = { extends = "flailer", speed = 30 }
        "#,
    );
    let mut scenario = Scenario::under(rules, "##### #@AB# #####", &build("human"));
    scenario.toughen();
    let blunderer = scenario.hunter("flailer", 'B');
    let sleeper = scenario.hunter("sleeper", 'A');
    scenario.arena.inflict(sleeper, id("sleep"), 20);
    scenario.arena.set_energy(blunderer, Energy(9));
    assert_eq!(scenario.view().forecast(&Command::Wait).unwrap().worst, 0);
    scenario.arena.inflict(blunderer, id("confusion"), 20);
    assert_hurts_within_the_forecast(&scenario, &Command::Wait);
}

#[test]
fn an_ally_is_a_danger_only_while_it_is_confused() {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    let ally =
        scenario.arena.add_monster(id("ogre"), scenario.at('A'), Side::Players, Awareness::Hunting);
    let foe = scenario.hunter("post", 'B');
    scenario.arena.set_energy(ally, Energy(5));
    scenario.arena.set_energy(foe, Energy(-50));
    assert_eq!(scenario.view().forecast(&Command::Wait).unwrap().worst, 0);
    scenario.arena.inflict(ally, id("confusion"), 20);
    assert_hurts_within_the_forecast(&scenario, &Command::Wait);
}

#[test]
fn a_confused_blow_beside_an_ally_is_uncertain() {
    let mut scenario = Scenario::new("##### #A@B# #####");
    scenario.hunter("post", 'B');
    let is_uncertain =
        |scenario: &Scenario| scenario.view().forecast(&Command::step(Dir::E)).unwrap().uncertain;
    scenario.afflict("confusion", 20);
    assert!(!is_uncertain(&scenario));
    let ally = id("mustered-skeleton");
    scenario.arena.add_monster(ally, scenario.at('A'), Side::Players, Awareness::Hunting);
    assert!(is_uncertain(&scenario));
}

#[test]
fn a_burning_weapon_can_light_the_grass_only_if_there_is_someone_to_hit() {
    let rules = crate::rules_with(
        "[status.hot-blade]\nname = 'hot blade'\ndescription = 'Hot.'\ntone = 'good'\nprops.brand-fire = 50",
    );
    let mut scenario = Scenario::under(rules.clone(), "##### #A@B# #####", &build("human"));
    scenario.arena.set_terrain(scenario.view().pos(), rules.find("tall-grass").unwrap());
    scenario.afflict("hot-blade", 20);
    let swing = Command::Attack { target: scenario.at('B'), force: true };
    assert_eq!(scenario.view().forecast(&swing).unwrap().worst, 0);
    let post = scenario.hunter("post", 'B');
    scenario.arena.set_energy(post, Energy(-50));
    assert!(scenario.view().forecast(&swing).unwrap().worst > 0);
}

#[test]
fn a_burst_that_falls_short_can_still_light_the_powder() {
    let fire = r#"{ damage = { amount = 40, harm = "fire" } }"#;
    let mut scenario = with_bomb(fire, "###### #@..A# #..B.# ######");
    let barrel = scenario.arena.world.rules().find("powder-barrel").unwrap();
    scenario.arena.set_terrain(scenario.at('B'), barrel);
    let poke = Command::use_item(scenario.give("poker"));
    assert_hurts_within_the_forecast(&scenario, &poke);
}

#[test]
fn a_caster_that_could_be_shoved_out_of_silence_is_counted() {
    let rules = crate::rules_with(
        r#"
        item.ram = { extends = "club", name = "ram", weapon = { accuracy = 99, effects = [{ push = 2 }] } }
        monster.hexer = { extends = "post", props.rooted = false, abilities = ["hex"] }
        ability.hex = { name = "hex", verb = "hex", chance = 100, blocked-by = ["cannot-cast"], use = { aim = "smite", effects = [{ damage.amount = 40 }] } }
        "#,
    );
    let gear = vec![Item::from_spec(&rules, "ram").unwrap()];
    let mut scenario = Scenario::under(rules, ROOM, &Build { gear, ..build("silent-spectre") });
    scenario.toughen();
    scenario.hunter("hexer", 'A');
    assert_eq!(scenario.view().forecast(&Command::Wait).unwrap().worst, 0);
    assert_hurts_within_the_forecast(&scenario, &Command::Fight { force: true });
}

#[test]
fn a_foe_that_a_burst_could_addle_may_not_keep_to_its_blows() {
    let fumes = r#"{ status = { id = "confusion", turns = 5 } }"#;
    let mut scenario = with_bomb(fumes, "###### #.@A.# #..B.# #....# ######");
    let heavy = scenario.hunter("heavy", 'B');
    let blow = Command::Attack { target: scenario.at('A'), force: true };
    assert_answers_within_the_forecast(&scenario, heavy, &blow);
}

#[test]
fn ground_that_was_never_seen_may_slow_a_foe() {
    let rules = crate::rules_with(
        r#"monster.hare = { extends = "follower", speed = 22, props.afraid = true }"#,
    );
    let drawing = "############## #@.......A:::# ##############";
    let mut scenario = Scenario::under(rules, drawing, &build("human"));
    let hare = scenario.hunter("hare", 'A');
    scenario.arena.set_energy(hare, Energy(0));
    assert_answers_within_the_forecast(&scenario, hare, &Command::Wait);
}

/// From each place near by, a gunner is about to release its `shot` at the cell that the player has just left.
fn with_gunners(shot: &str) -> Vec<(Scenario, Dir)> {
    let rules = crate::rules_with(&format!(
        r#"
        monster.gunner = {{ extends = "post", props.rooted = false, abilities = ["shot"] }}
        ability.shot = {{ name = "shot", verb = "fire", windup = "aim", unstoppable = true, chance = 100, use = {{ {shot}, range = 8, effects = [{{ damage.amount = 40 }}] }} }}
        item.gust = {{ extends = "wand-of-flame", name = "gust", use = {{ aim = "smite", range = 6, effects = [{{ push = 2 }}] }} }}
        "#
    ));
    let mut room = Scenario::under(rules.clone(), ROOM, &build("human"));
    room.toughen();
    let places = (2..5).flat_map(|x| (-2..3).map(move |y| (x, y)));
    let wound_up = places.flat_map(|(x, y)| {
        let (mut scenario, kind) = (room.clone(), rules.find("gunner").unwrap());
        let at = scenario.at('@').offset(x, y);
        let gunner = scenario.arena.add_monster(kind, at, Side::Dungeon, Awareness::Hunting);
        while scenario.view().foes().all(|foe| foe.windup().is_none()) {
            scenario.act(Command::Wait);
        }
        scenario.arena.set_energy(gunner, Energy(-20));
        Dir::ALL.map(|dir| {
            let mut aside = scenario.clone();
            aside.act(Command::step(dir));
            aside.arena.set_energy(gunner, Energy(5));
            (aside, dir)
        })
    });
    wound_up.collect()
}

/// Whether the command got the player hurt, which the forecast must then have said.
#[track_caller]
fn hurts_as_forecast(mut scenario: Scenario, command: Command) -> bool {
    let worst = scenario.view().forecast(&command).unwrap().worst;
    scenario.act(command);
    let damage = damage_taken(&scenario);
    assert!(damage <= worst, "{damage} against {worst}");
    damage > 0
}

#[test]
fn a_bolt_that_someone_could_deflect_or_set_off_early_marks_those_cells_too() {
    for shot in [r#"aim = "bolt""#, r#"aim = "bolt", radius = 1"#] {
        let mut hits_off_the_line = 0;
        for (alone, dir) in with_gunners(shot) {
            let (gunner, here) = (alone.view().foes().next().unwrap(), alone.view().pos());
            let (line, taken) = (gunner.windup().unwrap().1, [here, here + dir, gunner.pos()]);
            for &between in line.iter().filter(|pos| !taken.contains(pos)) {
                let mut scenario = alone.clone();
                let post = scenario.arena.world.rules().find("post").unwrap();
                scenario.arena.add_monster(post, between, Side::Dungeon, Awareness::Asleep);
                for (command, end) in [(Command::Wait, here), (Command::step(dir), here + dir)] {
                    let is_hit =
                        end != gunner.pos() && hurts_as_forecast(scenario.clone(), command);
                    hits_off_the_line += usize::from(is_hit && !line.contains(&end));
                }
            }
        }
        assert!(hits_off_the_line > 0, "{shot}");
    }
}

#[test]
fn a_foe_that_is_shoved_while_it_winds_up_may_miss_its_marks() {
    let mut hits_off_the_marks = 0;
    for (mut scenario, _) in with_gunners(r#"aim = "beam""#) {
        let marks = scenario.view().foes().next().unwrap().windup().unwrap().1;
        let is_marked = marks.contains(&scenario.view().pos());
        let gust = Command::use_item(scenario.give("gust"));
        hits_off_the_marks += usize::from(hurts_as_forecast(scenario, gust) && !is_marked);
    }
    assert!(hits_off_the_marks > 0);
}

#[test]
fn hidden_facts_change_nothing() {
    let forecast = |hide: &dyn Fn(&mut Scenario), affix: &str| {
        let cloak = untried_cloak(affix);
        let mut scenario = Scenario::new("######### #@.A.#B.# #########");
        let cloak = scenario.arena.give(scenario.player, cloak, false).unwrap();
        scenario.finish(Command::Equip { item: cloak, replace: None });
        scenario.hunter("orb-of-fire", 'A');
        hide(&mut scenario);
        format!(
            "{:?}",
            [Command::Wait, Command::step(Dir::E)]
                .map(|command| scenario.view().forecast(&command))
        )
    };
    let plain = forecast(&|_| {}, "resist-cold");
    assert_eq!(forecast(&|_| {}, "resist-fire"), plain);
    assert_eq!(forecast(&|scenario| scenario.arena.reseed(99), "resist-cold"), plain);
    assert_eq!(forecast(&|scenario| _ = scenario.hunter("cyclops", 'B'), "resist-cold"), plain);
}

#[test]
fn gear_that_stirs_shows_a_question_mark_until_the_next_kill() {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    let cloak = scenario.arena.give(scenario.player, untried_cloak("second-wind"), false).unwrap();
    scenario.finish(Command::Equip { item: cloak, replace: None });
    let rat = scenario.hunter("rat", 'A');
    scenario.hunter("post", 'B');
    assert!(scenario.view().forecast(&Command::Wait).unwrap().uncertain);
    while scenario.arena.facts(rat).is_some() {
        scenario.act(Command::Fight { force: true });
    }
    assert!(!scenario.view().forecast(&Command::Wait).unwrap().uncertain);
}

fn untried_cloak(affix: &str) -> Item {
    let mut cloak = crate::item(&format!("cloak+{affix}"));
    for affix in cloak.affixes.iter_mut().filter(|item_affix| item_affix.id == id(affix)) {
        affix.known = false;
    }
    cloak
}

pub(crate) fn damage_taken(scenario: &Scenario) -> i32 {
    let damage = |event: &Event| match *event {
        Event::Hit { whom: PerceivedActor::You, damage, .. }
        | Event::Hurt { who: PerceivedActor::You, damage, .. } => damage,
        _ => 0,
    };
    scenario.view().events().iter().map(damage).sum()
}

/// Open ground with some of every terrain, all of it in view from anywhere.
const FIELD: &str = "
    ###########
    #.........#
    #.~~...:..#
    #.ww......#
    #....@..&.#
    #.........#
    #..:...~..#
    ###########";

#[test]
fn the_preview_holds_against_what_then_happens_for_every_monster() {
    let kinds: Vec<_> = RULES.monsters.ids().collect();
    let (mut checked, mut broken) = (0, Vec::new());
    for seed in 0..30 * kinds.len() as u64 {
        let mut rng = Rng::new(seed);
        let species = *rng.pick(&["human", "naga", "minotaur"]).unwrap();
        let background = id(rng.pick(&["fighter", "hunter", "gladiator"]).unwrap());
        let mut gear: Vec<Item> = (0..seed % 4 * 3)
            .filter_map(|_| {
                Item::loot(&RULES, Depth(80), &mut rng, |kind| {
                    kind.slot.is_some()
                        && kind.unfit_for.is_empty()
                        && kind.slot != Some(id("feet"))
                })
            })
            .collect();
        for item in gear.iter_mut() {
            item.reveal();
        }
        let mut scenario = Scenario::with(
            FIELD,
            &Build { gear, background, level: rng.range(1, 27) as u8, ..build(species) },
        )
        .trial(seed);
        scenario.toughen();
        scenario.arena.grant(scenario.player, tickdelve_rules::prop::SEE_INVISIBLE, 1);
        scenario.arena.grant(scenario.player, tickdelve_rules::prop::SPEED, rng.range(-5, 10));
        for (number, pos) in [Pos::new(6, 3), Pos::new(1, 1), Pos::new(9, 6)]
            .into_iter()
            .enumerate()
            .take(rng.index(3) + 1)
        {
            let kind = if number == 0 {
                kinds[seed as usize % kinds.len()]
            } else {
                *rng.pick(&kinds).unwrap()
            };
            let lurks = RULES.monster_props(kind).has(tickdelve_rules::prop::AMBUSHER);
            let awareness =
                if lurks || rng.percent(80) { Awareness::Hunting } else { Awareness::Asleep };
            scenario.arena.add_monster(kind, pos, Side::Dungeon, awareness);
        }
        scenario.arena.trace();
        for _ in 0..25 {
            let command = [
                Command::Wait,
                Command::Fight { force: true },
                Command::step(Dir::ALL[rng.index(8)]),
            ][rng.index(3)]
            .clone();
            let view = scenario.view();
            let Ok(forecast) = view
                .forecast(&command)
                .and_then(|forecast| view.check(&command).map(|()| forecast))
            else {
                continue;
            };
            let foes: Vec<_> =
                view.foes().map(|foe| (foe.noun().to_owned(), foe.pos(), foe.energy())).collect();
            let from = view.pos();
            let aut = scenario.act(command.clone()).0 as i32;
            let (trace, at) = (
                scenario.arena.trace(),
                format!(
                    "seed {seed}, {command:?} from {from:?} against {foes:?}: {forecast:?} {:?}",
                    scenario.view().events()
                ),
            );
            let duration = forecast.duration.unwrap().range();
            // A counter can kill the player before any time has passed.
            let has_died = scenario.view().outcome().is_some();
            assert!(has_died || (duration.low..=duration.high).contains(&aut), "{at}");
            let is_unforeseen = |entry: &TraceEntry| matches!(entry, TraceEntry::Acted { who, .. } if forecast.answers.iter().all(|answer| answer.id != *who));
            if !forecast.uncertain
                && !trace.iter().any(is_unforeseen)
                && damage_taken(&scenario) > forecast.worst
            {
                broken.push(at.clone());
            }
            if scenario.view().outcome().is_some() || scenario.view().is_exiled() {
                break;
            }
            let transformed = scenario.count(|event| matches!(event, Event::Became { .. })) > 0;
            for answer in forecast
                .answers
                .iter()
                .filter(|answer| !transformed && scenario.arena.facts(answer.id).is_some())
            {
                let actions = trace
                    .iter()
                    .filter(
                        |entry| matches!(entry, TraceEntry::Acted { who, .. } if *who == answer.id),
                    )
                    .count() as i32;
                if !(answer.actions.low..=answer.actions.high).contains(&actions) {
                    broken.push(format!("{actions} actions; {at}"));
                }
                checked += 1;
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert!(checked > 10_000);
}

#[test]
fn a_foe_that_the_player_teleports_may_land_beside_them() {
    let mut scenario = Scenario::new("######## #.@...A# ########");
    scenario.toughen();
    let foe = scenario.hunter("kobold", 'A');
    scenario.arena.set_energy(foe, Energy(5));
    let (item, target) = (scenario.give("wand-of-dismissal"), Some(scenario.at('A')));
    let zap = Command::Use { item, target, on: None, force: true };
    assert_hurts_within_the_forecast(&scenario, &zap);
}

#[test]
fn what_a_foe_becomes_when_an_ally_kills_it_is_counted() {
    let mut scenario = Scenario::new("####### #@..AB# #######");
    scenario.toughen();
    let ally =
        scenario.arena.add_monster(id("ogre"), scenario.at('B'), Side::Players, Awareness::Hunting);
    let foe = scenario.hunter("revenant", 'A');
    scenario.arena.set_hp(foe, 1);
    scenario.arena.set_energy(ally, Energy(9));
    scenario.arena.set_energy(foe, Energy(0));
    assert!(scenario.view().forecast(&Command::Wait).unwrap().worst > 0);
    scenario.arena.set_energy(foe, Energy(-30));
    assert_eq!(scenario.view().forecast(&Command::Wait).unwrap().worst, 0);
}

#[test]
fn a_counter_from_a_guard_that_is_raised_before_a_heavy_blow_lands_is_counted() {
    let worst = |trigger: &str| {
        let pack = format!(
            "[monster.fencer]\nextends = 'kobold'\nname = 'fencer'\nhp = 500\nspeed = 10\n\
             attacks = [{{ verb = 'prod', damage = 40 }}]\ntriggers = [{trigger}]"
        );
        let mut scenario =
            Scenario::under(crate::rules_with(&pack), "#### #@A# ####", &build("human"));
        scenario.toughen();
        scenario.hunter("fencer", 'A');
        let blow =
            Command::Ability { id: "heavy-blow".to_owned(), target: None, on: None, force: true };
        assert_hurts_within_the_forecast(&scenario, &blow);
        scenario.view().forecast(&blow).unwrap().worst
    };
    let guards =
        "{ on = 'attack', effects = [{ self = [{ status = { id = 'on-guard', turns = 4 } }] }] }";
    assert!(worst(guards) > worst(""));
}

#[test]
fn oil_that_a_status_on_a_foe_lights_as_it_ends_is_counted() {
    let mut scenario = Scenario::new("###### #@.A.# ######");
    scenario.toughen();
    for x in 0..3 {
        scenario.arena.set_terrain(scenario.at('@').offset(x, 0), id("oil"));
    }
    let foe = scenario.hunter("post", 'A');
    let worst = |scenario: &Scenario| scenario.view().forecast(&Command::Wait).unwrap().worst;
    assert_eq!(worst(&scenario), 0);
    scenario.arena.inflict(foe, id("lit"), 1);
    assert!(worst(&scenario) > 0);
}

#[test]
fn a_quick_swim_into_water_that_is_just_out_of_sight_is_counted() {
    let mut scenario = Scenario::new("############## #@.......AB..# ##############");
    scenario.arena.set_terrain(scenario.at('B'), id("shallow-water"));
    let hydra = scenario.hunter("hydra", 'A');
    scenario.arena.inflict(hydra, id("fear"), 20);
    scenario.arena.set_energy(hydra, Energy(7));
    assert_eq!(scenario.view().terrain_at(scenario.at('B')), None);
    assert_eq!(scenario.trial(1).answer(hydra, Command::Wait).1.len(), 2);
    assert_answers_within_the_forecast(&scenario, hydra, &Command::Wait);
}
