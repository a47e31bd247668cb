//! Each achievement is earned by doing what it asks, and not before.

use std::sync::{Arc, LazyLock};

use tickdelve_rules::schema::{Achievement, Deed, MonsterKind};
use tickdelve_rules::{Id, Rules, prop};
use tickdelve_sim::{
    ActorId, Arena, Awareness, Build, Command, Records, SandboxEdit, Score, Side, World,
};
use tickdelve_worldgen::{Dir, Place};

use crate::{Scenario, ability, rules_with};

/// Every floor on the way to a win is one empty room.
static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    rules_with(
        r########"
branch.descent.drawn = ["hall"]
branch.unwinding.drawn = ["hall"]

[vault.hall]
name = "hall"
rows = ["#######", "#.....#", "#E@...#", "#.....#", "#######"]
legend = [{ mark = "E", terrain = "exit-gate" }]

[monster.mayfly]
extends = "post"
name = "mayfly"
hp = 1
experience = 0

[monster.slammer]
extends = "post"
name = "slammer"
abilities = ["long-slam"]

[ability.long-slam]
name = "long slam"
verb = "slam"
windup = "rear up"
windup-aut = 40
parryable = true
chance = 100
use = { aim = "smite", range = 1, effects = [{ damage = { amount = 1 } }] }
"########,
    )
});

fn start(wanted: &Achievement) -> Scenario {
    let species = if wanted.did.contains_key(&Deed::Meld) { "construct" } else { "human" };
    let background = if wanted.did.contains_key(&Deed::Cast) { "wizard" } else { "gladiator" };
    let species = wanted.species.unwrap_or(RULES.find(species).unwrap());
    let background = wanted
        .background
        .or(RULES.find(background).ok().filter(|&id| RULES.allows(species, id)))
        .unwrap_or(RULES[species].recommended[0]);
    let mut build = Build { god: wanted.god, ..Build::new(species, background) };
    build.options.challenges = wanted
        .challenge
        .into_iter()
        .chain(RULES.challenges.ids().take(wanted.challenges.into()))
        .collect();
    let (world, player) = World::solo(RULES.clone(), 1.into(), &build).unwrap();
    let mut game = Scenario { arena: Arena::on(world, Place::start(&RULES)), player };
    game.toughen();
    game
}

impl Scenario {
    fn beside(&mut self, kind: Id<MonsterKind>, awareness: Awareness) -> ActorId {
        let pos = self.view().pos() + Dir::E;
        match self.view().creature_at(pos).map(|foe| foe.id()) {
            Some(there) => there,
            None => self.arena.add_monster(kind, pos, Side::Dungeon, awareness),
        }
    }

    fn attack_east(&mut self) {
        self.act(Command::Attack { target: self.view().pos() + Dir::E, force: true });
    }

    fn go(&mut self, place: Place) {
        self.arena.world.edit(self.player, &SandboxEdit::GoTo(place)).unwrap();
    }

    fn try_deed(&mut self, deed: Deed) {
        let (kind, east) = (|key| RULES.find(key).unwrap(), Some(self.view().pos() + Dir::E));
        match deed {
            Deed::Parry | Deed::Interrupt => {
                self.beside(kind("slammer"), Awareness::Hunting);
                let left = self.view().foes().next().unwrap().windup_left();
                self.act(match left {
                    Some(_) if deed == Deed::Interrupt => ability("heavy-blow"),
                    Some(left) if left.0 <= 4 => ability("guard"),
                    _ => Command::WaitFor(2).forced(),
                });
            }
            Deed::Stab | Deed::Blow => {
                self.arena.grant(self.player, prop::STAB, 1);
                self.beside(kind("mayfly"), Awareness::Asleep);
                self.attack_east();
            }
            Deed::Shot | Deed::Cast | Deed::Evoke => {
                self.beside(kind("post"), Awareness::Hunting);
                let command = match deed {
                    Deed::Shot => {
                        Command::Fire { item: Some(self.give("poisoned-dart")), target: east }
                    }
                    Deed::Evoke => Command::Use {
                        item: self.give("wand-of-flame"),
                        target: east,
                        on: None,
                        force: true,
                    },
                    _ => Command::Cast {
                        spell: RULES.key(self.view().spells()[0]).into(),
                        target: east,
                        force: true,
                    },
                };
                self.act(command);
            }
            Deed::AllyKill => {
                if self.view().creatures().all(|creature| creature.is_foe()) {
                    self.arena.add_monster(
                        kind("ogre"),
                        self.view().pos() + Dir::NE,
                        Side::Players,
                        Awareness::Hunting,
                    );
                }
                self.beside(kind("mayfly"), Awareness::Hunting);
                self.act(Command::Wait);
            }
            Deed::Meld => {
                self.arena.grant(self.player, prop::MELD_SLOTS, 5);
                let item = self.give("dagger+flame");
                self.act(Command::Meld { item, force: true });
            }
            Deed::Join | Deed::Forsake => {
                if self.view().faith().is_some() {
                    self.act(Command::Renounce { force: true });
                }
                let god = ["war", "storms"][self.view().deeds(Deed::Join) as usize % 2];
                self.arena
                    .set_terrain(self.view().pos(), RULES[RULES.gods.find(god).unwrap()].altar);
                self.act(Command::Pray { force: true });
            }
            other => panic!("this test does not know how to do {other:?}"),
        }
    }

    fn score(mut self) -> Score {
        let _already_over = self.attempt(Command::Abandon);
        Score::new("game", self.view(), "2031-04-05".into()).unwrap()
    }
}

fn play_for(wanted: &Achievement, mut game: Scenario) -> Score {
    for (&deed, &least) in &wanted.did {
        for _ in 0..300 {
            if game.view().deeds(deed) < least {
                game.try_deed(deed);
            }
        }
    }
    for &kind in &wanted.slew {
        let foe = game.beside(kind, Awareness::Hunting);
        game.arena.grant(game.player, prop::ACCURACY, 1000);
        game.arena.grant(game.player, prop::DAMAGE, 5000);
        game.arena.disable_abilities(foe);
        while game.arena.facts(foe).is_some() {
            game.attack_east();
        }
    }
    for &kind in &wanted.carries {
        game.give(RULES.key(kind));
    }
    for (prop, &least) in wanted.props.iter() {
        game.arena.grant(game.player, prop, least + 10);
    }
    if let Some(branch) = wanted.entered {
        game.go(Place { branch, level: 0 });
    }
    if let Some(depth) = wanted.depth {
        game.go(Place::all(&RULES, RULES.tuning.start.branch)
            .find(|place| place.depth(&RULES) >= depth)
            .unwrap());
    }
    if wanted.won {
        let prize = game.view().prize().unwrap();
        game.arena
            .world
            .edit(
                game.player,
                &SandboxEdit::Item(tickdelve_worldgen::Item::plain(&RULES, prize, 1)),
            )
            .unwrap();
        game.go(Place::all(&RULES, RULES.find("unwinding").unwrap()).last().unwrap());
        while game.view().outcome().is_none() {
            game.act(Command::Descend.forced());
        }
    }
    game.score()
}

/// Those of sprints are earned by a bot, in the tests of the binary.
#[test]
fn each_achievement_is_earned_by_doing_what_it_asks() {
    for (id, wanted) in RULES.achievements.iter().filter(|(_, wanted)| wanted.scenario.is_none()) {
        let key = RULES.key(id).to_owned();
        assert!(start(wanted).score().achievements.is_empty(), "{key}");
        let score = play_for(wanted, start(wanted));
        assert!(score.achievements.contains(&key), "{key}: {score:?}");
    }
}

#[test]
fn a_forbidden_deed_loses_an_achievement() {
    let wanted = &RULES[RULES.achievements.find("arms-length").unwrap()];
    let mut game = start(wanted);
    while game.view().deeds(Deed::Blow) == 0 {
        game.try_deed(Deed::Blow);
    }
    let earned = play_for(wanted, game).achievements;
    assert!(
        earned.contains(&"first-steps".to_owned()) && !earned.contains(&"arms-length".to_owned())
    );
}

#[test]
fn records_count_old_scores_and_leave_out_unranked_ones() {
    let wanted = &RULES[RULES.achievements.find("morning").unwrap()];
    let won =
        Score { achievements: Vec::new(), actions: 20_000, ..play_for(wanted, start(wanted)) };
    let (lost, quick) =
        (start(wanted).score(), Score { actions: 9_000, unranked: true, ..won.clone() });
    let scores = [&won, &won, &quick, &lost, &won];
    let records = Records::new(&RULES, scores);
    assert_eq!(
        (records.all.games, records.all.wins, records.streak, records.longest_streak),
        (4, 3, 1, 2)
    );
    assert_eq!(
        (records.species["human"].wins, records.fewest_actions.unwrap().actions),
        (3, 20_000)
    );
    let has = |key| records.achievements.contains_key(key);
    assert!(has("morning") && !has("few-words") && !has("my-own-work"));
}
