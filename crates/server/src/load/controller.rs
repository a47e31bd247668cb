//! Spreads the bots over the dungeon, keeps a third of them fighting, and tells each what to press.
//!
//! It runs on the frame thread, where the views are, so its work counts as the server's.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use tickdelve_rules::schema::Skill;
use tickdelve_rules::{Id, Rng, Rules};
use tickdelve_sim::{Build, Command, PlayerId, Refusal, View, World};
use tickdelve_ui::Key;
use tickdelve_worldgen::{Dir, Place, Seed};
use tokio::sync::mpsc;

use super::SharedCounts;
use super::bot::{Instruction, Instructions, Pending};
use crate::shared_world::{FrameReport, Probe};

const PLAYERS_ON_A_FLOOR: usize = 6;
const FEWEST_FLOORS: usize = 50;
/// A walker turns once in this many steps, or at a wall.
const STEPS_BETWEEN_TURNS: usize = 12;
/// For a bot that is busy, whether it is in a fight is looked at only once in this many frames.
const FRAMES_BETWEEN_LOOKS: u32 = 6;

pub(super) struct Controller {
    places: Vec<Place>,
    level: u8,
    skills: Vec<(Id<Skill>, u8)>,
    states: HashMap<String, BotState>,
    rng: Rng,
    shared_counts: SharedCounts,
    /// In the last frame, and so far in this one.
    fighting: (usize, usize),
    /// They are sent once the frame is over, since each may have to wake the bots' thread.
    unsent: Vec<(InstructionSender, Instruction, Pending)>,
}

type InstructionSender = mpsc::UnboundedSender<(Instruction, Pending)>;

struct BotState {
    instructions: InstructionSender,
    /// The bot holds a copy until it has seen the answer to its cue.
    pending: Pending,
    place: Place,
    /// It is on one of the floors where foes are sent.
    is_fighter: bool,
    heading: Dir,
    idle_frames: u32,
    is_fighting: bool,
    is_over: bool,
}

impl Controller {
    pub(super) fn new(rules: &Rules, seed: &Seed, players: usize) -> Self {
        let floors = (players / PLAYERS_ON_A_FLOOR).max(FEWEST_FLOORS);
        let generated =
            rules.branches.ids().filter(|&id| rules[id].drawn.is_empty() && !rules[id].exile);
        let mut places: Vec<_> = generated.flat_map(|branch| Place::all(rules, branch)).collect();
        places.sort_by_key(|place| (rules[place.branch].one_way, place.depth(rules)));
        let places = places.into_iter();
        Self {
            places: places.take(floors).collect(),
            skills: rules
                .skills
                .ids()
                .map(|skill| (skill, rules.tuning.character.max_skill))
                .collect(),
            level: rules.tuning.character.max_level,
            states: HashMap::new(),
            rng: Rng::stream(seed.number(), "load"),
            shared_counts: SharedCounts::default(),
            fighting: (0, 0),
            unsent: Vec::new(),
        }
    }

    pub(super) fn add_bot(&mut self, name: String) -> Instructions {
        let ((instructions, receiver), floor) =
            (mpsc::unbounded_channel(), self.states.len() % self.places.len());
        let (place, is_fighter) = (self.places[floor], floor.is_multiple_of(3));
        let (pending, idle_frames, is_fighting, is_over) = Default::default();
        let state = BotState {
            instructions,
            pending,
            place,
            is_fighter,
            heading: Dir::N,
            idle_frames,
            is_fighting,
            is_over,
        };
        self.states.insert(name, state);
        receiver
    }

    pub(super) fn reporting_to(self, shared_counts: SharedCounts) -> Self {
        Self { shared_counts, ..self }
    }
}

impl Probe for Controller {
    fn frame(&mut self, report: &FrameReport) {
        for (bot, instruction, pending) in self.unsent.drain(..) {
            // The bots are stopped before the server is.
            let _ = bot.send((instruction, pending));
        }
        self.fighting.0 = take(&mut self.fighting.1);
        self.shared_counts.with(|counts| {
            counts.work.add(report.work);
            counts.lag.add_frames(report.longest_wait);
            counts.most_players = counts.most_players.max(report.players);
            counts.private_runs = report.runs;
            counts.floors += report.floors as u64;
            counts.in_combat += self.fighting.0 as u64;
        });
    }

    fn new_character(&mut self, name: &str, build: &mut Build) -> Option<Place> {
        let state = self.states.get_mut(name)?;
        (build.level, build.skills, state.is_over) = (self.level, self.skills.clone(), false);
        Some(state.place)
    }

    fn player(&mut self, name: &str, world: &mut World, player: PlayerId) {
        let needs_more = self.fighting.0 * 3 < self.states.len();
        let Some(state) = self.states.get_mut(name) else { return };
        self.fighting.1 += usize::from(state.is_fighting);
        state.idle_frames += 1;
        if Arc::strong_count(&state.pending) > 1 {
            return;
        }
        let view = world.view(player);
        if !view.is_ready() && !state.idle_frames.is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            return;
        }
        let is_calm = view.is_calm();
        state.is_fighting = !is_calm && view.outcome().is_none();
        // The auto-retaliator keeps a character in melee from ever being ready, but people press on.
        let is_due = view.is_ready() || !is_calm && state.idle_frames > view.frames_per_turn();
        if view.outcome().is_some() {
            if !std::mem::replace(&mut state.is_over, true) {
                self.unsent.push(state.addressed(Instruction::StartAgain));
            }
        } else if is_due {
            state.idle_frames = 0;
            let instruction = match (!is_calm).then(|| view.check(&Command::Fight { force: false }))
            {
                Some(Ok(())) => Instruction::Press { key: Key::Tab, is_timed: view.is_ready() },
                Some(Err(Refusal::Confirm(_))) => Instruction::PressAndConfirm(Key::Tab),
                _ => Instruction::Press {
                    key: state.next_step(view, &mut self.rng),
                    is_timed: view.is_ready(),
                },
            };
            self.unsent.push(state.addressed(instruction));
            if is_calm && state.is_fighter && needs_more {
                world.send_foe(player);
                self.fighting.0 += 1;
            }
        }
    }
}

impl BotState {
    fn addressed(&self, instruction: Instruction) -> (InstructionSender, Instruction, Pending) {
        (self.instructions.clone(), instruction, self.pending.clone())
    }

    fn next_step(&mut self, view: View<'_>, rng: &mut Rng) -> Key {
        let first =
            if rng.index(STEPS_BETWEEN_TURNS) == 0 { rng.index(8) } else { self.heading as usize };
        let turn = [1, 3, 5, 7][rng.index(4)];
        let mut dirs = (0..8).map(|tries| Dir::ALL[(first + tries * turn) % 8]);
        let Some(dir) = dirs.find(|&dir| view.check(&Command::step(dir)).is_ok()) else {
            return Key::Char('.');
        };
        self.heading = dir;
        Key::Pad(dir)
    }
}
