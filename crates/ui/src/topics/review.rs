//! What a death has to teach: the last actions, and the ways out that went unused.

use ratatui::text::Span;
use tickdelve_rules::effect::{Impact, Movement};
use tickdelve_rules::grammar::counted;
use tickdelve_rules::schema::{Effect, Tone, Usage};
use tickdelve_rules::{Rules, prop};
use tickdelve_sim::{SIGHT_RADIUS, Tile, Upshot, View};
use tickdelve_worldgen::Dir;

use super::{Context, GameTopic};
use crate::Key;
use crate::dialog::{Choice, Dialog};
use crate::paint::ink;
use crate::paint::text::{Text, bar, faint, plain, strong, tint, wrapped};
use crate::play::map::lighting;
use crate::play::review::HALF_HEIGHT;

const WIDTH: u16 = 72;
const TEXT_ROWS: usize = 6;

/// The action that came `back` before the last.
pub(super) fn moment(back: usize, context: Context<'_>) -> Dialog {
    let moments = &context.play.review.moments;
    let Some(moment) = moments.iter().rev().nth(back) else {
        return Dialog::default().unless_empty("There is nothing to look back on.");
    };
    let number = moments.len() - back;
    let mut dialog = Dialog::new(format!(
        "The last {}: number {number}",
        counted(moments.len() as i64, "action")
    ));
    let rows = moment.tiles.chunks(2 * SIGHT_RADIUS as usize + 1).zip(-HALF_HEIGHT..);
    for (row, dy) in rows.filter(|_| !context.shown.plain) {
        let cell = |(tile, dx): (&Option<Tile>, i32)| match *tile {
            Some(tile) => Span::styled(
                if context.shown.unicode { tile.glyph } else { tile.ascii }.to_string(),
                lighting(tile, (dx * dx + dy * dy).into()),
            ),
            None => plain(" "),
        };
        dialog.text(
            [plain(" ".repeat(14))]
                .into_iter()
                .chain(row.iter().zip(-SIGHT_RADIUS..).map(cell))
                .collect::<Text>(),
        );
    }
    let colour = ink::of_health(moment.hp, moment.max_hp);
    let mut health =
        faint("HP ") + tint(format!("{:<10}", format!("{}/{}", moment.hp, moment.max_hp)), colour);
    health.extend(bar(moment.hp, moment.worst, moment.max_hp, WIDTH - 13, colour));
    dialog.text(health);
    let messages = moment
        .messages
        .iter()
        .map(|message| tint(format!("{} ", message.text), ink::of_mood(message.mood)));
    let mut lines = [wrapped(&moment.outlook, WIDTH), wrapped(&messages.collect(), WIDTH)].concat();
    lines.resize(lines.len().max(TEXT_ROWS), Text::default());
    lines.into_iter().for_each(|line| dialog.text(line));
    let turn_to = |back: usize| Choice::Swap(GameTopic::Review(back.min(moments.len() - 1)).into());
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
    let items = view.pack().map(|held| held.item).filter(|item| {
        item.charges != Some(0) && item.usage().is_some_and(saves) && !view.is_useless(item)
    });
    let abilities = view.abilities().map(|own| own.0).filter(|&id| {
        saves(&rules[id].usage) && view.abilities().any(|own| own == (id, Default::default()))
    });
    let spells = view
        .spells()
        .iter()
        .map(|&id| &rules[id])
        .filter(|spell| saves(&spell.usage) && view.mana() >= spell.level.into());
    let unknown = view
        .pack()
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

pub(super) fn upshot(upshot: Upshot) -> Dialog {
    let mut dialog = Dialog::new("Practice").root();
    dialog.text(match upshot {
        Upshot::Died => tint("That went no better.", ink::BAD),
        Upshot::Left => tint("You got away.", ink::GOOD),
    });
    dialog.text(strong("Each try has new luck, and none is scored."));
    dialog.button(Key::Char('p'), "try again", Choice::Practise);
    dialog.button(Key::Char('r'), "review", Choice::Open(GameTopic::Review(0).into()));
    dialog.button(Key::Esc, "stop practising", Choice::Ask(crate::Request::Menu));
    dialog
}
