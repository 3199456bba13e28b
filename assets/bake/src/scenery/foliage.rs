//! Trees and bushes: limbs, and masses of leaves that are lit one leaf at a time.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::Deserialize;

use super::brush::{Pictures, Ramp, blot, oval};
use super::tag;
use crate::{CLEAR, Canvas, Colour, Sheet};

/// A recipe for a sheet of plants.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plants {
    seed: u64,
    #[serde(deserialize_with = "super::brush::size")]
    size: (i32, i32),
    /// The shapes of single leaves.
    leaves: Pictures,
    green: Ramp<4>,
    bark: Ramp<3>,
    /// The variants of each tag.
    tags: BTreeMap<String, Vec<Plant>>,
}

/// Places are measured right and up from the foot.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plant {
    /// Masses of leaves in the shade behind the limbs, as `[x, y, radius]`.
    #[serde(default)]
    behind: Vec<[i32; 3]>,
    /// Each runs through some `[x, y, radius]`.
    #[serde(default)]
    limbs: Vec<Vec<[i32; 3]>>,
    /// Masses of leaves from back to front.
    crown: Vec<[i32; 3]>,
}

impl Plants {
    /// A frame for each plant, with the pivot at its foot.
    pub fn sheet(&self, name: String) -> Sheet {
        let mut rng = Rng::with_seed(self.seed);
        let tags = (self.tags.iter())
            .map(|(name, plants)| tag(name, plants.iter().map(|it| self.grow(it, &mut rng))));
        Sheet {
            name,
            size: self.size,
            pivot: (self.size.0 / 2, self.size.1),
            tags: tags.collect(),
            slices: Vec::new(),
        }
    }

    fn grow(&self, plant: &Plant, rng: &mut Rng) -> Canvas {
        let (width, height) = self.size;
        let place = |x, y| (width / 2 + x, height - 1 - y);
        let mut canvas = Canvas::new(width, height);
        for &[x, y, radius] in &plant.behind {
            mass(&mut canvas, place(x, y), radius, &self.leaves.0, &self.green.0[..2], rng);
        }
        let mut wood = Canvas::new(width, height);
        for pair in plant.limbs.iter().flat_map(|limb| limb.windows(2)) {
            for step in 0..=height {
                let [x, y, radius] = [0, 1, 2]
                    .map(|i| pair[0][i] * (height - step) + pair[1][i] * step)
                    .map(|sum| (sum + height / 2).div_euclid(height));
                blot(&mut wood, place(x, y), (radius, radius), self.bark.0[1]);
            }
        }
        let mut crown = Canvas::new(width, height);
        for &[x, y, radius] in &plant.crown {
            mass(&mut crown, place(x, y), radius, &self.leaves.0, &self.green.0, rng);
        }
        canvas.draw(&self.barked(&wood, &crown), 0, 0);
        canvas.draw(&crown, 0, 0);
        canvas
    }

    /// Lights the wood from the left, furrows it, and shades it under the crown.
    fn barked(&self, wood: &Canvas, crown: &Canvas) -> Canvas {
        let [dark, mid, light] = self.bark.0;
        Canvas::from_fn(wood.width(), wood.height(), |x, y| {
            let run = |step: i32| (1..).take_while(|i| wood.get(x + i * step, y) != CLEAR).count();
            let (left, right) = (run(-1), run(1));
            let furrow = left % 3 == 0 && (y + 4 * left as i32 / 3) % 9 < 5;
            if wood.get(x, y) == CLEAR {
                CLEAR
            } else if left == 0 || right * 2 < left || furrow || crown.get(x, y - 6) != CLEAR {
                dark
            } else if left <= 2 && right > 2 {
                light
            } else {
                mid
            }
        })
    }
}

/// Draws a round mass of leaves in `tones`, which run from dark to light.
fn mass(
    canvas: &mut Canvas,
    (x, y): (i32, i32),
    radius: i32,
    leaves: &[Canvas],
    tones: &[Colour],
    rng: &mut Rng,
) {
    const SPACING: (i32, i32) = (4, 3);
    let down = radius * 5 / 6;
    let tone_at = |dx: i32, dy: i32, dimmed: f32| {
        let (u, v) = (dx as f32 / radius as f32, dy as f32 / down as f32);
        let from_sun = libm::hypotf((u + 0.35) * 0.8, v + 0.7) + dimmed;
        (((1.0 - from_sun / 1.75) * tones.len() as f32) as usize).min(tones.len() - 1)
    };
    // An undercoat a little darker than the leaves, so that no pinhole shows between them.
    for (dx, dy) in oval(radius - 1, down - 1) {
        canvas.set(x + dx, y + dy, tones[tone_at(dx, dy, 0.25)]);
    }
    let mut placed = Vec::new();
    for row in -radius..=radius {
        for column in -radius..=radius {
            let dx = column * SPACING.0 + (row & 1) * SPACING.0 / 2 + rng.i32(-1..=0);
            let dy = row * SPACING.1 + rng.i32(0..=1);
            if (dx * down).pow(2) + (dy * radius).pow(2) <= (radius * down).pow(2) {
                placed.push((tone_at(dx, dy, rng.f32() * 0.2 - 0.05), dx, dy));
            }
        }
    }
    // Light leaves go on last, so that each band of tone ends in whole leaves.
    placed.sort_unstable();
    for (tone, dx, dy) in placed {
        let leaf = &leaves[rng.u32(0..leaves.len() as u32) as usize];
        for (lx, ly, _) in leaf.drawn() {
            let outward = (lx - leaf.width() / 2) * if dx < 0 { -1 } else { 1 };
            canvas.set(x + dx + outward, y + dy + ly - leaf.height() / 2, tones[tone]);
        }
    }
}
