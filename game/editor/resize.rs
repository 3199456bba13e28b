//! Growing and cutting a level at its edges.

use bb_engine::prelude::*;

use super::cells::{area_of, cell_at, open_near, within};
use super::document::is_hero;
use super::selection::Selection;
use super::things::Transform;
use super::{Document, Editor};
use crate::rules::TILE;

/// The fewest cells that a side is cut to.
const LEAST: i32 = 4;

/// The bounds of a level with an edge moved out by some cells, or in, as far as it can be.
pub(super) fn bounds_with(tiles: &TileMap, edge: Dir, cells: i32) -> Rect {
    let length = if edge.is_horizontal() { tiles.cols() } else { tiles.rows() };
    let (bounds, cells) = (tiles.bounds(), cells.max(LEAST.min(length) - length));
    let wanted = bounds.union(bounds.beside(edge, cells.max(0) * TILE));
    let wanted = wanted.edge(edge.opposite(), (length + cells) * TILE);
    let fits = TileMap::fits((wanted.w / TILE) as u64, (wanted.h / TILE) as u64, TILE as u32);
    if fits { wanted } else { bounds }
}

/// Makes the level these pixels of the old one. Ground and water go on as they met the old edge.
fn resize(document: &mut Document, bounds: Rect) {
    let (old, first) = (&document.tiles, cell_at(bounds.min()));
    let (first, size) = (ivec2(first.col, first.row), bounds.size() / TILE);
    let mut tiles = TileMap::new(size.x as u32, size.y as u32, TILE as u32);
    for cell in tiles.cells_in(tiles.bounds()) {
        let (there, near) = (cell.offset(first), within(cell.offset(first), old));
        let tile = old.get(near);
        let goes_on = there == near || matches!(tile.shape, Shape::Solid | Shape::Empty);
        tiles.set(cell, if goes_on { tile } else { Tile { water: tile.water, ..Tile::EMPTY } });
    }
    document
        .things
        .retain(|thing| is_hero(thing) || thing.area.grown(1).overlaps(bounds.grown(-1)));
    document.things.iter_mut().for_each(|thing| Transform::Shift(-bounds.min()).thing(thing));
    let place = document.hero();
    let hero = &mut document.things[place].area;
    if !tiles.bounds().contains(hero.centre()) {
        let cell = within(cell_at(hero.centre()), &tiles);
        *hero = area_of(open_near(cell, &tiles).unwrap_or(cell));
    }
    document.tiles = tiles.with_walls(&[Dir::Left, Dir::Right]);
    document.shift -= first;
}

impl Editor {
    /// Gives the level new bounds, and keeps all that is placed in it where it seems to be.
    pub(super) fn resize(&mut self, bounds: Rect) {
        let shift = self.document().shift;
        resize(self.edits.edit(), bounds);
        self.selection = Selection::default();
        self.follow_shift(shift);
        self.say(format!("The level is {} × {} cells.", bounds.w / TILE, bounds.h / TILE));
    }

    /// Takes in that the level's corner may have moved, since its shift was `before`.
    pub(super) fn follow_shift(&mut self, before: IVec2) {
        let by = (self.document().shift - before) * TILE;
        if by != IVec2::ZERO {
            let corner = self.camera.to_world(IVec2::ZERO);
            self.camera.put(corner + by, IVec2::ZERO);
            (self.reach, self.trail) = Default::default();
            self.review.forget();
        }
    }
}
