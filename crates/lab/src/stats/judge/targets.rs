//! Measures the sums against each of the content's targets.

use std::ops::RangeInclusive;

use tickdelve_rules::schema::{Affix, AffixCount, AffixTheme};
use tickdelve_rules::{Depth, Rules};

use super::finds::{FindGroup, Sort};
use super::{power, span};
use crate::Share;
use crate::interval::{Estimate, total};
use crate::stats::sample::NO_WEAPON;
use crate::stats::table::Table;
use crate::stats::{EVERY_DEPTH, Sums};
use crate::verdict::{Reading, Row, Verdict};

const WHOLE_DUNGEON: RangeInclusive<u8> = 1..=Depth::DEEPEST.0;
const NOT_SAMPLED: &str = "it needs --db or --report";

pub(super) fn rows(rules: &Rules, sums: &Sums, find_groups: &[FindGroup]) -> Vec<Row> {
    let (judge, targets) = (Judge { rules, sums, find_groups }, &rules.tuning.targets);
    vec![
        judge.affix_count("simple", &targets.simple, "at most", i32::le),
        judge.affix_count("rich", &targets.rich, "at least", i32::ge),
        judge.growth(),
        judge.duels(),
        judge.rivals(),
        judge.late(),
        judge.absent(),
        judge.first_weapon(),
        judge.magical(),
        judge.last_upgrade(),
        judge.gear(),
        judge.masterworks(),
        judge.late_finds(),
    ]
}

struct Judge<'a> {
    rules: &'a Rules,
    sums: &'a Sums,
    find_groups: &'a [FindGroup],
}

impl Judge<'_> {
    fn covering(&self, depths: RangeInclusive<u8>) -> Result<(), String> {
        let why = format!("it needs floors at each depth from {}", span(&depths));
        if self.sums.covers(depths) { Ok(()) } else { Err(why) }
    }

    fn gear_share(
        &self,
        depths: RangeInclusive<u8>,
        share: Share,
        target: RangeInclusive<f64>,
    ) -> Reading {
        self.covering(depths)?;
        percentage(share, "items", target).ok_or_else(|| "no weapon or armour was found".to_owned())
    }

    fn affix_count(
        &self,
        key: &'static str,
        target: &AffixCount,
        bound: &str,
        holds: fn(&i32, &i32) -> bool,
    ) -> Row {
        let depths = target.depths.0.0..=target.depths.1.0;
        let counts = self.sums.histogram(Table::GearAffixes, depths.clone());
        let share = counts.share(|affixes| holds(&affixes, &target.affixes.into()));
        Row::new(
            key,
            format!(
                "Depth {}: weapons and armour with {bound} {} affixes",
                span(&depths),
                target.affixes
            ),
            format!("{}% or more", target.percent),
            self.gear_share(depths, share, at_least(target.percent)),
        )
    }

    fn magical(&self) -> Row {
        let target = &self.rules.tuning.targets.magical;
        let (depths, (least, most)) = (target.depths.0.0..=target.depths.1.0, target.percent);
        let share = self.sums.share(Table::GearAffixes, depths.clone());
        Row::new(
            "magical",
            format!("Depth {}: weapons and armour that are magical", span(&depths)),
            format!("{least}% to {most}%"),
            self.gear_share(depths, share, least.into()..=most.into()),
        )
    }

    fn gear(&self) -> Row {
        let target = &self.rules.tuning.targets.gear;
        let (depths, most) =
            (target.depths.0.0..=target.depths.1.0, f64::from(target.most_tenths) / 10.0);
        let read = |()| {
            let (items, floors) = (
                self.sums.total(Table::GearAffixes, depths.clone())[0] as f64,
                self.sums.total(Table::Floors, depths.clone())[0].max(1) as f64,
            );
            // The count is close to a Poisson one.
            let (value, margin) = (items / floors, 1.96 * items.sqrt() / floors);
            let figure = Estimate { value, low: value - margin, high: value + margin };
            (vec![format!("{figure:.2}")], Verdict::within(figure, &(0.0..=most)))
        };
        Row::new(
            "gear",
            format!("Depth {}: weapons and armour on a floor", span(&depths)),
            format!("{most} or fewer"),
            self.covering(depths.clone()).map(read),
        )
    }

    fn masterworks(&self) -> Row {
        let target = &self.rules.tuning.targets.masterworks;
        let read = |()| {
            let shares = target
                .depths
                .iter()
                .map(|&depth| (depth, super::masterworks::among_the_best(self.rules, depth)));
            let judged = shares.filter_map(|(depth, share)| {
                Some((
                    format!("depth {depth}: {}", out_of(share, "items")),
                    Verdict::within(share.estimate()?, &at_least(target.percent)),
                ))
            });
            let (figures, verdicts): (Vec<_>, Vec<_>) = judged.unzip();
            (figures, Verdict::of_all(verdicts))
        };
        Row::new(
            "masterworks",
            "The best tenth of each base that has no magic".to_owned(),
            format!("{}% or more", target.percent),
            self.covering(WHOLE_DUNGEON).map(read),
        )
    }

    fn late_finds(&self) -> Row {
        let target = &self.rules.tuning.targets.late_finds;
        let read = |()| {
            let judged =
                [("bases", Table::Items), ("affixes", Table::Affixes), ("themes", Table::Themes)]
                    .map(|(what, table)| {
                        let (all, early) = (
                            self.sums.by_id(table, WHOLE_DUNGEON).len(),
                            self.sums.by_id(table, 1..=target.depth.0).len(),
                        );
                        let is_met = 100 * (all - early) >= all * usize::from(target.percent);
                        (
                            format!("{what}: {} of {all}", all - early),
                            if is_met { Verdict::Met } else { Verdict::Missed },
                        )
                    });
            let (figures, verdicts): (Vec<_>, Vec<_>) = judged.into_iter().unzip();
            (figures, Verdict::of_all(verdicts))
        };
        Row::new(
            "late-finds",
            format!("Bases, affixes and themes that were found only deeper than {}", target.depth),
            format!("{}% or more of each", target.percent),
            self.covering(WHOLE_DUNGEON).map(read),
        )
    }

    fn growth(&self) -> Row {
        let target = &self.rules.tuning.targets.growth;
        let limit = f64::from(target.under_percent) / 100.0;
        let read = || {
            self.covering(WHOLE_DUNGEON)?;
            let bands = power::by_band(self.sums);
            if bands.len() < super::bands().count() {
                return Err("some band has too few weapons and armour".to_owned());
            }
            let (mut figures, mut verdicts) = (Vec::new(), Vec::new());
            let medians = bands.iter().map(|band| band.median).collect::<Vec<_>>();
            let ninetieths = bands.iter().map(|band| band.ninetieth).collect();
            for (name, powers) in [("median", medians), ("90th percentile", ninetieths)] {
                let values: Vec<String> =
                    powers.iter().map(|power| power.value.to_string()).collect();
                figures.push(format!("{name}: {}", values.join(", ")));
                for (pair, band) in powers.windows(2).zip(&bands[1..]) {
                    let mut verdict = Verdict::rises(pair[0], pair[1]);
                    if *band.depths.start() > target.steady_below.0 {
                        verdict = verdict
                            .min(Verdict::rises(pair[1], pair[0].map(|power| power * limit)));
                    }
                    if !verdict.is_met() {
                        figures.push(format!(
                            "at depth {} it goes from {:.0} to {:.0}",
                            span(&band.depths),
                            pair[0],
                            pair[1]
                        ));
                    }
                    verdicts.push(verdict);
                }
            }
            Ok((figures, Verdict::of_all(verdicts)))
        };
        Row::new(
            "growth",
            "Median and 90th-percentile power, in each band of ten depths".to_owned(),
            format!(
                "both rise with each band, and deeper than {} stay under {limit} times the last",
                target.steady_below
            ),
            read(),
        )
    }

    fn duels(&self) -> Row {
        let read = |fifths: Vec<power::Fifth>| {
            let wins: Vec<Estimate> =
                fifths.iter().filter_map(|fifth| fifth.wins.estimate()).collect();
            let figures = fifths.iter().map(|power::Fifth { power, wins }| {
                format!("power {} to {}: {}", power.start(), power.end(), out_of(*wins, "fights"))
            });
            let verdicts = wins.windows(2).map(|pair| Verdict::rises(pair[0], pair[1]));
            (figures.collect(), Verdict::of_all(verdicts))
        };
        let why = || format!("{NOT_SAMPLED}, and fights with weapons of five or more ratings");
        Row::new(
            "duels",
            "Fights won with each fifth of the weapons, by power".to_owned(),
            "each higher fifth wins more".to_owned(),
            power::fifths(self.sums).map(read).ok_or_else(why),
        )
    }

    fn rivals(&self) -> Row {
        let target = &self.rules.tuning.targets.rivals;
        let ratios = f64::from(target.percent.0) / 100.0..=f64::from(target.percent.1) / 100.0;
        let (shallow, deep) = target.depths;
        let read = || {
            self.rules.find::<Affix>(&target.affix).map_err(|error| error.to_string())?;
            self.rules.find::<AffixTheme>(&target.theme).map_err(|error| error.to_string())?;
            let (mut figures, mut verdicts) = (Vec::new(), Vec::new());
            for (depth, leader) in [(shallow.0, 0), (deep.0, 1)] {
                let finds =
                    self.sums.rows(Table::Rivals, depth..=depth).next().ok_or(NOT_SAMPLED)?.2;
                let (more, fewer) = (finds[leader], finds[1 - leader]);
                let ids = [&target.affix, &target.theme];
                let counts =
                    format!("depth {depth}: {more} {} to {fewer} {}", ids[leader], ids[1 - leader]);
                let share =
                    Share { count: more, of: total(finds) }.estimate().filter(|_| fewer > 0);
                let ratio = share.map(|share| share.map(|percent| percent / (100.0 - percent)));
                figures
                    .push(ratio.map_or(counts.clone(), |ratio| {
                        format!("{counts}, a ratio of {ratio:.2}")
                    }));
                verdicts
                    .push(ratio.map_or(Verdict::Missed, |ratio| Verdict::within(ratio, &ratios)));
            }
            Ok((figures, Verdict::of_all(verdicts)))
        };
        Row::new(
            "rivals",
            format!(
                "The affix {}, outside any theme, against the theme {}",
                target.affix, target.theme
            ),
            format!(
                "the affix leads at depth {shallow} and the theme at depth {deep}, each by a ratio of {} to {}",
                ratios.start(),
                ratios.end()
            ),
            read(),
        )
    }

    fn late(&self) -> Row {
        let target = &self.rules.tuning.targets.late;
        let read = || {
            self.covering(WHOLE_DUNGEON)?;
            let mut verdicts = Vec::new();
            for find_group in self
                .find_groups
                .iter()
                .filter(|find_group| matches!(find_group.sort, Sort::Magic | Sort::Themes))
            {
                let deep = self.sums.by_id(
                    find_group.sort.table(),
                    target.deeper_than.0.saturating_add(1)..=u8::MAX,
                );
                verdicts.extend(find_group.entries.iter().map(|entry| {
                    let count = deep.get(&*entry.id).map_or(0, |counts| counts[0]);
                    let share = Share { count, of: entry.count }.estimate();
                    share.map_or(Verdict::Missed, |share| {
                        Verdict::within(share, &at_least(target.finds_percent))
                    })
                }));
            }
            // The entries are all there are, so only what is uncertain about each one widens this.
            let late = |least| verdicts.iter().filter(|&&verdict| verdict >= least).count();
            let percent = |least| 100.0 * late(least) as f64 / verdicts.len().max(1) as f64;
            let share @ Estimate { value, low, high } = Estimate {
                value: percent(Verdict::MetWithinNoise),
                low: percent(Verdict::Met),
                high: percent(Verdict::MissedWithinNoise),
            };
            let (count, of) = (late(Verdict::MetWithinNoise), verdicts.len());
            let figure = format!("{value:.1}% ({low:.1} to {high:.1}): {count} of {of}");
            Ok((vec![figure], Verdict::within(share, &at_least(target.percent))))
        };
        Row::new(
            "late",
            format!(
                "Magical affixes and themes with {}% of their finds deeper than {}",
                target.finds_percent, target.deeper_than
            ),
            format!("{}% or more", target.percent),
            read(),
        )
    }

    fn absent(&self) -> Row {
        let counts = |find_group: &&FindGroup| {
            matches!(find_group.sort, Sort::Craft | Sort::Magic | Sort::Themes | Sort::Artifacts)
        };
        let find_groups = self.find_groups.iter().filter(counts);
        let entries: usize = find_groups.clone().map(|find_group| find_group.entries.len()).sum();
        let lists: Vec<String> = find_groups.filter_map(FindGroup::absences).collect();
        let reading = match lists.is_empty() {
            true => (vec![format!("none of {entries}")], Verdict::Met),
            false => (lists, Verdict::Missed),
        };
        Row::new(
            "absent",
            "Affixes, themes and artifacts that never appear".to_owned(),
            "none".to_owned(),
            self.covering(WHOLE_DUNGEON).map(|()| reading),
        )
    }

    fn first_weapon(&self) -> Row {
        let target = &self.rules.tuning.targets.first_weapon;
        let firsts = self.sums.histogram(Table::Descents, EVERY_DEPTH);
        let share = firsts.share(|depth| depth == NO_WEAPON || depth > target.depth.0.into());
        Row::new(
            "first-weapon",
            format!(
                "Descents with no weapon better than a plain starting one by depth {}",
                target.depth
            ),
            format!("under {}%", target.percent),
            descent_share(share, 0.0..=f64::from(target.percent).next_down()),
        )
    }

    fn last_upgrade(&self) -> Row {
        let target = &self.rules.tuning.targets.last_upgrade;
        let descents = |depths| self.sums.total(Table::Descents, depths)[0];
        let count = descents(target.depth.0.saturating_add(1)..=u8::MAX);
        Row::new(
            "last-upgrade",
            format!(
                "Descents that still find an upgrade for some slot deeper than {}",
                target.depth
            ),
            format!("{}% or more", target.percent),
            descent_share(Share { count, of: descents(EVERY_DEPTH) }, at_least(target.percent)),
        )
    }
}

fn at_least(percent: u8) -> RangeInclusive<f64> {
    percent.into()..=f64::INFINITY
}

fn out_of(share: Share, things: &str) -> String {
    format!("{} of {} {things}", share.to_string().trim_start(), share.of)
}

fn percentage(
    share: Share,
    things: &str,
    target: RangeInclusive<f64>,
) -> Option<(Vec<String>, Verdict)> {
    Some((vec![out_of(share, things)], Verdict::within(share.estimate()?, &target)))
}

fn descent_share(share: Share, target: RangeInclusive<f64>) -> Reading {
    percentage(share, "descents", target).ok_or_else(|| NOT_SAMPLED.to_owned())
}
