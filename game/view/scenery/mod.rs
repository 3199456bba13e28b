//! Dresses a level's plain tiles in a theme: sky, ground, grass, ledges, water and props.
//!
//! Each frame is worked out from the cells in view, so a large level costs no more to draw than a
//! small one. `docs/themes.md` gives the rules and the sheets that a theme has.

mod autotiled;
mod cell_mask;
mod depth;
mod dirt;
mod ledges;
mod masked_parallax;
mod parallax;
mod props;
mod skyline;
mod tables;
#[cfg(test)]
mod tests;
mod theme;
mod turf;
mod variants;
mod visible_tiles;
mod water;

use std::cell::RefCell;

use bb_engine::draw::{Colour, Depth, DrawList, TerrainArt};
use bb_engine::geom::Rect;
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::terrain::Terrain;
use bb_engine::tiles::TileMap;
use bb_engine::time::Ticks;

use self::autotiled::Autotiled;
use self::ledges::LedgesAndLadders;
use self::masked_parallax::MaskedParallax;
use self::parallax::Parallax;
use self::props::Props;
use self::skyline::Skyline;
use self::tables::THEMES;
use self::turf::Turf;
use self::variants::ThemeSheets;
use self::visible_tiles::VisibleTiles;
use self::water::Water;

/// The sky and the parallax layers.
pub(crate) const BACKDROP: Depth = Depth(-60);
/// The wall behind caves and pits.
const BACK_WALL: Depth = Depth(-50);
/// The wall that shows where dirt has been dug away.
const DUG: Depth = Depth(-35);
/// Trees, flowers, roots and the like, and the body of water.
const PROPS: Depth = Depth(-40);
/// Ground, dirt, ledges and ladders.
pub(crate) const GROUND: Depth = Depth(-20);
/// Grass, and what is buried in the ground. This is the nearest scenery behind the sprites.
const TURF: Depth = Depth(-10);
/// Blades of grass in front of the sprites.
const TUFTS: Depth = Depth(110);
/// The tint and the surface of water, in front of the sprites.
pub(crate) const WATER: Depth = Depth(150);

/// One level's scenery. Sprites belong at depths 0 to 99.
///
/// ```
/// use bb_engine::{draw::{Colour, DrawList}, files::Folder, geom::ivec2, time::Ticks};
/// use bb_engine::{sheets::AnimationOptimizer, tiles::{Tile, TileMap}};
/// use hbf::view::scenery::Scenery;
///
/// let tiles = TileMap::from_text("..==..\n./##~#\n######", 16, |c, _| Tile::from_char(c))?;
/// let sheets = AnimationOptimizer::new(Folder("assets".into()), "sheets");
/// let mut list = DrawList::new(ivec2(480, 270), sheets)?;
/// let scenery = Scenery::new("meadow", &tiles, &[], &mut list.sheets);
/// list.begin(ivec2(-192, -111), Colour::BLACK);
/// scenery.draw(&mut list, Ticks(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Scenery {
    tiles: TileMap,
    skyline: Skyline,
    parallax: Parallax,
    ground: Autotiled,
    dirt: Autotiled,
    /// A cache of painted chunks, which drawing keeps up to date.
    dirt_art: RefCell<TerrainArt>,
    wall: Autotiled,
    gloom: Colour,
    hall: Option<MaskedParallax>,
    turf: Option<Turf>,
    ledges: LedgesAndLadders,
    water: Water,
    props: Props,
}

impl Scenery {
    /// Scenery for a map of 16 px tiles. No prop is put in a cell that a `taken` box overlaps.
    ///
    /// A name that is not a theme's gives the default. No sheet is decoded yet.
    pub fn new(
        theme_name: &str,
        tiles: &TileMap,
        taken: &[Rect],
        sheets: &mut AnimationOptimizer,
    ) -> Self {
        let named = THEMES.iter().find(|theme| bb_engine::names::same(theme.name, theme_name));
        let theme = named.unwrap_or(&THEMES[0]);
        let art = &mut ThemeSheets { theme: theme.name, sheets };
        let skyline = match (&theme.hall, theme.layers) {
            (None, _) => Skyline::of(tiles),
            (Some(_), []) => Skyline::of(tiles).buried(),
            (Some(_), _) => Skyline::of(tiles).lidded(tiles),
        };
        let mut masked = |interior| MaskedParallax::new(interior, tiles.bounds(), art);
        let (hall, deep) = (theme.hall.as_ref().map(&mut masked), theme.deep.as_ref().map(masked));
        Self {
            tiles: tiles.clone(),
            parallax: Parallax::new(theme, skyline.usual_ground(), art),
            skyline,
            ground: Autotiled::new("ground", art),
            dirt: Autotiled::new("dirt", art),
            dirt_art: dirt::art(art.picture("dirt", "full--0000"), theme.gloom, tiles.clone())
                .into(),
            wall: Autotiled::new("wall", art),
            gloom: theme.gloom,
            hall,
            turf: theme.grassy.then(|| Turf::new(art)),
            ledges: LedgesAndLadders::new(art),
            water: Water::new(deep, art),
            props: Props::new(theme, tiles, taken, art),
        }
    }

    /// Covers the list's whole view, which may be any size. `time` moves clouds, grass and water.
    pub fn draw(&self, list: &mut DrawList, time: Ticks) {
        let land = VisibleTiles::new(&self.tiles, &self.skyline, list.view());
        self.parallax.draw(list, self.tiles.bounds(), time);
        if let Some(hall) = &self.hall {
            hall.draw(&mut list.world(BACKDROP), land, |cell| land.is_well_indoors(cell), time);
        }
        self.wall.draw_wall(&mut list.world(BACK_WALL), land, self.gloom, self.hall.is_some());
        self.water.draw(list, land, time);
        self.ledges.draw(&mut list.world(GROUND), land);
        self.dirt.draw_dug(&mut list.world(DUG), land, self.gloom);
        self.ground.draw_ground(&mut list.world(GROUND), land);
        self.props.draw(list, land, time);
        if let Some(turf) = &self.turf {
            turf.draw(&mut list.world(TURF), land);
        }
    }

    /// Draws the dirt that is left, over the wall that [`Self::draw`] puts wherever there was any.
    pub(crate) fn draw_dirt(&self, list: &mut DrawList, dirt: &Terrain) {
        list.world(GROUND).terrain(dirt, &mut self.dirt_art.borrow_mut());
    }
}
