//! The pictures of things and terrain, drawn as the game draws them.

use std::io::Cursor;

use bb_engine::draw::{Colour, Depth, DrawList, Flips, Pose};
use bb_engine::prelude::*;
use image::{ImageOutputFormat, RgbaImage, imageops};

use crate::elements::flood;
use crate::hero;
use crate::level::{About, Theme};
use crate::registry::KINDS;
use crate::rules::{DIRT, Given, Hbf, Placing, TILE, Thing, World, kind_of, layers};
use crate::view::scenery::Scenery;

/// The cell in which a thing poses, on the floor of a room that is twice as wide and high.
const STAGE: Cell = Cell { col: 40, row: 8 };
/// A picture reaches at most this many pixels beyond its thing's cell, or as far as a taller thing is high.
const REACH: i32 = 2 * TILE;
/// An outline may sink this many pixels into the ground. It is cut off, so that a picture that is
/// snapped to the grid stands on the floor.
const SUNK: i32 = 2;
/// How much of what lies under water shows through it in Tiled, out of 255.
const WATER_ALPHA: u8 = 190;

/// The tag of a full tile of ground with no edges, that is not darkened by depth.
const UNSHADED: &str = "full--0000";

/// A thing standing upright, with its feet in the middle and its size even.
#[derive(PartialEq)]
pub(crate) struct Portrait {
    pub image: RgbaImage,
    /// The rows of pixels below its feet.
    pub overhang: i32,
}

/// The picture of a thing, wherever it is.
pub(crate) fn portrait(thing: &Thing, list: &mut DrawList) -> Portrait {
    let (world, cell) = pose(thing);
    let reach = REACH.max(thing.kind.size.y);
    list.resize(cell.grown(reach).size()).expect("a few tiles are within the limits");
    list.begin(cell.grown(reach).min(), Colour::CLEAR);
    list.sprites_with(&world, |_, pose| pose);
    let body = list.to_image();
    for (id, _) in world.sprites() {
        kind_of(&world, id).paint.inspect(|paint| paint(&world, id, list));
    }
    if thing.kind.is_unseen() {
        let picture = list.sheets.picture(thing.kind.name, "idle", Ticks::ZERO);
        list.world(Depth(0)).sprite(Pose::standing(picture, cell, Dir::Down));
    }
    let image = list.to_image();

    // What is painted round a body, such as specks of dust, must not make its picture unwieldy.
    let cell = Rect::new(reach, reach, TILE, TILE);
    let ink = ink(&body).or_else(|| ink(&image)).filter(|_| thing.kind.placing != Placing::Fills);
    let ink = ink.map_or(cell, |ink| ink.union(cell));
    let side = (cell.x - ink.x).max(ink.right() - cell.right());
    let above = (cell.y - ink.y + 1) / 2 * 2;
    let overhang = Some(ink.bottom() - cell.bottom()).filter(|&rows| rows > SUNK).unwrap_or(0);
    let kept = Rect::new(cell.x - side, cell.y - above, TILE + 2 * side, TILE + above + overhang);
    Portrait { image: cropped(&image, kept), overhang }
}

/// A picture without its clear margins.
pub(crate) fn trimmed(image: RgbaImage) -> RgbaImage {
    ink(&image).map(|ink| cropped(&image, ink)).unwrap_or(image)
}

/// The box round all that is not clear.
fn ink(image: &RgbaImage) -> Option<Rect> {
    let inked = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    inked.map(|(x, y, _)| Rect::new(x as i32, y as i32, 1, 1)).reduce(Rect::union)
}

/// A world in which the thing has taken its first pose, and the cell that it now seems to stand in.
fn pose(thing: &Thing) -> (World, Rect) {
    let mut tiles = TileMap::new(2 * STAGE.col as u32, 2 * STAGE.row as u32, TILE as u32);
    (0..tiles.cols()).for_each(|col| tiles.set(Cell { col, row: STAGE.row + 1 }, Tile::SOLID));
    let (cell, corner) = (tiles.cell_rect(STAGE), tiles.cell_rect(Cell { col: 0, ..STAGE }));
    if thing.kind.aquatic {
        let pool: Vec<_> =
            tiles.cells_in(cell.grown(REACH)).filter(|at| at.row <= STAGE.row).collect();
        pool.into_iter().for_each(|at| tiles.set(at, Tile::WATER));
    }
    let mut world = World::new(Hbf::new(KINDS), tiles, 0);
    world.matrix = layers::matrix();
    if thing.kind.name != hero::KIND.name {
        (hero::KIND.spawn)(&Thing::new(&hero::KIND, corner, 0), &mut world);
    }
    let mut placed = thing.clone();
    placed.area = cell;
    // A flood that is empty has nothing to show. No other kind takes this.
    _ = placed.set(flood::FULL.spec.name, &Given::Flag(true));
    let id = placed.spawn(&mut world);
    world.travel(world.state.hero);
    let start = world[id].rect().min();
    world.step(Buttons::NONE);
    let moved = world.get(id).map_or(IVec2::ZERO, |sprite| sprite.rect().min() - start);
    (world, cell.moved(moved))
}

/// The picture of a tile of terrain, in the default theme.
pub(crate) fn terrain(tile: Tile, list: &mut DrawList) -> RgbaImage {
    list.resize(IVec2::splat(TILE)).expect("a tile is within the limits");
    let mut part = |part, tag, quarters| {
        let picture =
            list.sheets.picture(&format!("{}_{part}", About::THEMES[0]), tag, Ticks::ZERO);
        list.begin(IVec2::ZERO, Colour::CLEAR);
        list.world(Depth(0)).picture(picture.flipped(Flips::turned(quarters)), IVec2::ZERO);
        list.to_image()
    };
    match tile.shape {
        Shape::Ladder => part("ladder", "middle", 0),
        Shape::OneWay(face) => part("ledge", "middle", face.opposite().quarters()),
        Shape::Solid if tile.material == DIRT => in_a_bed(tile, list),
        Shape::Solid => part("ground", UNSHADED, 0),
        Shape::Empty => {
            let mut water = in_a_bed(tile, list);
            water.pixels_mut().for_each(|pixel| pixel[3] = WATER_ALPHA);
            water
        }
        Shape::Half(_) | Shape::Slope(_) | Shape::Ramp(_) => {
            let mut ground = part("ground", UNSHADED, 0);
            for (x, y, pixel) in ground.enumerate_pixels_mut() {
                if !tile.shape.is_solid_at(IVec2::new(x as i32, y as i32), TILE) {
                    pixel.0 = [0; 4];
                }
            }
            ground
        }
    }
}

/// Water and dirt have no plain tile, so they are cut from the second row of a small bed.
fn in_a_bed(tile: Tile, list: &mut DrawList) -> RgbaImage {
    let mut tiles = TileMap::new(5, 5, TILE as u32);
    tiles
        .cells_in(tiles.bounds())
        .filter(|cell| cell.row > 0)
        .for_each(|cell| tiles.set(cell, tile));
    let scenery = Scenery::new(
        &Theme::built_in(About::THEMES[0]),
        &tiles,
        &[tiles.bounds()],
        &mut list.sheets,
    );
    list.begin(IVec2::splat(2 * TILE), Colour::BLACK);
    scenery.draw(list, Ticks::ZERO);
    if tile.material == DIRT {
        scenery.draw_dirt(list, &Terrain::solid(tiles.bounds().w, tiles.bounds().h));
    }
    list.to_image()
}

fn cropped(image: &RgbaImage, Rect { x, y, w, h }: Rect) -> RgbaImage {
    imageops::crop_imm(image, x as u32, y as u32, w as u32, h as u32).to_image()
}

pub(crate) fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageOutputFormat::Png).expect("writing to memory does not fail");
    bytes.into_inner()
}
