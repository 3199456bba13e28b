//! From neighbours to cases and quarters.

use std::collections::HashSet;

use bb_engine::draw::autotile::{Neighbours, Quarter};
use bb_engine::geom::{Cell, Dir};

#[test]
fn the_256_masks_fall_into_47_cases_that_all_look_different() {
    let cases: HashSet<_> = (0..=255).map(|bits| Neighbours::from_bits(bits).case()).collect();
    assert_eq!(cases, (0..47).collect());
    assert_eq!(HashSet::from(Neighbours::CASES.map(Neighbours::quarters)).len(), 47);
}

#[test]
fn each_quarter_is_chosen_by_the_three_cells_that_it_touches() {
    let of = |rows: [&str; 3]| {
        let joins = |cell: Cell| rows[cell.row as usize].as_bytes()[cell.col as usize] == b'#';
        Neighbours::of(Cell { col: 1, row: 1 }, joins)
    };
    let step = of(["##.", "##.", "..#"]);
    assert_eq!(
        step.quarters(),
        [Quarter::Inside, Quarter::Upright, Quarter::Level, Quarter::Corner]
    );
    assert_eq!(
        (step.bits(), Dir::ALL.map(|side| step.joins(side))),
        (193, [false, true, true, false])
    );
    assert_eq!(of([".#.", "###", ".#."]).quarters(), [Quarter::Notch; 4]);
}
