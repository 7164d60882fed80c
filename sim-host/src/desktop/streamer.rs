//! A link with a thread of its own, so that the window never waits for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::link::Link;
use crate::stream::{Stream, Target};

/// 50 frames a second, as in the fastest show.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);

pub struct Streamer {
    target: Target,
    /// Both are taken when it is dropped.
    frames: Option<Sender<Vec<u8>>>,
    thread: Option<JoinHandle<()>>,
    message: Arc<Mutex<Option<String>>>,
}

impl Streamer {
    pub fn start(target: &Target) -> Result<Self> {
        ensure!(*target != Target::Stdout, "only `lifelet stream` writes to standard output");
        let message = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&message);
        let report = move |now: Option<String>| _ = shared.lock().map(|mut message| *message = now);
        let own_target = target.clone();
        let (frames, receiver) = mpsc::channel();
        // Looking up a host's name can take seconds, so even that is left to the thread.
        let thread =
            thread::spawn(move || match Link::open(&own_target, Box::new(report.clone())) {
                Ok(link) => forward(link, &receiver),
                Err(error) => report(Some(format!("{error:#}"))),
            });
        Ok(Self { target: target.clone(), frames: Some(frames), thread: Some(thread), message })
    }
}

/// Sends the newest frame, until the sender is gone. Only a pipe could fail.
fn forward(mut link: Link, frames: &Receiver<Vec<u8>>) {
    loop {
        match link.hold(Instant::now() + Duration::from_secs(60), frames) {
            Ok(frame) => {
                _ = link.send(frames.try_iter().last().unwrap_or(frame));
                thread::sleep(SHORTEST_FRAME);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    _ = link.close();
}

impl Stream for Streamer {
    fn target(&self) -> &Target {
        &self.target
    }

    fn show(&mut self, frame: Vec<u8>) {
        if let Some(frames) = &self.frames {
            _ = frames.send(frame);
        }
    }

    fn warning(&self) -> Option<String> {
        self.message.lock().ok()?.clone()
    }
}

impl Drop for Streamer {
    /// Waits for the black frame to go, since the program may be about to end.
    fn drop(&mut self) {
        self.frames = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}
