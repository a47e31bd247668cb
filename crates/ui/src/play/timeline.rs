//! The timeline: the previewed action as a bar, over the moments at which each foe acts.

use tickdelve_rules::Aut;
use tickdelve_rules::schema::{Ability, Spell};
use tickdelve_sim::{Command, Creature, Duration, FoeResponse, View, death_band};

use crate::describe::forecast::{self, Preview};
use crate::screen::{ActionChoice, Chart, ChartRow, Timeline};
use crate::settings::Keymap;
use crate::settings::action::Action;
use crate::text::{Ink, faint, plain};

/// The chart shows at least this many ordinary actions of the player's.
const TURNS_SHOWN: u32 = 3;

/// Which action the timeline shows, and its last chance of death.
#[derive(Default)]
pub(super) struct TimelineState {
    pub(super) previewed: usize,
    chance: Option<KnownChance>,
}

/// A chance of death, and what it was worked out for.
struct KnownChance {
    permille: u32,
    command: Command,
    hp: i32,
    worst: i32,
    actions: u64,
    aut: u64,
}

impl KnownChance {
    /// In real time, health and the worst damage change all the time. A chance under 1% then
    /// stands for a turn, unless one of them changes for the worse.
    fn holds(&self, view: View<'_>, command: &Command, worst: i32) -> bool {
        let is_unchanged =
            (self.hp, self.worst, self.actions) == (view.hp(), worst, view.totals().actions);
        let is_still_slight = view.is_shared()
            && death_band(self.permille) == 0
            && view.hp() >= self.hp
            && worst <= self.worst
            && view.totals().aut <= self.aut + u64::from(Aut::TURN.0);
        self.command == *command && (is_unchanged || is_still_slight)
    }
}

impl TimelineState {
    /// In thousandths. `worst` is the command's worst damage.
    pub(super) fn chance_of_death(&mut self, view: View<'_>, command: &Command, worst: i32) -> u32 {
        let forced = command.clone().forced();
        if let Some(known) = self.chance.as_ref().filter(|known| known.holds(view, &forced, worst))
        {
            return known.permille;
        }
        let (permille, totals) = (view.death_permille(command).unwrap_or(0), view.totals());
        self.chance = Some(KnownChance {
            permille,
            command: forced,
            hp: view.hp(),
            worst,
            actions: totals.actions,
            aut: totals.aut,
        });
        permille
    }

    pub(super) fn timeline(
        &mut self,
        view: View<'_>,
        previews: &[Preview],
        shown: Option<usize>,
        keys: &Keymap,
    ) -> Timeline {
        if let Some(preview) =
            shown.map(|at| &previews[at]).filter(|preview| preview.could_be_fatal())
        {
            preview.death.get_or_init(|| {
                self.chance_of_death(view, &preview.command, preview.forecast.worst)
            });
        }
        Timeline {
            actions: forecast::in_words(view, previews),
            chart: shown.and_then(|shown| chart(view, previews, shown, keys)),
        }
    }
}

fn chart(view: View<'_>, previews: &[Preview], shown: usize, keys: &Keymap) -> Option<Chart> {
    let preview = &previews[shown];
    let mut foes = Vec::from_iter(view.foes().filter(|foe| foe.is_hunting()));
    if foes.is_empty() {
        return None;
    }
    let answer =
        |foe: &Creature<'_>| preview.forecast.answers.iter().find(|answer| answer.id == foe.id());
    foes.sort_by_key(|foe| (foe.windup_left().is_none(), foe.distance(), foe.id()));
    let duration = preview.forecast.duration?;
    let length = duration.range().high.unsigned_abs();
    let turn = Duration { base: Aut::TURN.fine(), ..duration }.range().high.unsigned_abs();
    let span = (TURNS_SHOWN * turn).max(length + 1);
    let choices = previews.iter().enumerate().map(|(at, preview)| ActionChoice {
        key: preview.binding.and_then(|action| keys.keys(action).next()),
        verb: preview.verb.clone(),
        duration: preview.duration.clone(),
        ink: preview.ink(view),
        is_previewed: at == shown,
        action: preview.binding.and_then(Action::id),
        worst: preview.forecast.worst,
    });
    Some(Chart {
        span,
        action: preview.cost(),
        length,
        is_delayed: is_delayed(view, &preview.command),
        risk: preview.risk(view),
        rows: foes.iter().filter_map(|foe| row(view, *foe, answer(foe), Aut(span))).collect(),
        choices: choices.collect(),
    })
}

fn is_delayed(view: View<'_>, command: &Command) -> bool {
    let rules = view.rules();
    match command {
        Command::Ability { id, .. } => {
            rules.find::<Ability>(id).is_ok_and(|id| rules[id].usage.delayed)
        }
        Command::Cast { spell, .. } => {
            rules.find::<Spell>(spell).is_ok_and(|id| rules[id].usage.delayed)
        }
        _ => false,
    }
}

fn row(
    view: View<'_>,
    foe: Creature<'_>,
    answer: Option<&FoeResponse>,
    span: Aut,
) -> Option<ChartRow> {
    let kind = &view.rules()[foe.kind()?];
    let can_parry = foe.windup().is_some_and(|(id, _)| view.rules()[id].is_parryable());
    let note = match forecast::rhythm(view, foe) {
        Some(rhythm) if can_parry => rhythm + faint(", parryable"),
        Some(rhythm) => rhythm.into(),
        None => plain(forecast::how_often(answer?)).into(),
    };
    Some(ChartRow {
        pos: foe.pos(),
        glyph: kind.glyph,
        ink: Ink::Content(kind.colour),
        name: kind.name.clone(),
        moments: foe.moments(span).into_iter().map(|moment| (moment.at.0, moment.kind)).collect(),
        windup: foe.windup_left().map(|left| (0, left.0)),
        open: foe.opening().map(|(from, to)| (from.0, to.0)),
        note,
        actions: answer.map_or((0, 0), |answer| (answer.actions.low, answer.actions.high)),
        attack: String::new(),
    })
}
