//! Dijkstra's search of the graph, against the way that the hero goes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZero;

use bb_engine::prelude::*;

use super::graph::{Graph, Node};
use super::ground::CellKind;
use super::mode::Stance;
use super::reach::{CELL, JumpReach};

/// Each errand that is left adds this much, so that doing one is always a gain.
pub(crate) const ERRAND: u32 = 10 * CELL;
/// More than any way that a flood can find.
pub(crate) const FAR: u32 = 1 << 18;
/// A flood looks at the clock once in so many places.
const BETWEEN_LOOKS: u32 = 1 << 14;

/// The ticks from each place to the end.
#[derive(Default)]
pub(crate) struct Flood {
    ticks: Vec<u32>,
    /// One more than the number of the first cell of dirt on the way from each. It is empty unless
    /// some way leads through dirt.
    dirt: Vec<Option<NonZero<u32>>>,
    /// Whether each cell holds dirt, likewise.
    dirt_cells: Option<Grid<bool>>,
    cols: u32,
}

impl Flood {
    /// Whether there is dirt in a cell that no blast is about to clear.
    pub(crate) fn is_dirt(&self, cell: Cell) -> bool {
        self.dirt_cells.as_ref().is_some_and(|cells| cells.get(cell) == Some(&true))
    }

    pub(crate) fn first_dirt(&self, place: usize) -> Option<Cell> {
        Some(self.cell((*self.dirt.get(place)?)?.get() - 1))
    }

    fn cell(&self, number: u32) -> Cell {
        Cell { col: (number % self.cols) as i32, row: (number / self.cols) as i32 }
    }

    fn number(&self, cell: Cell) -> u32 {
        cell.row as u32 * self.cols + cell.col as u32
    }
}

impl std::ops::Index<usize> for Flood {
    type Output = u32;

    fn index(&self, place: usize) -> &u32 {
        &self.ticks[place]
    }
}

/// Places, each with some ticks.
pub(crate) type Starts = Vec<(u32, Node)>;

/// What it takes to enter a cell, beside the step.
#[derive(Clone, Copy)]
pub(crate) struct Toll {
    pub ticks: u32,
    /// The shut gate that fills it.
    pub gate: Option<u16>,
    pub is_dirt: bool,
}

/// What is in the way, in one state of a level.
pub(crate) struct Tolls {
    pub cells: Grid<Toll>,
    /// For each gate, where the hero can go to open it, and the ticks from there back to it.
    pub detours: Vec<Starts>,
}

/// The ticks from each place to the nearest start, with the ticks that this has to go.
pub(crate) fn flood(graph: &Graph, starts: Starts, tolls: Tolls) -> Flood {
    let Tolls { cells, mut detours } = tolls;
    let mut open = Open::new(graph, cells.size());
    starts.into_iter().for_each(|(ticks, node)| open.offer(ticks, node, graph.place(node)));
    for count in 0_u32.. {
        let is_late = count.is_multiple_of(BETWEEN_LOOKS) && (graph.is_late)();
        let Some((ticks, node)) = open.next().filter(|_| !is_late) else { break };
        let toll = cells[node.cell];
        open.set_out_from(node, toll);
        if let Some(gate) = toll.gate {
            for (back, opener) in std::mem::take(&mut detours[usize::from(gate)]) {
                open.offer(ticks.saturating_add(back), opener, graph.place(opener));
            }
        }
        open.step_back(ticks.saturating_add(toll.ticks), node);
        open.change_back(ticks, node);
    }
    let dirt_cells = (!open.flood.dirt.is_empty()).then(|| cells.map(|toll| toll.is_dirt));
    Flood { dirt_cells, ..open.flood }
}

/// A flood in the making.
struct Open<'a> {
    graph: &'a Graph,
    flood: Flood,
    /// The first dirt on the way from the place that is being spread from.
    dirt: Option<NonZero<u32>>,
    /// The ticks in the upper half of each, and below them the node, as one number.
    heap: BinaryHeap<Reverse<u64>>,
}

impl<'a> Open<'a> {
    fn new(graph: &'a Graph, size: GridSize) -> Self {
        let flood = Flood {
            ticks: vec![u32::MAX; graph.places()],
            cols: size.cols as u32,
            ..Flood::default()
        };
        Self { graph, flood, dirt: None, heap: BinaryHeap::new() }
    }

    /// Notes the dirt that the places which are offered next will have ahead of them.
    fn set_out_from(&mut self, node: Node, toll: Toll) {
        self.dirt = if toll.is_dirt {
            self.flood.dirt.resize(self.flood.ticks.len(), None);
            NonZero::new(self.flood.number(node.cell) + 1)
        } else {
            self.flood.dirt.get(self.graph.place(node)).copied().flatten()
        };
    }

    #[inline]
    fn offer(&mut self, ticks: u32, node: Node, place: usize) {
        if ticks < self.flood[place] {
            self.flood.ticks[place] = ticks;
            if let Some(dirt) = self.flood.dirt.get_mut(place) {
                *dirt = self.dirt;
            }
            let cell = self.flood.number(node.cell);
            let spot = cell * self.graph.modes.len() as u32 + node.mode as u32;
            let number = spot * Stance::COUNT as u32 + u32::from(node.stance.0);
            self.heap.push(Reverse(u64::from(ticks) << 32 | u64::from(number)));
        }
    }

    /// The nearest place that has not been spread from, with its ticks.
    fn next(&mut self) -> Option<(u32, Node)> {
        let (modes, stances) = (self.graph.modes.len() as u32, Stance::COUNT as u32);
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let (ticks, number) = ((entry >> 32) as u32, entry as u32);
            let (spot, stance) = (number / stances, Stance((number % stances) as u8));
            let (cell, mode) = (self.flood.cell(spot / modes), (spot % modes) as usize);
            let node = Node { mode, cell, stance };
            if ticks == self.flood[self.graph.place(node)] {
                return Some((ticks, node));
            }
        }
    }

    /// Offers the places in the cells round a node that lead to it.
    fn step_back(&mut self, ticks: u32, node: Node) {
        let graph = self.graph;
        let mode = &graph.modes[node.mode];
        let to = (mode.spot(node.cell), node.stance);
        for dir in Dir::ALL {
            let cell = node.cell.step(dir.opposite());
            if graph.zones.get(cell).is_some_and(|zone| zone.is_none_or(|it| it == mode.gravity)) {
                let from = mode.spot(cell);
                mode.steps_to(to, dir, from, |stance, step| {
                    let before = Node { cell, stance, ..node };
                    self.offer(ticks.saturating_add(step), before, from.place(stance));
                });
            }
        }
    }

    /// Offers the places of a node's own cell that lead to it: by boarding, turning or a switch.
    fn change_back(&mut self, ticks: u32, node: Node) {
        let graph = self.graph;
        let mode = &graph.modes[node.mode];
        let spot = mode.spot(node.cell);
        let mut offer = |from, more: u32, leads: &dyn Fn(Stance) -> bool| {
            for before in graph.nodes(from, node.cell).filter(|it| leads(it.stance)) {
                self.offer(ticks.saturating_add(more), before, graph.place(before));
            }
        };
        if let (CellKind::Deck(boarding), Stance::STANDING) = (spot.kind, node.stance) {
            offer(node.mode, boarding.into(), &|_| true);
        }
        if graph.zones[node.cell] == Some(mode.gravity)
            && spot.settle(JumpReach::FALLING.into()) == Some(node.stance)
        {
            for (from, other) in graph.modes.iter().enumerate() {
                if other.hue == mode.hue && other.gravity != mode.gravity {
                    offer(from, 0, &|_| true);
                }
            }
        }
        for throw in graph.throws.iter().flat_map(|throws| &throws[node.cell]) {
            if throw.to == mode.hue && graph.modes[throw.from].gravity == mode.gravity {
                offer(throw.from, throw.ticks, &|it| spot.settle(it) == Some(node.stance));
            }
        }
    }
}
