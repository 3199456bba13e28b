//! Playing moves from a place, and taking the places that they pass into the atlas.

use std::sync::Arc;

use super::atlas::{Atlas, PlaceId, START, Verdict};
use super::novelty::Novelty;
use super::puzzle::TrapPuzzle;
use super::walk::{Arrival, Stop, Walk, inputs, retry};
use super::{Pass, TrapFinder};
use crate::geom::{IVec2, Rect};
use crate::input::Replay;
use crate::search::puzzle::{Hold, Move};
use crate::search::threads::share;
use crate::search::tree::{NodeId, ROOT};

/// Stands in the tree for the place of a state that is at none.
pub(super) const NOWHERE: PlaceId = PlaceId::MAX;
/// The places that are played ahead of their turn, for each thread but the first.
const AHEAD: usize = 15;

/// Play since the last state that the tree has.
#[derive(Clone)]
struct Branch<I> {
    node: NodeId,
    /// Each with the place at its end.
    holds: Vec<(Hold<I>, PlaceId)>,
    /// The last place that it passed.
    place: PlaceId,
}

impl<I: Move> Branch<I> {
    fn new((place, node): (PlaceId, NodeId)) -> Self {
        Self { node, holds: Vec::new(), place }
    }

    fn push(&mut self, held: I) {
        match self.holds.last_mut() {
            Some((hold, NOWHERE)) if hold.held == held => hold.ticks += 1,
            _ => self.holds.push((Hold { held, ticks: 1 }, NOWHERE)),
        }
    }
}

impl<P: TrapPuzzle<I>, I: Move> TrapFinder<P, I> {
    /// A search shares the atlas, and none is under way while it changes.
    pub(super) fn atlas(&mut self) -> &mut Atlas {
        Arc::get_mut(&mut self.atlas).expect("no search is under way")
    }

    pub(super) fn note_start(&mut self) {
        let start = Arrival::of(&self.puzzle, self.tree.start(), false);
        self.arrive(&mut Branch::new((START, ROOT)), start);
    }

    pub(super) fn state_of(&mut self, node: NodeId) -> P::State {
        let (state, ticks) = self.tree.restore(&self.puzzle, node);
        if self.tree.wants_snapshot(ticks) {
            self.keep(node, state.clone());
        }
        state
    }

    fn keep(&mut self, node: NodeId, state: P::State) {
        let (bytes, budget) = (self.puzzle.bytes(&state), self.settings.snapshot_bytes / 4 * 3);
        self.tree.keep(node, state, bytes, budget);
    }

    /// Shares some work between the threads. Each job is done on the state of its node.
    fn play_from<J: Sync, R: Send>(
        &mut self,
        jobs: &[(NodeId, J)],
        play: impl Fn(&P, &P::State, &J) -> R + Sync,
    ) -> Vec<R> {
        let (tree, puzzle) = (&self.tree, &self.puzzle);
        let results = share(self.settings.threads, jobs, |(node, job)| {
            let (state, ticks) = tree.restore(puzzle, *node);
            (play(puzzle, &state, job), tree.wants_snapshot(ticks).then_some((*node, state)))
        });
        let (results, snapshots): (_, Vec<_>) = results.into_iter().unzip();
        snapshots.into_iter().flatten().for_each(|(node, state)| self.keep(node, state));
        results
    }

    pub(super) fn enqueue(&mut self, id: PlaceId) {
        self.atlas().want(id);
        if !std::mem::replace(&mut self.atlas()[id].is_queued, true) {
            self.queue.push_back(id);
        }
    }

    /// Plays each of the game's moves from a place, and one of chance.
    pub(super) fn explore(&mut self, id: PlaceId) {
        self.atlas()[id].is_queued = false;
        let node = self.atlas[id].node;
        if !self.ahead.contains_key(&node) {
            self.play_ahead(id);
        }
        for walk in self.ahead.remove(&node).into_iter().flatten() {
            self.take_in((id, node), walk);
        }
    }

    /// Plays the walks from a place, and gives other threads those that are next. Each waits for its
    /// turn to be taken in, so the result is that of one thread.
    fn play_ahead(&mut self, id: PlaceId) {
        let sets = self.sets.iter().take_while(|_| matches!(self.pass, Pass::Sets(_)));
        let next =
            self.queue.iter().chain(sets).take(AHEAD * self.settings.threads.saturating_sub(1));
        let nodes = Vec::from_iter([&id].into_iter().chain(next).map(|&id| self.atlas[id].node));
        self.ahead.retain(|node, _| nodes.contains(node));
        let unplayed = nodes.into_iter().filter(|node| !self.ahead.contains_key(node));
        let jobs = Vec::from_iter(unplayed.map(|node| (node, u64::from(node))));
        let walks = self.play_from(&jobs, |puzzle, state, &seed| {
            let moves = puzzle.moves(state).into_iter();
            let walks = moves.map(|holds| Walk::along(puzzle, state.clone(), inputs(holds)));
            Vec::from_iter(walks.chain([Walk::at_random(puzzle, state.clone(), seed)]))
        });
        self.ahead.extend(jobs.iter().map(|job| job.0).zip(walks));
    }

    /// Plays at random from each of some places.
    pub(super) fn wander(&mut self, places: Vec<PlaceId>) {
        let job = |&id: &PlaceId| (self.atlas[id].node, u64::from(self.random.next_u32()));
        let jobs = Vec::from_iter(places.iter().map(job));
        let walks = self
            .play_from(&jobs, |puzzle, state, &seed| Walk::at_random(puzzle, state.clone(), seed));
        for ((id, (node, _)), walk) in places.into_iter().zip(jobs).zip(walks) {
            self.take_in((id, node), walk);
        }
    }

    /// Plays a route from a place.
    pub(super) fn follow(&mut self, id: PlaceId, route: &Replay) {
        let node = self.atlas[id].node;
        let state = self.state_of(node);
        let walk = Walk::along(&self.puzzle, state, route.inputs().map(I::of));
        self.take_in((id, node), walk);
    }

    /// Returns the last place that the walk passed.
    pub(super) fn take_in(&mut self, from: (PlaceId, NodeId), walk: Walk<I>) -> PlaceId {
        self.ticks += walk.inputs.len() as u64;
        let (mut branch, mut last_stop, mut last_place) = (Branch::new(from), 0, 0);
        for (tick, stop) in walk.stops {
            walk.inputs[last_stop..tick].iter().for_each(|&held| branch.push(held));
            last_stop = tick;
            let (from, trail) = (branch.place, &walk.trail[last_place..=tick]);
            match stop {
                Stop::Lost => self.tread(trail, NOWHERE),
                Stop::Won => {
                    self.atlas().make_safe(from, None, Some(Self::room_of(trail)));
                    self.tread(trail, from);
                }
                Stop::Save(back) => {
                    self.last_return = back.map(|back| self.go_back(branch.clone(), back));
                }
                Stop::Place(arrival) => {
                    let to = self.arrive(&mut branch, arrival);
                    self.atlas().link(from, to, Self::room_of(trail));
                    self.tread(trail, to);
                    last_place = tick;
                }
            }
        }
        branch.place
    }

    /// Notes the place where a retry puts one who is at a node.
    pub(super) fn retry_at(&mut self, place: PlaceId, node: NodeId) -> Option<PlaceId> {
        let state = self.state_of(node);
        let back = Arrival::after_retry(&self.puzzle, state)?;
        Some(self.go_back(Branch::new((place, node)), back))
    }

    fn go_back(&mut self, mut branch: Branch<I>, back: Arrival) -> PlaceId {
        retry(&self.puzzle).for_each(|held| branch.push(held));
        self.arrive(&mut branch, back)
    }

    /// Notes the place that a branch has come to.
    fn arrive(&mut self, branch: &mut Branch<I>, arrival: Arrival) -> PlaceId {
        let Arrival { keys, situation, at, is_return } = arrival;
        let (known, reserve) = (self.atlas.find(keys.place), situation.reserve);
        let id = known.unwrap_or_else(|| self.atlas().add(keys, situation, at, branch.place));
        branch.place = id;
        branch.holds.last_mut().into_iter().for_each(|last| last.1 = id);
        if known.is_some() && (is_return || reserve <= self.atlas[id].reserve) {
            return id;
        }

        for (hold, place) in branch.holds.drain(..) {
            branch.node = self.tree.add(branch.node, hold, place);
        }
        let place = &mut self.atlas()[id];
        (place.node, place.reserve, place.is_return) = (branch.node, reserve, is_return);
        if place.verdict == Verdict::Fatal {
            self.atlas().judge(id, Verdict::Unknown);
        }
        match known.is_none().then(|| self.seen.note(&self.atlas[id])) {
            Some(Novelty::Pair) => self.enqueue(id),
            Some(Novelty::Set) => self.sets.push_back(id),
            None if self.atlas[id].is_wanted => self.enqueue(id),
            Some(Novelty::Nothing) | None => {}
        }
        id
    }

    /// All that one who went along a trail may have touched.
    fn room_of(trail: &[IVec2]) -> Rect {
        let room = |&at: &IVec2| Rect::around(at, IVec2::splat(2 * P::TILE));
        trail.iter().map(room).reduce(Rect::union).unwrap_or_default()
    }

    /// Notes the tiles that he passed on his way to a place.
    fn tread(&mut self, trail: &[IVec2], to: PlaceId) {
        let to = if to != NOWHERE && self.atlas[to].is_safe() { START } else { to };
        let tile = |at: &IVec2| at.div_euclid(IVec2::splat(P::TILE));
        for stay in trail.chunk_by(|a, b| tile(a) == tile(b)) {
            self.trodden.insert((tile(&stay[0]), to));
        }
    }
}
