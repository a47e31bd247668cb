//! The screen model as a front end other than the terminal would use it.

use serde_json::{Value, json};
use tickdelve_sim::Command;
use tickdelve_ui::screen::MapWindow;
use tickdelve_ui::{Action, Client, Input, Request, Subject};
use tickdelve_worldgen::{Dir, Pos};

use crate::harness::{ROOM, TestClient};

fn screen_as_json(game: &mut TestClient) -> Value {
    let window = MapWindow { top_left: Pos::new(0, 0), width: 80, height: 24 };
    let screen = game.client.screen(Subject::Game(game.arena.world.view(game.player)), |_| window);
    serde_json::to_value(screen).unwrap()
}

fn send(game: &mut TestClient, input: Input) -> Option<Request> {
    Client::handle(&mut game.client, Subject::Game(game.arena.world.view(game.player)), input)
}

#[test]
fn a_cell_has_layers_with_ids_and_health_is_numbers() {
    let mut game = TestClient::new(ROOM);
    game.foe("dart", '3');
    let screen = screen_as_json(&mut game);
    let at = json!(game.arena.mark('3'));
    let cell = screen["map"]["cells"].as_array().unwrap().iter().find(|cell| cell["pos"] == at);
    assert_eq!(cell.unwrap()["creature"], json!({ "is": "monster", "id": "dart" }));
    assert!(cell.unwrap()["terrain"].is_string());
    assert_eq!(screen["hud"]["health"]["value"], game.view().hp());
}

#[test]
fn a_step_is_a_cue_in_one_screen_only() {
    let mut game = TestClient::new(ROOM);
    let from = game.view().pos();
    game.act(&Command::step(Dir::E));
    let cue = screen_as_json(&mut game)["cues"][0].take();
    assert_eq!(json!([cue["is"], cue["from"], cue["to"]]), json!(["step", from, from + Dir::E]));
    assert_eq!(screen_as_json(&mut game)["cues"], json!([]));
}

#[test]
fn a_game_can_be_played_without_keys() {
    let mut game = TestClient::new(ROOM);
    let next = game.view().pos() + Dir::E;
    let request = send(&mut game, Input::Cell(next));
    assert!(matches!(request, Some(Request::Command(step)) if step == Command::step(Dir::E)));

    send(&mut game, Input::Action(Action::Drop));
    assert_eq!(screen_as_json(&mut game)["dialog"]["title"], "Drop what?");
    send(&mut game, Input::Dismiss);
    assert_eq!(screen_as_json(&mut game)["dialog"], Value::Null);

    game.foe("dart", '3');
    let foe = game.arena.mark('3');
    send(&mut game, Input::Inspect(foe));
    assert_eq!(screen_as_json(&mut game)["dialog"]["title"], "Dart, level 1");
}
