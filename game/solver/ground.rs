//! A coarse reading of a level, cell by cell: what is in the way, and where there is footing.
//!
//! It only tells the search where to look first. Whether a move can be made is learnt by playing it.

use bb_engine::prelude::*;

use super::IsLate;
use super::reach::CELL;
use crate::elements::{ball, bomb, bubble, color_block, flood, spring, wind};
use crate::enemies::{cannon, crusher, grinder};
use crate::rules::{TILE, World, layers};

/// How many cells a jump rises.
const JUMP: f32 = 3.4;
/// What it seems to take to get on a carrier where one comes by itself, and how much more for each
/// cell that one would have had to be brought, in ticks.
const BOARDING: u8 = 3 * CELL as u8;
const FETCHING: u8 = 4 * CELL as u8;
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
    /// Air in which something may carry him, with the ticks that it seems to take to get on it.
    Deck(u8),
    /// It holds a hazard that never hides.
    Deadly,
}

/// Whether there is dirt in the middle of a cell.
pub(crate) fn is_dirt(world: &World, cell: Cell) -> bool {
    world.terrain.is_solid(middle(world, cell))
}

/// Whether a blast leaves no dirt in the middle of a cell.
pub(crate) fn is_dug_by(world: &World, cell: Cell, blast: Circle) -> bool {
    let middle = middle(world, cell);
    let corner = (middle.middle() - blast.centre).abs() + middle.size().as_vec2() / 2.0;
    corner.length() <= blast.radius
}

/// The part of a cell that has to be free of dirt.
fn middle(world: &World, cell: Cell) -> Rect {
    world.tiles.cell_rect(cell).grown(-TILE / 4)
}

/// Where sprites give footing, and where they deny it.
pub(crate) struct Footholds {
    /// Each cell of a sprite that is stood on and stays where it is.
    fixtures: Grid<bool>,
    /// Each cell that a carrier passes through, with the ticks to board it there.
    decks: Grid<Option<u8>>,
    /// Each cell of a hazard that never hides.
    deadly: Grid<bool>,
    /// Each cell that a ball can roll through, where there is a floor, with the ticks to board it.
    tracks: Grid<Option<u8>>,
    /// Each enemy, with a box round all the places where it was seen.
    pub beats: Vec<(SpriteId, Rect)>,
}

impl Footholds {
    /// Lets a clone of the level run for a while, and sees where its sprites go.
    pub(crate) fn watch(start: &World, is_late: &IsLate) -> Self {
        let (mut world, tiles) = (start.clone(), &start.tiles);
        let (mut fixtures, mut decks) =
            (Grid::from_tiles(tiles, |_| false), Grid::from_tiles(tiles, |_| None));
        let (mut deadly, mut tracks) = (fixtures.clone(), decks.clone());
        for sprite in start.sprites_at(tiles.bounds(), layers::SOLID).map(|id| &start[id]) {
            if ![color_block::KIND.name, crusher::KIND.name].contains(&sprite.kind()) {
                tiles.cells_in(sprite.rect()).for_each(|cell| fixtures[cell] = true);
            }
        }
        let mut hazards: Vec<_> = start.sprites_at(tiles.bounds(), layers::HAZARD).collect();
        hazards.retain(|&id| start[id].kind() != grinder::KIND.name);
        let enemies = start.sprites().filter(|(_, sprite)| sprite.layer() == layers::ENEMY);
        let mut beats: Vec<_> = enemies.map(|(id, sprite)| (id, sprite.rect())).collect();
        let carriers = layers::PLATFORM | layers::BUBBLE | layers::PROP;
        let glances = 0..=WATCH.min(WATCH_UPDATES / start.count() as u32) / GLANCE;
        for _ in glances.take_while(|_| !is_late()) {
            for (_, sprite) in world.sprites().filter(|(_, sprite)| carriers.has(sprite.layer())) {
                tiles.cells_in(sprite.rect()).for_each(|cell| decks[cell] = Some(BOARDING));
            }
            hazards.retain(|&id| world.get(id).is_some_and(|it| it.layer() == layers::HAZARD));
            for (id, beat) in &mut beats {
                *beat = world.get(*id).map_or(*beat, |enemy| beat.union(enemy.rect()));
            }
            (0..GLANCE).for_each(|_| world.step(Buttons::NONE));
        }
        // Wind, a flood, shells and crushers carry him too, though they may not have begun to.
        let winds = start.find_all(wind::KIND.name).map(|id| start[id].rect());
        let ways = winds
            .chain(flood::basins(start))
            .chain(cannon::lines_of_fire(start))
            .chain(crusher::shafts(start));
        ways.flat_map(|way| tiles.cells_in(way)).for_each(|cell| decks[cell] = Some(BOARDING));
        // Over a spring he is carried until he has a jump's rise left.
        let springs = start.find_all(spring::KIND.name).filter_map(|id| {
            let power = spring::power(start, id)?;
            Some((id, (JUMP * (power * power - 1.0)) as i32 + 1))
        });
        let bubbles = start.find_all(bubble::KIND.name);
        let bubbles = bubbles.filter_map(|id| Some((id, bubble::lift(start, id)? / TILE + 1)));
        for (id, lift) in springs.chain(bubbles) {
            let column = clear_run(tiles, start[id].rect(), start[id].down().opposite());
            lay(&mut decks, column.take(lift.max(0) as usize));
        }
        hazards
            .iter()
            .flat_map(|&id| tiles.cells_in(start[id].rect()))
            .for_each(|cell| deadly[cell] = true);
        for ball in start.find_all(ball::KIND.name).map(|id| &start[id]) {
            for side in [Dir::Left, Dir::Right] {
                lay(&mut tracks, clear_run(tiles, ball.rect(), ball.to_screen(side)));
            }
        }
        Self { fixtures, decks, deadly, tracks, beats }
    }

    /// The level in one gravity, with the colour blocks as they are in `world`.
    pub(crate) fn cell_kinds(&self, world: &World, gravity: Gravity) -> Grid<CellKind> {
        let tiles = &world.tiles;
        let can_dig = [&bomb::KIND, &grinder::KIND].iter().any(|it| world.count_kind(it.name) > 0);
        let size = self.decks.size();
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
                || self.fixtures.get(cell) == Some(&true)
                || is_dirt(world, cell)
        };
        let over = |down: Dir, cell: Cell| {
            let below = cell.step(down);
            // A slope with rock over it is a roof.
            let is_roof = tiles.get(cell).shape.has_solid()
                && tiles.get(cell.step(down.opposite())).shape == Shape::Solid;
            if tiles.get(cell).water || is_floor(cell) && !is_roof || is_floor(below) {
                return CellKind::Footing;
            }
            let ball = self.tracks.get(below).filter(|_| is_floor(below.step(down)));
            let carriers = [self.decks.get(cell), self.decks.get(below), ball];
            carriers
                .into_iter()
                .flatten()
                .flatten()
                .min()
                .map_or(CellKind::Air, |&it| CellKind::Deck(it))
        };
        Grid::from_fn(size, |cell| match () {
            () if !open[cell] => CellKind::Wall,
            () if self.deadly[cell] => CellKind::Deadly,
            () => gravity.dir().map_or(CellKind::Footing, |down| over(down, cell)),
        })
    }
}

/// Marks the cells that a carrier goes through once it is ridden, from where it waits.
fn lay(decks: &mut Grid<Option<u8>>, cells: impl Iterator<Item = Cell>) {
    let mut ticks = BOARDING;
    for cell in cells {
        decks[cell] = Some(decks[cell].map_or(ticks, |other| other.min(ticks)));
        ticks = ticks.saturating_add(FETCHING);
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
