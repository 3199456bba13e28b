//! Named areas of a sheet's frames.

use crate::geom::{IVec2, Rect};

/// An area that the artist has marked and named, such as a hitbox. It can move from frame to frame.
///
/// ```
/// use bb_engine::{files::Memory, geom::Rect, sheets::AnimationOptimizer, time::Ticks};
///
/// let json = r#"{"frames": [{"frame": {"w": 16, "h": 16}}], "meta": {"slices": [
///     {"name": "sword", "keys": [{"frame": 0, "bounds": {"x": 10, "y": 4, "w": 6, "h": 3}}]}]}}"#;
/// let mut sheets = AnimationOptimizer::new(Memory::default().with("fox.json", json), "");
/// let fox = sheets.get("fox");
/// let idle = sheets.animation(fox, "idle");
/// let frame = sheets.frame_index(idle, Ticks(0)).unwrap();
/// let from_feet = sheets.slices(fox)[0].at(frame).unwrap().bounds;
/// assert_eq!(from_feet.moved(-sheets.play(idle, Ticks(0)).anchor()), Rect::new(2, -12, 6, 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// What the artist called it.
    pub name: String,
    /// In the order of their frames. Each holds until the next.
    pub keys: Vec<SliceKey>,
}

/// Where a [`Slice`] is from one frame on, measured from the top left of the untrimmed frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SliceKey {
    /// The index in the sheet of the first frame that it holds for.
    pub frame: usize,
    /// It is empty where the slice is hidden.
    pub bounds: Rect,
    /// The part of a nine-slice that stretches.
    pub centre: Option<Rect>,
    /// The slice's own point.
    pub pivot: Option<IVec2>,
}

impl Slice {
    /// The key that holds for a frame: nothing before the first, or while the slice is hidden.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        self.key(frame).filter(|key| !key.bounds.is_empty())
    }

    /// A hidden slice keeps a pivot, at the corner, which means nothing.
    pub(super) fn pivot_at(&self, frame: usize) -> Option<IVec2> {
        let key = self.key(frame)?;
        key.pivot.filter(|&pivot| !key.bounds.is_empty() || pivot != key.bounds.min())
    }

    fn key(&self, frame: usize) -> Option<&SliceKey> {
        self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()
    }
}

impl SliceKey {
    /// Takes `centre` and `pivot` as Aseprite gives them, measured from the corner of `bounds`.
    pub(super) fn new(
        frame: usize,
        bounds: Rect,
        centre: Option<Rect>,
        pivot: Option<IVec2>,
    ) -> Self {
        let centre = centre.filter(|centre| !centre.is_empty()).map(|it| it.moved(bounds.min()));
        Self { frame, bounds, centre, pivot: pivot.map(|pivot| pivot + bounds.min()) }
    }
}
