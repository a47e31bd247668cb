//! `records`: what the finished games add up to.

use anyhow::Result;
use tickdelve_sim::{Records, Score, Tally};

use crate::flags::GlobalFlags;
use crate::output;

pub(crate) fn run(global: &GlobalFlags) -> Result<()> {
    let (rules, scores) = (global.rules()?, global.data_dir()?.scores()?);
    for error in &scores.unreadable {
        output::note(format_args!("warning: {error}"));
    }
    let records = Records::new(&rules, scores.all());
    if global.json {
        return output::json(&records);
    }
    let wins = |tally: Tally| format!("{} of {} won", tally.wins, tally.games);
    let row =
        |label: &str, name: &str, value: String| vec![label.to_owned(), name.to_owned(), value];
    let best = |label, score: Option<&Score>, figure: fn(&Score) -> u64| {
        score.map(|score| row(label, &score.character, figure(score).to_string()))
    };
    let mut rows = vec![
        row("Games", "", wins(records.all)),
        row(
            "Wins in a row",
            "",
            format!("{}, and at best {}", records.streak, records.longest_streak),
        ),
    ];
    rows.extend(best("Highest score", records.best, |score| score.points));
    rows.extend(best("Fewest actions", records.fewest_actions, |score| score.actions));
    rows.extend(best("Least aut", records.least_aut, |score| score.aut));
    for (heading, table) in records.tables(&rules) {
        rows.extend(table.into_iter().map(|(name, tally)| row(heading, name, wins(tally))));
    }
    for (id, achievement) in rules.achievements.iter() {
        rows.extend(
            records
                .achievements
                .get(rules.key(id))
                .map(|started| row("Achievement", &achievement.name, format!("{started:.10}"))),
        );
    }
    output::table(&rows)
}
