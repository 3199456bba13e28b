//! Cells that touch, which in a sketch or on a tile layer stand for one large zone.

use std::collections::HashSet;

use bb_engine::prelude::*;

/// Sorts cells into groups that touch by a side or a corner, each led by the first of its cells.
pub(super) fn clumps(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut left: HashSet<_> = cells.iter().copied().collect();
    let mut clumps = Vec::new();
    for first in cells {
        let (mut clump, mut done) = (Vec::from_iter(left.take(first)), 0);
        while let Some(&Cell { col, row }) = clump.get(done) {
            let around = (0..9).map(|at| Cell { col: col - 1 + at % 3, row: row - 1 + at / 3 });
            clump.extend(around.filter(|cell| left.remove(cell)));
            done += 1;
        }
        clumps.extend((done > 0).then_some(clump));
    }
    clumps
}
