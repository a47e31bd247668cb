//! Results go to standard output, and all else to standard error. Neither panics when it is closed.
//!
//! Packs, files and their names can hold anything, so control codes are spelled out on the way.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::Serialize;
use tickdelve_rules::grammar::printable;

/// A failure that has already been explained, so that only its exit status is left to give.
#[derive(Debug)]
pub(crate) struct Explained;

impl Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("see above")
    }
}

impl std::error::Error for Explained {}

/// Prints `text` and a line end.
pub(crate) fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let safe = escape_controls(format!("{text}\n"), |code| code.escape_default().to_string());
    let written = stdout.write_all(safe.as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write to standard output")
}

/// Prints one JSON value, on one line.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    // JSON itself lets DEL and the C1 codes through, and terminals obey those too.
    let escape = |code: char| format!("\\u{:04x}", u32::from(code));
    print(escape_controls(serde_json::to_string(value)?, escape))
}

/// Line ends and tabs stay.
fn escape_controls(text: String, escape: impl Fn(char) -> String) -> String {
    let is_code = |sign: char| sign.is_control() && !matches!(sign, '\n' | '\t');
    if !text.contains(is_code) {
        return text;
    }
    let mut safe = String::with_capacity(text.len());
    for sign in text.chars() {
        if is_code(sign) {
            safe += &escape(sign);
        } else {
            safe.push(sign);
        }
    }
    safe
}

/// Prints rows in columns as wide as their contents. Numbers line up on the right.
pub(crate) fn table(rows: &[Vec<String>]) -> Result<()> {
    let column = |index: usize| rows.iter().filter_map(move |row| row.get(index));
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let layout: Vec<(usize, bool)> = (0..count)
        .map(|index| {
            let width = column(index).map(|cell| cell.chars().count()).max().unwrap_or(0);
            (width, column(index).next_back().is_some_and(|cell| cell.parse::<f64>().is_ok()))
        })
        .collect();
    let lines = rows.iter().map(|row| {
        let cells = row.iter().zip(&layout).map(|(cell, &(width, numeric))| {
            if numeric { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    });
    if rows.is_empty() { Ok(()) } else { print(lines.collect::<Vec<_>>().join("\n")) }
}

/// Prints to standard error.
pub(crate) fn note(text: impl Display) {
    for line in text.to_string().split('\n') {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
}

/// Explains `error`, unless that has been done, or it is only that the reader has gone.
pub(crate) fn explain(error: &anyhow::Error) {
    if !is_closed_pipe(error) && !error.is::<Explained>() {
        note(format_args!("error: {error:#}"));
    }
}

pub(crate) fn exit_status(error: &anyhow::Error) -> ExitCode {
    explain(error);
    if is_closed_pipe(error) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
