//! When a show in progress keeps a picture to mix with the next.

use super::buffers::Buffers;
use super::mixer::Mixer;
use super::playback::Playback;
use crate::show::frame::{Crossing, Mixing};
use crate::show::script::TransitionKind;

impl Playback<'_> {
    fn keep_picture(&self, buffers: &mut Buffers<'_>) -> Crossing {
        Crossing::from_picture(self.stage.view, &self.look, &self.stage.fit, buffers)
    }

    /// The buffers still hold the old picture, but the stage has the settings of the new scene.
    pub(super) fn begin_transition(&mut self, buffers: &mut Buffers<'_>) {
        self.mixer = Mixer::default();
        let has_picture = self.stage.fit.colors > 0;
        if let Some(transition) =
            self.stage.resolved.scene.effects.transition.filter(|_| has_picture)
        {
            let mixing = match transition.kind {
                TransitionKind::Fade | TransitionKind::Evolve => Mixing::Fade,
                TransitionKind::Dissolve => Mixing::Dissolve,
            };
            self.mixer.crossing =
                Some(self.keep_picture(buffers).lasting(mixing, transition.time_ms));
        }
    }

    /// Hands the old picture's cells to a scene that has just begun, if it asks for them.
    pub(super) fn evolve(&mut self, buffers: &mut Buffers<'_>) {
        let transition = self.stage.resolved.scene.effects.transition;
        let wants_cells = transition.is_some_and(|it| it.kind == TransitionKind::Evolve);
        let Some(crossing) = self.mixer.crossing.as_ref() else { return };
        if wants_cells && !self.stage.given.is_on {
            let earlier = core::mem::take(&mut buffers.earlier);
            self.stage.take_over(&crossing.picture(earlier), self.screen.size, buffers);
            buffers.earlier = earlier;
        }
    }

    /// Keeps the frame that is about to be replaced, unless a transition has the memory for that.
    pub(super) fn keep_for_blend(&self, buffers: &mut Buffers<'_>) -> Option<Crossing> {
        let resolved = &self.stage.resolved;
        let blends = resolved.scene.effects.blends && Mixer::can_blend(resolved.frame_ms);
        (blends && self.mixer.crossing.is_none()).then(|| self.keep_picture(buffers))
    }

    /// Words scroll without blending.
    pub(super) fn begin_blend(&mut self, before: Option<Crossing>) {
        if let Some(before) = before.filter(|_| self.stage.opening.is_none()) {
            self.mixer.crossing = Some(before.lasting(Mixing::Blend, self.stage.frame_ms()));
        }
    }
}
