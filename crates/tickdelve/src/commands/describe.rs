//! `describe`: the encyclopedia's articles on one name.

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tickdelve_rules::describe::{self, Article};

use crate::flags::GlobalFlags;
use crate::output;

const WIDTH: usize = 80;

#[derive(Args)]
pub(crate) struct Flags {
    /// An id or a name, in any letter case
    #[arg(required = true)]
    name: Vec<String>,
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let articles = describe::lookup(&*global.rules()?, &flags.name.join(" "))?;
    if global.json {
        let entries = articles.iter().map(|Article { kind, id, title, lines }| {
            json!({ "kind": kind, "id": id, "name": title, "text": lines.join("\n") })
        });
        return output::json(&entries.collect::<Vec<_>>());
    }
    output::print(articles.iter().map(page).collect::<Vec<_>>().join("\n\n"))
}

fn page(Article { kind, id, title, lines }: &Article) -> String {
    let body = textwrap::fill(&lines.join("\n"), WIDTH);
    format!("{title} ({kind} `{id}`)\n\n{body}")
}
