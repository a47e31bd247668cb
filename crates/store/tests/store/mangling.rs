//! A file that was edited, with its checksums made good, is refused or plays. It never panics.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ciborium::Value;
use tickdelve_sim::Command;
use tickdelve_store::{Recording, read_save};

use crate::forgery::Parts;
use crate::playing::*;

/// The way to one place of each sort: each field of each struct, wherever it first occurs.
fn find_places(
    value: &Value,
    sort: &str,
    way: &[usize],
    places: &mut BTreeMap<String, Vec<usize>>,
) {
    places.entry(sort.to_owned()).or_insert_with(|| way.to_vec());
    let mut go_into = |inner, name: &str, step| {
        find_places(inner, &format!("{sort}/{name}"), &[way, &[step]].concat(), places);
    };
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        go_into(item, "*", index);
    }
    for (index, (key, inner)) in value.as_map().into_iter().flatten().enumerate() {
        // Players and monsters share their fields, but not what is made of them.
        let is_players =
            value.as_map().unwrap().iter().any(|(_, key)| key.as_text() == Some("players"));
        let name = format!("{}{}", key.as_text().unwrap_or("*"), if is_players { "!" } else { "" });
        go_into(inner, &name, 2 * index + 1);
        if !key.is_text() {
            go_into(key, "key", 2 * index);
        }
    }
}

fn at<'a>(value: &'a mut Value, way: &[usize]) -> &'a mut Value {
    way.iter().fold(value, |value, &step| match value {
        Value::Map(fields) => {
            let (key, inner) = &mut fields[step / 2];
            if step % 2 == 0 { key } else { inner }
        }
        list => &mut list.as_array_mut().unwrap()[step],
    })
}

fn corruptions(value: &Value) -> Vec<Value> {
    let extremes =
        [0, 255, 32_767, -32_768, 65_535, i32::MAX.into(), i32::MIN.into(), 0xffff_ffff_i64];
    match value {
        Value::Integer(_) => {
            extremes.map(Value::from).into_iter().chain([u64::MAX.into()]).collect()
        }
        Value::Bool(flag) => vec![(!flag).into()],
        Value::Text(_) => vec!["\u{1b}[2J".into(), "".into()],
        Value::Bytes(_) => vec![Value::Bytes(Vec::new()), Value::Bytes(vec![0xff; 1024])],
        Value::Array(items) => {
            vec![Value::Array(Vec::new()), Value::Array([&items[..]; 2].concat())]
        }
        Value::Map(_) => vec![Value::Map(Vec::new())],
        _ => vec![255.into(), Value::Array(vec![32_767.into(), (-32_768).into()])],
    }
}

/// Calls `trial` on each mangling of one block, and lists those that made it panic.
fn panics(file: &[u8], block: usize, trial: impl Fn(Vec<u8>)) -> Vec<String> {
    let (parts, mut places, mut panics) = (Parts::of(file), BTreeMap::new(), Vec::new());
    let mut sound = parts.value(block);
    find_places(&sound, "", &[], &mut places);
    for (sort, way) in places {
        for change in corruptions(at(&mut sound, &way)) {
            let mangled = parts.edited(block, |value| *at(value, &way) = change.clone());
            if catch_unwind(AssertUnwindSafe(|| trial(mangled))).is_err() {
                panics.push(format!("{sort} = {:.60}", format!("{change:?}")));
            }
        }
    }
    panics
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
}

#[test]
fn a_mangled_save_is_refused_or_plays() {
    // Few monsters keep this quick. The save holds two floors, a foe, a status and an activity.
    let sparse = "[zone.undercroft]\nmonsters = 3\nlairs = 0\nasleep = 100\n[species.human]\n\
        append.triggers = [{ on = 'turn', effects = [{ status = { id = 'might', turns = 5 } }] }]";
    let (home, rules) = (Home::new(), overlaid(&format!("{STURDY}{sparse}")));
    let (mut game, mut bot) = (home.start(&rules), bot());
    while game.view().visited().count() == 0 || game.view().foes().count() == 0 {
        game.act(&bot.decide(game.view())).unwrap();
        assert!(game.view().totals().actions < 10_000, "the bot is stuck");
    }
    let body = rules.find("body").ok();
    let item = game.view().inventory().find(|held| held.slot == body).unwrap().letter;
    game.act(&Command::Unequip { item }).unwrap();
    game.save().unwrap();
    drop(game);
    let (save, recording) = (home.read(SAVE), home.read(RECORDING));
    let resume_and_finish = |mangled| {
        home.write(SAVE, mangled);
        home.write(RECORDING, &recording);
        let Ok(mut game) = home.try_resume(&rules) else { return };
        game.act(&Command::Abandon).unwrap();
        assert_printable(&game.finish().unwrap().morgue);
    };
    let load_and_play = |mangled| {
        let loaded = read_save(&home.write("a.save", mangled), rules.clone());
        let Ok((mut world, player)) = loaded else { return };
        let view = world.view(player);
        for item in view.piles().flat_map(|pos| view.pile(pos)) {
            assert_printable(&item.name());
        }
        let _ = (view.level_progress(), view.forecast(&Command::Wait));
        let _ = world.act(player, &Command::Continue);
        advance(&mut world, player, 40);
        for command in [Command::Ascend].into_iter().chain(vec![Command::Continue; 20]) {
            let _ = world.act(player, &command);
        }
    };
    assert_eq!(panics(&save, 0, resume_and_finish), [""; 0]);
    assert_eq!(panics(&save, 1, load_and_play), [""; 0]);
}

#[test]
fn a_mangled_recording_is_refused_or_plays() {
    let (home, rules) = (Home::new(), sturdy());
    home.leave_a_game(&rules, 30);
    let trial = |mangled| {
        let Ok(mut recording) = Recording::open(&home.write("a.recording", mangled)) else {
            return;
        };
        assert_printable(recording.character());
        assert_printable(&format!("{}", recording.seed()));
        for index in [0, 1, 15, usize::MAX] {
            let scene = recording.scene(index);
            for message in &scene.messages {
                assert_printable(&message.text);
            }
            for name in &scene.conditions {
                assert_printable(name);
            }
            let _ = scene.tile(scene.pos);
        }
        recording.verify(rules.clone());
    };
    let file = home.read(RECORDING);
    assert_eq!([0, 1, 2].map(|block| panics(&file, block, trial)).concat(), [""; 0]);
}
