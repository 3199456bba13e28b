//! What is connected to what. Cells connect by their sides, not by their corners.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Grid, GridSize};
use crate::geom::{Cell, Dir};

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
        let mut fill = FloodFill::new(self);
        sources.into_iter().for_each(|cell| fill.pour(cell, 0));
        fill.spread(|steps| steps + 1);
        fill.marks
    }

    /// Sorts the walkable cells into connected parts.
    pub fn regions(&self) -> Regions {
        let (mut fill, mut areas) = (FloodFill::new(self), Vec::new());
        for cell in self.size().cells() {
            fill.pour(cell, Region(areas.len() as u32));
            areas.extend(Some(fill.spread(|same| same)).filter(|&area| area > 0));
        }
        Regions { layer: fill.marks, areas }
    }
}

/// Marks walkable cells breadth first.
struct FloodFill<M> {
    marks: Grid<Option<M>>,
    /// Whether each cell is walkable and has not been reached. It has a border that is not, so that
    /// a step needs no test for the edge.
    open: Vec<bool>,
    /// The cells that were reached last, and room for the next.
    fronts: [Vec<Cell>; 2],
    /// The mark of those cells.
    mark: Option<M>,
}

impl<M: Copy> FloodFill<M> {
    fn new(walkable: &Grid<bool>) -> Self {
        let size = walkable.size();
        let (cols, rows) = if size.area() > 0 { (size.cols, size.rows) } else { (0, 0) };
        let mut open = vec![false; (cols as usize + 2) * (rows as usize + 2)];
        for (row, bordered) in walkable.rows().zip(open.chunks_mut(cols as usize + 2).skip(1)) {
            bordered[1..=row.len()].copy_from_slice(row);
        }
        Self { marks: Grid::new(size, None), open, fronts: Default::default(), mark: None }
    }

    /// Adds a source, if it is open. All the sources of one spread have the same mark.
    #[inline]
    fn pour(&mut self, cell: Cell, mark: M) {
        let size = self.marks.size();
        if size.contains(cell) && std::mem::take(&mut self.open[bordered(cell, size)]) {
            self.fronts[0].push(cell);
            self.mark = Some(mark);
        }
    }

    /// Marks all that the sources reach, each cell with `next` of the mark that it was reached
    /// from. Returns how many cells that is.
    #[inline]
    fn spread(&mut self, next: impl Fn(M) -> M) -> u32 {
        let Self { marks, open, fronts: [front, beyond], mark } = self;
        let (size, mut count) = (marks.size(), 0);
        while !front.is_empty() {
            beyond.resize(front.len() * Dir::ALL.len(), Cell::default());
            let mut found = 0;
            for &cell in &*front {
                marks[cell] = *mark;
                // Each neighbour is written down and only an open one is kept, which takes no branch.
                for dir in Dir::ALL {
                    beyond[found] = cell.step(dir);
                    found += usize::from(std::mem::take(&mut open[bordered(beyond[found], size)]));
                }
            }
            beyond.truncate(found);
            (count, *mark) = (count + front.len() as u32, mark.map(&next));
            std::mem::swap(front, beyond);
        }
        count
    }
}

/// The place of a cell in a grid that has a border of one cell.
#[inline]
fn bordered(cell: Cell, size: GridSize) -> usize {
    ((cell.row + 1) * (size.cols + 2) + cell.col + 1) as usize
}
