//! Which cells stop light.

use super::{CELL, Light, cell_of};
use crate::geom::{IVec2, Rect};
use crate::terrain::Fill;
use crate::tiles::Shape;
use crate::world::Space;

/// The solid cells in and round the view. What lies beyond the map is open.
#[derive(Default)]
pub(super) struct Walls {
    cells: Rect,
    solid: Vec<bool>,
}

impl Walls {
    /// Reads the cells in view, and those between them and each light.
    pub(crate) fn read(
        &mut self,
        space: Space<'_>,
        in_view: Rect,
        lights: impl Iterator<Item = IVec2>,
    ) {
        self.cells = lights.fold(in_view, |all, at| all.union(Rect::new(at.x, at.y, 1, 1)));
        let most = in_view.grown(Light::MOST_RADIUS / CELL);
        self.solid.clear();
        self.solid.reserve(most.w as usize * most.h as usize);
        self.solid.resize(self.cells.w as usize * self.cells.h as usize, false);

        let area = Rect::between(self.cells.min() * CELL, self.cells.max() * CELL);
        for cell in space.tiles.cells_in(area) {
            let (shape, tile) = (space.tiles.get(cell).shape, space.tiles.cell_rect(cell));
            match shape {
                Shape::Empty => {}
                Shape::Solid => self.fill(tile),
                _ => shape.strips(tile).for_each(|strip| self.fill(strip)),
            }
        }
        space.terrain.visit(area, |square, fill| {
            if fill == Fill::Solid {
                self.fill(square);
            }
        });
    }

    /// Whether each of `count` cells is solid, from `first` to the right.
    pub(crate) fn row(&self, first: IVec2, count: usize) -> &[bool] {
        &self.solid[self.index(first)..][..count]
    }

    fn index(&self, cell: IVec2) -> usize {
        let at = cell - self.cells.min();
        at.y as usize * self.cells.w as usize + at.x as usize
    }

    /// Marks the cells whose last pixel is among these.
    pub(super) fn fill(&mut self, pixels: Rect) {
        let cells = Rect::between(cell_of(pixels.min()), cell_of(pixels.max()));
        let Some(cells) = cells.intersection(self.cells) else { return };
        for y in cells.y..cells.bottom() {
            let start = self.index(IVec2::new(cells.x, y));
            self.solid[start..][..cells.w as usize].fill(true);
        }
    }
}
