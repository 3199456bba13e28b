//! Ground from one small picture that an author can draw: an island, four slopes and the inner corners.

use bb_engine::draw::{Colour, Pen, Picture, RgbaImage};
use bb_engine::geom::{Cell, Dir, IVec2, Rect, ivec2};
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::tiles::{Corner, Shape};

use super::depth::{CORNERS, each_depth};
use super::variants::luck;
use super::visible_tiles::{VisibleTiles, corner};
use crate::rules::TILE;

/// The size of a template in tiles. Its variants lie one under another.
const TILES: IVec2 = ivec2(5, 3);
/// The tiles whose quarters fill an inner corner: at a step, and at the foot of a slope.
const STEP: IVec2 = ivec2(3, 2);
const FOOT: IVec2 = ivec2(4, 2);
/// The shade begins this many tiles from the air, and deepens in this many bands.
const SHADE_START: f32 = 0.7;
const BANDS: f32 = 4.0;
/// Where each pixel of a 2 x 2 check changes from one band to the next.
const DITHER: [f32; 4] = [0.35, 0.65, 0.65, 0.35];

pub(super) struct Template {
    picture: Picture,
    /// A tile for each four depths, in a square of 16.
    shades: Option<Picture>,
}

impl Template {
    /// Nothing, for a picture of another size.
    pub(super) fn of(
        picture: Picture,
        deepest: Colour,
        sheets: &mut AnimationOptimizer,
    ) -> Option<Self> {
        let (size, one) = (picture.size(), TILES * TILE);
        (size.x == one.x && size.y > 0 && size.y % one.y == 0)
            .then(|| Self { picture, shades: sheets.add_image("shade", shades(deepest)).ok() })
    }

    pub(super) fn draw(&self, pen: &mut Pen, land: VisibleTiles) {
        let whole = Rect::new(0, 0, TILE, TILE);
        each_depth(
            land.span(0),
            |cell| land.ground(cell),
            |cell, depths| {
                let variants = (self.picture.size().y / (TILES.y * TILE)) as u32;
                let variant = ivec2(0, (luck(cell, 0) % variants) as i32 * TILES.y);
                let mut put = |tile: IVec2, area: Rect| {
                    let part = self.picture.part(area.moved((tile + variant) * TILE));
                    pen.picture(part, corner(cell) + area.min());
                };
                match land.ground(cell) {
                    Shape::Empty => return,
                    Shape::Slope(solid) => put(slope(solid), whole),
                    Shape::Solid => {
                        for ((right, down, sides), depth) in CORNERS.into_iter().zip(depths) {
                            let at = ivec2(right as i32, down as i32) * TILE / 2;
                            let area = Rect::new(at.x, at.y, TILE / 2, TILE / 2);
                            put(quarter(land, cell, sides, depth), area);
                        }
                    }
                    other => other.strips(whole).for_each(|strip| put(IVec2::ONE, strip)),
                }
                if let Some(shades) = self.shades.filter(|_| depths.iter().any(|&it| it > 0)) {
                    let at = ivec2(
                        i32::from(depths[0] * 4 + depths[1]),
                        i32::from(depths[2] * 4 + depths[3]),
                    );
                    let shade = shades.part(whole.moved(at * TILE));
                    for strip in land.ground(cell).strips(whole) {
                        pen.picture(shade.part(strip), corner(cell) + strip.min());
                    }
                }
            },
        );
    }
}

/// The four slopes make a diamond.
fn slope(solid: Corner) -> IVec2 {
    match solid {
        Corner::BottomRight => ivec2(3, 0),
        Corner::BottomLeft => ivec2(4, 0),
        Corner::TopRight => ivec2(3, 1),
        Corner::TopLeft => ivec2(4, 1),
    }
}

/// The tile that gives a cell its quarter between two sides, whose corner is this deep.
fn quarter(land: VisibleTiles, cell: Cell, sides: [Dir; 2], depth: u8) -> IVec2 {
    let open =
        sides.into_iter().filter(|&side| !land.ground(cell.step(side)).covers(side.opposite()));
    let outward: IVec2 = open.map(Dir::vec).sum();
    let near = [cell.step(sides[0]), cell.step(sides[1])];
    match (outward, depth) {
        (IVec2::ZERO, 0) if near.iter().any(|&cell| land.ground(cell).is_slope()) => FOOT,
        (IVec2::ZERO, 0) => STEP,
        _ => IVec2::ONE + outward,
    }
}

fn shades(deepest: Colour) -> RgbaImage {
    let side = TILE as u32;
    RgbaImage::from_fn(16 * side, 16 * side, |x, y| {
        let (col, row) = (x / side, y / side);
        let [a, b, c, d] = [col / 4, col % 4, row / 4, row % 4].map(|depth| depth as f32);
        let [across, down] = [x, y].map(|at| ((at % side) as f32 + 0.5) / side as f32);
        let (top, bottom) = (a + (b - a) * across, d + (c - d) * across);
        let share = (top + (bottom - top) * down - SHADE_START) / (3.0 - SHADE_START);
        let band = (share * BANDS + DITHER[(y % 2 * 2 + x % 2) as usize]).floor();
        <[u8; 4]>::from(deepest.faded(band / BANDS)).into()
    })
}
