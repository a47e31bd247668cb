//! Decides what a command comes to, or why it cannot be done.

use tickdelve_rules::schema::{Skill, Usage};
use tickdelve_rules::{ContentKind, HasTable, Id, Rules, prop};
use tickdelve_worldgen::{Dir, Pos};

use super::{Act, Intent};
use crate::auto::{Activity, Goal};
use crate::view::push_new;
use crate::{Command, IgnoreRule, Refusal, Risk, SIGHT_RADIUS, Stop, View};

const MOST_IGNORE_RULES: usize = 1000;

impl View<'_> {
    /// The action that a command comes to. One that is known to bring harm needs `force`.
    #[inline]
    pub(crate) fn intend(self, command: &Command) -> Result<Intent, Refusal> {
        if command.is_forced() {
            return self.interpret(command);
        }
        let mut risks = match self.interpret(command) {
            Ok(intent) if self.was_asked_already(command) => return Ok(intent),
            Ok(intent) => {
                let mut risks = self.risks_of(command, &intent);
                risks.extend(self.fatal_risk(command, &intent.act));
                if risks.is_empty() {
                    return Ok(intent);
                }
                risks
            }
            Err(Refusal::Confirm(risk)) => vec![risk],
            Err(refusal) => return Err(refusal),
        };
        if *command == Command::Continue {
            let why = Stop::Because(format!("You stop. {}", Risk::all_of(risks)));
            return Ok(Act::Halt(Some(why)).once());
        }
        // One answer accepts everything, so the question has to name everything.
        for risk in self.risks(&command.clone().forced())? {
            push_new(&mut risks, risk);
        }
        Err(Refusal::Confirm(Risk::all_of(risks)))
    }

    /// Whether it goes on with something that the player has no say in, or has agreed to as a whole.
    #[inline]
    fn was_asked_already(self, command: &Command) -> bool {
        matches!(command, Command::Continue)
            && (self.me.has(prop::HELPLESS)
                || matches!(self.character.activity, Some(Activity::Change(_))))
    }

    pub(crate) fn interpret(self, command: &Command) -> Result<Intent, Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        let helpless = self.unless(&[prop::HELPLESS]);
        Ok(match *command {
            Command::Forced(ref command) => return self.interpret(command),
            Command::Train { ref skill, on, target } => self.train(skill, on, target)?.once(),
            Command::Ignore { ref kind, ref class, feeling, ref affix, even_unknown, on } => {
                let rule = IgnoreRule {
                    kind: self.find(kind)?,
                    class: self.find(class)?,
                    feeling,
                    affix: self.find(affix)?,
                    even_unknown,
                };
                self.ignore(rule, on)?.once()
            }
            Command::Stop => Act::Halt(None).once(),
            Command::Abandon => Act::Abandon.once(),
            Command::Party { .. } | Command::Decline { .. } | Command::Slow
                if !self.is_shared() =>
            {
                return Err(Refusal::Alone);
            }
            Command::Decline { from } if self.invitations().contains(&from) => {
                Act::Decline(from).once()
            }
            Command::Decline { from } => return Err(Refusal::NotInvited(from)),
            _ if self.is_fallen() => return Err(Refusal::Fallen),
            Command::Party { with: None } if !self.is_in_a_party() => return Err(Refusal::NoParty),
            Command::Party { with } => Act::Party(with).once(),
            Command::Slow => Act::Slow.once(),
            Command::Wait => Act::Wait.once(),
            Command::Continue if helpless.is_err() => Act::Wait.once(),
            _ if let Err(refusal) = helpless => return Err(refusal),

            Command::Continue => self.go_on()?,
            Command::Move { dir, .. } => self.bump(self.pos() + dir)?.once(),
            Command::Run { dir } => self.start_run(dir)?,
            Command::Rest => self.rest(0)?,
            Command::Explore { force } => self.start_exploring(force)?,
            Command::Fight { .. } => self.autofight()?.once(),
            Command::Attack { target, .. } => self.attack(target)?.once(),
            Command::Fire { item, target } => self.fire(item, target)?.once(),
            Command::Descend => self.travel(Goal::Down, &[])?,
            Command::Ascend => self.travel(Goal::Up, &[])?,
            Command::Travel { to } => self.travel(Goal::Cell(to), &[])?,
            Command::GoTo { depth, ref branch, to } => {
                let place = self.floor_at(self.find(branch)?, depth).ok_or(Refusal::NoSuchFloor)?;
                self.travel(Goal::Floor(place, to), &[])?
            }
            Command::Enter { force } => self.enter(force)?.once(),
            Command::Close { dir } => self.close(dir)?.once(),
            Command::PickUp { index } => self.pick_up(index)?.once(),
            Command::Drop { item, count } => self.drop(item, count)?.once(),
            Command::Use { item, target, on, .. } => self.use_item(item, target, on)?.once(),
            Command::Equip { item, replace } => self.start_equipping(item, replace)?,
            Command::Cast { ref spell, target, .. } => self.cast(spell, target)?.once(),
            Command::Memorise { ref spell } => self.memorise(spell)?.once(),
            Command::Forget { ref spell } => self.forget(spell)?.once(),
            Command::DualWield { item } => self.start_dual_wielding(item)?,
            Command::Unequip { item } => self.start_unequipping(item)?,
            Command::Ability { ref id, target, on, .. } => self.invoke(id, target, on)?.once(),
            Command::Pray { force } => self.pray(force)?.once(),
            Command::Buy { index } => self.buy(index)?.once(),
            Command::Give { item, count, to } => self.give(item, count, to)?.once(),
            Command::Raise => self.raise()?.once(),
            Command::Renounce { force } => self.renounce(force)?.once(),
            Command::Absorb { ref items, ref floor, force } => {
                self.start_absorbing(items, floor, force)?
            }
            Command::Apply { ref blueprint, force } => {
                self.apply_blueprint(blueprint, force)?.once()
            }
            Command::Meld { item, force } => self.meld(item, force)?.once(),
            Command::Unmeld { index, force } => self.unmeld(index, force)?.once(),
        })
    }

    /// What moving to a neighbouring cell comes to.
    pub(crate) fn bump(self, to: Pos) -> Result<Act, Refusal> {
        let occupant = self.creature_at(to);
        if occupant.is_some_and(|creature| creature.is_foe()) {
            return self.attack(to);
        }
        let id = self.terrain_at(to).ok_or(Refusal::Blocked)?;
        let terrain = &self.rules[id];
        if terrain.solid {
            return if self.me.can_enter(id) { Ok(Act::Open(to)) } else { Err(Refusal::Blocked) };
        }
        self.unless(&[prop::ROOTED])?;
        Ok(Act::Step(to))
    }

    /// A round with whatever is wielded.
    pub(crate) fn attack(self, target: Pos) -> Result<Act, Refusal> {
        if self.missile_strike(None).is_some() {
            return self.fire(None, Some(target));
        }
        self.unless(&[prop::AFRAID])?;
        self.can_reach(target).then_some(Act::Melee(target)).ok_or(Refusal::OutOfRange)
    }

    /// Whether a melee blow gets to a cell. A long weapon reaches past creatures, but not past walls.
    pub(crate) fn can_reach(self, target: Pos) -> bool {
        let distance = self.pos().distance(target);
        let clear =
            |pos: Pos| self.terrain_at(pos).is_some_and(|terrain| !self.rules[terrain].solid);
        let past = || {
            crate::space::rays(self.pos(), target)
                .into_iter()
                .any(|ray| ray.take(distance as usize - 1).all(clear))
        };
        distance == 1 || (2..=self.me.reach()).contains(&distance) && past()
    }

    fn fire(self, item: Option<char>, target: Option<Pos>) -> Result<Act, Refusal> {
        self.unless(&[prop::CONFUSED])?;
        item.map(|letter| self.held(letter).ok_or(Refusal::NoItem(letter))).transpose()?;
        let thrown =
            item.or_else(|| self.best_missile().filter(|_| self.missile_strike(None).is_none()));
        let strike = self.missile_strike(thrown).ok_or(Refusal::NoMissile)?;
        Ok(Act::Shoot { thrown, target: self.aim(target, strike.range)? })
    }

    /// The given cell if it is in range, or else the nearest foe that is.
    pub(super) fn aim(self, target: Option<Pos>, range: i32) -> Result<Pos, Refusal> {
        let range = range.min(SIGHT_RADIUS);
        match target.or_else(|| self.nearest_target(range).map(|foe| foe.pos())) {
            Some(target) if target.distance(self.pos()) > range || !self.in_sight(target) => {
                Err(Refusal::OutOfRange)
            }
            Some(target) if target != self.pos() => Ok(target),
            _ => Err(Refusal::NeedsTarget),
        }
    }

    pub(crate) fn aim_usage(self, usage: &Usage, target: Option<Pos>) -> Result<Pos, Refusal> {
        if usage.aim.needs_target() { self.aim(target, usage.range.into()) } else { Ok(self.pos()) }
    }

    fn close(self, dir: Option<Dir>) -> Result<Act, Refusal> {
        let closable = |&pos: &Pos| {
            let open =
                self.terrain_at(pos).is_some_and(|terrain| self.rules[terrain].closes_to.is_some());
            open && self.creature_at(pos).is_none() && self.pile(pos).next().is_none()
        };
        let chosen = Dir::ALL.into_iter().filter(|&own| dir.is_none_or(|dir| dir == own));
        chosen.map(|dir| self.pos() + dir).find(closable).map(Act::Close).ok_or(Refusal::NoDoor)
    }

    fn find<T: ContentKind>(self, key: &Option<String>) -> Result<Option<Id<T>>, Refusal>
    where
        Rules: HasTable<T>,
    {
        Ok(key.as_deref().map(|key| self.rules.find(key)).transpose()?)
    }

    fn ignore(self, rule: IgnoreRule, on: bool) -> Result<Act, Refusal> {
        match rule.kind {
            _ if IgnoreRule { even_unknown: false, ..rule } == IgnoreRule::default() => {
                Err(Refusal::EmptyRule)
            }
            Some(kind) if !self.knows(kind) => Err(Refusal::Unidentified),
            _ if on && self.ignore_rules().len() >= MOST_IGNORE_RULES => Err(Refusal::TooManyRules),
            _ => Ok(Act::Ignore { rule, on }),
        }
    }

    fn train(self, key: &str, on: bool, target: Option<u8>) -> Result<Act, Refusal> {
        let skill = self.rules.find::<Skill>(key)?;
        let goal = target.unwrap_or(u8::MAX).min(self.rules.tuning.character.max_skill);
        if self.aptitude(skill).is_none() || on && self.training(skill).level >= goal {
            return Err(Refusal::Untrainable);
        }
        Ok(Act::Train { skill, on, target: target.map(|_| goal).filter(|_| on) })
    }
}
