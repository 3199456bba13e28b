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
mod template;
#[cfg(test)]
mod tests;
mod turf;
mod variants;
mod visible_tiles;
mod water;

use std::cell::RefCell;

use bb_engine::draw::{Colour, Depth, DrawList, Picture, TerrainArt};
use bb_engine::geom::{Cell, Rect};
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::terrain::Terrain;
use bb_engine::tiles::{Tile, TileMap};
use bb_engine::time::Ticks;

use self::autotiled::Autotiled;
use self::cell_mask::CellMask;
pub(crate) use self::dirt::OwnDirt;
use self::ledges::LedgesAndLadders;
use self::masked_parallax::MaskedParallax;
use self::parallax::Parallax;
use self::props::Props;
use self::skyline::{Cover, Skyline};
use self::turf::Turf;
use self::variants::ThemeSheets;
use self::visible_tiles::VisibleTiles;
use self::water::Water;
use crate::level::Theme;

/// The sky and the parallax layers.
pub(crate) const BACKDROP: Depth = Depth(-60);
/// The wall behind caves and pits.
const BACK_WALL: Depth = Depth(-50);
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
/// use hbf::{level::Theme, view::scenery::Scenery};
///
/// let tiles = TileMap::from_text("..==..\n./##~#\n######", 16, |c, _| Tile::from_char(c))?;
/// let sheets = AnimationOptimizer::new(Folder("assets".into()), "sheets");
/// let mut list = DrawList::new(ivec2(480, 270), sheets)?;
/// let scenery = Scenery::new(&Theme::built_in("meadow"), &tiles, &[], &mut list.sheets);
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
    dirt_pattern: Picture,
    own_dirt: OwnDirt,
    /// A cache of painted chunks, which drawing makes and keeps up to date.
    dirt_art: RefCell<Option<TerrainArt>>,
    /// Whether tiles have changed since that was made.
    is_dirt_stale: std::cell::Cell<bool>,
    /// A bare theme has none.
    wall: Option<Autotiled>,
    /// The height of the ground that the backdrop is set against, where the author draws that ground.
    own_ground: Option<i32>,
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
    /// No sheet is decoded yet.
    pub fn new(
        theme: &Theme,
        tiles: &TileMap,
        taken: &[Rect],
        sheets: &mut AnimationOptimizer,
    ) -> Self {
        let art = &mut ThemeSheets { theme, sheets };
        let cover = match (&theme.hall, &theme.layers[..]) {
            (None, _) => Cover::Sky,
            (Some(_), []) => Cover::Rock,
            (Some(_), _) => Cover::Lid,
        };
        let mut masked = |interior| MaskedParallax::new(interior, tiles.bounds(), art);
        let (hall, deep) = (theme.hall.as_ref().map(&mut masked), theme.deep.as_ref().map(masked));
        Self {
            tiles: tiles.clone(),
            parallax: Parallax::new(theme, art),
            skyline: Skyline::of(tiles, cover),
            ground: Autotiled::new("ground", art),
            dirt: Autotiled::new("dirt", art),
            dirt_pattern: art.picture("dirt", "full--0000"),
            own_dirt: OwnDirt::new(),
            dirt_art: RefCell::default(),
            is_dirt_stale: false.into(),
            wall: (!theme.bare).then(|| Autotiled::new("wall", art)),
            own_ground: None,
            gloom: theme.gloom,
            hall,
            turf: theme.grassy.then(|| Turf::new(art)),
            ledges: LedgesAndLadders::new(art),
            water: Water::new(deep, art),
            props: Props::new(theme, tiles, taken, art),
        }
    }

    /// Changes some cells. It costs little more for a large map than for a small one, but give it
    /// all of a frame's changes at once.
    pub fn set_tiles(&mut self, changes: impl IntoIterator<Item = (Cell, Tile)>) {
        let mut changed = Vec::new();
        for (cell, tile) in changes {
            self.tiles.set(cell, tile);
            changed.push(cell);
        }
        if !changed.is_empty() {
            self.skyline.update(&self.tiles, &changed);
            self.is_dirt_stale.set(true);
        }
    }

    /// Changes the boxes that props keep out of.
    pub fn set_taken(&mut self, taken: &[Rect]) {
        self.props.taken = CellMask::under(taken, &self.tiles);
    }

    /// Makes way for the terrain that an author draws. `played` has that as well as its own tiles.
    pub(crate) fn share_with(&mut self, played: &TileMap, own_dirt: OwnDirt) {
        let mut is_shared = false;
        for cell in played.cells_in(played.bounds()) {
            if played.get(cell) != self.tiles.get(cell) {
                self.props.taken.set(cell, true);
                is_shared = true;
            }
        }
        self.own_ground = is_shared.then(|| Skyline::of(played, Cover::Sky).usual_ground());
        self.own_dirt = own_dirt;
    }

    /// Covers the list's whole view, which may be any size. `time` moves clouds, grass and water.
    pub fn draw(&self, list: &mut DrawList, time: Ticks) {
        let land = VisibleTiles::new(&self.tiles, &self.skyline, list.view());
        let ground = self.own_ground.unwrap_or(self.skyline.usual_ground());
        self.parallax.draw(list, self.tiles.bounds(), ground, time);
        if let Some(hall) = &self.hall {
            hall.draw(&mut list.world(BACKDROP), land, |cell| land.is_well_indoors(cell), time);
        }
        if let Some(wall) = &self.wall {
            wall.draw_wall(&mut list.world(BACK_WALL), land, self.gloom, self.hall.is_some());
        }
        self.water.draw(list, land, time);
        self.ledges.draw(&mut list.world(GROUND), land);
        self.ground.draw_ground(&mut list.world(GROUND), land);
        self.props.draw(list, land, time);
        if let Some(turf) = &self.turf {
            turf.draw(&mut list.world(TURF), land);
        }
    }

    /// Draws the dirt that is left. What is dug away leaves no trace, which could be taken for solid.
    pub(crate) fn draw_dirt(&self, list: &mut DrawList, dirt: &Terrain) {
        let mut art = self.dirt_art.borrow_mut();
        if let Some(mut stale) = art.take_if(|_| self.is_dirt_stale.take()) {
            stale.release(&mut list.sheets);
        }
        let art = art.get_or_insert_with(|| {
            dirt::art(self.dirt_pattern, self.gloom, self.tiles.clone(), self.own_dirt.clone())
        });
        list.world(GROUND).terrain(dirt, art);
    }

    /// Draws all the dirt of its tiles, for a level that is not being played.
    pub fn draw_undug_dirt(&self, list: &mut DrawList) {
        let land = VisibleTiles::new(&self.tiles, &self.skyline, list.view());
        self.dirt.draw_undug(&mut list.world(GROUND), land);
    }
}
