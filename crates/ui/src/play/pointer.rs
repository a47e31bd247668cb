//! What the pointer rests on: the action that a click there would take, and a tooltip.

use tickdelve_rules::describe;
use tickdelve_rules::grammar::{capitalised, counted};
use tickdelve_rules::schema::{Ability, Spell};
use tickdelve_sim::{Command, Creature, View};
use tickdelve_worldgen::Pos;

use super::controls::choice_for_cell;
use super::{Play, quick_bar};
use crate::describe::character::{behaviour, status_labels};
use crate::describe::forecast::{self, Preview};
use crate::describe::item::{comparison, item_label, item_notes};
use crate::dialog::Choice;
use crate::input::Target;
use crate::screen::ActionForecast;
use crate::text::{Ink, Text, faint, joined, plain, strong, tint};

const MOST_ITEMS_IN_A_TOOLTIP: usize = 3;

impl Play {
    /// The cursor, if there is one, follows the pointer.
    pub(crate) fn point_at(&mut self, target: Option<Target>) {
        if let (Some(cursor), Some(Target::Cell(pos))) = (&mut self.cursor, &target) {
            cursor.pos = *pos;
        }
        self.pointed = target;
    }

    pub(super) fn pointed_command(&self, view: View<'_>) -> Option<Command> {
        match self.pointed.as_ref()? {
            Target::Cell(pos) => match choice_for_cell(view, *pos) {
                Choice::Send(command) => Some(command),
                _ => None,
            },
            Target::Quick(name) => quick_bar::command(view, name),
            Target::Choice(_) => None,
        }
    }

    /// Whether a touch is the first on this cell, and what it would do lets a foe strike.
    pub(super) fn previews_tap(&mut self, view: View<'_>, pos: Pos) -> bool {
        let is_first = self.pointed.replace(Target::Cell(pos)) != Some(Target::Cell(pos));
        let command = self.pointed_command(view).filter(|_| is_first && self.cursor.is_none());
        command
            .and_then(|command| view.forecast(&command).ok())
            .is_some_and(|forecast| forecast.worst > 0)
    }

    pub(super) fn tooltip(&self, view: View<'_>) -> Vec<Text> {
        let mut lines = match &self.pointed {
            Some(Target::Cell(pos)) if self.cursor.is_none() => about_cell(view, *pos),
            Some(Target::Quick(name)) => about_slot(view, name),
            _ => Vec::new(),
        };
        lines.retain(|line| !line.is_empty());
        lines
    }
}

pub(super) fn preview(view: View<'_>, command: Command) -> Option<Preview> {
    Preview::of(view, forecast::verb(view, &command), command, None)
}

/// Plain ground and walls need no words.
fn about_cell(view: View<'_>, pos: Pos) -> Vec<Text> {
    let rules = view.rules();
    let mut lines =
        view.creature_at(pos).map(|creature| about_creature(view, creature)).unwrap_or_default();
    for item in view.pile(pos).take(MOST_ITEMS_IN_A_TOOLTIP) {
        lines.push(joined([item_label(view, &item), item_notes(view, &item)], "  "));
        lines.extend(comparison(view, &item));
        lines.extend(item.usage().map(|usage| {
            faint(describe::usage(rules, usage, &view.reader(view.power_of(&item)))).into()
        }));
        let gain = view.absorption(&item).filter(|gain| gain.points > 0);
        lines.extend(gain.map(|gain| {
            faint(format!("Absorbing it gives {} {}.", gain.points, rules[gain.meter].unit()))
                .into()
        }));
    }
    lines.extend(view.cloud_at(pos).map(|id| {
        tint(format!("A cloud of {}", rules[id].name), Ink::Name(rules[id].colour)).into()
    }));
    lines.extend(crate::describe::marks::own_marks(view, pos));
    let zone = &rules[view.place().zone(rules)];
    if let Some(id) = view.terrain_at(pos).filter(|id| ![zone.wall, zone.ground].contains(id)) {
        let onward = view.depth_below(pos).map(|depth| format!(", to depth {depth}"));
        lines.push(strong(capitalised(&rules[id].name)) + plain(onward.unwrap_or_default()));
        lines.push(faint(&rules[id].description).into());
    }
    lines
}

fn about_creature(view: View<'_>, creature: Creature<'_>) -> Vec<Text> {
    let name = creature.player_name().map_or_else(|| capitalised(creature.noun()), String::from);
    let head = strong(name)
        + plain(format!("  {}/{}  ", creature.hp(), creature.max_hp()))
        + behaviour(creature);
    let mut lines = vec![head, joined(status_labels(view, creature), ", ")];
    if creature.is_foe() {
        let odds = |who: &str, hit, damage: String| {
            faint(format!("{who} ")) + plain(format!("{hit}% for {damage}"))
        };
        let yours = creature.odds_against();
        lines.push(odds("You hit", yours.hit, yours.damage.to_string()));
        lines.extend(
            creature
                .strikes()
                .next()
                .map(|(_, theirs)| odds("It hits", theirs.hit, theirs.damage.to_string())),
        );
        lines.push(advice(view, creature));
    }
    lines
}

/// The one thing that matters most about a foe just now.
pub(super) fn advice(view: View<'_>, foe: Creature<'_>) -> Text {
    if let Some(rhythm) = forecast::rhythm(view, foe) {
        return rhythm.into();
    }
    let pace = match foe.speed_lead() {
        10.. => "fast",
        ..=-10 => "slow",
        _ => "",
    };
    let outlook = match (foe.notice_chance(), foe.odds_against().strikes_to_deal(foe.hp())) {
        (Some(chance), _) => format!("{chance}% to notice you"),
        (_, Some(blows)) => format!("about {} to kill", counted(blows, "blow")),
        (_, None) => "you cannot hurt it".to_owned(),
    };
    joined([faint(pace).into(), faint(outlook).into()], " · ")
}

fn about_slot(view: View<'_>, name: &str) -> Vec<Text> {
    let (rules, Some(command)) = (view.rules(), quick_bar::command(view, name)) else {
        return Vec::new();
    };
    let usage = match &command {
        Command::Cast { spell, .. } => rules
            .find::<Spell>(spell)
            .ok()
            .map(|id| (&rules[id].usage, view.casting_stats(id).power)),
        Command::Ability { id, .. } => {
            rules.find::<Ability>(id).ok().map(|id| (&rules[id].usage, view.ability_power(id)))
        }
        Command::Use { item, .. } => {
            view.held(*item).and_then(|held| Some((held.item.usage()?, view.power_of(&held.item))))
        }
        _ => None,
    };
    let effects = usage.map(|(usage, power)| describe::usage(rules, usage, &view.reader(power)));
    let forecast = ActionForecast::of(view, forecast::verb(view, &command), &command);
    vec![
        strong(capitalised(name)).into(),
        plain(effects.unwrap_or_default()).into(),
        forecast.map(|forecast| forecast.line()).unwrap_or_default(),
    ]
}
