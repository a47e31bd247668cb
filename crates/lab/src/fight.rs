//! Who wins, this build or this monster?

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tickdelve_bot::{Bot, BotKind};
use tickdelve_rules::schema::{Ability, MonsterKind};
use tickdelve_rules::{Aut, Id};
use tickdelve_sim::{Arena, Awareness, Build, BuildError, Command, PlayerId, Side};

use crate::{Lab, Share};

/// A fight that lasts this many rounds is a draw.
const LONGEST_FIGHT: u32 = 1000;
/// As many as fit on one side of the room.
pub const MOST_MONSTERS: usize = 15;

pub(crate) const RING: &str = "
    ##########
    #........#
    #........#
    #...AB...#
    #........#
    #........#
    ##########";

/// Who faces the monster.
pub enum Fighter {
    Character(Build),
    Monster(Id<MonsterKind>),
}

/// How a character fights.
#[derive(Clone, Copy, Debug)]
pub enum Policy {
    /// It only attacks, and uses nothing from its pack.
    Swing,
    /// The same, with one of the moves for its attack.
    Move(Id<Ability>),
    Bot(BotKind),
}

/// From the champion's side.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Record {
    pub trials: u64,
    pub wins: u64,
    pub draws: u64,
    /// How many were won, and how many lost, in each number of rounds.
    #[serde(skip)]
    pub(crate) lengths: BTreeMap<u32, (u64, u64)>,
}

impl Lab {
    pub fn fight(
        &self,
        fighter: &Fighter,
        policy: Policy,
        monsters: &[Id<MonsterKind>],
        trials: u64,
    ) -> Result<Record, BuildError> {
        // Of two monsters, the one that came first acts first, so they take turns at it.
        let rings = [
            self.fight_arena(fighter, monsters, false)?,
            self.fight_arena(fighter, monsters, true)?,
        ];
        let trial = |record: &mut Record, number: u64| {
            let (mut arena, player) = rings[(number % 2) as usize].clone();
            arena.reseed(self.trial_seed(number));
            let ((champion_stands, monster_stands), rounds) =
                play_fight(&mut arena, player, policy, self.trial_seed(number));
            let ended = record.lengths.entry(rounds).or_default();
            ended.0 += u64::from(champion_stands && !monster_stands);
            ended.1 += u64::from(monster_stands && !champion_stands);
            record.trials += 1;
            record.wins += u64::from(champion_stands && !monster_stands);
            record.draws += u64::from(champion_stands == monster_stands);
        };
        let merge = |mut sum: Record, more: Record| {
            for (rounds, (won, lost)) in more.lengths {
                let ended = sum.lengths.entry(rounds).or_default();
                *ended = (ended.0 + won, ended.1 + lost);
            }
            Record {
                trials: sum.trials + more.trials,
                wins: sum.wins + more.wins,
                draws: sum.draws + more.draws,
                ..sum
            }
        };
        Ok(self.sum(trials, trial, merge))
    }

    /// One such fight, for an experiment in which no two are alike.
    pub(crate) fn wins_once(
        &self,
        fighter: &Fighter,
        monster: Id<MonsterKind>,
        seed: u64,
    ) -> Result<bool, BuildError> {
        let (mut arena, player) = self.fight_arena(fighter, &[monster], false)?;
        arena.reseed(seed);
        Ok(play_fight(&mut arena, player, Policy::Swing, seed).0 == (true, false))
    }

    pub(crate) fn fight_arena(
        &self,
        fighter: &Fighter,
        monsters: &[Id<MonsterKind>],
        monster_first: bool,
    ) -> Result<(Arena, Option<PlayerId>), BuildError> {
        let mut arena = Arena::new(self.rules.clone(), self.seed.clone(), RING);
        let (own_corner, other_corner) = (arena.mark('A'), arena.mark('B'));
        let mut places =
            Vec::from_iter(other_corner.within(2).filter(|pos| pos.x >= other_corner.x));
        places.sort_by_key(|pos| pos.distance_squared(other_corner));
        let mut entrants = Vec::from_iter(
            monsters.iter().zip(places).map(|(&kind, pos)| (kind, pos, Side::Dungeon)),
        );
        let player = match fighter {
            Fighter::Character(build) => Some(arena.add_player(build, own_corner)?),
            Fighter::Monster(kind) => {
                entrants.insert(
                    if monster_first { entrants.len() } else { 0 },
                    (*kind, own_corner, Side::Players),
                );
                None
            }
        };
        for (kind, pos, side) in entrants {
            arena.add_monster(kind, pos, side, Awareness::Hunting);
        }
        Ok((arena, player))
    }
}

/// Whether the champion, and whether the monster, is left standing, and after how many rounds.
fn play_fight(
    arena: &mut Arena,
    player: Option<PlayerId>,
    policy: Policy,
    seed: u64,
) -> ((bool, bool), u32) {
    let mut bot = if let Policy::Bot(kind) = policy { Some(Bot::new(kind, seed)) } else { None };
    for rounds in 0..LONGEST_FIGHT {
        let standing = (arena.has_survivors(Side::Players), arena.has_survivors(Side::Dungeon));
        if standing != (true, true) {
            return (standing, rounds);
        }
        let attacks = |player| {
            let view = arena.world.view(player);
            let chosen = match policy {
                Policy::Move(id) => Some(Command::ability(view.rules(), id, None).forced()),
                _ => bot.as_mut().map(|bot| bot.decide(view)),
            };
            chosen
                .into_iter()
                .chain([Command::Fight { force: true }])
                .any(|command| arena.world.act(player, &command).is_ok())
        };
        if !player.is_some_and(attacks) {
            arena.pass(Aut::TURN);
        }
    }
    ((true, true), LONGEST_FIGHT)
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |count| Share { count, of: self.trials };
        writeln!(f, "Fights {:>6}", self.trials)?;
        writeln!(f, "Wins   {}", share(self.wins))?;
        writeln!(f, "Draws  {}", share(self.draws))?;
        write!(f, "Losses {}", share(self.trials - self.wins - self.draws))
    }
}
