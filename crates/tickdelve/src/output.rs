//! Results go to standard output, and all else to standard error. Neither panics when it is closed.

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
    let written = stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write to standard output")
}

/// Prints one JSON value, on one line.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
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
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(&layout).map(|(cell, &(width, numeric))| {
            if numeric { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        });
        print(cells.collect::<Vec<_>>().join("  ").trim_end())
    })
}

/// Prints to standard error.
pub(crate) fn note(text: impl Display) {
    for line in text.to_string().split('\n') {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// Explains `error`, unless it is only that the reader has gone.
pub(crate) fn exit_status(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if !error.is::<Explained>() {
        note(format_args!("error: {error:#}"));
    }
    ExitCode::FAILURE
}
