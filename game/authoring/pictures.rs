//! The pictures of things and terrain, drawn as the game draws them.

use std::io::Cursor;

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::prelude::*;
use image::{ImageOutputFormat, RgbaImage, imageops};

use crate::level::About;
use crate::registry::{Placing, Thing, kind_of};
use crate::rules::{Hbf, TILE, World, layers};
use crate::view::{self, scenery::Scenery};
use crate::{hero, level};

/// The cell in which a thing poses, on the floor of a room that is twice as wide and high.
const STAGE: Cell = Cell { col: 40, row: 8 };
/// A picture reaches at most this many pixels beyond its thing's cell.
const REACH: i32 = 2 * TILE;
/// An outline may sink this many pixels into the ground. It is cut off, so that a picture that is
/// snapped to the grid stands on the floor.
const SUNK: i32 = 2;
/// How much of what lies under water shows through it in Tiled, out of 255.
const WATER_ALPHA: u8 = 190;

/// A thing standing upright, with its feet in the middle and its size even.
#[derive(PartialEq)]
pub struct Portrait {
    pub image: RgbaImage,
    /// The rows of pixels below its feet.
    pub overhang: i32,
}

/// The picture of a thing, wherever it is.
pub fn portrait(thing: &Thing, list: &mut DrawList) -> Portrait {
    let (world, cell) = pose(thing);
    list.resize(cell.grown(REACH).size()).expect("a few tiles are within the limits");
    list.begin(cell.grown(REACH).min(), Colour::CLEAR);
    list.sprites_with(&world, |_, pose| pose);
    for (id, sprite) in world.sprites() {
        kind_of(sprite).paint.inspect(|paint| paint(&world, id, list));
    }
    let image = list.to_image();

    let cell = Rect::new(REACH, REACH, TILE, TILE);
    let inked = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    let ink = inked.map(|(x, y, _)| Rect::new(x as i32, y as i32, 1, 1)).fold(cell, Rect::union);
    let ink = if thing.kind.placing == Placing::Fills { cell } else { ink };
    let side = (cell.x - ink.x).max(ink.right() - cell.right());
    let above = (cell.y - ink.y + 1) / 2 * 2;
    let overhang = Some(ink.bottom() - cell.bottom()).filter(|&rows| rows > SUNK).unwrap_or(0);
    let kept = Rect::new(cell.x - side, cell.y - above, TILE + 2 * side, TILE + above + overhang);
    Portrait { image: cropped(&image, kept), overhang }
}

/// A world in which the thing has taken its first pose, and the cell that it now seems to stand in.
fn pose(thing: &Thing) -> (World, Rect) {
    let mut tiles = TileMap::new(2 * STAGE.col as u32, 2 * STAGE.row as u32, TILE as u32);
    (0..tiles.cols()).for_each(|col| tiles.set(Cell { col, row: STAGE.row + 1 }, Tile::SOLID));
    let (cell, corner) = (tiles.cell_rect(STAGE), tiles.cell_rect(Cell { col: 0, ..STAGE }));
    if level::lives_in_water(thing.kind) {
        let pool: Vec<_> =
            tiles.cells_in(cell.grown(REACH)).filter(|at| at.row <= STAGE.row).collect();
        pool.into_iter().for_each(|at| tiles.set(at, Tile::WATER));
    }
    let mut world = World::new(Hbf::default(), tiles, 0);
    world.matrix = layers::matrix();
    if thing.kind.name != hero::KIND.name {
        (hero::KIND.spawn)(&Thing::new(&hero::KIND, corner, 0), &mut world);
    }
    let mut placed = thing.clone();
    placed.area = cell;
    let id = (thing.kind.spawn)(&placed, &mut world);
    world.travel(world.state.hero);
    let start = world[id].rect().min();
    world.step(Buttons::NONE);
    let moved = world.get(id).map_or(IVec2::ZERO, |sprite| sprite.rect().min() - start);
    (world, cell.moved(moved))
}

/// The picture of a tile of terrain, cut from a small level in the default theme.
pub fn terrain(tile: Tile, list: &mut DrawList) -> RgbaImage {
    let theme = About::THEMES[0];
    let mut fitting = |part, quarters| {
        let picture = list.sheets.picture(&format!("{theme}_{part}"), "middle", Ticks::ZERO);
        list.resize(IVec2::splat(TILE)).expect("a tile is within the limits");
        list.begin(IVec2::ZERO, Colour::CLEAR);
        let turned = picture.flipped(bb_engine::draw::Flips::turned(quarters));
        list.world(Depth(0)).picture(turned, IVec2::ZERO);
        list.to_image()
    };
    match tile.shape {
        Shape::Ladder => fitting("ladder", 0),
        Shape::OneWay(face) => fitting("ledge", face.opposite().quarters()),
        Shape::Empty => {
            let mut water = in_a_level(tile, list);
            water.pixels_mut().for_each(|pixel| pixel[3] = WATER_ALPHA);
            water
        }
        Shape::Solid => in_a_level(tile, list),
        Shape::Slope(corner) => {
            let mut slope = in_a_level(Tile::SOLID, list);
            let [across, down] = corner.sides();
            for (x, y, pixel) in slope.enumerate_pixels_mut() {
                let from = |side, at| if side { TILE - 1 - at as i32 } else { at as i32 };
                if from(across == Dir::Right, x) + from(down == Dir::Down, y) >= TILE {
                    pixel.0 = [0; 4];
                }
            }
            slope
        }
    }
}

/// The second row of a bed of this tile: clear of the grass, and not yet in the dark.
fn in_a_level(tile: Tile, list: &mut DrawList) -> RgbaImage {
    let mut tiles = TileMap::new(5, 5, TILE as u32);
    let bed: Vec<_> = tiles.cells_in(tiles.bounds()).filter(|cell| cell.row > 0).collect();
    bed.into_iter().for_each(|cell| tiles.set(cell, tile));
    let scenery = Scenery::new(About::THEMES[0], &tiles, &[tiles.bounds()], &mut list.sheets);
    list.resize(IVec2::splat(TILE)).expect("a tile is within the limits");
    list.begin(ivec2(2 * TILE, 2 * TILE - 4), Colour::BLACK);
    scenery.draw(list, Ticks::ZERO);
    if tile.material == crate::rules::DIRT {
        scenery.draw_dirt(list, &Terrain::solid(tiles.bounds().w, tiles.bounds().h));
    }
    list.to_image()
}

/// A list to draw these pictures with.
pub fn easel() -> DrawList {
    view::draw_list()
}

fn cropped(image: &RgbaImage, Rect { x, y, w, h }: Rect) -> RgbaImage {
    imageops::crop_imm(image, x as u32, y as u32, w as u32, h as u32).to_image()
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageOutputFormat::Png).expect("writing to memory does not fail");
    bytes.into_inner()
}
