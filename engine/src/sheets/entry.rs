//! What is kept of one sheet. A tag keeps its index for good, so that handles outlast a reload.

use std::path::PathBuf;

use super::bitmaps::BitmapId;
use super::grid::Grid;
use super::layout::Layout;
use super::source::Source;
use super::timeline::{Direction, Frame, Timeline};
use super::{Picture, Slice};
use crate::files::FileError;
use crate::names;

#[derive(Default)]
pub(super) struct Entry {
    pub name: String,
    /// How the program has asked for its picture to be cut.
    pub grid: Option<Grid>,
    pub key: Option<[u8; 3]>,
    pub bitmap: BitmapId,
    /// The one that gives its frames is first.
    pub files: Vec<PathBuf>,
    /// Empty if the sheet is broken.
    pub frames: Vec<Frame>,
    pub slices: Vec<Slice>,
    tags: Vec<Tag>,
    /// All the frames, if the sheet has no tags.
    untagged: Option<Timeline>,
    lost_tags: bool,
    overrun: bool,
}

struct Tag {
    name: String,
    /// Nothing if the name has only been asked for, or has gone since.
    timeline: Option<Timeline>,
    reported: bool,
}

impl Entry {
    pub(crate) fn new(name: &str, grid: Option<Grid>) -> Self {
        Self { name: name.into(), grid, ..Self::default() }
    }

    /// Leaves it as a broken sheet is.
    pub(crate) fn forget(&mut self) {
        self.tags.iter_mut().for_each(|tag| (tag.timeline, tag.reported) = (None, false));
        (self.files, self.frames, self.slices, self.untagged, self.overrun) = Default::default();
    }

    /// Takes what has been read, after [`Self::forget`].
    pub(crate) fn adopt(&mut self, layout: Layout, source: &Source) {
        let Layout { mut frames, tags, lost_tags, slices, .. } = layout;
        frames.iter_mut().for_each(|frame| frame.picture.bitmap = self.bitmap);
        self.untagged = (tags.is_empty() && !lost_tags)
            .then(|| Timeline::new(&frames, 0..=frames.len() - 1, Direction::Forward, 0));
        let old = self.tags.len();
        for (name, timeline) in tags {
            let index = position(&self.tags[..old], &name, false);
            let tag = Tag { name, timeline: Some(timeline), reported: false };
            match index {
                Some(index) => self.tags[index] = tag,
                None => self.tags.push(tag),
            }
        }
        self.files = source.description.iter().chain([&source.picture]).cloned().collect();
        (self.frames, self.slices, self.lost_tags) = (frames, slices, lost_tags);
    }

    pub(crate) fn tag_names(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().filter(|tag| tag.timeline.is_some()).map(|tag| &*tag.name)
    }

    pub(crate) fn find_tag(&self, name: &str) -> Option<usize> {
        position(&self.tags, name, true)
    }

    /// The index of a tag, which is made for one that is unknown.
    pub(crate) fn tag(&mut self, name: &str, errors: &mut Vec<FileError>) -> usize {
        let known = self.find_tag(name).or_else(|| position(&self.tags, name, false));
        let index = known.unwrap_or_else(|| {
            self.tags.push(Tag { name: name.into(), timeline: None, reported: false });
            self.tags.len() - 1
        });
        if self.timeline(index).is_none()
            && let Some(file) = self.files.first()
            && !std::mem::replace(&mut self.tags[index].reported, true)
        {
            let advice = if self.lost_tags { "; export the sheet with `Tags` ticked" } else { "" };
            let cause = names::unknown("tag", name, self.tag_names()) + advice;
            errors.push(FileError::whole(file, cause));
        }
        index
    }

    #[inline]
    pub(crate) fn timeline(&self, tag: usize) -> Option<&Timeline> {
        self.tags.get(tag)?.timeline.as_ref().or(self.untagged.as_ref())
    }

    pub(crate) fn frame(&mut self, index: usize, errors: &mut Vec<FileError>) -> Picture {
        if let Some(frame) = self.frames.get(index) {
            return frame.picture;
        }
        if let Some(file) = self.files.first()
            && !std::mem::replace(&mut self.overrun, true)
        {
            let last = self.frames.len() - 1;
            let cause = format!("frame {index} was asked for, but the sheet has 0 to {last}");
            errors.push(FileError::whole(file, cause));
        }
        Picture::placeholder()
    }
}

/// Looks among the tags that the sheet has, or those that it lacks. The exact name comes first.
fn position(tags: &[Tag], name: &str, present: bool) -> Option<usize> {
    let find = |is_same: fn(&str, &str) -> bool| {
        tags.iter().position(|tag| tag.timeline.is_some() == present && is_same(&tag.name, name))
    };
    find(str::eq).or_else(|| find(names::same))
}
