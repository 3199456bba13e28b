//! Water: a body behind the sprites, and a tint and a moving surface in front of them.

use bb_engine::draw::{DrawList, Flips, Pose};
use bb_engine::sheets::Animation;
use bb_engine::tiles::{Corner, Shape};
use bb_engine::time::Ticks;

use super::autotiled::Autotiled;
use super::masked_parallax::MaskedParallax;
use super::variants::{ThemeSheets, luck};
use super::visible_tiles::{VisibleTiles, corner};
use super::{PROPS, WATER};

/// How much of the water's colour lies over what is in it.
const TINT: f32 = 0.25;
/// One cell in this many glints.
const GLINT_RARITY: u32 = 3;

/// The art of water.
pub(crate) struct Water {
    /// For a whole cell and for a slope's.
    body: [Animation; 2],
    surface: [Animation; 2],
    crest: Animation,
    glint: Animation,
    pool: Autotiled,
    deep: Option<MaskedParallax>,
}

impl Water {
    pub(crate) fn new(deep: Option<MaskedParallax>, art: &mut ThemeSheets) -> Self {
        let mut tag = |tag| art.animation("water", tag);
        Self {
            body: ["body", "body-slope"].map(&mut tag),
            surface: ["surface", "surface-slope"].map(&mut tag),
            crest: tag("crest"),
            glint: tag("glint"),
            pool: Autotiled::new("pool", art),
            deep,
        }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, land: VisibleTiles, time: Ticks) {
        self.pool.draw_pool(&mut list.world(PROPS), land);
        if let Some(deep) = &self.deep {
            let shows = |cell| land.is_wet(cell) && !land.has_surface(cell);
            deep.draw(&mut list.world(PROPS), land, shows, time);
        }
        for cell in land.cells(0).filter(|&cell| land.is_wet(cell)) {
            let (at, surface) = (corner(cell), land.has_surface(cell));
            let art = if surface { self.surface } else { self.body };
            let whole = list.sheets.play(art[0], time);
            let open_part = match land.tile(cell).shape {
                Shape::Slope(solid) => list.sheets.play(art[1], time).flipped(Flips {
                    horizontal: matches!(solid, Corner::BottomLeft | Corner::TopLeft),
                    vertical: matches!(solid, Corner::TopLeft | Corner::TopRight),
                    diagonal: false,
                }),
                _ => whole,
            };
            if surface {
                list.world(PROPS).picture(whole, at);
            }
            let (luck, mut front) = (luck(cell, 0), list.world(WATER));
            front.sprite(Pose::new(open_part, at).faded(TINT));
            if surface {
                let crest = front.sheets().play(self.crest, time);
                front.picture(crest, at);
            } else if open_part == whole && luck % GLINT_RARITY == 0 {
                let glint = front.sheets().play(self.glint, Ticks(time.0.wrapping_add(luck >> 16)));
                front.picture(glint, at);
            }
        }
    }
}
