//! Reads one line from an agent.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use tickdelve_sim::Command;

const LONGEST_LINE: usize = 64 << 10;

pub enum Request {
    Act(Command),
    Forecast(Command),
    Save(PathBuf),
}

/// The requests that are not for the character to carry out.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
enum MetaRequest {
    Forecast { command: Value },
    Save { path: PathBuf },
}

impl Request {
    /// `None` at the end of the input. A bad line is used up, and gives what is wrong with it.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Self>>> {
        let mut line = Vec::new();
        if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Err(anyhow!("the line is longer than {LONGEST_LINE} bytes"))));
        }
        Ok(Some(parse_line(&line).and_then(Self::from_json)))
    }

    pub fn from_json(value: Value) -> Result<Self> {
        if !matches!(value["do"].as_str(), Some("forecast" | "save")) {
            return command(&value).map(Self::Act);
        }
        Ok(match MetaRequest::deserialize(value)? {
            MetaRequest::Forecast { command: value } => Self::Forecast(command(&value)?),
            MetaRequest::Save { path } => Self::Save(path),
        })
    }
}

pub fn parse_line(line: &[u8]) -> Result<Value> {
    let Ok(text) = str::from_utf8(line) else { bail!("the line is not UTF-8") };
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|cause| anyhow!("the line is not JSON: {cause}"))
}

fn command(value: &Value) -> Result<Command> {
    use Command::{
        Abandon, Ascend, Continue, Descend, Engage, Raise, Rest, Slow, Stop, Wait, WaitFor,
    };
    let Some(fields) = value.as_object().filter(|_| value["do"].is_string()) else {
        bail!(r#"expected an object such as {{"do": "wait"}}"#)
    };
    let command: Command = Deserialize::deserialize(value)?;
    // Serde lets any field pass on a command that has none.
    let bare = matches!(
        command.unforced(),
        Wait | WaitFor(_)
            | Engage
            | Rest
            | Descend
            | Ascend
            | Continue
            | Stop
            | Abandon
            | Raise
            | Slow
    );
    let has_others = fields.keys().any(|key| !["do", "force", "aut"].contains(&key.as_str()));
    ensure!(!bare || !has_others, "{} takes no other field", value["do"]);
    Ok(command)
}
