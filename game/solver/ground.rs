//! A coarse reading of a level, cell by cell: what is in the way, and where there is footing.
//!
//! It only tells the search where to look first. Whether a move can be made is learnt by playing it.

use bb_engine::prelude::*;

use super::IsLate;
use crate::elements::{ball, bomb, bubble, color_block, spring};
use crate::rules::{TILE, World, layers};

/// How many cells over a spring are as good as footing.
const THROW: i32 = 4;
/// What moves is watched for this long, or for less where that takes over so many updates.
const WATCH: u32 = 1200;
const WATCH_UPDATES: u32 = 150_000;
const GLANCE: u32 = 4;

/// What a cell is to the hero, in one gravity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellKind {
    Wall,
    /// He can stand, climb or swim here.
    Footing,
    Air,
    /// It holds a hazard that never hides.
    Deadly,
}

/// Whether there is dirt in the middle of a cell.
pub(crate) fn is_dirt(world: &World, cell: Cell) -> bool {
    world.terrain.is_solid(world.tiles.cell_rect(cell).grown(-TILE / 4))
}

/// Where sprites give footing, and where they deny it.
pub(crate) struct Footholds {
    /// Each cell that something to stand on passes through.
    decks: Grid<bool>,
    /// Each cell of a hazard that never hides.
    deadly: Grid<bool>,
    /// Each cell that a ball can roll through, where there is a floor.
    tracks: Grid<bool>,
    /// Each enemy, with a box round all the places where it was seen.
    pub beats: Vec<(SpriteId, Rect)>,
}

impl Footholds {
    /// Lets a clone of the level run for a while, and sees where its sprites go.
    pub(crate) fn watch(start: &World, is_late: &IsLate) -> Self {
        let (mut world, tiles) = (start.clone(), &start.tiles);
        let mut decks = Grid::from_tiles(tiles, |_| false);
        let (mut deadly, mut tracks) = (decks.clone(), decks.clone());
        let mut hazards: Vec<_> = start.sprites_at(tiles.bounds(), layers::HAZARD).collect();
        let enemies = start.sprites().filter(|(_, sprite)| sprite.layer() == layers::ENEMY);
        let mut beats: Vec<_> = enemies.map(|(id, sprite)| (id, sprite.rect())).collect();
        let carriers =
            layers::SOLID | layers::PLATFORM | layers::BUBBLE | layers::PROP | layers::BOMB;
        let glances = 0..=WATCH.min(WATCH_UPDATES / start.count() as u32) / GLANCE;
        for _ in glances.take_while(|_| !is_late()) {
            for (_, sprite) in world.sprites().filter(|(_, sprite)| carriers.has(sprite.layer())) {
                if sprite.kind() != color_block::KIND.name {
                    tiles.cells_in(sprite.rect()).for_each(|cell| decks[cell] = true);
                }
            }
            hazards.retain(|&id| world.get(id).is_some_and(|it| it.layer() == layers::HAZARD));
            for (id, beat) in &mut beats {
                *beat = world.get(*id).map_or(*beat, |enemy| beat.union(enemy.rect()));
            }
            (0..GLANCE).for_each(|_| world.step(Buttons::NONE));
        }
        let springs = start.find_all(spring::KIND.name).map(|id| (id, THROW));
        let bubbles = start.find_all(bubble::KIND.name);
        let bubbles = bubbles.filter_map(|id| Some((id, bubble::lift(start, id)? / TILE + 1)));
        for (id, lift) in springs.chain(bubbles) {
            let column = clear_run(tiles, start[id].rect(), start[id].down().opposite());
            column.take(lift as usize).for_each(|cell| decks[cell] = true);
        }
        hazards
            .iter()
            .flat_map(|&id| tiles.cells_in(start[id].rect()))
            .for_each(|cell| deadly[cell] = true);
        for ball in start.find_all(ball::KIND.name).map(|id| &start[id]) {
            for side in [Dir::Left, Dir::Right] {
                let track = clear_run(tiles, ball.rect(), ball.to_screen(side));
                track.for_each(|cell| tracks[cell] = true);
            }
        }
        Self { decks, deadly, tracks, beats }
    }

    /// The level in one gravity, with the colour blocks as they are in `world`.
    pub(crate) fn cell_kinds(&self, world: &World, gravity: Gravity) -> Grid<CellKind> {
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
        let is_floor = |cell: Cell| {
            tiles.get(cell).shape != Shape::Empty
                || open.get(cell) == Some(&false)
                || self.decks.get(cell) == Some(&true)
                || is_dirt(world, cell)
        };
        let has_footing = |cell: Cell, down: Dir| {
            let below = cell.step(down);
            let on_a_ball = self.tracks.get(below) == Some(&true) && is_floor(below.step(down));
            tiles.get(cell).water || is_floor(cell) || is_floor(below) || on_a_ball
        };
        Grid::from_fn(size, |cell| match () {
            () if !open[cell] => CellKind::Wall,
            () if self.deadly[cell] => CellKind::Deadly,
            () if gravity.dir().is_none_or(|down| has_footing(cell, down)) => CellKind::Footing,
            () => CellKind::Air,
        })
    }
}

/// The cells from the middle of a box to the first wall, or to the edge of the map.
fn clear_run(tiles: &TileMap, from: Rect, dir: Dir) -> impl Iterator<Item = Cell> {
    let cells =
        std::iter::successors(Some(tiles.cell_at(from.centre())), move |it| Some(it.step(dir)));
    cells.take_while(|&cell| {
        tiles.bounds().overlaps(tiles.cell_rect(cell)) && tiles.get(cell).shape != Shape::Solid
    })
}
