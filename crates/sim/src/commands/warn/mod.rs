//! The one rule about harm: before any action, ask whether what the player knows says that it will
//! harm them, an ally or their standing with their god. If so, the command needs `force`.
//!
//! Only what the action adds counts. One who already stands in flames may wait, or step into more
//! flames, without being asked.

pub(crate) mod expiry;
pub(crate) mod sins;

use tickdelve_rules::Aut;
use tickdelve_rules::schema::{Aim, Tone};
use tickdelve_worldgen::{Dir, Pos};

use crate::commands::targeting;
use crate::state::action::{Action, Intent};
use crate::state::activity::Activity;
use crate::state::command::Command;
use crate::state::refusal::Risk;
use crate::view::View;
use crate::view::creature::Creature;
use crate::view::hazards::Hazard;
use crate::view::prediction::Prediction;

/// Health that an action is known to cost is asked about from this share of what is left, in percent.
const HIGH_PRICE: i32 = 25;

pub(crate) fn risks_of(view: View<'_>, command: &Command, intent: &Intent) -> Vec<Risk> {
    let mut risks = risks_of_action(view, &intent.action);
    if let (Command::Move { .. }, &Action::Step(to)) = (command, &intent.action) {
        risks.retain(|risk| {
            !matches!(risk, Risk::RunsOut { .. }) || !expiry::could_renew_after_step(view, to)
        });
    }
    if let Some(Activity::Change(_)) = intent.then {
        add_risks_of_later_changes(view, intent, &mut risks);
    }
    if let (Command::Fight { .. } | Command::Engage, Action::Melee(_) | Action::Shoot { .. }) =
        (command, &intent.action)
    {
        risks.extend(windup_to_avoid(view, &intent.action));
    }
    risks
}

/// Whether an action that the player did not choose by hand could be their last.
pub(crate) fn fatal_risk(view: View<'_>, command: &Command, action: &Action) -> Option<Risk> {
    let is_at_stake = match command {
        Command::Fight { .. } | Command::Engage => true,
        _ => {
            command.is_automatic()
                && !matches!(action, Action::Stairs(_))
                && has_harmful_trigger(view)
        }
    };
    // Without luck there is undo, and the worst is not what will happen.
    if !is_at_stake || !view.has_luck() {
        return None;
    }
    let worst = view.forecast_action(action).worst;
    (worst >= view.hp()).then_some(Risk::Fatal { worst, hp: view.hp() })
}

/// Whether something like poison or starvation is at work on the player.
fn has_harmful_trigger(view: View<'_>) -> bool {
    let statuses = view.me.statuses.iter().map(|active| &view.rules[active.id]);
    let tiers = view.character.tiers(view.rules).map(|(_, tier)| (tier.tone, &tier.triggers));
    statuses
        .map(|status| (status.tone, &status.triggers))
        .chain(tiers)
        .any(|(tone, triggers)| tone == Tone::Bad && !triggers.is_empty())
}

pub(crate) fn risks_of_action(view: View<'_>, action: &Action) -> Vec<Risk> {
    let mut risks = Vec::new();
    match *action {
        Action::Step(to) => {
            add_risks_of_step(view, to, &mut risks);
            risks.extend(expiry::expiry_risk(view, action, to));
        }
        Action::Stairs(_) => risks.extend(view.depending_on_player().map(Risk::Deserts)),
        Action::Party(with) if view.leaves_party(with) => {
            risks.extend(view.depending_on_player().map(Risk::Deserts));
        }
        _ if action.is_free() => {}
        _ => {
            let prediction = Prediction::for_risks(view, action);
            add_risks_to_self(view, action, &prediction, &mut risks);
            add_risks_to_others(&prediction, &mut risks);
            risks.extend(sins::sin(view, action, &prediction.wounded));
            risks.extend(item_risk(view, action));
        }
    }
    risks
}

pub(crate) fn would_harm_an_ally(view: View<'_>, action: &Action) -> bool {
    view.creatures().any(|other| !other.is_foe())
        && risks_of_action(view, action).iter().any(|risk| matches!(risk, Risk::Ally(_)))
}

fn add_risks_of_step(view: View<'_>, to: Pos, risks: &mut Vec<Risk>) {
    // A blow that will not yet have landed leaves time for another step.
    let is_due = |hazard: &Hazard| !matches!(hazard, Hazard::WindUp(id) if view.foes().any(|foe| foe.id() == *id && !foe.lands_during(&Action::Step(to))));
    risks.extend(
        view.hazards_of_step(to).into_iter().filter(is_due).map(|hazard| entering(view, hazard)),
    );
    // An ally who is in the way is moved to the player's cell.
    if let Some(ally) = view.creature_at(to) {
        let before = view.hazards_at(ally.actor, to);
        if view.hazards_at(ally.actor, view.pos()).iter().any(|new| !before.contains(new)) {
            risks.push(Risk::Ally(ally.name()));
        }
    }
}

fn add_risks_to_self(
    view: View<'_>,
    action: &Action,
    prediction: &Prediction<'_>,
    risks: &mut Vec<Risk>,
) {
    let hp = view.hp();
    if prediction.catches_player {
        risks.push(Risk::OwnBlast);
    } else if prediction.only_harms_player() {
        risks.push(Risk::OnlyHarm);
    }
    if prediction.worst >= hp {
        risks.push(Risk::Fatal { worst: prediction.worst, hp });
    } else if let Some((foe, worst)) = prediction.turned_back.filter(|&(_, worst)| worst >= hp) {
        risks.push(Risk::TurnedBack { foe: foe.name(), worst, hp });
    } else if prediction.price.saturating_mul(100) >= hp * HIGH_PRICE {
        risks.push(Risk::Price { most: prediction.price, hp });
    }
    let after = prediction.view_after();
    if prediction.body.is_some() || prediction.at != view.pos() || !prediction.raised.is_empty() {
        let before = view.hazards_at(view.me, view.pos());
        let mut hazards = after.hazards_at(after.me, prediction.at);
        hazards.extend(&prediction.raised);
        for hazard in hazards.into_iter().filter(|hazard| !before.contains(hazard)) {
            push_new(risks, exposing(view, hazard));
        }
    }
    if !prediction.may_teleport {
        risks.extend(expiry::expiry_risk(after, action, prediction.at));
    }
}

fn add_risks_to_others(prediction: &Prediction<'_>, risks: &mut Vec<Risk>) {
    for ally in prediction.harmed.iter().filter(|other| !other.is_foe()) {
        push_new(risks, Risk::Ally(ally.name()));
    }
}

/// What an action that handles an item could lose the player, or bind to them.
fn item_risk(view: View<'_>, action: &Action) -> Option<Risk> {
    match *action {
        Action::Melee(_) if view.me.is_harmless_unarmed(view.rules) => Some(Risk::Harmless),
        Action::Ability { id, .. }
            if view.rules[id].usage.aim == Aim::Weapon
                && view.me.is_harmless_unarmed(view.rules) =>
        {
            Some(Risk::Harmless)
        }
        Action::Drop { letter, .. } => {
            let item = view.held(letter)?.item;
            let sinks = view.rules[view.terrain_at(view.pos())?].swallows
                && !item.kind.is_some_and(|kind| view.rules.is_prize(kind));
            sinks.then(|| Risk::Destroy(item.title()))
        }
        Action::Equip { letter, .. } => {
            let item = view.held(letter)?.item;
            view.binds(&item).then(|| Risk::Binds(item.title()))
        }
        _ => None,
    }
}

/// A change of gear is asked about once, before it begins, so each of its actions is looked at now.
fn add_risks_of_later_changes(view: View<'_>, first: &Intent, risks: &mut Vec<Risk>) {
    let (mut body, mut action, mut then) =
        (view.me.clone(), first.action.clone(), first.then.clone());
    while let Some(Activity::Change(change)) = then {
        let before = view.with_body(&body);
        let spent = before.duration(&action).map_or(0, |duration| duration.range().high);
        if let Some(changed) = Prediction::for_forecast(before, &action).body {
            body = changed;
        }
        body.age_statuses(view.rules, Aut(spent.unsigned_abs()));
        let after = view.with_body(&body);
        let Ok(next) = after.change(change) else { return };
        for risk in risks_of_action(after, &next.action) {
            push_new(risks, risk);
        }
        (action, then) = (next.action, next.then);
    }
}

/// An announced blow that will land on the player during an action, if a step or a guard would avoid it.
pub(crate) fn windup_to_avoid(view: View<'_>, action: &Action) -> Option<Risk> {
    let attacker = view
        .foes()
        .find(|&foe| foe.lands_during(action) && view.is_about_to_harm(foe, view.me, view.pos()))?;
    let is_way_out = |dir: Dir| {
        let to = view.pos() + dir;
        matches!(targeting::step_or_attack(view, to), Ok(Action::Step(_)))
            && risks_of_action(view, &Action::Step(to)).is_empty()
            && !view.is_about_to_harm(attacker, view.me, to)
    };
    let can_parry = !view.moves().is_empty()
        && attacker.windup().is_some_and(|(id, _)| view.rules[id].is_parryable());
    (can_parry || Dir::ALL.into_iter().any(is_way_out)).then(|| Risk::WindUpHere(attacker.name()))
}

fn entering(view: View<'_>, hazard: Hazard) -> Risk {
    match hazard {
        Hazard::Terrain(id) => Risk::Terrain(view.rules[id].name.clone()),
        Hazard::Cloud(id) => Risk::Cloud(view.rules[id].name.clone()),
        Hazard::WindUp(id) => {
            let attacker = view.foes().find(|foe| foe.id() == id);
            Risk::WindUp(attacker.map(Creature::name).unwrap_or_default())
        }
    }
}

fn exposing(view: View<'_>, hazard: Hazard) -> Risk {
    match entering(view, hazard) {
        Risk::Terrain(name) | Risk::Cloud(name) => Risk::Exposed(name),
        other => other,
    }
}

pub(crate) fn push_new(risks: &mut Vec<Risk>, risk: Risk) {
    if !risks.contains(&risk) {
        risks.push(risk);
    }
}
