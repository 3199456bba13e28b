//! Every tile that a body of stones can need: each shape, with each set of open sides, at each depth.
//!
//! All tiles are cut from one repeating pattern, so any two that the game lays side by side agree.

use std::num::NonZeroU8;

use serde::Deserialize;

use super::blocks::{self, UNIT};
use super::brush::{Pictures, Ramp, oval};
use super::clods::{self, Clod, Patch};
use super::piece::{DEEPEST, Piece};
use super::{TILE, tag};
use crate::{CLEAR, Canvas, Colour, Sheet};

/// The size in tiles of a pattern of clods, unless its recipe gives one.
const PATTERN: [i32; 2] = [6, 3];

/// A recipe for ground, dirt or a back wall.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Masonry {
    seed: u64,
    /// `[radius, most of that radius]`, largest first.
    #[serde(default)]
    clods: Vec<[u8; 2]>,
    /// How many times wider than tall the clods are.
    squash: Option<f32>,
    /// Whether the clods keep their corners.
    #[serde(default)]
    angular: bool,
    /// The size in tiles of the pattern of clods.
    pattern: Option<[NonZeroU8; 2]>,
    /// A plan of blocks, to use instead of clods.
    blocks: Option<Pictures>,
    #[serde(default)]
    riveted: bool,
    /// How many stones in a hundred are marked, and the marks.
    marks: Option<(u8, Pictures)>,
    /// The band along floors, walls and ceilings. Its top row is outermost.
    rim: Option<Pictures>,
    /// Gap, shade, body and light at the surface.
    surface: Ramp<4>,
    /// The same at even steps of depth. With none, only tiles of depth 0 are made.
    #[serde(default)]
    depths: Vec<Ramp<4>>,
    /// How many steps of depth a clod's tones may stray.
    #[serde(default)]
    mottle: f32,
    /// With none, only tiles with no open side are made.
    outline: Option<Ramp<1>>,
    /// How many pixels the edge may dip between two clods.
    #[serde(default)]
    notch: i32,
    /// Whether a clod that crosses the edge is left out instead of being cut.
    #[serde(default)]
    ragged: bool,
}

impl Masonry {
    /// A tag for each piece, whose one frame is that piece at every place in the pattern.
    pub fn sheet(&self, name: String) -> Sheet {
        let (size, clods) = self.stones();
        let (cols, rows) = (size.0 / TILE, size.1 / TILE);
        let places: Vec<_> = (0..cols * rows)
            .map(|i| (i % cols * TILE, i / cols * TILE))
            .map(|corner| (corner, clods_near(&clods, corner, size)))
            .collect();
        let deepest = if self.depths.is_empty() { 0 } else { DEEPEST };
        let patch = |piece| {
            let mut patch = Canvas::new(size.0, size.1);
            for ((x, y), near) in &places {
                patch.draw(&self.tile(piece, near), *x, *y);
                patch.draw(&self.rim(piece, (*x, *y)), *x, *y);
            }
            patch
        };
        let tags = Piece::all(deepest)
            .filter(|piece| self.outline.is_some() || piece.open == [false; 4])
            .filter(|piece| !self.ragged || piece.slope.is_none())
            .map(|piece| tag(piece.name(), [patch(piece)]));
        Sheet { name, size, pivot: (0, 0), tags: tags.collect(), slices: Vec::new() }
    }

    /// The pattern's size in pixels, and its stones.
    fn stones(&self) -> ((i32, i32), Vec<Clod>) {
        let (size, mut stones) = if let Some(Pictures(plans)) = &self.blocks {
            let size = (plans[0].width() * UNIT, plans[0].height() * UNIT);
            (size, blocks::lay(&plans[0], self.riveted, self.seed))
        } else {
            let [cols, rows] = self.pattern.map_or(PATTERN, |tiles| tiles.map(|n| n.get().into()));
            let (size, squash) = ((cols * TILE, rows * TILE), self.squash.unwrap_or(1.0));
            (size, clods::pack(size, &self.clods, squash, self.angular, self.seed))
        };
        if let Some((percent, Pictures(marks))) = &self.marks {
            blocks::carve(&mut stones, marks, *percent, self.seed);
        }
        (size, stones)
    }

    /// The rim of the tile at `corner` of the pattern.
    fn rim(&self, piece: Piece, corner: (i32, i32)) -> Canvas {
        let band = |x, y| {
            let (Pictures(bands), face) = (self.rim.as_ref()?, piece.nearest_face(x, y)?);
            let band = bands.get([0, 1, 2, 1][face.side])?;
            let along = face.along + [corner.0, corner.1][face.side % 2];
            Some(band.get(along % band.width(), face.inset))
        };
        Canvas::from_fn(TILE, TILE, |x, y| band(x, y).unwrap_or(CLEAR))
    }

    fn tones(&self, depth: f32, murk: f32) -> [Colour; 4] {
        let step =
            (depth * self.depths.len() as f32 + murk * self.mottle).round().max(0.0) as usize;
        self.depths[..step.min(self.depths.len())].last().unwrap_or(&self.surface).0
    }

    fn tile(&self, piece: Piece, clods: &[Clod]) -> Canvas {
        let mut tile = Canvas::new(TILE, TILE);
        let mut stone = Patch::new();
        for clod in clods {
            let kept =
                clod.pixels.iter().copied().filter(|&(x, y)| piece.inset(x, y) > 0).collect();
            if self.ragged && kept != clod.pixels {
                continue;
            }
            let pixels = if kept == clod.pixels { kept } else { clods::chipped(&kept) };
            let middle = |axis: fn(&(i32, i32)) -> i32| shared_middle(clod.pixels.iter().map(axis));
            let depth = piece.depth(middle(|at| at.0), middle(|at| at.1));
            let tones = self.tones(depth, clod.murk);
            light(&mut tile, &pixels, tones, self.blocks.is_some());
            for &((x, y), tone) in clod.marks.iter().filter(|(at, _)| pixels.contains(at)) {
                tile.set(x, y, tones[tone]);
            }
            stone.extend(pixels);
        }
        let filled = |x: i32, y: i32| {
            let by_stone = || oval(1, 1).any(|(dx, dy)| stone.contains(&(x + dx, y + dy)));
            piece.inset(x, y) >= self.notch || piece.inset(x, y) >= 0 && by_stone()
        };
        Canvas::from_fn(TILE, TILE, |x, y| match tile.get(x, y) {
            CLEAR if !filled(x, y) => CLEAR,
            CLEAR
                if let Some(Ramp([outline])) = self.outline
                    && piece.inset(x, y) <= self.notch =>
            {
                outline
            }
            CLEAR => self.tones(piece.depth(x as f32, y as f32), 0.0)[0],
            colour => colour,
        })
    }
}

/// The clods that reach the tile at `corner` of the pattern, measured from that corner.
fn clods_near(clods: &[Clod], corner: (i32, i32), size: (i32, i32)) -> Vec<Clod> {
    let repeats =
        (0..9).map(|i| ((i % 3 - 1) * size.0 - corner.0, (i / 3 - 1) * size.1 - corner.1));
    let moved = repeats.flat_map(|(dx, dy)| {
        clods.iter().map(move |clod| Clod {
            pixels: clod.pixels.iter().map(|&(x, y)| (x + dx, y + dy)).collect(),
            murk: clod.murk,
            marks: clod.marks.iter().map(|&((x, y), tone)| ((x + dx, y + dy), tone)).collect(),
        })
    });
    let near = |n: &i32| (-1..=TILE).contains(n);
    moved.filter(|clod| clod.pixels.iter().any(|(x, y)| near(x) && near(y))).collect()
}

/// Where a clod's depth is read along one axis. One that crosses into the next tile is read on
/// their border, where both know the depth, so that its two halves get the same tones.
fn shared_middle(along: impl Iterator<Item = i32>) -> f32 {
    let (first, last) = along.fold((i32::MAX, i32::MIN), |(lo, hi), n| (lo.min(n), hi.max(n)));
    match (first < 0, last >= TILE) {
        (true, _) => 0.0,
        (_, true) => TILE as f32,
        _ => (first + last + 1) as f32 / 2.0,
    }
}

/// Paints a clod as lit from the top left.
fn light(tile: &mut Canvas, clod: &Patch, [_, shade, body, light]: [Colour; 4], is_flat: bool) {
    let thick = if clod.len() > 50 && !is_flat { 2 } else { 1 };
    for &(x, y) in clod {
        let off = |dx, dy| !clod.contains(&(x + dx, y + dy));
        let colour = if off(0, 1) || off(1, thick) || off(thick, 1) {
            shade
        } else if (off(0, -1) || off(-1, -thick)) && !off(thick + 1, 1) {
            light
        } else {
            body
        };
        tile.set(x, y, colour);
    }
}
