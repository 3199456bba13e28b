//! Choosing a grid that suits where a swarm's members are, and how fast they go.
//!
//! Any grid gives the same play. A poor one only sends more members to the narrow phase.

use super::columns::Columns;
use crate::geom::{IVec2, Rect, Vec2, ivec2};

/// The members that are looked at.
const SAMPLE: usize = 64;
/// This many of them at each extreme are left out, so that a few strays do not coarsen the grid.
const STRAYS: usize = 1;
/// The grid grows with the swarm, so that filling it is never much dearer than a tick.
const CELLS_A_MEMBER: usize = 4;
const FEWEST_CELLS: usize = 256;
/// A column and a row are counted in 16 bits.
const MOST_CELLS_A_SIDE: i32 = 1 << 14;
/// In pixels. The least of these that lines up with the tiles is the finest cell.
const SIDES: std::ops::Range<i32> = 16..32;

/// Square cells. Those of the first and last column and row stand for all that lies beyond them too.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Layout {
    /// In pixels.
    pub origin: IVec2,
    pub side: i32,
    /// The columns and rows.
    pub cells: IVec2,
}

/// Where nearly all the members of a swarm are, and the most that their boxes sweep along an axis.
pub(super) struct Survey {
    area: Rect,
    sweep: i32,
    members: usize,
}

impl Survey {
    /// There must be a member.
    pub(crate) fn of(members: &Columns, size: IVec2) -> Self {
        let (count, mut samples) = (members.len().min(SAMPLE), [[0; 3]; SAMPLE]);
        let (samples, stride) = (&mut samples[..count], members.len() / count);
        for (nth, sample) in samples.iter_mut().enumerate() {
            // Members are often spawned in patterns, which an even stride could fall in step with.
            let (at, vel) = members.motion(nth * stride + nth * nth % stride);
            *sample = [at.x, at.y, vel.abs().max_element()].map(|n| n as i32);
        }
        let strays = STRAYS * count / SAMPLE;
        let [x, y, speed] = [0, 1, 2].map(|part| {
            let ranked =
                |rank| samples.select_nth_unstable_by_key(rank, |sample| sample[part]).1[part];
            [strays, count - 1 - strays].map(ranked)
        });
        let sweep = size.max_element() + speed[1] + 1;
        let area = Rect::between(ivec2(x[0], y[0]), ivec2(x[1], y[1]) + 1).grown(sweep);
        Self { area, sweep, members: members.len() }
    }

    /// The most cells that a grid for this swarm has.
    pub(crate) fn most_cells(&self) -> usize {
        (self.members * CELLS_A_MEMBER).next_power_of_two().max(FEWEST_CELLS)
    }

    /// The finest grid that holds the area with room to spread, and whose cells hold a sweep.
    pub(crate) fn layout(&self, tile_size: i32) -> Layout {
        let room = self.area.size() / 4;
        let (min, max) = (self.area.min() - room, self.area.max() + room);
        let lines_up = |side: &i32| tile_size % side == 0 || side % tile_size == 0;
        let mut side = SIDES.into_iter().find(lines_up).unwrap_or(SIDES.start);
        loop {
            let first = min.div_euclid(IVec2::splat(side)) - 2;
            let cells = max.div_euclid(IVec2::splat(side)) + 3 - first;
            let layout = Layout { origin: first * side, side, cells };
            let fits =
                cells.max_element() <= MOST_CELLS_A_SIDE && layout.len() <= self.most_cells();
            if fits && side >= self.sweep {
                return layout;
            }
            side *= 2;
        }
    }

    /// Whether a grid is large and coarse enough for the swarm as it is now.
    pub(crate) fn is_served_by(&self, layout: Layout) -> bool {
        layout.side >= self.sweep && layout.inside().intersection(self.area) == Some(self.area)
    }
}

impl Layout {
    pub(crate) fn len(self) -> usize {
        self.cells.x as usize * self.cells.y as usize
    }

    /// The pixels of all but the outermost cells.
    pub(crate) fn inside(self) -> Rect {
        Rect::between(self.origin, self.origin + self.cells * self.side).grown(-self.side)
    }

    /// The first and last cell under a box that is not empty.
    #[inline]
    pub(crate) fn span(self, rect: Rect) -> [IVec2; 2] {
        let cell =
            |pixel: IVec2| ((pixel - self.origin) / self.side).clamp(IVec2::ZERO, self.cells - 1);
        [cell(rect.min()), cell(rect.max() - 1)]
    }

    /// What to multiply the middle of a member by, and then to add, for the first and the last cell
    /// under its box. These err outward by more than an `f32` can round.
    pub(crate) fn scale(self, size: IVec2) -> (f32, [Vec2; 2]) {
        let (side, corner) = (self.side as f32, -size / 2 - self.origin);
        let slack = (corner.abs() + self.cells * self.side).as_vec2() / (1 << 20) as f32;
        let offsets = [corner.as_vec2() - slack, (corner + size - 1).as_vec2() + slack];
        (1.0 / side, offsets.map(|offset| offset / side))
    }
}
