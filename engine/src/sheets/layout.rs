//! A sheet's frames, tags and slices, whichever kind of file they came from.

use super::timeline::{Direction, Frame, Timeline};
use super::{Picture, Slice};
use crate::geom::IVec2;
use crate::names;
use crate::time::Ticks;

/// What Aseprite gives a new frame.
pub(super) const USUAL_MILLISECONDS: u32 = 100;

/// The pictures name no bitmap yet.
#[derive(Default)]
pub(super) struct Layout {
    pub frames: Vec<Frame>,
    pub tags: Vec<(String, Timeline)>,
    /// Its tags were left out when it was exported, so that to have none is a fault.
    pub lost_tags: bool,
    pub slices: Vec<Slice>,
    /// The least size of an image that holds every frame.
    pub extent: IVec2,
}

impl Layout {
    pub(crate) fn add_frame(&mut self, picture: Picture, milliseconds: u32) {
        let start = self.frames.last().map_or(0, |frame| frame.end);
        let end = start + u64::from(Ticks::seconds(milliseconds as f32 / 1000.0).0.max(1));
        self.frames.push(Frame { picture, start, end });
        self.extent = self.extent.max(picture.source.max());
    }

    /// Its frames must have been added. With no `repeats` it loops.
    pub(crate) fn add_tag(
        &mut self,
        name: &str,
        [from, to]: [usize; 2],
        way: Direction,
        repeats: u16,
    ) -> Result<(), String> {
        if from > to || to >= self.frames.len() {
            let (name, last) = (names::quoted(name), self.frames.len().saturating_sub(1));
            return Err(format!(
                "tag {name} runs from frame {from} to {to}, but the sheet has 0 to {last}"
            ));
        }
        self.tags.push((name.into(), Timeline::new(&self.frames, from..=to, way, repeats)));
        Ok(())
    }

    /// Anchors the frames at the pivot of the slice called `pivot`, or else of the first that has one.
    pub(crate) fn set_slices(&mut self, mut slices: Vec<Slice>) {
        slices.iter_mut().for_each(|slice| slice.keys.sort_by_key(|key| key.frame));
        let pivoted = slices.iter().filter(|it| it.keys.iter().any(|key| key.pivot.is_some()));
        if let Some(slice) = pivoted.min_by_key(|slice| !names::same(&slice.name, "pivot")) {
            for (index, Frame { picture, .. }) in self.frames.iter_mut().enumerate() {
                picture.anchor = slice.pivot_at(index).unwrap_or(picture.anchor);
            }
        }
        self.slices = slices;
    }
}
