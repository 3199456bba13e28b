//! A map of broken floors and low walls, and the bodies that start on it.

use bb_engine::prelude::*;
use bb_engine::tiles::Corner;
use fastrand::Rng;

pub const TILE: i32 = 16;
pub const BODY: IVec2 = ivec2(12, 14);
/// The map, in tiles, for up to `USUAL_BODIES`. For more it grows, and is no more crowded.
const USUAL_SIZE: Vec2 = vec2(512.0, 128.0);
const USUAL_BODIES: f32 = 10_000.0;

const BODIES_PER_LIFT: usize = 100;
const LIFT: IVec2 = ivec2(48, 8);
/// How far a lift goes, in pixels.
const LIFT_RUN: i32 = 64;

/// How a course differs from the plain one.
#[derive(Clone, Copy)]
pub struct Features {
    /// Every low wall is a hill, with a slope on each side.
    pub slopes: bool,
    /// A third of the floors are one-way.
    pub ledges: bool,
    /// There is a lift for every hundred bodies.
    pub lifts: bool,
    /// An eighth of the floors have a mound of dirt.
    pub dirt: bool,
    pub tile: i32,
    /// The whole course is turned, with its gravity, so that this way is down.
    pub down: Dir,
}

impl Features {
    pub const PLAIN: Self = Self {
        slopes: false,
        ledges: false,
        lifts: false,
        dirt: false,
        tile: TILE,
        down: Dir::Down,
    };
}

pub struct Course {
    pub tiles: TileMap,
    pub dirt: Terrain,
    pub down: Dir,
    /// Each body's box, and its speed along the floor in pixels a tick.
    pub starts: Vec<(Rect, f32)>,
    pub lifts: Vec<(Rect, Bounce)>,
}

impl Course {
    pub fn new(n: usize, features: Features) -> Self {
        let size = (USUAL_SIZE * (n as f32 / USUAL_BODIES).max(1.0).sqrt()).as_ivec2();
        let (side, mut random) = (features.tile, Rng::with_seed(11));
        let mut tiles = TileMap::new(size.x as u32, size.y as u32, side as u32);
        let room = size * side * i32::from(features.dirt);
        let (mut dirt, mut floors) = (Terrain::new(room.x, room.y), 0_u32);
        for Cell { col, row } in tiles.cells_in(tiles.bounds()) {
            if col == 0 || row == 0 || col == size.x - 1 || row == size.y - 1 {
                tiles.set(Cell { col, row }, Tile::SOLID);
            } else if row > 1 && row % 6 == 1 && (col % 8 == 0 || col == 1) && random.u32(..5) != 0
            {
                floors += 1;
                let one_way = features.ledges && floors.is_multiple_of(3);
                let floor = if one_way { Tile::of(Shape::OneWay(Dir::Up)) } else { Tile::SOLID };
                (col..=col | 7).for_each(|col| tiles.set(Cell { col, row }, floor));
                let wall = Cell { col: col + 3, row: row - 1 };
                if random.u32(..4) == 0 {
                    tiles.set(wall, Tile::SOLID);
                    let slopes =
                        [(Dir::Left, Corner::BottomRight), (Dir::Right, Corner::BottomLeft)];
                    for (side, corner) in slopes.into_iter().filter(|_| features.slopes) {
                        tiles.set(wall.step(side), Tile::of(Shape::Slope(corner)));
                    }
                } else if floors.is_multiple_of(6) {
                    let centre = tiles.cell_rect(wall).max().as_vec2() + vec2(0.0, 4.0);
                    dirt.add(Circle { centre, radius: 14.0 });
                }
            }
        }
        let is_free = |rect| !tiles.is_solid(rect) && !dirt.is_solid(rect);
        let mut place = |body: IVec2| {
            let corner = ivec2(random.i32(0..size.x), random.i32(0..size.y)) * side + ivec2(2, 1);
            let speed = random.i32(16..=48) as f32 / if random.bool() { 16.0 } else { -16.0 };
            Some((Rect::new(corner.x, corner.y, body.x, body.y), speed))
                .filter(|start| is_free(start.0))
        };
        let starts = std::iter::repeat_with(|| place(BODY)).flatten().take(n).collect();
        let lifts = std::iter::repeat_with(|| place(LIFT)).flatten().map(|(rect, speed)| {
            let heading = if speed < 0.0 { Dir::Up } else { Dir::Right };
            let limits = Some(rect.union(rect.moved(heading.vec() * LIFT_RUN)));
            (rect, Bounce { heading, speed: 1.0, limits })
        });
        let lifts = lifts.take(usize::from(features.lifts) * n / BODIES_PER_LIFT).collect();
        Self { tiles, dirt, down: Dir::Down, starts, lifts }.turned(features.down)
    }

    /// Where a box of the upright course lies when that is turned so that `down` is down.
    pub fn turn(rect: Rect, upright: Rect, down: Dir) -> Rect {
        rect.turned(down.quarters()).moved(-upright.turned(down.quarters()).min())
    }

    fn turned(self, down: Dir) -> Self {
        if down == Dir::Down {
            return self;
        }
        assert!(self.dirt.is_empty() && self.lifts.is_empty(), "only tiles and bodies are turned");
        let (old, side) = (&self.tiles, self.tiles.tile_size());
        let turn = |rect| Self::turn(rect, old.bounds(), down);
        let size = turn(old.bounds()).size() / side;
        let mut tiles = TileMap::new(size.x as u32, size.y as u32, side as u32);
        for cell in old.cells_in(old.bounds()) {
            let tile = Tile::of(old.get(cell).shape.turned(down.quarters()));
            tiles.set(tiles.cell_at(turn(old.cell_rect(cell)).min()), tile);
        }
        let starts = self.starts.iter().map(|&(rect, speed)| (turn(rect), speed)).collect();
        Self { tiles, down, starts, ..self }
    }
}
