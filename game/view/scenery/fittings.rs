//! Ledges and ladders.

use bb_engine::draw::{Flips, Pen, Picture};
use bb_engine::geom::{Cell, Dir};
use bb_engine::tiles::Shape;

use super::land::{Land, corner};
use super::variants::{Variants, Wardrobe, luck};

/// The art of ledges and ladders.
pub struct Fittings {
    /// With no free end, a free left end, a free right end, and both.
    planks: [Variants; 4],
    bracket: Picture,
    ladder: Variants,
    ladder_top: Variants,
}

impl Fittings {
    pub fn new(wardrobe: &mut Wardrobe) -> Self {
        Self {
            planks: ["middle", "left", "right", "single"]
                .map(|tag| wardrobe.variants("ledge", tag)),
            bracket: wardrobe.picture("ledge", "bracket"),
            ladder: wardrobe.variants("ladder", "middle"),
            ladder_top: wardrobe.variants("ladder", "top"),
        }
    }

    pub fn draw(&self, pen: &mut Pen, land: Land) {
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

    fn ledge(&self, pen: &mut Pen, land: Land, cell: Cell, face: Dir) {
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
