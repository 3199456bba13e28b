//! Judging a suspect: a short search, then whether he lives on there, then a hard search, and last
//! what a retry does.

use super::atlas::{PlaceId, START, Verdict};
use super::escape::{Aim, Escape, Outcome};
use super::explore::NOWHERE;
use super::groups::Group;
use super::puzzle::TrapPuzzle;
use super::walk::{Walk, inputs};
use super::{Job, TrapFinder, at_rest};
use crate::geom::Rect;
use crate::search::puzzle::{Hold, Move};
use crate::search::tree::NodeId;
use crate::time::Ticks;

/// One who can stay alive for this long lives on.
const LIVES_ON: Ticks = Ticks::seconds(15.0);
/// One who dies this soon after he lets go of the buttons is only putting off a quick death.
const QUICK_DEATH: Ticks = Ticks::seconds(2.0);
/// A replay shows this much of his staying alive.
const SHOWN: Ticks = Ticks::seconds(0.5);
/// The room of a way that is not known.
const ANYWHERE: Rect = Rect::new(-1 << 29, -1 << 29, 1 << 30, 1 << 30);

/// What is known of a way in from which a hard search failed.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// The state to show.
    pub node: NodeId,
    pub lives_on: bool,
    /// Where a retry from there puts him, if there are checkpoints.
    pub retry: Option<PlaceId>,
    /// Whether the trap has been searched for a checkpoint.
    pub is_searched: bool,
}

/// Ways to stay alive that are still to be tried. The last input of each is held for good.
pub(super) type Trials<I> = Vec<Vec<(I, Ticks)>>;

impl<P: TrapPuzzle<I>, I: Move> TrapFinder<P, I> {
    pub(super) fn search_from(&mut self, place: PlaceId, aim: Aim, shown: Option<NodeId>) {
        let start = self.state_of(self.atlas[place].node);
        let escape =
            Escape::new(self.puzzle.clone(), start, aim, self.atlas.clone(), self.settings);
        self.job = Some(Job::Search { place, escape: Box::new(escape), shown });
    }

    /// A search that outlasts any that has succeeded in this level.
    pub(super) fn hard(&self) -> Aim {
        Aim::Hard(2 * self.longest_stall)
    }

    pub(super) fn suspect(&mut self, place: PlaceId) {
        match self.atlas.doubter_of(self.atlas[place].keys.place) {
            Some(doubter) => {
                self.atlas().link(doubter, place, ANYWHERE);
                self.atlas().doubt(place, &[], ANYWHERE);
            }
            None => self.search_from(place, Aim::Quick, None),
        }
    }

    /// Starts on the next thing to find out about a group, and returns whether there was any.
    pub(super) fn look_into(&mut self, group: &Group) -> bool {
        let a_return = group.ways_in.iter().copied().find(|&id| self.atlas[id].is_return);
        match (self.witness(group), a_return) {
            (Some(place), _) if self.atlas[place].is_return => return false,
            (_, Some(place)) => self.start_trials(place),
            (None, None) => self.start_trials(group.ways_in[0]),
            (Some(place), None) => {
                let finding = self.findings.get_mut(&place).expect("a witness has one");
                if std::mem::replace(&mut finding.is_searched, true) || finding.retry.is_none() {
                    return false;
                }
                let state = self.state_of(self.atlas[place].node);
                self.search_from(place, Aim::Save(self.puzzle.saves(&state)), None);
            }
        }
        true
    }

    /// The way in that shows a group to be a trap: one that a checkpoint holds, if there is any.
    pub(super) fn witness(&self, group: &Group) -> Option<PlaceId> {
        let proven = group.ways_in.iter().copied().filter(|id| self.findings.contains_key(id));
        proven.min_by_key(|&id| !self.atlas[id].is_return)
    }

    /// He may keep still, hold something down as a swimmer does, or make a move and then keep still.
    fn start_trials(&mut self, place: PlaceId) {
        let state = self.state_of(self.atlas[place].node);
        let choices = self.puzzle.choices(&state);
        let still = (at_rest(choices[0]), SHOWN);
        let mut trials = self.puzzle.moves(&state);
        trials.iter_mut().for_each(|holds| holds.push(still));
        trials.extend(choices.into_iter().map(|held| vec![(held, SHOWN)]));
        trials.push(vec![still]);
        self.job = Some(Job::Trials { place, state, trials });
    }

    pub(super) fn try_to_live(&mut self, place: PlaceId, state: P::State, mut trials: Trials<I>) {
        let Some(holds) = trials.pop() else {
            return if self.atlas[place].is_return {
                self.search_from(place, self.hard(), None);
            } else {
                self.atlas().judge(place, Verdict::Fatal);
            };
        };
        let last = holds[holds.len() - 1].0;
        let held_on = inputs(holds.clone()).chain(std::iter::repeat(last));
        let let_go =
            Vec::from_iter((last != at_rest(last)).then_some((at_rest(last), QUICK_DEATH)));
        let all = held_on.take(LIVES_ON.0 as usize).chain(inputs(let_go));
        let walk = Walk::along(&self.puzzle, state.clone(), all);
        if walk.is_lost() {
            self.ticks += walk.inputs.len() as u64;
            self.job = Some(Job::Trials { place, state, trials });
            return;
        }
        // No search holds a button for so long, and that may be the way out.
        let node = self.atlas[place].node;
        self.take_in((place, node), walk);
        if self.atlas[place].is_safe() {
            return;
        }
        if holds.len() == 1 || !self.moves_on((place, node), state, holds.clone()) {
            let shown = holds.into_iter().fold(node, |node, (held, ticks)| {
                self.tree.add(node, Hold { held, ticks: ticks.0 }, NOWHERE)
            });
            self.search_from(place, self.hard(), Some(shown));
        }
    }

    /// One who lives only by a move is judged where that takes him, since a search may never make so
    /// exact a move. Returns whether it takes him to another place.
    fn moves_on(
        &mut self,
        (place, node): (PlaceId, NodeId),
        state: P::State,
        holds: Vec<(I, Ticks)>,
    ) -> bool {
        if self.atlas[place].is_return {
            return false;
        }
        let walk = Walk::along(&self.puzzle, state, inputs(holds));
        let landing = self.take_in((place, node), walk);
        let is_elsewhere = landing != place && self.atlas[landing].verdict != Verdict::Fatal;
        if is_elsewhere && !self.atlas[place].is_safe() {
            self.enqueue(landing);
            self.atlas().judge(place, Verdict::Fatal);
        }
        is_elsewhere || self.atlas[place].is_safe()
    }

    /// Takes in what a search found. `shown` is the state in which he was seen to live on.
    pub(super) fn conclude(&mut self, place: PlaceId, escape: Escape<P, I>, shown: Option<NodeId>) {
        let (aim, node) = (escape.aim, self.atlas[place].node);
        match (escape.outcome(), aim) {
            (Outcome::Found(route, stall), _) => {
                self.last_return = None;
                self.follow(place, &route);
                if let Aim::Save(_) = aim {
                    self.last_return.into_iter().for_each(|back| self.enqueue(back));
                } else {
                    self.longest_stall = self.longest_stall.max(stall);
                    // The model by which the route ended may have given way to newer ones since.
                    self.atlas().make_safe(place, None, Some(ANYWHERE));
                }
            }
            (Outcome::Failed(met, area), Aim::Quick) => self.atlas().doubt(place, &met, area),
            (Outcome::Failed(met, area), Aim::Hard(_)) if place != START => {
                self.atlas().doubt(place, &met, area);
                let (node, lives_on) = (shown.unwrap_or(node), shown.is_some());
                let retry = self.retry_at(place, node);
                retry.into_iter().for_each(|back| self.enqueue(back));
                self.findings.insert(place, Finding { node, lives_on, retry, is_searched: false });
            }
            (Outcome::Failed(..), Aim::First | Aim::Hard(_) | Aim::Save(_)) => {}
        }
    }
}
