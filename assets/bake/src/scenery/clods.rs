//! A pattern of rounded, close-packed clods that repeats both ways.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::TILE;
use super::brush::oval;

/// Tries to place a clod of each size.
const THROWS: u32 = 4000;

/// A set of pixels.
pub type Patch = BTreeSet<(i32, i32)>;

/// One clod of the pattern. It is never wider or taller than a tile.
pub struct Clod {
    /// Its pixels, which may reach past the pattern's edges.
    pub pixels: Patch,
    /// From -1 to 1: how much darker it is than its neighbours.
    pub murk: f32,
    /// Pixels that take a given one of its tones, from 0 for the gap to 3 for the light.
    pub marks: Vec<((i32, i32), usize)>,
}

/// Packs a pattern of `size` pixels with clods, given as `[radius, most of that radius]`.
pub fn pack(
    size: (i32, i32),
    sizes: &[[u8; 2]],
    squash: f32,
    angular: bool,
    seed: u64,
) -> Vec<Clod> {
    let mut rng = Rng::with_seed(seed);
    let apart = |a: (i32, i32), b: (i32, i32)| {
        let round = |d: i32, period: i32| (d + period / 2).rem_euclid(period) - period / 2;
        libm::hypotf(round(a.0 - b.0, size.0) as f32, round(a.1 - b.1, size.1) as f32 * squash)
    };
    let mut seeds: Vec<((i32, i32), f32)> = Vec::new();
    for &[radius, most] in sizes {
        let (radius, enough) = (f32::from(radius), seeds.len() + usize::from(most));
        for _ in 0..THROWS {
            let at = (rng.i32(0..size.0), rng.i32(0..size.1));
            let free = seeds.iter().all(|&(other, r)| apart(at, other) >= radius + r - 0.5);
            if free && seeds.len() < enough {
                seeds.push((at, radius));
            }
        }
    }
    let owner = |pixel| {
        let reach = |i: &usize| apart(pixel, seeds[*i].0) - seeds[*i].1;
        (0..seeds.len()).min_by(|a, b| reach(a).total_cmp(&reach(b)))
    };
    let clod = |(index, &(centre, radius)): (usize, &((i32, i32), f32))| {
        let owned = |x, y| owner((x, y)) == Some(index);
        let pixels = oval(TILE / 2 - 1, TILE / 2 - 2)
            .map(|(x, y)| (centre.0 + x, centre.1 + y))
            .filter(|&(x, y)| owned(x, y) && owned(x + 1, y) && owned(x, y + 1))
            .collect();
        let curve = if angular { 1 } else { ((radius * 0.65 / squash) as i32).max(1) };
        Clod { pixels: rounded(&pixels, curve), murk: rng.f32() * 2.0 - 1.0, marks: Vec::new() }
    };
    seeds.iter().enumerate().map(clod).collect()
}

/// A clod that has been cut, less its square corners and any slivers.
pub fn chipped(patch: &Patch) -> Patch {
    let has = |x, y| patch.contains(&(x, y));
    let is_hub = |x, y| has(x - 1, y) && has(x + 1, y) && has(x, y - 1) && has(x, y + 1);
    let cross = |&(x, y): &(i32, i32)| [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    patch.iter().filter(|&&(x, y)| is_hub(x, y)).flat_map(cross).collect()
}

/// The part of a patch that a round brush of this radius can paint without leaving it.
fn rounded(patch: &Patch, radius: i32) -> Patch {
    let brush: Vec<_> = match radius {
        1 => vec![(0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (2, 0), (0, 1), (1, 1)],
        _ => oval(radius, radius).collect(),
    };
    let stroke = |&(x, y): &(i32, i32)| brush.iter().map(move |&(dx, dy)| (x + dx, y + dy));
    patch.iter().filter(|at| stroke(at).all(|it| patch.contains(&it))).flat_map(stroke).collect()
}
