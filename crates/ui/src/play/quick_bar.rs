//! The spells, abilities and items that one click uses.

use tickdelve_rules::schema::Ability;
use tickdelve_sim::{Command, Refusal, View};

use super::cursor::target_of;
use crate::dialog::Choice;
use crate::screen::QuickSlot;
use crate::settings::Settings;
use crate::settings::hotkeys::{Offer, offers};

const MOST_SLOTS: usize = 15;

/// Those that have a hotkey come first, and gear is there only if it has one.
pub(super) fn slots(view: View<'_>, settings: &Settings) -> Vec<QuickSlot> {
    let mut offers = offers(view);
    offers.retain(|offer| {
        settings.hotkeys.key_of(offer.name).is_some() || is_worth_a_slot(view, offer)
    });
    offers.sort_by_key(|offer| settings.hotkeys.key_of(offer.name).is_none());
    let mut slots: Vec<QuickSlot> = Vec::new();
    for offer in offers {
        if slots.len() < MOST_SLOTS && slots.iter().all(|slot| slot.name != offer.name) {
            let (note, is_ready) = state(view, &offer.command);
            slots.push(QuickSlot {
                name: offer.name.to_owned(),
                key: settings.hotkeys.key_of(offer.name),
                picture: offer.picture,
                note,
                is_ready,
            });
        }
    }
    slots
}

fn is_worth_a_slot(view: View<'_>, offer: &Offer<'_>) -> bool {
    match offer.command {
        Command::Equip { .. } => false,
        Command::Use { item, .. } => {
            view.held(item).is_some_and(|held| view.has_own_use(&held.item))
        }
        _ => true,
    }
}

fn state(view: View<'_>, command: &Command) -> (String, bool) {
    match *command {
        Command::Use { item, .. } | Command::Fire { item: Some(item), .. } => {
            let left =
                view.held(item).map_or(0, |held| held.item.charges.unwrap_or(held.item.count));
            (left.to_string(), left > 0)
        }
        Command::Ability { ref id, .. } => {
            match view.rules().find::<Ability>(id).map(|id| view.can_invoke(id)) {
                Ok(Err(Refusal::NotReady(wait))) => (wait.0.div_ceil(10).to_string(), false),
                ready => (String::new(), matches!(ready, Ok(Ok(())))),
            }
        }
        Command::Cast { ref spell, .. } => {
            let mana = view.rules().find(spell).map_or(0, |id| view.spell_costs(id).mana);
            (mana.to_string(), mana <= view.mana())
        }
        _ => (String::new(), true),
    }
}

pub(super) fn command(view: View<'_>, name: &str) -> Option<Command> {
    offers(view)
        .into_iter()
        .find(|offer| offer.name.eq_ignore_ascii_case(name))
        .map(|offer| offer.command)
}

/// It aims by itself only where there is one foe to aim at.
pub(super) fn choice(view: View<'_>, name: &str) -> Option<Choice> {
    let mut command = command(view, name)?;
    let is_aimed = target_of(&mut command).is_some()
        && match view.trajectory(&command) {
            Ok(shot) => view.foes().count() > 1 && !shot.path.is_empty(),
            Err(refusal) => refusal == Refusal::NeedsTarget,
        };
    Some(if is_aimed { Choice::Aim(command) } else { Choice::Send(command) })
}
