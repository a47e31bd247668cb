//! Everything that a key can be bound to.

use tickdelve_worldgen::Dir;

use crate::host::server::ChatChannel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Dir),
    Run(Dir),
    Attack(Dir),
    /// Attacks in the direction that is given next.
    AttackToward,
    /// One of the moves that every character has, counted from 0.
    CombatMove(u8),
    WaitForDeadline,
    NextPreview,
    Choose,
    Explore,
    Fight,
    Fire,
    Throw,
    Rest,
    Wait,
    Repeat,
    Ability,
    Cast,
    Memorise,
    Pray,
    Descend,
    Ascend,
    GoTo,
    Map,
    Find,
    Close,
    Look,
    SpokenReport(SpokenReport),
    Inventory,
    PickUp,
    Drop,
    Quaff,
    Read,
    Evoke,
    Eat,
    AbsorbUseless,
    Meld,
    Wield,
    Wear,
    TakeOff,
    PutOn,
    Remove,
    Skills,
    Sheet,
    Traits,
    Faith,
    Known,
    Log,
    Help,
    Encyclopedia,
    Commands,
    Shop,
    Party,
    Raise,
    Slow,
    Hotkeys,
    Options,
    Talk(ChatChannel),
    OnlinePlayers,
    Save,
    Abandon,
    Goal,
    Undo,
    Notes,
    Exclude,
    Orders,
    AutoPickUp,
}

pub(crate) struct Binding {
    pub(crate) action: Action,
    /// Its name in the settings file.
    pub(crate) id: &'static str,
    pub(crate) label: &'static str,
    /// Separated by spaces.
    pub(super) default_keys: &'static str,
}

const fn bind(
    action: Action,
    id: &'static str,
    label: &'static str,
    default_keys: &'static str,
) -> Binding {
    Binding { action, id, label, default_keys }
}

pub(crate) fn bindings() -> impl Iterator<Item = &'static Binding> + Clone {
    GROUPS.iter().flat_map(|group| group.1).chain(MOVES)
}

pub(crate) const GROUPS: &[(&str, &[Binding])] = &[
    (
        "Act",
        &[
            bind(Action::Explore, "explore", "explore", "o"),
            bind(Action::Fight, "fight", "fight the nearest foe", "Tab"),
            bind(Action::Fire, "fire", "fire", "f"),
            bind(Action::Throw, "throw", "choose what to throw", "F"),
            bind(Action::Ability, "ability", "abilities, blueprints", "a"),
            bind(Action::Cast, "cast", "cast a spell", "z"),
            bind(Action::Memorise, "memorise", "memorise a spell", "M"),
            bind(Action::Pray, "pray", "pray, or find an altar", "p _"),
            bind(Action::Rest, "rest", "rest until healed", "5"),
            bind(Action::Wait, "wait", "wait", ". s"),
            bind(Action::Repeat, "repeat", "repeat the last action", "`"),
        ],
    ),
    (
        "Use time",
        &[
            bind(Action::CombatMove(0), "quick-attack", "quick attack", ";"),
            bind(Action::CombatMove(1), "heavy-attack", "heavy attack", "*"),
            bind(Action::CombatMove(2), "defend", "defend", "-"),
            bind(Action::WaitForDeadline, "wait-for-deadline", "wait for the deadline", "0"),
            bind(Action::NextPreview, "next-preview", "preview another action", "|"),
            bind(Action::AttackToward, "attack", "attack in a direction", "Z"),
            bind(Action::Choose, "choose", "choose a talent or offer", "D"),
            bind(Action::Orders, "order", "give orders to allies", "}"),
        ],
    ),
    (
        "Travel and look",
        &[
            bind(Action::Descend, "descend", "take the stairs down", ">"),
            bind(Action::Ascend, "ascend", "take the stairs up", "<"),
            bind(Action::GoTo, "go-to", "go to a floor", "G"),
            bind(Action::Map, "map", "map of the floor", "X"),
            bind(Action::Find, "find", "find an item or feature", "/ Ctrl-F"),
            bind(Action::Look, "look", "look around", "x"),
            bind(Action::Close, "close", "close a door", "C c"),
            bind(Action::Exclude, "exclude", "keep out of an area", "Ctrl-X"),
            bind(Action::Notes, "notes", "notes", "\""),
        ],
    ),
    (
        "Items",
        &[
            bind(Action::Inventory, "inventory", "inventory", "i"),
            bind(Action::PickUp, "pick-up", "pick up", "g ,"),
            bind(Action::Drop, "drop", "drop", "d"),
            bind(Action::Quaff, "quaff", "quaff", "q"),
            bind(Action::Read, "read", "read", "r"),
            bind(Action::Evoke, "evoke", "evoke", "V"),
            bind(Action::Eat, "eat", "eat or absorb", "e"),
            bind(Action::AbsorbUseless, "absorb-useless", "absorb all that is useless", "~ Ctrl-E"),
            bind(Action::Meld, "meld", "meld or unmeld", "&"),
            bind(Action::Wield, "wield", "wield", "w"),
            bind(Action::Wear, "wear", "wear armour", "W"),
            bind(Action::TakeOff, "take-off", "take off armour", "T"),
            bind(Action::PutOn, "put-on", "put on jewellery", "P"),
            bind(Action::Remove, "remove", "remove jewellery", "R"),
            bind(Action::AutoPickUp, "auto-pick-up", "what to pick up unasked", "{"),
        ],
    ),
    (
        "Know",
        &[
            bind(Action::Skills, "skills", "skills", "m"),
            bind(Action::Sheet, "sheet", "character sheet", "% @"),
            bind(Action::Traits, "traits", "traits, mutations", "A"),
            bind(Action::Faith, "god", "your god", "^"),
            bind(Action::Known, "known-items", "known items, ignoring", "\\"),
            bind(Action::Log, "log", "message log", "v Ctrl-P"),
            bind(Action::Help, "help", "help", "? F1"),
            bind(Action::Encyclopedia, "encyclopedia", "encyclopedia", "E"),
            bind(Action::Commands, "commands", "search the commands", ":"),
        ],
    ),
    (
        "In words",
        &[
            bind(Action::SpokenReport(SpokenReport::Foes), "list-foes", "list the foes", "("),
            bind(Action::SpokenReport(SpokenReport::Items), "list-items", "list the items", ")"),
            bind(Action::SpokenReport(SpokenReport::Exits), "list-exits", "list the exits", "["),
            bind(Action::SpokenReport(SpokenReport::State), "state", "say how you stand", "]"),
        ],
    ),
    (
        "Town and party",
        &[
            bind(Action::Shop, "shop", "browse the shop here", "$"),
            bind(Action::Party, "party", "party: invite, join, give", "+"),
            bind(Action::Raise, "raise", "raise a fallen comrade", "!"),
            bind(Action::Slow, "slow", "slow the clock", "Space"),
            bind(Action::Hotkeys, "hotkeys", "bind F2 to F12", "="),
        ],
    ),
    (
        "On a server",
        &[
            bind(Action::Talk(ChatChannel::All), "talk", "talk to everyone", "t"),
            bind(Action::Talk(ChatChannel::Party), "talk-to-party", "talk to your party", "'"),
            bind(Action::OnlinePlayers, "who", "who is online", "#"),
        ],
    ),
    (
        "Game",
        &[
            bind(Action::Goal, "goal", "goal, hint and restart", "I"),
            bind(Action::Undo, "undo", "undo, in a lesson or puzzle", "Backspace"),
            bind(Action::Options, "options", "options", "O"),
            bind(Action::Save, "save", "save and quit", "S Ctrl-S"),
            bind(Action::Abandon, "abandon", "abandon this character", "Q Ctrl-Q"),
        ],
    ),
];

const MOVES: &[Binding] = &[
    bind(Action::Move(Dir::N), "move-n", "move north", "k 8 Up"),
    bind(Action::Move(Dir::NE), "move-ne", "move north-east", "u 9 PgUp"),
    bind(Action::Move(Dir::E), "move-e", "move east", "l 6 Right"),
    bind(Action::Move(Dir::SE), "move-se", "move south-east", "n 3 PgDn"),
    bind(Action::Move(Dir::S), "move-s", "move south", "j 2 Down"),
    bind(Action::Move(Dir::SW), "move-sw", "move south-west", "b 1 End"),
    bind(Action::Move(Dir::W), "move-w", "move west", "h 4 Left"),
    bind(Action::Move(Dir::NW), "move-nw", "move north-west", "y 7 Home"),
    bind(Action::Run(Dir::N), "run-n", "run north", "K Shift-Up"),
    bind(Action::Run(Dir::NE), "run-ne", "run north-east", "U Shift-PgUp"),
    bind(Action::Run(Dir::E), "run-e", "run east", "L Shift-Right"),
    bind(Action::Run(Dir::SE), "run-se", "run south-east", "N Shift-PgDn"),
    bind(Action::Run(Dir::S), "run-s", "run south", "J Shift-Down"),
    bind(Action::Run(Dir::SW), "run-sw", "run south-west", "B Shift-End"),
    bind(Action::Run(Dir::W), "run-w", "run west", "H Shift-Left"),
    bind(Action::Run(Dir::NW), "run-nw", "run north-west", "Y Shift-Home"),
    bind(Action::Attack(Dir::N), "attack-n", "attack north", "Ctrl-Up"),
    bind(Action::Attack(Dir::NE), "attack-ne", "attack north-east", "Ctrl-PgUp"),
    bind(Action::Attack(Dir::E), "attack-e", "attack east", "Ctrl-Right"),
    bind(Action::Attack(Dir::SE), "attack-se", "attack south-east", "Ctrl-PgDn"),
    bind(Action::Attack(Dir::S), "attack-s", "attack south", "Ctrl-Down"),
    bind(Action::Attack(Dir::SW), "attack-sw", "attack south-west", "Ctrl-End"),
    bind(Action::Attack(Dir::W), "attack-w", "attack west", "Ctrl-Left"),
    bind(Action::Attack(Dir::NW), "attack-nw", "attack north-west", "Ctrl-Home"),
];

/// One of the reports in words that stand in for the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpokenReport {
    Foes,
    Items,
    Exits,
    State,
}

impl Action {
    /// From its name in the settings file.
    pub fn from_id(id: &str) -> Option<Self> {
        bindings().find(|binding| binding.id == id).map(|binding| binding.action)
    }

    pub(crate) fn id(self) -> Option<&'static str> {
        bindings().find(|binding| binding.action == self).map(|binding| binding.id)
    }
}
