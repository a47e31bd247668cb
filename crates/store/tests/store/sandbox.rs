//! What a designer can change in a sandbox, and undoing it.

use std::sync::Arc;

use tickdelve_rules::load_base;
use tickdelve_sim::{Build, Command, SandboxEdit};
use tickdelve_store::Sandbox;
use tickdelve_worldgen::{Item, Place, Seed};

fn sandbox() -> Sandbox {
    let rules = Arc::new(load_base().into_result().unwrap());
    Sandbox::new(rules.clone(), Vec::new(), Seed::from(1), &Build::standard(&rules)).unwrap()
}

#[test]
fn each_edit_shows_in_the_view_and_is_undone() {
    let (mut game, rules) = (sandbox(), load_base().into_result().unwrap());
    let (axes, meter) = (rules.find("axes").unwrap(), game.view().meters().next().unwrap().0);
    let facts = |game: &Sandbox| {
        let view = game.view();
        (
            view.level(),
            view.skill(axes),
            view.meters().next().unwrap().1,
            view.inventory().count(),
            view.foes().count(),
            view.map().layers().map(|(_, cells)| cells.iter().count()).sum::<usize>(),
        )
    };
    let before = facts(&game);
    let edits = [
        SandboxEdit::Level(12),
        SandboxEdit::Level(9),
        SandboxEdit::Skill(axes, 14),
        SandboxEdit::Meter(meter, 77),
        SandboxEdit::Item(Item::from_spec(&rules, "dagger+sharp").unwrap()),
        SandboxEdit::Monster(rules.find("ogre").unwrap()),
        SandboxEdit::RevealMap,
    ];
    for edit in &edits {
        game.edit(edit).unwrap();
    }
    let after = facts(&game);
    assert_eq!(
        (after.0, after.1, after.2, after.3, after.4),
        (9, 14, 77, before.3 + 1, before.4 + 1)
    );
    assert!(after.5 > before.5);
    assert!(game.edit(&SandboxEdit::Piety(50)).unwrap_err().contains("no god"));
    for _ in &edits {
        game.undo().unwrap();
    }
    assert_eq!(facts(&game), before);
    assert!(game.undo().is_err());
}

#[test]
fn every_floor_can_be_gone_to_and_played_on() {
    let (mut game, rules) = (sandbox(), load_base().into_result().unwrap());
    game.edit(&SandboxEdit::Level(rules.tuning.character.max_level)).unwrap();
    for place in rules.branches.ids().flat_map(|branch| Place::all(&rules, branch)) {
        game.edit(&SandboxEdit::GoTo(place)).unwrap();
        assert_eq!(game.view().place(), place);
        game.act(&Command::Wait.forced()).unwrap();
        game.undo().unwrap();
    }
}
