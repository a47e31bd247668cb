//! Worship in general. What sets each god apart is in `signatures`.

mod signatures;

use std::sync::{Arc, LazyLock};

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Ability, Effect, God, Status};
use tickdelve_rules::{Aut, Id, Pack, Rules, load, prop};
use tickdelve_sim::{ActorId, Build, Command, Creature, Event, Refusal, Risk, World};
use tickdelve_worldgen::{DungeonPlan, Item, Place, generate};

use crate::{PROPS, ROOM, Scenario, assert_near};

/// Foes that never fight back or give experience. A straw falls to any blow.
const VICTIMS: &str = r#"
[monster.straw]
extends = "post"
name = "straw"
level = 10
hp = 1
experience = 0

[monster.swift-straw]
extends = "straw"
speed = 15

[monster.slow-straw]
extends = "straw"
speed = 2

[monster.dead-straw]
extends = "straw"
props.undead = true

[monster.slimy-straw]
extends = "straw"
props.slime = true

[monster.feeble-straw]
extends = "straw"
level = 1

[monster.swift-post]
extends = "post"
speed = 20

[monster.slow-post]
extends = "post"
speed = 2
"#;

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_under(&[]));

fn rules_under(variants: &[&str]) -> Arc<Rules> {
    let mut packs = vec![Pack::from_text("props", PROPS), Pack::from_text("victims", VICTIMS)];
    packs.extend(variants.iter().map(|name| Pack::built_in(name).unwrap()));
    Arc::new(load(&packs).into_result().unwrap())
}

fn layman(species: &str, background: &str) -> Build {
    Build::new(RULES.find(species).unwrap(), RULES.find(background).unwrap())
}

fn devotee(species: &str, god: &str, piety: u8) -> Build {
    let god = Some(RULES.find(god).unwrap());
    Build { god, piety: Some(piety), level: 10, ..layman(species, "fighter") }
}

fn room(build: &Build) -> Scenario {
    Scenario::under(RULES.clone(), ROOM, build)
}

fn worshipper(god: &str, piety: u8) -> Scenario {
    room(&devotee("human", god, piety))
}

fn ability(id: &str, on: Option<char>) -> Command {
    Command::Ability { id: id.into(), target: None, on, force: true }
}

const PRAY: Command = Command::Pray { force: false };

impl Scenario {
    fn piety(&self) -> i32 {
        self.view().faith().map_or(0, |faith| faith.piety.into())
    }

    fn at_altar_of(mut self, god: Id<God>) -> Self {
        self.arena.set_terrain(self.view().pos(), RULES[god].altar);
        self
    }

    fn is_under(&self, status: &str) -> bool {
        let status: Id<Status> = RULES.find(status).unwrap();
        self.view().statuses().chain(self.view().lasting()).any(|active| active.id == status)
    }

    /// Kills a fresh monster at `A`, and returns the events of the last blow.
    fn slay(&mut self, monster: &str) -> Vec<Event> {
        let victim = self.hunter(monster, 'A');
        for _ in 0..100 {
            self.act(Command::Attack { target: self.at('A'), force: true });
            if self.arena.facts(victim).is_none() {
                return self.view().events().to_vec();
            }
        }
        panic!("it will not die");
    }

    fn idle(&mut self, turns: usize) {
        for _ in 0..turns {
            self.act(Command::Wait);
        }
    }

    fn wounds_of(&self, post: ActorId) -> i32 {
        30_000 - self.arena.facts(post).unwrap().hp
    }

    fn golem(&self) -> Option<Creature<'_>> {
        self.view().creatures().find(|creature| creature.is_companion())
    }

    fn find_gold(&mut self) {
        let gold = Item::plain(&RULES, RULES.find("gold").unwrap(), 500);
        self.arena.add_item(self.view().pos(), gold);
        self.finish(Command::PickUp { index: None });
    }

    /// The refusal of a command, which has to leave the game as it was.
    fn refused(&mut self, command: Command) -> Refusal {
        let before = self.arena.world.hash();
        let refusal = self.attempt(command).unwrap_err();
        assert_eq!(self.arena.world.hash(), before);
        refusal
    }
}

#[test]
fn praying_at_an_altar_joins_its_god_and_leaving_another_asks_first() {
    assert_eq!(RULES.gods.ids().count(), 14);
    let mut scenario = room(&layman("human", "fighter"));
    assert_eq!(scenario.refused(PRAY), Refusal::NoAltar);
    assert_eq!(scenario.refused(Command::Renounce { force: true }), Refusal::NoGod);
    for god in RULES.gods.ids() {
        let mut joined = scenario.clone().at_altar_of(god);
        assert!(joined.act(PRAY) > Aut::ZERO);
        assert_eq!(joined.view().faith().unwrap().god, god);
        assert_eq!(joined.refused(PRAY), Refusal::AlreadyFaithful(RULES[god].name.clone()));
    }
    let mut convert = worshipper("war", 100).at_altar_of(RULES.find("lore").unwrap());
    assert!(matches!(convert.refused(PRAY), Refusal::Confirm(Risk::Wrath(_))));
    convert.act(PRAY.forced());
    assert_eq!((convert.piety(), convert.is_under("wrath-war")), (15, true));
}

#[test]
fn four_gods_refuse_the_spectre_each_in_its_own_words_none_the_construct_and_all_the_golem() {
    let refusals = |species| -> Vec<(&str, String)> {
        let pilgrim = room(&layman(species, "fighter"));
        let answer = |god| {
            let mut scenario = pilgrim.clone().at_altar_of(god);
            scenario.view().check(&PRAY).err()?;
            let Refusal::TurnedAway(words) = scenario.refused(PRAY) else { panic!("{species}") };
            Some((RULES.key(god), words))
        };
        RULES.gods.ids().filter_map(answer).collect()
    };
    let (mut gods, mut words): (Vec<_>, Vec<_>) = refusals("silent-spectre").into_iter().unzip();
    gods.sort_unstable();
    assert_eq!(gods, ["battle-magic", "curses", "lore", "necromancy"]);
    words.sort();
    words.dedup();
    assert_eq!(words.len(), 4);
    assert_eq!((refusals("construct").len(), refusals("golem").len()), (0, 14));
}

#[test]
fn silence_stops_the_prayers_of_all_but_the_spectre() {
    let (mut human, mut spectre) =
        (worshipper("war", 50), room(&devotee("silent-spectre", "war", 50)));
    human.afflict("silenced", 10);
    assert!(matches!(human.refused(ability("war-veteran", None)), Refusal::Prevented(_)));
    spectre.act(ability("war-veteran", None));
    assert!(spectre.is_under("veteran"));
}

#[test]
fn an_ability_needs_its_rank_and_its_price() {
    assert_eq!(worshipper("war", 29).refused(ability("war-veteran", None)), Refusal::NoAbility);
    let mut scenario = worshipper("war", 30);
    scenario.act(ability("war-veteran", None));
    assert_eq!(scenario.piety(), 28);
    let mend = ability("forge-mend", None);
    assert_eq!(worshipper("forge", 50).refused(mend), Refusal::Costs(15, "gold"));
    let home = ability("exile-homeward", None);
    assert_eq!(worshipper("exile", 50).refused(home), Refusal::NotInExile);
}

#[test]
fn kills_earn_piety_only_where_they_are_to_the_gods_taste() {
    for (god, victim, expected) in [
        ("rage", "straw", 0.65),
        ("slowness", "swift-straw", 0.7),
        ("slowness", "slow-straw", 0.0),
        ("necromancy", "straw", 0.72),
        ("necromancy", "dead-straw", 0.0),
        ("war", "straw", 0.58),
        ("war", "feeble-straw", 0.0),
    ] {
        let scenario = worshipper(god, 20);
        let gained = (0..400).map(|seed| {
            let mut trial = scenario.trial(seed);
            trial.slay(victim);
            f64::from(trial.piety() - 20)
        });
        assert_near(gained.sum::<f64>() / 400.0, expected, expected / 5.0);
    }
}

#[test]
fn exploring_and_playing_cards_earn_piety_and_idleness_loses_it() {
    let hall = format!("{0} #@{1}# {2} {0}", "#".repeat(62), ".".repeat(59), {
        format!("#{}# ", ".".repeat(60)).repeat(24)
    });
    let mut explorer = Scenario::under(RULES.clone(), &hall, &devotee("human", "curses", 20));
    explorer.finish(Command::Explore { force: false });
    assert!((26..=36).contains(&explorer.piety()), "{}", explorer.piety());

    let mut player = worshipper("cards", 20);
    let deck = player.give("deck-of-company");
    player.act(Command::use_item(deck));
    assert_eq!(player.piety(), 21);

    let mut idler = worshipper("rage", 20);
    idler.idle(700);
    assert_eq!(idler.piety(), 18);
}

#[test]
fn a_sin_asks_first_costs_piety_and_at_last_excommunicates() {
    let wizard = layman("human", "wizard").background;
    let mut scenario = room(&Build { background: wizard, ..devotee("human", "rage", 40) });
    scenario.hunter("post", 'B');
    let cast = Command::Cast { spell: "mote".into(), target: None, force: false };
    assert!(matches!(scenario.refused(cast.clone()), Refusal::Confirm(Risk::Sin { .. })));
    scenario.act(cast.clone().forced());
    assert_eq!((scenario.piety(), scenario.is_under("wrath-rage")), (15, false));
    scenario.act(cast.forced());
    assert!(scenario.view().faith().is_none() && scenario.is_under("wrath-rage"));
}

#[test]
fn every_wrath_outlasts_any_rest_and_ends_after_five_retributions() {
    for god in RULES.gods.ids() {
        let wrath = format!("wrath-{}", RULES.key(god));
        let mut scenario = worshipper(RULES.key(god), 100);
        assert!(matches!(
            scenario.refused(Command::Renounce { force: false }),
            Refusal::Confirm(Risk::Wrath(_))
        ));
        scenario.act(Command::Renounce { force: true });
        scenario.idle(1000);
        let doses = |scenario: &Scenario| -> Vec<u16> {
            scenario.view().lasting().map(|active| active.power).collect()
        };
        assert!(scenario.is_under(&wrath) && doses(&scenario) == [5], "{wrath}");
        assert_eq!(scenario.view().abilities().count(), 0, "{wrath}");
        let punished = (0..100).map(|seed| scenario.trial(seed)).any(|mut trial| {
            let events = trial.slay("straw");
            let status: Id<Status> = RULES.find(&wrath).unwrap();
            let suffered = events.iter().any(|event| {
                matches!(
                    event,
                    Event::Status { .. }
                        | Event::Summoned { .. }
                        | Event::Teleported { .. }
                        | Event::Hurt { .. }
                )
            });
            suffered
                && trial.view().lasting().any(|active| active.id == status && active.power == 4)
        });
        assert!(punished, "{wrath}");
    }

    let mut scenario = worshipper("lore", 100);
    scenario.act(Command::Renounce { force: true });
    let mut retributions = 0;
    for _ in 0..200 {
        let events = scenario.slay("straw");
        retributions += events.iter().filter(|event| matches!(event, Event::Does { .. })).count();
    }
    assert_eq!((retributions, scenario.is_under("wrath-lore")), (5, false));
}

/// A worshipper of the highest rank, with something for an ability to work on.
fn ready_for(god: Id<God>, id: Id<Ability>) -> Scenario {
    let mut scenario = worshipper(RULES.key(god), 200);
    scenario.find_gold();
    scenario.give("longsword");
    scenario.give("deck-of-escape");
    scenario.arena.give(
        scenario.player,
        Item::from_spec(&RULES, "potion-of-might").unwrap(),
        false,
    );
    match RULES.key(id) {
        "curses-loose" => _ = scenario.act(ability("curses-bind", Some('a'))),
        "forge-mend" => scenario.arena.set_hp(scenario.golem().unwrap().id(), 1),
        "forge-anew" => scenario.arena.apply(scenario.golem().unwrap().id(), &[Effect::Perish]),
        "exile-homeward" => _ = scenario.act(ability("exile-step-outside", None)),
        _ => {}
    }
    let free = scenario.view().creature_at(scenario.at('A')).is_none();
    scenario.hunter("swift-post", if free { 'A' } else { 'B' });
    scenario.arena.grant(scenario.player, prop::MAX_MP, 20);
    scenario.set_hp(scenario.view().max_hp() / 2);
    scenario
}

#[test]
fn every_ability_of_every_god_has_a_price_and_does_what_waiting_does_not() {
    for (god, entry) in RULES.gods.iter() {
        let abilities: Vec<_> = entry.boons.iter().flat_map(|boon| &boon.abilities).collect();
        assert!(!abilities.is_empty(), "{}", entry.name);
        for &id in abilities {
            let (key, scenario) = (RULES.key(id), ready_for(god, id));
            assert_ne!(scenario.view().ability_costs(id), Default::default(), "{key}");
            let on = match scenario.view().check(&ability(key, None)) {
                Err(Refusal::NeedsItem(letters)) => Some(letters[0]),
                other => other.map(|()| None).unwrap_or_else(|why| panic!("{key}: {why}")),
            };
            let successes = |command: Command| {
                let works = |&seed: &u64| {
                    let mut trial = scenario.trial(seed);
                    trial.act(command.clone());
                    trial.count(is_a_result) > 0 || trial.view().mana() > scenario.view().mana() + 2
                };
                (0..40).filter(works).count()
            };
            let (used, waited) = (successes(ability(key, on)), successes(Command::Wait));
            assert!(used >= waited + 20, "{key}: {used} against {waited}");
        }
    }
}

fn is_a_result(event: &Event) -> bool {
    matches!(
        event,
        Event::Hurt { damage: 1.., .. }
            | Event::Healed { .. }
            | Event::Status { .. }
            | Event::Teleported { .. }
            | Event::Shoved { .. }
            | Event::Summoned { .. }
            | Event::Banished { .. }
            | Event::Arrived { .. }
            | Event::Mapped
            | Event::Identified { .. }
            | Event::Improved { .. }
            | Event::Uncursed { .. }
            | Event::Dealt { .. }
            | Event::Fed { .. }
    )
}

#[test]
fn no_god_grants_blows_or_shots() {
    for god in RULES.gods.ids() {
        for boon in &RULES[god].boons {
            assert!(boon.props.get(prop::BLOWS).or(boon.props.get(prop::SHOTS)).is_none());
            for &id in boon.abilities.iter().filter(|&&id| RULES.key(id) != "rage-see-red") {
                assert!(!RULES[id].usage.has_impact(|impact| {
                    matches!(impact, Impact::Status { id, .. } if [prop::BLOWS, prop::SHOTS]
                        .iter()
                        .any(|&prop| RULES[id].props.get(prop).is_some()))
                }));
            }
        }
    }
}

#[test]
fn every_seed_has_one_altar_of_each_god_and_some_in_its_first_three_floors() {
    for seed in 0..12u64 {
        let plan = DungeonPlan::new(&RULES, seed.into());
        let mut altars = Vec::new();
        for (number, place) in Place::all(&RULES, RULES.tuning.start.branch).enumerate() {
            let map = generate(&RULES, &plan, place, 0).map;
            for (god, entry) in RULES.gods.iter() {
                altars
                    .extend(map.cells_where(|id| id == entry.altar).iter().map(|_| (god, number)));
            }
        }
        for god in RULES.gods.ids() {
            assert_eq!(altars.iter().filter(|altar| altar.0 == god).count(), 1, "seed {seed}");
        }
        assert!(altars.iter().filter(|altar| altar.1 < 3).count() >= 2, "seed {seed}");
    }
}

#[test]
fn whoever_starts_with_a_god_has_an_ability_to_use_and_a_way_out() {
    for (background, escape) in
        [("berserker", None), ("chaos-knight", None), ("abyssal-knight", Some("exile-slip"))]
    {
        for species in RULES.species.ids().map(|id| RULES.key(id)) {
            let Ok((world, player)) =
                World::solo(RULES.clone(), 1.into(), &layman(species, background))
            else {
                assert_eq!(species, "golem", "{background}");
                continue;
            };
            let view = world.view(player);
            assert!(
                view.abilities().any(|(id, _)| view.is_divine(id) && view.can_invoke(id).is_ok()),
                "{species} {background}"
            );
            let supplies = view.inventory().filter(|held| {
                ["potion-of-healing", "scroll-of-blinking"]
                    .contains(&RULES.key(held.item.kind.unwrap()))
            });
            let mut ways = supplies
                .map(|held| Command::use_item(held.letter).forced())
                .chain(escape.map(|id| ability(id, None)));
            assert!(ways.any(|way| view.check(&way).is_ok()), "{species} {background}");
        }
    }
}
