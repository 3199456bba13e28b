//! Rolling hills dotted with copses, and lines of trees.

use std::f32::consts::PI;

use fastrand::Rng;
use serde::Deserialize;

use super::brush::{Pictures, Ramp, block, blot, draw_round};
use crate::{CLEAR, Canvas};

/// Domes of grass with light along their left shoulders.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hills {
    grass: Ramp<3>,
    /// `[middle, top, width]`, from back to front.
    domes: Vec<[u16; 3]>,
    /// Far trees, which stand in copses on the domes.
    trees: Pictures,
}

impl Hills {
    pub fn paint(&self, canvas: &mut Canvas, rng: &mut Rng) {
        let [shade, body, light] = self.grass.0;
        for dome in &self.domes {
            let [middle, top, width] = dome.map(i32::from);
            let (left, height) = (middle - width / 2, (canvas.height() - top).max(0));
            let surface = |x: i32| {
                let turn = (x as f32 / width as f32 * PI).clamp(0.0, PI);
                (height as f32 * (1.0 - libm::sinf(turn))) as i32
            };
            let hill = Canvas::from_fn(width, height, |x, y| {
                // The shadow's edge is combed into level strokes, like rows of long grass.
                let comb = [0, 5, 1, 9, 3, 12][(y / 2 % 6) as usize];
                if y < surface(x) {
                    CLEAR
                } else if y < surface(x - 3) + 1 && (width / 4..width / 2).contains(&x) {
                    light
                } else if x + comb > width * 5 / 8 && y < surface(x + comb + y / 2) {
                    shade
                } else {
                    body
                }
            });
            draw_round(canvas, &hill, left, top);
            for copse in 0..width / 40 {
                let x = width * rng.i32(20..80) / 100;
                let inland = if copse % 2 == 0 { 2 } else { rng.i32(10..24) };
                for x in (x..).step_by(5).take(rng.u32(1..5) as usize) {
                    let tree = &self.trees.0[rng.u32(0..self.trees.0.len() as u32) as usize];
                    let foot = top + surface(x) + inland + rng.i32(0..2);
                    draw_round(canvas, tree, left + x - tree.width() / 2, foot - tree.height());
                }
            }
        }
    }
}

/// A line of tree tops, solid beneath.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Woods {
    green: Ramp<2>,
    /// The rows between which the line of crowns waves.
    rows: (i32, i32),
    /// The radius of a crown.
    radius: u8,
    /// One tree in this many is a fir. With 0 there are none.
    #[serde(default)]
    firs: u32,
}

impl Woods {
    pub fn paint(&self, canvas: &mut Canvas, rng: &mut Rng) {
        let (width, radius) = (canvas.width(), i32::from(self.radius).max(4));
        let (high, low) = self.rows;
        block(canvas, (0, low), (width, canvas.height()), self.green.0[0]);
        let phase = rng.f32() * 2.0 * PI;
        let mut trees = Vec::new();
        let mut x = 0;
        while x < width {
            let turn = x as f32 / width as f32 * 2.0 * PI;
            let wave = libm::sinf(3.0 * turn + phase) + 0.7 * libm::sinf(7.0 * turn - phase);
            trees.push((
                high + ((wave + 1.7) / 3.4 * (low - high) as f32) as i32 + rng.i32(-4..5),
                x,
            ));
            x += radius * 3 / 2 + rng.i32(0..radius);
        }
        trees.sort_unstable();
        for (y, x) in trees {
            let mut tree = Canvas::new(6 * radius, 4 * radius + (low - high).max(0));
            let (middle, size) = ((3 * radius, 3 * radius), radius + rng.i32(-2..3));
            // Undergrowth widens below each crown, and closes the gaps between them.
            let (foot, rise) = (tree.height(), tree.height() - middle.1);
            blot(&mut tree, (middle.0, foot), (2 * radius, rise), self.green.0[0]);
            if self.firs > 0 && rng.u32(0..self.firs) == 0 {
                self.fir(&mut tree, middle.0, rng.i32(0..radius));
            } else {
                self.crown(&mut tree, middle, size, rng);
            }
            draw_round(canvas, &tree, x - middle.0, y - middle.1);
        }
    }

    /// A ring of lobes, dabbed with light on the upper left.
    fn crown(&self, tree: &mut Canvas, (x, y): (i32, i32), radius: i32, rng: &mut Rng) {
        let [shade, light] = self.green.0;
        let ring: Vec<_> = (0..9)
            .map(|lobe| {
                let turn = (lobe as f32 - 1.0 + 0.4 * rng.f32()) * PI / 6.0;
                let [dx, dy] = [libm::cosf(turn), -libm::sinf(turn)].map(|n| n * radius as f32);
                (dx as i32, dy as i32, radius / 3 + rng.i32(0..2))
            })
            .collect();
        blot(tree, (x, y + 2), (radius, radius + 2), shade);
        for &(dx, dy, lobe) in &ring {
            blot(tree, (x + dx, y + dy), (lobe + 1, lobe), shade);
        }
        for &(dx, dy, _) in &ring[3..7] {
            let (x, y) = (x + dx * 3 / 4, y + dy * 3 / 4 + rng.i32(0..3));
            blot(tree, (x, y), (2, 1), light);
            blot(tree, (x + 1, y + 2), (2, 1), shade);
        }
    }

    fn fir(&self, tree: &mut Canvas, middle: i32, top: i32) {
        const TIER: i32 = 6;
        for row in 0..tree.height() - top {
            let reach = (row / TIER * 3 / 2 + row % TIER * 2 / 3).min(middle / 2);
            for dx in -reach..=reach {
                let lit = (2..5).contains(&(row / TIER))
                    && row % TIER > 2
                    && (2..row % TIER).contains(&(dx + reach));
                tree.set(middle + dx, top + row, self.green.0[usize::from(lit)]);
            }
        }
    }
}
