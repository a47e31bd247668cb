//! The best solution of a puzzle, by trying everything that a player could do, the cheapest first.
//!
//! It tries each step, each attack, a plain wait, the wait for the next deadline, closing doors,
//! picking up, dropping when burdened, and wielding and using each item, spell and ability. What needs a target
//! is aimed at each creature in view, and at each cell beside the player.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tickdelve_rules::schema::{Aim, Measure, Need, Scenario, Usage};
use tickdelve_rules::{Id, Rules};
use tickdelve_sim::{Build, BuildError, Command, Outcome, PlayerId, View, World};
use tickdelve_worldgen::{Dir, Pos};

use crate::Lab;

pub const MOST_POSITIONS: usize = 100_000;
/// For pressing Tab, and for waiting out a helpless spell.
const MOST_REPEATS: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("a sprint has luck, so it has no best solution; try `lab runs --scenario`")]
    HasLuck,
    #[error("it has no solution: all {0} positions have been tried")]
    Unsolvable(usize),
    #[error(
        "the search stopped at its limit of {0} positions, with no answer; make the room smaller or the kit plainer, or give it a `limit`"
    )]
    TooLarge(usize),
}

#[derive(Debug, Serialize)]
pub struct Solution {
    pub par: u64,
    pub counts: Measure,
    pub commands: Vec<Command>,
    pub positions: usize,
    /// What the puzzle itself gives as its par.
    pub stated_par: Option<u32>,
    pub is_solved_by_tab: bool,
    /// One for each of its `needs` that can be done without.
    pub short_cuts: Vec<ShortCut>,
}

#[derive(Debug, Serialize)]
pub struct ShortCut {
    /// The place in `needs`, counted from 1.
    pub need: usize,
    pub commands: Vec<Command>,
}

impl Lab {
    pub fn solve(&self, id: Id<Scenario>, most_positions: usize) -> Result<Solution, SolveError> {
        let (rules, scenario) = (&*self.rules, &self.rules[id]);
        if scenario.has_luck() {
            return Err(SolveError::HasLuck);
        }
        let (start, player) = World::solo(
            self.rules.clone(),
            0.into(),
            &Build::standard(rules).in_scenario(rules, id),
        )?;
        let mut search =
            Search { start: &start, player, scenario, banned: None, most_positions, positions: 0 };
        let (par, commands) =
            search.run(u64::MAX)?.ok_or(SolveError::Unsolvable(search.positions))?;
        let (mut positions, mut short_cuts) = (search.positions, Vec::new());
        for (&need, number) in scenario.needs.iter().zip(1..) {
            let mut start = start.clone();
            if let Need::Terrain(terrain) = need {
                start.remove_terrain(player, terrain);
            }
            let mut search = Search { start: &start, banned: Some(need), positions: 0, ..search };
            short_cuts.extend(
                search
                    .run(scenario.limit.map_or(par, u64::from))?
                    .map(|(_, commands)| ShortCut { need: number, commands }),
            );
            positions += search.positions;
        }
        let is_solved_by_tab = is_solved_by_tab(start, player);
        Ok(Solution {
            par,
            counts: scenario.counts,
            commands,
            positions,
            stated_par: scenario.par,
            is_solved_by_tab,
            short_cuts,
        })
    }
}

fn is_solved_by_tab(mut world: World, player: PlayerId) -> bool {
    for _ in 0..MOST_REPEATS {
        if !play(&mut world, player, &Command::Fight { force: true }) {
            break;
        }
    }
    world.view(player).outcome() == Some(Outcome::Won)
}

/// The command, and all that follows from it unasked. False if it was refused.
fn play(world: &mut World, player: PlayerId, command: &Command) -> bool {
    let is_played = world.act(player, command).is_ok();
    for _ in 0..MOST_REPEATS {
        if !is_played
            || !world.view(player).is_busy()
            || world.act(player, &Command::Continue).is_err()
        {
            break;
        }
    }
    is_played
}

#[derive(Clone, Copy)]
struct Search<'a> {
    start: &'a World,
    player: PlayerId,
    scenario: &'a Scenario,
    banned: Option<Need>,
    most_positions: usize,
    positions: usize,
}

impl Search<'_> {
    /// The least that a win can take, if that is at most `bound`, and its commands.
    fn run(&mut self, bound: u64) -> Result<Option<(u64, Vec<Command>)>, SolveError> {
        // A world is large, so a position is kept as the way to it, and played again when its turn comes.
        let mut ways: Vec<(usize, Command)> = vec![(0, Command::Stop)];
        let mut least = FxHashMap::from_iter([(self.start.position(self.player), 0)]);
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0))]);
        let mut best: Option<(u64, usize)> = None;
        while let Some(Reverse((cost, _, way))) = queue.pop() {
            if cost >= best.map_or(bound, |best| best.0) {
                break;
            }
            self.positions += 1;
            if self.positions > self.most_positions {
                return Err(SolveError::TooLarge(self.most_positions));
            }
            let mut world = self.start.clone();
            for command in commands_to(&ways, way) {
                play(&mut world, self.player, &command);
            }
            for command in self.commands(world.view(self.player)) {
                let mut next = world.clone();
                if !play(&mut next, self.player, &command) {
                    continue;
                }
                let view = next.view(self.player);
                let cost = view.totals().in_measure(self.scenario.counts);
                match view.outcome() {
                    _ if cost > bound || best.is_some_and(|best| cost >= best.0) => continue,
                    Some(Outcome::Won) => best = Some((cost, ways.len())),
                    Some(_) => continue,
                    None => {
                        let known = least.entry(self.key(&next)).or_insert(u64::MAX);
                        if cost >= *known {
                            continue;
                        }
                        *known = cost;
                        queue.push(Reverse((cost, view.totals().actions, ways.len())));
                    }
                }
                ways.push((way, command));
            }
        }
        Ok(best.map(|(cost, way)| (cost, commands_to(&ways, way))))
    }

    /// Where the goal is to last, time itself is part of a position.
    fn key(&self, world: &World) -> u64 {
        let is_timed = matches!(self.scenario.goal, tickdelve_rules::schema::Goal::Survive(_));
        world.position(self.player).wrapping_add(if is_timed {
            world.view(self.player).totals().aut
        } else {
            0
        })
    }

    /// Each is forced only if it has to be.
    fn commands(&self, view: View<'_>) -> impl Iterator<Item = Command> {
        let allowed = candidates(view)
            .into_iter()
            .filter(move |command| self.banned.is_none_or(|need| !self.uses(view, command, need)));
        allowed.filter_map(move |command| match view.check(&command) {
            Ok(()) => Some(command),
            Err(tickdelve_sim::Refusal::Confirm(_)) => Some(command.forced()),
            Err(_) => None,
        })
    }

    fn uses(&self, view: View<'_>, command: &Command, need: Need) -> bool {
        let rules: &Rules = view.rules();
        match (need, command) {
            (Need::Step, Command::Move { .. })
            | (Need::Wait, Command::Wait | Command::WaitFor(_))
            | (Need::Attack, Command::Attack { .. })
            | (Need::Fire, Command::Fire { .. })
            | (Need::Close, Command::Close { .. })
            | (Need::Equip, Command::Equip { .. } | Command::Unequip { .. })
            | (Need::Drop, Command::Drop { .. })
            | (Need::PickUp, Command::PickUp { .. }) => true,
            (Need::Ability(banned), Command::Ability { id, .. }) => rules.key(banned) == id,
            (Need::Spell(banned), Command::Cast { spell, .. }) => rules.key(banned) == spell,
            (
                Need::Item(banned),
                &(Command::Use { item, .. }
                | Command::Equip { item, .. }
                | Command::Fire { item: Some(item), .. }),
            ) => view.held(item).is_some_and(|held| held.item.kind == Some(banned)),
            (Need::Cell(mark), Command::Move { dir, .. }) => self
                .scenario
                .cells(0)
                .any(|(x, y, symbol)| symbol == mark && Pos::new(x, y) == view.pos() + *dir),
            _ => false,
        }
    }
}

fn commands_to(ways: &[(usize, Command)], mut way: usize) -> Vec<Command> {
    let mut commands = Vec::new();
    while way != 0 {
        commands.push(ways[way].1.clone());
        way = ways[way].0;
    }
    commands.reverse();
    commands
}

fn candidates(view: View<'_>) -> Vec<Command> {
    let (rules, foes) = (view.rules(), Vec::from_iter(view.foes().map(|foe| foe.pos())));
    let beside = view.pos().neighbours().filter(|&pos| {
        view.creature_at(pos).is_none() && view.terrain_at(pos).is_some_and(|id| !rules[id].solid)
    });
    let cells =
        Vec::from_iter(view.creatures().map(|creature| creature.pos()).chain(beside).map(Some));
    let targets = |usage: &Usage| match usage.aim {
        Aim::Weapon => foes.iter().copied().map(Some).collect(),
        Aim::Bolt | Aim::Beam | Aim::Smite => cells.clone(),
        Aim::User | Aim::Around | Aim::Foes | Aim::Friends | Aim::Party | Aim::AnyFoe => vec![None],
    };
    let mut commands =
        Vec::from_iter(foes.iter().map(|&target| Command::Attack { target, force: false }));
    commands.extend(
        Dir::ALL.into_iter().filter(|&dir| !foes.contains(&(view.pos() + dir))).map(Command::step),
    );
    commands.extend([
        Command::Wait,
        Command::PickUp { index: None },
        Command::Pray { force: false },
    ]);
    commands.extend(view.next_deadline().and_then(|deadline| view.wait_until(deadline)));
    commands.extend(Dir::ALL.map(|dir| Command::Close { dir: Some(dir) }));
    if view.stairs().iter().any(|stair| stair.pos == view.pos()) {
        commands.push(Command::Descend);
    }
    for id in view.moves().iter().copied().chain(view.abilities().map(|ability| ability.0)) {
        commands.extend(
            targets(&rules[id].usage).into_iter().map(|target| Command::ability(rules, id, target)),
        );
    }
    for &id in view.spells() {
        commands.extend(targets(&rules[id].usage).into_iter().map(|target| Command::Cast {
            spell: rules.key(id).to_owned(),
            target,
            force: false,
        }));
    }
    if view.missile_strike(None).is_some() {
        commands
            .extend(foes.iter().map(|&target| Command::Fire { item: None, target: Some(target) }));
    }
    for held in view.inventory() {
        let item = held.letter;
        let uses = held.item.usage().map(targets).unwrap_or_default();
        commands.extend(uses.into_iter().map(|target| Command::Use {
            item,
            target,
            on: None,
            force: false,
        }));
        if held.item.usage().is_some_and(Usage::works_on_item) {
            commands.extend(view.inventory().map(|other| Command::Use {
                item,
                target: None,
                on: Some(other.letter),
                force: false,
            }));
        }
        if view.missile_strike(Some(item)).is_some() {
            commands.extend(
                foes.iter().map(|&target| Command::Fire { item: Some(item), target: Some(target) }),
            );
        }
        commands.push(if held.slot.is_some() {
            Command::Unequip { item }
        } else {
            Command::Equip { item, replace: None }
        });
        if view.burden() > 0 {
            commands.push(Command::Drop { item, count: None });
        }
        if view.absorbs() {
            commands.push(Command::Absorb { items: vec![item], floor: Vec::new(), force: false });
        }
    }
    commands
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |f: &mut fmt::Formatter<'_>, commands: &[Command]| {
            commands.iter().try_for_each(|command| {
                write!(f, "\n  {}", serde_json::to_string(command).unwrap_or_default())
            })
        };
        write!(
            f,
            "The par is {} ({}), from {} positions.",
            self.par,
            self.counts.amount(self.par),
            self.positions
        )?;
        if let Some(stated) = self.stated_par.filter(|&stated| u64::from(stated) != self.par) {
            write!(f, " The puzzle says {stated}, which is wrong.")?;
        }
        list(f, &self.commands)?;
        write!(
            f,
            "\nTab alone {}.",
            if self.is_solved_by_tab { "solves it" } else { "does not solve it" }
        )?;
        for ShortCut { need, commands } in &self.short_cuts {
            write!(f, "\nIt can be solved without number {need} of its `needs`:")?;
            list(f, commands)?;
        }
        Ok(())
    }
}
