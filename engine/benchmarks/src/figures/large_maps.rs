//! What the size of a map costs, in a frame and in loading.

use std::hint::black_box;
use std::io::Cursor;

use bb_engine::draw::{Colour, Depth, DrawList, Flips, RgbaImage, TileLayer, Tileset};
use bb_engine::files::Memory;
use bb_engine::prelude::*;
use bb_engine::tiled::Map;

use crate::race::least;

const TILE: i32 = 16;
const VIEW: IVec2 = ivec2(480, 270);
const FRAMES: i32 = 500;
/// The columns, rows and objects of a usual level.
const USUAL: (usize, usize, usize) = (200, 30, 100);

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

/// Loads a Tiled map of three layers that is `times` as long as usual, with as many times the objects.
fn load(times: usize) -> impl FnMut() {
    let (cols, rows, objects) = (USUAL.0 * times, USUAL.1, USUAL.2 * times);
    let cells: Vec<_> = (0..cols * rows).map(|at| (at * 7 % 65).to_string()).collect();
    let cells = cells.join(",");
    let layer = |id| {
        format!(
            r#"<layer id="{id}" width="{cols}" height="{rows}"><data encoding="csv">{cells}</data></layer>"#
        )
    };
    let object = |id| format!("<object id=\"{id}\" type=\"coin\" x=\"{}\" y=\"64\"/>\n", id * 32);
    let layers: String = (1..=3).map(layer).collect();
    let things: String = (1..=objects).map(object).collect();
    let text = format!(
        r#"<map version="1.8" orientation="orthogonal" width="{cols}" height="{rows}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="64" columns="8">
<image source="rock.png" width="128" height="128"/></tileset>
{layers}<objectgroup id="4">{things}</objectgroup></map>"#
    );
    let mut png = Cursor::new(Vec::new());
    RgbaImage::new(128, 128).write_to(&mut png, image::ImageFormat::Png).expect("it is in memory");
    let files = Memory::default().with("map.tmx", text).with("rock.png", png.into_inner());
    move || {
        let map = Map::load(&files, "map.tmx").expect("the map is sound");
        assert_eq!(map.objects().count(), objects);
    }
}

pub fn loading() -> String {
    let [usual, large] = least(20, [&mut load(1), &mut load(10)]).map(|ns| ns / 1e6);
    let ratio = large / usual;
    format!("loading: {usual:.2} ms for a usual map, {large:.2} ms for ten times it ({ratio:.1}x)")
}
