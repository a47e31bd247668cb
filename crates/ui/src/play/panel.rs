//! The side panel: the character, and the creatures in view.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::{Prop, prop};
use tickdelve_sim::{Awareness, Creature, View};
use tickdelve_worldgen::Pos;

use crate::paint::text::{Text, bar, faint, joined, plain, strong, tint, turns, wrapped};
use crate::paint::{Canvas, cut_top, ink};

/// From this height on there is room for gaps, and for a second line on each creature.
const ROOMY: u16 = 24;

/// `minotaur fighter`.
pub(crate) fn who(view: View<'_>) -> String {
    format!("{} {}", view.rules()[view.species()].name, view.rules()[view.background()].name)
}

/// What a creature is up to, in a word or two.
pub(crate) fn demeanour(creature: Creature<'_>) -> Span<'static> {
    match creature.awareness() {
        _ if !creature.is_foe() => tint("friend", ink::GOOD),
        _ if creature.windup().is_some() => tint("winds up!", ink::BAD).bold(),
        _ if creature.is_fleeing() => tint("fleeing", ink::GOOD),
        Awareness::Asleep => tint("asleep", ink::MANA),
        Awareness::Lurking => faint("lurking"),
        Awareness::Wandering => faint("unaware"),
        Awareness::Searching => tint("searching", ink::WARNING),
        Awareness::Hunting => tint("hunting", ink::BAD),
    }
}

/// Returns where each creature is listed.
pub(super) fn draw(
    view: View<'_>,
    at_risk: i32,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
) -> Vec<(Rect, Pos)> {
    let (roomy, width) = (area.height >= ROOMY, area.width);
    let mut rows = character(view, at_risk, width, roomy);
    rows.extend(wrapped(&conditions(view), width).into_iter().map(|line| (line, Text::default())));
    rows.push((tint("─".repeat(width.into()), ink::RULE).into(), Text::default()));
    for (left, right) in rows {
        canvas.spread(cut_top(&mut area, 1), 0, &left, &right);
    }
    creatures(view, canvas, area, roomy)
}

/// The left and the right of each row.
fn character(view: View<'_>, at_risk: i32, width: u16, roomy: bool) -> Vec<(Text, Text)> {
    let (rules, tally) = (view.rules(), view.tally());
    let gauge = |label: &str, value: i32, at_risk: i32, most: i32, colour: Color| {
        let digits = 2 * view.max_hp().to_string().len() + 1;
        let amount = format!("{:<digits$}", format!("{}/{most}", value.max(0)));
        let length = width.saturating_sub((label.len() + digits + 1) as u16);
        (faint(label) + tint(amount, colour).bold(), bar(value, at_risk, most, length, colour))
    };
    let fact = |label: &str, value: String| faint(format!("{label} ")) + plain(value);
    let facts = |props: &[(&str, Prop)]| {
        joined(props.iter().map(|&(label, id)| fact(label, view.props().get(id).to_string())), "  ")
    };
    let weapon = view
        .wielded()
        .map_or_else(|| rules[rules[view.species()].unarmed].name.clone(), |held| held.item.name());
    let blows = view.profile().strike.map(|strike| strike.count).filter(|&count| count > 1);
    let zone = &rules[view.place().zone(rules)];
    let gap = || roomy.then(Default::default);
    let rows = [
        Some((
            tint(capitalised(&who(view)), ink::BRASS).bold().into(),
            fact("Lv", view.level().to_string()) + faint(format!(" {:>2}%", view.level_progress())),
        )),
        Some((
            tint(capitalised(&zone.name), ink::of(zone.wall_colour)).into(),
            faint("Depth ") + strong(view.depth().to_string()),
        )),
        gap(),
        Some(gauge(
            "HP ",
            view.hp(),
            at_risk,
            view.max_hp(),
            ink::of_health(view.hp(), view.max_hp()),
        )),
        Some(gauge("MP ", view.mana(), 0, view.max_mana(), ink::MANA)),
        gap(),
        Some((
            facts(&[("AC", prop::AC), ("EV", prop::EV)]),
            fact("Block", format!("{}%", view.props().get(prop::BLOCK))),
        )),
        roomy.then(|| {
            let stats = facts(&[("Str", prop::STR), ("Int", prop::INT), ("Dex", prop::DEX)]);
            (stats, fact("$", view.gold().to_string()))
        }),
        Some((
            plain(weapon).into(),
            blows.map(|count| faint(format!("×{count}"))).into_iter().collect(),
        )),
        Some((fact("Actions", tally.actions.to_string()), fact("Turns", turns(tally.aut)))),
    ];
    rows.into_iter().flatten().collect()
}

fn conditions(view: View<'_>) -> Text {
    let statuses = view.statuses().map(|active| {
        let status = &view.rules()[active.id];
        tint(format!("{} {}", status.name, active.left.0.div_ceil(10)), ink::of_tone(status.tone))
    });
    let tiers = view.meters().filter(|(.., tier)| !tier.quiet);
    let tiers = tiers.map(|(.., tier)| tint(&tier.name, ink::of_tone(tier.tone)));
    let burden = (view.profile().burden > 0).then(|| tint("burdened", ink::WARNING));
    let idle = (view.unspent_points() > 0
        && view.rules().skills.ids().all(|skill| !view.training(skill).on))
    .then(|| tint("not training", ink::WARNING));
    joined(statuses.chain(tiers).chain(burden).chain(idle).map(|light| light.bold().into()), "  ")
}

fn creatures(
    view: View<'_>,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    roomy: bool,
) -> Vec<(Rect, Pos)> {
    let mut creatures: Vec<_> = view.creatures().collect();
    creatures.sort_by_key(|creature| (!creature.is_foe(), creature.distance()));
    let rows = usize::from(area.height);
    let detailed = creatures.len() * 2 <= rows;
    let shown = if creatures.len() > rows { rows.saturating_sub(1) } else { creatures.len() };
    let mut listed = Vec::new();
    for &creature in &creatures[..shown] {
        let spot = cut_top(&mut area, 1 + u16::from(detailed));
        let kind = creature.kind().map(|kind| &view.rules()[kind]);
        let (glyph, colour) =
            kind.map_or(('@', ink::BRIGHT), |kind| (kind.glyph, ink::of(kind.colour)));
        let glyph = tint(format!("{glyph} "), colour).bold();
        let (hp, most) = (creature.hp(), creature.max_hp());
        let health = |length| bar(hp, 0, most, length, ink::of_health(hp, most));
        if detailed {
            let statuses = creature.statuses().iter().map(|status| &view.rules()[status.id].name);
            let amount = faint(format!("{hp}/{most}")).into();
            let notes = statuses.map(|name| tint(name, ink::TIME).into());
            let notes =
                joined([health(if roomy { 10 } else { 6 }), amount].into_iter().chain(notes), " ");
            canvas.spread(spot, 0, &(glyph + plain(creature.noun())), &demeanour(creature).into());
            canvas.line(spot, 1, &joined([plain(" ").into(), notes], " "));
        } else {
            let state = joined([demeanour(creature).into(), health(4)], " ");
            canvas.spread(spot, 0, &(glyph + plain(creature.noun())), &state);
        }
        listed.push((spot, creature.pos()));
    }
    if shown < creatures.len() {
        canvas.line(area, 0, &faint(format!("and {} more", creatures.len() - shown)).into());
    }
    listed
}
