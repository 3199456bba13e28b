//! How much light each cell gets.

use std::ops::Range;

use super::walls::Walls;
use super::{CELL, Light, cell_of};
use crate::geom::{IVec2, Rect, ivec2};
use crate::time::Ticks;

/// The cells of a row are painted this many at a time.
pub(super) const LANES: usize = 8;
/// Light is no brighter than this where it enters a wall.
const BRIGHTEST: f32 = 1.25;
/// With each cell into a wall, light keeps this share and then loses this much.
const SOAK: (f32, f32) = (0.86, 0.035);
/// So it is gone after this many cells, and what lies further from the view cannot show in it.
const MARGIN: i32 = 14;
/// Shares are whole numbers out of 2 to this power. Floats would decay into slow subnormals.
const SHARE_BITS: u32 = 14;
const WHOLE: i32 = 1 << SHARE_BITS;

/// The red, green and blue light in the cells of the view and its margin.
#[derive(Default)]
pub(super) struct Field {
    cells: Rect,
    planes: [Vec<f32>; 3],
    /// The share of one light that each cell of a row sees: in the row before, and in this one.
    seen: [Vec<i32>; 2],
    /// For each column: how far it is from the light in pixels, and one over that.
    across: Vec<(f32, f32)>,
    /// Each stretch of solid cells in a row, as indices into a plane.
    runs: Vec<Range<usize>>,
}

impl Field {
    /// Puts out all light, and returns the cells that are held for this view.
    pub(crate) fn begin(&mut self, view: Rect) -> Rect {
        let (first, size) = (cell_of(view.min()), view.size() / CELL + 1);
        self.cells = Rect::new(first.x, first.y, size.x, size.y).grown(MARGIN);
        for plane in &mut self.planes {
            plane.clear();
            plane.resize(self.cells.w as usize * self.cells.h as usize, 0.0);
        }
        let widest = (2 * Light::MOST_RADIUS / CELL + 1) as usize;
        self.seen.iter_mut().for_each(|row| row.resize(widest, 0));
        self.across.resize(widest, (0.0, 0.0));
        self.cells
    }

    /// The light of `count` cells, from `first` to the right.
    pub(crate) fn row(&self, first: IVec2, count: usize) -> [&[f32]; 3] {
        self.planes.each_ref().map(|plane| &plane[self.index(first)..][..count])
    }

    fn index(&self, cell: IVec2) -> usize {
        let at = cell - self.cells.min();
        at.y as usize * self.cells.w as usize + at.x as usize
    }

    /// Adds a light, row by row away from it.
    pub(crate) fn shine(&mut self, at: IVec2, light: Light, time: Ticks, walls: &Walls) {
        let (radius, strength) = light.wavered(at, time);
        let home = Rect::new(0, 0, 1, 1).moved(cell_of(at));
        let reach = home.grown((radius / CELL as f32).ceil() as i32);
        let Some(lit) = reach.intersection(self.cells).filter(|_| radius >= 1.0) else { return };
        let (swept, colour) = (lit.union(home), light.colour);
        let tint = [colour.r, colour.g, colour.b].map(|part| f32::from(part) / 255.0 * strength);
        let away = |cell: i32, from: i32| (cell * CELL + CELL / 2 - from).abs() as f32;
        for (x, across) in (swept.x..swept.right()).zip(&mut self.across) {
            *across = (away(x, at.x), away(x, at.x).max(1.0).recip());
        }

        let per_area = (radius * radius).recip();
        for (way, rows) in [(1, swept.bottom() - home.y), (-1, home.y - swept.y + 1)] {
            self.seen[1].fill(WHOLE);
            for y in (0..rows).map(|n| home.y + way * n) {
                // The circle narrows away from the light, so a row needs no more than the last had.
                let down = away(y, at.y);
                let half = (radius * radius - down * down).max(0.0).sqrt() as i32 / CELL + 1;
                let (left, right) = (home.x - half, home.right() + half);
                let (left, right) = (left.max(swept.x), right.min(swept.right()));
                let span = (left - swept.x) as usize..(right - swept.x) as usize;
                self.seen.swap(0, 1);
                let [before, seen] = self.seen.each_mut().map(|row| &mut row[span.clone()]);
                let (across, solid) = (&self.across[span], walls.row(ivec2(left, y), seen.len()));
                let down_from_home = if y == home.y { 0.0 } else { down };
                look(seen, before, solid, across, (home.x - left) as usize, down_from_home);

                let row = Rect::new(left, y, right - left, 1).intersection(lit);
                let Some(row) = row.filter(|_| way > 0 || y != home.y) else { continue };
                let (skip, count) = ((row.x - left) as usize, row.w as usize);
                let start = self.index(row.min());
                let [r, g, b] = self.planes.each_mut().map(|plane| &mut plane[start..][..count]);
                let cells = self.seen[1][(row.x - swept.x) as usize..].iter().zip(&across[skip..]);
                for (((r, g), b), (&seen, &(x, _))) in r.iter_mut().zip(g).zip(b).zip(cells) {
                    let near = (1.0 - (x * x + down * down) * per_area).max(0.0);
                    let amount = falloff(near) * seen as f32 / WHOLE as f32;
                    *r += tint[0] * amount;
                    *g += tint[1] * amount;
                    *b += tint[2] * amount;
                }
            }
        }
    }

    /// Lets light a little way into walls from the air beside them, and never out again.
    pub(crate) fn soak_into(&mut self, walls: &Walls) {
        let (cells, width) = (self.cells, self.cells.w as usize);
        self.runs.clear();
        self.runs.reserve(width.div_ceil(2) * cells.h as usize);
        // The outermost cells are left out, so that every run has neighbours on all sides.
        for y in cells.y + 1..cells.bottom() - 1 {
            let first = ivec2(cells.x + 1, y);
            let mut start = self.index(first);
            for run in walls.row(first, width - 2).chunk_by(bool::eq) {
                self.runs.extend(run[0].then_some(start..start + run.len()));
                start += run.len();
            }
        }
        for plane in &mut self.planes {
            for run in &self.runs {
                let (above, rest) = plane.split_at_mut(run.start);
                soak_across(&mut rest[..run.len()], &above[run.start - width..]);
            }
            for run in self.runs.iter().rev() {
                let (rest, below) = plane.split_at_mut(run.start + width);
                soak_across(&mut rest[run.clone()], below);
            }
            for run in &self.runs {
                let (left, right) = (plane[run.start - 1], plane[run.end]);
                soak_along(plane[run.clone()].iter_mut(), left);
                soak_along(plane[run.clone()].iter_mut().rev(), right);
            }
        }
    }
}

/// Works out how much of a light each cell of a row sees, from the two neighbours that lie toward
/// it. Mixing those blurs a shadow more the further it is from the corner that casts it.
fn look(
    seen: &mut [i32],
    before: &[i32],
    solid: &[bool],
    across: &[(f32, f32)],
    home: usize,
    down: f32,
) {
    let middle = if solid[home] { 0 } else { before[home] };
    seen[home] = middle;
    let (per_down, whole) = (WHOLE as f32 / down.max(1.0), WHOLE as f32 * down);
    let mut step = |x: usize, inner: usize, beside: i32| {
        let (away, per_away) = across[x];
        let (straight, slant) =
            if away > down { (beside, whole * per_away) } else { (before[x], away * per_down) };
        let share = straight + (((before[inner] - straight) * slant as i32) >> SHARE_BITS);
        seen[x] = if solid[x] { 0 } else { share };
        seen[x]
    };
    (home + 1..solid.len()).fold(middle, |beside, x| step(x, x - 1, beside));
    (0..home).rev().fold(middle, |beside, x| step(x, x + 1, beside));
}

/// From 0 at a light's rim to 1 at its middle: a long dim skirt, and a small bright core.
fn falloff(near: f32) -> f32 {
    let square = near * near;
    square * (0.65 + 0.35 * square * square * square)
}

/// Soaks a run of wall from the row above or below it.
fn soak_across(wall: &mut [f32], beside: &[f32]) {
    for (light, &beside) in wall.iter_mut().zip(beside) {
        *light = larger(*light, soaked(beside));
    }
}

/// Soaks a run of wall from the air at one end.
fn soak_along<'a>(wall: impl Iterator<Item = &'a mut f32>, air: f32) {
    let fading = std::iter::successors(Some(soaked(air)), |&light| Some(soaked(light)));
    for (light, soaked) in wall.zip(fading.take_while(|&light| light > 0.0)) {
        *light = larger(*light, soaked);
    }
}

fn soaked(light: f32) -> f32 {
    (if light < BRIGHTEST { light } else { BRIGHTEST }) * SOAK.0 - SOAK.1
}

/// Unlike `f32::max` this is one instruction.
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
