//! The published crates, each used in the fastest way that was found for it.

use std::ops::ControlFlow;

use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom;
use flat_spatial::AABBGrid;
use flat_spatial::aabbgrid::AABBGridHandle;
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{Ray, RayCast};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::scene::Edges;
use super::work::{Answers, Batch, Live, Query, put};

impl flat_spatial::AABB for Edges {
    type V2 = [f32; 2];

    fn ll(&self) -> [f32; 2] {
        self.min
    }

    fn ur(&self) -> [f32; 2] {
        self.max
    }

    fn intersects(&self, other: &Self) -> bool {
        self.overlaps(other)
    }
}

pub struct FlatSpatial {
    grid: AABBGrid<u32, Edges>,
    handles: Vec<AABBGridHandle>,
}

impl FlatSpatial {
    pub fn new(cell: i32) -> Self {
        Self { grid: AABBGrid::new(cell), handles: Vec::new() }
    }
}

impl Query for FlatSpatial {
    type Bounds = Edges;

    fn query(&mut self, area: Edges, mut hit: impl FnMut(u32)) {
        // The visitor is the faster, but panics in a cell that has never held a box.
        let cells = self.grid.storage();
        if cells.cell(cells.cell_id(area.min)).is_some() {
            self.grid.query_visitor(area, |_, _, &number| hit(number));
        } else {
            self.grid.query(area).for_each(|(_, _, &number)| hit(number));
        }
    }
}

impl Live for FlatSpatial {
    fn insert(&mut self, number: u32, edges: Edges) {
        put(&mut self.handles, number, self.grid.insert(edges, number));
    }

    fn remove(&mut self, number: u32) {
        self.grid.remove(self.handles[number as usize]);
    }

    fn set(&mut self, number: u32, edges: Edges) {
        self.grid.set_aabb(self.handles[number as usize], edges);
    }
}

type Leaf = GeomWithData<Rectangle<[f32; 2]>, u32>;

fn leaf(number: u32, edges: Edges) -> Leaf {
    Leaf::new(Rectangle::from_corners(edges.min, edges.max), number)
}

#[derive(Default)]
pub struct RStar {
    tree: RTree<Leaf>,
    boxes: Vec<Edges>,
}

impl RStar {
    fn load(&mut self, boxes: &[Edges]) {
        self.tree = RTree::bulk_load((0..).zip(boxes).map(|(n, &edges)| leaf(n, edges)).collect());
    }
}

impl Query for RStar {
    type Bounds = Edges;

    fn query(&mut self, area: Edges, mut hit: impl FnMut(u32)) {
        let envelope = AABB::from_corners(area.min, area.max);
        _ = self.tree.locate_in_envelope_intersecting_int(envelope, |leaf| {
            hit(leaf.data);
            ControlFlow::<()>::Continue(())
        });
    }
}

impl Batch for RStar {
    type Fixed = Self;

    fn pairs(&mut self, boxes: &[Edges], out: &mut Answers) {
        self.load(boxes);
        let both_ways = self.tree.intersection_candidates_with_other_tree(&self.tree);
        out.extend(both_ways.map(|(a, b)| (a.data, b.data)).filter(|(a, b)| a < b));
    }

    fn fixed(mut self, boxes: &[Edges]) -> Self {
        self.load(boxes);
        self
    }
}

impl Live for RStar {
    fn insert(&mut self, number: u32, edges: Edges) {
        put(&mut self.boxes, number, edges);
        self.tree.insert(leaf(number, edges));
    }

    fn remove(&mut self, number: u32) {
        self.tree.remove(&leaf(number, self.boxes[number as usize]));
    }

    fn set(&mut self, number: u32, edges: Edges) {
        self.remove(number);
        self.insert(number, edges);
    }
}

type Floret = (axgeom::Rect<f32>, u32);

fn ranges(Edges { min, max }: Edges) -> axgeom::Rect<f32> {
    broccoli::rect(min[0], max[0], min[1], max[1])
}

/// Keeps its boxes in the last tick's order, which speeds the rebuild.
#[derive(Default)]
pub struct Broccoli(Vec<Floret>);

impl Broccoli {
    fn load(&mut self, boxes: &[Edges]) {
        if self.0.len() == boxes.len() {
            self.0.iter_mut().for_each(|(rect, number)| *rect = ranges(boxes[*number as usize]));
        } else {
            self.0 = boxes.iter().map(|&edges| ranges(edges)).zip(0..).collect();
        }
    }
}

impl Batch for Broccoli {
    type Fixed = broccoli::Tree<'static, Floret>;

    fn pairs(&mut self, boxes: &[Edges], out: &mut Answers) {
        self.load(boxes);
        broccoli::Tree::new(&mut self.0).find_colliding_pairs(|a, b| out.push((a.1, b.1)));
    }

    /// The tree borrows its boxes, so they are leaked.
    fn fixed(mut self, boxes: &[Edges]) -> Self::Fixed {
        self.load(boxes);
        broccoli::Tree::new(self.0.leak())
    }
}

impl Query for broccoli::Tree<'static, Floret> {
    type Bounds = Edges;

    fn query(&mut self, area: Edges, mut hit: impl FnMut(u32)) {
        self.find_all_intersect_rect(AabbPin::new(&mut ranges(area)), |_, found| hit(found.1));
    }
}

pub fn aabb(edges: Edges) -> Aabb {
    Aabb::new(edges.min.into(), edges.max.into())
}

/// Refitted every tick, and either optimised a little every tick or rebuilt now and then.
#[derive(Default)]
pub struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    ticks: u32,
    /// How, and after how many ticks.
    rebuild: Option<(BvhBuildStrategy, u32)>,
}

impl Parry {
    pub fn rebuilt(strategy: BvhBuildStrategy, period: u32) -> Self {
        Self { rebuild: Some((strategy, period)), ..Self::default() }
    }

    fn load(&mut self, boxes: &[Edges]) {
        if self.tree.is_empty() {
            let leaves = boxes.iter().map(|&edges| aabb(edges)).enumerate();
            self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        }
        for (number, &edges) in (0..).zip(boxes) {
            self.tree.insert_or_update_partially(aabb(edges), number, 0.0);
        }
        self.maintain();
    }
}

impl Parry {
    /// The first box on a ray, and the fraction of the way at which it is met.
    #[inline]
    pub fn cast(&self, boxes: &[Aabb], ray: &Ray) -> Option<(u32, f32)> {
        self.tree.cast_ray(ray, 1.0, |number, most| {
            boxes[number as usize].cast_local_ray(ray, most, true)
        })
    }
}

impl Query for Parry {
    type Bounds = Edges;

    fn query(&mut self, area: Edges, hit: impl FnMut(u32)) {
        self.tree.intersect_aabb(&aabb(area)).for_each(hit);
    }
}

impl Batch for Parry {
    type Fixed = Self;

    fn pairs(&mut self, boxes: &[Edges], out: &mut Answers) {
        self.load(boxes);
        let mut found = |a, b| out.push((a, b));
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut found);
    }

    fn fixed(mut self, boxes: &[Edges]) -> Self {
        self.load(boxes);
        self
    }
}

impl Live for Parry {
    fn insert(&mut self, number: u32, edges: Edges) {
        self.tree.insert(aabb(edges), number);
    }

    fn remove(&mut self, number: u32) {
        self.tree.remove(number);
    }

    fn set(&mut self, number: u32, edges: Edges) {
        self.insert(number, edges);
    }

    fn maintain(&mut self) {
        self.ticks += 1;
        match self.rebuild {
            None => self.tree.optimize_incremental(&mut self.workspace),
            Some((strategy, period)) if self.ticks.is_multiple_of(period) => {
                self.tree.rebuild(&mut self.workspace, strategy);
            }
            Some(_) => {}
        }
        self.tree.refit(&mut self.workspace);
    }
}
