//! Peaks with a lit face, a shaded face, spurs and snow.

use fastrand::Rng;
use serde::Deserialize;

use super::brush::Ramp;
use crate::Canvas;

/// A range of peaks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mountains {
    rock: Ramp<2>,
    snow: Ramp<2>,
    /// The row that snow reaches down to.
    snow_line: i32,
    /// `[x, y]` of each summit, from back to front.
    peaks: Vec<(i32, i32)>,
}

/// How far a line has gone sideways at each row. It keeps each of its `slants`, given in half
/// pixels a row, for a few rows, which draws as clean runs.
fn crag(rows: i32, slants: &[i32], rng: &mut Rng) -> Vec<i32> {
    let mut line = Vec::new();
    let mut halves = 0;
    for slant in slants.iter().cycle().skip(rng.u32(0..2) as usize).take(rows.max(0) as usize) {
        for _ in 0..2 * rng.i32(2..6) {
            line.push(halves / 2);
            halves += slant;
        }
    }
    line
}

impl Mountains {
    pub fn paint(&self, canvas: &mut Canvas, rng: &mut Rng) {
        let width = canvas.width();
        let drifts = crag(width, &[2, -2], rng);
        for &(x, top) in &self.peaks {
            let rows = canvas.height() - top;
            let left = crag(rows, &[2, 2, 4, 1, 2, 4], rng);
            let right = crag(rows, &[2, 1, 4, 2, 2, 4], rng);
            let ridge = crag(rows, &[1, -1, 2, -2, 2, -1, 2], rng);
            // Gullies fall to the left across the lit face, and spurs catch light on the other.
            let facets: Vec<_> = (1..rows / 7)
                .map(|i| {
                    let row = i * 7 + rng.i32(0..5);
                    let side = if i % 2 == 0 { right[row as usize] } else { -left[row as usize] };
                    (side * rng.i32(35..85) / 100, row, rng.i32(10..24), i % 2 == 0)
                })
                .collect();
            for row in 0..rows {
                let at = row as usize;
                for dx in -left[at] - 1..=right[at] + 1 {
                    let facet = facets.iter().find(|&&(from, start, length, lit)| {
                        let down = row - start;
                        let wide = down.min(length - down) * 2 / 3;
                        let along = if lit { dx - from - down / 2 } else { from - dx - down / 2 };
                        (0..wide).contains(&along)
                    });
                    let lit = facet.map_or(dx <= ridge[at], |facet| facet.3);
                    let column = (x + dx).rem_euclid(width);
                    let drift = (drifts[column as usize].rem_euclid(24) - 12).abs();
                    let tones =
                        if top + row < self.snow_line - drift { self.snow } else { self.rock };
                    canvas.set(column, top + row, tones.0[usize::from(lit)]);
                }
            }
        }
    }
}
