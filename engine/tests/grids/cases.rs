//! Grids to test on.

use bb_engine::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub const fn at(col: i32, row: i32) -> Cell {
    Cell { col, row }
}

/// The four cells that are furthest from any grid.
pub const FAR_AWAY: [Cell; 4] = [
    at(i32::MIN, i32::MIN),
    at(i32::MAX, i32::MIN),
    at(i32::MIN, i32::MAX),
    at(i32::MAX, i32::MAX),
];

/// A walkable layer in which `#` is a wall.
pub fn sketch(rows: &[&str]) -> Grid<bool> {
    let tiles = TileMap::from_text(&rows.join("\n"), 16, |c, _| Tile::from_char(c)).unwrap();
    Grid::from_tiles(&tiles, |tile| tile == Tile::EMPTY)
}

/// A cell in or near a grid from [`grids`].
pub fn cells() -> impl Strategy<Value = Cell> {
    prop_oneof![4 => (0..7, 0..7), 1 => (-4..14, -4..14)].prop_map(|(col, row)| at(col, row))
}

/// Grids of up to 10 x 10, some with no cells.
pub fn grids<S: Strategy<Value: Clone>>(value: S) -> impl Strategy<Value = Grid<S::Value>> {
    let side = || prop_oneof![4 => 6..11, 1 => 0..6];
    (side(), side(), prop::collection::vec(value, 100)).prop_map(|(cols, rows, values)| {
        Grid::from_fn(GridSize { cols, rows }, |cell| {
            values[(cell.row * 10 + cell.col) as usize].clone()
        })
    })
}

/// Walkable layers with enough walls to fall into several parts.
pub fn caves() -> impl Strategy<Value = Grid<bool>> {
    grids(prop::bool::weighted(0.65))
}
