//! The level shaded by what is safe, trapped and not reached.

use bb_engine::draw::{Colour, Depth, DrawList, Pen};
use bb_engine::prelude::*;
use bb_engine::search::traps;

use super::Finder;
use crate::view::lettering::{CENTRED, INK, TEXT};

const SHADES: Depth = Depth(500);
const NUMBERS: Depth = Depth(501);

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// The hero never came there.
    Unreached,
    /// He came there only on his way to a death, or to somewhere that was not judged.
    Reached,
    /// He can win from there.
    Safe,
    /// It is in a trap.
    Trapped,
    /// It is one or the other, by what he has done before.
    Mixed,
}

impl Shade {
    /// The wash of colour that shows it.
    pub fn colour(self) -> Colour {
        match self {
            Self::Unreached => INK.faded(0.55),
            Self::Reached => INK.faded(0.0),
            Self::Safe => Colour::hex(0x5cff8a).faded(0.38),
            Self::Trapped => Colour::hex(0xff3040).faded(0.65),
            Self::Mixed => Colour::hex(0xffb020).faded(0.65),
        }
    }

    /// Traps are also struck through, for those who cannot tell red from green.
    fn draw(self, area: Rect, pen: &mut Pen) {
        pen.rect(area, self.colour());
        let (near, far) = (area.min(), area.max() - 1);
        if matches!(self, Self::Trapped | Self::Mixed) {
            pen.line(ivec2(near.x, far.y), ivec2(far.x, near.y), INK);
        }
        if self == Self::Trapped {
            pen.line(near, far, INK);
        }
    }
}

impl Finder {
    /// What is known of each cell so far.
    pub fn shades(&self) -> Grid<Shade> {
        let mut shades = Grid::from_tiles(&self.level.tiles, |_| Shade::Unreached);
        for (IVec2 { x: col, y: row }, shade) in self.finder.shades() {
            let Some(cell) = shades.get_mut(Cell { col, row }) else { continue };
            *cell = match shade {
                traps::Shade::Reached => Shade::Reached,
                traps::Shade::Safe => Shade::Safe,
                traps::Shade::Trapped => Shade::Trapped,
                traps::Shade::Mixed => Shade::Mixed,
            };
        }
        shades
    }

    /// What draws the shades over the level, with each trap's number over its cell.
    pub fn marks(&self) -> impl Fn(&mut DrawList) + use<> {
        let (tiles, shades) = (self.level.tiles.clone(), self.shades());
        let traps = Vec::from_iter(self.traps().iter().map(|trap| tiles.cell_rect(trap.cell)));
        move |list| {
            let pen = &mut list.world(SHADES);
            for cell in tiles.cells_in(pen.view()) {
                shades[cell].draw(tiles.cell_rect(cell), pen);
            }
            let pen = &mut list.world(NUMBERS);
            for (number, area) in (1..).zip(&traps) {
                pen.circle(area.centre(), 9, Colour::WHITE);
                pen.circle(area.centre(), 7, INK);
                pen.text(number, area.centre() - ivec2(0, 4), CENTRED);
            }
        }
    }
}

/// Draws what the shades mean, along the top of the level.
pub fn draw_legend(list: &mut DrawList) {
    let pen = &mut list.world(NUMBERS);
    let entries = [
        (Shade::Safe, "safe", 44),
        (Shade::Trapped, "trapped", 62),
        (Shade::Mixed, "either", 54),
        (Shade::Unreached, "not reached", 84),
    ];
    pen.rect(Rect::new(0, 0, entries.iter().map(|entry| entry.2).sum(), 13), INK);
    let mut left = 2;
    for (shade, words, width) in entries {
        let swatch = Rect::new(left, 2, 9, 9);
        pen.rect(swatch, Colour::hex(0x9098a8));
        shade.draw(swatch, pen);
        pen.text(words, ivec2(left + 12, 2), TEXT);
        left += width;
    }
}
