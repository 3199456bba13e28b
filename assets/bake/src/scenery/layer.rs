//! A layer of the backdrop: a picture that repeats sideways, painted from back to front.

use std::num::NonZeroU8;

use anyhow::Result;
use fastrand::Rng;
use serde::Deserialize;

use super::strokes::{Easel, Plate};
use super::{cliffs, hills, mountains, sky, tag};
use crate::{Canvas, Sheet};

/// A recipe for a layer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    seed: u64,
    #[serde(deserialize_with = "super::brush::size")]
    size: (i32, i32),
    #[serde(default)]
    paint: Vec<Paint>,
    /// Drawn over the paint.
    #[serde(default)]
    strokes: String,
    /// Whether strokes that leave by the top or the bottom come in at the other.
    #[serde(default)]
    stacks: bool,
    /// How many frames the strokes move in.
    frames: Option<NonZeroU8>,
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
    /// One tag, `idle`, which is animated if the layer has falls or frames.
    pub fn sheet(&self, name: String, easel: Easel) -> Result<Sheet> {
        let has_falls = self.paint.iter().any(|paint| matches!(paint, Paint::Falls(_)));
        let asked = self.frames.map_or(1, |count| count.get().into());
        let count = if has_falls { cliffs::FRAMES } else { asked };
        let mut frames = Vec::new();
        for frame in 0..count {
            let mut plate =
                Plate::repeating([Some(self.size.0), self.stacks.then_some(self.size.1)]);
            let rng = &mut Rng::with_seed(self.seed);
            easel.at_frame(frame, count).draw(&self.strokes, &mut plate, rng)?;
            let mut canvas = self.painted(frame);
            plate.print(&mut canvas, (0, 0));
            frames.push(canvas);
        }
        Ok(Sheet {
            name,
            size: self.size,
            pivot: (0, 0),
            tags: vec![tag("idle", frames)],
            slices: Vec::new(),
        })
    }

    fn painted(&self, frame: i32) -> Canvas {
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
