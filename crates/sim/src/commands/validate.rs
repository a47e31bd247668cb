//! Decides what a command comes to, or why it cannot be done.

use tickdelve_rules::schema::{Skill, Talent};
use tickdelve_rules::{ContentKind, HasTable, Id, Rules, prop};
use tickdelve_worldgen::{Dir, Pos};

use crate::commands::auto::{self, explore, fight, rest, run, travel};
use crate::commands::warn::{self, push_new};
use crate::commands::{arranging, item_actions, targeting};
use crate::state::action::{Action, Intent};
use crate::state::activity::{Activity, TravelGoal};
use crate::state::character::ignoring::IgnoreRule;
use crate::state::command::Command;
use crate::state::event::StopReason;
use crate::state::refusal::{Refusal, Risk};
use crate::view::View;

const MOST_IGNORE_RULES: usize = 1000;

/// The action that a command comes to. One that is known to bring harm needs `force`.
#[inline]
pub(crate) fn check_command(view: View<'_>, command: &Command) -> Result<Intent, Refusal> {
    if command.is_forced() {
        return choose_action(view, command);
    }
    let mut risks = match choose_action(view, command) {
        Ok(intent) if was_asked_already(view, command) => return Ok(intent),
        Ok(intent) => {
            let mut risks = warn::risks_of(view, command, &intent);
            risks.extend(warn::fatal_risk(view, command, &intent.action));
            if risks.is_empty() {
                return Ok(intent);
            }
            risks
        }
        Err(Refusal::Confirm(risk)) => vec![risk],
        Err(refusal) => return Err(refusal),
    };
    if *command == Command::Continue {
        let why = StopReason::Because(format!("You stop. {}", Risk::all_of(risks)));
        return Ok(Action::Halt(Some(why)).once());
    }
    // One answer accepts everything, so the question has to name everything.
    for risk in view.risks(&command.clone().forced())? {
        push_new(&mut risks, risk);
    }
    Err(Refusal::Confirm(Risk::all_of(risks)))
}

/// Whether it goes on with something that the player has no say in, or has agreed to as a whole.
#[inline]
fn was_asked_already(view: View<'_>, command: &Command) -> bool {
    matches!(command, Command::Continue)
        && (view.me.has(prop::HELPLESS)
            || matches!(view.character.activity, Some(Activity::Change(_))))
}

pub(crate) fn choose_action(view: View<'_>, command: &Command) -> Result<Intent, Refusal> {
    if view.outcome().is_some() {
        return Err(Refusal::GameOver);
    }
    let helpless = view.refuse_if(&[prop::HELPLESS]);
    Ok(match *command {
        Command::Forced(ref command) => return choose_action(view, command),
        Command::Train { ref skill, on, target } => train(view, skill, on, target)?.once(),
        Command::Ignore { ref kind, ref class, feeling, ref affix, even_unknown, on } => {
            let rule = IgnoreRule {
                kind: find(view, kind)?,
                class: find(view, class)?,
                feeling,
                affix: find(view, affix)?,
                even_unknown,
            };
            ignore(view, rule, on)?.once()
        }
        Command::AutoPickUp { ref kind, ref class, on } => {
            Action::Arrange(arranging::auto_pick_up(view, kind.as_deref(), class.as_deref(), on)?)
                .once()
        }
        Command::Exclude { at, radius } => {
            Action::Arrange(arranging::exclude(view, at, radius)?).once()
        }
        Command::Note { ref text, at } => Action::Arrange(arranging::note(view, text, at)?).once(),
        Command::Inscribe { item, ref text } => {
            Action::Arrange(arranging::inscribe(view, item, text)?).once()
        }
        Command::Letter { item, to } => Action::Arrange(arranging::letter(view, item, to)?).once(),
        Command::Stop => Action::Halt(None).once(),
        Command::Abandon => Action::Abandon.once(),
        Command::Party { .. } | Command::Decline { .. } | Command::Slow if !view.is_shared() => {
            return Err(Refusal::Alone);
        }
        Command::Decline { from } if view.invitations().contains(&from) => {
            Action::Decline(from).once()
        }
        Command::Decline { from } => return Err(Refusal::NotInvited(from)),
        _ if view.is_fallen() => return Err(Refusal::Fallen),
        Command::Party { with: None } if !view.is_in_a_party() => return Err(Refusal::NoParty),
        Command::Party { with } => Action::Party(with).once(),
        Command::Slow => Action::Slow.once(),
        Command::Wait => Action::Wait.once(),
        Command::WaitFor(aut @ 1..=Command::LONGEST_WAIT) if helpless.is_ok() => {
            Action::WaitFor(aut).once()
        }
        Command::Continue if helpless.is_err() => Action::Wait.once(),
        _ if let Err(refusal) = helpless => return Err(refusal),

        Command::Continue => auto::continue_activity(view)?,
        Command::WaitFor(_) => return Err(Refusal::WaitLength),
        Command::Engage => fight::engage(view)?,
        Command::Order { order, target } => {
            Action::Arrange(arranging::order(view, order, target)?).once()
        }
        Command::Choose { ref id } => choose(view, id)?.once(),
        Command::Move { dir, .. } => targeting::step_or_attack(view, view.pos() + dir)?.once(),
        Command::Run { dir } => run::start_run(view, dir)?,
        Command::Rest => rest::rest(view, 0)?,
        Command::Explore { force } => explore::start_exploring(view, force)?,
        Command::Fight { .. } => fight::autofight(view)?.once(),
        Command::Attack { target, .. } => targeting::attack(view, target)?.once(),
        Command::Fire { item, target } => targeting::fire(view, item, target)?.once(),
        Command::Descend => travel::travel(view, TravelGoal::Down, &[])?,
        Command::Ascend => travel::travel(view, TravelGoal::Up, &[])?,
        Command::Travel { to } => travel::travel(view, TravelGoal::Cell(to), &[])?,
        Command::GoTo { depth, ref branch, to } => {
            let place = view.floor_at(find(view, branch)?, depth).ok_or(Refusal::NoSuchFloor)?;
            travel::travel(view, TravelGoal::Floor(place, to), &[])?
        }
        Command::Enter { force } => view.enter(force)?.once(),
        Command::Close { dir } => close(view, dir)?.once(),
        Command::PickUp { index } => view.pick_up(index)?.once(),
        Command::Drop { item, count } => item_actions::drop_item(view, item, count)?.once(),
        Command::Use { item, target, on, .. } => {
            item_actions::use_item(view, item, target, on)?.once()
        }
        Command::Equip { item, replace } => view.start_equipping(item, replace)?,
        Command::Cast { ref spell, target, .. } => targeting::cast(view, spell, target)?.once(),
        Command::Memorise { ref spell } => view.memorise(spell)?.once(),
        Command::Forget { ref spell } => view.forget(spell)?.once(),
        Command::DualWield { item } => view.start_dual_wielding(item)?,
        Command::Unequip { item } => view.start_unequipping(item)?,
        Command::Ability { ref id, target, on, .. } => {
            targeting::invoke(view, id, target, on)?.once()
        }
        Command::Pray { force } => view.pray(force)?.once(),
        Command::Buy { index } => item_actions::buy(view, index)?.once(),
        Command::Give { item, count, to } => item_actions::give(view, item, count, to)?.once(),
        Command::Raise => raise(view)?.once(),
        Command::Renounce { force } => view.renounce(force)?.once(),
        Command::Absorb { ref items, ref floor, force } => {
            view.start_absorbing(items, floor, force)?
        }
        Command::AbsorbUseless { force } => view.absorb_useless(force)?,
        Command::Apply { ref blueprint, force } => view.apply_blueprint(blueprint, force)?.once(),
        Command::Meld { item, force } => view.meld(item, force)?.once(),
        Command::Unmeld { index, force } => view.unmeld(index, force)?.once(),
    })
}

fn choose(view: View<'_>, key: &str) -> Result<Action, Refusal> {
    let is_open = |id: &Id<Talent>| view.talent_choices().iter().any(|choice| choice.contains(id));
    if let Some(talent) = view.rules.find(key).ok().filter(is_open) {
        return Ok(Action::ChooseTalent(talent));
    }
    if let Some((affix, _)) =
        view.item_offers().flatten().find(|offered| view.rules.find(key) == Ok(offered.0))
    {
        return Ok(Action::ChooseItem(affix));
    }
    match view.rules.find(key) {
        Ok(id) if view.offer_of(id).is_some() => targeting::invoke(view, key, None, None),
        _ => Err(Refusal::NotOnOffer),
    }
}

fn close(view: View<'_>, dir: Option<Dir>) -> Result<Action, Refusal> {
    let closable = |&pos: &Pos| {
        let open =
            view.terrain_at(pos).is_some_and(|terrain| view.rules[terrain].closes_to.is_some());
        open && view.creature_at(pos).is_none() && view.pile(pos).next().is_none()
    };
    let chosen = Dir::ALL.into_iter().filter(|&side| dir.is_none_or(|dir| dir == side));
    chosen.map(|dir| view.pos() + dir).find(closable).map(Action::Close).ok_or(Refusal::NoDoor)
}

fn find<T: ContentKind>(view: View<'_>, key: &Option<String>) -> Result<Option<Id<T>>, Refusal>
where
    Rules: HasTable<T>,
{
    Ok(key.as_deref().map(|key| view.rules.find(key)).transpose()?)
}

fn ignore(view: View<'_>, rule: IgnoreRule, on: bool) -> Result<Action, Refusal> {
    match rule.kind {
        _ if IgnoreRule { even_unknown: false, ..rule } == IgnoreRule::default() => {
            Err(Refusal::EmptyRule)
        }
        Some(kind) if !view.knows(kind) => Err(Refusal::Unidentified),
        _ if on && view.ignore_rules().len() >= MOST_IGNORE_RULES => Err(Refusal::TooManyRules),
        _ => Ok(Action::Ignore { rule, on }),
    }
}

fn train(view: View<'_>, key: &str, on: bool, target: Option<u8>) -> Result<Action, Refusal> {
    let skill = view.rules.find::<Skill>(key)?;
    let goal = target.unwrap_or(u8::MAX).min(view.rules.tuning.character.max_skill);
    if view.aptitude(skill).is_none() || on && view.training(skill).level >= goal {
        return Err(Refusal::Untrainable);
    }
    Ok(Action::Train { skill, on, target: target.map(|_| goal).filter(|_| on) })
}

fn raise(view: View<'_>) -> Result<Action, Refusal> {
    let fallen = view
        .party_members()
        .find(|member| member.fallen.is_some() && member.pos.distance(view.pos()) <= 1);
    Ok(Action::Raise(fallen.ok_or(Refusal::NobodyFallen)?.name))
}
