//! From keys and clicks on the main screen to commands.

use ratatui::layout::Position;
use tickdelve_rules::schema::UseVerb;
use tickdelve_sim::{Command, Refusal, View};
use tickdelve_worldgen::{Pos, StairKind};

use super::Play;
use super::cursor::{Cursor, Purpose, aimed, target_of};
use super::question::{Question, Reply};
use crate::dialog::Choice;
use crate::paint::ink;
use crate::settings::action::Action;
use crate::settings::hotkeys;
use crate::topics::{Errand, GameTopic, Topic, doors};
use crate::{Input, Key, Request, Settings};

impl Play {
    pub(crate) fn note_input(&mut self, input: &Input) {
        self.last_key = if let Input::Key(key) = *input { Some(key) } else { None };
    }

    pub(crate) fn handle(
        &mut self,
        view: View<'_>,
        settings: &Settings,
        input: Input,
    ) -> Option<Choice> {
        let keys = &settings.keys;
        if view.outcome().is_some() {
            return Some(Choice::Open(GameTopic::End.into()));
        }
        if let Some(mut question) = self.question.take() {
            match question.reply(&input) {
                Reply::Yes => return Some(self.send(question.command.forced())),
                Reply::Undecided => {
                    self.question = Some(question);
                    return None;
                }
                Reply::Other => {}
            }
        }
        match (input, &mut self.cursor) {
            (Input::Key(Key::Esc), None) if view.is_busy() => {
                Some(Choice::Ask(Request::Command(Command::Stop)))
            }
            (Input::Key(Key::Esc), cursor) => {
                *cursor = None;
                None
            }
            (Input::Key(key), Some(cursor)) => cursor.press(view, keys, key),
            (Input::Key(key), None) => {
                keys.action(key).map(Choice::Do).or_else(|| self.hotkey(view, settings, key))
            }
            (Input::Click(at), _) => self.click(view, at),
            (Input::RightClick(at), _) => {
                Some(Choice::Open(GameTopic::Cell(self.pointed_at(at)?).into()))
            }
            (Input::Wheel(..0), None) => Some(Choice::Do(Action::Log)),
            (Input::Wheel(_) | Input::Resize | Input::Paste(_) | Input::Late, _) => None,
        }
    }

    /// Carries out a choice that concerns the game, and returns any that follows from it.
    pub(crate) fn follow(&mut self, view: View<'_>, choice: Choice) -> Option<Choice> {
        self.cursor = None;
        match choice {
            Choice::Do(action) => self.act(view, action),
            Choice::Send(command) => self.attempt(view, command),
            Choice::Aim(command) => self.aim(view, command),
            Choice::ShowOnMap(pos) => self.point(Cursor { purpose: Purpose::Map, pos }),
            _ => None,
        }
    }

    fn hotkey(&mut self, view: View<'_>, settings: &Settings, key: Key) -> Option<Choice> {
        let Key::Function(number) = key else { return None };
        let Some(name) = settings.hotkeys.get(number) else {
            return hotkeys::FUNCTION_KEYS
                .contains(&number)
                .then(|| Choice::Open(GameTopic::Hotkey(number).into()));
        };
        let offer =
            hotkeys::offers(view).into_iter().find(|offer| offer.0.eq_ignore_ascii_case(name));
        if offer.is_none() {
            self.log.remark(&format!("You have no {name} at hand."), ink::TEXT);
        }
        Some(Choice::Send(offer?.1))
    }

    fn pointed_at(&self, at: Position) -> Option<Pos> {
        let listed = self.listed.iter().find(|row| row.0.contains(at)).map(|row| row.1);
        listed.or_else(|| self.camera.cell_at(at))
    }

    fn click(&mut self, view: View<'_>, at: Position) -> Option<Choice> {
        let pos = self.pointed_at(at)?;
        if let Some(cursor) = &mut self.cursor {
            let again = std::mem::replace(&mut cursor.pos, pos) == pos;
            return again.then(|| Choice::Send(cursor.command()));
        }
        if self.camera.cell_at(at).is_none() {
            return Some(Choice::Open(GameTopic::Cell(pos).into()));
        }
        let foe = view.creature_at(pos).filter(|creature| creature.is_foe());
        Some(Choice::Send(match (view.pos().direction_to(pos), foe) {
            (None, _) if view.pile(pos).next().is_some() => {
                return Some(Choice::Do(Action::PickUp));
            }
            (None, _) if view.altar_at(pos).is_some() => return Some(Choice::Do(Action::Pray)),
            (None, _) => match view.stairs().iter().find(|stair| stair.pos == pos) {
                Some(stair) if matches!(stair.way, StairKind::Up | StairKind::Back) => {
                    Command::Ascend
                }
                Some(_) => return Some(Choice::Do(Action::Descend)),
                None => Command::Wait,
            },
            (_, Some(foe)) if view.can_attack(foe) => Command::Attack { target: pos, force: false },
            (Some(dir), _) if view.pos().distance(pos) == 1 => Command::step(dir),
            (_, Some(_)) => {
                let route = view.route(&pos.neighbours().collect(), usize::from(u8::MAX));
                Command::Travel { to: route.and_then(|mut route| route.pop()).unwrap_or(pos) }
            }
            _ => Command::Travel { to: pos },
        }))
    }

    fn act(&mut self, view: View<'_>, action: Action) -> Option<Choice> {
        let open = |topic: GameTopic| Choice::Open(topic.into());
        let pack = |errand| open(GameTopic::Pack(errand));
        let altar = view.altar_at(view.pos());
        let strange_altar = altar.filter(|&god| view.faith().is_none_or(|faith| faith.god != god));
        Some(match action {
            Action::Move(dir) => Choice::Send(Command::step(dir)),
            Action::Run(dir) => Choice::Send(Command::Run { dir }),
            Action::Explore => Choice::Send(Command::Explore { force: false }),
            Action::Fight => Choice::Send(Command::Fight { force: false }),
            Action::Fire => Choice::Aim(Command::Fire { item: None, target: None }),
            Action::Rest => Choice::Send(Command::Rest),
            Action::Wait => Choice::Send(Command::Wait),
            Action::Repeat => return self.repeat(view),
            Action::Descend
                if view.check(&Command::Enter { force: true }) != Err(Refusal::NoEntrance) =>
            {
                Choice::Send(Command::Enter { force: false })
            }
            Action::Descend => strange_altar
                .map_or(Choice::Send(Command::Descend), |god| open(GameTopic::Altar(god))),
            Action::Pray => open(match strange_altar {
                Some(god) => GameTopic::Altar(god),
                None if altar.is_some() => GameTopic::Faith,
                None => GameTopic::Gods,
            }),
            Action::Ascend => Choice::Send(Command::Ascend),
            Action::Close if doors(view).count() > 1 => open(GameTopic::Doors),
            Action::Close => Choice::Send(Command::Close { dir: None }),
            Action::Look => return self.point(Cursor::new(view, Purpose::Look)),
            Action::Map => return self.point(Cursor::new(view, Purpose::Map)),
            Action::PickUp if view.pile(view.pos()).count() > 1 => open(GameTopic::Pile),
            Action::PickUp => Choice::Send(Command::PickUp { index: None }),
            Action::Inventory => pack(Errand::Browse),
            Action::Throw => pack(Errand::Throw),
            Action::Drop => pack(Errand::Drop),
            Action::Quaff => pack(Errand::Use(UseVerb::Quaff)),
            Action::Read => pack(Errand::Use(UseVerb::Read)),
            Action::Evoke => pack(Errand::Use(UseVerb::Evoke)),
            Action::Eat if view.absorbs() => open(GameTopic::Absorb(Vec::new())),
            Action::Meld => open(GameTopic::Meld),
            Action::Eat => pack(Errand::Use(UseVerb::Eat)),
            Action::Wield => pack(Errand::Wield),
            Action::Wear => pack(Errand::Wear),
            Action::TakeOff => pack(Errand::TakeOff),
            Action::PutOn => pack(Errand::PutOn),
            Action::Remove => pack(Errand::Remove),
            Action::Ability => open(GameTopic::Abilities),
            Action::Cast => open(GameTopic::Cast),
            Action::Memorise => open(GameTopic::Memorise),
            Action::Shop => open(GameTopic::Shop),
            Action::Party => open(GameTopic::Party),
            Action::Hotkeys => open(GameTopic::Hotkeys),
            Action::Raise => Choice::Send(Command::Raise),
            Action::Slow => Choice::Send(Command::Slow),
            Action::GoTo => open(GameTopic::Floors),
            Action::Find => open(GameTopic::Find),
            Action::Skills => open(GameTopic::Skills),
            Action::Sheet => open(GameTopic::Sheet),
            Action::Traits => open(GameTopic::Traits),
            Action::Faith => open(GameTopic::Faith),
            Action::Known => open(GameTopic::Known),
            Action::Log => open(GameTopic::Log),
            Action::Abandon => open(GameTopic::Abandon),
            Action::Help => Choice::Open(Topic::Help),
            Action::Encyclopedia => Choice::Open(Topic::Encyclopedia),
            Action::Commands => Choice::Open(Topic::Commands),
            Action::Options => Choice::Open(Topic::Options),
            Action::Survey(survey) => {
                self.log.remark(&survey.report(view), ink::TEXT);
                return None;
            }
            Action::Talk(_) | Action::Company => {
                self.log.remark("You are alone: this game is not on a server.", ink::TEXT);
                return None;
            }
            Action::Save => Choice::Ask(Request::Quit),
        })
    }

    fn point(&mut self, cursor: Cursor) -> Option<Choice> {
        self.cursor = Some(cursor);
        None
    }

    fn aim(&mut self, view: View<'_>, command: Command) -> Option<Choice> {
        match view.check(&command) {
            Ok(()) | Err(Refusal::NeedsTarget | Refusal::OutOfRange | Refusal::Confirm(_)) => {
                self.point(Cursor::new(view, Purpose::Aim(command)))
            }
            Err(_) => self.attempt(view, command),
        }
    }

    /// An aimed command follows its target, and any risk is asked about afresh.
    fn repeat(&mut self, view: View<'_>) -> Option<Choice> {
        let Some((command, target)) = &self.to_repeat else {
            self.log.remark("There is nothing to repeat.", ink::TEXT);
            return None;
        };
        Some(Choice::Send(match *target {
            Some(id) => {
                let target = view.creatures().find(|creature| creature.id() == id);
                aimed(command, target.map(|creature| creature.pos()))
            }
            None => command.clone(),
        }))
    }

    fn attempt(&mut self, view: View<'_>, mut command: Command) -> Option<Choice> {
        match view.check(&command) {
            Ok(()) if matches!(command, Command::Party { with } if view.leaves_party(with)) => {
                let risk = tickdelve_sim::Risk::LeavesParty;
                self.question = Some(Question::new(risk, command, self.last_key));
            }
            Ok(()) => {
                let target =
                    target_of(&mut command).and_then(|target| view.creature_at((*target)?));
                if !command.is_free() {
                    self.to_repeat = Some((command.clone(), target.map(|creature| creature.id())));
                }
                return Some(self.send(command));
            }
            Err(Refusal::Confirm(risk)) => {
                if let Command::Run { dir } = command {
                    command = Command::step(dir);
                }
                self.question = Some(Question::new(risk, command, self.last_key));
            }
            Err(Refusal::NeedsItem(letters) | Refusal::NeedsReplace(letters)) => {
                return Some(Choice::Open(
                    GameTopic::Pack(Errand::Complete(command, letters)).into(),
                ));
            }
            Err(refusal) => self.log.remark(&refusal.to_string(), ink::TEXT),
        }
        None
    }

    fn send(&mut self, command: Command) -> Choice {
        self.log.turn_over();
        Choice::Ask(Request::Command(command))
    }
}
