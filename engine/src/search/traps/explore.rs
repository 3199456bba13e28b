//! Playing moves from a place, and noting each place that they pass.

use std::sync::Arc;

use super::atlas::{Atlas, PlaceId, START, Verdict};
use super::novelty::Novelty;
use super::puzzle::{TrapPuzzle, pair};
use super::{TrapFinder, at_rest};
use crate::geom::{IVec2, Rect};
use crate::random::Kiss;
use crate::search::puzzle::{Hold, Move, Standing};
use crate::search::tree::{NodeId, ROOT};
use crate::time::Ticks;

/// Stands in the tree for the place of a state that is at none.
pub(super) const NOWHERE: PlaceId = PlaceId::MAX;
/// One who has not been steady for this many ticks counts as at a place all the same.
const ADRIFT: u32 = 300;
/// One who stays in a spot has his situation looked at once in so many ticks.
const GLANCE: u32 = 30;
/// The ticks that random play lasts, and the longest of its holds: a tap, a step or a whole jump.
const WANDER: u32 = 60;
const HOLDS: [i32; 3] = [6, 18, 40];
/// Tells the place where a retry puts him from the same one when he walks there.
const RETURN: u64 = 0x7e74;

/// Play since the last state that the tree has.
#[derive(Clone)]
struct Walk<I> {
    node: NodeId,
    /// Each with the place at its end.
    holds: Vec<(Hold<I>, PlaceId)>,
    /// The last place that it passed.
    place: PlaceId,
}

impl<I: Move> Walk<I> {
    fn push(&mut self, held: I) {
        match self.holds.last_mut() {
            Some((hold, NOWHERE)) if hold.held == held => hold.ticks += 1,
            _ => self.holds.push((Hold { held, ticks: 1 }, NOWHERE)),
        }
    }
}

/// The input of each tick of a move.
pub(super) fn inputs<I: Move>(holds: Vec<(I, Ticks)>) -> impl Iterator<Item = I> {
    holds.into_iter().flat_map(|(held, ticks)| std::iter::repeat_n(held, ticks.0 as usize))
}

impl<P: TrapPuzzle<I>, I: Move> TrapFinder<P, I> {
    /// A search shares the atlas, and none is under way while it changes.
    pub(super) fn atlas(&mut self) -> &mut Atlas {
        Arc::get_mut(&mut self.atlas).expect("no search is under way")
    }

    pub(super) fn note_start(&mut self) {
        let (state, mut walk) =
            (self.tree.start().clone(), Walk { node: ROOT, holds: Vec::new(), place: START });
        self.arrive(&mut walk, &state, false);
    }

    pub(super) fn state_of(&mut self, node: NodeId) -> P::State {
        let (state, ticks) = self.tree.restore(&self.puzzle, node);
        if self.tree.wants_snapshot(ticks) {
            let (bytes, budget) = (self.puzzle.bytes(&state), self.settings.snapshot_bytes / 4 * 3);
            self.tree.keep(node, state.clone(), bytes, budget);
        }
        state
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
        let state = self.state_of(node);
        for holds in self.puzzle.moves(&state) {
            let mut inputs = inputs(holds);
            self.follow((id, node), state.clone(), |_, _| inputs.next());
        }
        self.wander((id, node), state);
    }

    pub(super) fn wander(&mut self, from: (PlaceId, NodeId), state: P::State) {
        let mut random = Kiss::new(self.random.next_u32().into());
        let (mut held, mut left, mut played) = (None, 0, 0);
        self.follow(from, state, |puzzle, state| {
            if left == 0 {
                let choices = puzzle.choices(state);
                held = (played < WANDER)
                    .then(|| choices[random.range(0..choices.len() as i32) as usize]);
                let longest = HOLDS[random.range(0..HOLDS.len() as i32) as usize];
                left = random.range(2..longest + 2);
            }
            (left, played) = (left - 1, played + 1);
            held
        });
    }

    /// Plays the inputs that `plan` gives, and then the last of them until he is steady.
    pub(super) fn follow(
        &mut self,
        (place, node): (PlaceId, NodeId),
        mut state: P::State,
        mut plan: impl FnMut(&P, &P::State) -> Option<I>,
    ) {
        let Some(mut held) = plan(&self.puzzle, &state) else { return };
        let mut walk = Walk { node, holds: Vec::new(), place };
        let (mut spot, mut saves) = (self.puzzle.spot(&state), self.puzzle.saves(&state));
        // Where he has been since the last place.
        let (mut trail, mut is_over) = (vec![self.puzzle.position(&state)], false);
        loop {
            let standing = self.puzzle.step(&mut state, held);
            self.ticks += 1;
            walk.push(held);
            trail.push(self.puzzle.position(&state));
            match standing {
                Standing::Lost => return self.tread(&trail, NOWHERE),
                Standing::Won => {
                    self.atlas().make_safe(walk.place, None, Some(Self::room_of(&trail)));
                    return self.tread(&trail, walk.place);
                }
                Standing::Open => {}
            }
            if std::mem::replace(&mut saves, self.puzzle.saves(&state)) < saves {
                self.last_return = self.go_back(walk.clone(), state.clone());
            }
            match if is_over { None } else { plan(&self.puzzle, &state) } {
                Some(next) => held = next,
                None => is_over = true,
            }
            let ticks = trail.len() as u32 - 1;
            let is_due = is_over || ticks >= GLANCE || self.puzzle.spot(&state) != spot;
            if ticks >= ADRIFT || is_due && self.puzzle.is_steady(&state) {
                let from = walk.place;
                let to = self.arrive(&mut walk, &state, false);
                self.atlas().link(from, to, Self::room_of(&trail));
                self.tread(&trail, to);
                if is_over {
                    return;
                }
                spot = self.puzzle.spot(&state);
                trail.drain(..ticks as usize);
            }
        }
    }

    /// Notes the place where a retry puts one who is at a node.
    pub(super) fn retry_at(&mut self, place: PlaceId, node: NodeId) -> Option<PlaceId> {
        let state = self.state_of(node);
        self.go_back(Walk { node, holds: Vec::new(), place }, state)
    }

    fn go_back(&mut self, mut walk: Walk<I>, mut state: P::State) -> Option<PlaceId> {
        let retry = self.puzzle.retry()?;
        for held in [retry, at_rest(retry)] {
            walk.push(held);
            (self.puzzle.step(&mut state, held) == Standing::Open).then_some(())?;
        }
        Some(self.arrive(&mut walk, &state, true))
    }

    /// Notes the place that a walk has come to.
    fn arrive(&mut self, walk: &mut Walk<I>, state: &P::State, is_return: bool) -> PlaceId {
        let (spot, situation) = (self.puzzle.spot(state), self.puzzle.situation(state));
        let keys = situation.keys(if is_return { pair(spot, RETURN) } else { spot });
        let (known, reserve) = (self.atlas.find(keys.place), situation.reserve);
        let at = self.puzzle.position(state);
        let id = known.unwrap_or_else(|| self.atlas().add(keys, situation, at, walk.place));
        walk.place = id;
        walk.holds.last_mut().into_iter().for_each(|last| last.1 = id);
        if known.is_some() && (is_return || reserve <= self.atlas[id].reserve) {
            return id;
        }

        for (hold, place) in walk.holds.drain(..) {
            walk.node = self.tree.add(walk.node, hold, place);
        }
        let place = &mut self.atlas()[id];
        (place.node, place.reserve, place.is_return) = (walk.node, reserve, is_return);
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
