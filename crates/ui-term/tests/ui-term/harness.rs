//! A client and a world, joined as a host would join them.

use std::sync::{Arc, LazyLock};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_sim::{ActorId, Arena, Awareness, Build, Command, PlayerId, Side, View};
use tickdelve_ui::{LobbyState, MenuState, Request, Settings, Subject};
use tickdelve_ui_term::{Capabilities, Colours, Decoder, Terminal, TerminalInput};
use tickdelve_worldgen::{Item, Seed};

pub(crate) const RICH: Capabilities =
    Capabilities { colours: Colours::True, unicode: true, plain: false };
pub(crate) const ESC: &str = "\x1b";

pub(crate) const ROOM: &str = "
    ###########
    #.........#
    #.@12...3.#
    #........>#
    ###########";

/// Content whose numbers do not move when the game is tuned.
const SPECIMENS: &str = r##"
[monster.dart]
name = "dart"
description = "Quick."
glyph = "D"
colour = "#ffffff"
level = 1
hp = 5000
speed = 20
attacks = [{ verb = "jab", damage = 1 }]

[monster.brute]
extends = "dart"
name = "brute"
glyph = "B"
speed = 10
attacks = [{ verb = "maul", damage = 900 }]

[monster.caster]
extends = "dart"
name = "caster"
glyph = "C"
speed = 10
abilities = ["slow-beam"]

[ability.slow-beam]
name = "slow beam"
verb = "loose a beam"
windup = "take aim"
blocked-by = ["silent"]
use = { aim = "beam", effects = [{ damage.amount = 1 }] }

[terrain.hearth]
name = "altar of Ember"
description = "Warm."
glyph = "_"
ascii = "_"

[god.ember]
name = "Ember"
title = "the Banked"
summary = "Keeps you warm."
description = "A small fire."
colour = "#ff8040"
altar = "hearth"
welcome = "Sit."
power-from = "invocation"
likes = [{ text = "any slaying", deed.kill = {} }]
dislikes = [{ text = "drinking", deed.use = ["potion"], piety = 1 }]
boons = [{ abilities = ["kindle", "scry", "turn-up"] }, { rank = 2, props.ac = 7 }]
wrath = [{ damage.amount = 1 }]

[ability.kindle]
name = "kindle"
verb = "kindle"
cost.piety = 90
use.effects = [{ heal = 1 }]

[ability.scry]
name = "scry"
verb = "scry"
cost.piety = 2
use.effects = ["identify"]

[ability.turn-up]
name = "turn up"
verb = "deal"
use.effects = [{ deal = 2 }]

[blueprint.shell]
name = "shell"
description = "Two clubs, bent."
needs = "clockwork"
found = { depths = [5, 56] }
materials = [{ count = 2, item = "club" }]
effects = [{ status.id = "shell" }]

[item.shell-plan]
name = "plan of the shell"
description = "Folded."
class = "blueprint"
blueprint = "shell"

[status.shell]
name = "shelled"
tone = "good"
lasting = true
quiet = true
props.ac = 9
extra-attack = { weapon = "club", strikes = "1d3" }

[cloud.reek]
name = "reek"
description = "Old eggs."
colour = "#80c040"
effects = [{ damage.amount = 1 }]

[item.stink-bomb]
name = "stink bomb"
description = "Thin glass."
class = "evocable"
use = { aim = "smite", effects = [{ cloud = { id = "reek", turns = 50 } }] }
"##;

pub(crate) static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let loaded = load(&[Pack::from_text("specimens", SPECIMENS)]).into_result();
    Arc::new(loaded.unwrap_or_else(|errors| panic!("{errors}")))
});

pub(crate) struct TestClient {
    pub(crate) client: Terminal,
    pub(crate) arena: Arena,
    pub(crate) player: PlayerId,
    /// While there is one, the menu is on show.
    pub(crate) lobby: Option<MenuState>,
    /// While there is one, a server's lobby is on show.
    pub(crate) lobby_state: Option<LobbyState>,
    /// All but commands, which are carried out.
    pub(crate) requests: Vec<Request>,
}

impl TestClient {
    pub(crate) fn new(drawing: &str) -> Self {
        Self::with(drawing, "human", "hints = false", RICH)
    }

    pub(crate) fn with(drawing: &str, species: &str, settings: &str, shown: Capabilities) -> Self {
        let build = Build { species: RULES.find(species).unwrap(), ..Build::standard(&RULES) };
        Self::built(drawing, &build, settings, shown)
    }

    /// At level 9, in the room.
    pub(crate) fn of(species: &str, god: Option<&str>, shown: Capabilities) -> Self {
        let (species, god) =
            (RULES.find(species).unwrap(), god.map(|god| RULES.find(god).unwrap()));
        Self::built(
            ROOM,
            &Build { species, god, level: 9, ..Build::standard(&RULES) },
            "hints = false",
            shown,
        )
    }

    fn built(drawing: &str, build: &Build, settings: &str, shown: Capabilities) -> Self {
        let mut arena = Arena::new(RULES.clone(), Seed::from(1), drawing);
        let player = arena.add_player(build, arena.mark('@')).unwrap();
        let mut client = Terminal::new(Settings::parse(settings.into()).unwrap(), shown);
        client.enter(arena.world.view(player), &[]);
        Self { client, arena, player, lobby: None, lobby_state: None, requests: Vec::new() }
    }

    pub(crate) fn at_menu(mut self, unfinished: Option<&str>) -> Self {
        let unfinished = unfinished.map(str::to_owned);
        self.lobby = Some(MenuState {
            unfinished,
            unfinished_sprint: None,
            daily: Seed::new("today"),
            scores: Vec::new(),
        });
        self
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.arena.world.view(self.player)
    }

    pub(crate) fn actions(&self) -> u64 {
        self.view().totals().actions
    }

    pub(crate) fn foe(&mut self, kind: &str, mark: char) -> ActorId {
        let (kind, pos) = (RULES.find(kind).unwrap(), self.arena.mark(mark));
        self.arena.add_monster(kind, pos, Side::Dungeon, Awareness::Hunting)
    }

    pub(crate) fn give(&mut self, kind: &str) -> char {
        let item = Item::plain(&RULES, RULES.find(kind).unwrap(), 1);
        self.arena.give(self.player, item, true).unwrap()
    }

    /// With all of its magic known.
    pub(crate) fn give_gear(&mut self, spec: &str) -> char {
        let mut item = Item::from_spec(&RULES, spec).unwrap();
        item.reveal();
        self.arena.give(self.player, item, true).unwrap()
    }

    pub(crate) fn raise_altar(&mut self) -> &mut Self {
        self.arena.set_terrain(self.view().pos(), RULES.find("hearth").unwrap());
        self
    }

    #[track_caller]
    pub(crate) fn lacks(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(words), "{words:?} in\n{screen}");
        self
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        for input in Decoder::default().feed(keys.as_bytes()) {
            self.input(input);
        }
        self
    }

    pub(crate) fn input(&mut self, input: TerminalInput) {
        let subject = subject(self.arena.world.view(self.player), &self.lobby, &self.lobby_state);
        match self.client.handle(subject, input) {
            Some(Request::Command(command)) => self.act(&command),
            request => self.requests.extend(request),
        }
        while self.view().is_busy() {
            self.act(&Command::Continue);
        }
    }

    pub(crate) fn act(&mut self, command: &Command) {
        self.arena.world.act(self.player, command).expect("the screens send only what is accepted");
        self.client.observe(self.arena.world.view(self.player));
        if self.view().outcome().is_some() {
            self.client.show_ending(None);
        }
    }

    pub(crate) fn draw(&mut self, width: u16, height: u16) -> Buffer {
        let subject = subject(self.arena.world.view(self.player), &self.lobby, &self.lobby_state);
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.client.draw(subject, &mut buffer);
        buffer
    }

    pub(crate) fn take_speech(&mut self) -> Vec<String> {
        let subject = subject(self.arena.world.view(self.player), &self.lobby, &self.lobby_state);
        self.client.take_speech(subject)
    }

    /// At 80x24, once any animation is over.
    pub(crate) fn screen(&mut self) -> String {
        while self.client.next_tick().is_some() {
            self.client.tick();
        }
        text(&self.draw(80, 24))
    }

    #[track_caller]
    pub(crate) fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
        self
    }

    /// Where these words begin on the screen.
    #[track_caller]
    pub(crate) fn find(&mut self, words: &str) -> Position {
        let screen = self.shows(words).screen();
        let before = &screen[..screen.find(words).unwrap()];
        let column = before.rsplit('\n').next().unwrap().chars().count();
        Position::new(column as u16, before.matches('\n').count() as u16)
    }

    pub(crate) fn click(&mut self, words: &str) -> &mut Self {
        let at = self.find(words);
        self.input(TerminalInput::Click(at));
        self
    }
}

fn subject<'a>(
    view: View<'a>,
    lobby: &'a Option<MenuState>,
    lobby_state: &'a Option<LobbyState>,
) -> Subject<'a> {
    match (lobby, lobby_state) {
        (Some(lobby), _) => Subject::Menu(&RULES, lobby),
        (_, Some(lobby_state)) => Subject::Lobby(&RULES, lobby_state),
        _ => Subject::Game(view),
    }
}

pub(crate) fn text(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.max(1).into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
}

/// The keys that open each screen of a game, and words that are on it.
const GAME_SCREENS: [(&str, &str); 27] = [
    ("", "swing"),
    ("x", "travel"),
    ("xv", "Energy costs"),
    ("X", "travel"),
    ("aa", "fire"),
    ("\t", "The chance is about"),
    ("i", "Pack"),
    ("ia", "Without it"),
    ("q", "Quaff what?"),
    ("d", "Drop what?"),
    ("T", "Take off what?"),
    ("a", "which ability?"),
    ("G", "Go to"),
    ("/", "staircase down"),
    ("m", "Skills"),
    ("m=", "Until level"),
    ("%", "Defence"),
    ("A", "Traits"),
    ("\\", "Known items"),
    ("v", "Messages"),
    ("?", "Help"),
    (":", "Commands"),
    ("?/dart", "Quick."),
    ("O", "Options"),
    ("=", "Hotkeys"),
    ("=a", "Bind F2"),
    ("QY", "You have given up"),
];

const MENU_SCREENS: [(&str, &str); 6] = [
    ("", "Continue"),
    ("n", "Choose a species"),
    ("na", "Choose a background"),
    ("s", "Seed:"),
    ("h", "High scores"),
    ("p", "is unfinished"),
];

/// Those that take a certain species or god.
const RARE_SCREENS: [(&str, Option<&str>, &str, &str); 12] = [
    ("construct", None, "", "Charge"),
    ("construct", None, "e ", "Absorb what?"),
    ("construct", None, "Ab", "Blueprints"),
    ("construct", None, "Aba", "What it takes"),
    ("construct", None, "Aba\r", "go ahead"),
    ("golem", None, "&", "Meld what?"),
    ("silent-spectre", None, "xhhhhv", "In an aura"),
    ("human", None, "^", "You have no god"),
    ("human", None, "p", "worship Ember"),
    ("human", Some("ember"), "^", "Earned"),
    ("human", Some("ember"), "a", "too dear"),
    ("human", Some("ember"), "V\r\r", "reek"),
];

pub(crate) fn every_screen(shown: Capabilities) -> impl Iterator<Item = TestClient> {
    let screens = GAME_SCREENS.map(|screen| (false, screen)).into_iter();
    let common = screens.chain(MENU_SCREENS.map(|screen| (true, screen))).map(
        move |(at_menu, (keys, words))| {
            let mut client = TestClient::with(ROOM, "naga", "", shown);
            client.foe("brute", '1');
            client.foe("dart", '3');
            client.give("potion-of-healing");
            let mut client = if at_menu { client.at_menu(Some("a game")) } else { client };
            client.press(keys).shows(words);
            client
        },
    );
    common.chain(RARE_SCREENS.into_iter().map(move |(species, god, keys, words)| {
        let mut client = TestClient::of(species, god, shown);
        client.foe("dart", '3');
        client.give_gear("dagger+enchanted=2");
        for kind in ["shell-plan", "club", "club", "stink-bomb"] {
            client.give(kind);
        }
        client.raise_altar().press(keys).shows(words);
        client
    }))
}
