//! What play may know of a sheet: how long its frames show, and where its slices are.

use std::sync::Arc;

use hashbrown::HashMap;
use serde::Serialize;

use crate::geom::Rect;
use crate::intern::Name;
use crate::time::Ticks;
use crate::{hash, names};

/// The timing and the slices of some sheets' tags, with no pixels. [`Clips::load`] reads them, and a
/// world that has them as its `clips` can [`animate`](super::World::animate). Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Clips(Option<Arc<Library>>);

#[derive(Debug)]
struct Library {
    sheets: HashMap<Name, Vec<Clip>>,
    digest: u64,
    /// No hurtbox is further than this from its sprite's foot.
    reach: i32,
}

/// One tag of a sheet, as play sees it.
#[derive(Clone, Debug, Serialize)]
pub struct Clip {
    /// Nothing for a sheet with no tags, which plays all its frames for any.
    pub(crate) tag: Option<Name>,
    /// One round, in the order that it is shown. It is never empty.
    pub(crate) steps: Vec<Step>,
    pub(crate) length: Ticks,
    pub(crate) loops: bool,
    /// Whether any frame of its sheet has a hurtbox.
    pub(crate) has_hurtboxes: bool,
}

/// One showing of a frame.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Step {
    /// Counted from the tag's first.
    pub frame: usize,
    /// The ages within a round at which it shows.
    pub start: u32,
    pub end: u32,
    /// Each is measured from the sprite's foot.
    pub slices: Vec<(Name, Role, Rect)>,
}

/// What a slice is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Role {
    Hitbox,
    Hurtbox,
    Mark,
}

impl Role {
    /// By the first word of its name, so `Hitbox 2` and `hit_tip` are hitboxes and `hitch` is not.
    pub(crate) fn of(slice: &str) -> Self {
        match names::normal(slice).split(|letter: char| !letter.is_alphabetic()).next() {
            Some("hit" | "hitbox") => Self::Hitbox,
            Some("hurt" | "hurtbox") => Self::Hurtbox,
            _ => Self::Mark,
        }
    }
}

impl Clips {
    pub(crate) fn new(mut sheets: Vec<(Name, Vec<Clip>)>) -> Self {
        sheets.sort_by_key(|sheet| sheet.0.as_str());
        let steps = sheets.iter().flat_map(|sheet| &sheet.1).flat_map(|clip| &clip.steps);
        let hurtboxes = steps.flat_map(|step| step.boxes(Role::Hurtbox));
        let reach = hurtboxes.map(|(_, rect)| rect.min().abs().max(rect.max().abs()).max_element());
        let (reach, digest) = (reach.max().map_or(0, |reach| reach + 1), hash::of(&sheets).0);
        Self(Some(Arc::new(Library { sheets: sheets.into_iter().collect(), digest, reach })))
    }

    /// A sheet's tag, in any letter case.
    pub fn get(&self, sheet: &str, tag: &str) -> Option<&Clip> {
        self.named(Name::known(sheet)?, tag)
    }

    pub(super) fn named(&self, sheet: Name, tag: &str) -> Option<&Clip> {
        let clips = self.0.as_ref()?.sheets.get(&sheet)?;
        let find = |is_same: fn(&str, &str) -> bool| {
            clips.iter().find(|clip| clip.tag.is_none_or(|own| is_same(&own, tag)))
        };
        find(str::eq).or_else(|| find(names::same))
    }

    pub(super) fn has_sheet(&self, sheet: Name) -> bool {
        self.0.as_ref().is_some_and(|library| library.sheets.contains_key(&sheet))
    }

    pub(super) fn digest(&self) -> Option<u64> {
        self.0.as_ref().map(|library| library.digest)
    }

    pub(super) fn reach(&self) -> i32 {
        self.0.as_ref().map_or(0, |library| library.reach)
    }
}

impl Clip {
    /// How long it takes to come round or, if its tag has a repeat count, to finish.
    pub fn length(&self) -> Ticks {
        self.length
    }

    /// The age at which a frame first shows. Frames are counted from 0 within the tag.
    pub fn start_of(&self, frame: usize) -> Option<Ticks> {
        self.steps.iter().find(|step| step.frame == frame).map(|step| Ticks(step.start))
    }

    pub(super) fn is_over(&self, age: u32) -> bool {
        !self.loops && age >= self.length.0
    }

    /// What shows at an age, and whether it has only just come up.
    pub(super) fn step(&self, age: u32) -> (&Step, bool) {
        let held = if self.is_over(age) { self.length.0 - 1 } else { age };
        let along = held % self.steps[self.steps.len() - 1].end;
        let step = &self.steps[self.steps.partition_point(|step| step.end <= along)];
        (step, step.start == along && held == age)
    }
}

impl Step {
    pub(crate) fn boxes(&self, role: Role) -> impl Iterator<Item = (Name, Rect)> {
        self.slices.iter().filter(move |slice| slice.1 == role).map(|slice| (slice.0, slice.2))
    }
}
