//! Runs the binary in a folder of its own, which holds its data folder too.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_tickdelve");

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn data_dir(&self) -> PathBuf {
        self.path("data")
    }

    /// Writes a pack of one file, for `--pack NAME`.
    pub(crate) fn pack(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name)).unwrap();
        fs::write(self.path(name).join("pack.toml"), text).unwrap();
    }

    /// `args` is split at spaces.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env("TICKDELVE_DATA_DIR", self.data_dir());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Ran {
        self.feed(args, b"")
    }

    pub(crate) fn feed(&self, args: &str, input: &[u8]) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Ran {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The one JSON value that a command prints on success, given `--json`.
    pub(crate) fn json(&self, args: &str) -> Value {
        let ran = self.run(&format!("{args} --json"));
        assert_eq!(ran.status, Some(0), "{args}: {}", ran.stderr);
        serde_json::from_str(&ran.stdout).unwrap()
    }

    /// Asserts that a command fails with `status` and prints nothing but an error that has `words`.
    pub(crate) fn refuses(&self, args: &str, status: i32, words: &str) {
        let ran = self.run(args);
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(status), ""), "{args}: {}", ran.stderr);
        assert!(ran.stderr.contains(words), "{args}: {}", ran.stderr);
    }
}
