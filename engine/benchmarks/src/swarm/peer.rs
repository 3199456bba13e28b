//! The bullets as entities of hecs, with a dense grid of the field.
//!
//! The grid is made for this field alone. It knows the bullets' size and top speed, so one load tells
//! a bullet whether any wall or target is in its reach, and most need no more.

use bb_engine::prelude::*;

use super::arena::{Answer, Arena, BULLET, SIDE, TILE, TOP_SPEED, box_at};

/// A bullet whose middle starts a tick further than this from a box cannot meet it, in pixels.
const REACH: i32 = BULLET / 2 + TOP_SPEED;
/// The bit of a cell that says that a wall is in reach. The rest is its first link, counted from 1.
const WALL: u16 = 1 << 15;
const TILES_A_SIDE: i32 = SIDE / TILE;

struct Place(Vec2);
struct Speed(Vec2);
struct Number(u32);

/// `CELL` is the side of a cell of the grid, in pixels.
pub struct Hecs<'a, const CELL: i32> {
    arena: &'a Arena,
    world: hecs::World,
    tick: u32,
    solid: Vec<bool>,
    grid: Vec<u16>,
    /// Each with a target's box and number, and the next link of its cell.
    links: Vec<(Rect, u16, u16)>,
    /// The cells that have links.
    filed: Vec<usize>,
    hits: Vec<u32>,
}

impl<'a, const CELL: i32> Hecs<'a, CELL> {
    const CELLS_A_SIDE: i32 = SIDE / CELL;

    pub fn new(arena: &'a Arena) -> Self {
        let (mut world, tiles) = (hecs::World::new(), &arena.tiles);
        let bullets = (0..)
            .zip(&arena.starts)
            .map(|(number, &(at, vel))| (Place(at), Speed(vel), Number(number)));
        world.spawn_batch(bullets).for_each(drop);
        let solid: Vec<_> =
            tiles.cells_in(tiles.bounds()).map(|cell| tiles.get(cell) == Tile::SOLID).collect();
        let mut grid = vec![0; Self::CELLS_A_SIDE.pow(2) as usize];
        for (cell, _) in tiles.cells_in(tiles.bounds()).zip(&solid).filter(|(_, solid)| **solid) {
            Self::each_cell_near(tiles.cell_rect(cell), |cell| grid[cell] = WALL);
        }
        let hits = vec![0; arena.targets.len()];
        Self { arena, world, tick: 0, solid, grid, links: Vec::new(), filed: Vec::new(), hits }
    }

    fn each_cell_near(rect: Rect, mut visit: impl FnMut(usize)) {
        let near = rect.grown(REACH);
        let [first, last] = [near.min(), near.max() - 1]
            .map(|pixel| pixel.clamp(IVec2::ZERO, IVec2::splat(SIDE - 1)) / CELL);
        for row in first.y..last.y + 1 {
            (first.x..last.x + 1).for_each(|col| visit((row * Self::CELLS_A_SIDE + col) as usize));
        }
    }

    /// The oldest target is filed last, so it is first in its cells' chains.
    fn file_targets(&mut self) {
        self.filed.drain(..).for_each(|cell| self.grid[cell] &= WALL);
        self.links.clear();
        for (number, course) in self.arena.targets.iter().enumerate().rev() {
            let rect = course.at(self.tick);
            Self::each_cell_near(rect, |cell| {
                self.links.push((rect, number as u16, self.grid[cell] & !WALL));
                self.grid[cell] = self.grid[cell] & WALL | self.links.len() as u16;
                self.filed.push(cell);
            });
        }
    }

    pub fn tick(&mut self) {
        self.tick += 1;
        self.file_targets();
        let (grid, near) = (&self.grid[..], Near { solid: &self.solid, links: &self.links });
        for (Place(at), Speed(vel), number) in
            self.world.query_mut::<(&mut Place, &mut Speed, &Number)>()
        {
            let [col, row] = at.to_array().map(|pixels| pixels as i32 as usize / CELL as usize);
            let cell = grid[row * Self::CELLS_A_SIDE as usize + col];
            if cell == 0 {
                *at += *vel;
            } else if let Some(target) = near.sweep(cell, at, vel) {
                self.hits[target as usize] += 1;
                (*at, *vel) = self.arena.guns.fire(number.0, self.tick);
            }
        }
    }

    pub fn answer(&mut self) -> Answer {
        let mut bullets = vec![Default::default(); self.world.len() as usize];
        for (at, vel, number) in self.world.query_mut::<(&Place, &Speed, &Number)>() {
            bullets[number.0 as usize] = (at.0, vel.0);
        }
        Answer { bullets, hits: self.hits.clone() }
    }
}

struct Near<'a> {
    solid: &'a [bool],
    links: &'a [(Rect, u16, u16)],
}

impl Near<'_> {
    /// Whether a box that is no larger than a tile is in a wall.
    #[inline(always)]
    fn is_solid(&self, rect: Rect) -> bool {
        let [first, last] = [rect.min(), rect.max() - 1].map(|pixel| pixel >> TILE.ilog2());
        let at = |col: i32, row: i32| self.solid[(row * TILES_A_SIDE + col) as usize];
        at(first.x, first.y) | at(last.x, first.y) | at(first.x, last.y) | at(last.x, last.y)
    }

    /// The boxes and numbers of the targets of a cell that overlap a box.
    #[inline(always)]
    fn targets(&self, cell: u16, area: Rect) -> impl Iterator<Item = (Rect, u16)> {
        let link = |link: u16| self.links.get(usize::from(link).wrapping_sub(1));
        let chain = std::iter::successors(link(cell & !WALL), move |last| link(last.2));
        chain.map(|link| (link.0, link.1)).filter(move |target| target.0.overlaps(area))
    }

    /// Moves a bullet along its faster axis and then the other, as far as the first target that it hits.
    #[inline(always)]
    fn sweep(&self, cell: u16, at: &mut Vec2, vel: &mut Vec2) -> Option<u16> {
        let mut rect = box_at(*at);
        *at += *vel;
        let (end, swept) = (box_at(*at), box_at(*at).union(rect));
        if !(cell & WALL != 0 && self.is_solid(swept)) && self.targets(cell, swept).next().is_none()
        {
            return None;
        }
        if let Some((_, target)) = self.targets(cell, rect).next() {
            return Some(target);
        }
        for axis in if vel.y.abs() > vel.x.abs() { [1, 0] } else { [0, 1] } {
            let pixels = end.min()[axis] - rect.min()[axis];
            let dir =
                [[Dir::Right, Dir::Left], [Dir::Down, Dir::Up]][axis][usize::from(pixels < 0)];
            let is_stopped = self.is_solid(rect.moved(dir.vec() * pixels.abs()));
            let distance = if is_stopped { -rect.front(dir) & (TILE - 1) } else { pixels.abs() };
            let met = self.targets(cell, rect.beside(dir, distance));
            if let Some((_, target)) = met.min_by_key(|target| rect.gap_to(target.0, dir)) {
                return Some(target);
            }
            rect = rect.moved(dir.vec() * distance);
            if is_stopped {
                (at[axis], vel[axis]) = (rect.centre()[axis] as f32 + 0.5, -vel[axis]);
            }
        }
        None
    }
}
