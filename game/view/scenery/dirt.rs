//! Dirt as it is now, with a lit rim wherever it meets the air.

use std::collections::HashMap;
use std::sync::Arc;

use bb_engine::draw::{Colour, DirtPixel, Picture, RgbaImage, TerrainArt};
use bb_engine::geom::{Cell, Dir, IVec2};
use bb_engine::tiles::TileMap;

use crate::level::is_rock;
use crate::rules::TILE;

/// How far a pixel looks for the air, in pixels.
const REACH: i32 = 6;
const SUN: Colour = Colour::hex(0xfffbef);

/// The cells of dirt that have their author's picture, each one tile in size.
pub(crate) type OwnDirt = HashMap<Cell, Arc<RgbaImage>>;

/// Dirt cut from `pattern`, and shaded toward `gloom`. `tiles` are the level's as they were painted.
pub(crate) fn art(pattern: Picture, gloom: Colour, tiles: TileMap, own: OwnDirt) -> TerrainArt {
    let paint = move |dirt: DirtPixel| {
        if let Some(picture) = (!own.is_empty()).then(|| own.get(&tiles.cell_at(dirt.at))).flatten()
        {
            let at = dirt.at.rem_euclid(IVec2::splat(TILE)).as_uvec2();
            return picture[(at.x, at.y)].0.into();
        }
        if dirt.least_depth() == REACH { dirt.texel } else { rim(dirt, gloom, &tiles) }
    };
    TerrainArt::new(REACH, paint).with_texture(pattern)
}

/// The colour of dirt that is within reach of something else.
#[inline(never)]
fn rim(dirt: DirtPixel, gloom: Colour, tiles: &TileMap) -> Colour {
    let [up, left, down, right] =
        [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(|dir| depth(dirt, dir, tiles));
    match (up, left, down, right) {
        _ if up.min(left).min(down).min(right) == 0 => dirt.texel.mixed(gloom, 0.85),
        (1, ..) => dirt.texel.mixed(SUN, 0.6),
        (2, ..) | (_, 1, ..) => dirt.texel.mixed(SUN, 0.3),
        (_, _, ..=2, _) | (.., 1) => dirt.texel.mixed(gloom, 0.45),
        (_, _, ..=4, _) | (.., 2) => dirt.texel.mixed(gloom, 0.22),
        // Ground has an outline of its own, so against it dirt has only a soft shadow.
        _ if dirt.least_depth() < 2 => dirt.texel.mixed(gloom, 0.22),
        _ => dirt.texel,
    }
}

/// The pixels to the air along `dir`. Ground and the map's edge are not air.
fn depth(dirt: DirtPixel, dir: Dir, tiles: &TileMap) -> i32 {
    let depth = dirt.depth(dir);
    let beyond = dirt.at + dir.vec() * (depth + 1);
    let is_air = || tiles.bounds().contains(beyond) && !is_rock(tiles, beyond);
    if depth < REACH && is_air() { depth } else { REACH }
}
