//! What is round the player, in words, by direction and distance.

use tickdelve_rules::grammar::{capitalised, counted, list};
use tickdelve_sim::{Command, Creature, SIGHT_RADIUS, View};
use tickdelve_worldgen::{BitGrid, Dir, Pos};

use crate::describe::character::{behaviour, conditions, status_labels};
use crate::describe::forecast;
use crate::settings::action::SpokenReport;
use crate::text::{Text, joined};

const MOST_LISTED: usize = 12;

pub(crate) fn report(view: View<'_>, kind: SpokenReport) -> String {
    let (sentences, otherwise) = match kind {
        SpokenReport::Foes => (creatures(view), "Nobody is in view."),
        SpokenReport::Items => (items(view), "You know of no item on this floor."),
        SpokenReport::Exits => (exits(view), "There is no way open."),
        SpokenReport::State => (state(view), ""),
    };
    let lines: Vec<String> = sentences.iter().map(|sentence| capitalised(sentence) + ".").collect();
    if lines.is_empty() { otherwise.to_owned() } else { lines.join(" ") }
}

/// `2 north 3 east`, which is also the way there.
pub(crate) fn direction(from: Pos, to: Pos) -> String {
    let leg = |cells: i32, back: &str, on: &str| {
        (cells != 0).then(|| format!("{} {}", cells.abs(), if cells < 0 { back } else { on }))
    };
    let (dx, dy) = from.delta_to(to);
    let legs: Vec<String> =
        leg(dy, "north", "south").into_iter().chain(leg(dx, "west", "east")).collect();
    if legs.is_empty() { "here".to_owned() } else { legs.join(" ") }
}

fn nearest_first(view: View<'_>, cells: impl Iterator<Item = Pos>) -> Vec<Pos> {
    let mut cells: Vec<Pos> = cells.collect();
    cells.sort_by_key(|pos| (pos.distance(view.pos()), pos.distance_squared(view.pos())));
    cells.truncate(MOST_LISTED);
    cells
}

fn creatures(view: View<'_>) -> Vec<String> {
    let of = |creature: Creature<'_>| {
        let mut facts = vec![
            creature.name(),
            direction(view.pos(), creature.pos()),
            behaviour(creature).to_string(),
        ];
        facts.push(format!("health {} of {}", creature.hp(), creature.max_hp()));
        let statuses = Vec::from_iter(status_labels(view, creature).iter().map(Text::to_string));
        // A stance is also a status, and is said only once.
        let rhythm = forecast::rhythm(view, creature).map(|rhythm| rhythm.to_string());
        facts.extend(rhythm.filter(|rhythm| !statuses.iter().any(|name| name.starts_with(rhythm))));
        if creature.is_unusually_strong() {
            facts.push("fearsome".to_owned());
        }
        facts.extend(statuses);
        facts.join(", ")
    };
    let seen = nearest_first(view, view.creatures().map(Creature::pos));
    let unseen = view
        .sensed()
        .chain(view.unseen_attacker())
        .map(|pos| format!("something unseen, {}", direction(view.pos(), pos)));
    seen.into_iter()
        .filter_map(|pos| view.creature_at(pos))
        .map(of)
        .chain(unseen)
        .chain(warning(view))
        .collect()
}

/// For a player who stands where an announced blow will land.
pub(crate) fn warning(view: View<'_>) -> Option<String> {
    let marked: Vec<Pos> =
        view.foes().filter_map(Creature::windup).flat_map(|windup| windup.1).collect();
    let is_safe = |dir: &Dir| {
        let to = view.pos() + *dir;
        !marked.contains(&to) && view.walkable().has(to) && view.creature_at(to).is_none()
    };
    let (foe, left) = view
        .windups_at(view.pos())
        .filter_map(|foe| Some((foe, foe.windup_left()?)))
        .min_by_key(|blow| blow.1)?;
    let parry = if foe.windup().is_some_and(|(id, _)| view.rules()[id].is_parryable()) {
        ". It can be parried"
    } else {
        ""
    };
    Some({
        match list(Dir::ALL.into_iter().filter(is_safe).map(|dir| dir.name().to_owned()), "or") {
            ways if ways.is_empty() => {
                format!(
                    "your cell will be struck in {left} turns, and no step is clear of it{parry}"
                )
            }
            ways => format!("your cell will be struck in {left} turns: step {ways}{parry}"),
        }
    })
}

fn items(view: View<'_>) -> Vec<String> {
    let names = |pos| view.pile(pos).filter(|item| !view.ignores(item)).map(|item| item.name());
    let piles = nearest_first(view, view.piles().filter(|&pos| names(pos).next().is_some()));
    piles
        .into_iter()
        .map(|pos| format!("{}, {}", list(names(pos), "and"), direction(view.pos(), pos)))
        .collect()
}

/// How far one can walk each way, then the stairs and the nearest of each other terrain, then what is unexplored.
fn exits(view: View<'_>) -> Vec<String> {
    let (rules, here, open) = (view.rules(), view.pos(), view.walkable());
    let runs = Dir::ALL.into_iter().filter_map(|dir| {
        let ahead = std::iter::successors(Some(here + dir), |&pos| Some(pos + dir));
        let length = ahead.take(SIGHT_RADIUS as usize).take_while(|&pos| open.has(pos)).count();
        (length > 0).then(|| format!("{} {length}", dir.name()))
    });
    let runs = Some(runs.collect::<Vec<_>>().join(", ")).filter(|runs| !runs.is_empty());
    let zone = &rules[view.place().zone(rules)];
    let others = view.map().layers().filter(|layer| ![zone.wall, zone.ground].contains(&layer.0));
    let others = others.filter_map(|(_, cells)| {
        cells.iter().filter(|&pos| view.in_sight(pos)).min_by_key(|pos| pos.distance_squared(here))
    });
    let features: BitGrid = view
        .stairs()
        .iter()
        .map(|stair| stair.pos)
        .chain(view.landmarks().iter().copied())
        .chain(others)
        .collect();
    let features = nearest_first(view, features.iter()).into_iter().filter_map(|pos| {
        let onward = view.depth_below(pos).map(|depth| format!(", leading to depth {depth}"));
        let name = &rules[view.terrain_at(pos)?].name;
        Some(format!("{name}, {}{}", direction(here, pos), onward.unwrap_or_default()))
    });
    let cloud = nearest_first(view, view.harmful_clouds()).first().and_then(|&pos| {
        Some(format!("{}, {}", rules[view.harmful_cloud_at(pos)?].name, direction(here, pos)))
    });
    let unexplored =
        view.route(&(&view.map().bounds() - view.seen()), usize::from(u8::MAX)).and_then(|route| {
            Some(format!(
                "unexplored, {}, {} away",
                direction(here, *route.first()?),
                counted(route.len() as i64, "step")
            ))
        });
    runs.map(|runs| format!("open: {runs}"))
        .into_iter()
        .chain(features)
        .chain(cloud)
        .chain(unexplored)
        .collect()
}

fn state(view: View<'_>) -> Vec<String> {
    let rules = view.rules();
    let place = format!("{}, depth {}", rules[view.place().zone(rules)].name, view.depth());
    let gauges = view
        .meters()
        .filter(|meter| rules[meter.0].gauge)
        .map(|(id, points, tier)| format!("{} {points}, {}", rules[id].name, tier.name));
    let conditions =
        Some(joined(conditions(view), ", ").to_string()).filter(|words| !words.is_empty());
    let action_forecasts = forecast::in_words(view, &forecast::previews(view))
        .into_iter()
        .map(|action_forecast| action_forecast.line().to_string());
    [vitals(view), format!("level {}, in {place}", view.level())]
        .into_iter()
        .chain(gauges)
        .chain(conditions)
        .chain(action_forecasts)
        .collect()
}

pub(crate) fn vitals(view: View<'_>) -> String {
    format!(
        "health {} of {}, mana {} of {}",
        view.hp(),
        view.max_hp(),
        view.mana(),
        view.max_mana()
    )
}

/// The ways in which a door could be closed.
pub(crate) fn doors(view: View<'_>) -> impl Iterator<Item = Dir> {
    Dir::ALL.into_iter().filter(move |&dir| view.check(&Command::Close { dir: Some(dir) }).is_ok())
}
