//! A scenario's goal, and how the player stands toward it, in words.

use tickdelve_rules::Rules;
use tickdelve_rules::grammar::indefinite;
use tickdelve_rules::schema::{Goal, Measure, Scenario, ScenarioMode};
use tickdelve_sim::View;

use crate::settings::Keymap;
use crate::text::{Ink, Medium, Text, faint, joined, plain, strong, tint};

/// `Kill every foe within 4.0 turns.`
pub(crate) fn goal(rules: &Rules, scenario: &Scenario) -> String {
    let task = match scenario.goal {
        Goal::KillAll => "Kill every foe".to_owned(),
        Goal::Exit if scenario.floors.len() > 1 => {
            "Reach the stairs down on the last floor".to_owned()
        }
        Goal::Exit => "Reach the stairs".to_owned(),
        Goal::Kill(kind) if rules[kind].unique => format!("Kill {}", rules[kind].name),
        Goal::Kill(kind) => format!("Kill the {}", rules[kind].name),
        Goal::Take(kind) => format!("Pick up {}", indefinite(&rules[kind].name)),
        Goal::Survive(aut) => format!("Stay alive for {}", Measure::Aut.amount(aut.into())),
    };
    let limit =
        scenario.limit.map(|limit| format!(" within {}", scenario.counts.amount(limit.into())));
    format!("{task}{}.", limit.unwrap_or_default())
}

/// What stays on show during play. A sprint with no step to show has nothing.
pub(crate) fn guide(view: View<'_>, keys: &Keymap, medium: Medium) -> Text {
    let Some(scenario) =
        view.scenario().filter(|_| view.outcome().is_none()).map(|id| &view.rules()[id])
    else {
        return Text::default();
    };
    if let Some(step) = view.scenario_step() {
        let own = match medium {
            Medium::Terminal => None,
            Medium::Browser => step.pointer_text.as_ref(),
            Medium::Speech => step.spoken_text.as_ref(),
        };
        return tint(keys.fill(own.unwrap_or(&step.text)), Ink::Bright).into();
    }
    if scenario.mode == ScenarioMode::Sprint {
        return Text::default();
    }
    let taken = view.totals().in_measure(scenario.counts);
    let progress = scenario.par.map(|par| {
        let ink = if taken > par.into() { Ink::Warning } else { Ink::Time };
        faint("Par ")
            + plain(scenario.counts.amount(par.into()))
            + faint(", used ")
            + tint(scenario.counts.amount(taken), ink)
    });
    joined([strong(goal(view.rules(), scenario)).into()].into_iter().chain(progress), " ")
}
