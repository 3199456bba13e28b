//! What a painter of dirt is told about each pixel.

use std::array;

use crate::draw::Colour;
use crate::geom::{Dir, IVec2, ivec2};
use crate::terrain::{CELL, Window};

/// The side of a chunk, in pixels.
pub(super) const CHUNK: i32 = 64;
/// In pixels. A chunk with this margin fills a [`Window`].
pub(super) const MOST_REACH: i32 = (u64::BITS as i32 * CELL - CHUNK) / 2;

/// The cells in and around one chunk, both ways, so that a run along either axis is counted at once.
pub(super) struct Surroundings<'a> {
    rows: &'a Window,
    columns: Window,
    /// By row, the cells that have dirt for the whole reach in all four directions.
    buried: Window,
    reach: i32,
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(rows: &'a Window, reach: i32) -> Self {
        let column = |x: usize| rows.iter().rev().fold(0, |bits, row| bits << 1 | row >> x & 1);
        let row = |y: usize| rows.get(y).copied().unwrap_or(0);
        let buried = |y: usize| {
            let cross = |by| rows[y] << by & rows[y] >> by & row(y + by) & row(y.wrapping_sub(by));
            (0..=(reach as usize).div_ceil(CELL as usize)).fold(u64::MAX, |all, by| all & cross(by))
        };
        Self { rows, columns: array::from_fn(column), buried: array::from_fn(buried), reach }
    }

    /// Paints the chunk at `corner`, whose `pixels` hold its texels.
    #[inline]
    pub(crate) fn paint(
        &self,
        corner: IVec2,
        pixels: &mut [[u8; 4]],
        paint: impl Fn(DirtPixel) -> Colour,
    ) {
        for (y, row) in (0..CHUNK).zip(pixels.chunks_exact_mut(CHUNK as usize)) {
            for (x, pixel) in (0..CHUNK).zip(row) {
                let (at, in_window) = (corner + ivec2(x, y), ivec2(x, y) + MOST_REACH);
                let (texel, is_buried) = (Colour::from(*pixel), has(&self.buried, in_window));
                let dirt = DirtPixel { at, texel, in_window, is_buried, around: self };
                let is_dirt = is_buried || has(self.rows, in_window);
                *pixel = if is_dirt { paint(dirt) } else { Colour::CLEAR }.into();
            }
        }
    }
}

#[inline]
fn has(cells: &Window, in_window: IVec2) -> bool {
    let cell = in_window.as_uvec2() / CELL as u32;
    cells[cell.y as usize] >> cell.x & 1 != 0
}

/// One pixel of dirt, for a [`TerrainArt`](super::TerrainArt) to colour.
#[derive(Clone, Copy)]
pub struct DirtPixel<'a> {
    /// Where it is in the terrain.
    pub at: IVec2,
    /// The texture's colour here, or white if there is none.
    pub texel: Colour,
    in_window: IVec2,
    is_buried: bool,
    around: &'a Surroundings<'a>,
}

impl DirtPixel<'_> {
    /// The pixels of dirt between this one and open air along `dir`, up to the art's reach.
    #[inline]
    pub fn depth(self, dir: Dir) -> i32 {
        if self.is_buried { self.around.reach } else { self.counted_depth(dir) }
    }

    #[inline]
    fn counted_depth(self, dir: Dir) -> i32 {
        let (lines, along, across) = if dir.is_horizontal() {
            (self.around.rows, self.in_window.x, self.in_window.y)
        } else {
            (&self.around.columns, self.in_window.y, self.in_window.x)
        };
        let (line, cell, within) = (lines[(across / CELL) as usize], along / CELL, along % CELL);
        let pixels = match dir {
            Dir::Right | Dir::Down => (line >> cell).trailing_ones() as i32 * CELL - within - 1,
            Dir::Left | Dir::Up => {
                (line << (u64::BITS as i32 - cell)).leading_ones() as i32 * CELL + within
            }
        };
        pixels.min(self.around.reach)
    }

    /// The least of its four depths. With any reach at all, this is 0 just on the outline.
    #[inline]
    pub fn least_depth(self) -> i32 {
        if self.is_buried {
            return self.around.reach;
        }
        Dir::ALL.into_iter().fold(i32::MAX, |least, dir| least.min(self.counted_depth(dir)))
    }

    /// Whether there is dirt at an offset from here, which is held to the art's reach on each axis.
    #[inline]
    pub fn is_dirt(self, offset: IVec2) -> bool {
        let reach = IVec2::splat(self.around.reach);
        has(self.around.rows, self.in_window + offset.clamp(-reach, reach))
    }
}
