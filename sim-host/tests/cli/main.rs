//! The `lifelet` command, run as a user would.

mod badges;
mod built_in;
mod cases;
mod census;
mod current;
mod devices;
mod extended;
mod files;
mod flash;
mod lenia;
mod messages;
mod outputs;
mod overwrite;
mod pictures;
mod placement;
mod real_files;
mod released;
mod shows;
mod stream;
mod worlds;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder that is both the home and the working directory.
struct Sandbox(TempDir);

struct Outcome {
    status: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The text of a show that `pack` wrote, without its signature.
    fn packed_show(&self, name: &str) -> String {
        self.text(name).rsplit_once("# lifelet pack may replace").unwrap().0.to_owned()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifelet"));
        command
            .args(args)
            .current_dir(self.path())
            .env("HOME", self.path())
            .env("USERPROFILE", self.path())
            .env("LIFELET_FIRMWARE", self.path().join("firmware"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn call(&self, args: &[&str], input: &str) -> Outcome {
        let mut child = self.command(args).spawn().unwrap();
        // It may refuse its arguments without reading.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        Outcome {
            status: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs arguments that are split at spaces, and that must succeed.
    fn ok(&self, line: &str) -> Outcome {
        let outcome = self.call(&words(line), "");
        assert_eq!(outcome.status, Some(0), "{line}: {}", outcome.stderr);
        outcome
    }

    fn printed(&self, line: &str) -> String {
        String::from_utf8(self.ok(line).stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --json")).json()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let outcome = self.call(&words(line), "");
        assert!(
            outcome.is_refusal() && outcome.stderr.contains(cause),
            "{line}: {}",
            outcome.stderr
        );
    }
}

impl Outcome {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        serde_json::from_slice(&self.stdout).unwrap()
    }

    fn is_refusal(&self) -> bool {
        matches!(self.status, Some(1 | 2))
            && self.stdout.is_empty()
            && self.stderr.starts_with("error: ")
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}
