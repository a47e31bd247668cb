//! What a player's god would make of an action.

use tickdelve_rules::Rules;
use tickdelve_rules::schema::Usage;
use tickdelve_worldgen::Pos;

use crate::state::action::Action;
use crate::state::refusal::Risk;
use crate::systems::religion::conduct::WorshipperAction;
use crate::view::View;
use crate::view::creature::Creature;

/// The warning that an action calls for, if the player's god forbids it, or the death of a foe
/// that it could kill.
pub(crate) fn sin(view: View<'_>, action: &Action, wounded: &[Creature<'_>]) -> Option<Risk> {
    let god = &view.rules[view.faith()?.god];
    if god.dislikes.is_empty() {
        return None;
    }
    let mut conduct_events = worshipper_actions(view, view.rules, action);
    let foes = wounded.iter().filter(|other| other.is_foe() && !other.is_conjured());
    conduct_events.extend(foes.map(|foe| WorshipperAction::Kill {
        props: foe.props().clone(),
        level: foe.level(),
        lead: foe.speed_lead(),
    }));
    let conduct = god.dislikes.iter().find(|conduct| {
        conduct_events.iter().any(|conduct_event| conduct_event.is(view.rules, &conduct.deed))
    })?;
    Some(Risk::Sin { god: god.name.clone(), deed: conduct.text.clone() })
}

/// What an action knowingly amounts to. Nothing, for one who has no god to care.
pub(crate) fn worshipper_actions<'r>(
    view: View<'_>,
    rules: &'r Rules,
    action: &Action,
) -> Vec<WorshipperAction<'r>> {
    let seek = |usage: &'r Usage, target: Pos| {
        let lands_on_user =
            usage.aim.includes_user() || view.trace_usage(usage, target).area.contains(&view.pos());
        lands_on_user.then_some(WorshipperAction::Seek(usage))
    };
    let pair = match *action {
        _ if view.faith().is_none() => return Vec::new(),
        Action::Cast { id, target } => {
            [Some(WorshipperAction::Cast(id)), seek(&rules[id].usage, target)]
        }
        Action::Ability { id, target, .. } => {
            [rules[id].counts_as.map(WorshipperAction::Use), seek(&rules[id].usage, target)]
        }
        Action::Use { letter, target, .. } => {
            let item = view.held(letter).map(|held| held.item);
            let usage = item.and_then(|item| rules[item.kind?].usage.as_ref());
            [
                item.map(|item| WorshipperAction::Use(item.class)),
                usage.and_then(|usage| seek(usage, target)),
            ]
        }
        _ => return Vec::new(),
    };
    pair.into_iter().flatten().collect()
}
