//! Reads the command line, within its limits.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use crate::output;

/// As long as a path can be.
const LONGEST_ARGUMENT: usize = 4096;
/// Enough for `lab merge` to name every shard.
const MOST_ARGUMENTS: usize = 101_000;
const WRONG_USAGE: u8 = 2;

/// An error has been explained, and gives the exit status.
pub(crate) fn parse<T: Parser>() -> Result<T, ExitCode> {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if arguments.len() > MOST_ARGUMENTS
        || arguments.iter().any(|argument| argument.len() > LONGEST_ARGUMENT)
    {
        output::note(format_args!(
            "error: a command takes at most {MOST_ARGUMENTS} arguments, of {LONGEST_ARGUMENT} bytes each"
        ));
        return Err(WRONG_USAGE.into());
    }
    T::try_parse_from(&arguments).map_err(|error| {
        // clap quotes an argument as it is, and one may be the name of someone else's file.
        if error.use_stderr()
            && arguments
                .iter()
                .any(|argument| argument.to_string_lossy().contains(char::is_control))
        {
            output::note(error.render().to_string().trim_end());
            return WRONG_USAGE.into();
        }
        error.exit()
    })
}
