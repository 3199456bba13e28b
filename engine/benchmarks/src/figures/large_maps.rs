//! What the size of a map costs in a frame.

use std::hint::black_box;

use bb_engine::draw::{Colour, Depth, DrawList, Flips, RgbaImage, TileLayer, Tileset};
use bb_engine::prelude::*;

use crate::race::least;

const TILE: i32 = 16;
const VIEW: IVec2 = ivec2(480, 270);
const FRAMES: i32 = 500;

#[derive(Clone, serde::Serialize)]
struct Pacer;

impl Behaviour<()> for Pacer {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        if world.walk(me, 1.0).hit_wall() {
            world[me].turn_round();
        }
    }
}

/// Steps 50 sprites and lists the tiles in view, as the camera crosses the whole map again and again.
fn frames(side: u32) -> impl FnMut() {
    let mut list = DrawList::new(VIEW, Default::default()).expect("the view is small");
    let picture = list.sheets.add_image("brick", RgbaImage::new(16, 16)).expect("it is small");
    let mut tileset = Tileset::default();
    let brick = tileset.add(picture);
    let mut layer =
        TileLayer::new(side, side, IVec2::splat(TILE)).expect("it is within the limits");
    let mut tiles = TileMap::new(side, side, TILE as u32).with_walls(&Dir::ALL);
    for cell in
        tiles.cells_in(tiles.bounds()).filter(|cell| cell.row % 4 >= 2 || cell.col % 20 == 0)
    {
        tiles.set(cell, Tile::SOLID);
        layer.set(cell, brick, Flips::NONE);
    }
    let (room, mut camera) = (tiles.bounds().size() - VIEW, IVec2::ZERO);
    let mut world = World::new((), tiles, 0);
    for number in 0..50 {
        let (x, y) = (TILE + number * 5, number * (side as i32 / 4) / 50 * 4 * TILE);
        world.spawn(Sprite::new("pacer", Rect::new(x, y, 12, 14)), Pacer);
    }
    move || {
        for _ in 0..FRAMES {
            world.step(Buttons::NONE);
            camera = (camera + ivec2(7, 3)) % room;
            list.begin(camera, Colour::BLACK);
            list.world(Depth(0)).tiles(&layer, &tileset, world.tick());
            black_box(list.quad_count());
        }
    }
}

pub fn frame() -> String {
    let times = least(20, [&mut frames(60), &mut frames(2000)]);
    let [small, large] = times.map(|ns| ns / f64::from(FRAMES) / 1e3);
    let ratio = large / small;
    format!("a frame: {small:.2} us on 60 x 60 tiles, {large:.2} us on 2000 x 2000 ({ratio:.2}x)")
}
