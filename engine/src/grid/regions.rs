//! What is connected to what. Cells connect by their sides, not by their corners.

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::Serialize;

use super::Grid;
use crate::geom::Cell;

/// One of the connected parts in some [`Regions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Region(u32);

/// The connected parts of a walkable layer.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let walkable = Grid::from_fn(GridSize { cols: 6, rows: 2 }, |cell| cell.col != 1);
/// let regions = walkable.regions();
/// assert!(regions.iter().map(|region| regions.area(region)).eq([2, 8]));
///
/// let mainland = regions.largest().unwrap();
/// let without_puddles = regions.layer().map(|&region| region == Some(mainland));
/// assert!(!without_puddles[Cell { col: 0, row: 0 }]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Regions {
    layer: Grid<Option<Region>>,
    areas: Vec<u32>,
}

impl Regions {
    /// The region of each cell, or `None` where it cannot be walked on.
    pub fn layer(&self) -> &Grid<Option<Region>> {
        &self.layer
    }

    /// The regions, in the reading order of their first cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Region> + use<> {
        (0..self.areas.len() as u32).map(Region)
    }

    /// The number of cells in a region.
    pub fn area(&self, region: Region) -> u32 {
        self.areas.get(region.0 as usize).copied().unwrap_or(0)
    }

    /// The region with the most cells, or the first of several such.
    pub fn largest(&self) -> Option<Region> {
        self.iter().min_by_key(|&region| Reverse(self.area(region)))
    }
}

impl Grid<bool> {
    /// Floods the walkable cells from any number of sources at once. Each cell that is reached gets
    /// its steps from the nearest source. A source that is outside or not walkable floods nothing.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let tiles = TileMap::from_text(".#.#.\n...#.", 16, |c, _| Tile::from_char(c)).unwrap();
    /// let steps = Grid::from_tiles(&tiles, |tile| tile == Tile::EMPTY).flood([Cell::default()]);
    /// let furthest = steps.iter().max_by_key(|&(_, steps)| steps);
    /// assert_eq!(furthest, Some((Cell { col: 2, row: 0 }, &Some(4))));
    /// assert_eq!(steps[Cell { col: 4, row: 0 }], None);
    /// ```
    pub fn flood(&self, sources: impl IntoIterator<Item = Cell>) -> Grid<Option<u32>> {
        let mut steps = Grid::new(self.size(), None);
        self.spread(&mut steps, sources, 0, |steps| steps + 1);
        steps
    }

    /// Sorts the walkable cells into connected parts.
    pub fn regions(&self) -> Regions {
        let (mut layer, mut areas) = (Grid::new(self.size(), None), Vec::new());
        for (cell, &walkable) in self.iter() {
            if walkable && layer[cell].is_none() {
                let region = Region(areas.len() as u32);
                areas.push(self.spread(&mut layer, [cell], region, |same| same));
            }
        }
        Regions { layer, areas }
    }

    /// Marks unmarked walkable cells breadth first, and returns how many. The sources get `first`,
    /// and any other cell gets `next` of the mark that it was reached from.
    fn spread<M: Copy>(
        &self,
        marks: &mut Grid<Option<M>>,
        sources: impl IntoIterator<Item = Cell>,
        first: M,
        next: impl Fn(M) -> M,
    ) -> u32 {
        let mut claim = |&(cell, mark): &(Cell, M)| {
            let unmarked = self.get(cell) == Some(&true) && marks[cell].is_none();
            if unmarked {
                marks[cell] = Some(mark);
            }
            unmarked
        };
        let mut front: VecDeque<_> =
            sources.into_iter().map(|cell| (cell, first)).filter(&mut claim).collect();
        let mut count = 0;
        while let Some((cell, mark)) = front.pop_front() {
            count += 1;
            let around = self.size().neighbours(cell).map(|cell| (cell, next(mark)));
            front.extend(around.filter(&mut claim));
        }
        count
    }
}
