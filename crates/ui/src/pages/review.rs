//! What a death has to teach: the last actions, and the ways out that went unused.

use tickdelve_rules::effect::{Impact, Movement};
use tickdelve_rules::grammar::counted;
use tickdelve_rules::schema::{Effect, Tone, Usage};
use tickdelve_rules::{Rules, prop};
use tickdelve_sim::{PracticeResult, View};
use tickdelve_worldgen::Dir;

use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog};
use crate::key::Key;
use crate::pages::Context;
use crate::screen::RowView;
use crate::text::{Ink, bar, faint, strong, tint};

const HEALTH_BAR: u16 = 59;

/// The action that came `back` before the last.
pub(super) fn reviewed_action(back: usize, context: Context<'_>) -> Dialog {
    let reviewed_actions = &context.play.review.reviewed_actions;
    let Some(reviewed_action) = reviewed_actions.iter().rev().nth(back) else {
        return Dialog::default().unless_empty("There is nothing to look back on.");
    };
    let number = reviewed_actions.len() - back;
    let mut dialog = Dialog::new(format!(
        "The last {}: number {number}",
        counted(reviewed_actions.len() as i64, "action")
    ));
    dialog.row(RowView::Picture(reviewed_action.tiles.rows()));
    let colour = Ink::of_health(reviewed_action.hp, reviewed_action.max_hp);
    let mut health = faint("HP ")
        + tint(
            format!("{:<10}", format!("{}/{}", reviewed_action.hp, reviewed_action.max_hp)),
            colour,
        );
    health +=
        bar(reviewed_action.hp, reviewed_action.worst, reviewed_action.max_hp, HEALTH_BAR, colour);
    dialog.text(health);
    let messages = reviewed_action
        .messages
        .iter()
        .map(|message| tint(format!("{} ", message.text), Ink::of_message(message.tone)));
    dialog
        .row(RowView::FixedBox(vec![reviewed_action.action_forecast.clone(), messages.collect()]));
    let turn_to =
        |back: usize| Choice::Swap(GamePage::Review(back.min(reviewed_actions.len() - 1)).into());
    dialog.button(Key::Pad(Dir::W), "earlier", turn_to(back + 1));
    dialog.button(Key::Pad(Dir::E), "later", turn_to(back.saturating_sub(1)));
    dialog.button(Key::Char('h'), "", turn_to(back + 1));
    dialog.button(Key::Char('l'), "", turn_to(back.saturating_sub(1)));
    dialog.button(Key::Char('p'), "practise this fight", Choice::Practise);
    dialog
}

/// What the character had, and knew, that heals or gets one away.
pub(super) fn unused_escapes(view: View<'_>) -> Vec<String> {
    let rules = view.rules();
    let saves = |usage: &Usage| {
        usage.aim.includes_user() && usage.has_impact(|impact| is_escape(rules, impact))
    };
    let items = view.inventory().map(|held| held.item).filter(|item| {
        item.charges != Some(0) && item.usage().is_some_and(saves) && !view.is_useless(item)
    });
    let abilities = view.abilities().map(|ability| ability.0).filter(|&id| {
        saves(&rules[id].usage)
            && view.abilities().any(|ability| ability == (id, Default::default()))
    });
    let spells = view
        .spells()
        .iter()
        .map(|&id| &rules[id])
        .filter(|spell| saves(&spell.usage) && view.mana() >= spell.level.into());
    let unknown = view
        .inventory()
        .filter(|held| held.item.kind.is_none() && rules[held.item.class].verb.is_some())
        .count();
    let unknown = (unknown > 0).then(|| counted(unknown as i64, "untried item"));
    items
        .map(|item| item.name())
        .chain(abilities.map(|id| rules[id].name.clone()))
        .chain(spells.map(|spell| spell.name.clone()))
        .chain(unknown)
        .collect()
}

fn is_escape(rules: &Rules, impact: Impact<'_>) -> bool {
    let is_teleport = |impact: Impact<'_>| matches!(impact, Impact::Movement(Movement::Teleport));
    if let Impact::Status { id, .. } = impact {
        let status = &rules[id];
        let outruns =
            [prop::SPEED, prop::INVISIBLE].iter().any(|&prop| status.props.get(prop).is_some());
        return status.tone == Tone::Good && outruns && status.then.is_empty()
            || status.then.iter().flat_map(Effect::impacts).any(is_teleport);
    }
    is_teleport(impact) || matches!(impact, Impact::Healing(_) | Impact::Movement(Movement::Blink))
}

pub(super) fn result(result: PracticeResult) -> Dialog {
    let mut dialog = Dialog::new("Practice").root();
    dialog.text(match result {
        PracticeResult::Died => tint("That went no better.", Ink::Bad),
        PracticeResult::Left => tint("You got away.", Ink::Good),
    });
    dialog.text(strong("Each try has new luck, and none is scored."));
    dialog.button(Key::Char('p'), "try again", Choice::Practise);
    dialog.button(Key::Char('r'), "review", Choice::Open(GamePage::Review(0).into()));
    dialog.button(Key::Esc, "stop practising", Choice::Ask(crate::host::Request::Menu));
    dialog
}
