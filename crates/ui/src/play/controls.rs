//! From keys and clicks on the main screen to commands.

use tickdelve_rules::schema::UseVerb;
use tickdelve_sim::{Command, Refusal, Risk, View, death_band};
use tickdelve_worldgen::{Pos, StairKind};

use super::quick_bar;
use crate::describe::surroundings::{self, doors};
use crate::dialog::Choice;
use crate::dialog::page::{GamePage, ItemPurpose, Page};
use crate::host::Request;
use crate::input::Input;
use crate::key::Key;
use crate::play::Play;
use crate::play::cursor::{Cursor, Purpose, aimed, target_of};
use crate::play::question::{Question, Reply};
use crate::settings::action::Action;
use crate::settings::{Settings, hotkeys};
use crate::text::Ink;

impl Play {
    pub(crate) fn note_input(&mut self, input: &Input) {
        self.last_key = if let Input::Key(key) = *input { Some(key) } else { None };
        if matches!(input, Input::Key(_) | Input::Action(_)) {
            self.pointed = None;
        }
    }

    pub(crate) fn handle(
        &mut self,
        view: View<'_>,
        settings: &Settings,
        input: Input,
    ) -> Option<Choice> {
        let keys = &settings.keys;
        if view.outcome().is_some() {
            let undoes = !view.has_luck()
                && matches!(input, Input::Key(key) if keys.action(key) == Some(Action::Undo));
            return Some(if undoes {
                Choice::Ask(Request::Undo)
            } else {
                Choice::Open(GamePage::End.into())
            });
        }
        if let Some(mut question) = self.question.take() {
            match question.reply(&input) {
                Reply::Yes => {
                    self.accepted_band = self.accepted_band.max(question.band);
                    return Some(self.send(question.command.forced()));
                }
                Reply::Undecided => {
                    self.question = Some(question);
                    return None;
                }
                Reply::Other => {}
            }
        }
        if std::mem::take(&mut self.awaits_direction) {
            let dir = match input {
                Input::Key(key) if let Some(Action::Move(dir)) = keys.action(key) => Some(dir),
                Input::Action(Action::Move(dir)) => Some(dir),
                Input::Cell(pos) | Input::Tap(pos) => view.pos().direction_to(pos),
                _ => None,
            };
            return dir.map(|dir| Choice::Do(Action::Attack(dir)));
        }
        let input = match input {
            Input::Tap(pos) if self.previews_tap(view, pos) => return None,
            Input::Tap(pos) => Input::Cell(pos),
            other => other,
        };
        match (input, &mut self.cursor) {
            (Input::Key(Key::Esc), None) if view.is_busy() => {
                Some(Choice::Ask(Request::Command(Command::Stop)))
            }
            (Input::Key(Key::Esc), cursor) => {
                *cursor = None;
                None
            }
            (Input::Key(key) | Input::Button(key), Some(cursor)) => cursor.press(view, keys, key),
            (Input::Key(key), None) => {
                keys.action(key).map(Choice::Do).or_else(|| self.hotkey(view, settings, key))
            }
            (Input::Action(action), _) => Some(Choice::Do(action)),
            (Input::Quick(name), _) => quick_bar::choice(view, &name),
            (Input::Cell(pos) | Input::Creature(pos), Some(cursor)) => {
                let is_confirmed = std::mem::replace(&mut cursor.pos, pos) == pos;
                if is_confirmed { Some(Choice::Send(cursor.command())) } else { None }
            }
            (Input::Cell(pos), None) => Some(choice_for_cell(view, pos)),
            (Input::Creature(pos) | Input::Inspect(pos), _) => {
                Some(Choice::Open(GamePage::Cell(pos).into()))
            }
            (Input::Scroll(..0), None) => Some(Choice::Do(Action::Log)),
            (
                Input::Scroll(_)
                | Input::Select(_)
                | Input::SetField(_)
                | Input::Point(_)
                | Input::Tap(_)
                | Input::Choose(_)
                | Input::Button(_)
                | Input::Dismiss
                | Input::Seek { .. }
                | Input::Paste(_)
                | Input::Late,
                _,
            ) => None,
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
                .then(|| Choice::Open(GamePage::Hotkey(number).into()));
        };
        let offer = quick_bar::command(view, name);
        if offer.is_none() {
            self.log.remark(&format!("You have no {name} at hand."), Ink::Plain);
        }
        offer.map(Choice::Send)
    }

    fn act(&mut self, view: View<'_>, action: Action) -> Option<Choice> {
        let open = |page: GamePage| Choice::Open(page.into());
        let inventory = |purpose| open(GamePage::Inventory(purpose));
        let altar = view.altar_at(view.pos());
        let strange_altar = altar.filter(|&god| view.faith().is_none_or(|faith| faith.god != god));
        Some(match action {
            Action::Move(dir) => Choice::Send(Command::step(dir)),
            Action::Run(dir) => Choice::Send(Command::Run { dir }),
            Action::Explore => Choice::Send(Command::Explore { force: false }),
            Action::Fight => Choice::Send(Command::Engage),
            Action::Attack(dir) => {
                Choice::Send(Command::Attack { target: view.pos() + dir, force: false })
            }
            Action::AttackToward => {
                self.awaits_direction = true;
                self.log.remark("Attack in which direction?", Ink::Plain);
                return None;
            }
            Action::CombatMove(number) => match view.moves().get(usize::from(number)) {
                Some(&id) => Choice::Send(Command::ability(view.rules(), id, None)),
                None => {
                    self.log.remark("You have no such move.", Ink::Plain);
                    return None;
                }
            },
            Action::WaitForDeadline => return self.wait_for_deadline(view),
            Action::NextPreview => {
                self.timeline.previewed += 1;
                return None;
            }
            Action::Choose => open(GamePage::Choices),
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
                .map_or(Choice::Send(Command::Descend), |god| open(GamePage::Altar(god))),
            Action::Pray => open(match strange_altar {
                Some(god) => GamePage::Altar(god),
                None if altar.is_some() => GamePage::Faith,
                None => GamePage::Gods,
            }),
            Action::Ascend => Choice::Send(Command::Ascend),
            Action::Close if doors(view).count() > 1 => open(GamePage::Doors),
            Action::Close => Choice::Send(Command::Close { dir: None }),
            Action::Look => return self.point(Cursor::new(view, Purpose::Look)),
            Action::Map => return self.point(Cursor::new(view, Purpose::Map)),
            Action::PickUp if view.pile(view.pos()).count() > 1 => open(GamePage::Pile),
            Action::PickUp => Choice::Send(Command::PickUp { index: None }),
            Action::Inventory => inventory(ItemPurpose::Browse),
            Action::Throw => inventory(ItemPurpose::Throw),
            Action::Drop => inventory(ItemPurpose::Drop),
            Action::Quaff => inventory(ItemPurpose::Use(UseVerb::Quaff)),
            Action::Read => inventory(ItemPurpose::Use(UseVerb::Read)),
            Action::Evoke => inventory(ItemPurpose::Use(UseVerb::Evoke)),
            Action::Eat if view.absorbs() => open(GamePage::Absorb(Vec::new())),
            Action::AbsorbUseless => Choice::Send(Command::AbsorbUseless { force: false }),
            Action::Meld => open(GamePage::Meld),
            Action::Eat => inventory(ItemPurpose::Use(UseVerb::Eat)),
            Action::Wield => inventory(ItemPurpose::Wield),
            Action::Wear => inventory(ItemPurpose::Wear),
            Action::TakeOff => inventory(ItemPurpose::TakeOff),
            Action::PutOn => inventory(ItemPurpose::PutOn),
            Action::Remove => inventory(ItemPurpose::Remove),
            Action::Ability => open(GamePage::Abilities),
            Action::Cast => open(GamePage::Cast),
            Action::Memorise => open(GamePage::Memorise),
            Action::Shop => open(GamePage::Shop),
            Action::Party => open(GamePage::Party),
            Action::Hotkeys => open(GamePage::Hotkeys),
            Action::Raise => Choice::Send(Command::Raise),
            Action::Slow => Choice::Send(Command::Slow),
            Action::GoTo => open(GamePage::Floors),
            Action::Find => open(GamePage::Find),
            Action::Skills => open(GamePage::Skills),
            Action::Sheet => open(GamePage::Sheet),
            Action::Traits => open(GamePage::Traits),
            Action::Faith => open(GamePage::Faith),
            Action::Known => open(GamePage::Known),
            Action::Log => open(GamePage::Log),
            Action::Abandon => open(GamePage::Abandon),
            Action::Goal => open(GamePage::Goal(false)),
            Action::Undo if view.has_luck() => {
                self.log.remark("Only lessons and puzzles have undo.", Ink::Plain);
                return None;
            }
            Action::Undo => Choice::Ask(Request::Undo),
            Action::Notes => open(GamePage::Notes),
            Action::Orders => open(GamePage::Orders),
            Action::AutoPickUp => open(GamePage::AutoPickUp),
            Action::Exclude => {
                self.log.remark("Move the cursor to the place, and press e. Each press makes the area larger, and then lifts it.", Ink::Plain);
                return self.point(Cursor::new(view, Purpose::Look));
            }
            Action::Help => Choice::Open(Page::Help),
            Action::Encyclopedia => Choice::Open(Page::Encyclopedia),
            Action::Commands => Choice::Open(Page::Commands),
            Action::Options => Choice::Open(Page::Options),
            Action::SpokenReport(kind) => {
                self.log.remark(&surroundings::report(view, kind), Ink::Plain);
                return None;
            }
            Action::Talk(_) | Action::OnlinePlayers => {
                self.log.remark("You are alone: this game is not on a server.", Ink::Plain);
                return None;
            }
            Action::Save => Choice::Ask(Request::Quit),
        })
    }

    fn wait_for_deadline(&mut self, view: View<'_>) -> Option<Choice> {
        let reason = match view.next_deadline().map(|deadline| view.wait_until(deadline)) {
            Some(Some(command)) => return Some(Choice::Send(command)),
            Some(None) => "The deadline is now. There is no time left to wait.",
            None => "No foe in view has a deadline to wait for.",
        };
        self.log.remark(reason, Ink::Plain);
        None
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

    /// Any risk is asked about afresh.
    fn repeat(&mut self, view: View<'_>) -> Option<Choice> {
        if self.to_repeat.is_none() {
            self.log.remark("There is nothing to repeat.", Ink::Plain);
        }
        self.command_to_repeat(view).map(Choice::Send)
    }

    /// An aimed command follows its target.
    pub(super) fn command_to_repeat(&self, view: View<'_>) -> Option<Command> {
        let (command, target) = self.to_repeat.as_ref()?;
        Some(match *target {
            Some(id) => {
                let target = view.creatures().find(|creature| creature.id() == id);
                aimed(command, target.map(|creature| creature.pos()))
            }
            None => command.clone(),
        })
    }

    fn attempt(&mut self, view: View<'_>, mut command: Command) -> Option<Choice> {
        match view.check(&command) {
            Ok(()) if matches!(command, Command::Party { with } if view.leaves_party(with)) => {
                let risk = Risk::LeavesParty;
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
            // Death is asked about once in a fight, and again only when it has become much likelier.
            Err(Refusal::Confirm(risk @ Risk::Fatal { worst, .. }))
                if view.risks(&command).is_ok_and(|others| others.is_empty()) =>
            {
                let chance = self.timeline.chance_of_death(view, &command, worst);
                if self.accepted_band >= Some(death_band(chance)) {
                    return Some(self.send(command.forced()));
                }
                self.question =
                    Some(Question::new(risk, command, self.last_key).about_death(chance));
            }
            Err(Refusal::Confirm(risk)) => {
                if let Command::Run { dir } = command {
                    command = Command::step(dir);
                }
                self.question = Some(Question::new(risk, command, self.last_key));
            }
            Err(Refusal::NeedsItem(letters) | Refusal::NeedsReplace(letters)) => {
                return Some(Choice::Open(
                    GamePage::Inventory(ItemPurpose::Complete(command, letters)).into(),
                ));
            }
            Err(refusal) => self.log.remark(&refusal.to_string(), Ink::Plain),
        }
        None
    }

    fn send(&mut self, command: Command) -> Choice {
        self.log.mark_as_old();
        self.timeline.previewed = 0;
        Choice::Ask(Request::Command(command))
    }
}

/// What choosing a cell of the map comes to.
pub(super) fn choice_for_cell(view: View<'_>, pos: Pos) -> Choice {
    let foe = view.creature_at(pos).filter(|creature| creature.is_foe());
    Choice::Send(match (view.pos().direction_to(pos), foe) {
        (None, _) if view.pile(pos).next().is_some() => {
            return Choice::Do(Action::PickUp);
        }
        (None, _) if view.shop().is_some() => return Choice::Do(Action::Shop),
        (None, _) if view.altar_at(pos).is_some() => return Choice::Do(Action::Pray),
        (None, _) => match view.stairs().iter().find(|stair| stair.pos == pos) {
            Some(stair) if matches!(stair.way, StairKind::Up | StairKind::Back) => Command::Ascend,
            Some(_) => return Choice::Do(Action::Descend),
            None => Command::Wait,
        },
        (_, Some(foe)) if view.can_attack(foe) => Command::Attack { target: pos, force: false },
        (Some(dir), _) if view.pos().distance(pos) == 1 => Command::step(dir),
        (_, Some(_)) => {
            let route = view.route(&pos.neighbours().collect(), usize::from(u8::MAX));
            Command::Travel { to: route.and_then(|mut route| route.pop()).unwrap_or(pos) }
        }
        _ => Command::Travel { to: pos },
    })
}
