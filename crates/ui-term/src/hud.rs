//! The side panel: the character, and the creatures in view.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use tickdelve_ui::screen::{CreatureRow, Hud, MeterRow, PartyRow};
use tickdelve_ui::text::{Bar, turns};
use tickdelve_worldgen::Pos;

use crate::paint::text::{Styled, bar, faint, joined, plain, strong, styled, tint, wrapped};
use crate::paint::{Canvas, cut_bottom, cut_right, cut_top, palette};

/// From this height on there is room for gaps, and for longer bars.
const ROOMY: u16 = 24;

/// What is at the left of a row, and what is at its right.
type Row = (Styled, Styled);

/// Returns where each creature is listed.
pub(crate) fn draw(hud: &Hud, canvas: &mut Canvas<'_>, mut area: Rect) -> Vec<(Rect, Pos)> {
    let (roomy, width) = (area.height >= ROOMY, area.width);
    let mut rows = character(hud, width, roomy);
    rows.extend(wrapped(&conditions(hud), width).into_iter().map(|line| (line, Styled::default())));
    rows.extend(hud.party.iter().map(party_member));
    rows.push((rule(width), Styled::default()));
    draw_rows(rows, canvas, &mut area);
    creatures(&hud.creatures, canvas, area, roomy)
}

/// As [`draw`], with the creatures beside the character instead of below.
pub(crate) fn draw_across(hud: &Hud, canvas: &mut Canvas<'_>, mut area: Rect) -> Vec<(Rect, Pos)> {
    let width = area.width;
    canvas.line(cut_bottom(&mut area, 1), 0, &rule(width));
    canvas.line(cut_bottom(&mut area, 1), 0, &conditions(hud));
    let mut beside = cut_right(&mut area, width * 9 / 20);
    cut_right(&mut area, 1);
    draw_rows(character(hud, area.width, false), canvas, &mut area);
    draw_rows(hud.party.iter().map(party_member), canvas, &mut beside);
    creatures(&hud.creatures, canvas, beside, false)
}

fn draw_rows(rows: impl IntoIterator<Item = Row>, canvas: &mut Canvas<'_>, area: &mut Rect) {
    for (left, right) in rows {
        canvas.spread(cut_top(area, 1), 0, &left, &right);
    }
}

fn rule(width: u16) -> Styled {
    tint("─".repeat(width.into()), palette::RULE).into()
}

fn conditions(hud: &Hud) -> Styled {
    joined(hud.conditions.iter().map(styled), "  ")
}

fn fact(label: &str, value: impl ToString) -> Styled {
    faint(format!("{label} ")) + plain(value.to_string())
}

fn character(hud: &Hud, width: u16, roomy: bool) -> Vec<Row> {
    let gauge = |label: &str, amounts: Bar| {
        let digits = 2 * hud.health.most.to_string().len() + 1;
        let amount = format!("{:<digits$}", format!("{}/{}", amounts.value.max(0), amounts.most));
        let length = width.saturating_sub((label.len() + digits + 1) as u16);
        (faint(label) + tint(amount, palette::of_ink(amounts.ink)).bold(), bar(amounts, length))
    };
    let (mut level, progress) =
        (fact("Lv", hud.level), faint(format!(" {:>2}%", hud.level_progress)));
    if hud.character.len() + level.width() + progress.width() < width.into() {
        level += progress;
    }
    let (zone, mut depth): Row =
        (styled(&hud.zone), faint("Depth ") + strong(hud.depth.to_string()));
    if let Some(floor) = hud.floor.filter(|&floor| floor != hud.depth) {
        let has_room = zone.width() + depth.width() + "Floor 00, ".len() < width.into();
        depth.spans.insert(
            0,
            faint(if has_room { format!("Floor {floor}, ") } else { format!("F{floor} ") }),
        );
    }
    let gap = || vec![Row::default(); roomy.into()];
    let mut rows =
        vec![(tint(&hud.character, palette::ACCENT).bold().into(), level), (zone, depth)];
    rows.extend(gap());
    rows.extend([gauge("HP ", hud.health), gauge("MP ", hud.mana)]);
    rows.extend(hud.meters.iter().flat_map(|meter| meter_rows(meter, width, roomy)));
    if let Some(faith) = &hud.faith {
        rows.push((styled(&faith.god), fact("Piety", faith.piety)));
    }
    rows.extend(gap());
    let defence = joined([fact("AC", hud.armour), fact("EV", hud.evasion)], "  ");
    rows.push((defence, fact("Block", format!("{}%", hud.block))));
    if roomy {
        let stats =
            [fact("Str", hud.strength), fact("Int", hud.intelligence), fact("Dex", hud.dexterity)];
        rows.push((joined(stats, "  "), fact("$", hud.gold)));
    }
    let blows = if hud.blows > 1 { format!("×{}", hud.blows) } else { String::new() };
    rows.push((plain(&hud.weapon).into(), faint(blows).into()));
    let clock = match hud.slowing {
        Some(percent) => fact("Slowing", format!("{percent}%")),
        None => fact("Turns", turns(hud.aut)),
    };
    rows.push((fact("Actions", hud.actions), clock));
    rows
}

/// Where there is room, the bar has a row of its own.
fn meter_rows(meter: &MeterRow, width: u16, roomy: bool) -> Vec<Row> {
    let Bar { value, most, ink, .. } = meter.bar;
    let amount =
        if roomy && meter.has_maximum { format!("{value}/{most}") } else { value.to_string() };
    let label = faint(format!("{} ", meter.name)) + tint(amount, palette::of_ink(ink)).bold();
    if roomy {
        return vec![(label, styled(&meter.tier)), (bar(meter.bar, width), Styled::default())];
    }
    let label = joined([label, styled(&meter.tier)], " ");
    let length = width.saturating_sub(label.width() as u16 + 1).min(9);
    vec![(label, bar(meter.bar, length))]
}

fn party_member(member: &PartyRow) -> Row {
    let state = match member.fallen_for {
        Some(seconds) => tint(format!("fallen {seconds} s"), palette::BAD).bold().into(),
        None => bar(member.health, 8),
    };
    (tint("@ ", palette::GOOD).bold() + plain(&member.name), state)
}

fn creatures(
    creatures: &[CreatureRow],
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    roomy: bool,
) -> Vec<(Rect, Pos)> {
    let rows = usize::from(area.height);
    let is_detailed = creatures.len() * 2 <= rows;
    let shown = if creatures.len() > rows { rows.saturating_sub(1) } else { creatures.len() };
    let mut listed = Vec::new();
    for creature in &creatures[..shown] {
        let spot = cut_top(&mut area, 1 + u16::from(is_detailed));
        let mut name = Styled::from(
            tint(format!("{} ", creature.glyph), palette::of_ink(creature.ink)).bold(),
        );
        name.extend(styled(&creature.name));
        if is_detailed {
            let health = bar(creature.health, if roomy { 10 } else { 6 });
            let amount = faint(format!("{}/{}", creature.health.value, creature.health.most));
            let facts = [plain(" ").into(), health, amount.into()].into_iter();
            canvas.spread(spot, 0, &name, &styled(&creature.behaviour));
            canvas.line(spot, 1, &joined(facts.chain(creature.statuses.iter().map(styled)), " "));
        } else {
            canvas.spread(
                spot,
                0,
                &name,
                &joined([styled(&creature.brief), bar(creature.health, 4)], " "),
            );
        }
        listed.push((spot, creature.pos));
    }
    if shown < creatures.len() {
        canvas.line(area, 0, &faint(format!("and {} more", creatures.len() - shown)).into());
    }
    listed
}
