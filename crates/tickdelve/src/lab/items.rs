//! `lab items`.

use anyhow::Result;
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::items::SampledItem;
use tickdelve_rules::Depth;

use super::progress;
use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(super) struct Flags {
    /// Where they are found
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(Depth::DEEPEST.0)))]
    depth: u8,
    /// How many items
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    let sample = progress::watch(
        lab,
        flags.count,
        || Ok(lab.items(Depth(flags.depth), flags.count)?),
        |sample| (sample.len() as u64, "items"),
    )?;
    if global.json {
        return output::json(&sample);
    }
    let heading = ["power", "name", "affixes", "material make quality", "theme", "magic"];
    let rows = [heading.map(str::to_owned).into()].into_iter().chain(sample.into_iter().map(row));
    output::table(&rows.collect::<Vec<_>>())
}

fn row(item: SampledItem) -> Vec<String> {
    let craft: Vec<String> =
        [item.material, item.make, item.quality].into_iter().flatten().collect();
    vec![
        item.power.to_string(),
        item.name,
        item.affix_count.to_string(),
        craft.join(" "),
        item.theme.unwrap_or_default(),
        item.magical.join(" "),
    ]
}
