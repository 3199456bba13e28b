//! The pieces of slopes that are longer than one cell.

use std::fmt;
use std::hint::select_unpredictable;

use serde::Serialize;

use crate::geom::{Dir, Rect, Vec2};

/// The run and the piece of each kind of ramp. The first is the 45 degree slope.
const KINDS: [[u8; 2]; 6] = [[1, 0], [2, 0], [2, 1], [3, 0], [3, 1], [3, 2]];
const ORIENTATIONS: u8 = 8;
const MIRRORED: u8 = 4;

/// One cell of a slope that takes two or three cells to rise by one, in any of eight orientations.
///
/// The constants are floors that rise to the right, from the lowest piece. [`Shape::turned`] and
/// [`Shape::mirrored`] give the others. A pixel is solid if any of it is under the slope's line.
///
/// ```
/// use bb_engine::{geom::Dir, tiles::{Ramp, Shape}};
///
/// let [low, high] = Ramp::TWO_TO_ONE.map(Shape::Ramp);
/// let hill = [low, high, Shape::Solid, high.mirrored(), low.mirrored()];
/// assert_eq!(hill.map(|shape| shape.covers(Dir::Left)), [false, false, true, true, false]);
/// ```
///
/// [`Shape::turned`]: super::Shape::turned
/// [`Shape::mirrored`]: super::Shape::mirrored
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Ramp(u8);

impl<'de> serde::Deserialize<'de> for Ramp {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Ramp(u8);
        let Ramp(number) = Ramp::deserialize(deserializer)?;
        (ORIENTATIONS..ORIENTATIONS + Self::COUNT)
            .contains(&number)
            .then_some(Self(number))
            .ok_or_else(|| serde::de::Error::custom("there is no such ramp"))
    }
}

impl Ramp {
    /// The slope that rises by one cell in two.
    pub const TWO_TO_ONE: [Self; 2] = [Self::nth(0), Self::nth(8)];
    /// The slope that rises by one cell in three.
    pub const THREE_TO_ONE: [Self; 3] = [Self::nth(16), Self::nth(24), Self::nth(32)];
    /// How many there are.
    pub(crate) const COUNT: u8 = 5 * ORIENTATIONS;
    /// The greatest [`Self::run`].
    pub(crate) const LONGEST_RUN: i32 = 3;

    #[inline(always)]
    pub(crate) const fn nth(number: u8) -> Self {
        Self(number + ORIENTATIONS)
    }

    #[inline(always)]
    pub(crate) fn number(self) -> u8 {
        self.0 - ORIENTATIONS
    }

    /// The 45 degree slope, turned from `/`. It follows the same rules, but users know it by its corner.
    #[inline(always)]
    pub(crate) fn diagonal(quarters: u8) -> Self {
        Self(quarters & 3)
    }

    /// The side of the cell that it lies on: down, for a floor.
    #[inline(always)]
    pub fn base(self) -> Dir {
        Dir::Down.turned(self.0.into())
    }

    /// The end at which it is thickest: right, for a floor that rises to the right.
    #[inline(always)]
    pub fn high_end(self) -> Dir {
        self.base().turned(select_unpredictable(self.0 & MIRRORED == 0, -1, 1))
    }

    /// The cells in the whole slope.
    #[inline(always)]
    pub fn run(self) -> i32 {
        self.kind()[0].into()
    }

    /// Which of those this is, from 0 at the thin end.
    #[inline(always)]
    pub fn piece(self) -> i32 {
        self.kind()[1].into()
    }

    #[inline(always)]
    fn kind(self) -> [u8; 2] {
        KINDS[usize::from(self.0 / ORIENTATIONS)]
    }

    pub(super) fn turned(self, quarters: i32) -> Self {
        Self(self.0 & !3 | self.base().turned(quarters) as u8)
    }

    pub(super) fn mirrored(self) -> Self {
        Self(self.0 ^ MIRRORED).turned(if self.base().is_horizontal() { 2 } else { 0 })
    }

    /// Whether a box that goes along `dir` can come against its sloping face.
    #[inline(always)]
    pub(crate) fn faces(self, dir: Dir) -> bool {
        (dir == self.base()) | (dir == self.high_end())
    }

    /// The most pixels by which it drops for each pixel along, as a floor to what falls along `down`.
    #[inline(always)]
    pub(crate) fn drop(self, down: Dir) -> i32 {
        if down == self.high_end() { self.run() } else { 1 }
    }

    /// Square to its sloping face and into it, of no set length.
    pub(crate) fn inward(self) -> Vec2 {
        (self.high_end().vec() + self.base().vec() * self.run()).as_vec2()
    }

    /// How far a point is under its line, in lengths of `1 / inward().length()`.
    pub(super) fn depth(self, cell: Rect, point: Vec2) -> f32 {
        let of_middle = (2 * self.piece() + 1 - self.run()) as f32 * cell.w as f32 / 2.0;
        (point - cell.middle()).dot(self.inward()) + of_middle
    }

    /// It is a stair of pixels, so for the rows or columns that a box covers it is exactly as much in
    /// the way as its longest step among them.
    #[inline(always)]
    pub(super) fn extent(self, cell: Rect, mover: Rect, dir: Dir) -> (Dir, i32) {
        let (base, high, run) = (self.base(), self.high_end(), self.run());
        let ((side, thickest), (loss, share)) = select_unpredictable(
            dir.is_horizontal() == base.is_horizontal(),
            ((base, high), (1, run)),
            ((high, base), (run, 1)),
        );
        let short = (cell.front(thickest) - mover.front(thickest)).clamp(0, cell.w);
        (side, (((self.piece() + 1) * cell.w - loss * short + share - 1) / share).min(cell.w))
    }
}

impl fmt::Debug for Ramp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nth, run, base, high) = (self.piece() + 1, self.run(), self.base(), self.high_end());
        write!(f, "{nth} of {run}, base {base:?}, high end {high:?}")
    }
}
