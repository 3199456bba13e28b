//! Keeping and combining layers.

use bb_engine::prelude::*;
use proptest::prelude::*;

use crate::cases::{FAR_AWAY, at, caves, cells, grids, seeded};

const WIDE: GridSize = GridSize { cols: 3, rows: 2 };

#[test]
fn a_cell_past_the_end_of_a_row_is_not_the_start_of_the_next() {
    let mut grid = Grid::from_fn(WIDE, |cell| 10 * cell.row + cell.col);
    assert!(grid.iter().map(|(_, &value)| value).eq([0, 1, 2, 10, 11, 12]));
    for outside in [at(3, 0), at(-1, 1), at(1, 2)].into_iter().chain(FAR_AWAY) {
        assert!(grid.get(outside).is_none() && grid.get_mut(outside).is_none());
        assert_eq!(WIDE.neighbours(outside).count(), 0);
    }
}

#[test]
#[should_panic(expected = "only layers of one size")]
fn layers_with_their_axes_swapped_do_not_combine() {
    Grid::new(WIDE, 0).zip(&Grid::new(GridSize { cols: 2, rows: 3 }, 0), |a, b| a + b);
}

#[test]
#[should_panic(expected = "over the limit of 16000000 cells")]
fn a_grid_over_the_limit_is_refused_before_it_is_allocated() {
    Grid::new(GridSize { cols: i32::MAX, rows: i32::MAX }, 0_u64);
}

#[test]
fn a_size_below_zero_has_no_cells() {
    let grid = Grid::new(GridSize { cols: -3, rows: -3 }, true);
    assert_eq!((grid.iter().count(), grid.regions().largest()), (0, None));
    assert_eq!(grid.to_tiles(16, |_| Tile::SOLID), TileMap::default());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn layers_combine_cell_by_cell(height in grids(-9..9), cell in cells()) {
        let place = Grid::from_fn(height.size(), |cell| cell);
        let both = height.map(|height| height * 2).zip(&place, |&height, &place| (height, place));
        prop_assert_eq!(both.get(cell).copied(), height.get(cell).map(|height| (height * 2, cell)));
    }

    #[test]
    fn a_layer_comes_back_from_tiles_as_it_went(cave in caves()) {
        let tiles = cave.to_tiles(8, |&open| if open { Tile::EMPTY } else { Tile::SOLID });
        prop_assert_eq!(Grid::from_tiles(&tiles, |tile| tile == Tile::EMPTY), cave);
    }
}
