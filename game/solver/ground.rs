//! A coarse reading of a level, cell by cell: what is in the way, and what is far from any footing.
//!
//! It only tells the search where to look first. Whether a move can be made is learnt by playing it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bb_engine::prelude::*;

use crate::elements::{bomb, bubble, color_block, spring};
use crate::rules::{TILE, World, layers};

/// About how far a jump goes, in cells sideways or half cells upward.
const LEAP: u8 = 7;
/// How many cells over a spring and a waiting bubble are as good as footing.
const THROW: i32 = 4;
const RIDE: i32 = 18;
/// What moves is watched for this long, or for less where that takes over so many updates.
const WATCH: u32 = 1200;
const WATCH_UPDATES: u32 = 150_000;
const GLANCE: u32 = 4;

/// What a cell is to the hero, in one gravity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Wall,
    /// He can rise from here.
    Low,
    /// He can pass it at the top of a jump, or as he falls.
    High,
    /// He would have to fly.
    Aloft,
}

/// Whether there is dirt in the middle of a cell.
pub fn is_dirt(world: &World, cell: Cell) -> bool {
    world.terrain.is_solid(world.tiles.cell_rect(cell).grown(-TILE / 4))
}

/// Where sprites give footing, and where they deny it.
pub struct Fittings {
    /// Each cell that something to stand on passes through.
    decks: Grid<bool>,
    /// Each cell of a hazard that never hides.
    deadly: Grid<bool>,
}

impl Fittings {
    /// Lets a clone of the level run for a while, and sees where its sprites go.
    pub fn watch(start: &World) -> Self {
        let (mut world, tiles) = (start.clone(), &start.tiles);
        let mut decks = Grid::from_tiles(tiles, |_| false);
        let mut deadly = decks.clone();
        let mut hazards: Vec<_> = start.sprites_at(tiles.bounds(), layers::HAZARD).collect();
        let carriers =
            layers::SOLID | layers::PLATFORM | layers::BUBBLE | layers::PROP | layers::BOMB;
        for _ in 0..=WATCH.min(WATCH_UPDATES / start.count() as u32) / GLANCE {
            for (_, sprite) in world.sprites().filter(|(_, sprite)| carriers.has(sprite.layer())) {
                if sprite.kind() != color_block::KIND.name {
                    tiles.cells_in(sprite.rect()).for_each(|cell| decks[cell] = true);
                }
            }
            hazards.retain(|&id| world.get(id).is_some_and(|it| it.layer() == layers::HAZARD));
            (0..GLANCE).for_each(|_| world.step(Buttons::NONE));
        }
        for (kind, lift) in [(spring::KIND.name, THROW), (bubble::KIND.name, RIDE)] {
            for sprite in start.find_all(kind).map(|id| &start[id]) {
                let next = |cell: &Cell| Some(cell.step(sprite.down().opposite()));
                let column =
                    std::iter::successors(Some(tiles.cell_at(sprite.rect().centre())), next);
                let clear = column
                    .take(lift as usize)
                    .take_while(|&cell| tiles.get(cell).shape != Shape::Solid);
                clear
                    .for_each(|cell| decks.get_mut(cell).into_iter().for_each(|deck| *deck = true));
            }
        }
        hazards
            .iter()
            .flat_map(|&id| tiles.cells_in(start[id].rect()))
            .for_each(|cell| deadly[cell] = true);
        Self { decks, deadly }
    }

    /// The level in one gravity, with the colour blocks as they are in `world`.
    pub fn spaces(&self, world: &World, gravity: Gravity) -> Grid<Space> {
        let tiles = &world.tiles;
        let (size, can_dig) = (self.decks.size(), world.count_kind(bomb::KIND.name) > 0);
        let mut open = Grid::from_fn(size, |cell| {
            tiles.get(cell).shape != Shape::Solid && (can_dig || !is_dirt(world, cell))
        });
        for block in world.find_all(color_block::KIND.name).map(|id| &world[id]) {
            if block.surface == Surface::Solid {
                tiles.cells_in(block.rect()).for_each(|cell| open[cell] = false);
            }
        }
        let Some(down) = gravity.dir() else {
            return open.map(|&open| if open { Space::Low } else { Space::Wall });
        };
        let has_footing = |cell: Cell| {
            let (here, below) = (tiles.get(cell), cell.step(down));
            let held = here.water || here.shape != Shape::Empty || self.decks[cell];
            let stands = tiles.get(below).shape != Shape::Empty
                || open.get(below) == Some(&false)
                || self.decks.get(below) == Some(&true)
                || is_dirt(world, below);
            open[cell] && !self.deadly[cell] && (held || stands)
        };
        // How much of a jump it takes to get to each cell, without falling and with.
        let [rising, falling] = [None, Some(0)].map(|fall| {
            let mut effort =
                Grid::from_fn(open.size(), |cell| if has_footing(cell) { 0 } else { u8::MAX });
            let footing = effort.iter().filter(|cell| *cell.1 == 0);
            let mut next: BinaryHeap<_> = footing
                .filter(|(cell, _)| {
                    open.size().neighbours(*cell).any(|near| open[near] && effort[near] > 0)
                })
                .map(|(cell, _)| Reverse((0, cell.row, cell.col)))
                .collect();
            while let Some(Reverse((spent, row, col))) = next.pop() {
                for dir in Dir::ALL {
                    let to = Cell { col, row }.step(dir);
                    let price =
                        if dir == down { fall } else { Some(1 + u8::from(dir == down.opposite())) };
                    let Some(spent) = price.map(|price| spent + price) else { continue };
                    if open.get(to) == Some(&true) && spent <= LEAP && spent < effort[to] {
                        effort[to] = spent;
                        next.push(Reverse((spent, to.row, to.col)));
                    }
                }
            }
            effort
        });
        Grid::from_fn(open.size(), |cell| match () {
            () if !open[cell] => Space::Wall,
            () if rising[cell] <= LEAP - 2 => Space::Low,
            () if falling[cell] <= LEAP && !self.deadly[cell] => Space::High,
            () => Space::Aloft,
        })
    }
}
