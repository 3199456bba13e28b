//! Eight boxes, laid out so that one vector comparison tests them all.

use slotmap::Key;
use wide::i32x8;

use crate::collision::Layer;
use crate::geom::Rect;

pub const LANES: usize = 8;

/// One box as the index keeps it.
#[derive(Clone, Copy)]
pub struct Entry<K> {
    pub key: K,
    pub rect: Rect,
    pub layer: Layer,
}

/// Lanes `0..len` are in use.
#[derive(Clone, Copy)]
pub struct Block<K> {
    /// Left, top, right and bottom. A free lane's left is `i32::MAX`, so it overlaps nothing.
    edges: [[i32; LANES]; 4],
    keys: [K; LANES],
    layers: [Layer; LANES],
    pub len: u32,
    /// The next block of the same cell, or 0.
    pub next: u32,
}

/// A query's left, top, right and bottom, in every lane.
#[derive(Clone, Copy)]
pub struct Probe([i32x8; 4]);

impl Probe {
    #[inline]
    pub fn new(rect: Rect) -> Self {
        let splat = i32x8::splat;
        Self([splat(rect.x), splat(rect.y), splat(rect.right()), splat(rect.bottom())])
    }
}

impl<K: Key> Block<K> {
    pub fn empty() -> Self {
        let (keys, layers) = ([K::null(); LANES], [Layer::default(); LANES]);
        Self { edges: [[i32::MAX; LANES]; 4], keys, layers, len: 0, next: 0 }
    }

    /// A bit for each lane whose box overlaps the probe.
    #[inline]
    pub fn test(&self, Probe([left, top, right, bottom]): &Probe) -> u32 {
        let [x0, y0, x1, y1] = self.edges.map(i32x8::from);
        (x0.simd_lt(*right) & left.simd_lt(x1) & y0.simd_lt(*bottom) & top.simd_lt(y1)).to_bitmask()
    }

    #[inline]
    pub fn entry(&self, lane: usize) -> Entry<K> {
        let lane = lane % LANES;
        let edge = |edge: usize| self.edges[edge][lane];
        let (x0, y0, x1, y1) = (edge(0), edge(1), edge(2), edge(3));
        Entry {
            key: self.keys[lane],
            rect: Rect::new(x0, y0, x1 - x0, y1 - y0),
            layer: self.layers[lane],
        }
    }

    #[inline]
    pub fn set_rect(&mut self, lane: usize, rect: Rect) {
        for (edges, edge) in
            self.edges.iter_mut().zip([rect.x, rect.y, rect.right(), rect.bottom()])
        {
            edges[lane % LANES] = edge;
        }
    }

    pub fn set(&mut self, lane: usize, entry: Entry<K>) {
        self.set_rect(lane, entry.rect);
        (self.keys[lane], self.layers[lane]) = (entry.key, entry.layer);
    }

    /// Frees the last lane in use and returns what it held.
    pub fn pop(&mut self) -> Entry<K> {
        self.len -= 1;
        let entry = self.entry(self.len as usize);
        self.edges[0][self.len as usize] = i32::MAX;
        entry
    }
}
