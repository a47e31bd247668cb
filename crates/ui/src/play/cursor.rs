//! The cursor on the map: for looking, for the map of the floor, and for aiming.

use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::{Command, Creature, View};
use tickdelve_worldgen::{Pos, StairKind};

use crate::describe::character::{behaviour, status_labels};
use crate::describe::forecast::{self, Preview};
use crate::describe::item::item_notes;
use crate::describe::marks::{next_exclusion, own_marks};
use crate::describe::surroundings;
use crate::dialog::Choice;
use crate::dialog::page::GamePage;
use crate::key::Key;
use crate::screen::{ActionForecast, KeyHint, Prompt};
use crate::settings::Keymap;
use crate::settings::action::Action;
use crate::text::{Ink, Text, faint, joined, plain, strong, tint};

/// How far a running key moves it.
const LEAP: i32 = 6;

#[derive(PartialEq)]
pub(super) enum Purpose {
    Look,
    Map,
    Aim(Command),
}

pub(super) struct Cursor {
    pub(super) purpose: Purpose,
    pub(super) pos: Pos,
}

/// The target of a command that has one.
pub(super) fn target_of(command: &mut Command) -> Option<&mut Option<Pos>> {
    match command {
        Command::Fire { target, .. }
        | Command::Use { target, .. }
        | Command::Cast { target, .. }
        | Command::Ability { target, .. } => Some(target),
        _ => None,
    }
}

pub(super) fn aimed(command: &Command, at: Option<Pos>) -> Command {
    let mut command = command.clone();
    if let Some(target) = target_of(&mut command) {
        *target = at;
    }
    command
}

impl Cursor {
    /// It starts on the nearest foe, and when aiming on the nearest that would be hit.
    pub(super) fn new(view: View<'_>, purpose: Purpose) -> Self {
        let misses = |foe: &Creature<'_>| match &purpose {
            Purpose::Aim(command) => !view
                .trajectory(&aimed(command, Some(foe.pos())))
                .is_ok_and(|shot| shot.area.contains(&foe.pos())),
            _ => false,
        };
        let foe = view.foes().min_by_key(|foe| (misses(foe), foe.distance(), foe.hp()));
        let pos = foe.filter(|_| purpose != Purpose::Map).map_or(view.pos(), Creature::pos);
        Self { purpose, pos }
    }

    /// Aiming sends its command; the others travel.
    pub(super) fn command(&self) -> Command {
        match &self.purpose {
            Purpose::Aim(command) => aimed(command, Some(self.pos)),
            _ => Command::Travel { to: self.pos },
        }
    }

    pub(super) fn press(&mut self, view: View<'_>, keys: &Keymap, key: Key) -> Option<Choice> {
        let aiming = matches!(self.purpose, Purpose::Aim(_));
        match (key, keys.action(key)) {
            (_, Some(Action::Move(dir))) => self.shift(view, dir.delta(), 1),
            (_, Some(Action::Run(dir))) => self.shift(view, dir.delta(), LEAP),
            (Key::Enter | Key::Char('.' | '5'), _) => return Some(Choice::Send(self.command())),
            (_, Some(Action::Fire | Action::Cast)) if aiming => {
                return Some(Choice::Send(self.command()));
            }
            (Key::Char('e'), _) if !aiming => {
                return Some(Choice::Adjust(next_exclusion(view, self.pos)));
            }
            (Key::Char('"'), _) if !aiming => {
                return Some(Choice::Open(GamePage::Note(Some(self.pos)).into()));
            }
            (Key::Char('v' | '?'), _) => {
                return Some(Choice::Open(GamePage::Cell(self.pos).into()));
            }
            (Key::Char('+' | '=' | ' ') | Key::Tab, _) => self.cycle(self.sights(view), false),
            (Key::Char('-'), _) => self.cycle(self.sights(view), true),
            (_, Some(way @ (Action::Descend | Action::Ascend))) if !aiming => {
                let stairs = view.stairs().iter();
                let stairs = stairs.filter(|stair| {
                    matches!(stair.way, StairKind::Up | StairKind::Back) == (way == Action::Ascend)
                });
                self.cycle(stairs.map(|stair| stair.pos).collect(), false);
            }
            _ => {}
        }
        None
    }

    fn shift(&mut self, view: View<'_>, (dx, dy): (i32, i32), cells: i32) {
        let (to, map) = (self.pos.offset(dx * cells, dy * cells), view.map());
        let within = |place: i16, length: u8| i32::from(place).min(i32::from(length) - 1).max(0);
        self.pos = Pos::new(within(to.x, map.width), within(to.y, map.height));
    }

    /// What cycling stops at: creatures first, and the nearest first.
    fn sights(&self, view: View<'_>) -> Vec<Pos> {
        let mut sights: Vec<Pos> = match self.purpose {
            Purpose::Aim(_) => view.foes().map(Creature::pos).collect(),
            _ => {
                let things = view
                    .piles()
                    .chain(view.stairs().iter().map(|stair| stair.pos))
                    .chain(view.landmarks().iter().copied());
                let things =
                    things.filter(|&pos| self.purpose == Purpose::Map || view.in_sight(pos));
                view.creatures().map(Creature::pos).chain(things).collect()
            }
        };
        sights.sort_by_key(|&pos| (view.creature_at(pos).is_none(), pos.distance(view.pos()), pos));
        sights.dedup();
        sights
    }

    fn cycle(&mut self, mut stops: Vec<Pos>, backwards: bool) {
        if backwards {
            stops.reverse();
        }
        let next = stops.iter().skip_while(|&&pos| pos != self.pos).nth(1);
        self.pos = *next.or(stops.first()).unwrap_or(&self.pos);
    }

    /// The cells that a shot would cross or catch.
    pub(super) fn path(&self, view: View<'_>) -> Vec<Pos> {
        let shot = view.trajectory(&self.command()).unwrap_or_default();
        [shot.path, shot.area].concat()
    }

    /// What the aimed action would cost, if this is aiming.
    pub(super) fn preview(&self, view: View<'_>) -> Option<Preview> {
        let Purpose::Aim(_) = self.purpose else { return None };
        let command = self.command();
        Preview::of(view, forecast::verb(view, &command), command, None)
    }

    /// What is shown in place of the timeline.
    pub(super) fn prompt(&self, view: View<'_>) -> Prompt {
        let is_aiming = matches!(self.purpose, Purpose::Aim(_));
        let keys = [
            (Key::Enter, if is_aiming { "fire" } else { "travel" }),
            (Key::Char('+'), "next"),
            (Key::Char('v'), "describe"),
            (Key::Char('e'), if is_aiming { "" } else { "keep out" }),
            (Key::Char('"'), if is_aiming { "" } else { "note" }),
            (Key::Esc, "back"),
        ];
        let refusal = if is_aiming { view.trajectory(&self.command()).err() } else { None };
        Prompt::Cursor {
            is_aiming,
            is_on_floor_map: self.purpose == Purpose::Map,
            caption: self.caption(view),
            refusal: refusal.map(|refusal| refusal.to_string()),
            keys: keys
                .into_iter()
                .filter(|key| !key.1.is_empty())
                .map(|(key, label)| KeyHint::new(key, label))
                .collect(),
        }
    }

    /// All that it shows, for one who cannot see it.
    pub(super) fn spoken_text(&self, view: View<'_>) -> String {
        let (command, place) = (self.command(), surroundings::direction(view.pos(), self.pos));
        let (verb, action_forecast) = match self.purpose {
            Purpose::Aim(_) => (
                "fires",
                ActionForecast::of(view, forecast::verb(view, &command), &command)
                    .map(|action_forecast| action_forecast.line()),
            ),
            _ => ("travels", None),
        };
        let about = joined(
            [self.caption(view), plain(place).into()].into_iter().chain(action_forecast),
            ", ",
        );
        format!("{about}. Enter {verb}, plus is the next, v describes.")
    }

    fn caption(&self, view: View<'_>) -> Text {
        let rules = view.rules();
        if view.sensed().any(|pos| pos == self.pos) {
            return tint("You sense a foe here.", Ink::Warning).into();
        }
        let Some(terrain) = view.terrain_at(self.pos) else {
            return faint("You have not seen this place.").into();
        };
        let creature = view.creature_at(self.pos).map(|creature| {
            let missed = matches!(self.purpose, Purpose::Aim(_))
                && view
                    .trajectory(&self.command())
                    .is_ok_and(|shot| !shot.area.contains(&self.pos));
            let health = format!(" {}/{}, ", creature.hp(), creature.max_hp());
            let state = if missed { tint("no clear shot", Ink::Bad) } else { behaviour(creature) };
            let head = strong(capitalised(creature.noun())) + plain(health) + state;
            joined([head].into_iter().chain(status_labels(view, creature)), ", ")
        });
        let you = (self.pos == view.pos()).then(|| strong("You").into());
        let items = view.pile(self.pos).map(|item| match item_notes(view, &item) {
            notes if !notes.is_empty() => plain(item.name()) + faint(format!(" ({notes})")),
            _ => plain(item.name()).into(),
        });
        let cloud = view.cloud_at(self.pos).map(|id| {
            tint(format!("a cloud of {}", rules[id].name), Ink::Content(rules[id].colour)).into()
        });
        let aura = view.aura_at(self.pos).filter(|_| creature.is_none());
        let aura = aura.map(|aura| {
            tint(format!("aura: {}", rules[aura.status].name), Ink::Content(aura.colour)).into()
        });
        let memory = if view.in_sight(self.pos) { "" } else { " (remembered)" };
        let onward = view.depth_below(self.pos).map(|depth| format!(" (to depth {depth})"));
        let ground =
            faint(format!("{}{}{memory}", rules[terrain].name, onward.unwrap_or_default()));
        joined(
            creature
                .into_iter()
                .chain(you)
                .chain(cloud)
                .chain([joined(items, ", "), ground.into()])
                .chain(aura)
                .chain(own_marks(view, self.pos)),
            " · ",
        )
    }
}
