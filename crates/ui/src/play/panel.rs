//! The side panel: the character, and the creatures in view.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::{Prop, Rules, prop};
use tickdelve_sim::{Awareness, Creature, FRAMES_PER_SECOND, Faith, Manner, View};
use tickdelve_worldgen::Pos;

use crate::paint::text::{Text, bar, faint, joined, plain, strong, tint, turns, wrapped};
use crate::paint::{Canvas, cut_bottom, cut_right, cut_top, ink};

/// From this height on there is room for gaps, and for a second line on each creature.
const ROOMY: u16 = 24;

/// `minotaur fighter`.
pub(crate) fn who(view: View<'_>) -> String {
    format!("{} {}", view.rules()[view.species()].name, view.rules()[view.background()].name)
}

/// What a creature is up to, in a word or two.
pub(crate) fn demeanour(creature: Creature<'_>) -> Span<'static> {
    match creature.awareness() {
        _ if creature.is_companion() => tint("companion", ink::GOOD),
        _ if creature.player_name().is_some() => faint(creature.noun().to_owned()),
        _ if !creature.is_foe() => tint("ally", ink::GOOD),
        _ if creature.props().has(prop::DUMMY) => faint("harmless"),
        _ if creature.windup().is_some() => tint("winds up!", ink::BAD).bold(),
        _ if creature.is_fleeing() => tint("fleeing", ink::GOOD),
        Awareness::Asleep => tint("asleep", ink::MANA),
        Awareness::Lurking => faint("lurking"),
        Awareness::Wandering => faint("unaware"),
        Awareness::Searching => tint("searching", ink::WARNING),
        Awareness::Hunting => tint("hunting", ink::BAD),
    }
}

/// The auras that a creature stands in, and then its statuses.
pub(crate) fn afflictions(rules: &Rules, creature: Creature<'_>) -> Vec<Text> {
    let own = creature.statuses().iter().map(|status| status.id);
    let own = own.filter(|id| !creature.auras().contains(id));
    let shown = creature.auras().iter().copied().chain(own).filter(|&id| !rules[id].quiet);
    shown.map(|id| tint(&rules[id].name, ink::TIME).into()).collect()
}

/// A star for each rank that has been reached, and a dot for each still to come.
pub(crate) fn stars(rules: &Rules, faith: Faith) -> Text {
    let rank = usize::from(faith.rank(rules));
    tint("*".repeat(rank), ink::BRASS).bold()
        + faint(".".repeat(rules.tuning.religion.ranks.len() - rank))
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
    rows.extend(comrades(view));
    rows.push((tint("─".repeat(width.into()), ink::RULE).into(), Text::default()));
    for (left, right) in rows {
        canvas.spread(cut_top(&mut area, 1), 0, &left, &right);
    }
    creatures(view, canvas, area, roomy)
}

/// As [`draw`], with the creatures beside the character instead of below.
pub(super) fn draw_across(
    view: View<'_>,
    at_risk: i32,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
) -> Vec<(Rect, Pos)> {
    let width = area.width;
    canvas.line(cut_bottom(&mut area, 1), 0, &tint("─".repeat(width.into()), ink::RULE).into());
    canvas.line(cut_bottom(&mut area, 1), 0, &conditions(view));
    let mut beside = cut_right(&mut area, width * 9 / 20);
    cut_right(&mut area, 1);
    for (left, right) in character(view, at_risk, area.width, false) {
        canvas.spread(cut_top(&mut area, 1), 0, &left, &right);
    }
    for (left, right) in comrades(view) {
        canvas.spread(cut_top(&mut beside, 1), 0, &left, &right);
    }
    creatures(view, canvas, beside, false)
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
    let strike = view.profile().strike;
    let bare = match strike.map(|strike| strike.with) {
        Some(Manner::Weapon(kind)) => kind,
        _ => rules[view.species()].unarmed,
    };
    let weapon = view.wielded().map_or_else(|| rules[bare].name.clone(), |held| held.item.name());
    let blows = strike.map(|strike| strike.count).filter(|&count| count > 1);
    let (name, mut level) = (capitalised(&who(view)), fact("Lv", view.level().to_string()));
    let progress = faint(format!(" {:>2}%", view.level_progress()));
    level
        .extend((name.len() + level.width() + progress.width() < width.into()).then_some(progress));
    let zone = &rules[view.place().zone(rules)];
    let gap = || roomy.then(Default::default);
    let vitals = [
        Some((tint(name, ink::BRASS).bold().into(), level)),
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
    ];
    let rest = [
        view.faith().map(|faith| {
            let god = &rules[faith.god];
            let name = tint(&god.name, ink::of(god.colour)).into();
            (joined([name, stars(rules, faith)], " "), fact("Piety", faith.piety.to_string()))
        }),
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
        Some((
            fact("Actions", tally.actions.to_string()),
            if view.is_shared() {
                fact("Slowing", format!("{}%", view.slow_budget() / 10 * 10))
            } else {
                fact("Turns", turns(tally.aut))
            },
        )),
    ];
    vitals
        .into_iter()
        .flatten()
        .chain(gauges(view, width, roomy))
        .chain(rest.into_iter().flatten())
        .collect()
}

/// The meters that are always shown. Where there is room, the bar has a row of its own.
fn gauges(view: View<'_>, width: u16, roomy: bool) -> Vec<(Text, Text)> {
    let mut rows = Vec::new();
    for (id, points, tier) in view.meters().filter(|own| view.rules()[own.0].gauge) {
        let meter = &view.rules()[id];
        let most = meter.bounds(meter.tiers.len() - 1, view.level()).1;
        let colour = if tier.quiet { ink::TIME } else { ink::of_tone(tier.tone) };
        let amount = if roomy && meter.max.is_some() {
            format!("{points}/{most}")
        } else {
            points.to_string()
        };
        let label = faint(format!("{} ", capitalised(&meter.name))) + tint(amount, colour).bold();
        let state = if tier.quiet { faint(&tier.name) } else { tint(&tier.name, colour).bold() };
        if roomy {
            rows.extend([
                (label, state.into()),
                (bar(points, 0, most, width, colour), Text::default()),
            ]);
        } else {
            let label = joined([label, state.into()], " ");
            let length = width.saturating_sub(label.width() as u16 + 1).min(9);
            rows.push((label, bar(points, 0, most, length, colour)));
        }
    }
    rows
}

/// A row for each of the party who is on this floor.
fn comrades(view: View<'_>) -> impl Iterator<Item = (Text, Text)> {
    view.comrades().map(|comrade| {
        let state = match comrade.fallen {
            Some(left) => {
                tint(format!("fallen {} s", left.0 / FRAMES_PER_SECOND), ink::BAD).bold().into()
            }
            None => {
                bar(comrade.hp, 0, comrade.max_hp, 8, ink::of_health(comrade.hp, comrade.max_hp))
            }
        };
        (tint("@ ", ink::GOOD).bold() + plain(comrade.name.to_string()), state)
    })
}

/// `runes 1/3`, once there is one, until the seal has been passed.
fn keys(view: View<'_>) -> Option<Span<'static>> {
    let rules = view.rules();
    let seal =
        rules[rules.tuning.start.branch].seal.filter(|seal| view.tally().deepest < seal.depth)?;
    let (held, class) = (view.count_of(seal.class), &rules[seal.class]);
    (held > 0).then(|| {
        tint(
            format!("{}:{held}/{}", class.heading.to_lowercase(), seal.count),
            ink::of(class.colour),
        )
    })
}

fn clock(view: View<'_>) -> impl Iterator<Item = Span<'static>> {
    let fallen = view
        .fallen_for()
        .map(|left| tint(format!("FALLEN {} s", left.0 / FRAMES_PER_SECOND), ink::BAD));
    let asked =
        view.invitations().last().map(|name| tint(format!("invited by {name}"), ink::BRASS));
    let slowed = view.is_slowed().then(|| tint("CLOCK SLOWED", ink::TIME));
    let slowed_by = view.slowed_by().first().map(|name| tint(format!("by {name}"), ink::TIME));
    [fallen, slowed, slowed_by, asked].into_iter().flatten()
}

pub(super) fn conditions(view: View<'_>) -> Text {
    let rules = view.rules();
    let timed =
        view.statuses().map(|active| (active.id, format!(" {}", active.left.0.div_ceil(10))));
    let lasting = view.lasting().map(|active| {
        (
            active.id,
            if rules[active.id].stacks > 1 {
                format!(" ×{}", active.power)
            } else {
                String::new()
            },
        )
    });
    let auras = view.auras().iter().map(|&id| (id, String::new()));
    let statuses = timed.chain(auras).chain(lasting).filter(|own| !rules[own.0].quiet);
    let statuses = statuses.map(|(id, count)| {
        tint(format!("{}{count}", rules[id].name), ink::of_tone(rules[id].tone))
    });
    let tiers = view.meters().filter(|&(id, _, tier)| !tier.quiet && !rules[id].gauge);
    let tiers = tiers.map(|(.., tier)| tint(&tier.name, ink::of_tone(tier.tone)));
    let burden = (view.profile().burden > 0).then(|| tint("burdened", ink::WARNING));
    let idle = (view.unspent_points() > 0
        && view.rules().skills.ids().all(|skill| !view.training(skill).on))
    .then(|| tint("not training", ink::WARNING));
    let cards =
        view.abilities().any(|(id, _)| view.is_card(id)).then(|| tint("cards to play", ink::BRASS));
    joined(
        statuses
            .chain(tiers)
            .chain(keys(view))
            .chain(cards)
            .chain(clock(view))
            .chain(burden)
            .chain(idle)
            .map(|light| light.bold().into()),
        "  ",
    )
}

fn creatures(
    view: View<'_>,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    roomy: bool,
) -> Vec<(Rect, Pos)> {
    let is_comrade = |creature: &Creature<'_>| {
        view.comrades().any(|comrade| Some(comrade.name) == creature.player_name())
    };
    let mut creatures: Vec<_> = view.creatures().filter(|creature| !is_comrade(creature)).collect();
    creatures.sort_by_key(|creature| {
        (!creature.is_foe(), !creature.is_companion(), creature.distance())
    });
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
        let name = creature.player_name().map_or_else(|| creature.noun().to_owned(), String::from);
        let name =
            if creature.is_fearsome() { tint(name + "!", ink::BAD).bold() } else { plain(name) };
        let (hp, most) = (creature.hp(), creature.max_hp());
        let health = |length| bar(hp, 0, most, length, ink::of_health(hp, most));
        if detailed {
            let amount = faint(format!("{hp}/{most}")).into();
            let notes = afflictions(view.rules(), creature);
            let notes =
                joined([health(if roomy { 10 } else { 6 }), amount].into_iter().chain(notes), " ");
            canvas.spread(spot, 0, &(glyph + name), &demeanour(creature).into());
            canvas.line(spot, 1, &joined([plain(" ").into(), notes], " "));
        } else {
            // With one row, a hunting foe's first affliction says more than that it hunts.
            let is_plain = creature.is_foe()
                && creature.is_hunting()
                && creature.windup().is_none()
                && !creature.is_fleeing();
            let affliction =
                afflictions(view.rules(), creature).into_iter().next().filter(|_| is_plain);
            let state =
                joined([affliction.unwrap_or_else(|| demeanour(creature).into()), health(4)], " ");
            canvas.spread(spot, 0, &(glyph + name), &state);
        }
        listed.push((spot, creature.pos()));
    }
    if shown < creatures.len() {
        canvas.line(area, 0, &faint(format!("and {} more", creatures.len() - shown)).into());
    }
    listed
}
