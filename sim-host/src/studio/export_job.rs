//! Recording an animation in the background, with progress and a way to stop.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::{Result, anyhow, ensure};

use crate::export::animation::{Recorder, Take};
use crate::export::canvas::Look;
use crate::platform::Platform;
use crate::world::World;

#[derive(Clone, Debug)]
pub struct Request {
    pub path: PathBuf,
    pub recorder: Recorder,
    pub take: Take,
    pub look: Look,
}

#[derive(Debug, Default)]
struct Shared {
    frames_done: AtomicU64,
    cancelled: AtomicBool,
}

#[derive(Debug)]
pub struct ExportJob {
    shared: Arc<Shared>,
    frames: u64,
    outcome: Receiver<Result<()>>,
}

impl ExportJob {
    pub fn start(platform: &'static dyn Platform, world: World, request: Request) -> Self {
        let shared = Arc::new(Shared::default());
        let (sender, outcome) = mpsc::channel();
        let job = Self { shared: Arc::clone(&shared), frames: request.take.frames(), outcome };
        platform.spawn(Box::new(move || {
            // The job waits for this before it goes, so there is always a receiver.
            _ = sender.send(request.record(platform, world, &shared));
        }));
        job
    }

    /// Frames done, and frames in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.frames_done.load(Relaxed), self.frames)
    }

    /// `None` while it is still at work.
    pub fn outcome(&self) -> Option<Result<()>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(anyhow!("the export stopped unexpectedly")))
            }
        }
    }
}

/// Dropping a job cancels it, and waits for the frame in hand.
impl Drop for ExportJob {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Relaxed);
        _ = self.outcome.recv();
    }
}

impl Request {
    fn record(&self, platform: &dyn Platform, mut world: World, shared: &Shared) -> Result<()> {
        let proceed = || {
            ensure!(!shared.cancelled.load(Relaxed), "cancelled");
            Ok(())
        };
        self.recorder.format.check_writable(platform, &self.path)?;
        let area = self.take.area(&world, proceed)?;
        self.recorder.record(platform, &self.path, |sink| {
            self.take.film(&mut world, &self.look, area, &mut |frame, seconds| {
                shared.frames_done.fetch_add(1, Relaxed);
                proceed()?;
                sink(frame, seconds)
            })
        })
    }
}
