//! All that the players give to one tick, in whole numbers, so that it plays the same everywhere.

use serde::{Deserialize, Serialize};

use super::{Button, Buttons, PadAxis};
use crate::geom::{IVec2, Vec2, vec2};

/// An axis that is pushed as far as it goes.
pub(super) const FULL: i8 = i8::MAX;

/// One of the players of a game, counted from 0. There are at most [`Player::MOST`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Player(pub u8);

impl Player {
    /// The only player of a game for one.
    pub const FIRST: Self = Self(0);
    /// How many can play at once.
    pub const MOST: usize = 8;
}

/// One of a pad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    /// The one that usually moves.
    Left,
    /// The one that usually aims.
    Right,
}

impl Stick {
    pub(super) fn axes(self) -> [PadAxis; 2] {
        match self {
            Self::Left => [PadAxis::LeftX, PadAxis::LeftY],
            Self::Right => [PadAxis::RightX, PadAxis::RightY],
        }
    }
}

/// Names a number of the game's own that a tick's input can carry, such as a choice from a menu.
/// A game names them as constants, as it does its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InputValue(pub u8);

/// What one player gives to a tick.
///
/// ```
/// use bb_engine::input::{InputValue, PlayerInput, Stick};
/// use bb_engine::prelude::*;
///
/// const UPGRADE: InputValue = InputValue(0);
/// let mut world = World::new((), TileMap::default(), 0);
/// world.step(PlayerInput::default().with_stick(Stick::Right, vec2(1.0, 0.0)).with_value(UPGRADE, 2));
/// assert_eq!(world.input().stick(Stick::Right), vec2(1.0, 0.0));
/// assert_eq!(world.input().value(UPGRADE), Some(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerInput {
    /// The buttons that are down.
    pub buttons: Buttons,
    /// By [`PadAxis`], from -127 to 127.
    pub(super) axes: [i8; PadAxis::ALL.len()],
    /// The pixel of the world that the mouse or a finger is at.
    pub pointer: Option<IVec2>,
    /// A number of the game's own. A tick has room for one from each player.
    pub value: Option<(InputValue, i32)>,
}

impl PlayerInput {
    /// Sets a stick's axis or a trigger, from -1 to 1. It is kept to the nearest 127th.
    #[must_use]
    pub fn with_axis(mut self, axis: PadAxis, lean: f32) -> Self {
        self.axes[axis as usize] = ((lean * f32::from(FULL)).round() as i8).max(-FULL);
        self
    }

    /// Sets both axes of a stick.
    #[must_use]
    pub fn with_stick(self, stick: Stick, lean: Vec2) -> Self {
        let [x, y] = stick.axes();
        self.with_axis(x, lean.x).with_axis(y, lean.y)
    }

    /// Sets the pointer.
    #[must_use]
    pub fn with_pointer(self, at: IVec2) -> Self {
        Self { pointer: Some(at), ..self }
    }

    /// Sets the game's own value.
    #[must_use]
    pub fn with_value(self, name: InputValue, value: i32) -> Self {
        Self { value: Some((name, value)), ..self }
    }
}

/// What all the players give to a tick. [`Buttons`] or a [`PlayerInput`] make one with the first
/// player alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TickInput {
    /// By [`Player`]. One who has not joined, or has left, has `None`.
    pub players: [Option<PlayerInput>; Player::MOST],
}

impl TickInput {
    /// A tick that no player is in.
    pub const NOBODY: Self = Self { players: [None; Player::MOST] };

    /// Adds a player, or replaces what one gives.
    ///
    /// # Panics
    /// If the player's number is not under [`Player::MOST`].
    #[must_use]
    pub fn with(mut self, player: Player, input: impl Into<PlayerInput>) -> Self {
        self.players[usize::from(player.0)] = Some(input.into());
        self
    }

    /// What a player gives, if he or she is in.
    pub fn of(&self, player: Player) -> Option<PlayerInput> {
        *self.players.get(usize::from(player.0))?
    }

    /// Whether any player holds a button.
    pub fn has(&self, button: Button) -> bool {
        self.players.iter().flatten().any(|player| player.buttons.has(button))
    }

    /// The same, with no player holding a button.
    #[must_use]
    pub fn without(mut self, button: Button) -> Self {
        self.players.iter_mut().flatten().for_each(|it| it.buttons = it.buttons.without(button));
        self
    }

    /// The same players, with their hands off.
    pub(crate) fn at_rest(self) -> Self {
        Self { players: self.players.map(|player| player.map(|_| PlayerInput::default())) }
    }
}

/// The first player, who does nothing.
impl Default for TickInput {
    fn default() -> Self {
        Buttons::NONE.into()
    }
}

impl<B: Into<Buttons>> From<B> for PlayerInput {
    fn from(buttons: B) -> Self {
        Self { buttons: buttons.into(), ..Self::default() }
    }
}

impl<P: Into<PlayerInput>> From<P> for TickInput {
    fn from(input: P) -> Self {
        Self::NOBODY.with(Player::FIRST, input)
    }
}

/// One player's input in this tick and the one before. Presses follow from the two, so a replay
/// need only say what is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Input {
    now: PlayerInput,
    before: Buttons,
    is_in: bool,
    was_in: bool,
}

impl Input {
    /// The input of the next tick.
    #[must_use]
    pub fn then(self, next: impl Into<PlayerInput>) -> Self {
        self.then_or_out(Some(next.into()))
    }

    pub(crate) fn then_or_out(self, next: Option<PlayerInput>) -> Self {
        let (now, is_in) = (next.unwrap_or_default(), next.is_some());
        Self { now, before: self.now.buttons, is_in, was_in: self.is_in }
    }

    /// Whether a button is down.
    pub fn held(self, button: Button) -> bool {
        self.now.buttons.has(button)
    }

    /// Whether a button went down in this tick.
    pub fn pressed(self, button: Button) -> bool {
        self.held(button) && !self.before.has(button)
    }

    /// Whether a button came up in this tick.
    pub fn released(self, button: Button) -> bool {
        !self.held(button) && self.before.has(button)
    }

    /// -1, 0 or 1 for a pair of opposed buttons.
    pub fn axis(self, negative: Button, positive: Button) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }

    /// A stick's axis from -1 to 1, or a trigger from 0 to 1.
    pub fn analog(self, axis: PadAxis) -> f32 {
        f32::from(self.now.axes[axis as usize].max(-FULL)) / f32::from(FULL)
    }

    /// Which way a stick leans on the screen, and how far, up to a length of 1.
    pub fn stick(self, stick: Stick) -> Vec2 {
        Vec2::from(stick.axes().map(|axis| self.analog(axis))).clamp_length_max(1.0)
    }

    /// Which way to move: the left stick if it leans, or else these buttons. A diagonal is no longer
    /// than a straight line.
    pub fn direction(self, [left, right, up, down]: [Button; 4]) -> Vec2 {
        match self.stick(Stick::Left) {
            Vec2::ZERO => vec2(self.axis(left, right), self.axis(up, down)).normalize_or_zero(),
            lean => lean,
        }
    }

    /// The pixel of the world that the mouse or a finger is at.
    pub fn pointer(self) -> Option<IVec2> {
        self.now.pointer
    }

    /// Which way to aim from a point, with a length of 1: along the right stick if it leans, or else
    /// at the pointer.
    pub fn aim(self, from: Vec2) -> Option<Vec2> {
        let at_pointer = || (self.pointer()?.as_vec2() - from).try_normalize();
        self.stick(Stick::Right).try_normalize().or_else(at_pointer)
    }

    /// A value of the game's own, in the one tick that carries it.
    pub fn value(self, name: InputValue) -> Option<i32> {
        self.now.value.filter(|value| value.0 == name).map(|value| value.1)
    }

    /// Whether the player is in the game.
    pub fn is_in(self) -> bool {
        self.is_in
    }

    /// Whether the player came in with this tick. The first tick counts.
    pub fn joined(self) -> bool {
        self.is_in && !self.was_in
    }

    /// Whether the player went out with this tick.
    pub fn left(self) -> bool {
        !self.is_in && self.was_in
    }
}
