//! Ledges and ladders.

use bb_engine::draw::{Flips, Pen, Picture};
use bb_engine::geom::{Cell, Dir};
use bb_engine::tiles::Shape;

use super::variants::{ThemeSheets, Variants, luck};
use super::visible_tiles::{VisibleTiles, corner};

/// The art of ledges and ladders.
pub(crate) struct LedgesAndLadders {
    /// With no free end, a free left end, a free right end, and both.
    planks: [Variants; 4],
    bracket: Picture,
    ladder: Variants,
    ladder_top: Variants,
}

impl LedgesAndLadders {
    pub(crate) fn new(art: &mut ThemeSheets) -> Self {
        Self {
            planks: ["middle", "left", "right", "single"].map(|tag| art.variants("ledge", tag)),
            bracket: art.picture("ledge", "bracket"),
            ladder: art.variants("ladder", "middle"),
            ladder_top: art.variants("ladder", "top"),
        }
    }

    pub(crate) fn draw(&self, pen: &mut Pen, land: VisibleTiles) {
        for cell in land.cells(1) {
            match land.tile(cell).shape {
                Shape::OneWay(face) => self.ledge(pen, land, cell, face),
                Shape::Ladder => {
                    let goes_on = land.tile(cell.step(Dir::Up)).shape == Shape::Ladder
                        || land.is_shut(cell, Dir::Up);
                    let art = if goes_on { &self.ladder } else { &self.ladder_top };
                    pen.picture(art.pick(luck(cell, 0)), corner(cell));
                }
                _ => {}
            }
        }
    }

    fn ledge(&self, pen: &mut Pen, land: VisibleTiles, cell: Cell, face: Dir) {
        let down = face.opposite();
        let turn = Flips::turned(down.quarters());
        let mut free_ends = 0;
        for (bit, end) in [(1, Dir::Left), (2, Dir::Right)] {
            let side = down.dir_to_screen(end);
            if land.is_shut(cell, side) {
                let mirror = Flips { horizontal: end == Dir::Right, ..Flips::NONE };
                pen.picture(self.bracket.flipped(mirror.then(turn)), corner(cell));
            } else if land.tile(cell.step(side)).shape != Shape::OneWay(face) {
                free_ends |= bit;
            }
        }
        pen.picture(self.planks[free_ends].pick(luck(cell, 0)).flipped(turn), corner(cell));
    }
}
