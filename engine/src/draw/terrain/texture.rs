//! A picture that repeats across the dirt.

use image::{Rgba, RgbaImage};

use crate::draw::{Colour, Picture};
use crate::geom::{IVec2, Rect};
use crate::sheets::AnimationOptimizer;

/// Stands in for a picture that cannot be had, which the sheets report.
const MISSING: Colour = Colour::hex(0xff00ff);

/// A copy of the picture's pixels, made when it is first needed, so that its sheet can be evicted.
pub(super) struct Texture {
    unread: Option<Picture>,
    /// Never without area.
    pixels: RgbaImage,
}

impl Default for Texture {
    fn default() -> Self {
        Self { unread: None, pixels: plain(Colour::WHITE) }
    }
}

impl Texture {
    pub(crate) fn of(picture: Picture) -> Self {
        Self { unread: Some(picture), ..Self::default() }
    }

    pub(crate) fn load(&mut self, sheets: &mut AnimationOptimizer) {
        if let Some(picture) = self.unread.take() {
            self.pixels = copy(picture, sheets).unwrap_or_else(|| plain(MISSING));
        }
    }

    /// Fills a row with the texels from `at` to the right. `at` is not negative.
    pub(crate) fn fill(&self, at: IVec2, row: &mut [[u8; 4]]) {
        let (width, height) = (self.pixels.width() as usize, self.pixels.height() as usize);
        let texels = &self.pixels.as_chunks().0[at.y as usize % height * width..][..width];
        if let [only] = texels {
            return row.fill(*only);
        }
        let first = &texels[at.x as usize % width..];
        let (head, rest) = row.split_at_mut(first.len().min(row.len()));
        head.copy_from_slice(&first[..head.len()]);
        rest.chunks_mut(width).for_each(|part| part.copy_from_slice(&texels[..part.len()]));
    }
}

fn plain(colour: Colour) -> RgbaImage {
    RgbaImage::from_pixel(1, 1, Rgba(colour.into()))
}

fn copy(picture: Picture, sheets: &mut AnimationOptimizer) -> Option<RgbaImage> {
    let patch = sheets.bitmaps.patches_to_draw(picture.bitmap)?.first()?.index;
    let (_, bitmap, _) = sheets.bitmaps.drawn(patch)?;
    let size = picture.size().as_uvec2();
    let copy = RgbaImage::from_fn(size.x, size.y, |x, y| {
        let source = picture.cropped(Rect::new(x as i32, y as i32, 1, 1)).source;
        if source.is_empty() {
            Rgba(Colour::CLEAR.into())
        } else {
            *bitmap.get_pixel(source.x as u32, source.y as u32)
        }
    });
    Some(copy).filter(|copy| !copy.is_empty())
}
