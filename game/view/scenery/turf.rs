//! Grass on every floor of ground that is dry and uncovered.

use bb_engine::draw::Pen;
use bb_engine::geom::{Cell, Dir, Rect};
use bb_engine::tiles::Shape;

use super::variants::{ThemeSheets, Variants, luck};
use super::visible_tiles::{VisibleTiles, corner};
use crate::rules::TILE;

/// The art of the grass.
pub(crate) struct Turf {
    flat: Variants,
    /// For each slope, in the order of `Corner::ALL`.
    slopes: [Variants; 4],
    lips: [(Dir, Variants); 2],
}

/// Whether grass grows on the ground in a cell.
pub(crate) fn grows_on(land: VisibleTiles, cell: Cell) -> bool {
    match land.ground(cell) {
        shape if shape.covers(Dir::Up) => {
            !land.is_shut(cell, Dir::Up) && !land.tile(cell.step(Dir::Up)).water
        }
        shape => shape.covers(Dir::Down) && !land.tile(cell).water,
    }
}

impl Turf {
    pub(crate) fn new(art: &mut ThemeSheets) -> Self {
        let mut tag = |tag| art.variants("turf", tag);
        Self {
            flat: tag("flat"),
            slopes: ["rise", "fall", "eave-right", "eave-left"].map(&mut tag),
            lips: [(Dir::Left, tag("lip-left")), (Dir::Right, tag("lip-right"))],
        }
    }

    pub(crate) fn draw(&self, pen: &mut Pen, land: VisibleTiles) {
        for cell in land.cells(1).filter(|&cell| grows_on(land, cell)) {
            let (shape, luck) = (land.ground(cell), luck(cell, 0));
            let mut strip = match shape {
                Shape::Slope(solid) => self.slopes[solid as usize].pick(luck),
                Shape::Half(_) | Shape::Ramp(_) => continue,
                _ => self.flat.pick(luck),
            };
            if !land.ground(cell.step(Dir::Down)).covers(Dir::Up) {
                // The low end of a slope's grass would hang in the air.
                let anchor = strip.anchor();
                strip =
                    strip.part(Rect::new(0, 0, strip.size().x, anchor.y + TILE)).anchored(anchor);
            }
            pen.picture(strip, corner(cell));
            for (side, lips) in &self.lips {
                let ends = !land.is_shut(cell, *side) || land.is_wet(cell.step(*side));
                if shape.covers(*side) && ends {
                    pen.picture(lips.pick(luck), corner(cell));
                }
            }
        }
    }
}
