//! Ground, dirt, the back wall and pools: bodies whose tiles are chosen by their open sides and depth.

use std::collections::HashMap;

use bb_engine::draw::{Colour, Pen, Picture};
use bb_engine::geom::{Cell, Dir, IVec2, Rect};
use bb_engine::tiles::{Corner, Shape};
use bb_engine::time::Ticks;

use super::depth::each_depth;
use super::template::Template;
use super::variants::ThemeSheets;
use super::visible_tiles::{VisibleTiles, corner};
use crate::rules::TILE;

/// Pixels from the top of a cell down to where water is always there.
const WAVE_TROUGH: i32 = 2;
/// A pit goes dark over this many pixels, in bands of [`PIT_BAND`] pixels.
const PIT_FADE: f32 = 56.0;
const PIT_BAND: i32 = 4;
/// A tile's sides in the order of a tag's letters. Side `i` runs clockwise from corner `i`.
const SIDES: [(Dir, char); 4] =
    [(Dir::Up, 'u'), (Dir::Right, 'r'), (Dir::Down, 'd'), (Dir::Left, 'l')];
const SHAPES: [(Shape, &str); 5] = [
    (Shape::Solid, "full"),
    (Shape::Slope(Corner::TopLeft), "ul"),
    (Shape::Slope(Corner::TopRight), "ur"),
    (Shape::Slope(Corner::BottomRight), "dr"),
    (Shape::Slope(Corner::BottomLeft), "dl"),
];

/// All that decides how a tile looks, apart from its place in the pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece {
    shape: Shape,
    open: [bool; 4],
    depths: [u8; 4],
}

impl Piece {
    const PLAIN: Self = Self { shape: Shape::Solid, open: [false; 4], depths: [0; 4] };

    /// The piece in a cell of the body whose shapes are `shape_at`, at no depth.
    fn at(cell: Cell, shape_at: impl Fn(Cell) -> Shape) -> Option<Self> {
        let shape = Some(shape_at(cell)).filter(|&shape| shape != Shape::Empty)?;
        let joins =
            |side: Dir| shape.covers(side) && shape_at(cell.step(side)).covers(side.opposite());
        Some(Self { shape, open: SIDES.map(|(side, _)| !joins(side)), depths: [0; 4] })
    }

    /// Depth changes by at most one along a side, and is nothing along an open one.
    fn can_occur(self) -> bool {
        (0..4).all(|side| {
            let (from, to) = (self.depths[side], self.depths[(side + 1) % 4]);
            if self.open[side] { from + to == 0 } else { from.abs_diff(to) <= 1 }
        })
    }
}

/// The art of one body: for each piece, a patch of the pattern in which every tile is that piece.
pub(crate) struct Autotiled {
    patches: HashMap<Piece, Picture>,
    /// Stands in for a piece that the sheet lacks.
    plain: Picture,
    /// What ground is drawn with instead, if its sheet is one.
    template: Option<Template>,
}

impl Autotiled {
    pub(crate) fn new(part: &str, art: &mut ThemeSheets) -> Self {
        let sheet = art.sheet(part);
        let mut patches = HashMap::new();
        for (shape, name) in SHAPES {
            let pieces = (0..1_u32 << 12).map(|bits| Piece {
                shape,
                open: [8, 9, 10, 11].map(|bit| bits >> bit & 1 == 1),
                depths: [0, 2, 4, 6].map(|bit| (bits >> bit & 3) as u8),
            });
            for piece in pieces.filter(|piece| piece.can_occur()) {
                let open: String = (0..4).filter(|&i| piece.open[i]).map(|i| SIDES[i].1).collect();
                let [a, b, c, d] = piece.depths;
                let tag = art.sheets.find_animation(sheet, &format!("{name}-{open}-{a}{b}{c}{d}"));
                patches.extend(tag.map(|tag| (piece, art.sheets.play(tag, Ticks::ZERO))));
            }
        }
        let (plain, deepest) =
            (art.picture(part, "full--0000"), art.theme.gloom.faded(art.theme.shade));
        let is_untagged = part == "ground" && art.sheets.tags(sheet).next().is_none();
        let template = is_untagged.then(|| Template::of(plain, deepest, art.sheets)).flatten();
        Self { patches, plain, template }
    }

    fn tile(&self, piece: Piece, cell: Cell) -> Picture {
        let patch = *self.patches.get(&piece).unwrap_or(&self.plain);
        let at = corner(cell).rem_euclid(patch.size().max(IVec2::ONE));
        patch.part(Rect::new(at.x, at.y, TILE, TILE))
    }

    pub(crate) fn draw_ground(&self, pen: &mut Pen, land: VisibleTiles) {
        if let Some(template) = &self.template {
            return template.draw(pen, land);
        }
        each_depth(
            land.span(0),
            |cell| land.ground(cell),
            |cell, depths| {
                if let Some(piece) = Piece::at(cell, |cell| land.ground(cell)) {
                    self.draw_piece(pen, Piece { depths, ..piece }, cell);
                }
            },
        );
    }

    /// Draws dirt as it was painted, tile by tile.
    pub(crate) fn draw_undug(&self, pen: &mut Pen, land: VisibleTiles) {
        for cell in land.cells(0) {
            if let Some(piece) = Piece::at(cell, |cell| land.dirt(cell)) {
                self.draw_piece(pen, piece, cell);
            }
        }
    }

    fn draw_piece(&self, pen: &mut Pen, piece: Piece, cell: Cell) {
        let tile = self.tile(piece, cell);
        if piece.shape == Shape::Solid || self.patches.contains_key(&piece) {
            return pen.picture(tile, corner(cell));
        }
        // A shape that the sheet has no art for is cut from its plain piece.
        for strip in piece.shape.strips(Rect::new(0, 0, TILE, TILE)) {
            pen.picture(tile.part(strip), corner(cell) + strip.min());
        }
    }

    /// Draws what is seen through water, which darkens away from the air.
    pub(crate) fn draw_pool(&self, pen: &mut Pen, land: VisibleTiles) {
        if !land.cells(1).any(|cell| land.is_wet(cell)) {
            return;
        }
        let airless = |cell| if land.is_wet(cell) { Shape::Solid } else { land.tile(cell).shape };
        each_depth(land.span(1), airless, |cell, depths| {
            if land.is_wet(cell) {
                let sunk = if land.has_surface(cell) { WAVE_TROUGH } else { 0 };
                let area = Rect::new(0, sunk, TILE, TILE - sunk);
                self.draw_behind(pen, land, cell, Piece { depths, ..Piece::PLAIN }, area);
            }
        });
    }

    /// Draws the wall behind caves, which darkens away from their mouths. Pits fade into `gloom`
    /// instead, because the top of a wall would look like a floor.
    pub(crate) fn draw_wall(
        &self,
        pen: &mut Pen,
        land: VisibleTiles,
        gloom: Colour,
        is_broken: bool,
    ) {
        let has_wall = |cell| land.is_indoors(cell) && !(is_broken && land.is_breach(cell));
        let is_walled = |cell| has_wall(cell) || land.tile(cell).shape == Shape::Solid;
        // A broken wall has no depths, so its breaches need not be found for them.
        let shape_at =
            |cell| if is_broken || is_walled(cell) { Shape::Solid } else { land.ground(cell) };
        each_depth(land.span(1), shape_at, |cell, depths| {
            if let Some(rows) = land.depth_in_pit(cell) {
                shade_pit(pen, land, cell, rows, gloom);
            } else if land.ground(cell) != Shape::Solid && has_wall(cell) {
                let is_open = |side| !is_walled(cell.step(side)) && !land.is_shut(cell, side);
                let depths = if is_broken { [0; 4] } else { depths };
                let piece =
                    Piece { open: SIDES.map(|(side, _)| is_open(side)), depths, ..Piece::PLAIN };
                self.draw_behind(pen, land, cell, piece, Rect::new(0, 0, TILE, TILE));
            }
        });
    }

    /// Draws `area` of a tile, and carries it a pixel behind the ground, whose edge has notches.
    fn draw_behind(&self, pen: &mut Pen, land: VisibleTiles, cell: Cell, piece: Piece, area: Rect) {
        let tile = self.tile(piece, cell);
        pen.picture(tile.part(area), corner(cell) + area.min());
        for side in Dir::ALL
            .into_iter()
            .filter(|&side| land.ground(cell.step(side)).covers(side.opposite()))
        {
            pen.picture(tile.part(area.edge(side, 1)), corner(cell) + area.beside(side, 1).min());
        }
    }
}

/// Darkens a cell that lies `rows` below the first row of its pit.
fn shade_pit(pen: &mut Pen, land: VisibleTiles, cell: Cell, rows: i32, gloom: Colour) {
    if land.ground(cell) == Shape::Solid {
        return;
    }
    let [left, right] = [Dir::Left, Dir::Right].map(|side| i32::from(land.is_shut(cell, side)));
    for y in (0..TILE).step_by(PIT_BAND as usize) {
        let band = Rect::new(-left, y, TILE + left + right, PIT_BAND).moved(corner(cell));
        let darkness = (rows * TILE + y + PIT_BAND) as f32 / PIT_FADE;
        pen.rect(band, gloom.faded(darkness.min(1.0)));
    }
}
