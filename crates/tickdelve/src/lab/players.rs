//! Who plays the games of `lab runs` and `lab compare`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use tickdelve_bot::BotKind;
use tickdelve_lab::Shard;
use tickdelve_lab::runs::{Question, all_starts, recommended, with_every_god};
use tickdelve_rules::Rules;

use crate::flags::{CHARACTER_FLAGS, CharacterFlags};

#[derive(Args)]
pub(super) struct Players {
    /// Who plays
    #[arg(long, value_enum, default_value_t = Bot::Careful)]
    bot: Bot,
    /// Take every recommended species and background in turn
    #[arg(long, conflicts_with_all = CHARACTER_FLAGS)]
    recommended: bool,
    /// Take every species with every background that is open to it, in turn
    #[arg(long, conflicts_with_all = CHARACTER_FLAGS, conflicts_with = "recommended")]
    all_starts: bool,
    /// Take each start with every god that would have it, in turn
    #[arg(long, conflicts_with = "god")]
    all_gods: bool,
    #[command(flatten)]
    character: CharacterFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Bot {
    /// Steps at random, for at most 5,000 actions
    Wander,
    /// Explores and attacks
    Reckless,
    /// Also retreats, and uses corridors, consumables, spells, gods and better gear
    Careful,
}

impl Players {
    pub(super) fn question(&self, rules: &Rules, games: u64) -> Result<Question> {
        let bot = match self.bot {
            Bot::Wander => BotKind::Wander,
            Bot::Reckless => BotKind::Reckless,
            Bot::Careful => BotKind::Careful,
        };
        let mut starts = if self.recommended {
            recommended(rules)
        } else if self.all_starts {
            all_starts(rules)
        } else {
            vec![self.character.build(rules)?]
        };
        ensure!(!starts.is_empty(), "no species recommends a background");
        if self.all_gods {
            starts = with_every_god(rules, &starts);
            ensure!(!starts.is_empty(), "no god would have this character");
        }
        Ok(Question { bot, starts, games, shard: Shard::WHOLE, record: None, soak: false })
    }
}
