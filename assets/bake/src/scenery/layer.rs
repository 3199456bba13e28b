//! A layer of the backdrop: a picture that repeats sideways, painted from back to front.

use fastrand::Rng;
use serde::Deserialize;

use super::{cliffs, hills, mountains, sky, tag};
use crate::{Canvas, Sheet};

/// A recipe for a layer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    seed: u64,
    size: (i32, i32),
    paint: Vec<Paint>,
}

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "lowercase")]
enum Paint {
    Bands(sky::Bands),
    Clouds(sky::Clouds),
    Mountains(mountains::Mountains),
    Cliffs(cliffs::Cliffs),
    Falls(cliffs::Falls),
    Hills(hills::Hills),
    Woods(hills::Woods),
}

impl Layer {
    /// One tag, `idle`, which is animated if the layer has falls.
    pub fn sheet(&self, name: String) -> Sheet {
        let moves = self.paint.iter().any(|paint| matches!(paint, Paint::Falls(_)));
        let frames = (0..if moves { cliffs::FRAMES } else { 1 }).map(|frame| self.frame(frame));
        Sheet { name, size: self.size, pivot: (0, 0), tags: vec![tag("idle", frames)] }
    }

    fn frame(&self, frame: i32) -> Canvas {
        let mut canvas = Canvas::new(self.size.0, self.size.1);
        for (index, paint) in (0..).zip(&self.paint) {
            // A stream each, so that editing one coat leaves the others as they were.
            let rng = &mut Rng::with_seed(self.seed.wrapping_add(index));
            match paint {
                Paint::Bands(it) => it.paint(&mut canvas, rng),
                Paint::Clouds(it) => it.paint(&mut canvas, rng),
                Paint::Mountains(it) => it.paint(&mut canvas, rng),
                Paint::Cliffs(it) => it.paint(&mut canvas, rng),
                Paint::Falls(it) => it.paint(&mut canvas, rng, frame),
                Paint::Hills(it) => it.paint(&mut canvas, rng),
                Paint::Woods(it) => it.paint(&mut canvas, rng),
            }
        }
        canvas
    }
}
