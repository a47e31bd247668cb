//! Mistakes in scenarios, challenges and achievements.

use std::cell::Cell;

use super::{At, Checker};
use crate::schema::{
    Achievement, Challenge, Goal, Layout, MonsterState, Need, Scenario, ScenarioMode, Vault,
};
use crate::{Id, Suitability};

/// A pack need not suit the base game's scenarios. Those that it does not are returned.
pub(super) fn check(checker: &Checker<'_>, has_packs: bool) -> Vec<Id<Scenario>> {
    checker.each(challenge);
    checker.each(achievement);
    let (added, changed) = checker.catalogue.history.added_and_changed();
    let is_unfit = |&id: &Id<Scenario>| {
        let (scenario, entry) = (&checker.rules[id], format!("scenario.{}", checker.rules.key(id)));
        let has_error = Cell::new(false);
        let is_excused = has_packs && !added.contains(&entry) && !changed.contains(&entry);
        let at = At { excused: is_excused.then_some(&has_error), ..checker.at(id) };
        at.forbid(scenario.name.trim().is_empty(), "name", "the name is empty");
        character(&at, scenario);
        if floors(&at, scenario) {
            goal(&at, scenario);
        }
        has_error.get()
    };
    checker.rules.scenarios.ids().filter(is_unfit).collect()
}

fn character(at: &At<'_>, scenario: &Scenario) {
    let (rules, limits) = (at.rules, &at.rules.tuning.character);
    at.forbid(
        !(1..=limits.max_level).contains(&scenario.level),
        "level",
        format_args!("`level` must be from 1 to {}", limits.max_level),
    );
    at.forbid(
        scenario.skills.iter().any(|(_, &level)| level > limits.max_skill),
        "skills",
        format_args!("skills go no higher than {}", limits.max_skill),
    );
    at.forbid(scenario.health == Some(0), "health", "`health` must be above 0");
    let (species, background) = match (scenario.species, scenario.background) {
        (Some(species), Some(background)) => (species, background),
        (None, None) if scenario.mode == ScenarioMode::Sprint => {
            let has_more = scenario.god.is_some()
                || scenario.piety.is_some()
                || !scenario.skills.is_empty()
                || !scenario.meters.is_empty();
            return at.forbid(
                has_more,
                "mode",
                "a `god`, `piety`, `skills` or `meters` need a `species` and a `background`",
            );
        }
        _ => {
            return at.forbid(
                true,
                "mode",
                "it needs a `species` and a `background`; only a sprint may leave out both",
            );
        }
    };
    if let Suitability::Forbidden(reason) = rules.suitability(species, background) {
        at.forbid(
            true,
            "background",
            format_args!("its species cannot have this background. {reason}"),
        );
    }
    let god = scenario.god.or(rules[background].god);
    if let Some(reason) = god.and_then(|god| rules.god_refusal(god, species)) {
        at.forbid(true, "god", reason);
    }
    let most = rules.tuning.religion.most_piety;
    at.forbid(
        scenario.piety.is_some_and(|piety| god.is_none() || piety > most),
        "piety",
        format_args!("`piety` needs a god, and can be at most {most}"),
    );
    at.forbid(
        scenario.skills.iter().any(|(skill, _)| rules[species].aptitude(skill).is_none()),
        "skills",
        "its species cannot train one of these",
    );
    at.forbid(
        scenario.meters.iter().any(|(meter, _)| !rules[species].meters.contains(&meter)),
        "meters",
        "its species lacks one of these",
    );
}

/// False if they are too wrong for the goal to be checked.
fn floors(at: &At<'_>, scenario: &Scenario) -> bool {
    let (rules, (widest, tallest)) = (at.rules, Layout::LARGEST);
    let branch = &rules[rules.tuning.start.branch];
    let depths = branch.depths.iter().skip_while(|&&depth| depth != scenario.depth);
    let open =
        depths.take_while(|&&depth| branch.seal.is_none_or(|seal| depth < seal.depth)).count();
    let has_room = (1..=open).contains(&scenario.floors.len());
    at.forbid(
        open == 0,
        "depth",
        format_args!("`depth` must be that of a floor of {} that no seal closes", branch.name),
    );
    at.forbid(
        open > 0 && !has_room,
        "floors",
        format_args!("from this `depth`, it can have 1 to {open} floors"),
    );
    let faults = scenario.floors.iter().take(open).enumerate().filter_map(|(floor, rows)| {
        let width = rows.first().map_or(0, |row| row.chars().count());
        let cells = scenario.cells(floor);
        let is_edge = |x: i32, y: i32| {
            x == 0 || y == 0 || x + 1 == width as i32 || y + 1 == rows.len() as i32
        };
        let is_solid = |symbol| scenario.terrain(rules, symbol).is_some_and(|id| rules[id].solid);
        let is_known = |symbol| {
            symbol == Vault::ENTRY
                || scenario.mark(symbol).is_some()
                || scenario.terrain(rules, symbol).is_some()
        };
        let is_buried = |symbol| {
            is_solid(symbol)
                && scenario.mark(symbol).is_some_and(|mark| {
                    mark.monster.is_some() || mark.item.is_some() || mark.loot.is_some()
                })
        };
        let needs_stairs = floor + 1 < scenario.floors.len() || scenario.goal == Goal::Exit;
        let fault = if rows.iter().any(|row| row.chars().count() != width)
            || !(3..=widest.into()).contains(&width)
            || !(3..=tallest.into()).contains(&rows.len())
        {
            format!("its rows must be of one length, and from 3x3 to {widest}x{tallest}")
        } else if let Some((.., symbol)) = cells.clone().find(|cell| !is_known(cell.2)) {
            format!("`{symbol}` is neither in the `legend` nor the `ascii` of a terrain")
        } else if cells.clone().filter(|cell| cell.2 == Vault::ENTRY).count() != 1
            || is_solid(Vault::ENTRY)
        {
            format!("it needs exactly one `{}`, on which the player can start", Vault::ENTRY)
        } else if let Some((x, y, _)) =
            cells.clone().find(|&(x, y, symbol)| is_edge(x, y) && !is_solid(symbol))
        {
            format!("column {} of row {} is on the edge, and must be solid", x + 1, y + 1)
        } else if let Some((.., symbol)) = cells.clone().find(|cell| is_buried(cell.2)) {
            format!("`{symbol}` puts something where it cannot be")
        } else if needs_stairs
            && cells.clone().all(|cell| scenario.terrain(rules, cell.2) != Some(branch.stairs_down))
        {
            format!("it needs stairs down, drawn as `{}`", rules[branch.stairs_down].ascii)
        } else {
            return None;
        };
        Some((floor, fault))
    });
    let mut is_sound = has_room;
    for (floor, fault) in faults {
        at.forbid(true, &format!("floors.{floor}"), format_args!("floor {}: {fault}", floor + 1));
        is_sound = false;
    }
    at.forbid(
        scenario.legend.iter().any(|mark| mark.health == Some(0) || mark.count == 0),
        "legend",
        "a `health` or a `count` must be above 0",
    );
    is_sound
}

fn goal(at: &At<'_>, scenario: &Scenario) {
    let marks = scenario.cells(scenario.floors.len() - 1).filter_map(|cell| scenario.mark(cell.2));
    let mut foes =
        marks.filter(|mark| mark.state != MonsterState::Ally).filter_map(|mark| mark.monster);
    let is_possible = match scenario.goal {
        Goal::KillAll => foes.next().is_some(),
        Goal::Kill(kind) => foes.any(|foe| foe == kind),
        Goal::Take(kind) => scenario.marks_drawn().any(|mark| mark.item == Some(kind)),
        Goal::Survive(aut) => aut > 0,
        Goal::Exit => true,
    };
    at.forbid(!is_possible, "goal", "its floors hold nothing for this `goal` to ask of the player");
    at.forbid(
        scenario.limit.is_some_and(|limit| limit < scenario.par.unwrap_or(1)),
        "limit",
        "`limit` must be above 0, and at least the `par`",
    );
    at.warn(
        scenario.mode == ScenarioMode::Puzzle && scenario.par.is_none(),
        "mode",
        "a puzzle should have a `par`, which `tickdelve lab solve` finds",
    );
    let is_undrawn = |need: &Need| matches!(*need, Need::Cell(symbol) if scenario.cells(0).all(|cell| cell.2 != symbol));
    at.forbid(
        scenario.needs.iter().any(is_undrawn),
        "needs",
        "it names a `cell` that is not drawn",
    );
}

fn challenge(at: &At<'_>, challenge: &Challenge) {
    for (path, status) in [("status", challenge.status), ("foe-status", challenge.foe_status)] {
        at.forbid(
            status.is_some_and(|id| !at.rules[id].lasting),
            path,
            "the status of a challenge must be `lasting`",
        );
    }
    at.forbid(challenge.limit == Some(0), "limit", "`limit` must be above 0");
    let has_status = challenge.status.or(challenge.foe_status).is_some();
    at.forbid(
        !has_status
            && challenge.limit.is_none()
            && challenge.without.is_empty()
            && challenge.without_classes.is_empty(),
        "name",
        "it changes nothing",
    );
}

fn achievement(at: &At<'_>, achievement: &Achievement) {
    let asks_for_a_feat = achievement.won
        || achievement.depth.is_some()
        || achievement.entered.is_some()
        || !(achievement.slew.is_empty()
            && achievement.carries.is_empty()
            && achievement.props.is_empty()
            && achievement.did.is_empty());
    at.forbid(
        !asks_for_a_feat,
        "name",
        "it would be earned at the start of a game; give it `won`, a `depth` or something to do",
    );
    at.forbid(
        achievement.slew.iter().any(|&kind| !at.rules[kind].unique),
        "slew",
        "`slew` can name only uniques",
    );
    at.forbid(
        achievement.never.iter().any(|deed| achievement.did.contains_key(deed)),
        "never",
        "it both asks for a deed and forbids it",
    );
}
