//! Measures games against the content's targets.

use tickdelve_bot::BotKind;
use tickdelve_rules::Rules;
use tickdelve_rules::schema::{StartMeasure, StartTarget};

use super::groups::Group;
use super::{Grouping, Notes, Run, Runs, tempo};
use crate::interval::{Estimate, total};
use crate::verdict::{Row, Verdict};
use crate::{Share, Verdicts};

const THIRDS: [(u8, u8); 3] = [(1, 33), (34, 66), (67, 100)];

impl Runs {
    /// `None` for a bot that has no targets.
    pub fn judge(&self, rules: &Rules, bot: BotKind) -> Option<Verdicts> {
        let (all, targets) = (self.all(), &rules.tuning.targets.games);
        let rows = match bot {
            BotKind::Wander => return None,
            BotKind::Reckless => vec![
                share("reckless-wins", "Games won", targets.reckless_wins, all.wins()),
                share(
                    "early-scares",
                    "Games that fall below half health on their first two floors",
                    targets.early_scares,
                    all.share(|run| run.notes.early_scare),
                ),
                fight_commands(&all, targets.fight_commands),
            ],
            BotKind::Expert => expert(rules, &all),
            BotKind::Careful => careful(rules, &all)
                .into_iter()
                .chain(targets.starts.iter().filter_map(|target| start(&all, target)))
                .collect(),
            BotKind::Speedrun => {
                let actions = all.only(|run| run.won).median(|run| run.actions as i64);
                vec![row(
                    "speedrun-actions",
                    "The median winner's actions",
                    targets.speedrun_actions,
                    "",
                    actions.map(|figure| (String::new(), figure)),
                )]
            }
        };
        Some(Verdicts(rows))
    }
}

fn careful(rules: &Rules, all: &Group<'_>) -> Vec<Row> {
    let (targets, deaths, winners) =
        (&rules.tuning.targets.games, all.deaths(), all.only(|run| run.won));
    let first_depth = tickdelve_worldgen::Place::start(rules).depth(rules);
    let floors = |count: fn(&Notes) -> u32| Share {
        count: total(all.0.iter().map(|run| count(&run.notes).into())),
        of: total(all.0.iter().map(|run| run.notes.floors.into())),
    };
    let median = |key, what: &str, bounds, value: fn(&Run) -> i64| {
        row(
            key,
            &format!("The median winner's {what}"),
            bounds,
            "",
            winners.median(value).map(|figure| (String::new(), figure)),
        )
    };
    let thirds = THIRDS.map(|(from, to)| {
        (format!("depth {from} to {to}: "), deaths.share(|run| (from..=to).contains(&run.depth.0)))
    });
    let deadliest =
        deaths.killers().into_iter().take(1).map(|(killer, share)| (format!("{killer}: "), share));
    vec![
        share("careful-wins", "Games won", targets.careful_wins, all.wins()),
        species(all, targets.species_wins),
        share(
            "first-floor-deaths",
            "Games that end on the first floor",
            targets.first_floor_deaths,
            all.share(|run| run.died() && run.depth <= first_depth),
        ),
        shares(
            "deaths-in-each-third",
            "Deaths, by the deepest depth reached",
            targets.deaths_in_each_third,
            thirds,
        ),
        shares("deadliest", "Deaths owed to any one cause", targets.deadliest, deadliest),
        share(
            "sudden-deaths",
            "Deaths from full health, with no action in between",
            targets.sudden_deaths,
            deaths.share(|run| run.notes.sudden_death),
        ),
        share(
            "early-finds",
            "Seeds with an altar, an artifact or a blueprint on the first three floors",
            targets.early_finds,
            all.share(|run| run.notes.early_find),
        ),
        shares(
            "dangerous-floors",
            "Floors with a fight that cost a quarter of its health",
            targets.dangerous_floors,
            [
                (
                    "all: ".to_owned(),
                    Share {
                        count: sum_of(all, tempo::DANGEROUS_FLOORS),
                        ..floors(|notes| notes.floors)
                    },
                ),
                (
                    "the first three: ".to_owned(),
                    ratio(all, tempo::DANGEROUS_FIRST_FLOORS, tempo::FIRST_FLOORS),
                ),
            ],
        ),
        share(
            "rhythms",
            "Awake foes that had a rhythm",
            targets.rhythms,
            ratio(all, tempo::FOES_WITH_RHYTHM, tempo::FOES_MET),
        ),
        share(
            "feared-floors",
            "Floors where a unique or a foe from further down was seen",
            targets.feared_floors,
            floors(|notes| notes.feared_floors),
        ),
        share(
            "prize-floors",
            "Floors with a prize and its guard from further down",
            targets.prize_floors,
            floors(|notes| notes.prize_floors),
        ),
        median("speed", "speed", targets.speed, |run| run.speed.into()),
        median("blows", "blows", targets.blows, |run| run.blows.into()),
        median("actions", "actions", targets.actions, |run| run.actions as i64),
    ]
}

fn expert(rules: &Rules, all: &Group<'_>) -> Vec<Row> {
    let targets = &rules.tuning.targets.games;
    let moves = rules.tuning.character.moves.iter().map(|&id| {
        (
            format!("{}: ", rules.key(id)),
            ratio(all, &tempo::move_counter(rules, id), tempo::SPECIAL_ACTIONS),
        )
    });
    vec![
        share("expert-wins", "Games won", targets.expert_wins, all.wins()),
        share(
            "special-actions",
            "Actions in dangerous fights that were neither a plain attack nor a step",
            targets.special_actions,
            ratio(all, tempo::SPECIAL_ACTIONS, tempo::DANGEROUS_ACTIONS),
        ),
        shares("each-move", "Each move, among those actions", targets.each_move, moves),
        share(
            "lost-blows",
            "Winners who would lose blows at the town's dummy",
            targets.lost_blows,
            all.only(|run| run.won)
                .share(|run| run.deeds.contains_key(super::counters::BLOWS_LOST)),
        ),
    ]
}

/// `None` if no such games were played.
fn start(all: &Group<'_>, target: &StartTarget) -> Option<Row> {
    let games = all.only(|run| {
        run.species == target.species
            && target.background.as_ref().is_none_or(|background| run.background == *background)
    });
    let who = target
        .background
        .as_ref()
        .map_or(target.species.clone(), |background| format!("{} {background}", target.species));
    let (key, what, figure) = match &target.measure {
        StartMeasure::WinsAgainst(other) => {
            let (own, others) = (
                games.wins().estimate()?,
                all.only(|run| run.species == *other)
                    .wins()
                    .estimate()
                    .filter(|wins| wins.value > 0.0)?,
            );
            let figure = Estimate {
                value: own.value / others.value,
                low: own.low / others.high,
                high: own.high / others.low.max(0.1),
            };
            (
                "wins-against",
                format!("wins, against those of {other}"),
                figure.map(|ratio| 100.0 * ratio),
            )
        }
        StartMeasure::Tiers(tiers) => {
            let percent = |run: &Run| {
                let times = run.tiers.values().flatten().flatten();
                100.0
                    * total(times.filter(|(tier, _)| tiers.contains(tier)).map(|(_, &aut)| aut))
                        as f64
                    / run.aut.max(1) as f64
            };
            let share = games.mean(percent)?.map(|percent| percent.min(100.0));
            ("tier-time", format!("time spent {}", tiers.join(" or ")), share)
        }
        StartMeasure::BlueprintsBy(depth) => (
            "blueprints",
            format!("games past depth {depth} with a blueprint applied"),
            games
                .only(|run| run.depth > *depth)
                .share(|run| !run.blueprints.is_empty())
                .estimate()?,
        ),
        StartMeasure::Stabs => {
            let count =
                |run: &Run, counter| run.deeds.get(counter).map_or(0.0, |&count| count as f64);
            (
                "stabs",
                "stabs against kills".to_owned(),
                games.mean(|run| 100.0 * count(run, "stabs") / count(run, "kills").max(1.0))?,
            )
        }
    };
    Some(row(
        key,
        &format!("For {who}: {what}, in percent"),
        target.percent,
        "%",
        [(String::new(), figure)],
    ))
}

fn fight_commands(all: &Group<'_>, bounds: (u32, u32)) -> Row {
    let each = |run: &Run| {
        run.deeds.get(tempo::FIGHT_COMMANDS).map_or(0.0, |&count| count as f64)
            / f64::from(run.notes.floors.max(1))
    };
    row(
        "fight-commands",
        "Fight commands a floor",
        bounds,
        "",
        all.mean(each).map(|figure| (String::new(), figure)),
    )
}

fn sum_of(all: &Group<'_>, counter: &str) -> u64 {
    total(all.0.iter().filter_map(|run| run.deeds.get(counter).copied()))
}

fn ratio(all: &Group<'_>, part: &str, whole: &str) -> Share {
    Share { count: sum_of(all, part), of: sum_of(all, whole) }
}

fn species(all: &Group<'_>, bounds: (u32, u32)) -> Row {
    let groups = all.by(Grouping::Species);
    let wins = groups.iter().map(|(name, group)| (format!("{name}: "), group.wins()));
    let mut row = shares("species-wins", "Games won by each species", bounds, wins);
    row.target.push_str(", and at least one");
    if groups.values().any(|group| group.wins().count == 0) {
        row.verdict = row.verdict.min(Verdict::MissedWithinNoise);
    }
    row
}

fn share(key: &'static str, measure: &str, bounds: (u32, u32), share: Share) -> Row {
    shares(key, measure, bounds, [(String::new(), share)])
}

fn shares(
    key: &'static str,
    measure: &str,
    bounds: (u32, u32),
    shares: impl IntoIterator<Item = (String, Share)>,
) -> Row {
    let figures = shares.into_iter().filter_map(|(label, share)| Some((label, share.estimate()?)));
    row(key, &format!("{measure}, in percent"), bounds, "%", figures)
}

fn row(
    key: &'static str,
    measure: &str,
    (least, most): (u32, u32),
    unit: &str,
    figures: impl IntoIterator<Item = (String, Estimate)>,
) -> Row {
    let (target, digits) = (f64::from(least)..=f64::from(most), usize::from(!unit.is_empty()));
    let judged = |(label, figure): (String, Estimate)| {
        (format!("{label}{figure:.digits$}"), Verdict::within(figure, &target))
    };
    let (figures, verdicts): (Vec<_>, Vec<_>) = figures.into_iter().map(judged).unzip();
    let reading = if figures.is_empty() {
        Err("there were too few such games".to_owned())
    } else {
        Ok((figures, Verdict::of_all(verdicts)))
    };
    Row::new(key, measure.to_owned(), format!("{least}{unit} to {most}{unit}"), reading)
}
