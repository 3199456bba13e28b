//! Flat-topped cliffs, and the falls that pour from them.

use fastrand::Rng;
use serde::Deserialize;

use super::brush::{Ramp, block, blot, draw_round};
use crate::{CLEAR, Canvas};

/// The frames in one loop of falling water.
pub const FRAMES: i32 = 4;
/// Pixels that the water drops in a frame.
const DROP: i32 = 5;

/// Tables of columned rock with green tops.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cliffs {
    rock: Ramp<3>,
    green: Ramp<2>,
    /// `[left, top, width]`, from back to front.
    tables: Vec<[u16; 3]>,
}

impl Cliffs {
    pub fn paint(&self, canvas: &mut Canvas, rng: &mut Rng) {
        for table in &self.tables {
            let [left, top, width] = table.map(i32::from);
            let table = self.table(width, canvas.height() - top, rng);
            draw_round(canvas, &table, left - Self::MARGIN, top - Self::MARGIN);
        }
    }

    const MARGIN: i32 = 14;

    fn table(&self, width: i32, height: i32, rng: &mut Rng) -> Canvas {
        const MARGIN: i32 = Cliffs::MARGIN;
        let [dark, mid, light] = self.rock.0;
        let mut table = Canvas::new(width + 2 * MARGIN, height.max(0) + MARGIN);
        // The face is courses of upright slabs, and each course stands a little wider.
        let (mut y, mut spread) = (MARGIN, 0);
        while y < table.height() {
            let mut x = MARGIN - spread;
            let end = MARGIN + width + spread;
            while x < end {
                let wide = rng.i32(5..13).min(end - x);
                let top = if spread == 0 { y } else { y + rng.i32(-7..4) };
                let turned = end - x < 14;
                let (edge, face) = if turned { (mid, dark) } else { (light, mid) };
                block(&mut table, (x, top + 1), (wide, height), face);
                block(&mut table, (x + 1, top), (wide - 2, 1), edge);
                for column in 0..wide / 2 {
                    let long = (rng.i32(14..22) - column * 5).max(1);
                    block(&mut table, (x + column, top + 1), (1, long), edge);
                }
                if rng.bool() {
                    block(&mut table, (x + wide - 1, top + 3), (1, rng.i32(6..16)), dark);
                }
                x += wide;
            }
            y += rng.i32(18..28);
            spread = (spread + rng.i32(2..5)).min(MARGIN);
        }
        self.wood(&mut table, width, rng);
        table
    }

    /// Heaps the top with trees and trails creepers from it, so that it never reads as a ledge.
    fn wood(&self, table: &mut Canvas, width: i32, rng: &mut Rng) {
        let [shade, green] = self.green.0;
        for (lift, largest) in [(5, 7), (0, 5)] {
            let mut x = 2;
            while x < width {
                let inland = x.min(width - x);
                let radius = rng.i32(3..=largest).min(3 + inland / 5);
                let sag = (10 - inland).max(0) / 2;
                let at = (Self::MARGIN + x, Self::MARGIN + sag - rng.i32(0..=lift).min(inland / 3));
                let creeper = rng.i32(4..16);
                block(table, (at.0 - 2, at.1), (4, creeper), shade);
                block(table, (at.0 - 1, at.1), (2, creeper + 3), shade);
                blot(table, at, (radius + 1, radius), shade);
                blot(table, (at.0, at.1 - 1), (radius + 1, radius - 1), green);
                blot(table, (at.0 + 2, at.1 + radius - 1), (radius, radius * 2 / 3), shade);
                x += radius + rng.i32(2..6);
            }
        }
    }
}

/// Sheets of falling water that end in spray.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Falls {
    water: Ramp<3>,
    /// `[left, top, width, height]`
    drops: Vec<[u16; 4]>,
}

impl Falls {
    pub fn paint(&self, canvas: &mut Canvas, rng: &mut Rng, frame: i32) {
        let [deep, pale, white] = self.water.0;
        for drop in &self.drops {
            let [left, top, width, height] = drop.map(i32::from);
            let streams: Vec<_> =
                (0..=width / 2).map(|_| (rng.i32(0..FRAMES * DROP), rng.i32(5..12))).collect();
            let water = Canvas::from_fn(width, height, |x, y| {
                let (phase, length) = streams[x as usize / 2];
                let streak = (y + phase - frame * DROP).rem_euclid(FRAMES * DROP) < length;
                let shaded = x >= width - 1 - width / 5;
                match (y, streak) {
                    (0, _) if x == 0 || x == width - 1 => CLEAR,
                    (0..2, _) => deep,
                    (2..5, _) => white,
                    (_, true) => [white, pale][usize::from(shaded || x % 4 > 1)],
                    (_, false) => [pale, deep][usize::from(shaded || x % 4 > 1)],
                }
            });
            draw_round(canvas, &water, left, top);
            let mut spray = Canvas::new(width + 32, 24);
            for (colour, y, reach) in [(pale, 12, 7), (white, 13, 2)] {
                for x in (16 - reach..=16 + width + reach).step_by(4) {
                    let swell = [0, 1, 2, 1][((frame + rng.i32(0..FRAMES)) % FRAMES) as usize];
                    let radius = 1 + swell + width.min(20) / 6;
                    blot(&mut spray, (x, y), (radius + 1, radius), colour);
                }
            }
            draw_round(canvas, &spray, left - 16, top + height - 12);
        }
    }
}
