//! The textbook spatial hash: a box is listed in every cell that it touches.

use hashbrown::HashMap;

use super::scene::Edges;
use super::work::{Answers, Live, Query, put};

pub struct HashGrid {
    cells_per_pixel: f32,
    cells: HashMap<(i32, i32), Vec<u32>>,
    boxes: Vec<Edges>,
    found: Vec<u32>,
}

impl HashGrid {
    pub fn new(cell: f32) -> Self {
        Self { cells_per_pixel: 1.0 / cell, cells: HashMap::new(), boxes: vec![], found: vec![] }
    }

    fn cell(&self, [x, y]: [f32; 2]) -> (i32, i32) {
        ((x * self.cells_per_pixel) as i32, (y * self.cells_per_pixel) as i32)
    }

    fn span(&self, edges: Edges) -> [(i32, i32); 2] {
        [self.cell(edges.min), self.cell(edges.max)]
    }

    fn cells_under(&self, edges: Edges) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [(left, top), (right, bottom)] = self.span(edges);
        (top..bottom + 1).flat_map(move |y| (left..right + 1).map(move |x| (x, y)))
    }
}

impl Query for HashGrid {
    type Bounds = Edges;

    fn query(&mut self, area: Edges, hit: impl FnMut(u32)) {
        self.found.clear();
        self.cells_under(area).filter_map(|cell| self.cells.get(&cell)).for_each(|listed| {
            self.found.extend(listed.iter().filter(|&&n| self.boxes[n as usize].overlaps(&area)));
        });
        self.found.sort_unstable();
        self.found.dedup();
        self.found.iter().copied().for_each(hit);
    }
}

impl Live for HashGrid {
    fn insert(&mut self, number: u32, edges: Edges) {
        put(&mut self.boxes, number, edges);
        self.cells_under(edges).for_each(|cell| self.cells.entry(cell).or_default().push(number));
    }

    fn remove(&mut self, number: u32) {
        self.cells_under(self.boxes[number as usize]).for_each(|cell| {
            self.cells.get_mut(&cell).expect("it is listed").retain(|&other| other != number);
        });
    }

    fn set(&mut self, number: u32, edges: Edges) {
        if self.span(edges) == self.span(self.boxes[number as usize]) {
            self.boxes[number as usize] = edges;
        } else {
            self.remove(number);
            self.insert(number, edges);
        }
    }

    /// Cell by cell. A pair belongs to the cell with the top left corner of its overlap.
    fn pairs(&mut self, _: &[Edges], out: &mut Answers) {
        for (&cell, listed) in &self.cells {
            for (at, &first) in listed.iter().enumerate() {
                for &second in &listed[at + 1..] {
                    let (a, b) = (self.boxes[first as usize], self.boxes[second as usize]);
                    let corner = || [a.min[0].max(b.min[0]), a.min[1].max(b.min[1])];
                    if a.overlaps(&b) && self.cell(corner()) == cell {
                        out.push((first, second));
                    }
                }
            }
        }
    }
}
