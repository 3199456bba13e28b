//! The image driver: draws quads in memory.

use image::RgbaImage;

use super::quad::{CHECK, Ink, Quad, TEXEL};
use super::{Blend, Colour};
use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::sheets::Bitmaps;

type Pixel = [u8; 4];

const MAGENTA: Colour = Colour::hex(0xff00ff);

pub(super) fn draw(image: &mut RgbaImage, background: Colour, quads: &[Quad], bitmaps: &Bitmaps) {
    let mut target = Target { width: image.width() as usize, pixels: image.as_chunks_mut().0 };
    target.pixels.fill(background.into());
    for quad in quads {
        let tint = quad.colour;
        if quad.is_textured() {
            let Some((patch, bitmap, _)) = bitmaps.drawn(quad.patch) else { continue };
            let (texels, width) = (bitmap.as_chunks::<4>().0, bitmap.width() as i32);
            let shift = patch.source.min() - patch.at;
            let texel = |at: IVec2| {
                Colour::from(texels[((at.y + shift.y) * width + at.x + shift.x) as usize])
            };
            if quad.ink == Ink::Silhouette {
                target.walk(quad, |at| Colour { a: texel(at).a, ..Colour::WHITE }.tinted(tint));
            } else if tint == Colour::WHITE {
                target.walk(quad, texel);
            } else {
                target.walk(quad, |at| texel(at).tinted(tint));
            }
        } else if quad.ink == Ink::Check {
            let lit = |at: IVec2| (at.x / CHECK + at.y / CHECK) % 2 == 0;
            target.walk(quad, |at| if lit(at) { MAGENTA } else { Colour::BLACK }.tinted(tint));
        } else {
            target.rows(quad).flatten().for_each(|pixel| blend(pixel, tint, quad.blend));
        }
    }
}

struct Target<'a> {
    pixels: &'a mut [Pixel],
    width: usize,
}

impl Target<'_> {
    fn rows(&mut self, quad: &Quad) -> impl Iterator<Item = &mut [Pixel]> {
        let [x, y, w, h] = quad.area.map(usize::from);
        self.pixels.chunks_exact_mut(self.width).skip(y).take(h).map(move |row| &mut row[x..x + w])
    }

    /// Blends into each pixel the colour of the texel that it leads to.
    fn walk(&mut self, quad: &Quad, colour_of: impl Fn(IVec2) -> Colour) {
        let [left, top, right, bottom] = quad.texels.map(i32::from);
        let texels = Rect::between(ivec2(left, top), ivec2(right, bottom));
        let steps = quad.steps.map(i32::from);
        let mut start = Vec2::from(quad.start).as_ivec2();
        for row in self.rows(quad) {
            let mut place = start;
            for pixel in row {
                let texel = place >> TEXEL.ilog2();
                if texels.contains(texel) {
                    blend(pixel, colour_of(texel), quad.blend);
                }
                place += ivec2(steps[0], steps[1]);
            }
            start += ivec2(steps[2], steps[3]);
        }
    }
}

#[inline(always)]
fn blend(pixel: &mut Pixel, colour: Colour, how: Blend) {
    match (colour.a, how) {
        (0, _) => {}
        (255, Blend::Normal) => *pixel = colour.into(),
        _ => mix(pixel, colour, how),
    }
}

fn mix(pixel: &mut Pixel, colour: Colour, how: Blend) {
    let (alpha, behind) = (u32::from(colour.a), u32::from(pixel[3]));
    let rest = 255 - alpha;
    // The result's alpha under normal blending, out of 255 squared.
    let weight = alpha * 255 + behind * rest;
    for (old, new) in pixel.iter_mut().zip([colour.r, colour.g, colour.b]) {
        let (under, over) = (u32::from(*old), u32::from(new) * alpha);
        *old = match how {
            Blend::Normal if behind == 255 => (over + under * rest + 127) / 255,
            Blend::Normal => (over * 255 + under * behind * rest + weight / 2) / weight,
            Blend::Add => (under + (over + 127) / 255).min(255),
            Blend::Multiply => (under * (over + 255 * rest) + 255 * 255 / 2) / (255 * 255),
        } as u8;
    }
    if how == Blend::Normal {
        pixel[3] = ((weight + 127) / 255) as u8;
    }
}
