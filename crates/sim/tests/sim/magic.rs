use tickdelve_rules::schema::Spell;
use tickdelve_rules::{Aut, prop};
use tickdelve_sim::{Build, Command, Event, PerceivedActor, Refusal, Side};
use tickdelve_worldgen::Pos;

use crate::{ROOM, RULES, Scenario, assert_near, id, item, mean};

fn wizard(level: u8, skills: &[(&str, u8)]) -> Scenario {
    let skills = skills.iter().map(|&(skill, level)| (id(skill), level)).collect();
    Scenario::with(ROOM, &Build { level, skills, ..Build::new(id("human"), id("wizard")) })
}

pub(crate) fn cast(spell: &str) -> Command {
    Command::Cast { spell: spell.into(), target: None, force: true }
}

pub(crate) fn cast_at(spell: &str, target: Pos) -> Command {
    Command::Cast { spell: spell.into(), target: Some(target), force: true }
}

/// A master of every school who knows these spells, never fails, and is hard to kill.
pub(crate) fn sage(drawing: &str, spells: &[&str], gear: &[&str]) -> Scenario {
    let schools = RULES.skills.iter().filter(|(_, skill)| !skill.miscast.is_empty());
    let skills = schools.map(|(id, _)| id).chain([id("spellcasting")]).map(|id| (id, 27)).collect();
    let gear = gear.iter().map(|spec| item(spec)).collect();
    let build = Build { level: 27, skills, gear, ..Build::new(id("human"), id("wizard")) };
    let mut scenario = Scenario::with(drawing, &build);
    scenario.arena.grant(scenario.player, prop::SPELL_SUCCESS, 100);
    scenario.toughen();
    for spell in spells.iter().filter(|&&spell| spell != "mote") {
        let mut books = RULES.items.iter().filter(|(_, book)| book.found.is_some());
        let (book, _) = books.find(|(_, book)| book.spells.contains(&id(spell))).expect(spell);
        scenario.give(RULES.key(book));
        scenario.act(memorise(spell));
    }
    scenario
}

impl Scenario {
    pub(crate) fn is(&self, status: &str) -> bool {
        let view = self.view();
        view.statuses().chain(view.lasting()).any(|active| active.id == id(status))
    }

    /// Waits for at most this many turns, until `done`. Says whether it came to that.
    pub(crate) fn wait_for(&mut self, turns: u32, done: impl Fn(&Self) -> bool) -> bool {
        (0..turns).any(|_| {
            self.act(Command::Wait);
            done(self)
        })
    }

    /// What the last command did to monsters, other than by blows.
    pub(crate) fn dealt(&self) -> i32 {
        let damage = |event: &Event| match *event {
            Event::Hurt {
                who: PerceivedActor::Monster { side: Side::Dungeon, .. },
                damage,
                ..
            } => damage,
            _ => 0,
        };
        self.view().events().iter().map(damage).sum()
    }

    pub(crate) fn suffered(&self, kind: &str) -> bool {
        let kind = Some(id(kind));
        self.count(|event| {
            matches!(*event, Event::Hurt { who: PerceivedActor::You, damage: 1.., harm, .. } if harm == kind)
        }) > 0
    }
}

fn memorise(spell: &str) -> Command {
    Command::Memorise { spell: spell.into() }
}

fn failed(scenario: &Scenario) -> bool {
    scenario.count(|event| matches!(event, Event::Cast { failed: true, .. })) > 0
}

#[test]
fn casting_takes_10_aut_and_the_spells_level_in_mana() {
    let mut scenario = wizard(1, &[]);
    scenario.arena.grant(scenario.player, prop::MANA_REGEN, -100);
    scenario.hunter("post", 'B');
    for left in (0..scenario.view().max_mana()).rev() {
        assert_eq!((scenario.act(cast("mote")), scenario.view().mana()), (Aut(10), left));
    }
    assert_eq!(scenario.attempt(cast("mote")), Err(Refusal::NeedsMana(1)));
    assert_eq!(scenario.attempt(cast("sidestep")), Err(Refusal::NotMemorised));
    scenario.afflict("berserk", 5);
    assert_eq!(
        scenario.attempt(cast("mote")),
        Err(Refusal::Prevented("while you are berserk".into()))
    );
}

#[test]
fn memorising_needs_the_book_the_level_and_the_room_and_forgetting_makes_room() {
    assert_eq!(wizard(1, &[]).attempt(memorise("sidestep")), Err(Refusal::NeedsLevel(2)));
    let mut scenario = wizard(4, &[("spellcasting", 0)]);
    assert_eq!(scenario.attempt(memorise("ember")), Err(Refusal::NoBook));
    assert_eq!(scenario.attempt(memorise("mote")), Err(Refusal::AlreadyMemorised));
    assert_eq!(
        scenario.attempt(memorise("needle-ray")),
        Err(Refusal::MemoryFull { needed: 4, free: 3 })
    );
    scenario.act(Command::Forget { spell: "mote".into() });
    assert_eq!(scenario.act(memorise("needle-ray")), Aut(40));
    assert_eq!(
        (scenario.view().spells(), scenario.view().free_spell_levels()),
        (&[id("needle-ray")][..], 0)
    );
}

#[test]
fn a_spell_fails_as_often_as_shown_and_a_miscast_stays_within_the_forecast() {
    let mut scenario = wizard(9, &[("conjurations", 5)]);
    scenario.act(memorise("needle-ray"));
    scenario.hunter("post", 'B');
    let (shown, worst) = (
        scenario.view().casting_stats(id("needle-ray")),
        scenario.view().forecast(&cast("needle-ray")).unwrap().worst,
    );
    assert!((20..80).contains(&shown.failure) && worst > 0, "{shown:?}");
    let failures = mean(|seed| {
        let mut trial = scenario.trial(seed);
        trial.act(cast("needle-ray"));
        let hurt = trial.view().events().iter().find_map(|event| {
            if let Event::Hurt { who: PerceivedActor::You, damage, .. } = event {
                Some(*damage)
            } else {
                None
            }
        });
        assert!(hurt.is_some() == failed(&trial) && hurt <= Some(worst));
        failed(&trial).into()
    });
    assert_near(failures, f64::from(shown.failure) / 100.0, 0.03);
}

#[test]
fn skill_makes_a_spell_surer_and_stronger_and_armour_hinders_it() {
    let mastery = |scenario: Scenario| scenario.view().casting_stats(id("needle-ray"));
    let (novice, adept) =
        (mastery(wizard(9, &[("conjurations", 6)])), mastery(wizard(9, &[("conjurations", 12)])));
    assert!(adept.failure < novice.failure && adept.power > novice.power);
    let armoured = Build {
        level: 9,
        skills: vec![(id("conjurations"), 12)],
        gear: vec![item("plate-armour")],
        ..Build::new(id("human"), id("wizard"))
    };
    assert!(mastery(Scenario::with(ROOM, &armoured)).failure > adept.failure + 30);
}

#[test]
fn spells_cost_hunger_and_less_with_skill() {
    let cost = |spellcasting: u8| {
        let mut scenario = wizard(9, &[("spellcasting", spellcasting), ("conjurations", 20)]);
        scenario.act(memorise("needle-ray"));
        scenario.hunter("post", 'B');
        let mut waiting = scenario.clone();
        waiting.act(Command::Wait);
        waiting.act(Command::WaitFor(5));
        scenario.act(cast("needle-ray"));
        waiting.view().meters().next().unwrap().1 - scenario.view().meters().next().unwrap().1
    };
    assert_eq!([0, 5, 20].map(cost), [32, 17, 0]);
}

#[test]
fn every_spell_is_in_a_book_that_is_found_and_does_something_when_cast() {
    for (spell, entry) in RULES.spells.iter() {
        let caster = sage(ROOM, &[RULES.key(spell)], &[]);
        let works = |foe: &str, seed: u64| {
            let mut scenario = caster.trial(seed);
            scenario.set_hp(5000);
            scenario.afflict("weakness", 10);
            let foe = scenario.hunter(foe, 'A');
            scenario.arena.set_hp(foe, 10);
            scenario.arena.set_energy(foe, tickdelve_rules::Energy(-100));
            scenario.act(cast(RULES.key(spell)));
            let idle = |event: &Event| {
                matches!(
                    event,
                    Event::Cast { .. }
                        | Event::Flash { .. }
                        | Event::Evaded { .. }
                        | Event::Resisted { .. }
                        | Event::Unaffected { .. }
                )
            };
            !failed(&scenario) && scenario.count(|event| !idle(event)) > 0
        };
        assert!(
            (0..10).any(|seed| works("post", seed) || works("skeleton", seed)),
            "{}",
            entry.name
        );
    }
    let levels: Vec<u8> = RULES.spells.iter().map(|(_, spell)| spell.level).collect();
    assert!((1..=Spell::HIGHEST_LEVEL).all(|level| levels.contains(&level)));
}

#[test]
fn time_spent_at_full_mana_is_not_saved_up() {
    for waits in 0..12 {
        let mut scenario = wizard(1, &[]);
        scenario.hunter("post", 'B');
        scenario.arena.pass(Aut::turns(waits));
        scenario.act(cast("mote"));
        assert_eq!(scenario.view().mana(), scenario.view().max_mana() - 1);
    }
}

#[test]
fn every_school_leads_from_its_first_spells_to_great_ones() {
    assert!(RULES.spells.ids().count() >= 72);
    let schools: Vec<_> =
        RULES.skills.iter().filter(|(_, skill)| !skill.miscast.is_empty()).collect();
    assert_eq!(schools.len(), 12);
    for (school, skill) in schools {
        let spells = RULES.spells.iter().filter(|(_, spell)| spell.schools.contains(&school));
        let levels: Vec<u8> = spells.map(|(_, spell)| spell.level).collect();
        for stage in [1..=2, 3..=4, 5..=6, 7..=9] {
            assert!(levels.iter().any(|level| stage.contains(level)), "{} {stage:?}", skill.name);
        }
    }
}

#[test]
fn every_book_start_can_cast_at_once_and_has_something_for_an_emergency() {
    for (background, entry) in
        RULES.backgrounds.iter().filter(|(_, entry)| !entry.spells.is_empty())
    {
        for species in RULES.species.ids().filter(|&species| RULES.allows(species, background)) {
            let scenario = Scenario::with(ROOM, &Build::new(species, background));
            let (view, who) = (scenario.view(), format!("{} {}", RULES.key(species), entry.name));
            assert!(
                view.max_mana() >= 3 && view.casting_stats(entry.spells[0]).failure <= 25,
                "{who}"
            );
            let classes = [id("potion"), id("scroll")];
            let mut supplies = view.inventory().filter(|held| classes.contains(&held.item.class));
            assert!(supplies.any(|held| view.has_own_use(&held.item)), "{who}");
        }
    }
}
