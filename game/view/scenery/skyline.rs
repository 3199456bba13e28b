//! Where the open air ends. Below that line, gaps in the ground are caves and pits.

use std::collections::VecDeque;
use std::ops::Range;

use bb_engine::geom::{Cell, Dir};
use bb_engine::tiles::{Shape, TileMap};

use super::cell_mask::CellMask;
use crate::rules::TILE;

/// The widest gap, in tiles, that is a pit and not a valley.
const WIDEST_PIT: usize = 7;
/// The least depth of a pit, in tiles.
const SHALLOWEST_PIT: i32 = 3;
/// The most headroom, in tiles, that a tunnel has at its lowest.
const HIGHEST_TUNNEL: i32 = 4;
/// The fewest tiles that make the roof of a tunnel and not an island.
const SMALLEST_ROOF: usize = 36;

/// For each column, the row of the highest ground that stands on the bottom of the map.
///
/// Floating islands do not count, and nor does a lid one tile thick along the top of the map.
pub(crate) struct Skyline {
    tops: Vec<i32>,
    /// The same before pits were bridged.
    floors: Vec<i32>,
    rows: i32,
    usual: i32,
    /// The cells that join up into hills.
    land: CellMask,
    cover: Cover,
}

/// What is over a level, whatever its ground.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cover {
    Sky,
    /// A lid along the top of the map is a roof.
    Lid,
    /// There is no outdoors.
    Rock,
}

impl Skyline {
    pub(crate) fn of(tiles: &TileMap, cover: Cover) -> Self {
        let mut land = CellMask::none(tiles);
        tiles.cells_in(tiles.bounds()).for_each(|cell| land.set(cell, is_land(tiles, cell)));
        Self::over(land, tiles, cover)
    }

    /// Takes in that some cells have changed. It reads no other tiles but those along the line.
    pub(crate) fn update(&mut self, tiles: &TileMap, changed: &[Cell]) {
        let mut land = self.land.clone();
        let near = changed.iter().flat_map(|&it| [it.step(Dir::Left), it, it.step(Dir::Right)]);
        near.for_each(|cell| land.set(cell, is_land(tiles, cell)));
        *self = Self::over(land, tiles, self.cover);
    }

    fn over(land: CellMask, tiles: &TileMap, cover: Cover) -> Self {
        let (cols, rows) = (tiles.cols(), tiles.rows());
        let (mut tops, mut unseen) = (vec![rows; cols as usize], land.clone());
        flood(&mut unseen, (rows - 1, 0..cols), |run| raise(&mut tops, tiles, run));
        let mut open: Vec<_> = tops.iter().copied().filter(|top| (1..rows).contains(top)).collect();
        let low = open.len() * 2 / 3;
        // Among islands, the odd pillar that stands on the bottom is not the ground.
        let is_adrift = tops.iter().filter(|&&top| top == rows).count() >= 2 * open.len();
        let usual = if is_adrift { rows } else { *open.select_nth_unstable(low).1 };
        roof_tunnels(&mut tops, tiles, &mut unseen);
        let mut floors = tops.clone();
        bridge_pits(&mut tops, usual - 1);
        for (col, (top, floor)) in (0..).zip(tops.iter_mut().zip(&mut floors)) {
            match cover {
                Cover::Rock => (*top, *floor) = (i32::MIN, i32::MIN),
                Cover::Lid if tiles.get(Cell { col, row: 0 }).shape.has_solid() => {
                    (*top, *floor) = (0, 0)
                }
                Cover::Lid | Cover::Sky => {}
            }
        }
        Self { tops, floors, rows, usual, land, cover }
    }

    /// The height in pixels at which the lower stretches of open ground lie.
    pub(crate) fn usual_ground(&self) -> i32 {
        self.usual * TILE
    }

    /// How many rows of a pit lie above a cell, if it is in one.
    pub(crate) fn depth_in_pit(&self, cell: Cell) -> Option<i32> {
        let col = usize::try_from(cell.col).ok()?;
        let (rim, floor) = (*self.tops.get(col)?, self.floors[col]);
        (rim < floor && rim < cell.row && (cell.row <= floor || floor == self.rows))
            .then(|| cell.row - rim - 1)
    }

    /// Whether the line passes above a cell.
    pub(crate) fn is_above(&self, cell: Cell) -> bool {
        let col = (cell.col.max(0) as usize).min(self.tops.len().saturating_sub(1));
        self.tops.get(col).is_some_and(|&top| top < cell.row.min(self.rows - 1))
    }
}

/// A stretch of one row: the row, and its columns.
type Run = (i32, Range<i32>);

/// Whether a cell is ground, or a ladder in a shaft, which leaves the hill round it in one piece.
fn is_land(tiles: &TileMap, cell: Cell) -> bool {
    let is_shut = |side| tiles.get(cell.step(side)).shape == Shape::Solid;
    match tiles.get(cell).shape {
        Shape::Ladder => is_shut(Dir::Left) && is_shut(Dir::Right),
        shape => shape.has_solid(),
    }
}

/// Floods the ground that is joined to `start` and still `unseen`, and hands over each run of it.
fn flood(unseen: &mut CellMask, start: Run, mut found: impl FnMut(Run)) {
    let mut to_search = VecDeque::from([start]);
    while let Some((row, mut span)) = to_search.pop_front() {
        while let Some(cell) = unseen.first_in(row, span.clone()) {
            let run = unseen.take_run(cell);
            span.start = run.end;
            to_search.extend([(row + 1, run.clone()), (row - 1, run.clone())]);
            found((row, run));
        }
    }
}

fn raise(tops: &mut [i32], tiles: &TileMap, (row, run): Run) {
    for col in run.filter(|&col| row > 0 || tiles.get(Cell { col, row: 1 }).shape.has_solid()) {
        tops[col as usize] = tops[col as usize].min(row);
    }
}

/// A tunnel right through a hill cuts the hilltop loose, so a large mass that hangs low counts too.
fn roof_tunnels(tops: &mut [i32], tiles: &TileMap, unseen: &mut CellMask) {
    let mut runs = Vec::new();
    for col in 0..tiles.cols() {
        let mut row = tops[col as usize];
        while row < tiles.rows() && row > (tops[col as usize] - HIGHEST_TUNNEL - 1).max(0) {
            row -= 1;
            flood(unseen, (row, col..col + 1), |run| runs.push(run));
            let bulk: usize = runs.iter().map(|run| run.1.len()).sum();
            let is_thick = runs.iter().any(|run| run.0 <= row - 2);
            let roof = runs.drain(..).filter(|_| is_thick && bulk >= SMALLEST_ROOF);
            roof.for_each(|run| raise(tops, tiles, run));
        }
    }
}

/// Carries the line across each narrow gap between two sheer sides, just above the lower one.
/// It goes no higher than the row `highest`: a gap between two pillars is no pit.
fn bridge_pits(tops: &mut [i32], highest: i32) {
    for left in 0..tops.len().saturating_sub(2) {
        let is_sheer = |rim: usize, foot: usize| tops[foot] - tops[rim] >= SHALLOWEST_PIT;
        let last = (left + WIDEST_PIT + 1).min(tops.len() - 1);
        if is_sheer(left, left + 1)
            && let Some(right) = (left + 2..=last).rfind(|&right| is_sheer(right, right - 1))
        {
            let rim = (tops[left].max(tops[right]) - 1).max(highest);
            tops[left + 1..right].iter_mut().for_each(|top| *top = rim.min(*top));
        }
    }
}
