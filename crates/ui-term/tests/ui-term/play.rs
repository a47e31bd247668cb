//! The main screen: the strip, the forecast, questions, the cursor and the mouse.

use tickdelve_rules::Energy;
use tickdelve_rules::schema::Effect;
use tickdelve_sim::{Awareness, Command, Outcome, Side};
use tickdelve_ui::{Key, Request, Subject};
use tickdelve_ui_term::TerminalInput;
use tickdelve_worldgen::Dir;

use crate::harness::{ESC, RICH, ROOM, RULES, TestClient, text};

#[test]
fn the_forecast_says_what_an_action_costs_and_who_answers() {
    let mut client = TestClient::with(ROOM, "naga", "", RICH);
    let dart = client.foe("dart", '1');
    client.arena.set_energy(dart, Energy(0));
    let swing = client.view().combat_stats().attack.mean();
    client
        .shows(&format!("swing {swing}"))
        .shows("step 1.4")
        .shows("wait 1.0")
        .shows("····x····x··│··x····x····x····x twice");
    assert!(text(&client.draw(60, 30)).contains("wait 1.0: dart twice"));
}

#[test]
fn a_fatal_forecast_is_told_in_words_and_crossed_off_the_health_bar() {
    let mut client = TestClient::new(ROOM);
    assert!(!client.screen().contains('×'));
    let brute = client.foe("brute", '1');
    client.arena.set_energy(brute, Energy(9));
    let screen = client.shows("DEATH 9").screen();
    let health = screen.lines().find(|line| line.contains("HP ")).unwrap();
    assert!(health.contains("×××") && !health.contains('■'), "{health}");
}

#[test]
fn death_is_asked_about_once_in_a_fight_and_again_only_when_it_is_much_likelier() {
    let mut client = TestClient::new(ROOM);
    let (kind, pos) = (RULES.find("changeling-jelly").unwrap(), client.view().pos() + Dir::E);
    let (foe, me) = (
        client.arena.add_monster(kind, pos, Side::Dungeon, Awareness::Hunting),
        client.arena.actor_of(client.player),
    );
    let is_asked = [24, 24, 3].map(|hp| {
        client.arena.set_hp(me, hp);
        client.arena.set_energy(foe, Energy(0));
        let before = client.actions();
        let is_asked = client.press("\t").actions() == before;
        // It is put in debt, so that the player lives through a yes.
        client.arena.set_energy(foe, Energy(-99));
        if is_asked {
            client.press("Y");
        }
        is_asked
    });
    assert_eq!(is_asked, [true, false, true]);
}

#[test]
fn the_keys_of_the_moves_fit_an_action_to_a_deadline() {
    let mut client = TestClient::new(ROOM);
    let (kind, pos) = (RULES.find("cellar-brute").unwrap(), client.view().pos() + Dir::E);
    let brute = client.arena.add_monster(kind, pos, Side::Dungeon, Awareness::Hunting);
    client.arena.apply(brute, &[Effect::WindUp(RULES.find("haymaker").unwrap())]);
    client.press(ESC).shows("============│==!").shows("parryable").shows("0 wait 1.0");
    client.press(";").shows("========!").press("0").press("-").shows("You parry").shows("ooooo");
    assert_eq!(client.view().hp(), client.view().max_hp());
    client.press("||").shows("heavy blow 1.8  ■■■■■■■■■■■■■■■■■!│");
    client.press("Zh").shows("empty air");
}

#[test]
fn a_held_fight_key_does_not_go_through_the_fatal_stop() {
    let mut client = TestClient::new(ROOM);
    let brute = client.foe("brute", '1');
    client.arena.set_energy(brute, Energy(9));
    client.press(&"\t".repeat(30)).shows("LIKELY TO DIE");
    assert_eq!(client.actions(), 0);
    assert_eq!(client.press("\r\r").shows("Y go ahead").actions(), 0);
    assert_eq!(client.press("Y").actions(), 1);
}

#[test]
fn a_question_is_answered_by_a_click_and_cancelled_by_escape() {
    let mut client = TestClient::new("#### #&@# ####");
    assert_eq!(client.press("h").press("\x1b").lacks("go ahead").actions(), 0);
    assert_eq!(client.press("h").click("go ahead").actions(), 1);
}

#[test]
fn no_movement_key_accepts_a_risk() {
    let mut client = TestClient::new("#### #&.# #.@# ####");
    client.press("yyyYYY").shows("would hurt you");
    assert_eq!(client.actions(), 0);
    assert_eq!(client.shows("Enter then Y go ahead").press("\r").actions(), 0);
    client.press("Y");
    assert_eq!(client.view().pos(), client.arena.mark('&'));
}

#[test]
fn a_question_raised_by_enter_is_not_answered_by_it() {
    let mut client = TestClient::new("#### #&.# #.@# ####");
    client.press(":move north-west\r\r\r");
    assert_eq!(client.actions(), 0);
    client.shows("Y go ahead");
    assert_eq!(client.press("Y").actions(), 1);
}

#[test]
fn refusals_are_messages_and_repeats_are_folded() {
    TestClient::new(ROOM).press("\t\t\t").shows("No foe is in view. (×3)");
}

#[test]
fn the_log_keeps_its_last_800_sentences_and_repeats_take_no_room() {
    let top_of_log = |pairs| {
        let mut client = TestClient::new(ROOM);
        client.press("`").press(&"\t".repeat(900)).press(&":undo\r\t".repeat(pairs));
        client.press("v7").shows("Messages");
        client
    };
    top_of_log(399).shows("There is nothing to repeat.");
    top_of_log(400).lacks("There is nothing to repeat.");
}

#[test]
fn the_cells_that_a_windup_threatens_are_marked() {
    let mut client = TestClient::new(ROOM);
    client.foe("caster", '3');
    while client.view().foes().all(|foe| foe.windup().is_none()) {
        assert!(client.press(".").actions() < 10);
    }
    client.shows("@××").shows("winds up!");
}

#[test]
fn aiming_starts_on_the_nearest_foe_and_shows_the_path_and_the_cost() {
    let mut client = TestClient::with("######## #@..1.2# ########", "naga", "", RICH);
    client.foe("dart", '2');
    client.foe("caster", '1');
    client.press("aa").shows("@••C").shows("Caster 5000/5000").shows("use 1.0");
    client.press("+").shows("no clear shot").press("-\r");
    assert!(client.actions() == 1 && client.client.next_tick().is_some());
    client.press(ESC);
    assert_eq!(client.client.next_tick(), None, "any key skips the animation");
}

#[test]
fn looking_gives_speed_energy_and_the_odds_both_ways() {
    let mut client = TestClient::new(ROOM);
    client.foe("dart", '2');
    client.press("xv").shows("20 energy a turn").shows("blows to kill it").shows("It jabs");
}

#[test]
fn clicks_travel_attack_describe_and_choose() {
    let mut client = TestClient::new(ROOM);
    client.click(">#");
    assert_eq!(client.view().pos(), client.arena.mark('>'));

    client.foe("dart", '3');
    let (before, dart) = (client.actions(), client.find("D·#"));
    client.input(TerminalInput::Click(dart));
    assert_eq!((client.actions(), client.view().pos()), (before + 1, client.arena.mark('>')));
    client.input(TerminalInput::RightClick(dart));
    client.shows("Energy costs").click("Esc back").press("i").click("bread").shows("e eat");
}

#[test]
fn any_key_stops_what_the_player_is_in_the_middle_of() {
    let mut client = TestClient::new(ROOM);
    client.act(&Command::Travel { to: client.arena.mark('>') });
    let subject = Subject::Game(client.arena.world.view(client.player));
    let request = client.client.handle(subject, TerminalInput::Key(Key::Char('i')));
    assert!(matches!(request, Some(Request::Command(Command::Stop))));
}

#[test]
fn finding_walks_there_and_the_command_list_runs_a_command() {
    let mut client = TestClient::new(ROOM);
    client.press("\x06stair\r");
    assert_eq!(client.view().pos(), client.arena.mark('>'));
    let before = client.actions();
    assert_eq!(client.press(":wait\r``").actions(), before + 3);
}

#[test]
fn skills_are_toggled_and_given_targets_without_taking_time() {
    let mut client = TestClient::new(ROOM);
    let first = RULES.skills.iter().min_by_key(|(_, skill)| skill.order).unwrap().0;
    let was_on = client.view().training(first).on;
    assert_eq!(client.press("ma").view().training(first).on, !was_on);
    client.press("=12\r").shows("until 12");
    assert_eq!((client.view().training(first).target, client.actions()), (Some(12), 0));
}

#[test]
fn abandoning_takes_the_same_yes_as_any_question() {
    let mut client = TestClient::new(ROOM);
    assert_eq!(client.press("\x11\ry\r").view().outcome(), None);
    assert_eq!(client.press("Y").view().outcome(), Some(Outcome::Abandoned));
}

#[test]
fn a_hint_is_given_once() {
    let mut client = TestClient::with(ROOM, "human", "", RICH);
    client.foe("dart", '3');
    let log = client.press(".....v").screen();
    assert_eq!(log.matches("│ Hint: Press Tab").count(), 1, "{log}");
    assert!(client.client.settings().written_over(None).unwrap().contains("\"foe\""));
}

#[test]
fn the_hungry_are_offered_the_food_that_they_carry_and_soon_eat_it_unasked() {
    let mut client = TestClient::with(ROOM, "human", "", RICH);
    client.give("bread");
    client.press(".").lacks("e eat");
    client.arena.set_meter(client.player, RULES.find("hunger").unwrap(), 1000);
    client.press("x").press(ESC).shows("e eat");
    client.press(".").shows("You eat").lacks("e eat");
}

#[test]
fn the_forecast_tells_two_foes_of_a_kind_apart() {
    let mut client = TestClient::new(ROOM);
    let (_, weary) = (client.foe("dart", '1'), client.foe("dart", '3'));
    client.arena.set_energy(weary, tickdelve_rules::Energy(-50));
    let words = text(&client.draw(68, 30));
    assert!(words.contains("dart twice, another too slow"), "{words}");
}

#[test]
fn leaving_with_the_prize_shows_the_victory() {
    let mut client = TestClient::new(ROOM);
    let last =
        tickdelve_worldgen::Place::all(&RULES, RULES.find("unwinding").unwrap()).last().unwrap();
    client.arena = tickdelve_sim::Arena::at(last, RULES.clone(), 1.into(), "#### #@{# ####");
    client.player = client
        .arena
        .add_player(&tickdelve_sim::Build::standard(&RULES), client.arena.mark('@'))
        .unwrap();
    client.give(RULES.key(client.view().prize().unwrap()));
    client.press(">").shows("You have won").shows("Actions       2").press("\r");
    assert!(client.requests.is_empty());
    assert!(matches!(client.press("m").requests[..], [Request::Menu]));
}
