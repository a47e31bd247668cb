//! The careful bot in a small room, with one thing to get right.

use std::sync::{Arc, LazyLock};

use tickdelve_bot::{Bot, BotKind};
use tickdelve_rules::{ContentKind, HasTable, Id, Pack, Rules, load};
use tickdelve_sim::{Arena, Awareness, Build, Command, PlayerId, Side, View};
use tickdelve_worldgen::Item;

/// Content that the bot has never been told of.
const NOVELTIES: &str = r##"
[monster.chanter]
name = "chanter"
description = "It stands and chants."
glyph = "c"
colour = "#ffffff"
level = 1
hp = 500
props.rooted = true
abilities = ["chant"]

[monster.doorman]
extends = "chanter"
name = "doorman"
abilities = []
attacks = [{ verb = "flatten", damage = 90 }]

[ability.chant]
name = "chant"
verb = "chant"
blocked-by = ["cannot-cast"]
use = { aim = "smite", effects = [{ damage.amount = 1 }] }

[item.tonic]
extends = "potion"
name = "tonic"
description = "It is good against rot."
use.effects = [{ ease = { tag = "rot", doses = 50 } }]
"##;

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    Arc::new(load(&[Pack::from_text("novelties", NOVELTIES)]).into_result().unwrap())
});

fn id<T: ContentKind>(key: &str) -> Id<T>
where
    Rules: HasTable<T>,
{
    RULES.find(key).unwrap()
}

fn build(species: &str, background: &str) -> Build {
    Build::new(id(species), id(background))
}

fn item(spec: &str) -> Item {
    Item::from_spec(&RULES, spec).unwrap()
}

struct BotScenario {
    arena: Arena,
    player: PlayerId,
}

impl BotScenario {
    fn new(build: &Build) -> Self {
        let mut arena =
            Arena::new(RULES.clone(), 1.into(), "######### #@..A.B.# #..C..D.# #########");
        let player = arena.add_player(build, arena.mark('@')).unwrap();
        Self { arena, player }
    }

    fn view(&self) -> View<'_> {
        self.arena.world.view(self.player)
    }

    fn lay(&mut self, specs: &[&str]) {
        for (mark, spec) in "ABCD".chars().cycle().zip(specs) {
            self.arena.add_item(self.arena.mark(mark), item(spec));
        }
    }

    fn give(&mut self, spec: &str) {
        self.arena.give(self.player, item(spec), true).unwrap();
    }

    fn hunter(&mut self, key: &str, mark: char) {
        self.arena.add_monster(id(key), self.arena.mark(mark), Side::Dungeon, Awareness::Hunting);
    }

    fn play(&mut self, kind: BotKind, count: usize) -> Vec<Command> {
        let mut bot = Bot::new(kind, 1);
        let turn = |_| {
            let command = bot.decide(self.view());
            self.arena.world.act(self.player, &command).unwrap();
            command
        };
        (0..count).map(turn).collect()
    }

    fn points(&self) -> i32 {
        self.view().meters().next().unwrap().1
    }

    fn carries(&self, key: &str) -> bool {
        self.view().inventory().any(|held| held.item.kind == Some(id(key)))
    }
}

/// The titles of what a bot has on, after it has had the run of a room with these things in it.
fn outfit(kind: BotKind, specs: [&str; 4]) -> Vec<String> {
    let mut room = BotScenario::new(&Build::standard(&RULES));
    for (mark, spec) in "ABCD".chars().zip(specs) {
        let mut item = item(spec);
        for affix in &mut item.affixes {
            affix.known = !RULES.role(affix.id).is_magical();
        }
        room.arena.add_item(room.arena.mark(mark), item);
    }
    room.play(kind, 100);
    let worn = room.view().inventory().filter(|held| held.slot.is_some());
    let mut titles: Vec<String> = worn.map(|held| held.item.name()).collect();
    titles.sort();
    titles
}

#[test]
fn the_careful_bot_tries_unknown_gear_and_keeps_what_is_better() {
    let finds = ["falchion+enchanted=6", "club+rusty", "cloak+enchanted=2", "robe"];
    let before = outfit(BotKind::Reckless, finds);
    assert_eq!(before, ["a buckler", "a falchion", "a scale mail"]);
    assert_eq!(
        outfit(BotKind::Careful, finds),
        ["a buckler", "a cloak [+2]", "a falchion (+6,+6)", "a scale mail"]
    );
}

#[test]
fn it_absorbs_what_it_cannot_use_but_not_to_overflowing_and_keeps_its_wand() {
    let mut room = BotScenario::new(&build("construct", "fighter"));
    room.arena.set_meter(room.player, id("charge"), 3000);
    room.give("wand-of-flame");
    room.lay(&["robe+enchanted=1"; 4]);
    for _ in 0..12 {
        room.give("potion-of-might");
    }
    room.play(BotKind::Careful, 100);
    let tier = room.view().meters().next().unwrap().2;
    assert!(tier.quiet, "{} is {}", room.points(), tier.name);
    assert!(room.carries("wand-of-flame") && room.carries("potion-of-might"));
}

#[test]
fn it_gathers_the_materials_of_a_blueprint_and_goes_to_the_place_that_it_needs() {
    let mut room = BotScenario::new(&Build { level: 10, ..build("construct", "fighter") });
    room.arena.set_terrain(room.arena.mark('D'), id("lava"));
    room.lay(&["fire-dragon-hide", "furnace-heart-blueprint", "lamp-of-fire"]);
    room.play(BotKind::Careful, 150);
    assert!(room.view().built().eq([id("furnace-heart")]));
}

#[test]
fn it_melds_what_it_would_not_wear_and_drinks_blood_when_thirsty() {
    let mut golem = BotScenario::new(&Build { level: 9, ..build("golem", "fighter") });
    golem.lay(&["cloak+enchanted=5", "cloak+enchanted=4"]);
    golem.play(BotKind::Careful, 100);
    assert_eq!(golem.view().melded().count(), 1);

    let mut vampire = BotScenario::new(&build("vampire", "fighter"));
    vampire.arena.set_meter(vampire.player, id("blood"), 500);
    vampire.play(BotKind::Careful, 3);
    assert!(vampire.points() > 2000);
}

#[test]
fn it_saves_a_remedy_until_it_is_rotten() {
    let mut room = BotScenario::new(&build("human", "fighter"));
    room.give("tonic");
    room.play(BotKind::Careful, 30);
    assert!(room.carries("tonic"));
    let me = room.arena.actor_of(room.player);
    for _ in 0..8 {
        room.arena.inflict(me, id("rot"), 1);
    }
    room.play(BotKind::Careful, 30);
    assert_eq!(room.view().lasting().count(), 0);
}

#[test]
fn it_casts_unless_its_god_forbids_it() {
    let casts = |god: Option<&str>| {
        let mut room = BotScenario::new(&Build { god: god.map(id), ..build("human", "wizard") });
        room.hunter("rat", 'B');
        room.play(BotKind::Careful, 5).iter().any(|command| matches!(command, Command::Cast { .. }))
    };
    assert!(casts(None) && !casts(Some("rage")));
}

#[test]
fn a_silent_archer_closes_in_on_a_caster_where_another_shoots_from_afar() {
    let distance = |species: &str| {
        let mut room = BotScenario::new(&Build { level: 3, ..build(species, "hunter") });
        room.hunter("chanter", 'B');
        room.play(BotKind::Careful, 6);
        room.view().foes().next().unwrap().distance()
    };
    assert_eq!((distance("silent-spectre"), distance("human")), (2, 5));
}

#[test]
fn it_never_strikes_with_harmless_hands() {
    let mut room = BotScenario::new(&build("silent-spectre", "gladiator"));
    let item = room.view().wielded().unwrap().letter;
    room.arena.world.act(room.player, &Command::Unequip { item }).unwrap();
    room.hunter("rat", 'C');
    assert_eq!(room.play(BotKind::Careful, 1), [Command::Equip { item, replace: None }]);
}

#[test]
fn a_stabber_changes_to_a_sleep_blowgun_and_back() {
    let skills = vec![(id("stabbing"), 20), (id("throwing"), 20)];
    let mut room =
        BotScenario::new(&Build { level: 20, skills, ..build("silent-spectre", "assassin") });
    let blade = room.view().wielded().unwrap().letter;
    room.give("poppy-blowgun");
    room.hunter("cyclops", 'B');
    let commands = room.play(BotKind::Careful, 12);
    assert!(
        matches!(commands[..2], [Command::Equip { .. }, Command::Attack { .. }]),
        "{commands:?}"
    );
    assert!(commands.contains(&Command::Equip { item: blade, replace: None }));
}

#[test]
fn it_swims_for_the_stairs_when_it_is_marooned() {
    let mut arena = Arena::new(RULES.clone(), 1.into(), "######## #@AB..># ########");
    let player =
        arena.add_player(&Build { level: 20, ..build("human", "fighter") }, arena.mark('@'));
    for mark in ['A', 'B'] {
        arena.set_terrain(arena.mark(mark), id("deep-water"));
    }
    let mut room = BotScenario { arena, player: player.unwrap() };
    let depth = room.view().depth();
    room.play(BotKind::Reckless, 450);
    assert!(room.view().totals().deepest > depth);
}

#[test]
fn it_faces_in_the_end_a_foe_that_bars_the_way_and_never_comes() {
    let drawing = "
        #####################
        #################...#
        #################.###
        #################A###
        #################.###
        #################.###
        #################.###
        #............<.@..###
        #####################";
    let mut arena = Arena::new(RULES.clone(), 1.into(), drawing);
    let player = arena.add_player(&build("human", "fighter"), arena.mark('@')).unwrap();
    let mut room = BotScenario { arena, player };
    room.hunter("doorman", 'A');
    let mut bot = Bot::new(BotKind::Careful, 1);
    while room.view().outcome().is_none() {
        assert!(room.view().totals().actions < 2000, "it only peeks and flees");
        let command = bot.decide(room.view());
        room.arena.world.act(player, &command).unwrap();
    }
    assert!(room.view().totals().actions > 100, "it flees at first");
}
