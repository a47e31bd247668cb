//! Lays out the main screen, and draws its parts.

use ratatui::layout::{Margin, Rect};
use tickdelve_rules::schema::UseVerb;
use tickdelve_sim::{Command, View};

use super::cursor::{Cursor, Purpose};
use super::hints::has_refill;
use super::map::Mark;
use super::{Play, panel, strip};
use crate::Key;
use crate::paint::text::{Text, joined, key_hint, tint};
use crate::paint::{Canvas, cut_bottom, cut_right, cut_top, ink};
use crate::settings::Keymap;
use crate::settings::action::Action;

const THREAT: Mark = Mark { glyph: '×', colour: ink::WARNING, background: ink::THREATENED };
const PATH: Mark = Mark { glyph: '•', colour: ink::TIME, background: ink::AIMED };
/// Below this width the panel would leave too little of the map.
const NARROWEST_WITH_PANEL: u16 = 40;
/// A tall window that is narrower than this, as a phone's is, has the panel across its top.
const UPRIGHT_BELOW: u16 = 64;
const BANNER_ROWS: u16 = 9;
/// From this height on the strip always has three rows.
const TALL: u16 = 30;
const FEWEST_LOG_ROWS: u16 = 3;

impl Play {
    /// Returns the area of the map, which a dialog should cover before anything else.
    pub(crate) fn draw(
        &mut self,
        view: View<'_>,
        keys: &Keymap,
        unicode: bool,
        canvas: &mut Canvas<'_>,
    ) -> Rect {
        let mut area = canvas.area();
        let Rect { width, height, .. } = area;
        let surveying = self.cursor.as_ref().is_some_and(|cursor| cursor.purpose == Purpose::Map);
        let log_rows = if surveying { 0 } else { (height / 6 + 1).min(height / 4).min(12) };
        let outlooks = match &self.cursor {
            Some(cursor) => cursor.outlook(view).into_iter().collect(),
            None => strip::likely_actions(view),
        };
        let rows = strip::rows(&outlooks, width.saturating_sub(2), height / 3);
        let needed = match &self.question {
            Some(question) => 1 + question.lines(width.saturating_sub(2)).len(),
            None => rows.len() + usize::from(self.cursor.is_some()),
        };
        let strip_rows = (2 + u16::from(height >= TALL)).max(needed.min(20) as u16);
        // A long strip takes rows from the log first, so that the map seldom has to move.
        let usual = log_rows + (height / 4).min(2);
        let mut below =
            cut_bottom(&mut area, usual.max(strip_rows + log_rows.min(FEWEST_LOG_ROWS)));
        let at_risk = match (&self.cursor, &self.question, outlooks.first()) {
            (Some(_), _, Some(aimed)) => aimed.worst,
            (_, Some(question), _) => view.forecast(&question.command).map_or(0, |own| own.worst),
            _ => strip::worst_ahead(view),
        };
        self.draw_strip(view, keys, &rows, canvas, cut_top(&mut below, strip_rows));
        self.log.draw(canvas, below);
        self.listed.clear();
        if !surveying && width < UPRIGHT_BELOW && height >= TALL {
            let banner = cut_top(&mut area, BANNER_ROWS);
            self.listed = panel::draw_across(view, at_risk, canvas, banner);
        } else if !surveying && width >= NARROWEST_WITH_PANEL {
            let panel = cut_right(&mut area, (width * 3 / 8).min(31).max((width * 3 / 10).min(40)));
            let edge = cut_right(&mut area, 1);
            canvas.lines(edge, &vec![tint("│", ink::RULE).into(); edge.height.into()]);
            let inner = Rect { x: panel.x + 1, width: panel.width - 1, ..panel };
            self.listed = panel::draw(view, at_risk, canvas, inner);
        }
        self.draw_map(view, unicode, canvas, area);
        area
    }

    fn draw_map(&mut self, view: View<'_>, unicode: bool, canvas: &mut Canvas<'_>, area: Rect) {
        let far = |cursor: &&Cursor| cursor.purpose == Purpose::Map || !view.in_sight(cursor.pos);
        let focus = self.cursor.as_ref().filter(far).map_or(view.pos(), |cursor| cursor.pos);
        self.camera.aim(area, (view.map().width, view.map().height), focus);
        self.camera.draw(canvas, unicode, view.pos(), |pos| view.tile(pos));

        let mut mark = |pos, mark| self.camera.mark(canvas, pos, view.tile(pos), mark);
        view.foes()
            .filter_map(|foe| foe.windup())
            .flat_map(|windup| windup.1)
            .for_each(|pos| mark(pos, THREAT));
        if let Some(pos) = view.unseen_attacker() {
            mark(pos, Mark { glyph: '?', ..THREAT });
        }
        if let Some((cells, colour)) = self.flashes.current() {
            let background = ink::blend(ink::NIGHT, *colour, 40);
            cells
                .iter()
                .for_each(|&pos| mark(pos, Mark { glyph: '*', colour: *colour, background }));
        }
        if let Some(cursor) = &self.cursor {
            cursor.path(view).into_iter().for_each(|pos| mark(pos, PATH));
            self.camera.invert(canvas, cursor.pos);
        }
    }

    fn draw_strip(
        &mut self,
        view: View<'_>,
        keys: &Keymap,
        rows: &[Text],
        canvas: &mut Canvas<'_>,
        area: Rect,
    ) {
        canvas.fill(area, ink::PANEL);
        let area = area.inner(Margin::new(1, 0));
        let last_row = area.height.saturating_sub(1);
        if let Some(cursor) = &self.cursor {
            return cursor.draw(view, rows, canvas, area);
        }
        if let Some(question) = &mut self.question {
            let mut lines = question.lines(area.width);
            lines.truncate(last_row.max(1).into());
            let (y, width) = (area.y + lines.len() as u16, question.yes().width() as u16);
            question.button = Rect::new(area.x, y, width, 1).intersection(area);
            lines.push(question.answers());
            return canvas.lines(area, &lines);
        }
        canvas.lines(area, rows);
        if rows.len() <= last_row.into() {
            canvas.line(area, last_row, &suggestions(view, keys));
        }
    }
}

/// The few keys that matter most just now.
fn suggestions(view: View<'_>, keys: &Keymap) -> Text {
    if view.outcome().is_some() {
        return key_hint(Key::Enter, "how it ended");
    }
    let calm = view.threat().is_none();
    let can_fire = view.missile_strike(view.best_missile()).is_some();
    let has_cards = view.abilities().any(|(id, _)| view.is_card(id));
    let has_morsel = view.pile(view.pos()).any(|item| view.absorption(&item).is_some());
    let onward = view.depth_below(view.pos()).map(|depth| format!("go in, to depth {depth}"));
    let offers = [
        (view.check(&Command::Raise).is_ok(), Action::Raise, "raise"),
        (view.shop().is_some(), Action::Shop, "browse"),
        (
            view.check(&Command::Enter { force: true }).is_ok(),
            Action::Descend,
            onward.as_deref().unwrap_or("go in"),
        ),
        (
            !view.invitations().is_empty()
                || calm && view.creatures().any(|other| other.player_name().is_some()),
            Action::Party,
            "party",
        ),
        (!calm && view.is_shared(), Action::Slow, "slow"),
        (view.altar_at(view.pos()).is_some(), Action::Pray, "pray"),
        (has_cards, Action::Ability, "play a card"),
        (calm && has_refill(view, UseVerb::Eat), Action::Eat, "eat"),
        (calm && has_refill(view, UseVerb::Quaff), Action::Quaff, "drink"),
        (view.check(&Command::Explore { force: false }).is_ok(), Action::Explore, "explore"),
        (!calm, Action::Fight, "fight"),
        (!calm && can_fire, Action::Fire, "fire"),
        (!calm && !view.spells().is_empty(), Action::Cast, "cast"),
        (!calm && !has_cards && view.abilities().next().is_some(), Action::Ability, "ability"),
        (view.pile(view.pos()).next().is_some(), Action::PickUp, "pick up"),
        (has_morsel, Action::Eat, "absorb"),
        (view.check(&Command::Rest).is_ok(), Action::Rest, "rest"),
        (
            calm && view.check(&Command::Descend).is_ok()
                && view.check(&Command::Enter { force: true }).is_err(),
            Action::Descend,
            if view.is_exiled() { "way back" } else { "descend" },
        ),
        (true, Action::Look, "look"),
        (true, Action::Inventory, "pack"),
        (true, Action::Help, "help"),
    ];
    let offered = offers.into_iter().filter(|offer| offer.0);
    joined(
        offered.filter_map(|(_, action, label)| Some(key_hint(keys.keys(action).next()?, label))),
        "  ",
    )
}
