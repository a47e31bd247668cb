//! What the fuzz targets share: the rules, and a game that is well under way.

mod forgery;

use std::sync::{Arc, LazyLock};

use tickdelve_bot::{Bot, BotKind};
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_sim::{Build, Command, PlayerId, World};

pub use forgery::{Edit, Parts};

/// Characters live whatever the seed brings.
pub static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let sturdy = Pack::from_text("sturdy", "tuning.character.props.max-hp = 500");
    Arc::new(load(&[sturdy]).into_result().expect("the base game loads"))
});

/// On its second floor, with a foe in view.
pub static GAME: LazyLock<(World, PlayerId)> = LazyLock::new(|| {
    let species = RULES.find("construct").expect("the base game has it");
    let background = RULES.find("wizard").expect("the base game has it");
    let build = Build { level: 8, ..Build::new(species, background) };
    let (mut world, player) = World::solo(RULES.clone(), 1.into(), &build).expect("it may start");
    let mut bot = Bot::new(BotKind::Careful, 1);
    while world.view(player).visited().count() == 0 || world.view(player).foes().count() == 0 {
        let command = bot.decide(world.view(player));
        world.act(player, &command).expect("a bot's command is allowed");
    }
    (world, player)
});

/// Plays a few turns of a game that may be very odd.
pub fn play_on(world: &mut World, player: PlayerId) {
    let round = [Command::Fight { force: true }, Command::Explore { force: true }, Command::Wait];
    for command in round.iter().cycle().take(12) {
        let _ = world.view(player).forecast(command);
        let _ = world.act(player, command);
    }
}

/// Loading a pack takes a tenth of a second here, which is seldom worth spending on a syntax error.
pub fn mutate_toml(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let original = data[..size].to_vec();
    let mut mutated = size;
    for _ in 0..if seed.is_multiple_of(8) { 1 } else { 200 } {
        data[..size].copy_from_slice(&original);
        mutated = libfuzzer_sys::fuzzer_mutate(data, size, most);
        if toml::from_slice::<toml::Table>(&data[..mutated]).is_ok() {
            break;
        }
    }
    mutated
}
