//! The speeds that matter, each on one thread and through the code that the game itself runs.

use std::io::{BufRead, BufReader};
use std::sync::Arc;

use divan::Bencher;
use divan::counter::ItemsCount;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tickdelve_bot::{Bot, BotKind};
use tickdelve_lab::fight::{Fighter, Policy};
use tickdelve_lab::{Lab, Shard, runs};
use tickdelve_rules::{Rules, load};
use tickdelve_sim::{Build, World};
use tickdelve_worldgen::{DungeonPlan, Place, generate};

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()
        .expect("no pool has been made yet");
    divan::main();
}

fn base_rules() -> Arc<Rules> {
    Arc::new(load(&[]).into_result().expect("the base content is sound"))
}

#[divan::bench]
fn load_the_rules() -> Arc<Rules> {
    base_rules()
}

/// From starting the real binary in a pseudo-terminal until the last line of its menu has arrived.
#[divan::bench(sample_count = 40, sample_size = 1)]
fn launch_to_menu(bencher: Bencher) {
    let data = tempfile::tempdir().expect("there is a folder for temporary files");
    let mut launched = Vec::new();
    let terminal =
        || native_pty_system().openpty(PtySize::default()).expect("there is a pseudo-terminal");
    bencher.with_inputs(terminal).bench_local_values(|terminal| {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_tickdelve"));
        command.env("TICKDELVE_DATA_DIR", data.path());
        launched.push(terminal.slave.spawn_command(command).expect("the binary starts"));
        drop(terminal.slave);
        let output =
            BufReader::new(terminal.master.try_clone_reader().expect("the terminal can be read"));
        assert!(
            output.split(b't').map_while(Result::ok).any(|text| text.ends_with(b"Qui")),
            "there is no menu"
        );
        // Dropped once the timing is over, which hangs up on the game.
        terminal.master
    });
    for game in launched.iter_mut() {
        drop(game.wait());
    }
}

#[divan::bench(sample_count = 20)]
fn floors(bencher: Bencher) {
    let rules = base_rules();
    let places: Vec<Place> =
        std::iter::successors(Some(Place::start(&rules)), |place| place.below(&rules)).collect();
    let mut seed = 0;
    bencher.counter(ItemsCount::new(places.len())).bench_local(|| {
        seed += 1;
        let plan = DungeonPlan::new(&rules, seed.into());
        places.iter().map(|&place| generate(&rules, &plan, place, 0).monsters.len()).sum::<usize>()
    });
}

/// Whole games, with the making of their characters and floors.
#[divan::bench(args = [BotKind::Wander, BotKind::Reckless, BotKind::Careful], sample_count = 5)]
fn actions(bencher: Bencher, bot: BotKind) {
    let lab = Lab::new(base_rules(), 1.into());
    let parameters = runs::Parameters {
        style: None,
        bot,
        starts: runs::Starts::recommended(&lab.rules),
        games: 24,
        shard: Shard::WHOLE,
        record: None,
        soak: false,
        clock: runs::Clock::Turn,
        watched: Vec::new(),
    };
    let play = || lab.runs(&parameters).expect("recommended starts can be played").actions;
    bencher.counter(ItemsCount::new(play())).bench_local(play);
}

#[divan::bench(sample_count = 10)]
fn duels(bencher: Bencher) {
    const DUELS: u64 = 2000;
    let lab = Lab::new(base_rules(), 1.into());
    let [first, second] =
        ["kobold", "goblin"].map(|id| lab.rules.find(id).expect("it is in the base content"));
    bencher
        .counter(ItemsCount::new(DUELS))
        .bench_local(|| lab.fight(&Fighter::Monster(first), Policy::Swing, &[second], DUELS));
}

/// In a fight on the fifth floor of a real game.
#[divan::bench]
fn fork_a_view(bencher: Bencher) {
    let rules = base_rules();
    let build = Build::new(rules.tuning.start.first_species, rules.tuning.start.first_background);
    let (mut world, player) = World::solo(rules, 1.into(), &build).expect("this start is allowed");
    let mut bot = Bot::new(BotKind::Careful, 1);
    while world.view(player).place().level < 4 || world.view(player).foes().count() < 2 {
        let command = bot.decide(world.view(player));
        world.act(player, &command).expect("the bot lives to see such a fight");
    }
    bencher.bench_local(|| world.view(player).fork(divan::black_box(1)));
}
