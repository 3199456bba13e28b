//! Flood fill, regions and pathfinding, on a grid with a wall in one cell of four.

use std::hint::black_box;

use bb_engine::Kiss;
use bb_engine::prelude::*;

use super::figure;

pub fn run(side: i32) -> [String; 5] {
    let (size, mut random) = (GridSize { cols: side, rows: side }, Kiss::new(1));
    let grid = Grid::from_fn(size, |_| random.range(0..4) > 0);
    let regions = grid.regions();
    let mainland = regions.layer().iter().filter(|(_, region)| **region == regions.largest());
    let cells: Vec<_> = mainland.map(|(cell, _)| cell).collect();
    let (start, goal, outside) = (cells[0], cells[cells.len() - 1], Cell { col: side, row: side });
    let on = format!("on {side} x {side} cells");
    let route = |name: &str, to: Cell| {
        figure(format!("a route {name} {on}"), || {
            assert_eq!(grid.route(start, to, Moves::Eight).reaches_goal, to != outside);
        })
    };
    [
        figure(format!("a flood {on}"), || drop(black_box(grid.flood([start])))),
        figure(format!("the regions {on}"), || drop(black_box(grid.regions()))),
        route("of a few steps", cells[8]),
        route("from corner to corner", goal),
        route("to where it cannot go", outside),
    ]
}
