//! Recording an animation on another thread, with progress and a way to stop.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow, ensure};

use crate::export::animation::{Recorder, Take};
use crate::export::canvas::Look;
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
    thread: Option<JoinHandle<Result<()>>>,
}

impl ExportJob {
    pub fn start(mut world: World, Request { path, recorder, take, look }: Request) -> Self {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        let thread = thread::spawn(move || {
            let proceed = || {
                ensure!(!theirs.cancelled.load(Relaxed), "cancelled");
                Ok(())
            };
            recorder.format.check_writable(&path)?;
            let area = take.area(&world, proceed)?;
            recorder.record(&path, |sink| {
                take.film(&mut world, &look, area, &mut |frame, seconds| {
                    theirs.frames_done.fetch_add(1, Relaxed);
                    proceed().and_then(|()| sink(frame, seconds))
                })
            })
        });
        Self { shared, frames: take.frames(), thread: Some(thread) }
    }

    /// Frames done, and frames in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.frames_done.load(Relaxed), self.frames)
    }

    /// The outcome, once, when there is one.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(anyhow!("the export stopped unexpectedly"))))
    }
}

/// Dropping a job cancels it, and waits for the frame in hand.
impl Drop for ExportJob {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Relaxed);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
