//! Looking for dirt in a box of cells.

use super::node::{Node, Square};
use crate::geom::{Dir, Rect};

impl Node {
    /// Goes down for as long as one quarter holds all of `part`, which lies in `square`. The way
    /// is read from the bits of its corner, so there is no branch to mispredict at each level.
    #[inline]
    fn narrowed(&self, square: Square, part: Rect) -> (&Self, Square) {
        let differing = (part.x ^ (part.right() - 1)) | (part.y ^ (part.bottom() - 1));
        let (mut node, mut side) = (self, square.side);
        while let Self::Branch(quarters) = node
            && differing < side >> 1
        {
            side >>= 1;
            node =
                &quarters[usize::from(part.x & side != 0) | usize::from(part.y & side != 0) << 1];
        }
        (node, Square { corner: part.min() & -side, side })
    }

    /// Whether any of `part`, which lies in `square`, is dirt.
    pub(super) fn any_in(&self, square: Square, part: Rect) -> bool {
        match self.narrowed(square, part) {
            (Self::Uniform(solid), _) => *solid,
            (Self::Leaf(leaf), _) => leaf.columns_with_dirt(part) != 0,
            (Self::Branch(quarters), square) => square.quarters_under(part).any(|index| {
                let quarter = square.quarter(index);
                quarters[index].any_in(quarter, quarter.clip(part))
            }),
        }
    }

    /// How far along `dir` the near side of the first dirt in `part` lies.
    pub(super) fn first_in(&self, square: Square, part: Rect, dir: Dir) -> Option<i32> {
        match self.narrowed(square, part) {
            (Self::Uniform(solid), _) => solid.then(|| -part.front(dir.opposite())),
            (Self::Leaf(leaf), _) => leaf.first_in(part, dir),
            (Self::Branch(quarters), square) => {
                let first_in = |index: usize| {
                    let quarter = square.quarter(index);
                    quarters[index].first_in(quarter, quarter.rect().intersection(part)?, dir)
                };
                let near_then_far = match dir {
                    Dir::Down => [[0, 1], [2, 3]],
                    Dir::Up => [[2, 3], [0, 1]],
                    Dir::Right => [[0, 2], [1, 3]],
                    Dir::Left => [[1, 3], [0, 2]],
                };
                near_then_far
                    .into_iter()
                    .find_map(|pair| pair.into_iter().filter_map(first_in).min())
            }
        }
    }
}
