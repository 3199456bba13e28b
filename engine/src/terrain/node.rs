//! The quadtree, and changing it.

use xxhash_rust::xxh64::xxh64;

use super::brush::Stamp;
use super::leaf::{self, Leaf};
use super::shared::Shared;
use crate::geom::{IVec2, Rect, ivec2};

/// A node that is all of one kind is always `Uniform`, so equal dirt has equal trees.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Node {
    /// All dirt if true, else all open.
    Uniform(bool),
    /// In the order of [`Square::quarter`].
    Branch(Shared<[Node; 4]>),
    Leaf(Shared<Leaf>),
}

impl Default for Node {
    fn default() -> Self {
        Self::Uniform(false)
    }
}

/// The cells of a node. The side is a power of two, and the corner a multiple of it.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub corner: IVec2,
    pub side: i32,
}

impl Square {
    #[inline]
    pub(crate) fn rect(self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, self.side, self.side)
    }

    /// Bit 0 of `index` is set on the right, and bit 1 at the bottom.
    #[inline]
    pub(crate) fn quarter(self, index: usize) -> Self {
        let side = self.side >> 1;
        Self { corner: self.corner + ivec2(index as i32 & 1, index as i32 >> 1) * side, side }
    }

    /// The indices of the quarters that `cells`, which overlaps this square, reaches into.
    #[inline]
    pub(crate) fn quarters_under(self, cells: Rect) -> impl Iterator<Item = usize> {
        let middle = self.corner + (self.side >> 1);
        let sides = |before: bool, after: bool, first: u32| {
            (u32::from(before) * first) | (u32::from(after) * (first ^ 0b1111))
        };
        let mut set = sides(cells.x < middle.x, cells.right() > middle.x, 0b0101)
            & sides(cells.y < middle.y, cells.bottom() > middle.y, 0b0011);
        std::iter::from_fn(move || {
            let index = (set != 0).then(|| set.trailing_zeros() as usize & 3)?;
            set &= set - 1;
            Some(index)
        })
    }

    /// The part of `cells`, which overlaps this square, that lies in it.
    #[inline]
    pub(crate) fn clip(self, cells: Rect) -> Rect {
        let (min, max) = (cells.min().max(self.corner), cells.max().min(self.corner + self.side));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }
}

impl Node {
    #[inline]
    fn is_all(&self, solid: bool) -> bool {
        matches!(*self, Self::Uniform(all) if all == solid)
    }

    /// Sets the cells of a stamp whose box overlaps `square`, and returns whether any changed.
    pub(crate) fn paint(&mut self, square: Square, stamp: &impl Stamp, solid: bool) -> bool {
        let part = square.clip(stamp.cells());
        if self.is_all(solid) {
            return false;
        }
        if part == square.rect() && stamp.covers(part) {
            *self = Self::Uniform(solid);
            return true;
        }
        // Nothing is split or copied for a stroke that changes nothing.
        let would_allocate = match self {
            Self::Uniform(_) => true,
            Self::Branch(quarters) => quarters.has_other_owners(),
            Self::Leaf(leaf) => leaf.has_other_owners(),
        };
        if would_allocate && !self.would_change(square, stamp, solid) {
            return false;
        }

        let (changed, merges) = match self {
            Self::Uniform(_) => {
                *self = if square.side == leaf::SIDE {
                    Self::Leaf(Shared::new(Leaf::uniform(!solid)))
                } else {
                    Self::Branch(Shared::new([(); 4].map(|()| Self::Uniform(!solid))))
                };
                return self.paint(square, stamp, solid);
            }
            Self::Branch(quarters) => {
                let (quarters, mut changed) = (quarters.edit(), false);
                for index in square.quarters_under(part) {
                    changed |= quarters[index].paint(square.quarter(index), stamp, solid);
                }
                (changed, quarters.iter().all(|quarter| quarter.is_all(solid)))
            }
            Self::Leaf(leaf) => {
                let (leaf, mut flipped) = (leaf.edit(), 0);
                for (row, mask) in leaf.0[leaf::rows(part)].iter_mut().zip(stamp.masks(part)) {
                    let flips = (*row ^ leaf::full_row(solid)) & mask;
                    *row ^= flips;
                    flipped |= flips;
                }
                (flipped != 0, leaf.is_all(solid))
            }
        };
        if merges {
            *self = Self::Uniform(solid);
        }
        changed
    }

    fn would_change(&self, square: Square, stamp: &impl Stamp, solid: bool) -> bool {
        let part = square.clip(stamp.cells());
        match self {
            Self::Uniform(all) => *all != solid && stamp.touches(part),
            Self::Branch(quarters) => square
                .quarters_under(part)
                .any(|index| quarters[index].would_change(square.quarter(index), stamp, solid)),
            Self::Leaf(leaf) => {
                let mut rows = leaf.0[leaf::rows(part)].iter().zip(stamp.masks(part));
                rows.any(|(row, mask)| (row ^ leaf::full_row(solid)) & mask != 0)
            }
        }
    }

    pub(crate) fn digest(&self) -> u64 {
        match self {
            Self::Uniform(solid) => u64::from(*solid),
            Self::Branch(quarters) => quarters.digest(|quarters| {
                xxh64(quarters.each_ref().map(|node| node.digest().to_le_bytes()).as_flattened(), 0)
            }),
            Self::Leaf(leaf) => leaf.digest(Leaf::digest),
        }
    }
}
