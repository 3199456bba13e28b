//! Taking in what a try found: new states join the tree, the archive and the frontier.

use super::Search;
use super::probe::{Find, Origin, Report};
use super::puzzle::{Move, Puzzle};
use super::tree::{NodeId, Tree};

impl<P: Puzzle<I>, I: Move> Search<P, I> {
    pub(super) fn take_in(&mut self, report: Report<P::State, I>) {
        let Report { from, snapshots, finds, ticks } = report;
        self.progress.nodes += finds.len() as u64;
        self.progress.ticks += ticks;
        (self.tries, self.barren_tries) = (self.tries + 1, self.barren_tries + 1);

        let mut nodes = Nodes { from, finds: &finds, ids: vec![None; finds.len()] };
        for (at, find) in finds.iter().enumerate() {
            let Some(sight) = &find.sight else {
                let id = nodes.plant(Some(at), &mut self.tree);
                let wins = self.won.into_iter().chain([id]);
                self.won = wins.min_by_key(|&id| self.tree.node(id).cost);
                continue;
            };
            if let Some(novelty) = self.archive.novelty(sight) {
                let id = nodes.plant(Some(at), &mut self.tree);
                self.archive.note(sight);
                let cost = self.tree.node(id).cost;
                self.frontier.add(sight, id, cost, (!find.fanned).then_some(novelty));
                self.nearest = self.nearest.min((sight.distance, id));
                self.barren_tries = 0;
            }
        }
        for (origin, state) in snapshots {
            if let Some(id) = origin.map_or(Some(from), |at| nodes.ids[at]) {
                let bytes = self.puzzle.bytes(&state);
                self.tree.keep(id, state, bytes, self.settings.snapshot_bytes);
            }
        }
    }
}

/// The finds of a try, and the nodes of those that have been kept.
struct Nodes<'a, I> {
    from: NodeId,
    finds: &'a [Find<I>],
    ids: Vec<Option<NodeId>>,
}

impl<I: Move> Nodes<'_, I> {
    /// The node of a find, which is made now if need be, with those on the way to it.
    fn plant<S: Clone>(&mut self, origin: Origin, tree: &mut Tree<S, I>) -> NodeId {
        let Some(at) = origin else { return self.from };
        if let Some(id) = self.ids[at] {
            return id;
        }
        let parent = self.plant(self.finds[at].after, tree);
        *self.ids[at].insert(tree.add(parent, self.finds[at].hold, 0))
    }
}
