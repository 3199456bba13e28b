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
            let is_plain = quad.ink == Ink::Texture && tint == Colour::WHITE;
            if let Some(first) = first_texel(quad).filter(|_| is_plain) {
                let from = (first.y + shift.y) * width + first.x + shift.x;
                let rows = texels[from as usize..].chunks(width as usize);
                target.rows(quad).zip(rows).for_each(|(row, texels)| lay(row, texels, quad.blend));
            } else if quad.ink == Ink::Silhouette {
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
            target.rows(quad).for_each(|row| wash(row, tint, quad.blend));
        }
    }
}

/// The texel of a quad's top left pixel, if its texels lie one to a pixel, the right way round.
fn first_texel(quad: &Quad) -> Option<IVec2> {
    let first = Vec2::from(quad.start).as_ivec2() >> TEXEL.ilog2();
    let (texels, size) = (texels_of(quad), ivec2(quad.area[2].into(), quad.area[3].into()));
    let is_covered = texels.contains(first) && texels.contains(first + size - 1);
    (quad.steps.map(i32::from) == [TEXEL, 0, 0, TEXEL] && is_covered).then_some(first)
}

fn texels_of(quad: &Quad) -> Rect {
    let [left, top, right, bottom] = quad.texels.map(i32::from);
    Rect::between(ivec2(left, top), ivec2(right, bottom))
}

fn is_opaque(pixels: &[Pixel]) -> bool {
    pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
}

/// Blends the first of `texels` into a row.
fn lay(row: &mut [Pixel], texels: &[Pixel], how: Blend) {
    let texels = &texels[..row.len()];
    if how == Blend::Normal && is_opaque(texels) {
        return row.copy_from_slice(texels);
    }
    row.iter_mut().zip(texels).for_each(|(pixel, &texel)| blend(pixel, texel.into(), how));
}

/// Blends one colour into a row.
fn wash(row: &mut [Pixel], colour: Colour, how: Blend) {
    match (colour.a, how) {
        (255, Blend::Normal) => row.fill(colour.into()),
        (alpha, Blend::Normal) if is_opaque(row) => {
            // Four pixels at a time, which the compiler does in vectors.
            let (over, (fours, rest)) =
                ([Pixel::from(Colour { a: 255, ..colour }); 4], row.as_chunks_mut::<4>());
            for four in fours {
                let parts = four.as_flattened_mut().iter_mut().zip(over.as_flattened());
                parts.for_each(|(under, &over)| *under = veiled(*under, over, alpha));
            }
            rest.iter_mut().for_each(|pixel| blend(pixel, colour, how));
        }
        _ => row.iter_mut().for_each(|pixel| blend(pixel, colour, how)),
    }
}

/// One part of an opaque pixel, under a colour with this alpha.
#[inline(always)]
fn veiled(under: u8, over: u8, alpha: u8) -> u8 {
    let [under, over, alpha] = [under, over, alpha].map(u16::from);
    ((over * alpha + under * (255 - alpha) + 127) / 255) as u8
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
        let (texels, steps) = (texels_of(quad), quad.steps.map(i32::from));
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

#[inline(always)]
fn mix(pixel: &mut Pixel, colour: Colour, how: Blend) {
    let (alpha, behind) = (u32::from(colour.a), u32::from(pixel[3]));
    let rest = 255 - alpha;
    // The result's alpha under normal blending, out of 255 squared.
    let weight = alpha * 255 + behind * rest;
    for (old, new) in pixel.iter_mut().zip([colour.r, colour.g, colour.b]) {
        let (under, over) = (u32::from(*old), u32::from(new) * alpha);
        *old = match (how, behind) {
            (Blend::Normal, 255) => veiled(*old, new, colour.a).into(),
            (Blend::Normal, _) => (over * 255 + under * behind * rest + weight / 2) / weight,
            (Blend::Add, 255) => (under + (over + 127) / 255).min(255),
            (Blend::Multiply, 255) => (under * (over + 255 * rest) + 255 * 255 / 2) / (255 * 255),
            _ => how.composite([*old, behind as u8], [new, colour.a]).into(),
        } as u8;
    }
    pixel[3] = ((weight + 127) / 255) as u8;
}
