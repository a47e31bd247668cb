//! `tickdelve sandbox`, in a pseudo-terminal.

use crate::sandbox::Sandbox;
use crate::terminal_harness::TestTerminal;

#[test]
fn a_designer_makes_a_monster_edits_its_pack_and_undoes_and_nothing_is_saved() {
    let folder = Sandbox::new();
    let pack = |name: &str, hp: &str| {
        folder.pack("mine", &format!("[monster.blob]\nextends = 'rat'\nname = '{name}'\nhp = {hp}"))
    };
    pack("blob", "71");
    let mut terminal =
        TestTerminal::new(&folder, "sandbox --pack mine --seed 1 --depth 11 --level 4");
    terminal
        .sees("This is the sandbox")
        .press("~")
        .sees("Make or set")
        .press("blob\r")
        .sees("71/71");
    pack("blob", "'many'");
    terminal.sees("last rules that worked").sees("pack.toml:4");
    pack("glob", "71");
    terminal.sees("have been reloaded").sees("glob");
    terminal.press("~").sees("Make or set").press("level 99\r").sees("Levels go from 1");
    terminal.press("~").sees("Make or set").press("undo\r").sees("Undone.");
    assert!(!terminal.screen().contains("71/71"), "{}", terminal.screen());
    assert_eq!(terminal.press("\x03").leaves(), 0);
    assert!(!folder.data_dir().exists());
    folder.refuses("sandbox --depth 101", 1, "no floor is at depth 101");
}
