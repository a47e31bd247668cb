//! Choosing an item from the pack, or from the ground.

use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::prop;
use tickdelve_rules::schema::UseVerb;
use tickdelve_sim::{Command, Held, KnownItem, Refusal, View};

use super::absorbing::{self, Spot};
use super::item::{self, kilograms};
use super::{GameTopic, ignoring};
use crate::Key;
use crate::dialog::{Choice, Dialog, Entry};
use crate::paint::ink;
use crate::paint::text::{Text, faint, joined, plain, tint};
use crate::play::strip::Outlook;

/// What an item is being chosen for.
#[derive(Clone, PartialEq)]
pub(crate) enum Errand {
    Browse,
    Use(UseVerb),
    Throw,
    Wield,
    WieldSecond,
    Wear,
    PutOn,
    TakeOff,
    Remove,
    Drop,
    Absorb,
    Meld,
    /// A command that needs a second item, and the letters that would do.
    Complete(Command, Vec<char>),
}

impl Errand {
    /// Each that an item's own page offers, and its key there.
    const OFFERED: [(char, Self); 14] = [
        ('q', Self::Use(UseVerb::Quaff)),
        ('r', Self::Use(UseVerb::Read)),
        ('V', Self::Use(UseVerb::Evoke)),
        ('e', Self::Use(UseVerb::Eat)),
        ('e', Self::Absorb),
        ('&', Self::Meld),
        ('F', Self::Throw),
        ('w', Self::Wield),
        ('2', Self::WieldSecond),
        ('W', Self::Wear),
        ('P', Self::PutOn),
        ('T', Self::TakeOff),
        ('R', Self::Remove),
        ('d', Self::Drop),
    ];

    fn verb(&self) -> &'static str {
        match self {
            Self::Browse => "look at",
            Self::Use(verb) => verb.word(),
            Self::Throw => "throw",
            Self::Wield => "wield",
            Self::WieldSecond => "wield second",
            Self::Wear => "wear",
            Self::PutOn => "put on",
            Self::TakeOff => "take off",
            Self::Remove => "remove",
            Self::Drop => "drop",
            Self::Absorb => "absorb",
            Self::Meld => "meld",
            Self::Complete(Command::Equip { .. }, _) => "replace",
            Self::Complete(..) => "use it on",
        }
    }

    /// `None` for an item that it does not apply to.
    fn choice(&self, view: View<'_>, held: Held<'_>) -> Option<Choice> {
        let (rules, item) = (view.rules(), held.letter);
        let slot = item::slot(rules, &held.item);
        let is_armour = item::likeness(rules, &held.item).is_some_and(|kind| kind.armour.is_some());
        let is_worn_as =
            |armour: bool| slot.is_some_and(|slot| !slot.wields) && is_armour == armour;
        let (equip, unequip) = (Command::Equip { item, replace: None }, Command::Unequip { item });
        let in_use = held.slot.is_some();
        let (applies, command) = match self {
            Self::Browse => return Some(Choice::Open(GameTopic::Held(item).into())),
            Self::Use(verb) => {
                (rules[held.item.class].verb == Some(*verb), Command::use_item(item))
            }
            Self::Throw => {
                let throw = Command::Fire { item: Some(item), target: None };
                return view.missile_strike(Some(item)).map(|_| Choice::Aim(throw));
            }
            Self::Wield if in_use => (slot.is_none_or(|slot| slot.wields), unequip),
            Self::WieldSecond => {
                (!in_use && view.fitting_second(&held.item).is_some(), Command::DualWield { item })
            }
            Self::Wield => (slot.is_none_or(|slot| slot.wields), equip),
            Self::Wear | Self::PutOn => (!in_use && is_worn_as(*self == Self::Wear), equip),
            Self::TakeOff | Self::Remove => (in_use && is_worn_as(*self == Self::TakeOff), unequip),
            Self::Drop => (true, Command::Drop { item, count: None }),
            Self::Absorb => {
                (view.absorption(&held.item).is_some(), absorbing::command(&[Spot::Pack(item)]))
            }
            Self::Meld => (view.could_meld(&held.item), Command::Meld { item, force: false }),
            Self::Complete(command, letters) => {
                let mut command = command.clone();
                if let Command::Use { on: second, .. }
                | Command::Ability { on: second, .. }
                | Command::Equip { replace: second, .. } = &mut command
                {
                    *second = Some(item);
                }
                (letters.contains(&item), command)
            }
        };
        let is_aimed = matches!(self, Self::Use(_)) && held.item.is_aimed();
        applies.then_some(if is_aimed { Choice::Aim(command) } else { Choice::Send(command) })
    }

    fn verb_for(&self, held: Held<'_>) -> &'static str {
        match self {
            Self::Wield if held.slot.is_some() => "put away",
            Self::Complete(Command::Use { .. } | Command::Ability { .. }, _) => "use",
            _ => self.verb(),
        }
    }
}

pub(super) fn chooser(view: View<'_>, errand: &Errand) -> Dialog {
    let rules = view.rules();
    let mut dialog = if *errand == Errand::Browse {
        let carry = view.props().get(prop::CARRY).max(0) as u32;
        let title = format!(
            "Pack: {} of {} kg, {} gold",
            kilograms(view.load()),
            kilograms(carry),
            view.gold()
        );
        Dialog::new(title).unless_empty("You carry nothing.")
    } else {
        Dialog::new(format!("{} what?", capitalised(errand.verb())))
            .unless_empty(format!("You have nothing to {}.", errand.verb()))
    };
    let mut pack: Vec<_> = view.pack().collect();
    // Anything can be wielded, but only weapons are offered for it here.
    pack.retain(|held| {
        *errand != Errand::Wield || held.slot.is_some() || item::slot(rules, &held.item).is_some()
    });
    pack.sort_by_key(|held| (rules[held.item.class].order, held.item.class, held.letter));
    let mut last_class = None;
    for (held, choice) in
        pack.into_iter().filter_map(|held| Some((held, errand.choice(view, held)?)))
    {
        if last_class.replace(held.item.class) != last_class {
            dialog.heading(&rules[held.item.class].heading);
        }
        let place = held.slot.map(|slot| match held.dormant {
            true => tint(format!("({}, dormant)", rules[slot].name), ink::WARNING),
            false => tint(format!("({})", rules[slot].name), ink::GOOD),
        });
        let worn = held.slot.map(|_| held.letter);
        let compares = worn.is_none() || !matches!(errand, Errand::Browse | Errand::Complete(..));
        let entry = Entry::new(Some(held.letter), item::label(view, &held.item), choice.clone())
            .id(row_id(&held))
            .aside(joined([item::notes(view, &held.item), place.into_iter().collect()], " "))
            .detail(cost(view, errand.verb_for(held), &choice))
            .detail(gist(view, &held.item, worn, compares))
            .button(Key::Char('?'), "describe", Choice::Open(GameTopic::Held(held.letter).into()));
        let second = Errand::WieldSecond.choice(view, held).filter(|_| *errand == Errand::Wield);
        dialog.entry(
            second
                .into_iter()
                .fold(entry, |entry, second| entry.button(Key::Char('2'), "wield second", second)),
        );
    }
    dialog
}

/// It stays the same as the count or the charges change, but not if another item takes the letter.
pub(super) fn row_id(held: &Held<'_>) -> String {
    format!("{} {:?} {:?}", held.letter, held.item.class, held.item.kind)
}

/// What equipping or removing it would change, or else what it is for.
pub(super) fn gist(
    view: View<'_>,
    item: &KnownItem<'_>,
    worn: Option<char>,
    compares: bool,
) -> Text {
    let changes = joined(item::changes(view, item, worn), ", ");
    if compares && changes.width() > 0 { changes } else { faint(item::summary(view, item)).into() }
}

/// The time strip of a choice, or why it would be refused.
pub(super) fn cost(view: View<'_>, verb: &str, choice: &Choice) -> Text {
    let (Choice::Send(command) | Choice::Aim(command)) = choice else { return Text::default() };
    let forecast =
        |command: &Command| Outlook::of(view, verb, command).map(|outlook| outlook.line());
    match view.check(command) {
        Ok(()) | Err(Refusal::Confirm(_)) => {
            let mut line = forecast(command).unwrap_or_default();
            line.extend(
                actions_to_change(view, command)
                    .map(|count| plain(format!(" (each of {count} actions)"))),
            );
            line
        }
        Err(Refusal::NeedsItem(letters) | Refusal::NeedsReplace(letters)) => {
            let errand = Errand::Complete(command.clone(), letters);
            let completed = view.pack().find_map(|held| errand.choice(view, held));
            completed.map(|choice| cost(view, verb, &choice)).unwrap_or_default()
        }
        Err(Refusal::NeedsTarget) => Text::default(),
        Err(refusal) => tint(refusal.to_string(), ink::WARNING).into(),
    }
}

/// For a change of gear that takes more than one action. What it displaces comes off first.
fn actions_to_change(view: View<'_>, command: &Command) -> Option<u32> {
    let (Command::Equip { item, .. } | Command::Unequip { item }) = *command else { return None };
    let (rules, held) = (view.rules(), view.held(item)?);
    let slot = held.item.entry()?.slot.filter(|&slot| !rules[slot].wields)?;
    let places = rules[view.species()].slots.iter().filter(|&&own| own == slot).count();
    let displaces = held.slot.is_none()
        && view.pack().filter(|other| other.slot == Some(slot)).count() >= places;
    Some(u32::from(rules[slot].actions) * (1 + u32::from(displaces))).filter(|&count| count > 1)
}

pub(super) fn held(view: View<'_>, letter: char) -> Dialog {
    let Some(held) = view.held(letter) else { return Dialog::default() };
    let mut dialog = Dialog::new(capitalised(&held.item.name()));
    item::explain(view, &held.item, held.slot.map(|_| letter), &mut dialog);
    if view.outcome().is_some() {
        return dialog;
    }
    dialog.gap();
    for (key, errand) in Errand::OFFERED {
        if let Some(choice) = errand.choice(view, held) {
            let cost = cost(view, errand.verb_for(held), &choice);
            if cost.width() > 0
                && ![Errand::Drop, Errand::Absorb, Errand::Meld].contains(&errand)
                && (errand != Errand::Wield || item::slot(view.rules(), &held.item).is_some())
            {
                dialog.text(cost);
            }
            dialog.button(Key::Char(key), errand.verb_for(held), choice);
        }
    }
    if let Some(id) = held.item.entry().and_then(|kind| kind.blueprint) {
        dialog.button(
            Key::Char('b'),
            "what is missing",
            Choice::Open(GameTopic::Blueprint(id).into()),
        );
    }
    if let Some(choice) = ignoring::offer(view, &held.item) {
        dialog.button(Key::Char('I'), "ignore", choice);
    }
    if held.item.count > 1 {
        dialog.button(
            Key::Char('D'),
            "drop one",
            Choice::Send(Command::Drop { item: letter, count: Some(1) }),
        );
    }
    dialog
}

pub(super) fn pile(view: View<'_>) -> Dialog {
    let mut dialog = Dialog::new("Pick up what?");
    for (index, item) in view.pile(view.pos()).enumerate() {
        let choice = Choice::Send(Command::PickUp { index: Some(index) });
        let entry = Entry::new(dialog.next_letter(), item::label(view, &item), choice.clone())
            .aside(item::notes(view, &item));
        dialog.entry(
            entry.detail(cost(view, "pick up", &choice)).detail(gist(view, &item, None, true)),
        );
    }
    dialog.button(Key::Char(','), "all", Choice::Send(Command::PickUp { index: None }));
    dialog
}
