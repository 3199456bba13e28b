//! The shapes that a stroke can fill.

use std::f32::consts::{PI, TAU};

use anyhow::{Result, bail};
use fastrand::Rng;
use libm::{atan2f, cosf, hypotf, sinf, sqrtf};

use super::brush::oval;
use super::clods::Patch;

type Point = (i32, i32);

/// The pixels of a named shape. `phase` runs from 0 to 1 over an animation.
pub fn shape(name: &str, numbers: &[i32], phase: f32, rng: &mut Rng) -> Result<Patch> {
    let points = |all: &[i32]| all.chunks_exact(2).map(|it| (it[0], it[1])).collect::<Vec<_>>();
    Ok(match (name, numbers) {
        ("box", &[x, y, w, h]) => area((x, y), (x + w - 1, y + h - 1)).collect(),
        ("oval", &[x, y, across, down]) => moved(oval(across, down), (x, y)),
        ("poly", all) if all.len() >= 6 && all.len() % 2 == 0 => polygon(&points(all)),
        ("line", [width, all @ ..]) if all.len() >= 4 && all.len() % 2 == 0 => {
            points(all).windows(2).flat_map(|ends| line(ends[0], ends[1], *width)).collect()
        }
        ("arch", &[x, y, half, height]) => moved(arch(half, height), (x, y)),
        ("mound", &[x, y, half, height]) => moved(mound(half, height), (x, y)),
        ("cone", &[x, y, half, height]) => moved(cone(half, height, rng), (x, y)),
        ("shard", &[x, y, half, height, lean]) => moved(shard(half, height, lean), (x, y)),
        ("gear", &[x, y, radius, teeth, way]) => {
            moved(gear(radius, teeth, phase * way as f32), (x, y))
        }
        ("frond", &[x, y, leaf, height]) => moved(frond(leaf, height, phase, rng), (x, y)),
        ("coral", &[_, _, ..=0, _]) => bail!("a coral's limb must be at least 1 pixel wide"),
        ("coral", &[x, y, width, limb]) => coral((x, y), 0.0, width, limb as f32, rng),
        _ => bail!("there is no shape `{name}` with {} numbers", numbers.len()),
    })
}

fn area(first: Point, last: Point) -> impl Iterator<Item = Point> {
    (first.0..=last.0).flat_map(move |x| (first.1..=last.1).map(move |y| (x, y)))
}

fn moved(pixels: impl IntoIterator<Item = Point>, by: Point) -> Patch {
    pixels.into_iter().map(|(x, y)| (x + by.0, y + by.1)).collect()
}

fn polygon(corners: &[Point]) -> Patch {
    let rows = corners.iter().map(|corner| corner.1);
    let mut pixels = Patch::new();
    for y in rows.clone().min().unwrap_or(0)..rows.max().unwrap_or(0) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut crossings: Vec<_> = sides
            .filter(|(a, b)| (a.1 <= y) != (b.1 <= y))
            .map(|(a, b)| a.0 + ((b.0 - a.0) * (2 * (y - a.1) + 1)).div_euclid(2 * (b.1 - a.1)))
            .collect();
        crossings.sort_unstable();
        pixels.extend(crossings.chunks_exact(2).flat_map(|it| area((it[0], y), (it[1] - 1, y))));
    }
    pixels
}

fn line(from: Point, to: Point, width: i32) -> impl Iterator<Item = Point> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    let along = move |a: i32, b: i32, i: i32| a + (2 * (b - a) * i + steps).div_euclid(2 * steps);
    (0..=steps).flat_map(move |i| {
        let (x, y) = (along(from.0, to.0, i) - width / 2, along(from.1, to.1, i) - width / 2);
        let is_corner =
            move |&(dx, dy): &Point| width > 2 && dx % (width - 1) + dy % (width - 1) == 0;
        area((0, 0), (width - 1, width - 1))
            .filter(move |at| !is_corner(at))
            .map(move |(dx, dy)| (x + dx, y + dy))
    })
}

/// A pointed arch that stands on the origin.
fn arch(half: i32, height: i32) -> impl Iterator<Item = Point> {
    let (radius, centre) = (half as f32 * 1.6, half as f32 * 0.6);
    let spring = sqrtf(radius * radius - centre * centre) - height as f32;
    area((-half, -height), (half - 1, -1)).filter(move |&(x, y)| {
        hypotf((x as f32 + 0.5).abs() + centre, (y as f32 + 0.5 - spring).min(0.0)) <= radius
    })
}

/// A smooth hump that stands on the origin, or hangs from it if its height is negative.
fn mound(half: i32, height: i32) -> impl Iterator<Item = Point> {
    (-half..=half).flat_map(move |x| {
        let rise = (height as f32 * (1.0 + cosf(PI * x as f32 / half as f32)) / 2.0) as i32;
        area((x, (-rise).min(0)), (x, (-rise).max(0)))
    })
}

/// A dripstone, which narrows in uneven steps.
fn cone(half: i32, height: i32, rng: &mut Rng) -> Patch {
    let (mut pixels, mut bulges) = (Patch::new(), [0.0; 2]);
    for row in 0..height.abs() {
        let left = 1.0 - row as f32 / height.abs() as f32;
        let width = half as f32 * left * (0.45 + 0.55 * left * left) + 0.8;
        if rng.u8(0..4) == 0 {
            bulges[usize::from(rng.bool())] = rng.f32() * 0.3;
        }
        let [a, b] = bulges.map(|bulge| (width * (1.0 + bulge)) as i32);
        let y = -row * height.signum();
        pixels.extend(area((-a, y), (b, y)));
    }
    pixels
}

/// A crystal, whose tip is `lean` pixels to the right of its foot.
fn shard(half: i32, height: i32, lean: i32) -> Patch {
    let shoulder = height - height.signum() * half * 3 / 2;
    let over = (lean * shoulder).checked_div(height).unwrap_or(0);
    let foot = half * 2 / 3;
    polygon(&[
        (-foot, 0),
        (over - half, -shoulder),
        (lean, -height),
        (over + half, -shoulder),
        (foot, 0),
    ])
}

/// A toothed wheel that has turned by `turn` teeth.
fn gear(radius: i32, teeth: i32, turn: f32) -> impl Iterator<Item = Point> {
    let root = radius as f32 * (1.0 - 2.2 / teeth as f32);
    oval(radius, radius).filter(move |&(x, y)| {
        let tooth = atan2f(y as f32, x as f32) / TAU * teeth as f32 - turn;
        hypotf(x as f32, y as f32) < root || tooth.rem_euclid(1.0) < 0.5
    })
}

/// A swaying stalk with leaves on alternate sides.
fn frond(leaf: i32, height: i32, phase: f32, rng: &mut Rng) -> Patch {
    let start = rng.f32();
    let stalk = |row: i32| {
        let sway = sinf(TAU * (start + phase - row as f32 / (12 * leaf) as f32));
        ((sway * (row as f32 / 8.0).min(leaf as f32 * 0.5)).round() as i32, -row)
    };
    let mut pixels: Patch = (0..height).flat_map(|row| line(stalk(row), stalk(row), 2)).collect();
    for (row, side) in (2..height).step_by(leaf.max(1) as usize).zip([1, -1].into_iter().cycle()) {
        let (root, middle, tip) = (stalk(row), stalk(row + leaf), stalk(row + 2 * leaf));
        let middle = (middle.0 + side * leaf * 2 / 3, middle.1);
        pixels.extend(line(root, middle, 1 + leaf / 3));
        pixels.extend(line(middle, (tip.0 + side * leaf, tip.1), 1 + leaf / 5));
    }
    pixels
}

/// A limb that forks until it is too short to.
fn coral(foot: Point, slant: f32, width: i32, limb: f32, rng: &mut Rng) -> Patch {
    let tip = (foot.0 + (sinf(slant) * limb) as i32, foot.1 - (cosf(slant) * limb) as i32);
    let mut pixels: Patch = line(foot, tip, width).collect();
    if limb > 2.2 * width as f32 {
        for side in [-1.0, 1.0] {
            let slant = slant * 0.55 + side * (0.45 + 0.4 * rng.f32());
            pixels.extend(coral(tip, slant, width, limb * (0.62 + 0.25 * rng.f32()), rng));
        }
    }
    pixels
}
