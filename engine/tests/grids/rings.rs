//! The snail and the diamond.

use bb_engine::prelude::*;
use proptest::prelude::*;

use crate::cases::{FAR_AWAY, at, cells, seeded};

const ROOMY: GridSize = GridSize { cols: 21, rows: 21 };

fn offsets(walk: impl Iterator<Item = Cell>, count: usize) -> Vec<(i32, i32)> {
    walk.take(count).map(|cell| (cell.col - 10, cell.row - 10)).collect()
}

/// A turtle that goes 1, 1, 2, 2, 3, 3 and so on, and turns right after each.
fn endless_spiral(start: Cell) -> impl Iterator<Item = Cell> {
    let steps = (0..).flat_map(|leg| (0..=leg / 2).map(move |_| Dir::Up.turned(leg)));
    steps.scan(start, |cell, dir| Some(std::mem::replace(cell, cell.step(dir))))
}

#[test]
fn the_snail_starts_upward_and_turns_clockwise() {
    let first = [(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let expected = [&first[..], &[(-1, -2), (0, -2)]].concat();
    assert_eq!(offsets(Snail::new(ROOMY, at(10, 10)), 11), expected);
}

#[test]
fn the_diamond_goes_left_up_right_down_and_then_outward() {
    let expected = [(0, 0), (-1, 0), (0, -1), (1, 0), (0, 1), (-2, 0), (-1, -1), (0, -2)];
    assert_eq!(offsets(Diamond::new(ROOMY, at(10, 10)), 8), expected);
}

/// Stepping over the cells outside would take 10^12 steps, so this would never end.
#[test]
fn a_long_thin_grid_is_walked_without_the_cells_outside_it() {
    for size in [GridSize { cols: 1, rows: 1_000_000 }, GridSize { cols: 1_000_000, rows: 1 }] {
        let once_each = |walk: &mut dyn Iterator<Item = Cell>| {
            let mut visits = Grid::new(size, 0_u8);
            walk.for_each(|cell| visits[cell] += 1);
            visits == Grid::new(size, 1)
        };
        for start in [at(0, 0), at(size.cols / 2, size.rows / 2)].into_iter().chain(FAR_AWAY) {
            assert!(once_each(&mut Snail::new(size, start)));
            assert!(once_each(&mut Diamond::new(size, start)));
        }
    }
}

#[test]
fn the_largest_and_the_most_negative_sizes_do_not_overflow() {
    let [vast, none] = [i32::MAX, i32::MIN].map(|side| GridSize { cols: side, rows: side });
    let corner = Some(at(i32::MAX - 1, i32::MAX - 1));
    assert_eq!(Snail::new(vast, FAR_AWAY[3]).next(), corner);
    assert_eq!(Diamond::new(vast, FAR_AWAY[3]).next(), corner);
    assert_eq!(Snail::new(none, at(0, 0)).chain(Diamond::new(none, at(0, 0))).next(), None);
}

#[test]
fn walking_allocates_nothing() {
    let allocations = allocation_counter::measure(|| {
        let both = Snail::new(ROOMY, at(3, 4)).chain(Diamond::new(ROOMY, at(3, 4)));
        assert_eq!(both.map(std::hint::black_box).count(), 2 * 21 * 21);
    });
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_snail_is_the_endless_spiral_less_the_cells_outside(
        (cols, rows, start) in (0..12, 0..12, cells()),
    ) {
        let size = GridSize { cols, rows };
        let expected: Vec<_> =
            endless_spiral(start).take(40 * 40).filter(|&cell| size.contains(cell)).collect();
        let snail = Snail::new(size, start);
        prop_assert_eq!(snail.size_hint(), (expected.len(), Some((cols * rows) as usize)));
        prop_assert_eq!(snail.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn the_diamond_is_every_cell_sorted_by_distance_and_then_clockwise_from_the_left(
        (cols, rows, start) in (0..12, 0..12, cells()),
    ) {
        let size = GridSize { cols, rows };
        let mut expected: Vec<_> = size.cells().collect();
        expected.sort_by_key(|cell| {
            let (x, y) = (cell.col - start.col, cell.row - start.row);
            (x.abs() + y.abs(), y > 0, if y > 0 { -x } else { x })
        });
        prop_assert_eq!(Diamond::new(size, start).collect::<Vec<_>>(), expected);
    }
}
