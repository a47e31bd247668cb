//! Plays every ability, spell, item, god and trigger of the base game against its own forecast.

use std::sync::{Arc, LazyLock};

use tickdelve_rules::schema::{Effect, MonsterKind};
use tickdelve_rules::{Id, Rules, prop};
use tickdelve_sim::{Awareness, Build, Command, Event, Refusal, Side, TraceEntry};
use tickdelve_worldgen::{Item, ItemAffix};

use crate::forecast::damage_taken;
use crate::{ROOM, RULES, Scenario, ability, rules_with};

const TRIALS: u64 = 8;

/// The base game, with a monster and a wand for each ability, and a caster who knows every spell.
static EVERYTHING: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let spells: Vec<&str> = RULES.spells.ids().map(|id| RULES.key(id)).collect();
    let mut pack = format!(
        r#"background.archmage = {{ extends = "wizard", name = "archmage", spells = {spells:?} }}
        monster.brawler = {{ extends = "follower", hp = 40, attacks = [{{ verb = "hit", damage = 9 }}] }}
        "#
    );
    for key in RULES.abilities.ids().map(|id| RULES.key(id)) {
        pack += &format!(
            r#"ability.always-{key} = {{ extends = "{key}", chance = 100, below-health = 100 }}
            monster.user-of-{key} = {{ extends = "brawler", level = 12, abilities = ["always-{key}"] }}
            item.wand-of-using-{key} = {{ extends = "wand-of-flame", use = {{ aim = "smite", range = 6, effects = [{{ use = "{key}" }}] }} }}
            "#
        );
    }
    rules_with(&pack)
});

fn veteran() -> Build {
    let rules = &EVERYTHING;
    Build { level: 20, ..Build::new(rules.find("human").unwrap(), rules.find("fighter").unwrap()) }
}

/// A character with one foe alongside, and another three cells away.
fn fight_against(build: &Build, kind: Id<MonsterKind>) -> Scenario {
    let mut scenario = Scenario::under(EVERYTHING.clone(), ROOM, build);
    scenario.arena.grant(scenario.player, prop::MAX_HP, 500);
    scenario.arena.grant(scenario.player, prop::MAX_MP, 100);
    scenario.set_hp(400);
    scenario.suffer(&[Effect::Mana("100".parse().unwrap())]);
    for mark in ['A', 'B'] {
        scenario.arena.add_monster(kind, scenario.at(mark), Side::Dungeon, Awareness::Hunting);
    }
    scenario
}

fn fight(build: &Build) -> Scenario {
    fight_against(build, EVERYTHING.find("brawler").unwrap())
}

/// Gives a command, and then two that let its consequences play out. Returns whether it could be given.
#[track_caller]
fn check(scenario: &Scenario, command: Command, what: &str) -> bool {
    let command = match (scenario.view().check(&command), command) {
        (Err(Refusal::NeedsItem(letters)), Command::Use { item, target, force, .. }) => {
            Command::Use { item, target, on: Some(letters[0]), force }
        }
        (Err(Refusal::NeedsItem(letters)), Command::Ability { id, target, force, .. }) => {
            Command::Ability { id, target, on: Some(letters[0]), force }
        }
        (Ok(()), command) => command,
        (Err(_), _) => return false,
    };
    for seed in 0..TRIALS {
        let mut trial = scenario.trial(seed);
        for command in [command.clone(), Command::Fight { force: true }, Command::Wait.forced()] {
            check_one_action(&mut trial, command, what);
        }
    }
    true
}

#[track_caller]
fn check_one_action(trial: &mut Scenario, command: Command, what: &str) {
    let (Ok(forecast), place) = (trial.view().forecast(&command), trial.view().place()) else {
        return;
    };
    let in_view: Vec<_> = trial.view().creatures().map(|creature| creature.id()).collect();
    trial.arena.world.trace(place);
    trial.act(command.clone());
    let actors = trial.arena.world.trace(place).into_iter().filter_map(|entry| match entry {
        TraceEntry::Acted { who, .. } => Some(who),
        _ => None,
    });
    let actors: Vec<_> = actors.collect();
    // The forecast speaks only for the creatures that were in view, on this floor.
    if actors.iter().any(|who| !in_view.contains(who)) || trial.view().place() != place {
        return;
    }
    let has_changed = trial.count(|event| matches!(event, Event::Became { .. })) > 0;
    if forecast.uncertain && has_changed {
        return;
    }
    let damage = damage_taken(trial);
    assert!(damage <= forecast.worst, "{what}, {command:?}: {damage} against {}", forecast.worst);
    for answer in forecast.answers.iter().filter(|_| !forecast.uncertain && !has_changed) {
        let count = actors.iter().filter(|&&who| who == answer.id).count() as i32;
        let most = answer.actions.high;
        assert!(count <= most, "{what}, {command:?}: {count} actions against {most}");
    }
}

#[test]
fn every_ability_stays_within_the_forecast_in_the_hands_of_a_foe_or_the_player() {
    for key in RULES.abilities.ids().map(|id| RULES.key(id)) {
        let user = EVERYTHING.find(&format!("user-of-{key}")).unwrap();
        assert!(check(&fight_against(&veteran(), user), Command::Wait.forced(), key));
        let mut scenario = fight(&veteran());
        let wand = scenario.give(&format!("wand-of-using-{key}"));
        assert!(check(&scenario, Command::use_item(wand).forced(), key), "{key}");
    }
}

#[test]
fn every_spell_stays_within_the_forecast_whether_it_works_or_fails() {
    let background = EVERYTHING.find("archmage").unwrap();
    let novice = Build { background, ..veteran() };
    let skills = EVERYTHING.skills.ids().map(|skill| (skill, 20)).collect();
    for scenario in [fight(&Build { skills, ..novice.clone() }), fight(&novice)] {
        for key in RULES.spells.ids().map(|id| RULES.key(id)) {
            let cast = Command::Cast { spell: key.into(), target: None, force: true };
            assert!(check(&scenario, cast, key), "{key}");
        }
    }
}

#[test]
fn every_item_stays_within_the_forecast() {
    let mut used = 0;
    for (id, kind) in RULES.items.iter() {
        let key = RULES.key(id);
        let item = Item::from_spec(&EVERYTHING, key).unwrap();
        let worn = Build { gear: vec![item], ..veteran() };
        if kind.usage.is_some() {
            let mut scenario = fight(&veteran());
            let letter = scenario.give(key);
            used += usize::from(check(&scenario, Command::use_item(letter).forced(), key));
        } else if kind.slot.is_some()
            && tickdelve_sim::World::solo(EVERYTHING.clone(), 1.into(), &worn).is_ok()
        {
            assert!(check(&fight(&worn), Command::Wait.forced(), key));
        }
    }
    // A few need an item to work on that this character does not carry.
    let usable = RULES.items.iter().filter(|(_, kind)| kind.usage.is_some()).count();
    assert!(used + 5 >= usable, "{used} of {usable}");
}

#[test]
fn every_god_stays_within_the_forecast_in_favour_and_in_anger() {
    for god in EVERYTHING.gods.ids() {
        let piety = Some(EVERYTHING.tuning.religion.most_piety);
        let mut scenario = fight(&Build { god: Some(god), piety, ..veteran() });
        let key = EVERYTHING.key(god);
        assert!(check(&scenario, Command::Wait.forced(), key));
        for (id, _) in scenario.view().abilities() {
            check(&scenario, ability(EVERYTHING.key(id)), key);
        }
        scenario.act(Command::Renounce { force: true });
        check(&scenario, Command::Wait.forced(), key);
    }
}

#[test]
fn every_trigger_stays_within_the_forecast() {
    let rules = &**EVERYTHING;
    for key in RULES.monsters.ids().map(|id| RULES.key(id)) {
        let scenario = fight_against(&veteran(), rules.find(key).unwrap());
        assert!(check(&scenario, Command::Wait.forced(), key));
    }
    for (id, _) in rules.affixes.iter().filter(|(_, affix)| !affix.triggers.is_empty()) {
        let mut weapon = Item::from_spec(rules, "club").unwrap();
        weapon.attach(rules, ItemAffix { known: true, ..ItemAffix::new(id, 3) });
        let scenario = fight(&Build { gear: vec![weapon], ..veteran() });
        assert!(check(&scenario, Command::Wait.forced(), rules.key(id)));
    }
    for (id, _) in rules.statuses.iter().filter(|(_, status)| !status.triggers.is_empty()) {
        let mut scenario = fight(&veteran());
        let foe = scenario.view().foes().next().unwrap().id();
        scenario.arena.inflict(foe, id, 10);
        scenario.afflict(rules.key(id), 10);
        assert!(check(&scenario, Command::Wait.forced(), rules.key(id)));
    }
    for species in rules.species.ids() {
        let background = rules[species].recommended[0];
        let scenario = fight(&Build { level: 20, ..Build::new(species, background) });
        assert!(check(&scenario, Command::Wait.forced(), rules.key(species)));
        for (id, _) in scenario.view().abilities() {
            check(&scenario, ability(rules.key(id)), rules.key(species));
        }
    }
}

#[test]
fn a_card_that_a_foe_draws_is_counted() {
    let rules = rules_with(
        r#"
        monster.dealer = { extends = "post", abilities = ["deal"] }
        ability.deal = { name = "deal", verb = "deal", use = { aim = "smite", effects = [{ draw = ["low", "high"] }] } }
        ability.low = { extends = "deal", use.effects = [{ damage = { amount = 7, harm = "torment" } }] }
        ability.high = { extends = "deal", use.effects = [{ damage = { amount = 11, harm = "torment" } }] }
        "#,
    );
    let mut scenario = Scenario::under(rules, ROOM, &crate::build("human"));
    scenario.hunter("dealer", 'B');
    assert_eq!(scenario.view().forecast(&Command::Wait).unwrap().worst, 11);
}
