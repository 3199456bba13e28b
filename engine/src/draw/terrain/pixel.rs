//! What a painter of dirt is told about each pixel.

use crate::draw::Colour;
use crate::geom::{Dir, IVec2};
use crate::terrain::{CELL, Window};

/// The side of a chunk, in pixels.
pub(super) const CHUNK: i32 = 64;
/// In pixels. A chunk with this margin fills a [`Window`].
pub(super) const MOST_REACH: i32 = (u64::BITS as i32 * CELL - CHUNK) / 2;

/// The cells in and around one chunk, both ways, so that a run along either axis is counted at once.
pub(super) struct Surroundings<'a> {
    rows: &'a Window,
    columns: Window,
    reach: i32,
}

impl<'a> Surroundings<'a> {
    pub fn new(rows: &'a Window, reach: i32) -> Self {
        let column = |x: usize| rows.iter().rev().fold(0, |bits, row| bits << 1 | row >> x & 1);
        Self { rows, columns: std::array::from_fn(column), reach }
    }

    /// A pixel of the chunk, if it is dirt.
    #[inline]
    pub fn pixel(&self, at: IVec2, texel: impl FnOnce() -> Colour) -> Option<DirtPixel<'_>> {
        let in_window = (at & (CHUNK - 1)) + MOST_REACH;
        self.has(in_window).then(|| DirtPixel { at, texel: texel(), in_window, around: self })
    }

    #[inline]
    fn has(&self, in_window: IVec2) -> bool {
        let cell = in_window / CELL;
        self.rows[cell.y as usize] >> cell.x & 1 != 0
    }
}

/// One pixel of dirt, for a [`TerrainArt`](super::TerrainArt) to colour.
#[derive(Clone, Copy)]
pub struct DirtPixel<'a> {
    /// Where it is in the terrain.
    pub at: IVec2,
    /// The texture's colour here, or white if there is none.
    pub texel: Colour,
    in_window: IVec2,
    around: &'a Surroundings<'a>,
}

impl DirtPixel<'_> {
    /// The pixels of dirt between this one and open air along `dir`, up to the art's reach.
    #[inline]
    pub fn depth(self, dir: Dir) -> i32 {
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
        Dir::ALL.into_iter().fold(i32::MAX, |least, dir| least.min(self.depth(dir)))
    }

    /// Whether there is dirt at an offset from here, which is held to the art's reach on each axis.
    #[inline]
    pub fn is_dirt(self, offset: IVec2) -> bool {
        let reach = IVec2::splat(self.around.reach);
        self.around.has(self.in_window + offset.clamp(-reach, reach))
    }
}
