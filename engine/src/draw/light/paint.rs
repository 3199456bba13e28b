//! From the light in cells to the pixels of the light map.

use wide::{f32x8, i32x8};

use super::field::{Field, LANES};
use super::{CELL, cell_of};
use crate::draw::Colour;
use crate::geom::{Rect, ivec2};

/// The steps from dark to fully lit. They are even in the root of the light, so finer where it is dim.
const BANDS: f32 = 12.0;
/// Where each pixel of a cell goes up to the next band. They differ a little, so that two bands meet
/// in a narrow dither.
const DITHER: [[f32; 2]; 2] = [[0.36, 0.64], [0.64, 0.36]];
/// Light past full brightness counts for this share, so that it bleaches slowly.
const GLARE: f32 = 0.25;
/// A pixel takes this share from the cell next to its own.
const BLUR: f32 = 0.25;

/// Fills `pixels`, which show `view`. `row` is room for one row of them.
pub(super) fn paint(
    field: &Field,
    view: Rect,
    ambient: Colour,
    row: &mut Vec<[u8; 4]>,
    pixels: &mut [[u8; 4]],
) {
    let width = view.w as usize;
    let count = (width / CELL as usize + 1).next_multiple_of(LANES);
    row.resize(count * CELL as usize, [0; 4]);
    let ambient = [ambient.r, ambient.g, ambient.b].map(|part| f32x8::splat(part.into()));
    for (y, pixels) in (view.y..).zip(pixels.chunks_exact_mut(width)) {
        let (first, lower) = (cell_of(ivec2(view.x, y)) - ivec2(1, 0), y & 1);
        let own = field.row(first, count + 2);
        let next = field.row(first + ivec2(0, 2 * lower - 1), count + 2);
        for (x, out) in (0..).step_by(LANES).zip(row.as_chunks_mut::<{ 2 * LANES }>().0) {
            let (mut left, mut right) = ([f32x8::ZERO; 3], [f32x8::ZERO; 3]);
            for part in 0..3 {
                let cells = |x| blurred(lanes(own[part], x), lanes(next[part], x));
                let middle = cells(x + 1);
                (left[part], right[part]) =
                    (blurred(middle, cells(x)), blurred(middle, cells(x + 2)));
            }
            let [for_left, for_right] = DITHER[lower as usize];
            let (left, right) = (shade(left, for_left, ambient), shade(right, for_right, ambient));
            for (lane, pair) in out.as_chunks_mut().0.iter_mut().enumerate() {
                *pair = [left[lane].to_le_bytes(), right[lane].to_le_bytes()];
            }
        }
        pixels.copy_from_slice(&row[(view.x & 1) as usize..][..width]);
    }
}

#[inline(always)]
fn lanes(row: &[f32], x: usize) -> f32x8 {
    f32x8::from_array(*row[x..].first_chunk().expect("a row is padded to whole lanes"))
}

#[inline(always)]
fn blurred(own: f32x8, next: f32x8) -> f32x8 {
    own + (next - own) * BLUR
}

/// Packed pixels. Only brightness is banded: banding each channel would fringe a light with hues.
#[inline(always)]
fn shade(light: [f32x8; 3], dither: f32, ambient: [f32x8; 3]) -> [i32; LANES] {
    let level = light[0].fast_max(light[1]).fast_max(light[2]).fast_max(f32x8::splat(1e-6));
    let band = (level.fast_min(f32x8::splat(4.0)).sqrt() * BANDS + dither).fast_trunc_int();
    let band = band.round_float() * BANDS.recip();
    let banded = band * band;
    let gain = banded.fast_min((banded - 1.0) * GLARE + 1.0) / level;
    let part = |part: usize| -> i32x8 {
        let lit = (light[part] * gain).fast_min(f32x8::ONE);
        (ambient[part] + (255.0 - ambient[part]) * lit + 0.5).fast_trunc_int()
    };
    (part(0) | part(1) << 8_u32 | part(2) << 16_u32 | i32x8::splat(0xff << 24)).to_array()
}
