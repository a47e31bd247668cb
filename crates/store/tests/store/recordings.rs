//! Recordings show what the player saw, and verify.

use std::sync::Arc;

use tickdelve_rules::Rules;
use tickdelve_sim::{Build, Command, Event, PlayerId, RecordedFrame, View, World, narrate};
use tickdelve_store::{Recorder, Recording, Verification};

use crate::forgery::{Parts, field};
use crate::playing::*;

struct RecordedGame {
    home: Home,
    world: World,
    player: PlayerId,
    recorder: Recorder,
}

impl RecordedGame {
    fn new(rules: &Arc<Rules>) -> Self {
        let (world, player) = solo(rules, 1);
        let recorder = Recorder::new(&world, player, &Build::standard(rules));
        Self { home: Home::new(), world, player, recorder }
    }

    fn view(&self) -> View<'_> {
        self.world.view(self.player)
    }

    fn act(&mut self, command: &Command) {
        self.world.act(self.player, command).unwrap();
        self.recorder.record(&self.world, command);
    }

    fn play(&mut self, commands: usize) {
        let mut bot = bot();
        for _ in 0..commands {
            self.act(&bot.decide(self.view()));
        }
    }

    fn recording(&mut self) -> Recording {
        self.recorder.write(&self.world, &self.home.path("a.recording")).unwrap();
        Recording::open(&self.home.path("a.recording")).unwrap()
    }

    fn verified(&self) -> Verification {
        let (actions, outcome) = (self.view().totals().actions, self.view().outcome());
        Verification::Verified { actions, hash: self.world.hash(), outcome }
    }
}

fn assert_shows(scene: &RecordedFrame, world: &World, player: PlayerId) {
    let view = world.view(player);
    let tally = view.totals();
    assert!(view.map().bounds().iter().all(|pos| scene.tile(pos) == view.tile(pos)), "{tally:?}");
    assert_eq!((scene.pos, scene.depth, scene.hp), (view.pos(), view.depth(), view.hp()));
    assert_eq!((scene.actions, scene.aut), (tally.actions, tally.aut));
    let said: Vec<_> = view.events().iter().filter_map(|e| narrate(view.rules(), e)).collect();
    assert!(scene.messages.ends_with(&said) || said.ends_with(&scene.messages));
}

#[test]
fn every_scene_is_what_the_player_saw_in_whatever_order_they_are_sought() {
    // Mapping and teleporting change cells that are out of sight.
    let restless = "[species.human]\nappend.triggers = [\
        { on = 'kill', chance = 15, effects = ['map-floor'] },\
        { on = 'kill', chance = 30, effects = ['teleport'] }]";
    let mut recorded = RecordedGame::new(&overlaid(&format!("{STURDY}{restless}")));
    let (mut bot, mut moments) = (bot(), vec![(0, recorded.world.clone())]);
    for index in 1..3000 {
        recorded.act(&bot.decide(recorded.view()));
        let sudden = |event: &Event| matches!(event, Event::Mapped | Event::Arrived { .. });
        if index % 23 == 0 || index % 500 < 2 || recorded.view().events().iter().any(sudden) {
            moments.push((index, recorded.world.clone()));
        }
    }
    assert!(recorded.view().visited().count() > 0);
    let mut recording = recorded.recording();
    assert_eq!(recording.scene_count(), 3000);
    tickdelve_rules::Rng::new(1).shuffle(&mut moments);
    for (index, world) in moments {
        assert_shows(&recording.scene(index), &world, recorded.player);
    }
    assert_shows(&recording.scene(usize::MAX), &recorded.world, recorded.player);
}

#[test]
fn refused_commands_and_floor_changes_verify() {
    let (home, rules) = (Home::new(), sturdy());
    let (mut game, mut bot) = (home.start(&rules), bot());
    for _ in 0..2500 {
        assert!(game.act(&Command::Unequip { item: '?' }).is_err());
        game.act(&bot.decide(game.view())).unwrap();
    }
    assert!(game.view().visited().count() > 0);
    let verdict = game.recording().unwrap().verify(rules);
    assert!(matches!(verdict, Verification::Verified { hash, .. } if hash == game.world().hash()));
}

#[test]
fn ten_thousand_free_actions_verify() {
    let rules = sturdy();
    let mut recorded = RecordedGame::new(&rules);
    for number in 0..10_000 {
        recorded.act(&Command::Train {
            skill: "dodging".into(),
            on: number % 2 == 0,
            target: None,
        });
    }
    assert_eq!(recorded.view().totals().actions, 0);
    recorded.play(100);
    assert_eq!(recorded.recording().verify(rules), recorded.verified());
}

#[test]
fn one_made_under_other_rules_still_plays_and_says_that_it_cannot_be_verified() {
    let mut recorded = RecordedGame::new(&sturdy());
    recorded.play(100);
    let mut recording = recorded.recording();
    let other = Verification::Unverifiable("was made under other rules".to_owned());
    assert_eq!(recording.verify(overlaid("[monster.kobold]\nspeed = 11")), other);
    assert!(
        matches!(recording.verify(base()), Verification::Unverifiable(why) if why.contains("pack"))
    );
    assert_shows(&recording.scene(100), &recorded.world, recorded.player);
}

#[test]
fn one_that_was_tampered_with_does_not_verify() {
    let rules = sturdy();
    let mut recorded = RecordedGame::new(&rules);
    for _ in 0..5 {
        recorded.act(&Command::Wait);
    }
    recorded.recording();
    let parts = Parts::of(&recorded.home.read("a.recording"));
    let commands = |third: &str| format!("{0}{0}{third}\n{0}{0}", "{\"do\":\"wait\"}\n");
    for (name, forged, scene) in [
        ("hash", 7.into(), 5),
        ("commands", commands(r#"{"do":"abandon"}"#).into(), 3),
        ("commands", commands(r#"{"do":"from-the-future"}"#).into(), 3),
        ("commands", "".into(), 0),
    ] {
        let file = parts.edited(1, |segment| *field(segment, name) = forged);
        let verdict =
            Recording::open(&recorded.home.write("b", file)).unwrap().verify(rules.clone());
        assert!(
            matches!(verdict, Verification::Diverged { scene: at, .. } if at == scene),
            "{verdict:?}"
        );
    }
}

#[test]
fn a_recording_that_vanishes_between_saves_is_written_whole_again() {
    let (home, rules) = (Home::new(), sturdy());
    let mut game = home.start(&rules);
    for is_lost in [false, true, false] {
        if is_lost {
            home.write(RECORDING, "gone");
        }
        game.act(&Command::Wait).unwrap();
        game.save().unwrap();
        let recording = Recording::decode(home.read(RECORDING)).unwrap();
        assert!(matches!(recording.verify(rules.clone()), Verification::Verified { .. }));
    }
}
