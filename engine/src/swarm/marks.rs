//! The broad phase: a byte a cell that says whether ground or a target is in it or next to it.
//!
//! A byte tells of four cells: its own, the next to the right, the next below, and the one across
//! the corner. So one load answers for any box that is no larger than a cell.

use wide::f32x4;

use super::layout::{Layout, Survey};
use super::rules::{AtWall, Rules};
use crate::geom::{Cell, Dir, IVec2, Rect, Vec2};
use crate::hash::{self, StateHash};
use crate::limits::COORDINATE;
use crate::terrain::Terrain;
use crate::tiles::{Shape, TileMap};

/// The bits for tiles, dirt, and what lies outside the swarm's bounds.
pub(super) const GROUND: u8 = 0x0f;
/// The bits for sprites.
pub(super) const TARGETS: u8 = 0xf0;
/// The bits that tell of a byte's own column, and of its own row. The others tell of the next.
pub(super) const OWN_LINE: [u8; 2] = [0x55, 0x33];

/// A grid that serves is kept for this many ticks, even if a finer one would.
const SHORTEST_STAY: u32 = 32;
/// Where there are more tiles than this for each cell that a grid may have, they are taken to be
/// solid without being read.
const MOST_TILES_A_CELL: usize = 16;

#[derive(Default)]
pub(super) struct Marks {
    pub layout: Layout,
    /// Row by row. The outermost cells are always marked as ground, and those of the first row and
    /// column as targets too.
    pub bytes: Vec<u8>,
    /// A hash of what the ground's marks were made from.
    made_from: Option<StateHash>,
    age: u32,
    /// The spans that are marked as targets.
    spans: Vec<[IVec2; 2]>,
    /// For each byte that tells of a target, its place in `zones`.
    owners: Vec<u16>,
    /// Where the middle of a member overlaps a target: the least x, y, -x and -y. The first is
    /// everywhere, for a byte that tells of several.
    zones: Vec<f32x4>,
}

impl Marks {
    /// Brings the marks of the ground up to date, and takes away those of targets.
    pub(crate) fn renew(
        &mut self,
        survey: &Survey,
        rules: &Rules,
        tiles: &TileMap,
        terrain: &Terrain,
    ) {
        let ground = (rules.at_wall != AtWall::Pass).then_some((tiles, terrain));
        let made_from = Some(hash::of(&(ground, rules.bounds)));
        let best = survey.layout(tiles.tile_size());
        self.age = self.age.saturating_add(1);
        let is_too_coarse = best.side < self.layout.side && self.age > SHORTEST_STAY;
        self.zones.clear();
        self.zones.push(f32x4::splat(f32::MIN));
        if made_from == self.made_from && survey.is_served_by(self.layout) && !is_too_coarse {
            while let Some(span) = self.spans.pop() {
                self.layout.each_byte(span, |at, _| self.bytes[at] &= GROUND);
            }
            return;
        }

        (self.layout, self.made_from, self.age) = (best, made_from, 0);
        self.spans.clear();
        self.bytes.clear();
        self.bytes.reserve(survey.most_cells());
        self.bytes.resize(best.len(), 0);
        self.owners.clear();
        self.owners.reserve(survey.most_cells());
        self.owners.resize(best.len(), 0);
        self.bytes[..best.cells.x as usize].fill(GROUND | TARGETS);
        self.bytes
            .iter_mut()
            .step_by(best.cells.x as usize)
            .for_each(|byte| *byte = GROUND | TARGETS);
        for edge in Dir::ALL {
            self.mark_beyond(best.inside(), edge);
            self.mark_beyond(rules.bounds, edge);
        }
        if ground.is_some() {
            self.mark_tiles(tiles, survey.most_cells() * MOST_TILES_A_CELL);
            terrain.cover(best.inside(), best.side / 2, |square| self.mark_ground(square));
        }
    }

    /// `size` is that of the members.
    pub(crate) fn mark_target(&mut self, rect: Rect, size: IVec2) {
        let (span, zone) = (self.layout.span(rect), u16::try_from(self.zones.len()).unwrap_or(0));
        self.layout.each_byte(span, |at, bits| {
            self.owners[at] = if self.bytes[at] & TARGETS == 0 { zone } else { 0 };
            self.bytes[at] |= bits & TARGETS;
        });
        self.spans.push(span);
        let (min, max) = (rect.min() + size / 2 - size + 1, rect.max() + size / 2);
        self.zones.push([min.x, min.y, -max.x, -max.y].map(|edge| edge as f32).into());
    }

    /// False only if a member meets no target of those that the byte of its sweep tells of.
    #[inline(always)]
    pub(crate) fn may_meet_target(&self, byte: u32, [from, to]: [Vec2; 2]) -> bool {
        let both_ways = |at: Vec2| f32x4::from([at.x, at.y, -at.x, -at.y]);
        // A byte that tells of no target may have an owner from an earlier tick.
        let zone = self.zones[usize::from(self.owners[byte as usize]).min(self.zones.len() - 1)];
        both_ways(from).fast_max(both_ways(to)).simd_ge(zone).all()
    }

    fn mark_ground(&mut self, rect: Rect) {
        self.layout.each_byte(self.layout.span(rect), |at, bits| self.bytes[at] |= bits & GROUND);
    }

    /// Marks all that lies past one side of a box.
    fn mark_beyond(&mut self, rect: Rect, edge: Dir) {
        let all = Rect::default().grown(COORDINATE + 1);
        self.mark_ground(all.edge(edge, all.front(edge) - rect.front(edge)));
    }

    fn mark_tiles(&mut self, tiles: &TileMap, most: usize) {
        for edge in Dir::ALL.into_iter().filter(|&edge| tiles.has_wall(edge)) {
            self.mark_beyond(tiles.bounds(), edge);
        }
        let Some(area) = self.layout.inside().intersection(tiles.bounds()) else { return };
        let (first, last) = (tiles.cell_at(area.min()), tiles.cell_at(area.max() - 1));
        if (last.col - first.col + 1) as usize * (last.row - first.row + 1) as usize > most {
            return self.mark_ground(area);
        }
        for row in first.row..=last.row {
            let is_open =
                |col| matches!(tiles.get(Cell { col, row }).shape, Shape::Empty | Shape::Ladder);
            let mut cols = first.col..last.col + 1;
            while let Some(start) = cols.find(|&col| !is_open(col)) {
                let end = cols.find(|&col| is_open(col)).map_or(last.col, |open| open - 1);
                let [start, end] = [start, end].map(|col| tiles.cell_rect(Cell { col, row }));
                self.mark_ground(start.union(end));
            }
        }
    }
}

impl Layout {
    /// Visits the place of each byte that tells of a span of cells, with the bits that do. Those of
    /// the first row and column never change, and are left out.
    #[inline]
    fn each_byte(self, [first, last]: [IVec2; 2], mut visit: impl FnMut(usize, u8)) {
        let bits = |axis: usize, line: i32| {
            let (own, next) = (line >= first[axis], line < last[axis]);
            (OWN_LINE[axis] * u8::from(own)) | (!OWN_LINE[axis] * u8::from(next))
        };
        let start = (first - 1).max(IVec2::ONE);
        for row in start.y..last.y + 1 {
            let (at, in_row) = (row * self.cells.x, bits(1, row));
            (start.x..last.x + 1).for_each(|col| visit((at + col) as usize, bits(0, col) & in_row));
        }
    }
}
