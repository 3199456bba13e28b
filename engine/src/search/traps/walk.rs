//! Playing on from a state, and noting each place that is passed. It changes nothing, so many walks
//! are played at once.

use super::at_rest;
use super::puzzle::{Keys, Situation, TrapPuzzle, pair};
use crate::geom::IVec2;
use crate::random::Kiss;
use crate::search::probe::pick;
use crate::search::puzzle::{Move, Standing};
use crate::time::Ticks;

/// One who has not been steady for this many ticks counts as at a place all the same.
const ADRIFT: usize = 300;
/// One who stays in a spot has his situation looked at once in so many ticks.
const GLANCE: usize = 30;
/// The ticks that random play lasts, and the longest of its holds: a tap, a step or a whole jump.
const WANDER: u32 = 60;
const HOLDS: [i32; 3] = [6, 18, 40];
/// Tells the place where a retry puts him from the same one when he walks there.
const RETURN: u64 = 0x7e74;

/// A state, as the place that it is at.
pub(super) struct Arrival {
    pub keys: Keys,
    pub situation: Situation,
    pub at: IVec2,
    /// Whether a retry put him there.
    pub is_return: bool,
}

pub(super) enum Stop {
    Place(Arrival),
    /// He took a checkpoint, and this is where a retry would put him.
    Save(Option<Arrival>),
    Won,
    Lost,
}

pub(super) struct Walk<I> {
    pub inputs: Vec<I>,
    /// Where he was at first, and after each input.
    pub trail: Vec<IVec2>,
    /// Each with the ticks that came before it.
    pub stops: Vec<(usize, Stop)>,
}

/// The input of each tick of a move.
pub(super) fn inputs<I: Move>(holds: Vec<(I, Ticks)>) -> impl Iterator<Item = I> {
    holds.into_iter().flat_map(|(held, ticks)| std::iter::repeat_n(held, ticks.0 as usize))
}

/// The input of each tick of a retry. There are none in a level with no checkpoints.
pub(super) fn retry<P: TrapPuzzle<I>, I: Move>(puzzle: &P) -> impl Iterator<Item = I> + use<P, I> {
    puzzle.retry().into_iter().flat_map(|retry| [retry, at_rest(retry)])
}

impl Arrival {
    pub(super) fn of<P: TrapPuzzle<I>, I: Move>(
        puzzle: &P,
        state: &P::State,
        is_return: bool,
    ) -> Self {
        let (spot, situation) = (puzzle.spot(state), puzzle.situation(state));
        let keys = situation.keys(if is_return { pair(spot, RETURN) } else { spot });
        Self { keys, situation, at: puzzle.position(state), is_return }
    }

    pub(super) fn after_retry<P: TrapPuzzle<I>, I: Move>(
        puzzle: &P,
        mut state: P::State,
    ) -> Option<Self> {
        puzzle.retry()?;
        let lives = retry(puzzle).all(|held| puzzle.step(&mut state, held) == Standing::Open);
        lives.then(|| Self::of(puzzle, &state, true))
    }
}

impl<I: Move> Walk<I> {
    /// Plays some inputs, and then the last of them until he is steady.
    pub(super) fn along<P: TrapPuzzle<I>>(
        puzzle: &P,
        state: P::State,
        mut inputs: impl Iterator<Item = I>,
    ) -> Self {
        Self::play(puzzle, state, |_| inputs.next())
    }

    pub(super) fn at_random<P: TrapPuzzle<I>>(puzzle: &P, state: P::State, seed: u64) -> Self {
        let (mut random, mut held, mut left, mut played) = (Kiss::new(seed), None, 0, 0);
        Self::play(puzzle, state, |state| {
            if left == 0 {
                held = (played < WANDER).then(|| pick(&puzzle.choices(state), &mut random));
                let longest = pick(&HOLDS, &mut random);
                left = random.range(2..longest + 2);
            }
            (left, played) = (left - 1, played + 1);
            held
        })
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self.stops.last(), Some((_, Stop::Lost)))
    }

    fn play<P: TrapPuzzle<I>>(
        puzzle: &P,
        mut state: P::State,
        mut plan: impl FnMut(&P::State) -> Option<I>,
    ) -> Self {
        let trail = vec![puzzle.position(&state)];
        let mut walk = Self { inputs: Vec::new(), trail, stops: Vec::new() };
        let Some(mut held) = plan(&state) else { return walk };
        let (mut spot, mut saves) = (puzzle.spot(&state), puzzle.saves(&state));
        let (mut last_place, mut is_over) = (0, false);
        for tick in 1.. {
            let standing = puzzle.step(&mut state, held);
            walk.inputs.push(held);
            walk.trail.push(puzzle.position(&state));
            if standing != Standing::Open {
                let end = if standing == Standing::Won { Stop::Won } else { Stop::Lost };
                walk.stops.push((tick, end));
                break;
            }
            if std::mem::replace(&mut saves, puzzle.saves(&state)) < saves {
                walk.stops.push((tick, Stop::Save(Arrival::after_retry(puzzle, state.clone()))));
            }
            match if is_over { None } else { plan(&state) } {
                Some(next) => held = next,
                None => is_over = true,
            }
            let ticks = tick - last_place;
            let is_due = is_over || ticks >= GLANCE || puzzle.spot(&state) != spot;
            if ticks >= ADRIFT || is_due && puzzle.is_steady(&state) {
                walk.stops.push((tick, Stop::Place(Arrival::of(puzzle, &state, false))));
                if is_over {
                    break;
                }
                (spot, last_place) = (puzzle.spot(&state), tick);
            }
        }
        walk
    }
}
