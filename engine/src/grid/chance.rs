//! Picking cells by weight.

use super::Grid;
use crate::geom::Cell;
use crate::random::Kiss;

/// A chance layer holds weights, as `u8`, `u16` or `u32`. In a `Grid<bool>` the true cells are
/// equally likely.
impl<T: Copy + Into<u32>> Grid<T> {
    /// A cell, with a chance in proportion to its weight. It is `None` if every weight is zero.
    ///
    /// This reads the whole grid. For many cells use [`Grid::picks`].
    pub fn pick(&self, random: &mut Kiss) -> Option<Cell> {
        self.picks(random).next()
    }

    /// Cells picked by weight from those not picked yet, until only weights of zero are left.
    ///
    /// The grid is read once, and each pick then takes logarithmic time.
    ///
    /// ```
    /// use bb_engine::{Kiss, prelude::*};
    ///
    /// let deeper_is_richer = Grid::from_fn(GridSize { cols: 20, rows: 10 }, |cell| cell.row as u32);
    /// let gems: Vec<Cell> = deeper_is_richer.picks(&mut Kiss::new(7)).take(12).collect();
    /// assert!(gems.len() == 12 && gems.iter().all(|gem| gem.row > 0));
    /// ```
    pub fn picks(&self, random: &mut Kiss) -> impl Iterator<Item = Cell> {
        let mut sums = Sums::new(self.iter().map(|(_, &weight)| weight.into()));
        let cols = self.size().cols;
        std::iter::from_fn(move || {
            let ticket = (sums.total > 0).then(|| below(sums.total, random))?;
            let index = sums.holder_of(ticket);
            let cell = Cell { col: index as i32 % cols, row: index as i32 / cols };
            sums.take(index, self[cell].into().into());
            Some(cell)
        })
    }
}

/// A total can pass 32 bits, so this takes two draws.
fn below(total: u64, random: &mut Kiss) -> u64 {
    let bits = u128::from(random.next_u32()) << 32 | u128::from(random.next_u32());
    ((bits * u128::from(total)) >> 64) as u64
}

/// Running totals of weights, as a Fenwick tree: `tree[i]` is the sum of the weights from index
/// `i & (i + 1)` to `i`.
struct Sums {
    tree: Vec<u64>,
    total: u64,
}

impl Sums {
    fn new(weights: impl Iterator<Item = u32>) -> Self {
        let mut tree: Vec<_> = weights.map(u64::from).collect();
        let total = tree.iter().sum();
        for index in 0..tree.len() {
            let sum = tree[index];
            if let Some(parent) = tree.get_mut(index | (index + 1)) {
                *parent += sum;
            }
        }
        Self { tree, total }
    }

    /// The first index whose running total is above `ticket`.
    fn holder_of(&self, mut ticket: u64) -> usize {
        let mut passed = 0;
        for stride in (0..=self.tree.len().ilog2()).rev().map(|bit| 1 << bit) {
            if let Some(sum) = self.tree.get(passed + stride - 1).filter(|&&sum| sum <= ticket) {
                (passed, ticket) = (passed + stride, ticket - sum);
            }
        }
        passed
    }

    fn take(&mut self, mut index: usize, weight: u64) {
        self.total -= weight;
        while let Some(sum) = self.tree.get_mut(index) {
            *sum -= weight;
            index |= index + 1;
        }
    }
}
