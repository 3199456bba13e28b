//! The bottom of the tree: 64 x 64 cells, a bit each, so that a row is changed or tested at once.

use std::ops::Range;

use xxhash_rust::xxh64::xxh64;

use crate::geom::{Dir, Rect};

/// The side of a leaf, in cells.
pub(super) const SIDE: i32 = u64::BITS as i32;

/// Rows from the top. The lowest bit of each is on the left.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Leaf(pub [u64; SIDE as usize]);

/// A row that is all dirt, or has none.
#[inline]
pub(super) fn full_row(solid: bool) -> u64 {
    if solid { u64::MAX } else { 0 }
}

/// The rows of its leaf that `part` crosses. Here and below, `part` has area and lies in one leaf.
#[inline]
pub(super) fn rows(part: Rect) -> Range<usize> {
    let first = (part.y & (SIDE - 1)) as usize;
    first..first + part.h as usize
}

/// The bits of a row that `part` covers.
#[inline]
pub(super) fn columns(part: Rect) -> u64 {
    u64::MAX >> (SIDE - part.w) << (part.x & (SIDE - 1))
}

impl Leaf {
    pub(crate) fn uniform(solid: bool) -> Self {
        Self([full_row(solid); SIDE as usize])
    }

    #[inline]
    pub(crate) fn is_all(&self, solid: bool) -> bool {
        self.0.iter().all(|&row| row == full_row(solid))
    }

    /// The columns of `part` that have dirt in it.
    #[inline]
    pub(crate) fn columns_with_dirt(&self, part: Rect) -> u64 {
        self.0[rows(part)].iter().fold(0, |any, row| any | row) & columns(part)
    }

    pub(crate) fn is_full(&self, part: Rect) -> bool {
        self.0[rows(part)].iter().all(|row| !row & columns(part) == 0)
    }

    /// How far along `dir` the near side of the first dirt in `part` lies.
    pub(crate) fn first_in(&self, part: Rect, dir: Dir) -> Option<i32> {
        let mut lines = self.0[rows(part)].iter().map(|row| row & columns(part) != 0);
        let bits = || Some(self.columns_with_dirt(part)).filter(|&bits| bits != 0);
        let free = match dir {
            Dir::Down => lines.position(|dirt| dirt)? as u32,
            Dir::Up => lines.rev().position(|dirt| dirt)? as u32,
            Dir::Right => bits()?.trailing_zeros() - columns(part).trailing_zeros(),
            Dir::Left => bits()?.leading_zeros() - columns(part).leading_zeros(),
        };
        Some(free as i32 - part.front(dir.opposite()))
    }

    pub(crate) fn digest(&self) -> u64 {
        xxh64(self.0.map(u64::to_le_bytes).as_flattened(), 0)
    }
}
