//! No command harms the player, an ally or their standing with their god unless it is forced.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use tickdelve_rules::schema::{Effect, Tone};
use tickdelve_rules::{Energy, Formula, Rng, Rules, prop};
use tickdelve_sim::{
    ActorId, Awareness, Build, Command, Event, PerceivedActor, Refusal, Risk, Side, StopReason,
    View,
};
use tickdelve_worldgen::{Dir, Item, Pos};

use crate::{ROOM, Scenario, rules_with};

/// Creatures that do nothing unannounced, so that all harm can be traced to the player's command.
const CONTENT: &str = r##"
monster.smasher = { extends = "post", name = "smasher", abilities = ["smash"] }
monster.sacred-post = { extends = "post", name = "sacred post", hp = 3, props.slime = true }
monster.friend = { extends = "post", name = "friend" }
monster.mirror = { extends = "post", name = "mirror", props.reflect = 30 }
spell.zap = { name = "Zap", level = 1, schools = ["air"], use = { aim = "bolt", range = 4, effects = [{ damage = { amount = 40, harm = "poison" } }] } }
ability.smash = { name = "smash", verb = "smash", windup = "heave", chance = 100, use = { aim = "smite", range = 3, effects = [{ damage.amount = "2d6" }] } }
god.war.dislikes = [
  { text = "the death of slimes", deed.kill.has = ["slime"], piety = 3 },
  { text = "haste", deed.seek = ["haste"], piety = 3 },
]
tuning.character.props = { max-hp = 3000, max-mp = 2000, spell-success = 60, carry = 5000, appetite = -100 }
background.fighter.spells = ["thin-air", "monument", "short-flight", "pounce", "quicken-all", "hop", "zap"]
spell.short-flight = { name = "Short Flight", level = 1, schools = ["air"], use.effects = [{ status = { id = "flight", turns = "2 + 1d4" } }] }
spell.pounce = { name = "Pounce", level = 1, schools = ["air"], use = { aim = "bolt", range = 4, effects = ["leap"] } }
spell.hop = { name = "Hop", level = 1, schools = ["air"], use.effects = ["blink"] }
spell.quicken-all = { name = "Quicken All", level = 1, schools = ["air"], use = { aim = "smite", radius = 1, effects = [{ status = { id = "haste", turns = 2 } }] } }
item.wand-of-gas = { extends = "wand", name = "wand of gas", description = "", use = { aim = "smite", radius = 1, effects = [{ cloud = { id = "flames", turns = 3 } }] } }
item.potion-of-landing = { extends = "potion", name = "potion of landing", description = "", use.effects = [{ cure = ["flight"] }] }
"##;

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_with(CONTENT));

const LAKE: &str = "
    #################
    #..&&&&&&&&&&&..#
    #.@&&&&&&&&&&&.>#
    #..&&&&&&&&&&&..#
    #################";

const FIGHT: Command = Command::Fight { force: false };
const EXPLORE: Command = Command::Explore { force: false };

fn scene(drawing: &str) -> Scenario {
    scene_of("human", drawing)
}

fn scene_of(species: &str, drawing: &str) -> Scenario {
    let mut build = Build::new(RULES.find(species).unwrap(), RULES.find("fighter").unwrap());
    build.god = RULES.find("war").ok().filter(|_| species == "human");
    Scenario::under(RULES.clone(), drawing, &Build { level: 27, ..build })
}

fn cast(spell: &str, target: Option<Pos>) -> Command {
    Command::Cast { spell: spell.into(), target, force: false }
}

fn aim(item: char, target: Pos) -> Command {
    Command::Use { item, target: Some(target), on: None, force: false }
}

impl Scenario {
    fn ally(&mut self, pos: Pos) -> ActorId {
        let kind = RULES.find("friend").unwrap();
        self.arena.add_monster(kind, pos, Side::Players, Awareness::Hunting)
    }

    fn paint(&mut self, mark: char, terrain: &str) {
        self.arena.set_terrain(self.at(mark), RULES.find(terrain).unwrap());
    }

    fn wear(&mut self, spec: &str) -> char {
        let mut item = Item::from_spec(&RULES, spec).unwrap();
        for affix in &mut item.affixes {
            affix.known = true;
        }
        let item = self.arena.give(self.player, item, true).unwrap();
        self.finish(Command::Equip { item, replace: None });
        item
    }

    /// What a command asks about. It also holds that asking changes nothing, and that force goes ahead.
    #[track_caller]
    fn question(&self, command: Command) -> Risk {
        let mut trial = self.clone();
        let Err(Refusal::Confirm(risk)) = trial.attempt(command.clone()) else {
            panic!("{command:?} asks nothing")
        };
        assert_eq!(trial.arena.world.hash(), self.arena.world.hash());
        trial.attempt(command.forced()).unwrap();
        risk
    }

    /// Has a smasher announce a blow at the player's cell, which it will not land for some turns.
    fn announce(&mut self, mark: char) {
        let smasher = self.hunter("smasher", mark);
        self.act(Command::Wait);
        assert!(self.view().foes().any(|foe| foe.windup().is_some()));
        self.arena.set_energy(smasher, Energy(-50));
    }
}

/// Who was harmed by the last action.
fn victims(view: View<'_>) -> Vec<&'static str> {
    let is_ally =
        |who: &PerceivedActor| matches!(who, PerceivedActor::Monster { side: Side::Players, .. });
    let harmed = view.events().iter().filter_map(|event| match event {
        Event::Hurt { who, damage: 1.., .. } | Event::Hit { whom: who, .. } => Some(who),
        Event::Missed { whom: who, .. } | Event::Plunged { who, .. } => Some(who),
        Event::Status { who, status } if view.rules()[*status].tone == Tone::Bad => {
            // Losing one's footing in a fight is a small chance that is not asked about.
            (view.rules().key(*status) != "off-balance").then_some(who)
        }
        _ => None,
    });
    let mut victims: Vec<&str> = harmed
        .filter_map(|who| {
            if *who == PerceivedActor::You {
                Some("player")
            } else {
                is_ally(who).then_some("ally")
            }
        })
        .collect();
    if view.events().iter().any(|event| matches!(event, Event::Sinned { .. })) {
        victims.push("god");
    }
    victims
}

fn random_scene(rng: &mut Rng) -> Scenario {
    let rows = ["#############", "#...........#", "#.....@.....#", "#..........>#"];
    let drawing = [0, 1, 1, 1, 2, 1, 1, 3, 0].map(|row| rows[row]).join(" ");
    let mut scenario = scene(&drawing);
    let start = scenario.view().pos();
    let any_cell = |rng: &mut Rng| Pos::new(rng.range(1, 10) as _, rng.range(1, 7) as _);
    let terrains = [
        "lava",
        "lava",
        "deep-water",
        "shallow-water",
        "thorns",
        "webs",
        "spike-trap",
        "tall-grass",
        "oil",
        "powder-barrel",
        "wall",
        "chasm",
    ];
    for _ in 0..7 {
        let (centre, terrain) = (any_cell(rng), RULES.find(rng.pick(&terrains).unwrap()).unwrap());
        for pos in centre.within(rng.range(0, 2)).filter(|&pos| pos != start && pos.x < 11) {
            if scenario.view().map().is_inner(pos) {
                scenario.arena.set_terrain(pos, terrain);
            }
        }
    }
    for kind in ["friend", "friend", "post", "smasher", "sacred-post"] {
        let (pos, view) = (any_cell(rng), scenario.view());
        let is_floor = view.terrain_at(pos).is_some_and(|id| RULES.key(id) == "floor");
        if is_floor && view.in_sight(pos) && pos != start && view.creature_at(pos).is_none() {
            let side = if kind == "friend" { Side::Players } else { Side::Dungeon };
            scenario.arena.add_monster(RULES.find(kind).unwrap(), pos, side, Awareness::Hunting);
        }
    }
    let kit = [
        "shortbow",
        "dagger+shock",
        "thumb-ring+flight",
        "ring",
        "ring",
        "wand-of-flame",
        "wand-of-lightning",
        "wand-of-fireballs",
        "wand-of-gas",
        "wand-of-slowing",
        "wand-of-force",
        "potion-of-bad-dreams",
        "potion-of-haste",
        "potion-of-landing",
        "javelin",
    ];
    for spec in kit {
        let mut item = Item::from_spec(&RULES, spec).unwrap();
        for affix in &mut item.affixes {
            affix.known = true;
        }
        (item.charges, item.capacity) = (item.charges * 10, item.capacity * 10);
        scenario.arena.give(scenario.player, item, true);
    }
    scenario
}

fn random_command(view: View<'_>, rng: &mut Rng) -> Command {
    let letters: Vec<char> = view.inventory().map(|held| held.letter).collect();
    let (item, other) = (*rng.pick(&letters).unwrap(), *rng.pick(&letters).unwrap());
    let worn: Vec<char> =
        view.inventory().filter(|held| held.slot.is_some()).map(|h| h.letter).collect();
    let (dir, cell) =
        (Dir::ALL[rng.index(8)], view.pos().offset(rng.range(-4, 4), rng.range(-4, 4)));
    let target = rng.percent(70).then_some(cell);
    let spells = ["short-flight", "short-flight", "monument", "pounce", "quicken-all", "hop"];
    match rng.index(24) {
        0..=6 => Command::step(dir),
        7 => Command::Run { dir },
        8 => Command::Wait,
        9 => [EXPLORE, Command::Rest, Command::Travel { to: cell }][rng.index(3)].clone(),
        10 | 11 => FIGHT,
        12 => Command::Attack { target: view.pos() + dir, force: false },
        13 => Command::Fire { item: rng.percent(30).then_some(item), target },
        14..=17 => Command::Use { item, target, on: None, force: false },
        18 | 19 => cast(rng.pick(&spells).unwrap(), target),
        20 | 21 => Command::Equip { item, replace: Some(other) },
        22 => Command::Unequip { item: rng.pick(&worn).copied().unwrap_or(item) },
        _ => Command::Drop { item: rng.pick(&worn).copied().unwrap_or(item), count: None },
    }
}

#[test]
fn no_unforced_command_does_harm_that_could_have_been_known() {
    let (mut asked, mut borne_out, mut done) = (BTreeMap::new(), 0, 0);
    for seed in 0..250 {
        let mut rng = Rng::new(seed);
        let mut scenario = random_scene(&mut rng);
        let place = scenario.view().place();
        for _ in 0..60 {
            let before = scenario.clone();
            let view = before.view();
            let command =
                if view.is_busy() { Command::Continue } else { random_command(view, &mut rng) };
            match scenario.attempt(command.clone()) {
                Ok(()) => done += 1,
                Err(Refusal::Confirm(risk)) => {
                    let mut forced = before.clone();
                    forced.attempt(command.forced()).unwrap();
                    borne_out += usize::from(!victims(forced.view()).is_empty());
                    let kind = format!("{risk:?}").split(['(', ' ']).next().unwrap().to_owned();
                    *asked.entry(kind).or_insert(0) += 1;
                    continue;
                }
                Err(_) => continue,
            }
            let after = scenario.view();
            let context =
                format!("seed {seed}: {command:?} at {:?}: {:?}", view.pos(), after.events());
            assert_eq!(after.place(), place, "{context}");
            let ground = after.terrain_at(after.pos()).unwrap();
            assert!(!RULES[ground].endangers(after.props()), "{context}");
            // What would have happened had the player stood still is not the command's doing.
            let mut anyway = Vec::new();
            for luck in 0..if victims(after).is_empty() { 0 } else { 12 } {
                let mut idle = before.trial(luck);
                while idle.view().totals().aut < after.totals().aut + 10 {
                    idle.act(Command::Wait.forced());
                    anyway.extend(victims(idle.view()));
                }
            }
            // Only harm to someone out of sight, or from there, could not have been known of.
            let was_hidden =
                after.creatures().any(|now| view.creatures().all(|then| then.id() != now.id()))
                    || after.events().iter().any(|event| {
                        matches!(event, Event::Died { who: PerceivedActor::Unseen, .. })
                    });
            for victim in victims(after) {
                assert!(anyway.contains(&victim) || was_hidden, "{victim} is harmed. {context}");
            }
        }
    }
    let kinds =
        ["Ally", "Cloud", "Exposed", "OnlyHarm", "OwnBlast", "RunsOut", "Sin", "Terrain", "WindUp"];
    assert!(kinds.iter().all(|kind| asked.contains_key(*kind)), "{asked:?}");
    // A rule that asked about everything would pass too.
    let questions: usize = asked.values().sum();
    assert!(done > 2 * questions && 2 * borne_out > questions, "{done} {borne_out} {asked:?}");
}

#[test]
fn autofight_goes_round_an_announced_blow_and_asks_where_it_cannot() {
    let about_to_land = |scenario: &mut Scenario, energy| {
        let smasher = scenario.view().foes().next().unwrap().id();
        scenario.arena.set_energy(smasher, Energy(energy));
    };
    let mut room = scene(ROOM);
    room.announce('A');
    let marked = room.view().pos();
    assert_eq!(room.view().check(&FIGHT), Ok(()), "a swing fits before the blow");
    let mut aside = room.clone();
    about_to_land(&mut room, 5);
    assert_eq!(room.question(FIGHT), Risk::WindUpHere("a smasher".into()));
    aside.act(Command::step(Dir::W));
    about_to_land(&mut aside, 5);
    assert_eq!(aside.question(Command::step(Dir::E)), Risk::WindUp("a smasher".into()));
    aside.act(FIGHT);
    assert!(aside.view().pos() != marked && aside.view().pos().distance(aside.at('A')) == 1);

    let mut corridor = scene("###### #.@A.# ######");
    corridor.announce('A');
    corridor.act(Command::step(Dir::W));
    about_to_land(&mut corridor, 5);
    assert_eq!(corridor.question(FIGHT), Risk::WindUp("a smasher".into()));
}

#[test]
fn every_way_of_giving_up_flight_over_lava_asks_and_is_in_the_forecast() {
    let mut ringed = scene(LAKE);
    let ring = ringed.wear("thumb-ring+flight");
    ringed.wear("ring");
    let spare = ringed.give("thumb-ring+flight");
    let mut enchanted = scene(LAKE);
    enchanted.afflict("flight", 100);
    let potion = enchanted.give("potion-of-landing");
    let mut misty = scene(LAKE);
    misty.act(cast("thin-air", None));
    let cases = [
        (ringed.clone(), Command::Unequip { item: ring }),
        (ringed, Command::Equip { item: spare, replace: Some(ring) }),
        (enchanted, Command::use_item(potion)),
        (misty, cast("monument", None)),
    ];
    for (mut scenario, command) in cases {
        assert_eq!(scenario.view().check(&command), Ok(()));
        scenario.act(Command::step(Dir::E));
        assert_eq!(scenario.question(command.clone()), Risk::Exposed("lava".into()));
        assert!(scenario.view().forecast(&command).unwrap().worst > 0);
        scenario.act(command.forced());
        assert!(scenario.view().is_in_hazard());
    }
}

#[test]
fn flight_is_not_let_run_out_over_lava() {
    for turns in 1..14 {
        let mut scenario = scene(LAKE);
        // Silenced, they have no way to renew it.
        scenario.afflict("silenced", 50);
        scenario.afflict("flight", turns);
        let (mut notices, mut way) = (0, Command::step(Dir::E));
        while scenario.view().props().has(RULES.find("flight").unwrap()) {
            if scenario.view().pos().x == 14 {
                way = Command::Wait;
            } else if let Err(refusal) = scenario.view().check(&way) {
                let risk = Risk::RunsOut { state: "flying".into(), terrain: "lava".into() };
                assert_eq!(refusal, Refusal::Confirm(risk));
                way = Command::step(Dir::W);
            }
            let is_ashore = scenario.view().pos().x <= 2 && way == Command::step(Dir::W);
            scenario.act(if is_ashore { Command::Wait } else { way.clone() });
            notices += scenario.count(|event| matches!(event, Event::Expiring { .. }));
        }
        assert!(!scenario.view().is_in_hazard(), "{turns}");
        assert_eq!(notices, usize::from(turns > 6));
        assert_eq!(scenario.view().pos().x == 14, turns > 8, "{turns}");
    }
}

#[test]
fn one_who_can_renew_their_flight_is_asked_only_at_the_last_step() {
    let mut scenario = scene(LAKE);
    scenario.afflict("flight", 5);
    while scenario.view().check(&Command::step(Dir::E)).is_ok() {
        scenario.act(Command::step(Dir::E));
    }
    assert!(matches!(scenario.question(Command::step(Dir::E)), Risk::RunsOut { .. }));
    assert!(scenario.view().statuses().next().unwrap().left.0 <= 10);
    assert!(!scenario.view().is_in_hazard());
}

#[test]
fn resting_over_lava_stops_while_there_is_time_to_get_off() {
    let mut scenario = scene(LAKE);
    scenario.afflict("flight", 20);
    for _ in 0..3 {
        _ = scenario.act(Command::step(Dir::E));
    }
    scenario.set_hp(2000);
    while scenario.view().check(&Command::Rest).is_ok() {
        scenario.finish(Command::Rest);
    }
    assert!(matches!(scenario.question(Command::Wait), Risk::RunsOut { .. }));
    for _ in 0..3 {
        _ = scenario.act(Command::step(Dir::W));
    }
    assert!(scenario.view().hp() >= 2000 && !scenario.view().is_in_hazard());
}

#[test]
fn whatever_is_aimed_asks_about_an_ally_in_the_way() {
    let mut scenario = scene(ROOM);
    scenario.hunter("post", 'B');
    let (wand, javelin) = (scenario.give("wand-of-slowing"), scenario.give("javelin"));
    let unknown = Item::from_spec(&RULES, "wand-of-frost").unwrap();
    let unknown = scenario.arena.give(scenario.player, unknown, false).unwrap();
    scenario.wear("shortbow");
    let commands = [
        Command::Fire { item: None, target: None },
        Command::Fire { item: Some(javelin), target: None },
        Command::Attack { target: scenario.at('B'), force: false },
        Command::use_item(wand),
        Command::use_item(unknown),
    ];
    assert!(commands.iter().all(|command| scenario.view().check(command).is_ok()));
    scenario.ally(scenario.at('A'));
    for command in commands {
        assert_eq!(scenario.question(command), Risk::Ally("a friend".into()));
    }
}

#[test]
fn a_conduct_is_held_against_what_an_action_will_hit() {
    let mut scenario = scene(ROOM);
    scenario.hunter("sacred-post", 'A');
    let wand = scenario.give("wand-of-frost");
    let beside = scenario.view().pos() + Dir::N;
    for command in [FIGHT, aim(wand, scenario.at('B')), cast("quicken-all", Some(beside))] {
        assert!(matches!(scenario.question(command), Risk::Sin { .. }));
    }
    // With another foe at hand, autofight takes that one.
    let other = scenario.arena.add_monster(
        RULES.find("post").unwrap(),
        beside,
        Side::Dungeon,
        Awareness::Hunting,
    );
    scenario.arena.grant(scenario.player, prop::BLOWS, -20);
    let hp = scenario.arena.facts(other).unwrap().hp;
    for _ in 0..10 {
        _ = scenario.act(FIGHT);
    }
    assert!(scenario.arena.facts(other).unwrap().hp < hp);
}

#[test]
fn harm_that_runs_through_the_ground_is_asked_about() {
    let mut scenario = scene("####### #@~~A~# #######");
    scenario.paint('@', "shallow-water");
    scenario.hunter("post", 'A');
    let wand = scenario.give("wand-of-lightning");
    assert_eq!(scenario.question(Command::use_item(wand)), Risk::Exposed("sparks".into()));
    scenario.afflict("flight", 10);
    scenario.act(Command::use_item(wand));
}

#[test]
fn exploring_stops_short_of_webbing_and_goes_on_when_forced() {
    let mut scenario =
        scene_of("silent-spectre", "################ #@..W..........# ################");
    scenario.paint('W', "webs");
    scenario.finish(EXPLORE);
    assert_eq!(scenario.view().pos(), scenario.at('W') + Dir::W);
    let why = StopReason::Because("You stop. Going into the webbing would hurt you.".into());
    assert_eq!(
        scenario.count(|event| matches!(event, Event::Stopped { why: said } if *said == why)),
        1
    );
    assert_eq!(scenario.question(EXPLORE), Risk::Terrain("webbing".into()));
    scenario.act(EXPLORE.forced());
    assert_eq!(scenario.view().pos(), scenario.at('W'));
}

#[test]
fn one_question_names_every_risk() {
    let mut scenario = scene(ROOM);
    scenario.hunter("sacred-post", 'A');
    scenario.ally(scenario.at('A') + Dir::N);
    let wand = scenario.give("wand-of-fireballs");
    let Risk::Several(risks) = scenario.question(Command::use_item(wand)) else { panic!() };
    assert!(matches!(risks[..], [Risk::OwnBlast, Risk::Ally(_), Risk::Sin { .. }]), "{risks:?}");
}

#[test]
fn resting_and_exploring_ask_before_poison_could_kill() {
    let mut scenario = scene("############### #@............# ###############");
    for _ in 0..5 {
        scenario.afflict("poison", 20);
    }
    scenario.set_hp(4);
    for command in [Command::Rest, EXPLORE] {
        assert!(matches!(scenario.question(command), Risk::Fatal { .. }));
    }
}

/// A species that pays for each spell with `toll` health, through a meter and its trigger.
fn blood_caster(toll: i32) -> Scenario {
    let rules = rules_with(&format!(
        r#"
        [species.human]
        meters = ["vein"]
        triggers = [{{ on = "tier", effects = [{{ if = {{ has = ["opened"], then = [
          {{ damage = {{ amount = {toll}, harm = "fire" }} }}, {{ meter = {{ id = "vein", amount = 9 }} }},
        ] }} }}] }}]
        props = {{ max-mp = 20, spell-success = 60 }}
        [property.opened]
        name = "opened"
        flag = true
        [meter.vein]
        name = "vein"
        start = 9
        max = 9
        spell-cost = 1
        tiers = [{{ id = "open", name = "open", from = 0, props.opened = true }}, {{ id = "shut", name = "shut", from = 9 }}]
        [background.fighter]
        spells = ["mote"]
        "#
    ));
    let build = Build::new(rules.find("human").unwrap(), rules.find("fighter").unwrap());
    let mut scenario = Scenario::under(rules, ROOM, &build);
    scenario.hunter("post", 'B');
    scenario
}

#[test]
fn what_a_meter_sets_off_is_forecast_and_asked_about_when_it_is_much() {
    let mut cheap = blood_caster(1);
    let (worst, hp) =
        (cheap.view().forecast(&cast("mote", None)).unwrap().worst, cheap.view().hp());
    cheap.act(cast("mote", None));
    assert!((1..=worst).contains(&(hp - cheap.view().hp())), "{worst}");
    let dear = blood_caster(100);
    assert!(dear.view().forecast(&cast("mote", None)).unwrap().worst >= 100);
    assert!(matches!(dear.question(cast("mote", None)), Risk::Fatal { .. }));
}

#[test]
fn nothing_is_done_or_told_after_a_death() {
    let mut caster = blood_caster(100);
    caster.act(cast("mote", None).forced());
    assert_eq!(caster.count(|event| matches!(event, Event::Cast { .. } | Event::Flash { .. })), 0);

    let mut zapper = scene(ROOM);
    zapper.hunter("post", 'A');
    let wand = zapper.give("wand-of-fireballs");
    zapper.set_hp(1);
    zapper.act(Command::use_item(wand).forced());

    let mut stung = scene(ROOM);
    let damage = Effect::Damage { amount: Formula::number(100_000), harm: None };
    stung.suffer(&[damage, Effect::Noise(9), Effect::MapFloor]);
    for scenario in [caster, zapper, stung] {
        let last = scenario.view().events().last_chunk::<2>();
        assert!(matches!(last, Some([Event::Died { .. }, Event::Ended { .. }])), "{last:?}");
    }
}

#[test]
fn a_drop_that_would_lose_the_item_and_a_known_curse_are_asked_about() {
    let mut scenario = scene(LAKE);
    let bread = scenario.give("bread");
    scenario.afflict("flight", 100);
    scenario.act(Command::step(Dir::E));
    assert!(matches!(
        scenario.question(Command::Drop { item: bread, count: None }),
        Risk::Destroy(_)
    ));
    let binding = RULES.affixes.iter().find(|(_, affix)| affix.binds).unwrap().0;
    let mut ring = Item::from_spec(&RULES, &format!("ring+{}", RULES.key(binding))).unwrap();
    for affix in &mut ring.affixes {
        affix.known = true;
    }
    let item = scenario.arena.give(scenario.player, ring, true).unwrap();
    assert!(matches!(scenario.question(Command::Equip { item, replace: None }), Risk::Binds(_)));
}

#[test]
fn a_spell_that_may_be_turned_back_is_asked_about_if_it_could_kill() {
    let mut scenario = scene(ROOM);
    let zap = cast("zap", Some(scenario.at('A')));
    scenario.hunter("mirror", 'A');
    scenario.set_hp(40);
    let wide = cast("zap", Some(scenario.view().pos() + Dir::N));
    assert_eq!(scenario.view().risks(&wide), Ok(Vec::new()));
    let risk = Risk::TurnedBack { foe: "a mirror".to_owned(), worst: 40, hp: 40 };
    assert_eq!(scenario.view().check(&zap), Err(Refusal::Confirm(risk)));
    scenario.set_hp(41);
    assert_eq!(scenario.view().check(&zap), Ok(()));
}
