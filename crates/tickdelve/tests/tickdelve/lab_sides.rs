//! Experiments that play the same seeds in several ways, and games on the frame clock.

use std::fs;

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn threads_and_shards_change_no_result() {
    let lab = Sandbox::new();
    for experiment in [
        "compare --species troll --vs species=human",
        "sweep --vary species.human.props.hp-percent=0,200 --aim 20",
        "runs --clock frame",
        "runs --party 2",
    ] {
        let command = format!("lab {experiment} --bot reckless --games 5");
        let whole = lab.json(&format!("{command} --threads 1"));
        assert_eq!(lab.json(&format!("{command} --threads 3")), whole, "{experiment}");
        for part in 1..=2 {
            lab.json(&format!("{command} --shard {part}/2 --db {part}.db"));
        }
        assert_eq!(lab.json("lab merge 2.db 1.db"), whole, "{experiment}");
    }
    for experiment in [
        "compare --loot --floors 500 --set item.dagger.found.weight=900",
        "compare --until-sure --bot reckless --set species.human.props.hp-percent=100",
    ] {
        let with = |threads| lab.json(&format!("lab {experiment} --threads {threads}"));
        assert_eq!(with(1), with(7), "{experiment}");
    }
}

#[test]
fn a_new_species_is_paired_with_an_old_one_until_the_answer_is_known() {
    let lab = Sandbox::new();
    lab.pack(
        "giants",
        "[species.giant]\nextends = 'human'\nname = 'giant'\nprops.hp-percent = 150",
    );
    let command =
        "lab compare --pack giants --species giant --vs species=human --bot reckless --until-sure";
    let result = lab.json(command);
    assert!(result["games"].as_u64().unwrap() < 100, "{result}");
    assert_eq!((&result["sure"], &result["identical"]), (&json!("stronger"), &json!(false)));
}

#[test]
fn a_setting_is_the_same_as_a_pack_of_that_line_and_a_wrong_one_gets_the_nearest() {
    let lab = Sandbox::new();
    lab.pack("line", "monster.goblin.hp = 31");
    let fight = |change| lab.json(&format!("lab fight --monster goblin --trials 100 {change}"));
    assert_eq!(fight("--set monster.goblin.hp=31"), fight("--pack line"));
    assert_ne!(fight("--set monster.goblin.hp=31"), fight(""));
    lab.refuses("lab sheet --set monster.goblin.sped=3", 1, "`speed`");
    lab.refuses("lab sheet --set monster.gobiln.hp=3", 1, "`goblin`");
    lab.refuses("lab sweep --vary monstr.goblin.hp=3,4", 1, "`monster`");
}

#[test]
fn a_report_gives_its_command_its_packs_and_the_games_behind_each_death() {
    let lab = Sandbox::new();
    lab.pack(
        "frail",
        "[pack]\nname = 'frailty'\nversion = '1.2'\n[species.human.props]\nhp-percent = -30",
    );
    lab.json("lab runs --pack frail --bot reckless --games 3 --report runs.html");
    let page = fs::read_to_string(lab.path("runs.html")).unwrap();
    for words in
        ["tickdelve lab runs --pack frail --bot reckless --games 3", "frailty 1.2", "--watch 2"]
    {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_save_finds_its_pack_by_name_after_it_has_moved() {
    let lab = Sandbox::new();
    lab.pack("here", "[pack]\nname = 'frost'\n[monster.rat]\nspeed = 17");
    let rules = |folder: &str| {
        std::sync::Arc::new(
            tickdelve_rules::load(&[tickdelve_rules::Pack::open(&lab.path(folder))])
                .into_result()
                .unwrap(),
        )
    };
    let (dir, first) = (tickdelve_store::DataDir::at(&lab.data_dir()), rules("here"));
    let build = tickdelve_sim::Build::standard(&first);
    tickdelve_store::LocalGame::start(&dir, first, 1.into(), &build).unwrap().save().unwrap();
    fs::rename(lab.path("here"), lab.path("there")).unwrap();
    lab.refuses("export out.save", 1, "frost");
    lab.json("export out.save --pack there");
}
