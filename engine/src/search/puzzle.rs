//! What a game tells the search.

use crate::geom::IVec2;
use crate::input::{Buttons, Player, PlayerInput, TickInput};
use crate::time::Ticks;

/// The input that a search chooses among: [`Buttons`], a [`PlayerInput`] with its sticks, pointer and
/// value, or a [`TickInput`] of several players. A smaller one lets it keep more states.
pub trait Move: Copy + Default + PartialEq + Send + Sync + Into<TickInput> {
    /// As much of a tick's input as it can hold.
    fn of(input: TickInput) -> Self;
}

impl Move for Buttons {
    fn of(input: TickInput) -> Self {
        PlayerInput::of(input).buttons
    }
}

impl Move for PlayerInput {
    fn of(input: TickInput) -> Self {
        input.of(Player::FIRST).unwrap_or_default()
    }
}

impl Move for TickInput {
    fn of(input: TickInput) -> Self {
        input
    }
}

/// How a state stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Play goes on.
    Open,
    /// This is what was looked for.
    Won,
    /// Nothing that follows is of use.
    Lost,
}

/// A state summed up at three levels of detail. Each is a hash of whatever the game finds telling,
/// and each is read together with those before it. Leave a hash zero if the game has no use for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// The coarsest, such as the player's tile and the keys in hand. Effort is shared out by region.
    pub region: u64,
    /// The player in finer detail, such as position to a few pixels, and speed.
    pub pose: u64,
    /// What moves nearby. A state that differs only in this is tried after those with a new pose.
    pub scene: u64,
    /// What the guess may be wrong about as a whole, such as the keys in hand or a switch. Each
    /// chapter gets turns of its own. A region must lie in one chapter.
    pub chapter: u64,
    /// A guess at the ticks still to go. A bad guess costs time, but hides no route.
    pub distance: u32,
}

/// A game with something to be reached in it. Every answer must depend on its arguments alone.
/// Each search takes a clone, so share what is large.
///
/// One that is played by more than buttons is a `Puzzle<PlayerInput>` or a `Puzzle<TickInput>`.
pub trait Puzzle<I: Move = Buttons>: Clone + Sync {
    /// All that decides how play goes on: usually a [`World`](crate::World).
    type State: Clone + Send + Sync;

    /// Runs one tick.
    fn step(&self, state: &mut Self::State, held: I) -> Standing;

    /// The inputs that are worth holding next. Of two that do equally well, the earlier is
    /// taken. There must be at least one.
    fn choices(&self, state: &Self::State) -> Vec<I>;

    /// Sums a state up.
    fn survey(&self, state: &Self::State) -> Survey;

    /// A hash for each thing that the player has moved or changed and that stays so, such as a crate
    /// with its tile, in any order. Leave them out of the survey.
    ///
    /// Together they are an arrangement, and each arrangement is searched in turns of its own. One in
    /// which a thing is somewhere for the first time counts as progress, whatever the distance says.
    fn changes(&self, _state: &Self::State) -> Vec<u64> {
        Vec::new()
    }

    /// Every hold but the last of a route is a whole multiple of this. A long one plays clumsily.
    fn beat(&self) -> Ticks {
        Ticks(1)
    }

    /// Where the player is, in pixels.
    fn position(&self, state: &Self::State) -> IVec2;

    /// At least the bytes that a clone of a state takes.
    fn bytes(&self, state: &Self::State) -> usize;

    /// Whether the caller's time is up, so that the round in hand is to be cut short. This is the one
    /// answer that may depend on a clock.
    fn is_late(&self) -> bool {
        false
    }
}

/// Some buttons, held for some ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hold<I> {
    pub held: I,
    pub ticks: u32,
}

impl<I: Move> Hold<I> {
    /// Plays it, and cuts it short at the tick in which play ends.
    pub(crate) fn play<P: Puzzle<I>>(&mut self, puzzle: &P, state: &mut P::State) -> Standing {
        for tick in 1..=self.ticks {
            let standing = puzzle.step(state, self.held);
            if standing != Standing::Open {
                self.ticks = tick;
                return standing;
            }
        }
        Standing::Open
    }
}
