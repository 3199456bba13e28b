//! A flood from the goals through the level, as a guess at how far the hero has to go.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use bb_engine::prelude::*;

use crate::rules::{TILE, World, layers};

/// The ticks that it takes to run through a cell.
pub const CELL: u32 = 7;
/// A cell further than this from any footing, in half cells upward or whole cells sideways, is aloft.
const LEAP: u32 = 7;
/// What rising into a cell aloft, or crossing one, costs as a multiple of running.
const RISING_ALOFT: u32 = 12;
const CROSSING_ALOFT: u32 = 3;
/// The floods that are remembered take at most this many cells in all.
const REMEMBERED_CELLS: u64 = 16_000_000;

/// The ticks from each cell to the nearest goal, or `u32::MAX` if walls part them.
pub type Flood = Grid<u32>;

/// Floods, each made once for a set of goals.
#[derive(Default)]
pub struct Guide {
    floods: Mutex<HashMap<u64, Arc<Flood>>>,
}

impl Guide {
    /// The flood from `goals` in `world`. `key` must differ wherever they do.
    pub fn flood(&self, key: u64, world: &World, goals: impl FnOnce() -> Vec<Rect>) -> Arc<Flood> {
        let mut floods = self.floods.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(flood) = floods.get(&key) {
            return flood.clone();
        }
        let flood = Arc::new(flood(world, &goals()));
        if (floods.len() as u64 + 1) * flood.size().area() > REMEMBERED_CELLS {
            floods.clear();
        }
        floods.insert(key, flood.clone());
        flood
    }
}

/// The least cost from any source to each cell. `step` prices a move into a cell, if there is one.
fn spread(
    size: GridSize,
    sources: impl Iterator<Item = Cell>,
    step: impl Fn(Cell, Dir) -> Option<u32>,
) -> Grid<u32> {
    let mut costs = Grid::new(size, u32::MAX);
    let mut open = BinaryHeap::new();
    let mut sources = sources.map(|cell| (0, cell));
    let next = |open: &mut BinaryHeap<_>| {
        open.pop().map(|Reverse((cost, row, col))| (cost, Cell { col, row }))
    };
    while let Some((cost, cell)) = sources.next().or_else(|| next(&mut open)) {
        if cost > costs[cell] {
            continue;
        }
        costs[cell] = cost;
        for dir in Dir::ALL {
            let to = cell.step(dir);
            let Some(known) = costs.get_mut(to) else { continue };
            if let Some(cost) = step(to, dir).map(|price| cost + price).filter(|cost| cost < known)
            {
                *known = cost;
                open.push(Reverse((cost, to.row, to.col)));
            }
        }
    }
    costs
}

fn flood(world: &World, goals: &[Rect]) -> Flood {
    let mut open = Grid::from_tiles(&world.tiles, |tile| tile.shape != Shape::Solid);
    if world.count_kind("bomb") == 0 {
        open = Grid::from_fn(open.size(), |cell| open[cell] && !is_dirt(world, cell));
    }
    let aloft = aloft(world, &open);
    let sources = goals.iter().flat_map(|&goal| world.tiles.cells_in(goal));
    // The flood runs against the hero's way: it goes down where he has to rise.
    spread(open.size(), sources, |from, dir| {
        let effort = match dir {
            _ if !aloft[from.step(dir.opposite())] => 1,
            Dir::Down => RISING_ALOFT,
            Dir::Up => 1,
            Dir::Left | Dir::Right => CROSSING_ALOFT,
        };
        open[from].then_some(effort * CELL)
    })
}

fn is_dirt(world: &World, cell: Cell) -> bool {
    world.terrain.is_solid(Rect::around(world.tiles.cell_rect(cell).centre(), IVec2::ONE))
}

/// The cells that are far from anything to stand on. Where gravity can change, none is.
fn aloft(world: &World, open: &Grid<bool>) -> Grid<bool> {
    let (tiles, size) = (&world.tiles, open.size());
    if world[world.state.hero].gravity() != Gravity::Down || world.count_kind("gravity") > 0 {
        return Grid::new(size, false);
    }
    let mut footing = Grid::from_fn(size, |cell| {
        let (here, below) = (tiles.get(cell), tiles.get(cell.step(Dir::Down)));
        let floor = below.shape != Shape::Empty || is_dirt(world, cell.step(Dir::Down));
        open[cell] && (here.water || here.shape == Shape::Ladder || floor)
    });
    for (_, sprite) in world.sprites() {
        let rise = match sprite.kind() {
            "bubble" | "bubble_source" => 18,
            "spring" => 4,
            _ if sprite.layer() == layers::SOLID => 1,
            _ => continue,
        };
        let above = sprite.rect().beside(Dir::Up, rise * TILE);
        tiles.cells_in(above).for_each(|cell| footing[cell] = open[cell]);
    }
    let sources = footing.iter().filter(|cell| *cell.1).map(|cell| cell.0);
    let heights = spread(size, sources, |to, dir| {
        open[to].then_some(match dir {
            Dir::Up => 2,
            Dir::Down => 0,
            Dir::Left | Dir::Right => 1,
        })
    });
    heights.map(|&height| height > LEAP)
}
