//! The cheapest way between two cells, by A*.

use std::cmp::min_by_key;

use pathfinding::directed::astar::astar;
use serde::{Deserialize, Serialize};

use super::Grid;
use crate::geom::{Cell, Dir};

/// The lengths of a straight and a diagonal step. 99/70 is the square root of two to four places.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;
/// A search floods the grid once it has visited one cell in this many. It has then spent a few times
/// what the flood will.
const CELLS_PER_VISIT: u64 = 8;

/// The steps that a [`Route`] may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moves {
    /// Left, up, right and down.
    #[default]
    Four,
    /// Diagonally as well, where both cells beside the diagonal can be entered. So it never clips a
    /// corner, and reaches the same cells as [`Moves::Four`].
    Eight,
}

/// A way across a grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Route {
    /// The start, and then each cell that is stepped on.
    pub cells: Vec<Cell>,
    /// Whether the last cell is the goal. If not, it is the reachable cell that is nearest the goal in
    /// a straight line, and of several such the one nearest the start.
    pub reaches_goal: bool,
}

impl Grid<bool> {
    /// The shortest way over walkable cells to `goal`, or else to as near it as can be reached.
    ///
    /// The start need not be walkable, but from outside the grid there is nowhere to go.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let tiles = TileMap::from_text(".#.#.\n...#.", 16, |c, _| Tile::from_char(c)).unwrap();
    /// let walkable = Grid::from_tiles(&tiles, |tile| tile == Tile::EMPTY);
    /// let route = walkable.route(Cell { col: 0, row: 0 }, Cell { col: 4, row: 0 }, Moves::Four);
    /// assert!(!route.reaches_goal);
    /// assert_eq!(route.cells.last(), Some(&Cell { col: 2, row: 0 }));
    ///
    /// let middles = route.cells.iter().map(|&cell| tiles.cell_rect(cell).middle());
    /// assert_eq!(Path::new(middles, PathEnd::Stop).length(), 64.0);
    /// ```
    pub fn route(&self, start: Cell, goal: Cell, moves: Moves) -> Route {
        self.route_by(start, goal, moves, |&walkable| walkable.then_some(1))
    }
}

impl<T> Grid<T> {
    /// As [`Grid::route`], but the cheapest way. A step costs its length times the `cost` of the cell
    /// that it enters. A cost of `None` is a wall, and zero counts as one.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let [start, swamp, goal] = [0, 1, 2].map(|col| Cell { col, row: 0 });
    /// let mut effort = Grid::new(GridSize { cols: 3, rows: 2 }, 1);
    /// effort[swamp] = 5;
    /// let route = effort.route_by(start, goal, Moves::Eight, |&effort| Some(effort));
    /// assert_eq!(route.cells, [start, Cell { col: 1, row: 1 }, goal]);
    /// ```
    pub fn route_by(
        &self,
        start: Cell,
        goal: Cell,
        moves: Moves,
        cost: impl Fn(&T) -> Option<u32>,
    ) -> Route {
        if !self.size().contains(start) {
            return Route { cells: vec![start], reaches_goal: start == goal };
        }
        let cost_of = |cell| Some(u64::from(cost(self.get(cell)?)?.max(1)));
        let search = |end: Cell, gives_up: &mut dyn FnMut(Cell) -> bool| {
            let onward = |&cell: &Cell| moves.steps_from(cell, &cost_of);
            let stops = |&cell: &Cell| cell == end || gives_up(cell);
            let found = astar(&start, onward, |&cell| moves.least_cost(cell, end), stops);
            found.filter(|(cells, _)| cells.last() == Some(&end))
        };

        // A search that fails has seen every reachable cell. One that drags on asks a flood instead.
        let rank = |&cell: &Cell| (squared(cell, goal), squared(cell, start), cell.row, cell.col);
        let (mut nearest, mut visits) = (start, 0);
        let found = search(goal, &mut |cell| {
            (nearest, visits) = (min_by_key(nearest, cell, rank), visits + 1);
            visits == self.size().area() / CELLS_PER_VISIT && {
                let walkable = self.map(|value| cost(value).is_some());
                let steps = walkable.flood(self.size().neighbours(start));
                if let Some(Some(_)) = steps.get(goal) {
                    return false;
                }
                let reached = steps.iter().filter_map(|(cell, steps)| steps.and(Some(cell)));
                nearest = reached.fold(nearest, |best, cell| min_by_key(best, cell, rank));
                true
            }
        });
        let reaches_goal = found.is_some();
        let found = found.or_else(|| search(nearest, &mut |_| false));
        Route { cells: found.map_or_else(|| vec![start], |(cells, _)| cells), reaches_goal }
    }
}

impl Moves {
    /// The cells that one step leads to, each with the cost of that step.
    fn steps_from<C: Fn(Cell) -> Option<u64>>(
        self,
        cell: Cell,
        cost: &C,
    ) -> impl Iterator<Item = (Cell, u64)> + use<C> {
        let step = |to, length| Some((to, cost(to)? * length));
        let straight = Dir::ALL.map(|dir| step(cell.step(dir), STRAIGHT));
        let diagonal = [0, 1, 2, 3].map(|side| {
            let (beside, _) = straight[(side + 1) % 4].filter(|_| self == Self::Eight)?;
            straight[side].and_then(|_| step(beside.step(Dir::ALL[side]), DIAGONAL))
        });
        straight.into_iter().chain(diagonal).flatten()
    }

    /// The cost between two cells on open ground.
    fn least_cost(self, from: Cell, to: Cell) -> u64 {
        let [cols, rows] = from.spans_to(to);
        let diagonals = if self == Self::Eight { cols.min(rows) } else { 0 };
        diagonals * DIAGONAL + (cols + rows - 2 * diagonals) * STRAIGHT
    }
}

/// The square of the distance in a straight line. It fits, since `inside` is in a grid.
fn squared(inside: Cell, other: Cell) -> u64 {
    inside.spans_to(other).into_iter().map(|span| span * span).sum()
}
