//! The result of `runs`, as text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Grouping, Run, Runs};
use crate::interval::{Estimate, total};

const KILLERS_SHOWN: usize = 10;
const USES_SHOWN: usize = 5;

impl Runs {
    fn write_wins(
        &self,
        f: &mut fmt::Formatter<'_>,
        heading: &str,
        grouping: Grouping,
    ) -> fmt::Result {
        write!(f, "\n\n{heading:<32}{:>6}  {:<24}{:<17}", "games", "  wins", "median depth")?;
        write!(f, "median winner's actions")?;
        let whole =
            |figure: Option<Estimate>| figure.map_or(String::new(), |value| format!("{value:.0}"));
        for (name, group) in self.all().by(grouping) {
            let depth = whole(group.median(|run| run.depth.0.into()));
            let actions = whole(group.only(|run| run.won).median(|run| run.actions as i64));
            let row =
                format!("{name:<32}{:>6}  {:<24}{depth:<17}{actions}", group.0.len(), group.wins());
            write!(f, "\n{}", row.trim_end())?;
        }
        Ok(())
    }

    /// The plain counts, and then the abilities and the weapons that were used most.
    fn write_counters(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.all();
        let names = BTreeSet::from_iter(self.results.iter().flat_map(|run| run.deeds.keys()));
        let mean = |name| all.mean(|run| run.deeds.get(name).map_or(0.0, |&count| count as f64));
        let mut means =
            Vec::from_iter(names.into_iter().filter_map(|name| Some((name, mean(name)?))));
        let kind = |name: &String| name.split_once(' ').map(|parts| parts.0.to_owned());
        means.sort_by(|a, b| kind(a.0).cmp(&kind(b.0)).then(b.1.value.total_cmp(&a.1.value)));
        write!(f, "\n\nIn a game, on average")?;
        for alike in means.chunk_by(|a, b| kind(a.0) == kind(b.0)) {
            let shown = kind(alike[0].0).map_or(alike.len(), |_| USES_SHOWN);
            alike
                .iter()
                .take(shown)
                .try_for_each(|(name, mean)| write!(f, "\n  {name:<30}{mean}"))?;
        }
        Ok(())
    }

    fn write_tiers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut meters: BTreeMap<&str, BTreeMap<&str, [u64; 3]>> = BTreeMap::new();
        for (meter, thirds) in self.results.iter().flat_map(|run| &run.tiers) {
            for (third, tiers) in thirds.iter().enumerate() {
                for (tier, &aut) in tiers {
                    let sum = &mut meters.entry(meter).or_default().entry(tier).or_default()[third];
                    *sum = sum.saturating_add(aut);
                }
            }
        }
        for (meter, tiers) in meters {
            let heading = format!("Time by {meter}, at depth");
            write!(f, "\n\n{heading:<32}{:>10}{:>10}{:>10}", "1 to 33", "34 to 66", "67 to 100")?;
            for (tier, thirds) in &tiers {
                write!(f, "\n  {tier:<30}")?;
                for (third, &aut) in thirds.iter().enumerate() {
                    let whole = total(tiers.values().map(|thirds| thirds[third])).max(1);
                    write!(f, "{:>9.0}%", aut as f64 * 100.0 / whole as f64)?;
                }
            }
        }
        Ok(())
    }

    fn write_deaths(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deaths = self.all().deaths();
        if deaths.0.is_empty() {
            return Ok(());
        }
        write!(f, "\n\nDeaths by deepest depth")?;
        for (from, to) in [(1, 1), (2, 10), (11, 33), (34, 66), (67, 100)] {
            let share = deaths.share(|run| (from..=to).contains(&run.depth.0));
            let depths = if from == to { from.to_string() } else { format!("{from} to {to}") };
            write!(f, "\n  {depths:<24}{:>6}  {share}", share.count)?;
        }
        write!(f, "\n\nDeaths by killer")?;
        let mut killers = deaths.killers().into_iter().take(KILLERS_SHOWN);
        killers.try_for_each(|(killer, share)| {
            write!(f, "\n  {killer:<24}{:>6}  {share}", share.count)
        })?;
        let (sources, places) = (deaths.damage_in_last_fights(), deaths.places_of_death());
        if !sources.is_empty() {
            write!(f, "\n\nDamage in the last fight, in percent")?;
        }
        for (source, share) in sources.into_iter().take(KILLERS_SHOWN) {
            write!(f, "\n  {source:<32}{share}")?;
        }
        if !places.is_empty() {
            write!(f, "\n\nDeaths by place")?;
        }
        places
            .into_iter()
            .take(KILLERS_SHOWN)
            .try_for_each(|(place, share)| write!(f, "\n  {place:<24}{:>6}  {share}", share.count))
    }
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.all();
        writeln!(f, "{} games, {} actions, {} stuck", self.games, self.actions, self.stuck)?;
        for run in self.results.iter().filter(|run| run.stuck) {
            let Run { seed, species, background, actions, .. } = run;
            writeln!(f, "  stuck: seed {seed}, {species} {background}, after {actions} actions")?;
        }
        write!(f, "Wins {}", all.wins())?;
        let winners = all.only(|run| run.won);
        let medians = [
            ("actions", winners.median(|run| run.actions as i64)),
            ("aut", winners.median(|run| run.aut as i64)),
            ("level", winners.median(|run| run.level.into())),
            ("speed", winners.median(|run| run.speed.into())),
            ("blows", winners.median(|run| run.blows.into())),
        ];
        for (what, median) in medians {
            median
                .map_or(Ok(()), |median| write!(f, "\n  median winner's {what:<9}{median:.0}"))?;
        }
        if all.by(Grouping::Species).len() > 1 {
            self.write_wins(f, "Species", Grouping::Species)?;
        }
        self.write_wins(f, "Start", Grouping::Start)?;
        if self.results.iter().any(|run| run.god.is_some()) {
            self.write_wins(f, "God at the end", Grouping::God)?;
        }
        let built = all.share(|run| !run.blueprints.is_empty());
        if built.count > 0 {
            write!(f, "\n\nGames with a blueprint applied: {}, {built}", built.count)?;
        }
        // What several species do would add up to nothing that anyone lives.
        if all.by(Grouping::Species).len() == 1 {
            self.write_tiers(f)?;
            self.write_counters(f)?;
        }
        self.write_deaths(f)?;
        self.usage.fmt(f)
    }
}
