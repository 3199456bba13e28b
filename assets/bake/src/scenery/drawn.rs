//! Sheets that are drawn in strokes, or are another sheet in new colours.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU32};

use anyhow::Result;
use fastrand::Rng;
use serde::Deserialize;

use super::strokes::{Easel, Plate, swapped};
use crate::{CLEAR, Canvas, Frame, Job, Play, Sheet, Tag, sprites};

/// A recipe for props and fittings. Strokes are measured from the pivot.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawn {
    #[serde(deserialize_with = "super::brush::size")]
    size: (i32, i32),
    pivot: (i32, i32),
    /// How many frames each drawing makes, and the milliseconds that each shows.
    motion: Option<(NonZeroU8, NonZeroU32)>,
    /// The drawings of each tag.
    tags: BTreeMap<String, Vec<String>>,
}

impl Drawn {
    pub fn sheet(&self, name: String, easel: Easel) -> Result<Sheet> {
        let motion = self.motion.map(|(count, millis)| (count.get().into(), millis.get()));
        let (count, millis) = motion.unwrap_or((1, super::FRAME_MILLIS));
        let mut tags = Vec::new();
        for (name, drawings) in &self.tags {
            let mut frames = Vec::new();
            for (seed, strokes) in (name.len() as u64..).zip(drawings) {
                for frame in 0..count {
                    let (mut plate, mut rng) = (Plate::default(), Rng::with_seed(seed));
                    easel.at_frame(frame, count).draw(strokes, &mut plate, &mut rng)?;
                    let mut canvas = Canvas::new(self.size.0, self.size.1);
                    plate.print(&mut canvas, self.pivot);
                    frames.push(Frame { canvas, millis });
                }
            }
            tags.push(Tag { name: name.clone(), play: Play::Loop, frames });
        }
        Ok(Sheet { name, size: self.size, pivot: self.pivot, tags, slices: Vec::new() })
    }
}

/// A recipe for a copy of a pixel source in `assets/src/sprites/themes`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dyed {
    from: String,
    /// Such as `op>hi`.
    colours: String,
}

impl Dyed {
    pub fn sheet(&self, name: String, job: &Job) -> Result<Sheet> {
        swapped(CLEAR, &self.colours)?;
        let source = job.assets.join(format!("src/sprites/themes/{}.txt", self.from));
        let mut sheet = Sheet { name, ..sprites::read(&source, job)? };
        for frame in sheet.tags.iter_mut().flat_map(|tag| &mut tag.frames) {
            frame.canvas =
                frame.canvas.recoloured(|old| swapped(old, &self.colours).unwrap_or(old));
        }
        Ok(sheet)
    }
}
