//! The screen model as a browser is sent it.

use std::sync::Arc;

use serde_json::{Value, json};
use tickdelve_rules::Rng;
use tickdelve_sim::{Awareness, Command, Side};
use tickdelve_ui::{Action, Client, Input, Request, Settings, Subject, Target};
use tickdelve_ui_web::{Encoder, Updater, apply_patch};
use tickdelve_worldgen::{Dir, Item, Pos};

use crate::harness::{ROOM, RULES, TestClient};
use crate::live_lists::shared_client;

/// A game, and all that a page has been told of it.
struct Page {
    game: TestClient,
    client: Client,
    updater: Updater,
    encoder: Encoder,
    screen: Value,
    last: Value,
}

impl Page {
    fn new(game: TestClient) -> Self {
        let client = Client::new(Settings::default(), false).with_graphics();
        let mut page = Self {
            game,
            client,
            updater: Updater::default(),
            encoder: Encoder::default(),
            screen: Value::Null,
            last: Value::Null,
        };
        page.draw();
        page
    }

    /// It also checks that the patches add up to the screen.
    fn draw(&mut self) {
        let screen = self
            .client
            .screen(Subject::Game(self.game.view()), |screen| self.updater.window(screen));
        let whole = serde_json::to_value(&screen).unwrap();
        let update = self.updater.update(screen, 0);
        self.last = self
            .encoder
            .encode(update)
            .map_or(Value::Null, |text| serde_json::from_str(&text).unwrap());
        if let Some(patch) = self.last.get("screen") {
            apply_patch(&mut self.screen, patch.clone()).unwrap();
        }
        assert_eq!(self.screen, whole);
    }

    fn send(&mut self, input: Input) -> Option<Command> {
        let request = self.client.handle(Subject::Game(self.game.view()), input);
        let command =
            if let Some(Request::Command(command)) = request { Some(command) } else { None };
        if let Some(command) = &command {
            self.game.arena.world.act(self.game.player, command).unwrap();
            self.client.observe(self.game.view());
        }
        self.draw();
        command
    }
}

fn beside_a_foe() -> (Page, tickdelve_worldgen::Pos) {
    let mut game = TestClient::new(ROOM);
    game.foe("dart", '3');
    let foe = game.arena.mark('3');
    (Page::new(game), foe)
}

#[test]
fn creatures_are_figures_and_the_hero_has_gear() {
    let (page, foe) = beside_a_foe();
    let figures = &page.screen["map"]["figures"];
    assert_eq!(
        json!([figures[1]["pos"], figures[1]["picture"]["of"]]),
        json!([foe, "monster.dart"])
    );
    assert!(
        figures[0]["gear"]
            .as_array()
            .unwrap()
            .iter()
            .all(|gear| gear["of"].as_str().unwrap().starts_with("item."))
    );
    assert_eq!(page.screen["hud"]["health"]["value"], page.game.view().hp());
}

#[test]
fn a_step_is_a_cue_in_one_message_and_an_unchanged_screen_is_no_message() {
    let mut page = Page::new(TestClient::new(ROOM));
    let from = page.game.view().pos();
    assert_eq!(page.send(Input::Cell(from + Dir::E)), Some(Command::step(Dir::E)));
    let step = json!({ "is": "step", "who": "you", "from": from, "to": from + Dir::E });
    assert_eq!(page.last["cues"], json!([step, { "is": "sound", "on": "step" }]));
    page.draw();
    assert_eq!(page.last, Value::Null);
}

#[test]
fn dialogs_open_and_close_without_keys() {
    let (mut page, foe) = beside_a_foe();
    page.send(Input::Action(Action::Drop));
    assert_eq!(page.screen["dialog"]["title"], "Drop what?");
    page.send(Input::Dismiss);
    assert_eq!(page.screen["dialog"], Value::Null);
    page.send(Input::Inspect(foe));
    assert_eq!(page.screen["dialog"]["picture"]["of"], "monster.dart");
}

#[test]
fn pointing_describes_and_takes_no_action() {
    let (mut page, foe) = beside_a_foe();
    assert_eq!(page.send(Input::Point(Some(Target::Cell(foe)))), None);
    assert_eq!(page.screen["tooltip"][0][0][0], "Dart");
    page.send(Input::Point(None));
    assert_eq!(page.screen["tooltip"], json!([]));
}

#[test]
fn the_first_tap_only_previews_an_action_that_lets_a_foe_strike() {
    let (mut page, _) = beside_a_foe();
    while page.game.view().foes().all(|foe| foe.distance() > 1) {
        page.send(Input::Action(Action::Wait));
    }
    let foe = page.game.view().foes().next().unwrap().pos();
    assert_eq!(page.send(Input::Tap(foe)), None);
    assert!(page.send(Input::Tap(foe)).is_some());
}

#[test]
fn the_patches_add_up_to_each_screen_of_a_fight() {
    let (mut page, _) = beside_a_foe();
    let mut rng = tickdelve_rules::Rng::new(1);
    let inputs = [
        Action::Fight,
        Action::Wait,
        Action::Move(Dir::W),
        Action::Inventory,
        Action::Look,
        Action::Log,
    ];
    for _ in 0..300 {
        page.send(
            inputs
                .get(rng.index(inputs.len() + 3))
                .map_or(Input::Key(tickdelve_ui::Key::Esc), |&action| Input::Action(action)),
        );
    }
    assert!(page.game.view().totals().actions > 5);
}

/// All that a page is sent in a short game, in which `hide` has put things that the player cannot know of.
fn transcript(hide: impl FnOnce(&mut TestClient)) -> String {
    let mut game =
        TestClient::new("############# #.......#4..# #.@12..3#..5# #.......#.6.# #############");
    hide(&mut game);
    let mut page = Page::new(game);
    let mut sent = page.last.to_string();
    let cells = "123456".chars().map(|mark| page.game.arena.mark(mark)).collect::<Vec<_>>();
    let looks = cells.into_iter().flat_map(|pos| {
        [Input::Point(Some(Target::Cell(pos))), Input::Inspect(pos), Input::Dismiss]
    });
    let actions = [
        Action::Wait,
        Action::Move(Dir::S),
        Action::Wait,
        Action::Inventory,
        Action::Find,
        Action::Map,
    ];
    for input in looks.chain(
        actions
            .into_iter()
            .flat_map(|action| [Input::Action(action), Input::Key(tickdelve_ui::Key::Esc)]),
    ) {
        page.send(input);
        sent += &page.last.to_string();
    }
    sent
}

#[test]
fn games_that_differ_only_in_hidden_facts_send_the_same_messages() {
    use tickdelve_sim::{Awareness, Side};
    let hide =
        |monster: &'static str, item: &'static str, terrain: &'static str, magic: &'static str| {
            move |game: &mut TestClient| {
                let [beside, in_sight, first, second, third] =
                    ['1', '3', '4', '5', '6'].map(|mark| game.arena.mark(mark));
                game.arena.add_monster(
                    RULES.find(monster).unwrap(),
                    first,
                    Side::Dungeon,
                    Awareness::Wandering,
                );
                game.arena.add_item(second, Item::from_spec(&RULES, item).unwrap());
                game.arena.set_terrain(third, RULES.find(terrain).unwrap());
                let unseen = game.arena.add_monster(
                    RULES.find(monster).unwrap(),
                    in_sight,
                    Side::Dungeon,
                    Awareness::Asleep,
                );
                for status in ["invisibility", "paralysis"] {
                    game.arena.inflict(unseen, RULES.find(status).unwrap(), 50);
                }
                let mut dagger = Item::from_spec(&RULES, magic).unwrap();
                dagger.affixes.last_mut().unwrap().known = false;
                game.arena.add_item(beside, dagger.clone());
                game.arena.give(game.player, dagger, false);
            }
        };
    let one = transcript(hide("dart", "dagger", "deep-water", "dagger+flame"));
    assert_eq!(one, transcript(hide("brute", "potion-of-healing", "lava", "dagger+frost")));
    assert_ne!(one, transcript(|_| ()));
}

#[test]
fn an_unknown_item_is_sent_only_as_its_appearance() {
    for (id, kind) in
        RULES.items.iter().filter(|(_, kind)| !RULES[kind.class].appearances.is_empty()).step_by(7)
    {
        let sent = transcript(|game| {
            game.arena.add_item(game.arena.mark('1'), Item::plain(&RULES, id, 1));
            game.arena.give(game.player, Item::plain(&RULES, id, 1), false);
        });
        let known_from_the_start = TestClient::new(ROOM).view().knows(id);
        assert_eq!(
            sent.contains(&kind.name) || sent.contains(&format!("item.{}", RULES.key(id))),
            known_from_the_start,
            "{}",
            kind.name
        );
    }
}

#[test]
fn in_real_time_a_forecast_is_kept_only_while_it_is_what_a_new_one_would_be() {
    let (mut game, [bob, ..]) = shared_client();
    let new_client = || Client::new(Settings::default(), false).with_graphics();
    let timeline = |client: &mut Client, game: &TestClient| {
        client.screen(Subject::Game(game.view()), |_| Default::default()).timeline
    };
    let (mut client, mut rng, mut times_kept) = (new_client(), Rng::new(1), 0);
    let mut last = timeline(&mut client, &game);
    for frame in 0..600 {
        if frame == 300 {
            game.arena.add_monster(
                RULES.find("ogre").unwrap(),
                Pos::new(1, 1),
                Side::Dungeon,
                Awareness::Hunting,
            );
        }
        game.arena.world.submit(bob, Command::step(Dir::ALL[rng.index(8)]));
        game.arena.world.tick();
        if game.view().events().is_empty() {
            continue;
        }
        client.observe(game.view());
        let shown = timeline(&mut client, &game);
        times_kept += u32::from(Arc::ptr_eq(&shown, &last));
        assert_eq!(json!(shown), json!(timeline(&mut new_client(), &game)), "frame {frame}");
        last = shown;
    }
    assert!(times_kept > 0 && last.chart.is_some());
}

#[test]
fn in_real_time_a_slight_chance_of_death_is_worked_out_again_as_health_falls() {
    let (mut game, _) = shared_client();
    let beside = game.view().pos() + Dir::W;
    game.arena.add_monster(RULES.find("ogre").unwrap(), beside, Side::Dungeon, Awareness::Hunting);
    let new_client = || Client::new(Settings::default(), false).with_graphics();
    let timeline = |client: &mut Client, game: &TestClient| {
        json!(client.screen(Subject::Game(game.view()), |_| Default::default()).timeline)
    };
    let (mut client, me) = (new_client(), game.arena.actor_of(game.player));
    let mut chances = Vec::new();
    for hp in (1..=game.view().hp()).rev() {
        game.arena.set_hp(me, hp);
        client.observe(game.view());
        assert_eq!(timeline(&mut client, &game), timeline(&mut new_client(), &game), "at {hp}");
        chances.push(game.view().death_permille(&Command::Fight { force: true }).unwrap());
    }
    assert!(chances[0] < 10 && chances[chances.len() - 1] > 100, "{chances:?}");
}
