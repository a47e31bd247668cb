//! Who plays the games of `lab runs`, `lab compare` and `lab forecast`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use tickdelve_bot::{BotKind, MeterStyle};
use tickdelve_lab::Shard;
use tickdelve_lab::runs::{Clock, Parameters, Starts};
use tickdelve_rules::Rules;

use crate::flags::{CHARACTER_FLAGS, CharacterFlags};
use crate::output;

#[derive(Args)]
pub(super) struct Players {
    /// Who plays
    #[arg(long, value_enum, default_value_t = Bot::Careful)]
    bot: Bot,
    /// Where the bot keeps a meter that it fills by absorbing [default: high for casters, else swing]
    #[arg(long, value_enum)]
    style: Option<MeterFlag>,
    /// Which clock the games run on
    #[arg(long, value_enum, default_value_t = ClockFlag::Turn)]
    clock: ClockFlag,
    /// Play each game as a party of this many, in a shared world on the frame clock
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    party: u8,
    #[command(flatten)]
    characters: Characters,
    #[command(flatten)]
    mode: crate::flags::ModeFlags,
}

#[derive(Args)]
pub(super) struct Characters {
    /// Share the games evenly among the species, each with the backgrounds that it recommends
    #[arg(long, conflicts_with_all = CHARACTER_FLAGS)]
    recommended: bool,
    /// Share the games evenly among the species, each with every background open to it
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
    /// Also looks ahead when a fight is dangerous
    Expert,
    /// Fights as the expert does, but dives, to win in few actions
    Speedrun,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MeterFlag {
    /// As full as it can
    High,
    /// Nearly empty
    Low,
    /// It fills up between fights, and spends freely in them
    Swing,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ClockFlag {
    /// Turn-based, as alone at home
    Turn,
    /// Real time, as on a server, but as fast as it can be worked out
    Frame,
}

impl Characters {
    /// Takes the recommended starts if no flag says who plays.
    pub(super) fn starts_or_recommended(&self, rules: &Rules) -> Result<Starts> {
        self.starts(rules, !self.all_starts && !self.character.is_given())
    }

    fn starts(&self, rules: &Rules, recommended: bool) -> Result<Starts> {
        let mut starts = if recommended {
            Starts::recommended(rules)
        } else if self.all_starts {
            Starts::all(rules)
        } else {
            Starts::one(self.character.build(rules)?)
        };
        ensure!(!starts.is_empty(), "no species recommends a background");
        if self.all_gods {
            starts = starts.with_every_god(rules);
            ensure!(starts.has_gods(), "no god would have this character");
        }
        Ok(starts)
    }
}

impl Players {
    pub(super) fn parameters(&self, rules: &Rules, games: u64) -> Result<Parameters> {
        let bot = match self.bot {
            Bot::Wander => BotKind::Wander,
            Bot::Reckless => BotKind::Reckless,
            Bot::Careful => BotKind::Careful,
            Bot::Expert => BotKind::Expert,
            Bot::Speedrun => BotKind::Speedrun,
        };
        let starts = self.characters.starts(rules, self.characters.recommended)?;
        let starts =
            starts.try_map(|build| self.mode.apply(rules, build, self.names_characters()))?;
        ensure!(
            self.party == 1 || !self.mode.is_given(),
            "a party plays in the shared world, which has no scenario or challenge"
        );
        let largest = rules.tuning.shared.largest_party;
        ensure!(self.party <= largest, "a party has at most {largest} members");
        let clock = if self.clock == ClockFlag::Frame || self.party > 1 {
            Clock::Frame { party: self.party }
        } else {
            Clock::Turn
        };
        let style = self.style.map(|flag| match flag {
            MeterFlag::High => MeterStyle::High,
            MeterFlag::Low => MeterStyle::Low,
            MeterFlag::Swing => MeterStyle::Swing,
        });
        Ok(Parameters {
            style,
            bot,
            starts,
            games,
            shard: Shard::WHOLE,
            record: None,
            soak: false,
            clock,
            watched: rules.pack_entries().to_vec(),
        })
    }

    /// Whether a flag says who plays.
    pub(super) fn names_characters(&self) -> bool {
        let Characters { recommended, all_starts, all_gods, character } = &self.characters;
        *recommended || *all_starts || *all_gods || character.is_given()
    }

    /// Says which of the characters that were asked for get no game.
    pub(super) fn note_gaps(&self, parameters: &Parameters, rules: &Rules) {
        let (starts, games) = (&parameters.starts, parameters.games);
        let turns = Vec::from_iter(starts.species());
        let first = &turns[..turns.len().min(games.try_into().unwrap_or(usize::MAX))];
        let left_out = rules.species.ids().filter(|id| !first.contains(id));
        let left_out = Vec::from_iter(left_out.map(|id| rules.key(id)));
        if (self.characters.recommended || self.characters.all_starts) && !left_out.is_empty() {
            output::note(format_args!("These species got no game: {}.", left_out.join(", ")));
        }
        let needed = starts.games_to_play_all();
        if games < needed {
            output::note(format_args!(
                "This is a sample of the starts. --games {needed} plays them all."
            ));
        }
    }
}
