//! The pixels of each cell that polygons cover.

use hashbrown::HashMap;

use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::limits;
use crate::tiled::object::span;
use crate::tiles::{Fit, Shape};

/// A larger cell is sampled at this many pixels a side.
const MOST_SAMPLES: i32 = 32;
/// The most differently covered cells in a map. Each takes tens of microseconds to fit.
const MOST_MASKS: usize = 100_000;

/// A row of bits for each row of pixels.
type Bits = [u32; MOST_SAMPLES as usize];

/// One of the [`Masks`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Mask(u32);

impl Mask {
    pub(crate) const FULL: Self = Self(0);
}

/// The shapes of a map cover too many cells or have too many corners.
pub(crate) struct OverLimit;

/// Each different way in which a cell is covered, kept and fitted once.
pub(crate) struct Masks {
    side: i32,
    all: Vec<(Bits, Option<Fit>)>,
    known: HashMap<Bits, Mask>,
    /// How many more cells and edges may be gone through.
    work_left: u64,
}

impl Masks {
    pub(crate) fn new(tile_size: i32) -> Self {
        let side = tile_size.min(MOST_SAMPLES);
        let full: Bits =
            std::array::from_fn(|row| if (row as i32) < side { run(0, side) } else { 0 });
        let known = HashMap::from([(full, Mask::FULL)]);
        Self { side, all: vec![(full, None)], known, work_left: limits::MAP_CELLS }
    }

    /// The samples along a side of a cell.
    pub(crate) fn side(&self) -> i32 {
        self.side
    }

    pub(crate) fn spend(&mut self, work: u64) -> Result<(), OverLimit> {
        self.work_left = self.work_left.checked_sub(work).ok_or(OverLimit)?;
        Ok(())
    }

    /// The cells within `area` that polygons reach, row by row. They are measured in cells.
    pub(crate) fn cover(
        &mut self,
        polygons: &[Vec<Vec2>],
        area: Rect,
    ) -> Result<Vec<(IVec2, Mask)>, OverLimit> {
        let (min, max) = span(polygons.iter().flatten().copied());
        let held = |point: Vec2| point.as_ivec2().clamp(area.min(), area.max());
        let (first, end) = (held(min.floor()), held(max.ceil()));
        let (size, edges) =
            ((end - first).max(IVec2::ZERO), polygons.iter().map(Vec::len).sum::<usize>());
        // Each row of samples goes through them all, which is about this much slower than painting.
        self.spend(4 * size.y as u64 * (size.x as u64 + edges as u64))?;

        let (mut covered, mut crossings) = (Vec::new(), Vec::new());
        let mut row_of_cells = vec![Bits::default(); size.x as usize];
        for row in first.y..end.y {
            row_of_cells.fill(Bits::default());
            for (line, corners) in
                (0..self.side).flat_map(|line| polygons.iter().map(move |it| (line, it)))
            {
                let y = f64::from(row) + (f64::from(line) + 0.5) / f64::from(self.side);
                let sample = |x: f64| {
                    (((x - f64::from(first.x)) * f64::from(self.side)).round() as i32)
                        .clamp(0, size.x * self.side)
                };
                crossings.clear();
                crossings.extend(crossings_at(corners, y).map(sample));
                crossings.sort_unstable();
                for &[from, to] in crossings.as_chunks().0.iter().filter(|[from, to]| from < to) {
                    for col in from / self.side..=(to - 1) / self.side {
                        let [from, to] =
                            [from, to].map(|at| (at - col * self.side).clamp(0, self.side));
                        row_of_cells[col as usize][line as usize] |= run(from, to);
                    }
                }
            }
            for (col, bits) in
                (first.x..).zip(&row_of_cells).filter(|(_, it)| **it != Bits::default())
            {
                covered.push((ivec2(col, row), self.intern(bits)?));
            }
        }
        Ok(covered)
    }

    pub(crate) fn union(&mut self, a: Mask, b: Mask) -> Result<Mask, OverLimit> {
        let [a, b] = [a, b].map(|mask| self.all[mask.0 as usize].0);
        self.intern(&std::array::from_fn(|row| a[row] | b[row]))
    }

    fn intern(&mut self, bits: &Bits) -> Result<Mask, OverLimit> {
        if *bits == self.all[0].0 {
            return Ok(Mask::FULL);
        }
        let mask = *self.known.entry(*bits).or_insert(Mask(self.all.len() as u32));
        if mask.0 as usize == self.all.len() {
            self.all.push((*bits, None));
        }
        if self.all.len() > MOST_MASKS { Err(OverLimit) } else { Ok(mask) }
    }

    /// The share of its cell that a mask covers, from 0 to 1.
    pub(crate) fn share(&self, mask: Mask) -> f32 {
        let count: u32 = self.all[mask.0 as usize].0.iter().map(|row| row.count_ones()).sum();
        count as f32 / (self.side * self.side) as f32
    }

    /// Whether a mask reaches the top of its cell.
    pub(crate) fn touches_top(&self, mask: Mask) -> bool {
        self.all[mask.0 as usize].0[0] != 0
    }

    /// The nearest shape, which for a sliver is none.
    pub(crate) fn fit(&mut self, mask: Mask) -> Fit {
        let (side, share) = (self.side, self.share(mask));
        let (bits, fit) = &mut self.all[mask.0 as usize];
        *fit.get_or_insert_with(|| {
            let fit = Shape::nearest(side, |pixel| bits[pixel.y as usize] >> pixel.x & 1 == 1);
            let area: i32 =
                fit.shape.strips(Rect::new(0, 0, side, side)).map(|it| it.w * it.h).sum();
            let is_sliver = !fit.exact && 2.0 * share * ((side * side) as f32) < area as f32;
            if is_sliver { Fit { shape: Shape::Empty, exact: false } } else { fit }
        })
    }
}

/// The bits from the first up to the second, of which there is at least one.
fn run(from: i32, to: i32) -> u32 {
    u32::MAX >> (32 - (to - from)) << from
}

/// Where the edges of a polygon cross a level line.
fn crossings_at(corners: &[Vec2], y: f64) -> impl Iterator<Item = f64> {
    corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(move |(a, b)| {
        let (a, b) = (a.as_dvec2(), b.as_dvec2());
        ((a.y <= y) != (b.y <= y)).then(|| a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y))
    })
}
