//! The main screen: the strip, the forecast, questions, the cursor and the mouse.

use tickdelve_rules::Energy;
use tickdelve_sim::{Command, Outcome};
use tickdelve_ui::{Input, Key, Request, Subject};

use crate::table::{ESC, RICH, ROOM, RULES, Table};

#[test]
fn the_strip_says_what_an_action_costs_and_who_answers() {
    let mut table = Table::with(ROOM, "naga", "", RICH);
    let dart = table.foe("dart", '1');
    table.arena.set_energy(dart, Energy(0));
    let swing = table.view().profile().attack.mean();
    table.shows(&format!("swing {swing}")).shows("step 1.4").shows("wait 1.0: dart twice");
}

#[test]
fn a_fatal_forecast_is_told_in_words_and_crossed_off_the_health_bar() {
    let mut table = Table::new(ROOM);
    assert!(!table.screen().contains('×'));
    let brute = table.foe("brute", '1');
    table.arena.set_energy(brute, Energy(9));
    let screen = table.shows("FATAL").screen();
    let health = screen.lines().find(|line| line.contains("HP ")).unwrap();
    assert!(health.contains("×××") && !health.contains('■'), "{health}");
}

#[test]
fn a_held_fight_key_does_not_go_through_the_fatal_stop() {
    let mut table = Table::new(ROOM);
    let brute = table.foe("brute", '1');
    table.arena.set_energy(brute, Energy(9));
    table.press(&"\t".repeat(30)).shows("could be fatal");
    assert_eq!(table.actions(), 0);
    assert_eq!(table.press("\r\r").shows("Y go ahead").actions(), 0);
    assert_eq!(table.press("Y").actions(), 1);
}

#[test]
fn a_question_is_answered_by_a_click_and_cancelled_by_escape() {
    let mut table = Table::new("#### #&@# ####");
    assert_eq!(table.press("h").press("\x1b").lacks("go ahead").actions(), 0);
    assert_eq!(table.press("h").click("go ahead").actions(), 1);
}

#[test]
fn no_movement_key_accepts_a_risk() {
    let mut table = Table::new("#### #&.# #.@# ####");
    table.press("yyyYYY").shows("would hurt you");
    assert_eq!(table.actions(), 0);
    assert_eq!(table.shows("Enter then Y go ahead").press("\r").actions(), 0);
    table.press("Y");
    assert_eq!(table.view().pos(), table.arena.mark('&'));
}

#[test]
fn a_question_raised_by_enter_is_not_answered_by_it() {
    let mut table = Table::new("#### #&.# #.@# ####");
    table.press(":move north-west\r\r\r");
    assert_eq!(table.actions(), 0);
    table.shows("Y go ahead");
    assert_eq!(table.press("Y").actions(), 1);
}

#[test]
fn refusals_are_messages_and_repeats_are_folded() {
    Table::new(ROOM).press("\t\t\t").shows("No foe is in view. (×3)");
}

#[test]
fn the_cells_that_a_windup_threatens_are_marked() {
    let mut table = Table::new(ROOM);
    table.foe("caster", '3');
    while table.view().foes().all(|foe| foe.windup().is_none()) {
        assert!(table.press(".").actions() < 10);
    }
    table.shows("@××").shows("winds up!");
}

#[test]
fn aiming_starts_on_the_nearest_foe_and_shows_the_path_and_the_cost() {
    let mut table = Table::with("######## #@..1.2# ########", "naga", "", RICH);
    table.foe("dart", '2');
    table.foe("caster", '1');
    table.press("aa").shows("@••C").shows("Caster 5000/5000").shows("use 1.0:");
    table.press("+").shows("no clear shot").press("-\r");
    assert!(table.actions() == 1 && table.client.next_tick().is_some());
    table.press(ESC);
    assert_eq!(table.client.next_tick(), None, "any key skips the animation");
}

#[test]
fn looking_gives_speed_energy_and_the_odds_both_ways() {
    let mut table = Table::new(ROOM);
    table.foe("dart", '2');
    table.press("xv").shows("20 energy a turn").shows("blows to kill it").shows("It jabs");
}

#[test]
fn clicks_travel_attack_describe_and_choose() {
    let mut table = Table::new(ROOM);
    table.click(">#");
    assert_eq!(table.view().pos(), table.arena.mark('>'));

    table.foe("dart", '3');
    let (before, dart) = (table.actions(), table.find("D·#"));
    table.input(Input::Click(dart));
    assert_eq!((table.actions(), table.view().pos()), (before + 1, table.arena.mark('>')));
    table.input(Input::RightClick(dart));
    table.shows("Energy costs").click("Esc back").press("i").click("bread").shows("e eat");
}

#[test]
fn any_key_stops_what_the_player_is_in_the_middle_of() {
    let mut table = Table::new(ROOM);
    table.act(&Command::Travel { to: table.arena.mark('>') });
    let subject = Subject::Game(table.arena.world.view(table.player));
    let request = table.client.handle(subject, Input::Key(Key::Char('i')));
    assert!(matches!(request, Some(Request::Command(Command::Stop))));
}

#[test]
fn finding_walks_there_and_the_command_list_runs_a_command() {
    let mut table = Table::new(ROOM);
    table.press("\x06stair\r");
    assert_eq!(table.view().pos(), table.arena.mark('>'));
    let before = table.actions();
    assert_eq!(table.press(":wait\r``").actions(), before + 3);
}

#[test]
fn skills_are_toggled_and_given_targets_without_taking_time() {
    let mut table = Table::new(ROOM);
    let first = RULES.skills.iter().min_by_key(|(_, skill)| skill.order).unwrap().0;
    let was_on = table.view().training(first).on;
    assert_eq!(table.press("ma").view().training(first).on, !was_on);
    table.press("=12\r").shows("until 12");
    assert_eq!((table.view().training(first).target, table.actions()), (Some(12), 0));
}

#[test]
fn abandoning_takes_the_same_yes_as_any_question() {
    let mut table = Table::new(ROOM);
    assert_eq!(table.press("\x11\ry\r").view().outcome(), None);
    assert_eq!(table.press("Y").view().outcome(), Some(Outcome::Abandoned));
}

#[test]
fn a_hint_is_given_once() {
    let mut table = Table::with(ROOM, "human", "", RICH);
    table.foe("dart", '3');
    let log = table.press(".....v").screen();
    assert_eq!(log.matches("│ Hint: Press Tab").count(), 1, "{log}");
    assert!(table.client.settings().written_over(None).unwrap().contains("\"foe\""));
}

#[test]
fn the_hungry_are_offered_the_food_that_they_carry() {
    let mut table = Table::with(ROOM, "human", "", RICH);
    table.give("bread");
    table.press(".").lacks("e eat");
    table.arena.set_meter(table.player, RULES.find("hunger").unwrap(), 1000);
    table.press(".").shows("e eat").shows("Hint: Press e to eat");
}

#[test]
fn the_strip_tells_two_foes_of_a_kind_apart() {
    let mut table = Table::new(ROOM);
    let (_, weary) = (table.foe("dart", '1'), table.foe("dart", '3'));
    table.arena.set_energy(weary, tickdelve_rules::Energy(-50));
    table.shows("dart twice, another too slow");
}

#[test]
fn leaving_with_the_prize_shows_the_victory() {
    let mut table = Table::new(ROOM);
    let last =
        tickdelve_worldgen::Place::all(&RULES, RULES.find("unwinding").unwrap()).last().unwrap();
    table.arena = tickdelve_sim::Arena::at(last, RULES.clone(), 1.into(), "#### #@{# ####");
    table.player = table
        .arena
        .add_player(&tickdelve_sim::Build::standard(&RULES), table.arena.mark('@'))
        .unwrap();
    table.give(RULES.key(table.view().prize().unwrap()));
    table.press(">").shows("You have won").shows("Actions       2").press("\r");
    assert!(table.requests.is_empty());
    assert!(matches!(table.press("m").requests[..], [Request::Menu]));
}
