//! Every state that was kept, as the buttons that lead to it. Only a few keep the state itself.

use super::puzzle::{Hold, Move, Puzzle};

/// A state of the tree. A parent's is less than its children's.
pub(super) type NodeId = u32;

pub(super) const ROOT: NodeId = 0;

/// What a change of buttons costs, in ticks: of two routes about as fast, the calmer is better.
pub(super) const CHANGE: u32 = 4;
/// The fewest ticks between two snapshots on one path, while memory lasts.
const SPACING: u32 = 10;

#[derive(Clone, Copy)]
pub(super) struct Node<I> {
    pub parent: NodeId,
    /// From the parent to here.
    pub hold: Hold<I>,
    /// The ticks from the root, and [`CHANGE`] for each change of buttons.
    pub cost: u32,
    /// Its place in the frontier's list of regions.
    pub region: u32,
}

pub(super) struct Tree<S, I> {
    nodes: Vec<Node<I>>,
    /// Each with its size. The root always has one.
    snapshots: hashbrown::HashMap<NodeId, (Box<S>, usize)>,
    bytes: usize,
    spacing: u32,
}

/// The cost of going on with `hold` after holding `before`.
pub(super) fn price<I: Move>(before: I, hold: Hold<I>) -> u32 {
    hold.ticks + if hold.held == before { 0 } else { CHANGE }
}

impl<S: Clone, I: Move> Tree<S, I> {
    pub(crate) fn new(start: S) -> Self {
        Self {
            nodes: vec![Node { parent: ROOT, hold: Hold::default(), cost: 0, region: 0 }],
            snapshots: [(ROOT, (Box::new(start), 0))].into_iter().collect(),
            bytes: 0,
            spacing: SPACING,
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub(crate) fn node(&self, id: NodeId) -> Node<I> {
        self.nodes[id as usize]
    }

    pub(crate) fn start(&self) -> &S {
        &self.snapshots[&ROOT].0
    }

    pub(crate) fn add(&mut self, parent: NodeId, hold: Hold<I>, region: u32) -> NodeId {
        let before = self.node(parent);
        let cost = before.cost + price(before.hold.held, hold);
        self.nodes.push(Node { parent, hold, cost, region });
        self.len() - 1
    }

    /// The holds that lead to a node from the nearest one above it at which `stops`.
    fn climb(&self, mut id: NodeId, stops: impl Fn(NodeId) -> bool) -> (NodeId, Vec<Hold<I>>) {
        let mut holds = Vec::new();
        while !stops(id) {
            holds.push(self.node(id).hold);
            id = self.node(id).parent;
        }
        holds.reverse();
        (id, holds)
    }

    pub(crate) fn path(&self, id: NodeId) -> Vec<Hold<I>> {
        self.climb(id, |id| id == ROOT).1
    }

    /// A node's state, played from the nearest snapshot, and the ticks that this took.
    pub(crate) fn restore<P: Puzzle<I, State = S>>(&self, puzzle: &P, id: NodeId) -> (S, u32) {
        let (from, mut holds) = self.climb(id, |id| self.snapshots.contains_key(&id));
        let mut state = S::clone(&self.snapshots[&from].0);
        holds.iter_mut().for_each(|hold| _ = hold.play(puzzle, &mut state));
        (state, holds.iter().map(|hold| hold.ticks).sum())
    }

    /// Whether a state that took this many ticks to restore should be kept.
    pub(crate) fn wants_snapshot(&self, ticks: u32) -> bool {
        ticks >= self.spacing
    }

    /// Keeps a state, and spaces the snapshots further apart until they fit in `budget` bytes.
    pub(crate) fn keep(&mut self, id: NodeId, state: S, bytes: usize, budget: usize) {
        let old = self.snapshots.insert(id, (Box::new(state), bytes));
        self.bytes = self.bytes + bytes - old.map_or(0, |old| old.1);
        while self.bytes > budget {
            self.spacing = self.spacing.saturating_add(self.spacing / 2);
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        let mut since_snapshot = vec![0; self.nodes.len()];
        for (id, node) in (0..).zip(&self.nodes).skip(1) {
            let mut ticks = since_snapshot[node.parent as usize] + node.hold.ticks;
            if ticks < self.spacing {
                self.bytes -= self.snapshots.remove(&id).map_or(0, |snapshot| snapshot.1);
            } else if self.snapshots.contains_key(&id) {
                ticks = 0;
            }
            since_snapshot[id as usize] = ticks;
        }
    }
}
