//! Choosing an item from the pack, or from the ground.

use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::prop;
use tickdelve_rules::schema::UseVerb;
use tickdelve_sim::{Command, InventoryItem, KnownItem, Refusal, View};

use crate::describe::item::{item_label, item_notes};
use crate::dialog::page::{GamePage, ItemPurpose, Spot};
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::item::{self, kilograms};
use crate::pages::{absorbing, ignoring};
use crate::picture::Picture;
use crate::screen::ActionForecast;
use crate::text::{Ink, Text, faint, joined, plain, tint};

impl ItemPurpose {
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
    fn choice(&self, view: View<'_>, held: InventoryItem<'_>) -> Option<Choice> {
        let (rules, item) = (view.rules(), held.letter);
        let slot = item::slot(rules, &held.item);
        let is_armour =
            item::similar_kind(rules, &held.item).is_some_and(|kind| kind.armour.is_some());
        let is_worn_as =
            |armour: bool| slot.is_some_and(|slot| !slot.wields) && is_armour == armour;
        let (equip, unequip) = (Command::Equip { item, replace: None }, Command::Unequip { item });
        let in_use = held.slot.is_some();
        let (applies, command) = match self {
            Self::Browse => return Some(Choice::Open(GamePage::InventoryItem(item).into())),
            Self::Use(verb) => {
                (rules[held.item.class].verb == Some(*verb), Command::use_item(item))
            }
            Self::Throw => {
                let throw = Command::Fire { item: Some(item), target: None };
                return view.missile_strike(Some(item)).map(|_| Choice::Aim(throw));
            }
            Self::Wield if in_use => (slot.is_none_or(|slot| slot.wields), unequip),
            Self::WieldSecond => (
                !in_use && view.stats_with_second_weapon(&held.item).is_some(),
                Command::DualWield { item },
            ),
            Self::Wield => (slot.is_none_or(|slot| slot.wields), equip),
            Self::Wear | Self::PutOn => (!in_use && is_worn_as(*self == Self::Wear), equip),
            Self::TakeOff | Self::Remove => (in_use && is_worn_as(*self == Self::TakeOff), unequip),
            Self::Drop => (true, Command::Drop { item, count: None }),
            Self::Absorb => (
                view.absorption(&held.item).is_some(),
                absorbing::command(&[Spot::Inventory(item)]),
            ),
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

    fn verb_for(&self, held: InventoryItem<'_>) -> &'static str {
        match self {
            Self::Wield if held.slot.is_some() => "put away",
            Self::Complete(Command::Use { .. } | Command::Ability { .. }, _) => "use",
            _ => self.verb(),
        }
    }
}

pub(super) fn chooser(view: View<'_>, purpose: &ItemPurpose) -> Dialog {
    let rules = view.rules();
    let mut dialog = if *purpose == ItemPurpose::Browse {
        let carry = view.props().get(prop::CARRY).max(0) as u32;
        let title = format!(
            "Pack: {} of {} kg, {} gold",
            kilograms(view.load()),
            kilograms(carry),
            view.gold()
        );
        Dialog::new(title).unless_empty("You carry nothing.")
    } else {
        Dialog::new(format!("{} what?", capitalised(purpose.verb())))
            .unless_empty(format!("You have nothing to {}.", purpose.verb()))
    };
    let mut inventory: Vec<_> = view.inventory().collect();
    // Anything can be wielded, but only weapons are offered for it here.
    inventory.retain(|held| {
        *purpose != ItemPurpose::Wield
            || held.slot.is_some()
            || item::slot(rules, &held.item).is_some()
    });
    inventory.sort_by_key(|held| (rules[held.item.class].order, held.item.class, held.letter));
    let mut last_class = None;
    for (held, choice) in
        inventory.into_iter().filter_map(|held| Some((held, purpose.choice(view, held)?)))
    {
        if last_class.replace(held.item.class) != last_class {
            dialog.heading(&rules[held.item.class].heading);
        }
        let place = held.slot.map(|slot| match held.dormant {
            true => tint(format!("({}, dormant)", rules[slot].name), Ink::Warning),
            false => tint(format!("({})", rules[slot].name), Ink::Good),
        });
        let weight = (*purpose == ItemPurpose::Drop)
            .then(|| faint(format!("{} kg", kilograms(held.item.weight()))));
        let worn = held.slot.map(|_| held.letter);
        let compares =
            worn.is_none() || !matches!(purpose, ItemPurpose::Browse | ItemPurpose::Complete(..));
        let entry = Entry::new(Some(held.letter), item_label(view, &held.item), choice.clone())
            .id(row_id(&held))
            .aside(joined(
                [
                    item_notes(view, &held.item),
                    place.into_iter().collect(),
                    weight.into_iter().collect(),
                ],
                " ",
            ))
            .detail(cost(view, purpose.verb_for(held), &choice))
            .detail(short_description(view, &held.item, worn, compares))
            .button(
                Key::Char('?'),
                "describe",
                Choice::Open(GamePage::InventoryItem(held.letter).into()),
            );
        let second =
            ItemPurpose::WieldSecond.choice(view, held).filter(|_| *purpose == ItemPurpose::Wield);
        dialog.entry(
            second
                .into_iter()
                .fold(entry, |entry, second| entry.button(Key::Char('2'), "wield second", second)),
        );
    }
    dialog
}

/// It stays the same as the count or the charges change, but not if another item takes the letter.
pub(super) fn row_id(held: &InventoryItem<'_>) -> String {
    format!("{} {:?} {:?}", held.letter, held.item.class, held.item.kind)
}

/// What equipping or removing it would change, or else what it is for.
pub(super) fn short_description(
    view: View<'_>,
    item: &KnownItem<'_>,
    worn: Option<char>,
    compares: bool,
) -> Text {
    let changes = joined(item::changes(view, item, worn), ", ");
    if compares && !changes.is_empty() { changes } else { faint(item::summary(view, item)).into() }
}

/// The forecast of a choice, or why it would be refused.
pub(super) fn cost(view: View<'_>, verb: &str, choice: &Choice) -> Text {
    let (Choice::Send(command) | Choice::Aim(command)) = choice else { return Text::default() };
    let forecast = |command: &Command| {
        ActionForecast::of(view, verb, command).map(|action_forecast| action_forecast.line())
    };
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
            let purpose = ItemPurpose::Complete(command.clone(), letters);
            let completed = view.inventory().find_map(|held| purpose.choice(view, held));
            completed.map(|choice| cost(view, verb, &choice)).unwrap_or_default()
        }
        Err(Refusal::NeedsTarget) => Text::default(),
        Err(refusal) => tint(refusal.to_string(), Ink::Warning).into(),
    }
}

/// For a change of gear that takes more than one action. What it displaces comes off first.
fn actions_to_change(view: View<'_>, command: &Command) -> Option<u32> {
    let (Command::Equip { item, .. } | Command::Unequip { item }) = *command else { return None };
    let (rules, held) = (view.rules(), view.held(item)?);
    let slot = held.item.entry()?.slot.filter(|&slot| !rules[slot].wields)?;
    let places =
        rules[view.species()].slots.iter().filter(|&&other_slot| other_slot == slot).count();
    let displaces = held.slot.is_none()
        && view.inventory().filter(|other| other.slot == Some(slot)).count() >= places;
    Some(u32::from(rules[slot].actions) * (1 + u32::from(displaces))).filter(|&count| count > 1)
}

pub(super) fn held(view: View<'_>, letter: char) -> Dialog {
    let Some(held) = view.held(letter) else { return Dialog::default() };
    let mut dialog = Dialog::new(capitalised(&held.item.name()))
        .with_picture(Picture::item(view.rules(), &held.item));
    item::explain(view, &held.item, held.slot.map(|_| letter), &mut dialog);
    if view.outcome().is_some() {
        return dialog;
    }
    dialog.gap();
    for (key, purpose) in ItemPurpose::OFFERED {
        if let Some(choice) = purpose.choice(view, held) {
            let cost = cost(view, purpose.verb_for(held), &choice);
            if !cost.is_empty()
                && ![ItemPurpose::Drop, ItemPurpose::Absorb, ItemPurpose::Meld].contains(&purpose)
                && (purpose != ItemPurpose::Wield || item::slot(view.rules(), &held.item).is_some())
            {
                dialog.text(cost);
            }
            dialog.button(Key::Char(key), purpose.verb_for(held), choice);
        }
    }
    if let Some(id) = held.item.entry().and_then(|kind| kind.blueprint) {
        dialog.button(
            Key::Char('b'),
            "what is missing",
            Choice::Open(GamePage::Blueprint(id).into()),
        );
    }
    if let Some(choice) = ignoring::offer(view, &held.item) {
        dialog.button(Key::Char('I'), "ignore", choice);
    }
    dialog.button(Key::Char('{'), "inscribe", Choice::Open(GamePage::Inscribe(letter).into()));
    dialog.button(Key::Char('='), "letter", Choice::Open(GamePage::Letter(letter).into()));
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
        let entry = Entry::new(dialog.next_letter(), item_label(view, &item), choice.clone())
            .aside(item_notes(view, &item));
        dialog.entry(
            entry
                .detail(cost(view, "pick up", &choice))
                .detail(short_description(view, &item, None, true)),
        );
    }
    dialog.button(Key::Char(','), "all", Choice::Send(Command::PickUp { index: None }));
    dialog
}
