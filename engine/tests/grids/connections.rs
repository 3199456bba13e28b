//! Floods, regions and two starts.

use bb_engine::prelude::*;
use proptest::prelude::*;

use crate::cases::{FAR_AWAY, at, caves, cells, seeded, sketch};

/// Steps from the sources, by going over the whole grid until nothing changes.
fn relaxed(cave: &Grid<bool>, sources: &[Cell]) -> Grid<Option<u32>> {
    let mut steps = Grid::new(cave.size(), None);
    loop {
        let next = Grid::from_fn(cave.size(), |cell| {
            let around =
                Dir::ALL.into_iter().filter_map(|dir| Some((*steps.get(cell.step(dir))?)? + 1));
            around.chain(sources.contains(&cell).then_some(0)).min().filter(|_| cave[cell])
        });
        if next == steps {
            return steps;
        }
        steps = next;
    }
}

fn reached(cave: &Grid<bool>, from: Cell) -> Vec<Cell> {
    relaxed(cave, &[from]).iter().filter_map(|(cell, steps)| steps.map(|_| cell)).collect()
}

/// The first of the largest regions.
fn mainland(cave: &Grid<bool>) -> Vec<Cell> {
    let all = cave.size().cells().map(|cell| reached(cave, cell));
    all.fold(Vec::new(), |best, part| if part.len() > best.len() { part } else { best })
}

#[test]
fn a_start_is_never_in_a_puddle_even_when_it_is_wished_there() {
    let cave = sketch(&[".#....#.", "##....##"]);
    assert_eq!(cave.two_starts([at(0, 0), at(7, 0)], 2), Some([at(2, 0), at(5, 0)]));
    assert_eq!(cave.two_starts([FAR_AWAY[0], FAR_AWAY[3]], 2), Some([at(2, 0), at(5, 1)]));
    assert_eq!(cave.two_starts([at(0, 0), at(7, 0)], 5), None);
}

#[test]
fn the_first_start_gives_way_when_its_wish_leaves_no_room_for_a_second() {
    assert_eq!(sketch(&["......."]).two_starts([at(3, 0); 2], 5), Some([at(1, 0), at(6, 0)]));
}

#[test]
fn a_winding_corridor_of_half_a_million_cells_is_flooded_without_recursion() {
    let size = GridSize { cols: 1000, rows: 999 };
    let door = |row| if row % 4 == 1 { 999 } else { 0 };
    let maze = Grid::from_fn(size, |cell| cell.row % 2 == 0 || cell.col == door(cell.row));
    assert_eq!(maze.flood([at(0, 0)])[at(0, 998)], Some(500_498));
    assert_eq!(maze.two_starts([at(500, 500); 2], 1997), Some([at(999, 998), at(0, 0)]));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_flood_gives_the_steps_from_the_nearest_source(
        cave in caves(),
        sources in prop::collection::vec(cells(), 0..4),
    ) {
        prop_assert_eq!(cave.flood(sources.clone()), relaxed(&cave, &sources));
    }

    #[test]
    fn a_region_is_all_that_one_of_its_cells_can_reach(cave in caves()) {
        let regions = cave.regions();
        prop_assert_eq!(&regions.layer().map(Option::is_some), &cave);
        let cells_of = |region| -> Vec<_> {
            cave.size().cells().filter(|&cell| regions.layer()[cell] == Some(region)).collect()
        };
        for region in regions.iter() {
            let cells = cells_of(region);
            prop_assert_eq!(regions.area(region) as usize, cells.len());
            prop_assert_eq!(reached(&cave, cells[0]), cells);
        }
        prop_assert_eq!(regions.largest().map(cells_of).unwrap_or_default(), mainland(&cave));
    }

    #[test]
    fn two_starts_are_the_best_of_all_pairs_in_the_largest_region(
        cave in caves(),
        wishes in [cells(), cells()],
        apart in 0..14_u32,
    ) {
        let land = mainland(&cave);
        let steps = |a: Cell, b: Cell| a.col.abs_diff(b.col) + a.row.abs_diff(b.row);
        let all = land.iter().flat_map(|&a| land.iter().map(move |&b| [a, b]));
        let pairs: Vec<_> = all.filter(|&[a, b]| a != b && steps(a, b) >= apart).collect();
        let found = cave.two_starts(wishes, apart);
        prop_assert_eq!(found.is_none(), pairs.is_empty());
        if let Some([first, second]) = found {
            prop_assert!(pairs.contains(&[first, second]));
            for [a, b] in pairs {
                prop_assert!(steps(first, wishes[0]) <= steps(a, wishes[0]));
                prop_assert!(a != first || steps(second, wishes[1]) <= steps(b, wishes[1]));
            }
        }
    }
}
