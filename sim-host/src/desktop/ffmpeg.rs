//! Running the user's own ffmpeg.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::platform::Contents;

const MISSING: &str = "MP4 and WebM are made by ffmpeg, which could not be run. Install it from your \
    package manager or ffmpeg.org, or write an .apng, which needs nothing";

pub(super) fn check() -> Result<()> {
    Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output().context(MISSING)?;
    Ok(())
}

pub(super) fn run(options: &str, input: Contents<'_>, out: &mut dyn Write) -> Result<()> {
    // An MP4 is finished by going back to its start, which a pipe cannot do.
    let folder = tempfile::tempdir()?;
    let [video, log] = ["video", "log"].map(|name| folder.path().join(name));
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error"]).args(options.split_whitespace()).arg(&video);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(&log)?);
    let mut ffmpeg = command.spawn().context(MISSING)?;

    let fed =
        ffmpeg.stdin.take().context("ffmpeg has no input").and_then(|mut pipe| input(&mut pipe));
    // The pipe is all that fails with such an error, and then ffmpeg knows why.
    let is_own_failure = fed.as_ref().is_err_and(|error| !error.is::<io::Error>());
    if is_own_failure {
        _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait()?;
    if !is_own_failure && (fed.is_err() || !status.success()) {
        let log = fs::read(&log)?;
        bail!("ffmpeg failed ({status}): {:.400}", String::from_utf8_lossy(&log).trim());
    }
    fed?;
    io::copy(&mut File::open(video).context("ffmpeg wrote nothing")?, out)?;
    Ok(())
}
