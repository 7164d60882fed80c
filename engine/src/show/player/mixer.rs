//! Keeping an earlier picture while it gives way to the current one, and timing that.

use super::buffers::Buffers;
use super::screen::Fit;
use crate::render::color::FULL;
use crate::show::frame::{Crossing, Look, Mixing};
use crate::show::layers::viewport::Viewport;

/// While two pictures are mixed, no frame lasts longer than this.
const SMOOTH_MS: u32 = 40;

impl Crossing {
    /// Copies the picture that the buffers hold.
    pub(super) fn from_picture(
        view: Viewport,
        look: &Look,
        fit: &Fit,
        buffers: &mut Buffers<'_>,
    ) -> Self {
        let parts = [
            &buffers.cells[..fit.layout.cells_len()],
            &buffers.shades[..fit.shade_words],
            buffers.ants[..fit.ants].as_flattened(),
            &buffers.colors[..look.color_count()],
        ];
        let mut start = 0;
        for part in parts {
            buffers.earlier[start..][..part.len()].copy_from_slice(part);
            start += part.len();
        }
        let [cells, shades, ants, _] = parts.map(<[u32]>::len);
        let lengths = [cells, shades, ants];
        Self {
            view,
            look: look.clone(),
            lengths,
            mixing: Mixing::Fade,
            elapsed_ms: 0,
            total_ms: 0,
            share: 0,
        }
    }

    pub(super) fn lasting(self, mixing: Mixing, total_ms: u32) -> Self {
        Self { mixing, total_ms, ..self }
    }
}

/// Cuts each of a scene's frames into shorter ones while there is a crossing.
#[derive(Clone, Debug, Default)]
pub(super) struct Mixer {
    pub(super) crossing: Option<Crossing>,
    /// How much of the scene's frame has passed.
    pub(super) spent_ms: u32,
}

impl Mixer {
    /// Whether a scene's frames are long enough to have any between them.
    pub(super) fn can_blend(scene_frame_ms: u32) -> bool {
        scene_frame_ms > SMOOTH_MS
    }

    pub(super) fn frame_ms(&self, scene_frame_ms: u32) -> u32 {
        let left_ms = scene_frame_ms - self.spent_ms;
        if self.crossing.is_some() { left_ms / left_ms.div_ceil(SMOOTH_MS) } else { left_ms }
    }

    /// Moves on by a frame, and returns whether that ends the scene's frame.
    pub(super) fn advance(&mut self, scene_frame_ms: u32) -> bool {
        let frame_ms = self.frame_ms(scene_frame_ms);
        if let Some(crossing) = &mut self.crossing {
            crossing.elapsed_ms += frame_ms;
            crossing.share = crossing.elapsed_ms * FULL / crossing.total_ms;
        }
        self.crossing.take_if(|crossing| crossing.share >= FULL);
        let is_over = self.spent_ms + frame_ms == scene_frame_ms;
        self.spent_ms = if is_over { 0 } else { self.spent_ms + frame_ms };
        is_over
    }
}
