//! A character as rectangles, which need no texture.

use crate::draw::stretches::stretches;
use crate::geom::{IVec2, Rect, ivec2};

/// An outline goes round the pixels that have at least this much ink, of 255.
const OUTLINED: u8 = 64;

/// Pixels that are all as fully covered, where 255 is wholly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub area: Rect,
    pub cover: u8,
}

/// It is measured from the point where it starts, on the baseline.
#[derive(Clone, Debug, Default)]
pub(crate) struct Glyph {
    /// How far on the next one starts.
    pub advance: i32,
    pub ink: Vec<Run>,
    /// The pixels that touch the ink, by a side or a corner, and are not wholly under it.
    pub outline: Vec<Run>,
    /// It holds the ink and the outline.
    pub bounds: Rect,
}

impl Glyph {
    /// `cover` is that of each pixel of `area`, row by row.
    pub(crate) fn new(area: Rect, cover: &[u8], advance: i32) -> Self {
        let ink = |at: IVec2| match area.contains(at) {
            true => cover[((at.y - area.y) * area.w + at.x - area.x) as usize],
            false => 0,
        };
        let near = |at: IVec2| (0..9).any(|n| ink(at + ivec2(n % 3, n / 3) - 1) >= OUTLINED);
        let outline = runs(area.grown(1), |at| if ink(at) < 255 && near(at) { 255 } else { 0 });
        Self { advance, ink: runs(area, ink), outline, bounds: area.grown(1) }
    }

    /// What stands for a character that cannot be shown.
    pub(crate) fn hollow_box(size: IVec2) -> Self {
        let area = Rect::new(0, -size.y, size.x, size.y);
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        let is_edge = |at: IVec2| at.min_element() == 0 || (size - at).min_element() == 1;
        Self::new(area, &Vec::from_iter(pixels.map(|at| 255 * u8::from(is_edge(at)))), size.x + 1)
    }

    /// Adds another after it, to make one glyph of several letters.
    pub(crate) fn append(&mut self, next: &Self) {
        let by = ivec2(self.advance, 0);
        let moved = |run: &Run| Run { area: run.area.moved(by), ..*run };
        self.ink.extend(next.ink.iter().map(moved));
        self.outline.extend(next.outline.iter().map(moved));
        self.bounds = self.bounds.union(next.bounds.moved(by));
        self.advance += next.advance;
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<Run>() * (self.ink.capacity() + self.outline.capacity())
    }
}

/// Covers the marked pixels once each, joining runs that lie squarely under one another.
fn runs(area: Rect, cover: impl Fn(IVec2) -> u8) -> Vec<Run> {
    let mut found: Vec<Run> = Vec::new();
    // The index of the last run to start in each column.
    let mut last = vec![usize::MAX; area.w as usize];
    for y in area.y..area.bottom() {
        let row = stretches(area.x..area.right(), |x| cover(ivec2(x, y)));
        for (x, w, cover) in row.filter(|run| run.2 > 0) {
            let last = &mut last[(x - area.x) as usize];
            match found.get_mut(*last) {
                Some(above)
                    if (above.area.w, above.area.bottom(), above.cover) == (w, y, cover) =>
                {
                    above.area.h += 1;
                }
                _ => {
                    *last = found.len();
                    found.push(Run { area: Rect::new(x, y, w, 1), cover });
                }
            }
        }
    }
    found
}
