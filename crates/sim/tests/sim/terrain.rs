//! Terrain works on both sides alike, so most tests here try a character and then a monster.

use tickdelve_rules::{Depth, prop};
use tickdelve_sim::{ActorId, Build, Command, Event, Refusal, Risk};
use tickdelve_worldgen::Dir;

use crate::{Scenario, ability, build, id, rules_with};

const TOOLS: &str = r##"
[ability.heat]
name = "heat"
verb = "heat"
use = { aim = "smite", range = 8, effects = [{ damage = { amount = 1, harm = "fire" } }] }
[ability.chill]
extends = "heat"
use.effects = [{ damage = { amount = 1, harm = "cold" } }]
[ability.spark]
extends = "heat"
use.effects = [{ damage = { amount = 1, harm = "lightning" } }]
[ability.butt]
extends = "heat"
use.effects = [{ push = 1 }]
[species.human]
abilities = { heat = 1, chill = 1, spark = 1, butt = 1 }
[monster.butter]
extends = "post"
abilities = ["butt"]
[monster.skittle]
extends = "post"
props.rooted = false
speed = 1
"##;

fn scene(row: &str) -> Scenario {
    let wall = "#".repeat(row.len());
    let drawing = format!("{wall} {row} {wall}");
    let mut scenario = Scenario::under(rules_with(TOOLS), &drawing, &build("human"));
    scenario.toughen();
    scenario.arena.grant(scenario.player, prop::REGEN, -1000);
    scenario
}

impl Scenario {
    fn aim(&mut self, id: &str, mark: char) {
        let Command::Ability { id, on, force, .. } = ability(id) else { unreachable!() };
        self.act(Command::Ability { id, target: Some(self.at(mark)), on, force });
    }

    fn lay(&mut self, terrain: &str, mark: char) {
        let terrain = self.arena.world.rules().find(terrain).unwrap();
        self.arena.set_terrain(self.at(mark), terrain);
    }

    fn ground(&self, mark: char) -> &str {
        self.arena.world.rules().key(self.view().terrain_at(self.at(mark)).unwrap())
    }

    fn wait(&mut self, turns: usize) {
        for _ in 0..turns {
            _ = self.act(Command::Wait);
        }
    }

    fn is_hurt(&self, who: ActorId) -> bool {
        self.arena.facts(who).unwrap().hp < 30_000 - 1
    }

    fn am_hurt(&self) -> bool {
        self.view().hp() < self.view().max_hp()
    }
}

#[test]
fn the_elements_change_the_ground() {
    for (before, tool, after) in [
        ("shallow-water", "chill", "ice"),
        ("deep-water", "chill", "thin-ice"),
        ("ice", "heat", "shallow-water"),
        ("thin-ice", "heat", "deep-water"),
        ("lava", "chill", "slag-crust"),
        ("thorns", "heat", "scorched-ground"),
        ("webs", "heat", "floor"),
        ("oil", "spark", "scorched-ground"),
        ("rubble", "heat", "rubble"),
    ] {
        let mut scenario = scene("#@...A#");
        scenario.lay(before, 'A');
        scenario.aim(tool, 'A');
        scenario.wait(8);
        assert_eq!(scenario.ground('A'), after, "{tool} on {before}");
    }
}

#[test]
fn lightning_runs_through_water_to_all_who_stand_in_it() {
    let mut scenario = scene("#@~A~B.C#");
    for mark in "@AB".chars() {
        scenario.lay("shallow-water", mark);
    }
    let [wet, dry] = ['B', 'C'].map(|mark| scenario.hunter("post", mark));
    scenario.aim("spark", 'A');
    scenario.wait(1);
    assert!(scenario.am_hurt() && scenario.is_hurt(wet) && !scenario.is_hurt(dry));
}

#[test]
fn fire_runs_along_oil_and_sets_off_a_barrel_that_burns_both_sides() {
    let mut scenario = scene("#BD@C,A#");
    for mark in "AC".chars() {
        scenario.lay("oil", mark);
    }
    scenario.lay("oil", '@');
    scenario.lay("powder-barrel", 'D');
    let behind = scenario.hunter("post", 'B');
    scenario.aim("heat", 'A');
    scenario.wait(6);
    assert_eq!(scenario.ground('D'), "scorched-ground");
    assert!(scenario.am_hurt() && scenario.is_hurt(behind));
}

#[test]
fn fire_spreads_through_grass_and_opens_the_view() {
    let burnt = (0..20).filter(|&seed| {
        let mut scenario = scene("#@..A\"B#").trial(seed);
        for mark in "AB".chars() {
            scenario.lay("tall-grass", mark);
        }
        scenario.aim("heat", 'A');
        scenario.wait(12);
        scenario.view().terrain_at(scenario.at('B')) == Some(id("scorched-ground"))
    });
    assert!(burnt.count() >= 10);
}

#[test]
fn what_is_shoved_onto_bad_ground_suffers_whichever_side_it_is_on() {
    for terrain in ["lava", "thorns", "spike-trap", "flame-trap", "deep-water"] {
        let mut scenario = scene("#@AB#");
        scenario.lay(terrain, 'B');
        let skittle = scenario.hunter("skittle", 'A');
        scenario.aim("butt", 'A');
        scenario.wait(1);
        assert!(scenario.is_hurt(skittle), "a monster in {terrain}");

        let mut scenario = scene("#A@B#");
        scenario.lay(terrain, 'B');
        scenario.hunter("butter", 'A');
        scenario.wait(1);
        while scenario.view().pos() == scenario.at('@') {
            scenario.wait(1);
        }
        assert!(scenario.am_hurt(), "a character in {terrain}");
    }
}

#[test]
fn a_shove_carries_on_over_ice() {
    let mut scenario = scene("#@A---B.#");
    let skittle = scenario.hunter("skittle", 'A');
    scenario.aim("butt", 'A');
    assert_eq!(scenario.arena.facts(skittle).unwrap().pos, scenario.at('B'));
}

#[test]
fn a_chasm_takes_either_side_off_the_floor_unless_it_flies() {
    let mut scenario = scene("#@A`#");
    let skittle = scenario.hunter("skittle", 'A');
    scenario.aim("butt", 'A');
    assert!(scenario.arena.facts(skittle).is_none());

    for (flies, depth) in [(0, 3), (1, 1)] {
        let mut scenario = scene("#A@`#");
        let flight = scenario.arena.world.rules().find("flight").unwrap();
        scenario.arena.grant(scenario.player, flight, flies);
        scenario.hunter("butter", 'A');
        while scenario.view().pos() == scenario.at('@') {
            scenario.wait(1);
        }
        assert_eq!(scenario.view().depth(), Depth(depth));
    }
}

#[test]
fn water_puts_out_flames() {
    let mut scenario = scene("#@~#");
    scenario.afflict("burning", 20);
    scenario.act(Command::step(Dir::E));
    assert_eq!(scenario.doses("burning"), 0);
}

#[test]
fn a_trap_is_asked_about_and_goes_off_once_under_either_side() {
    let mut scenario = scene("#@A#");
    scenario.lay("net-trap", 'A');
    scenario.arena.grant(scenario.player, prop::TRAPCRAFT, -100);
    let step = Command::step(Dir::E);
    assert!(matches!(scenario.attempt(step.clone()), Err(Refusal::Confirm(Risk::Terrain(_)))));
    scenario.act(step.forced());
    assert_eq!((scenario.doses("held"), scenario.ground('A')), (1, "floor"));

    let mut scenario = scene("#@.A.B#");
    scenario.lay("spike-trap", 'A');
    let follower = scenario.hunter("follower", 'B');
    scenario.wait(4);
    assert!(scenario.is_hurt(follower));
    assert_eq!(scenario.ground('A'), "floor");
}

#[test]
fn the_forecast_of_a_step_into_thorns_is_really_reached() {
    let mut scenario = scene("#@A#");
    scenario.lay("thorns", 'A');
    let step = Command::step(Dir::E).forced();
    let worst = scenario.view().forecast(&step).unwrap().worst;
    let suffered = |seed| {
        let mut trial = scenario.trial(seed);
        trial.act(step.clone());
        let hurt = |event: &Event| if let Event::Hurt { damage, .. } = *event { damage } else { 0 };
        trial.view().events().iter().map(hurt).sum::<i32>()
    };
    assert!(worst > 0);
    assert_eq!((0..300).map(suffered).max(), Some(worst));
}

#[test]
fn ice_does_not_melt_into_deep_water_where_it_is_the_only_way() {
    let mut scenario = scene("#@..A.>#");
    scenario.lay("thin-ice", 'A');
    scenario.aim("heat", 'A');
    assert_eq!(scenario.ground('A'), "thin-ice");
}

#[test]
fn ice_unbalances_only_in_a_fight() {
    let slips = |has_foe: bool| {
        let mut scenario = scene("#@--.A#");
        has_foe.then(|| scenario.hunter("post", 'A'));
        let slips = |seed: &u64| {
            let mut trial = scenario.trial(*seed);
            trial.act(Command::step(Dir::E));
            trial.doses("off-balance") > 0
        };
        (0..40).filter(slips).count()
    };
    assert!(slips(false) == 0 && slips(true) > 4);
}

#[test]
fn a_prize_never_comes_to_rest_out_of_reach() {
    let mut scenario = scene("#@BwwwAw#");
    scenario.arena.add_item(scenario.at('A'), crate::item("brine-rune"));
    scenario.wait(1);
    assert_eq!(Vec::from_iter(scenario.view().piles()), [scenario.at('B')]);
}

#[test]
fn walls_are_reshaped_by_every_aim() {
    let cases =
        [("beam", 0, 4), ("bolt", 0, 1), ("smite", 0, 1), ("smite", 1, 8), ("around", 2, 24)];
    for (aim, radius, dug) in cases {
        let rules = rules_with(&format!(
            r#"
            species.human.abilities.dig = 1
            ability.dig = {{ name = "dig", verb = "dig", use = {{ aim = "{aim}", range = 6, radius = {radius}, effects = [{{ reshape = {{ from = ["wall"], to = "floor" }} }}] }} }}
            "#
        ));
        let solid = "######### ".repeat(3);
        let build = Build::new(rules.find("human").unwrap(), rules.find("fighter").unwrap());
        let mut scenario = Scenario::under(rules, &format!("{solid} ###@##### {solid}"), &build);
        let target = Some(scenario.view().pos() + Dir::E);
        scenario.act(Command::Ability { id: "dig".into(), target, on: None, force: false });
        assert_eq!(scenario.view().walkable().count(), 1 + dug, "{aim} {radius}");
    }
}
