//! A map of broken floors and low walls, and the bodies that start on it.

use bb_engine::prelude::*;
use fastrand::Rng;

pub const TILE: i32 = 16;
pub const BODY: IVec2 = ivec2(12, 14);
/// The map, in tiles, for up to `USUAL_BODIES`. For more it grows, and is no more crowded.
const USUAL_SIZE: Vec2 = vec2(512.0, 128.0);
const USUAL_BODIES: f32 = 10_000.0;

pub struct Course {
    pub tiles: TileMap,
    /// Each body's box, and its speed along the floor in pixels a tick.
    pub starts: Vec<(Rect, f32)>,
}

impl Course {
    pub fn new(n: usize) -> Self {
        let size = (USUAL_SIZE * (n as f32 / USUAL_BODIES).max(1.0).sqrt()).as_ivec2();
        let mut tiles = TileMap::new(size.x as u32, size.y as u32, TILE as u32);
        let mut random = Rng::with_seed(11);
        for Cell { col, row } in tiles.cells_in(tiles.bounds()) {
            if col == 0 || row == 0 || col == size.x - 1 || row == size.y - 1 {
                tiles.set(Cell { col, row }, Tile::SOLID);
            } else if row > 1 && row % 6 == 1 && (col % 8 == 0 || col == 1) && random.u32(..5) != 0
            {
                (col..=col | 7).for_each(|col| tiles.set(Cell { col, row }, Tile::SOLID));
                if random.u32(..4) == 0 {
                    tiles.set(Cell { col: col + 3, row: row - 1 }, Tile::SOLID);
                }
            }
        }
        let start = || {
            let corner = ivec2(random.i32(0..size.x), random.i32(0..size.y)) * TILE + ivec2(2, 1);
            let speed = random.i32(16..=48) as f32 / if random.bool() { 16.0 } else { -16.0 };
            (Rect::new(corner.x, corner.y, BODY.x, BODY.y), speed)
        };
        let starts = std::iter::repeat_with(start).filter(|start| !tiles.is_solid(start.0));
        Self { starts: starts.take(n).collect(), tiles }
    }
}
