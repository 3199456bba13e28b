//! Every tile that a body of clods can need: each shape, with each set of open sides, at each depth.
//!
//! All tiles are cut from one repeating pattern, so any two that the game lays side by side agree.

use serde::Deserialize;

use super::brush::{Ramp, oval};
use super::clods::{self, Clod, Patch};
use super::{TILE, tag};
use crate::{CLEAR, Canvas, Colour, Sheet};

/// The pattern's size in tiles.
const PATTERN: (i32, i32) = (6, 3);
/// The deepest that a tile's corner is counted, in tiles from the open air.
const DEEPEST: u8 = 3;
/// The letters of a tile's sides. Side `i` runs clockwise from corner `i`, and corner 0 is top left.
const SIDES: [char; 4] = ['u', 'r', 'd', 'l'];
/// The names of the slopes, by the corner that is solid.
const SLOPES: [&str; 4] = ["ul", "ur", "dr", "dl"];

/// A recipe for ground, dirt or a back wall.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Masonry {
    seed: u64,
    /// `[radius, most of that radius]`, largest first.
    clods: Vec<[u8; 2]>,
    /// How many times wider than tall the clods are.
    squash: f32,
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

/// What a tile must know of its surroundings.
#[derive(Clone, Copy)]
struct Piece {
    /// The corner that is solid, if it is a slope.
    slope: Option<usize>,
    open: [bool; 4],
    depths: [u8; 4],
}

impl Piece {
    /// Every piece that can occur, with corners no deeper than `deepest`.
    fn all(deepest: u8) -> impl Iterator<Item = Self> {
        let slopes = [None, Some(0), Some(1), Some(2), Some(3)];
        let pieces = slopes.into_iter().flat_map(|slope| {
            (0..1_u32 << 12).map(move |bits| Self {
                slope,
                open: [8, 9, 10, 11].map(|bit| bits >> bit & 1 == 1),
                depths: [6, 4, 2, 0].map(|bit| (bits >> bit & 3) as u8),
            })
        });
        pieces.filter(move |piece| piece.can_occur() && piece.depths.iter().all(|&d| d <= deepest))
    }

    fn can_occur(self) -> bool {
        (0..4).all(|side| {
            let ends = [self.depths[side], self.depths[(side + 1) % 4]];
            let cut_off = self.slope.is_some_and(|solid| solid != side && solid != (side + 1) % 4);
            if self.open[side] {
                ends == [0, 0]
            } else {
                !cut_off && ends[0].abs_diff(ends[1]) <= 1
            }
        })
    }

    fn name(self) -> String {
        let open: String = (0..4).filter(|&side| self.open[side]).map(|side| SIDES[side]).collect();
        let [a, b, c, d] = self.depths;
        format!("{}-{open}-{a}{b}{c}{d}", self.slope.map_or("full", |corner| SLOPES[corner]))
    }

    /// How many pixels lie between this one and the open air: 0 on the edge, negative outside.
    fn inset(self, x: i32, y: i32) -> i32 {
        let [up, right, down, left] = [y, TILE - 1 - x, TILE - 1 - y, x];
        let face = self.slope.map(|solid| [right - y, x - y, y - right, y - x][solid]);
        let sides = [up, right, down, left].into_iter().zip(self.open).enumerate();
        let legs = sides.filter(|&(side, (_, open))| {
            open && self.slope.is_none_or(|solid| solid == side || solid == (side + 1) % 4)
        });
        legs.map(|(_, (inset, _))| inset).chain(face).min().unwrap_or(TILE)
    }

    /// The depth at a point of the tile, from 0 to 1.
    fn depth(self, x: f32, y: f32) -> f32 {
        let [a, b, c, d] = self.depths.map(f32::from);
        let (u, v) = (x / TILE as f32, y / TILE as f32);
        ((a + (b - a) * u) * (1.0 - v) + (d + (c - d) * u) * v) / f32::from(DEEPEST)
    }
}

impl Masonry {
    /// A tag for each piece, whose one frame is that piece at every place in the pattern.
    pub fn sheet(&self, name: String) -> Sheet {
        let size = (PATTERN.0 * TILE, PATTERN.1 * TILE);
        let clods = clods::pack(size, &self.clods, self.squash, self.seed);
        let places: Vec<_> = (0..PATTERN.0 * PATTERN.1)
            .map(|i| (i % PATTERN.0 * TILE, i / PATTERN.0 * TILE))
            .map(|corner| (corner, clods_near(&clods, corner, size)))
            .collect();
        let deepest = if self.depths.is_empty() { 0 } else { DEEPEST };
        let patch = |piece| {
            let mut patch = Canvas::new(size.0, size.1);
            for ((x, y), near) in &places {
                patch.draw(&self.tile(piece, near), *x, *y);
            }
            patch
        };
        let tags = Piece::all(deepest)
            .filter(|piece| self.outline.is_some() || piece.open == [false; 4])
            .map(|piece| tag(piece.name(), [patch(piece)]));
        Sheet { name, size, pivot: (0, 0), tags: tags.collect() }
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
            light(&mut tile, &pixels, self.tones(depth, clod.murk));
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
fn light(tile: &mut Canvas, clod: &Patch, [_, shade, body, light]: [Colour; 4]) {
    let thick = if clod.len() > 50 { 2 } else { 1 };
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
