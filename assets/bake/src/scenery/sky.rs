//! Bands of sky or mist, and cumulus clouds.

use fastrand::Rng;
use serde::Deserialize;

use super::brush::{Ramp, block, blot, draw_round};
use crate::{CLEAR, Canvas};

/// Level bands of colour, each of which frays into the one above in long streaks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bands {
    /// The first row and the colour of each. It runs to the bottom.
    bands: Vec<(i32, Ramp<1>)>,
}

impl Bands {
    pub fn paint(&self, canvas: &mut Canvas, rng: &mut Rng) {
        /// How far above its band a row of streaks lies, how thick it is, and how full in percent.
        const STREAKS: [(i32, i32, i32); 5] =
            [(1, 1, 60), (4, 2, 88), (7, 1, 70), (10, 1, 45), (14, 1, 20)];
        let (width, height) = (canvas.width(), canvas.height());
        for &(top, Ramp([colour])) in &self.bands {
            block(canvas, (0, top), (width, height - top), colour);
            for (above, thick, full) in STREAKS {
                let (mut x, shift) = (0, rng.i32(0..width));
                while x < width {
                    let pitch = rng.i32(40..110);
                    let streak =
                        Canvas::from_fn((pitch * full / 100).min(width - x), thick, |_, _| colour);
                    draw_round(canvas, &streak, x + shift, top - above);
                    x += pitch;
                }
            }
        }
    }
}

/// Heaps of round puffs on flat bases.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clouds {
    tones: Ramp<3>,
    /// `[middle, base, width, height]`
    heaps: Vec<[u16; 4]>,
}

impl Clouds {
    pub fn paint(&self, canvas: &mut Canvas, rng: &mut Rng) {
        for heap in &self.heaps {
            let [middle, base, width, height] = heap.map(i32::from);
            let cloud = self.heap(width, height, rng);
            draw_round(canvas, &cloud, middle - cloud.width() / 2, base - cloud.height());
        }
    }

    fn heap(&self, width: i32, height: i32, rng: &mut Rng) -> Canvas {
        const MARGIN: i32 = 24;
        let [shadow, mid, light] = self.tones.0;
        let mut cloud = Canvas::new(width + 2 * MARGIN, height + MARGIN);
        let base = cloud.height() - 1;
        let peak = 0.3 + 0.4 * rng.f32();
        let mut puffs = Vec::new();
        for share in [1.0, 0.62, 0.3] {
            let mut x = rng.i32(0..6);
            while x < width {
                let t = x as f32 / width as f32;
                let rise = if t < peak { t / peak } else { (1.0 - t) / (1.0 - peak) };
                let swell = rise * rise * (3.0 - 2.0 * rise);
                let tall = height as f32 * share * swell * (0.7 + 0.3 * rng.f32()) + 4.0;
                let radius = ((tall * (0.35 + 0.25 * rng.f32())) as i32).clamp(3, rng.i32(9..16));
                puffs.push((base - tall as i32 + radius, MARGIN + x, radius));
                x += radius * 5 / 4 + rng.i32(1..5);
            }
        }
        puffs.sort_unstable();
        for &(y, x, radius) in &puffs {
            blot(&mut cloud, (x, base), (radius + (base - y) / 3, base - y + radius / 2), mid);
        }
        // Each puff is a lit disc with a shaded one bitten out of its lower right.
        for (y, x, radius) in puffs {
            let low = base - y < height / 6 && radius > 3;
            let (lit, shade) = if low { (mid, shadow) } else { (light, mid) };
            let mut puff = Canvas::new(3 * radius + 1, 2 * radius + 1);
            let middle = radius * 3 / 2;
            blot(&mut puff, (middle, radius), (radius * 5 / 4, radius), lit);
            let mut bite = puff.clone();
            for (dx, dy) in [(-3, 9), (3, 6), (9, 4)] {
                let at = (middle + dx * radius / 8, radius + dy * radius / 8);
                blot(&mut bite, at, (radius * 2 / 3, radius / 2), shade);
            }
            for (dx, dy, _) in puff.drawn() {
                cloud.set(x - middle + dx, y - radius + dy, bite.get(dx, dy));
            }
        }
        let skirt = Canvas::from_fn(cloud.width(), 2, |x, y| {
            let from_end = x.min(cloud.width() - 1 - x);
            if from_end > MARGIN / 2 + 6 * y { shadow } else { CLEAR }
        });
        cloud.draw(&skirt, 0, base - 1);
        cloud
    }
}
