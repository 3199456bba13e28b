//! Takes the dithering out of a route: small edits, each kept only if the route still wins.

use super::puzzle::{Hold, Move, Puzzle, Standing};
use super::replay_of;
use super::tree::CHANGE;
use crate::geom::IVec2;
use crate::input::{Buttons, Replay};
use crate::time::Ticks;

/// The most holds that one edit replaces.
const SPAN: usize = 6;
/// An edited route that strays this many pixels from the old one is given up.
const STRAY: u32 = 24;
/// A single hold has made up for those it replaces when it is this many pixels from their end.
const REJOIN: u32 = 1;

/// A hold, and where it leaves the player.
#[derive(Clone, Copy)]
struct Leg<I> {
    hold: Hold<I>,
    end: IVec2,
}

/// Makes a winning route shorter and calmer, a step at a time. The route wins after every step.
pub struct Tidy<P: Puzzle<I>, I: Move = Buttons> {
    puzzle: P,
    shortest_hold: u32,
    /// The legs that are done with, and the state after them.
    done: Vec<Hold<I>>,
    state: P::State,
    rest: Vec<Leg<I>>,
}

impl<P: Puzzle<I>, I: Move> Tidy<P, I> {
    /// Starts on a route that wins from `start`. No hold is cut to less than `shortest_hold`.
    pub fn new(puzzle: P, start: P::State, route: &Replay, shortest_hold: Ticks) -> Self {
        let (mut rest, mut state) = (Vec::new(), start.clone());
        for held in route.inputs().map(I::of) {
            puzzle.step(&mut state, held);
            join(&mut rest, Leg { hold: Hold { held, ticks: 1 }, end: puzzle.position(&state) });
        }
        Self { puzzle, shortest_hold: shortest_hold.0.max(1), done: Vec::new(), state: start, rest }
    }

    /// Tries the edits at one place in the route, and returns whether any place is left.
    pub fn advance(&mut self) -> bool {
        let in_time = |_: &_| !self.puzzle.is_late();
        let better = self.edits().take_while(in_time).find_map(|edit| self.try_out(edit));
        if let Some(better) = better {
            self.rest = better;
        } else if !self.rest.is_empty() {
            let mut hold = self.rest.remove(0).hold;
            hold.play(&self.puzzle, &mut self.state);
            self.done.push(hold);
        }
        !self.rest.is_empty()
    }

    /// The route as it is now.
    pub fn route(&self) -> Replay {
        let rest = self.rest.iter().map(|leg| leg.hold);
        replay_of(&self.done.iter().copied().chain(rest).collect::<Vec<_>>())
    }

    /// How many of the next legs to replace, and with what. The boldest come first.
    fn edits(&self) -> impl Iterator<Item = (usize, Option<Leg<I>>)> {
        let here = self.puzzle.position(&self.state);
        let spans = (1..=SPAN.min(self.rest.len())).rev();
        let cuts = spans.clone().filter(move |&span| apart(self.rest[span - 1].end, here) <= STRAY);
        let fusions = spans.flat_map(move |span| {
            let mut options: Vec<I> = Vec::new();
            for hold in
                self.done.last().into_iter().chain(self.rest[..span].iter().map(|leg| &leg.hold))
            {
                options.extend((!options.contains(&hold.held)).then_some(hold.held));
            }
            options.into_iter().flat_map(move |held| self.fusions(span, held))
        });
        cuts.map(|span| (span, None)).chain(fusions)
    }

    /// Ways to hold one set of buttons in place of `span` legs: until it gets where they did, or
    /// for as long as they took, which keeps in step with all that moves.
    fn fusions(&self, span: usize, held: I) -> impl Iterator<Item = (usize, Option<Leg<I>>)> {
        let (end, mut state) = (self.rest[span - 1].end, self.state.clone());
        let total = self.rest[..span].iter().map(|leg| leg.hold.ticks).sum();
        let mut sooner = None;
        for ticks in 1..total {
            let standing = self.puzzle.step(&mut state, held);
            let may_end = ticks >= self.shortest_hold && ticks % self.puzzle.beat().0.max(1) == 0;
            let rejoins = may_end && apart(self.puzzle.position(&state), end) <= REJOIN;
            if standing != Standing::Open || rejoins {
                sooner = (standing != Standing::Lost).then_some(ticks);
                break;
            }
        }
        let near = sooner.is_some() || apart(self.puzzle.position(&state), end) <= STRAY;
        let lengths = sooner.into_iter().chain(near.then_some(total));
        lengths.map(move |ticks| (span, Some(Leg { hold: Hold { held, ticks }, end })))
    }

    /// The rest of the route after an edit, if that is cheaper and still wins.
    fn try_out(&self, (span, instead): (usize, Option<Leg<I>>)) -> Option<Vec<Leg<I>>> {
        let mut legs = Vec::with_capacity(self.rest.len());
        instead
            .into_iter()
            .chain(self.rest[span..].iter().copied())
            .for_each(|leg| join(&mut legs, leg));
        if self.cost(&legs) >= self.cost(&self.rest) {
            return None;
        }
        let mut state = self.state.clone();
        for at in 0..legs.len() {
            let standing = legs[at].hold.play(&self.puzzle, &mut state);
            let end = self.puzzle.position(&state);
            let strays = apart(std::mem::replace(&mut legs[at].end, end), end) > STRAY;
            match standing {
                Standing::Won => {
                    legs.truncate(at + 1);
                    return Some(legs);
                }
                Standing::Open if !strays => {}
                _ => break,
            }
        }
        None
    }

    fn cost(&self, legs: &[Leg<I>]) -> u32 {
        let goes_on =
            self.done.last().map(|hold| hold.held) == legs.first().map(|leg| leg.hold.held);
        legs.iter().map(|leg| leg.hold.ticks + CHANGE).sum::<u32>()
            + if goes_on { 0 } else { CHANGE }
    }
}

fn apart(a: IVec2, b: IVec2) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

/// Adds a leg, as part of the last if it holds the same buttons.
fn join<I: Move>(legs: &mut Vec<Leg<I>>, leg: Leg<I>) {
    match legs.last_mut() {
        Some(last) if last.hold.held == leg.hold.held => {
            (last.hold.ticks, last.end) = (last.hold.ticks + leg.hold.ticks, leg.end);
        }
        _ => legs.push(leg),
    }
}
