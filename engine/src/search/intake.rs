//! Taking in what a try found: new states join the tree, the archive and the frontier.

use super::Search;
use super::archive::GOAL;
use super::probe::{Find, Report};
use super::puzzle::{Move, Puzzle};
use super::tree::{NodeId, price};

impl<P: Puzzle<I>, I: Move> Search<P, I> {
    pub(super) fn take_in(&mut self, report: Report<P::State, I>) {
        let Report { from, snapshot, finds, ticks } = report;
        if let Some(state) = snapshot {
            let bytes = self.puzzle.bytes(&state);
            self.tree.keep(from, state, bytes, self.settings.snapshot_bytes);
        }
        self.progress.nodes += finds.len() as u64;
        self.progress.ticks += ticks;
        self.barren_tries += 1;

        let origin = self.tree.node(from);
        let origin = Trail {
            held: origin.hold.held,
            cost: origin.cost,
            region: origin.region,
            id: Some(from),
        };
        let mut trails: Vec<Trail<I>> = Vec::with_capacity(finds.len());
        for (at, find) in finds.iter().enumerate() {
            let before = find.after.map_or(origin, |after| trails[after]);
            let cost = before.cost + price(before.held, find.hold);
            let region =
                find.survey.map_or(GOAL, |survey| self.frontier.region_of(&survey, find.at));
            self.archive.link(before.region, region, find.hold.ticks);
            trails.push(Trail { held: find.hold.held, cost, region, id: None });
            let Some(survey) = find.survey else {
                if self.won.is_none_or(|best| cost < self.tree.node(best).cost) {
                    self.won = Some(self.plant(Some(at), from, &finds, &mut trails));
                }
                continue;
            };
            if let Some(novelty) = self.archive.novelty(&survey, cost) {
                let id = self.plant(Some(at), from, &finds, &mut trails);
                self.archive.note(&survey, cost);
                self.frontier.add(region, id, cost, (!find.fanned).then_some(novelty));
                self.nearest = self.nearest.min((survey.distance, id));
                self.barren_tries = 0;
            }
        }
    }

    /// The node of a find, which is made now if need be, with those on the way to it.
    fn plant(
        &mut self,
        at: Option<usize>,
        from: NodeId,
        finds: &[Find<I>],
        trails: &mut [Trail<I>],
    ) -> NodeId {
        let Some(at) = at else { return from };
        if let Some(id) = trails[at].id {
            return id;
        }
        let parent = self.plant(finds[at].after, from, finds, trails);
        *trails[at].id.insert(self.tree.add(parent, finds[at].hold, trails[at].region))
    }
}

/// What is known of a find once it has been taken in.
#[derive(Clone, Copy)]
struct Trail<I> {
    held: I,
    cost: u32,
    region: u32,
    id: Option<NodeId>,
}
