//! Scatters props by the luck of each cell, wherever they fit.

use bb_engine::draw::{Blend, DrawList, Pose};
use bb_engine::geom::{Cell, Dir, IVec2, Rect, ivec2};
use bb_engine::sheets::Animation;
use bb_engine::tiles::{Shape, Tile, TileMap};
use bb_engine::time::Ticks;

use super::cell_mask::CellMask;
use super::variants::{ThemeSheets, Variants, luck};
use super::visible_tiles::{VisibleTiles, cells_of, corner};
use super::{PROPS, TUFTS, TURF, turf};
use crate::level::theme::{Prop, Site, Theme};
use crate::rules::TILE;

/// Ticks by which a gust reaches each column later than the one before.
const GUST_LAG: u32 = 7;
/// The radii of a halo's rings in pixels, and how much light each adds.
const HALO: [i32; 3] = [26, 19, 12];
const HALO_STRENGTH: f32 = 0.06;

/// A theme's props, and the cells that they must keep out of.
pub(crate) struct Props {
    kinds: Vec<(Prop, Animation, Variants)>,
    pub taken: CellMask,
}

impl Props {
    pub(crate) fn new(
        theme: &Theme,
        tiles: &TileMap,
        taken: &[Rect],
        art: &mut ThemeSheets,
    ) -> Self {
        let art = |prop: &Prop| {
            let part = &prop.part;
            let tag = &prop.tag.clone().unwrap_or_else(|| art.first_tag(part));
            (prop.clone(), art.animation(part, tag), art.variants(part, tag))
        };
        Self { kinds: theme.props.iter().map(art).collect(), taken: CellMask::under(taken, tiles) }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, land: VisibleTiles, time: Ticks) {
        for (purpose, (prop, animation, variants)) in (1..).zip(&self.kinds) {
            let depth = match prop.site {
                Site::Tuft => TUFTS,
                Site::Buried { .. } => TURF,
                _ => PROPS,
            };
            for cell in self.places(prop, purpose, land) {
                let picture = if prop.moves {
                    let lag = (cell.col as u32).wrapping_mul(GUST_LAG);
                    list.sheets.play(*animation, Ticks(time.0.wrapping_sub(lag)))
                } else {
                    variants.pick(luck(cell, purpose) >> 8)
                };
                let at = corner(cell) + anchor(prop.site);
                if let Some((colour, height)) = prop.glow {
                    let mut pen = list.world(depth).blend(Blend::Add);
                    for radius in HALO {
                        pen.circle(at - ivec2(0, height), radius, colour.faded(HALO_STRENGTH));
                    }
                }
                let quarters =
                    if let Site::Face(side) = prop.site { side.opposite().quarters() } else { 0 };
                list.world(depth).sprite(Pose::new(picture, at).turned(quarters));
            }
        }
    }

    /// The cells of ground that bear a prop which may be in view.
    fn places(&self, prop: &Prop, purpose: u32, land: VisibleTiles) -> impl Iterator<Item = Cell> {
        let halo = if prop.glow.is_some() { HALO[0] / TILE + 1 } else { 0 };
        let span = land.span(prop.room.max_element() + halo);
        let plots = span.x.div_euclid(prop.plot)..=span.right().div_euclid(prop.plot);
        (span.y..span.bottom()).flat_map(move |row| {
            plots.clone().filter_map(move |plot| {
                let luck = luck(Cell { col: plot, row }, purpose);
                // The end of each plot stays bare, so that two of a kind are never side by side.
                let choices =
                    if prop.column.is_some() { 1 } else { (prop.plot - prop.room.x / 2).max(1) };
                let start = plot * prop.plot + prop.column.unwrap_or(0);
                let first = (luck >> 8) as i32 % choices;
                let tries = (0..choices.min(prop.room.y)).filter(|_| luck % 100 < prop.percent);
                tries
                    .map(|n| Cell { col: start + (first + n) % choices, row })
                    .find(|&cell| self.fits(prop, cell, land))
            })
        })
    }

    fn fits(&self, prop: &Prop, cell: Cell, land: VisibleTiles) -> bool {
        let is_rock = |cell| land.ground(cell) == Shape::Solid;
        if !is_rock(cell) {
            return false;
        }
        let strip = |width: i32, top: i32, height: i32| {
            cells_of(Rect::new(cell.col - width / 2, cell.row + top, width, height))
        };
        let filling = if prop.wet { Tile::WATER } else { Tile::EMPTY };
        let is_free = |cell| land.tile(cell) == filling && !self.taken.has(cell);
        let room = |top: i32| strip(prop.room.x, top, prop.room.y);
        let is_clear = |top: i32| room(top).all(is_free);
        let buried = |reach: i32| strip(2 * reach + 1, -reach, 2 * reach + 1).all(is_rock);
        let indoors = land.is_indoors(cell.step(Dir::Up));
        let stands = || {
            strip(prop.footing, 0, 1).all(|cell| is_rock(cell) && turf::grows_on(land, cell))
                && is_clear(-prop.room.y)
        };
        match prop.site {
            Site::Outdoors => !indoors && stands(),
            Site::Indoors => indoors && stands(),
            Site::Floor | Site::Tuft => stands(),
            Site::Ceiling => is_clear(1),
            Site::Face(side) => is_free(cell.step(side)),
            Site::Wall => {
                indoors
                    && stands()
                    && room(-prop.room.y)
                        .all(|cell| !land.is_breach(cell) && land.is_well_indoors(cell))
            }
            Site::Bed => {
                strip(prop.footing, 0, 1).all(is_rock)
                    && is_clear(-prop.room.y)
                    && !land.has_surface(cell.step(Dir::Up))
            }
            Site::Buried { deep: true } => buried(2),
            Site::Buried { deep: false } => buried(1) && !buried(2),
        }
    }
}

/// Where a prop's pivot goes, from the top left of the cell that bears it.
fn anchor(site: Site) -> IVec2 {
    match site {
        Site::Buried { .. } => IVec2::ZERO,
        Site::Ceiling => ivec2(TILE / 2, TILE),
        Site::Tuft => ivec2(TILE / 2, 0),
        Site::Face(side) => (IVec2::ONE + side.vec()) * TILE / 2,
        Site::Outdoors | Site::Indoors | Site::Wall | Site::Floor | Site::Bed => ivec2(TILE / 2, 1),
    }
}
