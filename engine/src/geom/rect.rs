//! Boxes of whole pixels.

use std::hint::select_unpredictable;

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::Dir;

/// A box that covers the pixels `x..x + w` and `y..y + h`.
///
/// Boxes whose edges only touch do not overlap, and a box with no area overlaps nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// A box from its top left corner and size.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The box with these opposite corners, in either order.
    #[inline]
    pub fn between(a: IVec2, b: IVec2) -> Self {
        let (min, size) = (a.min(b), (a - b).abs());
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// A box of this size around `centre`.
    #[inline]
    pub fn around(centre: IVec2, size: IVec2) -> Self {
        Self::new(centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y)
    }

    /// The first column to the right of the box.
    #[inline]
    pub fn right(self) -> i32 {
        self.x + self.w
    }

    /// The first row below the box.
    #[inline]
    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    /// The top left corner.
    #[inline]
    pub fn min(self) -> IVec2 {
        ivec2(self.x, self.y)
    }

    /// The bottom right corner, just outside the box.
    #[inline]
    pub fn max(self) -> IVec2 {
        ivec2(self.right(), self.bottom())
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> IVec2 {
        ivec2(self.w, self.h)
    }

    /// The middle, rounded toward the top left.
    #[inline]
    pub fn centre(self) -> IVec2 {
        self.min() + self.size() / 2
    }

    /// The exact middle.
    pub fn middle(self) -> Vec2 {
        self.min().as_vec2() + self.size().as_vec2() / 2.0
    }

    /// Whether the box has no area.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// The box moved by `by`.
    #[inline]
    pub fn moved(self, by: IVec2) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.w, self.h)
    }

    /// The box with `margin` added on every side. A negative margin shrinks it.
    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)
    }

    /// Whether the boxes share a pixel.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The pixels that the boxes share.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min().max(other.min()), self.max().min(other.max()));
        min.cmplt(max).all().then(|| Self::between(min, max))
    }

    /// The smallest box that covers both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::between(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// Whether the box covers this pixel.
    #[inline]
    pub fn contains(self, pixel: IVec2) -> bool {
        pixel.cmpge(self.min()).all() && pixel.cmplt(self.max()).all()
    }

    /// How far along `dir` the side that faces `dir` lies.
    #[inline]
    pub fn front(self, dir: Dir) -> i32 {
        // The direction of a move cannot be predicted, so this does not branch on it.
        let across = dir.is_horizontal();
        let (start, length) = select_unpredictable(across, (self.x, self.w), (self.y, self.h));
        select_unpredictable(
            (dir as u8 + 1) & 2 == 0,
            start.wrapping_add(length),
            start.wrapping_neg(),
        )
    }

    /// How far the box can go along `dir` before it is level with `other`: negative if it is past.
    #[inline]
    pub fn gap_to(self, other: Self, dir: Dir) -> i32 {
        -other.front(dir.opposite()) - self.front(dir)
    }

    /// The strip, `depth` pixels deep, that lies against the side facing `dir`.
    #[inline]
    pub fn beside(self, dir: Dir, depth: i32) -> Self {
        let (after, before) =
            (self.min().wrapping_add(self.size()), self.min().wrapping_sub(IVec2::splat(depth)));
        let across = dir.is_horizontal();
        let (after, before) =
            select_unpredictable(across, (after.x, before.x), (after.y, before.y));
        let start = select_unpredictable(matches!(dir, Dir::Down | Dir::Right), after, before);
        let (x, w) = select_unpredictable(across, (start, depth), (self.x, self.w));
        let (y, h) = select_unpredictable(across, (self.y, self.h), (start, depth));
        Self::new(x, y, w, h)
    }

    /// The part of the box within `depth` pixels of the side facing `dir`.
    #[inline]
    pub fn edge(self, dir: Dir, depth: i32) -> Self {
        self.beside(dir, depth).moved(dir.vec() * -depth)
    }

    /// The box after some quarter turns clockwise about the origin.
    #[inline]
    pub fn turned(self, quarters: i32) -> Self {
        match quarters & 3 {
            0 => self,
            1 => Self::new(-self.bottom(), self.x, self.h, self.w),
            2 => Self::new(-self.right(), -self.bottom(), self.w, self.h),
            _ => Self::new(self.y, -self.right(), self.h, self.w),
        }
    }

    /// A box `size.x` wide and `size.y` tall in the frame `down`, that stands centred on the side of
    /// this box that faces `down`.
    pub fn stand(self, size: IVec2, down: Dir) -> Self {
        let room = self.turned(-down.quarters());
        let x = room.x + (room.w - size.x).div_euclid(2);
        Self::new(x, room.bottom() - size.y, size.x, size.y).turned(down.quarters())
    }
}
