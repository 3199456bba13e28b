//! A flow field: the way to the nearest goal from every tile at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geom::{Cell, IVec2, Rect, Vec2, floor, ivec2};
use crate::hash::{self, StateHash};
use crate::limits::within_limits;
use crate::tiles::TileMap;

/// The cost of a step along an axis, and of a diagonal one.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
const STEPS: [[i8; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

#[derive(Clone, Copy, Debug)]
struct Node {
    cost: u32,
    goal: u32,
    /// To the next cell on the way.
    step: [i8; 2],
    is_open: bool,
    /// Whether nothing lies between it and its goal, and whether nothing lies beside it either.
    sees_goal: bool,
    goes_straight: bool,
}

const UNREACHED: Node = Node {
    cost: u32::MAX,
    goal: 0,
    step: [0; 2],
    is_open: false,
    sees_goal: false,
    goes_straight: false,
};

/// Pathfinding for any number of chasers that are no larger than a tile: which way to go from each
/// place, round the solid tiles, to the goal that is nearest on foot.
///
/// It follows from the tiles and the goals alone, so it adds nothing to a state hash.
///
/// ```
/// use bb_engine::grid::FlowField;
/// use bb_engine::prelude::*;
///
/// let tiles = TileMap::from_text("###\n.#.\n...", 16, |c, _| Tile::from_char(c)).unwrap();
/// let mut field = FlowField::default();
/// field.update(&tiles, [vec2(40.0, 24.0)], 64);
/// assert_eq!(field.direction(vec2(8.0, 24.0)), vec2(0.0, 1.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    goals: Vec<Vec2>,
    /// The hash of all that the nodes were made from.
    source: Option<StateHash>,
    tile_size: i32,
    /// The cells that have nodes. Those on its rim are closed.
    window: Rect,
    nodes: Vec<Node>,
    /// Costs and places, which is empty between updates.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

impl FlowField {
    /// Leads to these points, by ways of up to `range` tiles. It searches again only if a tile has
    /// changed, or a goal is in another cell.
    pub fn update(&mut self, tiles: &TileMap, goals: impl IntoIterator<Item = Vec2>, range: u32) {
        self.goals.clear();
        self.goals.extend(goals.into_iter().filter(|goal| goal.is_finite()));
        let cells = self.goals.iter().map(|&goal| cell_of(goal, tiles.tile_size()));
        let source = cells.fold(hash::of(&(tiles, range)), |all, cell| hash::of(&(all.0, cell)));
        if self.source.replace(source) != Some(source) {
            self.lay_out(tiles, range.min(1 << 24));
            self.search(range.min(1 << 24) * STRAIGHT);
        }
    }

    /// The way to go from a point, with a length of 1, or of 0 on a goal or with none. Where no way is
    /// in range, it is straight at the nearest goal.
    #[inline]
    pub fn direction(&self, from: Vec2) -> Vec2 {
        let cell = cell_of(from, self.tile_size);
        let toward = match self.node(cell).filter(|node| node.cost != u32::MAX) {
            Some(node) if node.goes_straight => self.goals[node.goal as usize],
            Some(node) => ((cell + way(node.step)).as_vec2() + 0.5) * self.tile_size as f32,
            None => self.nearest_goal(from),
        };
        (toward - from).normalize_or_zero()
    }

    /// About how many tiles the way from a point is long, if there is one in range.
    pub fn distance(&self, from: Vec2) -> Option<f32> {
        let cost = self.node(cell_of(from, self.tile_size))?.cost;
        (cost != u32::MAX).then(|| cost as f32 / STRAIGHT as f32)
    }

    fn nearest_goal(&self, from: Vec2) -> Vec2 {
        let order =
            |a: &Vec2, b: &Vec2| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        self.goals.iter().copied().min_by(order).unwrap_or(from)
    }

    #[inline]
    fn node(&self, cell: IVec2) -> Option<&Node> {
        self.window.contains(cell).then(|| &self.nodes[self.place(cell)])
    }

    #[inline]
    fn place(&self, cell: IVec2) -> usize {
        ((cell.y - self.window.y) * self.window.w + cell.x - self.window.x) as usize
    }

    /// Makes a node for each cell of the map that can be in range.
    fn lay_out(&mut self, tiles: &TileMap, range: u32) {
        self.tile_size = tiles.tile_size();
        let map = Rect::new(0, 0, tiles.cols(), tiles.rows());
        let cells = self.goals.iter().map(|&goal| cell_of(goal, self.tile_size));
        let reach = cells.map(|cell| Rect::around(cell, IVec2::ONE)).reduce(Rect::union);
        let inner = reach.and_then(|reach| reach.grown(range as i32).intersection(map));
        self.window = inner.map(|inner| inner.grown(1)).unwrap_or_default();
        self.nodes.clear();
        self.nodes.resize((self.window.w * self.window.h) as usize, UNREACHED);
        let inner = inner.unwrap_or_default();
        for row in inner.y..inner.bottom() {
            let first = self.place(ivec2(inner.x, row));
            for (col, node) in (inner.x..inner.right()).zip(&mut self.nodes[first..]) {
                node.is_open = !tiles.get(Cell { col, row }).shape.has_solid();
            }
        }
    }

    /// Dijkstra's search, from all the goals at once. It cuts no corner.
    fn search(&mut self, most: u32) {
        let (window, tile_size) = (self.window, self.tile_size);
        for goal in 0..self.goals.len() {
            let cell = cell_of(self.goals[goal], tile_size);
            if window.grown(-1).contains(cell) && self.nodes[self.place(cell)].cost != 0 {
                let place = self.place(cell);
                (self.nodes[place].cost, self.nodes[place].goal) = (0, goal as u32);
                self.open.push(Reverse((0, place as u32)));
            }
        }
        while let Some(Reverse((cost, place))) = self.open.pop() {
            let Node { cost: least, goal, .. } = self.nodes[place as usize];
            if cost > least {
                continue;
            }
            let beside = |by: IVec2| (place as i32 + by.y * window.w + by.x) as usize;
            let mut is_clear = true;
            for step in STEPS {
                let (by, is_diagonal) = (way(step), step[0] != 0 && step[1] != 0);
                let is_open = |by: IVec2| self.nodes[beside(by)].is_open;
                is_clear &= is_open(by);
                if is_diagonal && !(is_open(by * IVec2::X) && is_open(by * IVec2::Y)) {
                    continue;
                }
                let cost = cost + if is_diagonal { DIAGONAL } else { STRAIGHT };
                let next = &mut self.nodes[beside(by)];
                if cost < next.cost && cost <= most {
                    // A closed cell gets a way out too, as a slope or a half tile has room in it.
                    (next.cost, next.goal, next.step) = (cost, goal, [-step[0], -step[1]]);
                    if next.is_open {
                        self.open.push(Reverse((cost, beside(by) as u32)));
                    }
                }
            }
            // The line to the goal runs between these two cells, which are nearer and so are done.
            let cell = window.min() + ivec2(place as i32 % window.w, place as i32 / window.w);
            let gap = cell_of(self.goals[goal as usize], tile_size) - cell;
            let along = gap.signum() * IVec2::from(gap.abs().cmpge(ivec2(gap.y, gap.x).abs()));
            let sees = |by| self.nodes[beside(by)].sees_goal && self.nodes[beside(by)].goal == goal;
            let sees_goal = cost == 0 || sees(along) && sees(gap.signum());
            let node = &mut self.nodes[place as usize];
            (node.sees_goal, node.goes_straight) = (sees_goal, cost == 0 || sees_goal && is_clear);
        }
    }
}

#[inline]
fn way([x, y]: [i8; 2]) -> IVec2 {
    ivec2(x.into(), y.into())
}

#[inline]
fn cell_of(point: Vec2, tile_size: i32) -> IVec2 {
    within_limits(floor(point / tile_size as f32))
}
