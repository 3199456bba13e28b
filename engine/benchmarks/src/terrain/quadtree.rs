//! The textbook quadtree: a box on the heap for every split, right down to single cells.

use bb_engine::prelude::*;
use bb_engine::terrain::CELL;

/// The cells `x0..x1` and `y0..y1`.
#[derive(Clone, Copy)]
pub struct Area {
    x0: i32,
    y0: i32,
    x1: i32,
    y1: i32,
}

impl Area {
    pub fn square(x: i32, y: i32, side: i32) -> Self {
        Self { x0: x, y0: y, x1: x + side, y1: y + side }
    }

    pub fn pixels(self) -> Rect {
        Rect::between(ivec2(self.x0, self.y0) * CELL, ivec2(self.x1, self.y1) * CELL)
    }

    fn meets(self, other: Self) -> bool {
        self.x0 < other.x1 && other.x0 < self.x1 && self.y0 < other.y1 && other.y0 < self.y1
    }

    fn quarter(self, index: usize) -> Self {
        let half = (self.x1 - self.x0) / 2;
        Self::square(
            self.x0 + (index as i32 & 1) * half,
            self.y0 + (index as i32 >> 1) * half,
            half,
        )
    }
}

/// A disc or a square about the top left corner of a cell, with its radius in cells.
///
/// It takes the cells that the engine's brush does. For a disc that is the rule of `Circle::meets`,
/// here in whole numbers, so that the quadtree does not pay for square roots.
#[derive(Clone, Copy)]
pub struct Hole {
    pub centre: IVec2,
    pub radius: i32,
    pub round: bool,
}

impl Hole {
    fn reaches(self, dx: i32, dy: i32) -> bool {
        if self.round {
            dx * dx + dy * dy < self.radius * self.radius
        } else {
            dx.max(dy) < self.radius
        }
    }

    fn touches(self, area: Area) -> bool {
        let IVec2 { x, y } = self.centre;
        self.reaches((area.x0 - x).max(x - area.x1).max(0), (area.y0 - y).max(y - area.y1).max(0))
    }

    fn covers(self, area: Area) -> bool {
        let IVec2 { x, y } = self.centre;
        self.reaches((x - area.x0).max(area.x1 - x) - 1, (y - area.y0).max(area.y1 - y) - 1)
    }
}

enum Node {
    Empty,
    Solid,
    Split(Box<[Node; 4]>),
}

impl Node {
    fn carve(&mut self, area: Area, hole: Hole) {
        if matches!(self, Self::Empty) || !hole.touches(area) {
            return;
        }
        if hole.covers(area) {
            *self = Self::Empty;
            return;
        }
        if let Self::Solid = self {
            *self = Self::Split(Box::new([const { Self::Solid }; 4]));
        }
        if let Self::Split(quarters) = self {
            quarters
                .iter_mut()
                .enumerate()
                .for_each(|(at, node)| node.carve(area.quarter(at), hole));
            if quarters.iter().all(|node| matches!(node, Self::Empty)) {
                *self = Self::Empty;
            }
        }
    }

    fn any_in(&self, area: Area, part: Area) -> bool {
        match self {
            Self::Empty => false,
            Self::Solid => true,
            Self::Split(quarters) => (0..4).any(|at| {
                area.quarter(at).meets(part) && quarters[at].any_in(area.quarter(at), part)
            }),
        }
    }
}

pub struct Quadtree {
    area: Area,
    root: Node,
}

impl Quadtree {
    /// `side` is a power of two, in cells.
    pub fn solid(side: i32) -> Self {
        Self { area: Area::square(0, 0, side), root: Node::Solid }
    }

    pub fn carve(&mut self, hole: Hole) {
        self.root.carve(self.area, hole);
    }

    /// Goes down with no branch on the way for as long as one quarter holds all of `part`.
    pub fn is_solid(&self, part: Area) -> bool {
        let (mut node, mut area) = (&self.root, self.area);
        let differing = (part.x0 ^ (part.x1 - 1)) | (part.y0 ^ (part.y1 - 1));
        while let Node::Split(quarters) = node
            && let half = (area.x1 - area.x0) / 2
            && differing < half
        {
            let at = usize::from(part.x0 & half != 0) | usize::from(part.y0 & half != 0) << 1;
            (node, area) = (&quarters[at], area.quarter(at));
        }
        node.any_in(area, part)
    }
}
