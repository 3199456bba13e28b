//! Putting a thing where, and the way round that, Tiled shows its picture.

use bb_engine::prelude::*;
use bb_engine::tiled::{self, TileDef};

use crate::rules::{Given, Placing, TILE, Thing};

/// The property of a tile that gives the pixels by which its picture reaches below its thing's feet.
pub const OVERHANG: &str = "overhang";

/// The size of a tile's picture in a map that has been scaled. There the game's own pictures are
/// smaller than a cell, and stand for all of one, which is `least`. So does a value with no picture.
pub(crate) fn size(tile: &TileDef, scale: Vec2, least: Vec2) -> IVec2 {
    let size = tile.picture.region.size().as_vec2() * scale;
    let is_as_drawn = scale == Vec2::ONE && tile.has_picture();
    if is_as_drawn { size } else { size.max(least) }.round().as_ivec2()
}

/// Turns a thing as its picture is turned, and narrows its area from the picture's box to its cell.
/// `natural` is the picture's [`size`], and `pointing` says where a direction in the tileset points
/// in the map.
pub(crate) fn follow(
    thing: &mut Thing,
    tile: &TileDef,
    natural: IVec2,
    pointing: impl Fn(Dir) -> Dir,
) {
    if thing.kind.placing == Placing::Fills {
        // A zone's picture is an arrow.
        return thing.turn_direction(pointing);
    }
    turn(thing, &pointing);
    let (picture, feet) = (thing.area, pointing(Dir::Down));
    let (size, rows) = (picture.turned(feet.quarters()).size(), tile.picture.region.h);
    let overhang = match tile.properties.value(OVERHANG) {
        Some(&tiled::Value::Int(pixels)) => {
            pixels.clamp(0, rows.into()) * i64::from(size.y) / i64::from(rows.max(1))
        }
        _ => 0,
    };
    thing.area = picture.edge(feet.opposite(), size.y - overhang as i32);
    if thing.kind.placing == Placing::Stands || size.x == natural.x {
        thing.area = thing.area.stand(IVec2::splat(TILE), thing.sprite().down());
    } else if size.x < TILE + TILE / 2 {
        // A thing of one tile would spread to its `width`, if it has one, and outgrow its picture.
        _ = thing.set("width", &Given::Number(1.0));
    }
}

/// Flips and turns apply on top of the properties, so a hanging spike that is flipped stands.
pub(crate) fn turn(thing: &mut Thing, pointing: impl Fn(Dir) -> Dir) {
    let sprite = thing.sprite();
    let (down, ahead) = (pointing(sprite.down()), pointing(sprite.ahead()));
    if (down, ahead) != (sprite.down(), sprite.ahead()) {
        thing.orient(down, ahead);
    }
}
