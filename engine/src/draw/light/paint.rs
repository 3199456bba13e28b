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
/// Less light than this is in the darkest band, whatever the dither.
const FAINTEST: f32 = 0.0008;
/// A pixel takes this share from the cell next to its own.
const BLUR: f32 = 0.25;

/// Room for one row of pixels.
#[derive(Default)]
pub(super) struct Painter {
    /// The light of the cells at that row's height.
    cells: [Vec<f32>; 3],
    pairs: Vec<[[u8; 4]; 2]>,
}

impl Painter {
    /// Fills `pixels`, which show `view`.
    pub(crate) fn paint(
        &mut self,
        field: &Field,
        view: Rect,
        ambient: Colour,
        pixels: &mut [[u8; 4]],
    ) {
        let width = view.w as usize;
        let count = (width / CELL as usize + 1).next_multiple_of(LANES);
        self.pairs.resize(count, [[0; 4]; 2]);
        let unlit = [Colour { a: 255, ..ambient }.into(); 2];
        let ramps = [ambient.r, ambient.g, ambient.b]
            .map(|part| [f32::from(part) + 0.5, f32::from(255 - part)].map(f32x8::splat));
        for (y, pixels) in (view.y..).zip(pixels.chunks_exact_mut(width)) {
            let (first, lower) = (cell_of(ivec2(view.x, y)) - ivec2(1, 0), y & 1);
            let own = field.row(first, count + 2);
            let next = field.row(first + ivec2(0, 2 * lower - 1), count + 2);
            for ((cells, own), next) in self.cells.iter_mut().zip(own).zip(next) {
                cells.clear();
                cells.extend(own.iter().zip(next).map(|(own, next)| own + (next - own) * BLUR));
            }
            let [for_left, for_right] = DITHER[lower as usize];
            for (x, out) in (0..).step_by(LANES).zip(self.pairs.as_chunks_mut::<LANES>().0) {
                let (mut left, mut right) = ([f32x8::ZERO; 3], [f32x8::ZERO; 3]);
                for (part, cells) in self.cells.iter().enumerate() {
                    let cells = &cells[x..][..LANES + 2];
                    let own = lanes(&cells[1..]) * (1.0 - BLUR);
                    left[part] = own + lanes(cells) * BLUR;
                    right[part] = own + lanes(&cells[2..]) * BLUR;
                }
                if level(left).fast_max(level(right)).simd_lt(f32x8::splat(FAINTEST)).all() {
                    out.fill(unlit);
                    continue;
                }
                let (left, right) =
                    (shade(left, for_left, &ramps), shade(right, for_right, &ramps));
                for (lane, pair) in out.iter_mut().enumerate() {
                    *pair = [left[lane].to_le_bytes(), right[lane].to_le_bytes()];
                }
            }
            pixels.copy_from_slice(&self.pairs.as_flattened()[(view.x & 1) as usize..][..width]);
        }
    }
}

#[inline(always)]
fn lanes(cells: &[f32]) -> f32x8 {
    f32x8::from_array(*cells.first_chunk().expect("a row is padded to whole lanes"))
}

#[inline(always)]
fn level([r, g, b]: [f32x8; 3]) -> f32x8 {
    r.fast_max(g).fast_max(b)
}

/// Packed pixels. Only brightness is banded: banding each channel would fringe a light with hues.
///
/// `ramps` has each channel's value in the dark, and what full light adds to that.
#[inline(always)]
fn shade(light: [f32x8; 3], dither: f32, ramps: &[[f32x8; 2]; 3]) -> [i32; LANES] {
    let level = level(light).fast_max(f32x8::splat(FAINTEST));
    let band = (level.fast_min(f32x8::splat(4.0)).sqrt() * BANDS + dither).fast_trunc_int();
    let band = band.round_float() * BANDS.recip();
    let banded = band * band;
    let gain = banded.fast_min(banded * GLARE + (1.0 - GLARE)) / level;
    let part = |part: usize| -> i32x8 {
        let [dark, range] = ramps[part];
        (dark + range * (light[part] * gain).fast_min(f32x8::ONE)).fast_trunc_int()
    };
    (part(0) | part(1) << 8_u32 | part(2) << 16_u32 | i32x8::splat(0xff << 24)).to_array()
}
